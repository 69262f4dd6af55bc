"""F1, in the main window and in its dialogs."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QCursor, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QDockWidget, QWidget

from ui.widgets import action

if TYPE_CHECKING:
    from ui.help.window import RulesWindow
    from ui.main_window import MainWindow

_HAS_F1 = "has F1"


class HelpDesk(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.window = window
        self.actions = [
            action(window, "&Rules for this", self.explain, "F1"),
            action(window, "&Search the manual", self._search, "Shift+F1"),
        ]
        # Where the mouse was at the last key or refusal. Until it moves, it is not what the player is attending to.
        self._parked: QPoint | None = QCursor.pos()
        if handle := window.windowHandle():
            handle.installEventFilter(self)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._give_f1)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.KeyRelease and isinstance(event, QKeyEvent) and event.key() != Qt.Key.Key_F1:
            self.park_the_mouse()
        return False

    def park_the_mouse(self) -> None:
        self._parked = QCursor.pos()

    def _give_f1(self, _: QWidget | None, focused: QWidget | None) -> None:
        """A dialog does not get the menu's keys."""
        if focused is None or (top := focused.window()) is self.window or top.property(_HAS_F1):
            return
        if desk_of(top) is self and not isinstance(top, QDockWidget) and top.windowType() != Qt.WindowType.Popup:
            top.setProperty(_HAS_F1, True)
            QShortcut(QKeySequence("F1"), top).activated.connect(self.explain)

    def explain(self) -> None:
        from ui.help.at_hand import topic_at_hand

        pointer = None if QCursor.pos() == self._parked else QCursor.pos()
        self.show(str(topic_at_hand(self.window, QApplication.focusWidget(), pointer)))

    def _search(self) -> None:
        self.explain()
        self.rules_window.search.setFocus()

    def show(self, topic: str) -> None:
        from ui.help.topics import Topic

        self.rules_window.open_at(Topic.read(topic))

    @property
    def rules_window(self) -> "RulesWindow":
        """A modal dialog would block the main window's, so it gets one of its own."""
        from ui.help.screens import tables_in_force
        from ui.help.window import RulesWindow

        host = QApplication.activeModalWidget() or self.window
        if not (found := host.findChild(RulesWindow, options=Qt.FindChildOption.FindDirectChildrenOnly)):
            found = RulesWindow(host, lambda: tables_in_force(self.window))
            found.setProperty(_HAS_F1, True)
        return found


def desk_of(widget: QWidget) -> HelpDesk | None:
    while parent := widget.parentWidget():
        widget = parent
    return widget.findChild(HelpDesk, options=Qt.FindChildOption.FindDirectChildrenOnly)
