"""The game master's changes to dice."""

from itertools import islice

from PySide6.QtWidgets import QComboBox, QLineEdit, QListWidget, QWidget

from desktop.battle.table_orders import OverrideDice, RollDecision, check_faces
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
        self.die = QComboBox(self)
        for sides in table.battle.rules.die_sides:
            self.die.addItem(f"d{sides}", sides)
        self.earlier_button = button("List earlier rolls", self._list_more)
        self._list_more()
        self._note = label(role="muted")
        self.choice.currentRowChanged.connect(self._hint)
        self.choice.setCurrentRow(0)
        self.fields.addRow(label("Changing a past roll takes back every order given since. The log marks it."))
        self.fields.addRow(self.choice)
        self.fields.addRow(row(None, self.earlier_button))
        self.fields.addRow("&Die", self.die)
        self.fields.addRow("New &faces", self.faces)
        self.fields.addRow(self._note)
        for each in (self.die, self._note):
            self.fields.setRowVisible(each, self.die.count() > 1)

    def _list_more(self) -> None:
        more = list(islice(self._unlisted, _ROLLS_OFFERED))
        for roll, event in more:
            which = f"  [the {roll}]" * (rolls_in(event)[0] is not roll)
            self._rolls.append(roll)
            self.choice.addItem(f"{event.time}  {self._table.battle.describe(event).text}{which}")
        allow(self.earlier_button, "Every roll is listed." if len(more) < _ROLLS_OFFERED else None)

    def _hint(self, chosen: int) -> None:
        hint, asked = "Like 3, or 3 5", self._table.decision
        sides = asked.sides if isinstance(asked, RollDecision) else None
        if chosen > 0:
            sides = (roll := self._rolls[chosen - 1]).sides
            wild = isinstance(roll, CodeRoll) and roll.kind == "wild" and len(roll.faces) > 1
            hint = f"In place of {' '.join(map(str, roll.faces))}{WILD_LAST * wild}"
        self.faces.setPlaceholderText(hint)
        if sides:
            if self.die.findData(sides) < 0:
                self.die.addItem(f"d{sides}", sides)
            self.die.setCurrentIndex(self.die.findData(sides))
        allow(self.die, f"That roll is made with a d{sides}." if sides else None)
        self._note.setText("" if sides else "If the next die proves too small for its face, it is rolled as usual.")

    def _override(self) -> None:
        try:
            faces = read_faces(self.faces.text(), self.die.currentData())
        except ValueError as error:
            raise Refusal(str(error)) from None
        if chosen := self.choice.currentRow():
            self._table.rewind(lambda: self._table.game.override_roll(self._rolls[chosen - 1], faces))
        else:
            check_faces(faces, self.die.currentData())
            self._table.insist(OverrideDice(faces))
