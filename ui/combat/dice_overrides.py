"""The game master's changes to dice."""

from itertools import islice

from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from desktop.battle.table_orders import OverrideDice
from desktop.dice.dice import Roll, read_faces
from desktop.dice.wild import CodeRoll
from desktop.errors import Refusal
from desktop.play.game import rolls_in
from ui.combat.table import Table
from ui.combat.table_pages import WILD_LAST
from ui.form_dialog import FormDialog
from ui.widgets import allow, button, label, named, row

_ROLLS_OFFERED = 60


class RollOverrideDialog(FormDialog):
    def __init__(self, parent: QWidget, table: Table) -> None:
        super().__init__(parent, "Override a roll", "Override", self._override)
        self._table = table
        self.resize(720, 420)
        self._unlisted = table.game.rolls()
        self._rolls: list[Roll] = []
        self.choice = named(QListWidget(), "Roll to override")
        self.choice.setWordWrap(True)
        self.choice.addItem("The next dice to be rolled")
        self.faces = QLineEdit()
        self.earlier_button = button("List earlier rolls", self._list_more)
        self._list_more()
        self.choice.currentRowChanged.connect(self._hint)
        self.choice.setCurrentRow(0)
        self.fields.addRow(label("Changing a past roll takes back every order given since. The log marks it."))
        self.fields.addRow(self.choice)
        self.fields.addRow(row(None, self.earlier_button))
        self.fields.addRow("New &faces", self.faces)

    def _list_more(self) -> None:
        more = list(islice(self._unlisted, _ROLLS_OFFERED))
        for roll, event in more:
            which = f"  [the {roll}]" * (rolls_in(event)[0] is not roll)
            self._rolls.append(roll)
            self.choice.addItem(f"{event.time}  {self._table.battle.describe(event).text}{which}")
        allow(self.earlier_button, "Every roll is listed." if len(more) < _ROLLS_OFFERED else None)

    def _hint(self, chosen: int) -> None:
        hint = "Like 3, or 3 5"
        if chosen > 0:
            roll = self._rolls[chosen - 1]
            wild = isinstance(roll, CodeRoll) and roll.kind == "wild" and len(roll.faces) > 1
            hint = f"In place of {' '.join(map(str, roll.faces))}{WILD_LAST * wild}"
        self.faces.setPlaceholderText(hint)

    def _override(self) -> None:
        try:
            faces = read_faces(self.faces.text())
        except ValueError as error:
            raise Refusal(str(error)) from None
        if chosen := self.choice.currentRow():
            self._table.rewind(lambda: self._table.game.override_roll(self._rolls[chosen - 1], faces))
        else:
            self._table.insist(OverrideDice(faces))
