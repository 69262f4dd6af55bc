"""The game master's changes to dice."""

from itertools import islice

from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from desktop.battle.table_orders import OverrideDice
from desktop.dice.dice import read_faces
from desktop.errors import Refusal
from ui.combat.table import Table
from ui.form_dialog import FormDialog
from ui.widgets import label, named

_ROLLS_OFFERED = 60


class RollOverrideDialog(FormDialog):
    def __init__(self, parent: QWidget, table: Table) -> None:
        super().__init__(parent, "Override a roll", "Override", self._override)
        self._table = table
        self.resize(720, 420)
        rolls = list(islice(table.game.rolls(), _ROLLS_OFFERED))
        self._rolls = [roll for roll, _ in rolls]
        self.choice = named(QListWidget(), "Roll to override")
        self.choice.setWordWrap(True)
        self.choice.addItem("The next dice to be rolled")
        self.choice.addItems([f"{event.time}  {table.battle.describe(event).text}" for _, event in rolls])
        self.choice.setCurrentRow(0)
        self.faces = QLineEdit(placeholderText="Like 3, or 3 5")
        self.fields.addRow(label("Changing a past roll takes back every order given since. The log marks it."))
        self.fields.addRow(self.choice)
        self.fields.addRow("New &faces", self.faces)

    def _override(self) -> None:
        try:
            faces = read_faces(self.faces.text())
        except ValueError as error:
            raise Refusal(str(error)) from None
        if chosen := self.choice.currentRow():
            self._table.rewind(lambda: self._table.game.override_roll(self._rolls[chosen - 1], faces))
        else:
            self._table.insist(OverrideDice(faces))
