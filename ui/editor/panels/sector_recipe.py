"""The choices that a generated sector is made from, and a dialog that shows it before it is used."""

from collections.abc import Callable
from random import randrange

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSpinBox, QWidget

from desktop.scenario.maps import MOST_HOMES, Map
from desktop.scenario.sector_generator import LEAST_EACH, MOST_EACH, SectorRecipe, generate_sector
from ui.form_dialog import FormDialog
from ui.home.sector_picture import SectorPicture
from ui.widgets import button, column, label, named, row

_SEEDS = 10_000


class RecipeFields(QWidget):
    changed = Signal()

    def __init__(self, factions: int) -> None:
        super().__init__()
        self.factions = QSpinBox(minimum=2, maximum=MOST_HOMES, value=factions)
        self.each = QSpinBox(minimum=LEAST_EACH, maximum=MOST_EACH, value=SectorRecipe().systems_each)
        self.seed = QSpinBox(maximum=999_999, value=randrange(_SEEDS))
        self.reroll = button("Reroll", self._reroll, tip="Another sector of the same size")
        spins = {"Factions": self.factions, "Systems each": self.each, "Sector seed": self.seed}
        columns = (column(label(name, "muted", False), named(spin, name), spacing=1) for name, spin in spins.items())
        self.setLayout(row(*columns, column(None, self.reroll)))
        for spin in spins.values():
            spin.valueChanged.connect(lambda: self.changed.emit())

    def sector(self) -> Map:
        return generate_sector(SectorRecipe(self.seed.value(), self.factions.value(), self.each.value()))

    def _reroll(self) -> None:
        self.seed.setValue((self.seed.value() + randrange(1, _SEEDS)) % _SEEDS)


class GenerateSectorDialog(FormDialog):
    def __init__(self, parent: QWidget, factions: int, use: Callable[[Map], object]) -> None:
        super().__init__(parent, "Generate a sector", "Generate", lambda: use(self.recipe.sector()))
        self.recipe = RecipeFields(factions)
        self.picture = SectorPicture(self.recipe.sector())
        self.picture.setMinimumSize(480, 400)
        self.recipe.changed.connect(lambda: self.picture.show_sector(self.recipe.sector()))
        self.fields.addRow(
            label("This replaces the systems and lanes, and can be undone. Every start is as good.", "muted")
        )
        self.fields.addRow(self.recipe)
        self.fields.addRow(self.picture)
