"""The figures of designs, a column for each."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from desktop.play.papers.marks import one_line
from ship_sheets.dice_code import DiceCode
from ui.shipyard.damage_curves import MARKS
from ui.theme import theme
from ui.widgets import tooltip

_HEADINGS_WIDTH = 460


class Figures(QTableWidget):
    def __init__(self, headed: bool) -> None:
        super().__init__()
        self.setAccessibleName("Figures")
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setTabKeyNavigation(False)
        self.setAlternatingRowColors(True)
        self.setShowGrid(False)
        self.horizontalHeader().setVisible(headed)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setMinimumSectionSize(0)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 3)

    def show_designs(self, designs: Sequence[tuple[str, Mapping[str, object]]]) -> None:
        """Each with its name. Side by side, the highest of unequal figures is in bold."""
        columns = [figures for _, figures in designs]
        names = [
            name for name in dict.fromkeys(n for each in columns for n in each) if any(c.get(name) for c in columns)
        ]
        self.setRowCount(len(names))
        self.setColumnCount(len(columns))
        self.setVerticalHeaderLabels([name.removesuffix(" ×") for name in names])
        # Qt would shorten both lines of a heading as one, and lose the mark.
        room = _HEADINGS_WIDTH // max(1, len(designs))
        for n, (title, _) in enumerate(designs):
            heading = QTableWidgetItem(
                f"{self.fontMetrics().elidedText(one_line(title), Qt.TextElideMode.ElideRight, room)}\n{MARKS[n]}"
            )
            heading.setForeground(theme().side(n))
            heading.setToolTip(tooltip(title))
            self.setHorizontalHeaderItem(n, heading)
        for line, name in enumerate(names):
            values = [each.get(name, 0) for each in columns]
            numbers = {size for size in map(_size, values) if size is not None}
            for n, value in enumerate(values):
                item = QTableWidgetItem(str(value or "–"))
                font = item.font()
                font.setBold(len(numbers) > 1 and _size(value) == max(numbers))
                item.setFont(font)
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                self.setItem(line, n, item)


def _size(value: object) -> float | None:
    return value.average if isinstance(value, DiceCode) else value if isinstance(value, int) else None
