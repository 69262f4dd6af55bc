"""The figures of designs, a column for each."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from desktop.play.design_review import fighting_speed, power
from desktop.rules.impulse.points import best_speed, estimate
from desktop.rules.impulse.rulebook import Rulebook
from ship_sheets.design import Design
from ship_sheets.energy import write_energy
from ship_sheets.sheet import Sheet
from ship_sheets.systems import System
from ui.shipyard.impulse.curves import MARKS
from ui.theme import theme
from ui.widgets import tooltip


def figures(book: Rulebook, design: Design) -> dict[str, object]:
    """Those that a design has none of are 0 or empty."""
    armed = fighting_speed(book, design)
    mounts = Counter(book.weapons[m.weapon].name if m.weapon in book.weapons else m.weapon for m in design.weapons)
    return {
        "Points": design.points,
        "Estimate": estimate(book, design).points,
        "Energy": power(design),
        "Batteries": design.count(System.BATTERY),
        "Movement cost": write_energy(design.movement_cost),
        "Best speed": best_speed(design),
        "Speed while arming": "" if armed is None else armed,
        "Turn category": design.turn_category + ", nimble" * design.nimble,
        "Shields 1 to 6": " ".join(map(str, design.shields)) * any(design.shields),
        "Boxes inside": Sheet(design).original_interior,
        "Armour": design.count(System.ARMOUR),
        "Sensor": Sheet(design).rating(System.SENSOR),
        "Special sensors": design.count(System.SPECIAL_SENSOR),
        "Room for craft": design.count(System.SHUTTLE),
        "Dogfight rating": design.dogfight_rating,
        "Explosion": design.explosion,
    } | {f"{name} ×": count for name, count in mounts.items()}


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
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.verticalHeader().setMinimumSectionSize(0)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 3)

    def show_designs(self, designs: Sequence[tuple[Rulebook, Design]]) -> None:
        """Side by side, the highest of unequal figures is in bold."""
        columns = [figures(*each) for each in designs]
        names = [
            name for name in dict.fromkeys(n for each in columns for n in each) if any(c.get(name) for c in columns)
        ]
        self.setRowCount(len(names))
        self.setColumnCount(len(columns))
        self.setVerticalHeaderLabels([name.removesuffix(" ×") for name in names])
        for n, (_, design) in enumerate(designs):
            heading = QTableWidgetItem(f"{design.name}\n{MARKS[n]}")
            heading.setForeground(theme().side(n))
            heading.setToolTip(tooltip(design.name))
            self.setHorizontalHeaderItem(n, heading)
        for line, name in enumerate(names):
            values = [each.get(name, 0) for each in columns]
            numbers = {value for value in values if isinstance(value, int)}
            for n, value in enumerate(values):
                item = QTableWidgetItem(str(value or "–"))
                font = item.font()
                font.setBold(len(numbers) > 1 and value == max(numbers))
                item.setFont(font)
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                self.setItem(line, n, item)
