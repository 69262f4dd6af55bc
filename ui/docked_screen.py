"""A screen with docks whose layout is remembered, and menus of its own."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from ui.preferences import settings, stored_bytes
from ui.widgets import action, separator

Area = Qt.DockWidgetArea


class DockedScreen(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setCorner(Qt.Corner.BottomLeftCorner, Area.LeftDockWidgetArea)
        self.setCorner(Qt.Corner.BottomRightCorner, Area.RightDockWidgetArea)
        self.docks: dict[str, QDockWidget] = {}
        self._set_aside: list[QDockWidget] = []
        # What the screen adds to the window's menus, by their titles.
        self.menus: dict[str, list[QAction]] = {}

    @property
    def title(self) -> str:
        raise NotImplementedError

    def size_docks(self) -> None:
        """Give the docks the sizes that they have before the player changes them."""

    def redraw(self) -> None:
        """The theme has changed."""

    def say(self, text: str, role: str = "muted") -> None:
        """Put a short message where the player is looking."""

    def dock(self, title: str, widget: QWidget, area: Area) -> QDockWidget:
        dock = self.docks[title] = QDockWidget(title, self)
        dock.setObjectName(title)
        dock.setWidget(widget)
        self.addDockWidget(area, dock)
        return dock

    def layout_actions(self) -> list[QAction]:
        closable = (toggle for dock in self.docks.values() if (toggle := dock.toggleViewAction()).isEnabled())
        return [separator(self), *closable, action(self, "&Reset the layout", self._reset_layout)]

    def restore_layout(self) -> None:
        self._first_layout = self.saveState()
        if not self.restoreState(stored_bytes(self._layout_key)):
            self.size_docks()

    def set_aside(self, aside: bool) -> None:
        """Floating docks are windows of their own, which do not hide with the screen."""
        for dock in self._set_aside:
            dock.show()
        self._set_aside = [dock for dock in self.docks.values() if aside and dock.isFloating() and dock.isVisible()]
        for dock in self._set_aside:
            dock.hide()

    def leave(self) -> None:
        settings().setValue(self._layout_key, self.saveState())

    @property
    def _layout_key(self) -> str:
        return f"{type(self).__name__} with {len(self.docks)} docks"

    def _reset_layout(self) -> None:
        self.restoreState(self._first_layout)
        self.size_docks()
