"""Importing stat blocks: the text, what was made of each line, and the sheets of the ships found."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QFileDialog,
    QHeaderView,
    QListWidget,
    QListWidgetItem,
    QSplitter,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from desktop.database.library import Library
from desktop.errors import Refusal
from desktop.exchange.documents import naming, read_text
from desktop.exchange.stat_blocks import Message, Reading, read_stat_blocks
from desktop.exchange.stat_blocks.reader import refuse_if_too_long
from desktop.play.craft_review import verdicts
from desktop.play.design_review import sentence
from desktop.play.stat_block_files import Landing, import_craft, landings
from ui.sheets.craft_view import CraftView
from ui.shipyard.stat_block_text import PROBLEM, WARNING, StatBlockText
from ui.tasks import Tasks
from ui.theme import theme
from ui.widgets import allow, button, column, holder, label, named, row, set_role, tooltip

if TYPE_CHECKING:
    from ui.main_window import MainWindow

_LINE = Qt.ItemDataRole.UserRole
# Milliseconds from the last key to the next reading.
_PAUSE = 200
_EMPTY = "Paste or type a stat block, or open a text file."
_EXAMPLE = (
    "Craft: Wren Picket\nManeuverability: 2D+1\nSpace: 8\nHull: 3D+2\nShields: 1D\nWeapons: Laser Cannon\n"
    "  Fire Control: 2D\n  Space Range: 1-3/12/25\n  Damage: 5D"
)


class _Result(NamedTuple):
    text: str
    reading: Reading | None = None
    # Each ship as it would join the library; None for one with a problem.
    craft: tuple[Landing | None, ...] = ()
    refusal: str = ""


class StatBlockDialog(QDialog):
    # With the ids of the new craft.
    imported = Signal(list)

    def __init__(self, parent: QWidget | None, library: Library, text: str = "") -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Import stat blocks")
        self._library, self._tasks, self._result = library, Tasks(self), _Result("", refusal=_EMPTY)
        self._importing = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self._read)
        self._build()
        self._show(self._result)
        self.text.textChanged.connect(self._edited)
        self.text.cursorPositionChanged.connect(self._follow_cursor)
        self.text.file_dropped.connect(self.open_file)
        self._replace_text(text)
        self.text.setFocus()

    def _build(self) -> None:
        self.text, self.sheet = StatBlockText(self), CraftView(self)
        self.text.setPlaceholderText(_EXAMPLE)
        self.fields = named(QTreeWidget(self), "What was read")
        self.fields.setRootIsDecorated(False)
        self.fields.setUniformRowHeights(True)
        self.fields.setHeaderLabels(["Line", "Read as", "Text"])
        self.fields.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self.fields.setColumnWidth(1, 195)
        self.fields.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        for chosen in (self.fields.itemClicked, self.fields.itemActivated):
            chosen.connect(lambda item: self._go_to(item.data(0, _LINE)))
        self.messages = named(QListWidget(self), "Problems and warnings")
        self.messages.setWordWrap(True)
        self.messages.setFixedHeight(6 * self.fontMetrics().height() + 10)
        for chosen in (self.messages.itemClicked, self.messages.itemActivated):
            chosen.connect(lambda item: self._go_to(item.data(_LINE)))
        self.ships, self.verdict, self.status = named(QComboBox(self), "Ships found"), label(role="muted"), label()
        self.ships.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.ships.currentIndexChanged.connect(self._show_ship)
        self.import_button = button("Import", self._import, "primary")
        self.open_button = button("Open…", self._ask_for_file, tip="Read a text file in place of this text")
        panes = QSplitter(self, childrenCollapsible=False, handleWidth=10)
        panes.addWidget(holder(column(label("Text", "heading"), self.text)))
        panes.addWidget(holder(column(label("What was read", "heading"), self.fields)))
        panes.setSizes([420, 440])
        left = column(panes, label("Problems and warnings", "heading"), self.messages)
        left.setStretch(0, 1)
        right = holder(column(label("Ships found", "heading"), self.ships, self.sheet, self.verdict))
        right.setFixedWidth(350)
        foot = row(self.open_button, self.status, self.import_button, button("Cancel", self.reject), spacing=10)
        foot.setStretch(1, 1)
        self.setLayout(column(row(left, right, spacing=12), foot, margin=14, spacing=10))
        self.resize(QSize(1280, 760).boundedTo(self.screen().availableSize() - QSize(40, 60)))

    @property
    def busy(self) -> bool:
        return self._tasks.busy or self._pause.isActive()

    def done(self, result: int) -> None:
        if not self._importing:
            self._pause.stop()
            self._tasks.close()
            super().done(result)

    def open_file(self, path: Path) -> None:
        def read() -> str:
            with naming(path):
                refuse_if_too_long(text := read_text(path))
            return text

        self._tasks.run(read, self._replace_text, self._complain)

    def _ask_for_file(self) -> None:
        dialog = QFileDialog(self, "Open stat blocks", "", "Text (*.txt *.md *.csv *.tsv *.htm *.html);;All files (*)")
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: self.open_file(Path(name)))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _replace_text(self, text: str) -> None:
        try:
            refuse_if_too_long(text)
        except Refusal as refusal:
            self._complain(f"The text is refused: {refusal}.")
            return
        self.text.replace_all(text)
        self._read()

    def _edited(self) -> None:
        # Highlighting counts as a change too.
        if self.text.toPlainText() != self._result.text:
            allow(self.import_button, "The text is still being read.")
            self._pause.start()
        else:
            self._pause.stop()
            self._show_status()

    def _read(self) -> None:
        self._pause.stop()
        text, library = self.text.toPlainText(), self._library

        def read() -> _Result:
            try:
                reading = read_stat_blocks(text)
                settled = iter(landings(library, reading.craft))
            except Refusal as refusal:
                return _Result(text, refusal=sentence(refusal) if text.strip() else _EMPTY)
            return _Result(text, reading, tuple(next(settled) if ship.craft else None for ship in reading.ships))

        self._tasks.run(read, self._show, self._complain)

    def _show(self, result: _Result) -> None:
        if result.text != self.text.toPlainText():
            return
        self._result, reading = result, result.reading
        self.text.show_reading(reading)
        self._list_fields(reading)
        self._list_messages(result)
        shown = self.ships.currentIndex()
        self.ships.clear()
        for ship in reading.ships if reading else ():
            self.ships.addItem(ship.name if ship.craft else f"{PROBLEM[0]} {ship.name}")
        self.ships.setCurrentIndex(min(max(shown, 0), self.ships.count() - 1))
        allow(self.ships, None if reading else "No ship has been found.")
        self._show_ship()
        self._show_status()

    def _show_status(self) -> None:
        result, count = self._result, len(self._result.craft)
        problems = len(result.reading.problems) if result.reading else 0
        refusal = result.refusal or f"Mend or delete what is marked ✕: {_count(problems, 'problem')}." * bool(problems)
        self.import_button.setText(f"Import {_count(count, 'ship')}" if count else "Import")
        allow(self.import_button, refusal)
        self.status.setText(refusal or f"{_count(count, 'ship')} found. Nothing in your library will be replaced.")
        set_role(self.status, "problem" if refusal and result.text.strip() else "muted")

    def _list_fields(self, reading: Reading | None) -> None:
        scrolled, items = self.fields.verticalScrollBar().value(), []
        self.fields.clear()
        for line in reading.lines if reading else ():
            ignored = line.ignored if line.uses else [line.text.strip()] * any(map(str.isalnum, line.text))
            for field, text in (*((use.field, use.text) for use in line.uses), *(("", piece) for piece in ignored)):
                item = QTreeWidgetItem([str(line.number), field or "ignored", text])
                item.setData(0, _LINE, line.number)
                for n in range(3):
                    item.setToolTip(n, tooltip(f"{field or 'Ignored'}: {text}"))
                    item.setForeground(n, theme().colour("muted" if not (field and n) else ("accent", "text")[n - 1]))
                items.append(item)
        self.fields.addTopLevelItems(items)
        self.fields.doItemsLayout()
        self.fields.verticalScrollBar().setValue(scrolled)

    def _list_messages(self, result: _Result) -> None:
        self.messages.clear()
        if not (reading := result.reading):
            return
        landed = zip(reading.ships, result.craft, strict=True)
        clashes = [Message(ship.line, each.note) for ship, each in landed if each and each.note]
        for (sign, colour), messages in ((PROBLEM, reading.problems), (WARNING, (*clashes, *reading.warnings))):
            for message in messages:
                item = QListWidgetItem(f"{sign} Line {message.line}: {message.text}", self.messages)
                item.setForeground(theme().colour(colour))
                item.setData(_LINE, message.line)
        if not self.messages.count():
            self.messages.addItem("✓ None.")

    def _show_ship(self) -> None:
        index, found = self.ships.currentIndex(), self._result.craft
        if landing := found[index] if 0 <= index < len(found) else None:
            self.sheet.show_craft(landing.craft)
            self.verdict.setText("\n".join(verdicts(landing.craft)))
        else:
            self.sheet.show_record(None)
            self.verdict.setText("Its sheet is shown once its problems are mended." * bool(found))

    def _go_to(self, line: int | None) -> None:
        if line:
            self.text.go_to(line)
            self.text.setFocus()

    def _follow_cursor(self) -> None:
        """Show the ship that the cursor is in."""
        reading, number = self._result.reading, self.text.textCursor().blockNumber()
        if reading and number < len(reading.lines) and (uses := reading.lines[number].uses):
            self.ships.setCurrentIndex(uses[0].ship)

    def _import(self) -> None:
        def done(landed: list[Landing]) -> None:
            self._importing = False
            self.accept()
            self.imported.emit([each.craft.id for each in landed])

        def refused(reason: str) -> None:
            self._importing = False
            self.text.setReadOnly(False)
            self._show_status()
            self._complain(f"Nothing was imported. {reason}")

        reading, library = self._result.reading, self._library
        assert reading is not None
        self._importing = True
        self.text.setReadOnly(True)
        allow(self.import_button, "The ships are being stored.")
        self._tasks.run(lambda: import_craft(library, reading.craft), done, refused)

    def _complain(self, reason: str) -> None:
        self.status.setText(reason)
        set_role(self.status, "problem")


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def offer_stat_blocks(window: "MainWindow", text: str) -> None:
    """Open the dialog, and show in the shipyard whatever it imports."""
    dialog = StatBlockDialog(window, window.library, text)
    dialog.imported.connect(window.commands.show_shipyard)
    dialog.open()
