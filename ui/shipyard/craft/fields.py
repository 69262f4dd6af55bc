"""Forms with dice codes."""

from ship_sheets.craft import LARGEST_CODE
from ship_sheets.dice_code import DiceCode
from ui.editor.fields import Read
from ui.shipyard.craft.document import CraftDocument
from ui.shipyard.fields import Change, DesignFields
from ui.widgets import tooltip

_PIPS_A_DIE = 3


class CraftFields(DesignFields[CraftDocument]):
    def code(self, name: str, read: Read, change: Change) -> None:
        def step(by: int) -> None:
            dice, pips = divmod(max(0, _PIPS_A_DIE * read().dice + min(read().pips, 2) + by), _PIPS_A_DIE)
            if dice <= LARGEST_CODE.dice:
                self.writer(name, change, merges=True)(DiceCode(dice, pips))

        edit = self.checked(name, lambda: str(read()), DiceCode.read, change)
        edit.stepped.connect(step)
        edit.setToolTip(tooltip("Dice and pips, like 3D or 4D+2. The up and down keys add and take a pip"))
