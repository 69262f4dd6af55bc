"""The rules window: contents or search results beside a page, or in its place when the window is narrow."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, QRect, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QMouseEvent, QResizeEvent, QShortcut
from PySide6.QtWidgets import QApplication, QLineEdit, QSizePolicy, QWidget

from ui.help.lists import Contents, Results
from ui.help.live import BATTLE, Live
from ui.help.manual import page, trail
from ui.help.reader import Reader
from ui.help.search import MOST_HITS, Index, word_pattern
from ui.help.topics import Topic
from ui.preferences import settings, stored_bytes
from ui.theme import theme
from ui.widgets import allow, button, column, holder, label, named, row

Key = Qt.Key
_LIST_WIDTH, _NARROW, _ROOM_FOR_BOTH, _WIDE = 270, 480, 760, 960


@dataclass
class _Visit:
    topic: Topic
    # How far the page was scrolled when it was left.
    scrolled: float | None = None


class RulesWindow(QWidget):
    def __init__(self, parent: QWidget, tables_in_force: Callable[[], Live]) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setMinimumSize(400, 300)
        self._tables_in_force = tables_in_force
        self._live, self._theme = Live(), theme().name
        self._index: Index | None = None
        self._visits: list[_Visit] = []
        self._at = -1
        # Whether the page was reached by moving through a list, so that the next such move takes its place.
        self._browsing = False
        # In a narrow window, whether the list is up and not the page.
        self._listing = False
        # The preference that has the window's size and place. Those beside a battle are kept apart.
        self._placing = ""

        self.reader, self.contents, self.results = Reader(self), Contents(self), Results(self)
        self.back_button = named(button("←", self.back, tip="Back (Alt+Left)"), "Back")
        self.forward_button = named(button("→", self.forward, tip="Forward (Alt+Right)"), "Forward")
        self.list_button = button("Contents", self._toggle_list, tip="Between the page and the list (Alt+C)")
        self.search = named(QLineEdit(self), "Search the manual")
        self.search.setPlaceholderText("Search the rules (Ctrl+F)")
        self.search.setClearButtonEnabled(True)
        self.search.setMaxLength(200)
        self.search.setMinimumHeight(self.back_button.sizeHint().height())
        self.search.installEventFilter(self)
        self.where, self.count = label(role="muted", wrap=False), label(role="muted")
        self.where.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._side = holder(column(self.count, self.contents, self.results, spacing=4))
        self._page = holder(column(self.where, self.reader, spacing=4))
        bar = row(self.back_button, self.forward_button, self.list_button, self.search)
        self.setLayout(column(bar, row(self._side, self._page, spacing=8), margin=8))
        order = self.back_button, self.forward_button, self.list_button, self.search, self.contents, self.results
        for one, following in zip(order, (*order[1:], self.reader), strict=True):
            self.setTabOrder(one, following)

        # Letters typed in a run make one search.
        self._typing = QTimer(self, singleShot=True, interval=80)
        self._typing.timeout.connect(self._find)
        self.search.textChanged.connect(lambda: self._typing.start())
        # Screens, tables and the theme all change behind this window's back.
        self._watch = QTimer(self, interval=500)
        self._watch.timeout.connect(self.keep_up)
        self.reader.linked.connect(self.go)
        self.reader.reached.connect(self._say_where)
        for each in (self.contents, self.results):
            each.browsed.connect(self._browse)
            each.chosen.connect(self._read)
        self._add_keys()

    def _add_keys(self) -> None:
        for keys, command in {
            "Alt+Left": self.back,
            "Alt+Right": self.forward,
            "Ctrl+F": self._start_search,
            "Alt+C": self._toggle_list,
            "F3": lambda: self._next_hit(1),
            "Shift+F3": lambda: self._next_hit(-1),
            "F1": self._hand_back,
            "Esc": self._escape,
            "Ctrl+W": self.close,
        }.items():
            QShortcut(QKeySequence(keys), self).activated.connect(command)

    def _take_place(self) -> None:
        in_battle = self._live.whose == BATTLE
        self._placing = "rules window" + " in a battle" * in_battle
        if not self.restoreGeometry(stored_bytes(self._placing)):
            self.setGeometry(self._first_place(_NARROW if in_battle else _WIDE))

    def _first_place(self, width: int) -> QRect:
        """Beside the main window if the screen has room. Otherwise over its left, clear of a battle's orders."""
        main: QWidget = self
        while parent := main.parentWidget():
            main = parent
        room, taken = main.screen().availableGeometry(), main.frameGeometry()
        top, height = main.geometry().top() + 92, max(300, main.height() - 102)
        if (spare := room.right() - taken.right() - 8) >= _NARROW:
            return QRect(taken.right() + 4, top, min(spare, _WIDE), height)
        return QRect(max(room.left(), taken.left()) + 6, top, min(width, room.width() - 12), height)

    @property
    def topic(self) -> Topic:
        return self._visits[self._at].topic

    def open_at(self, topic: Topic) -> None:
        self.search.clear()
        self._typing.stop()
        self._listing = False
        self._take_tables()
        if self.isHidden():
            self._take_place()
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self._arrange()
        self.go(topic)
        self._watch.start()
        self.raise_()
        self.activateWindow()
        self.reader.setFocus()

    def go(self, topic: Topic, browsing: bool = False) -> None:
        if not page(topic.page):
            self.where.setText(f"The manual has no page “{topic.page}”.")
            return
        if self._visits and (topic == self.topic or (browsing and self._browsing)):
            self._visits[self._at] = _Visit(topic)
        else:
            self._note_the_place()
            self._at += 1
            self._visits[self._at :] = [_Visit(topic)]
        self._browsing = browsing
        self._show_visit()

    def back(self) -> None:
        self._step(-1)

    def forward(self) -> None:
        self._step(1)

    def _step(self, way: int) -> None:
        if 0 <= self._at + way < len(self._visits):
            self._note_the_place()
            self._at += way
            self._read()
            self._show_visit()

    def _note_the_place(self) -> None:
        if self._visits and not self._page.isHidden():
            self._visits[self._at].scrolled = self.reader.place

    def _say_where(self, topic: Topic) -> None:
        self.setWindowTitle(f"{trail(Topic(topic.page))} – Manual")
        self.where.setText(trail(topic))
        self.contents.follow(topic)

    def _show_visit(self) -> None:
        visit = self._visits[self._at]
        self._say_where(visit.topic)
        allow(self.back_button, None if self._at else "This is the first page that you opened.")
        allow(self.forward_button, None if self._at + 1 < len(self._visits) else "You have not gone back.")
        if self._page.isHidden():
            return
        self.reader.turn_to(visit.topic, self._live)
        if visit.scrolled is not None:
            self.reader.return_to(visit.scrolled)
        self.reader.highlight(word_pattern(self.search.text()))

    def _take_tables(self) -> bool:
        """True if the page on show is out of date."""
        before = self._live, self._theme
        self._live, self._theme = self._tables_in_force(), theme().name
        if self._index and self._live != before[0]:
            self._index.close()
            self._index = None
        return before != (self._live, self._theme)

    def keep_up(self) -> None:
        if (self._take_tables() or self.reader.is_ill_fitting) and self._visits:
            self._note_the_place()
            self._show_visit()
            self._list_hits()

    # The lists

    def _find(self) -> None:
        self._typing.stop()
        self._listing = bool(self.search.text().strip())
        self._arrange()
        self._list_hits()
        if self.results.hits:
            self.results.setCurrentRow(0)
        else:
            self.reader.highlight("")

    def _list_hits(self) -> None:
        hits = []
        if query := self.search.text().strip():
            self._index = self._index or Index(self._live)
            hits = self._index.find(query)
        self.results.list_hits(hits)
        found = f"The best {MOST_HITS} sections" if len(hits) == MOST_HITS else f"{len(hits)} found"
        self.count.setText(found if hits else "Nothing has all of those words. Try fewer.")

    def _browse(self, topic: Topic) -> None:
        self.go(topic, browsing=True)

    def _read(self) -> None:
        self._browsing = self._listing = False
        self._arrange()
        self.reader.setFocus()

    def _next_hit(self, way: int) -> None:
        if self.results.hits:
            self.results.setCurrentRow((self.results.currentRow() + way) % len(self.results.hits))

    def _start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _toggle_list(self) -> None:
        shown = self.results if self.search.text().strip() else self.contents
        if self._page.isHidden() or shown.hasFocus():
            self._read()
        else:
            self._note_the_place()
            self._listing = True
            self._arrange()
            shown.setFocus()

    def _arrange(self) -> None:
        narrow, searching = self.width() < _ROOM_FOR_BOTH, bool(self.search.text().strip())
        was_hidden, listing = self._page.isHidden(), narrow and self._listing
        self._side.setMaximumWidth(self.maximumWidth() if narrow else _LIST_WIDTH)
        self._side.setVisible(listing or not narrow)
        self._page.setVisible(not listing)
        self.contents.setVisible(not searching)
        for each in (self.results, self.count):
            each.setVisible(searching)
        self.list_button.setVisible(narrow)
        self.list_button.setText("Page" if listing else "Results" if searching else "Contents")
        # The page must have its size before it is scrolled.
        for layout in filter(None, (self.layout(), self._page.layout())):
            layout.activate()
        if was_hidden and not listing and self._visits:
            self._show_visit()

    # The keyboard and the window

    def _escape(self) -> None:
        if self.search.text():
            self.search.clear()
            self._find()
        else:
            self.close()

    def _hand_back(self) -> None:
        if parent := self.parentWidget():
            parent.activateWindow()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The results are worked from the search box."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            steps: dict[int, int] = {Key.Key_Down: 1, Key.Key_Up: -1, Key.Key_Return: 0, Key.Key_Enter: 0}
            if (step := steps.get(event.key())) is not None:
                if self._typing.isActive():
                    self._find()
                if not self.search.text().strip():
                    self._toggle_list()
                elif self.results.hits:
                    self._next_hit(step) if step else self._read()
                return True
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Typing on the page starts a search."""
        if event.text().isalnum() and not self.search.hasFocus():
            self._start_search()
            QApplication.sendEvent(self.search, event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if way := {Qt.MouseButton.BackButton: -1, Qt.MouseButton.ForwardButton: 1}.get(event.button()):
            self._step(way)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def closeEvent(self, event: QCloseEvent) -> None:
        settings().setValue(self._placing, self.saveGeometry())
        self._watch.stop()
        self._hand_back()
