"""The list of a battle's units. A rule set fills in the cells."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from ui.render.counters import Outlined, counter_icon
from ui.theme import theme

_MOST_ROWS_SHOWN = 9


class UnitList(QTreeWidget):
    def __init__(self, headings: Sequence[str], units: Iterable[str]) -> None:
        super().__init__()
        self.rows = {unit: QTreeWidgetItem(self) for unit in units}
        self._icon_themes: dict[str, str] = {}
        self.setAccessibleName("Roster")
        self.setHeaderLabels(list(headings))
        self.setRootIsDecorated(False)
        self.setIconSize(QSize(18, 18))
        self.setMinimumHeight(60)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def usual_rows(self) -> int:
        return len(self.rows)

    def sizeHint(self) -> QSize:
        return QSize(300, 26 + 20 * min(_MOST_ROWS_SHOWN, self.usual_rows()))

    def unit_of(self, item: QTreeWidgetItem) -> str:
        return list(self.rows)[self.indexOfTopLevelItem(item)]

    def show_counter(self, unit: str, design: Outlined, side: int) -> None:
        """It is drawn again only when the theme has changed."""
        if self._icon_themes.get(unit) != theme().name:
            self._icon_themes[unit] = theme().name
            self.rows[unit].setIcon(0, counter_icon(design, side, theme()))
