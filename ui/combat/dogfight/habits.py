"""A side's standing orders, which are its only secret."""

from typing import Any

from PySide6.QtWidgets import QComboBox, QWidget

from desktop.rules.dogfight.orders import SetHabits
from desktop.rules.dogfight.world import Habits
from ui.combat.table import Table
from ui.form_dialog import FormDialog
from ui.widgets import label

_CHOICES: dict[str, tuple[str, dict[Any, str]]] = {
    "initiative": ("&Initiative", {"ask": "Ask me", "first": "Always go first", "last": "Always go last"}),
    "repeat_plans": ("&Declarations", {False: "Ask me", True: "Repeat the last while it is legal"}),
    "reaction_dodges": (
        "&Reaction dodges",
        {"when it helps": "Dodge when it cuts the chance of a hit by 10 points", "ask": "Ask me", "never": "Never"},
    ),
    "character_points": (
        "Character &Points",
        {
            "ask if it matters": "Ask me when they could matter",
            "ask": "Ask me after every roll that falls short",
            "when it helps": "Spend them when they are likely to be enough",
            "never": "Never",
        },
    ),
}


def habits_of(table: Table, side: str) -> Habits:
    habits: Habits = table.battle.view(side).world.habits[side]
    return habits


class HabitsDialog(FormDialog):
    def __init__(self, parent: QWidget, table: Table, side: str) -> None:
        super().__init__(parent, f"Standing orders of {side}", "Give the orders", self._give)
        self._table, self._side = table, side
        self.choices: dict[str, QComboBox] = {}
        self.fields.addRow(label("Standing orders answer for you. No other side sees them.", "muted"))
        for name, (title, options) in _CHOICES.items():
            box = self.choices[name] = QComboBox(self)
            for value, text in options.items():
                box.addItem(text, value)
            box.setCurrentIndex(box.findData(getattr(habits_of(table, side), name)))
            self.fields.addRow(title, box)

    def _give(self) -> None:
        habits = Habits(**{name: box.currentData() for name, box in self.choices.items()})
        if habits != habits_of(self._table, self._side):
            self._table.insist(SetHabits(habits), self._side)
