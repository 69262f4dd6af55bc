"""Choosing a war's sector: the one that it has, one of the player's maps, or a generated one."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QWidget

from desktop.play.plan_drafts import Workshop
from desktop.play.plan_editing import homes_in
from desktop.scenario.maps import Map
from ui.editor.fields import offer
from ui.editor.panels.sector_recipe import RecipeFields
from ui.home.sector_picture import SectorPicture
from ui.widgets import column, named

_OWN, _GENERATED = ":own", ":generated"


class SectorChoice(QWidget):
    changed = Signal()

    def __init__(self, workshop: Workshop, own: Map, height: int) -> None:
        super().__init__()
        self._workshop, self._own, self.sector = workshop, own, own
        self.source = named(QComboBox(), "Sector")
        self.source.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        maps = ((f"Your map: {each.name}", each.id) for each in workshop.sectors)
        offer(self.source, [("The campaign's own sector", _OWN), ("A generated sector", _GENERATED), *maps], _OWN)
        self.recipe, self.picture = RecipeFields(homes_in(own)), SectorPicture(own)
        self.picture.setMinimumSize(380, height)
        layout = column(self.source, self.recipe, self.picture)
        layout.setStretchFactor(self.picture, 1)
        self.setLayout(layout)
        self.recipe.hide()
        self.source.activated.connect(self._choose)
        self.recipe.changed.connect(self._choose)

    @property
    def is_own(self) -> bool:
        return self.sector is self._own

    def _choose(self) -> None:
        source = self.source.currentData()
        self.recipe.setVisible(source == _GENERATED)
        if source == _GENERATED:
            self.sector = self.recipe.sector()
        else:
            self.sector = self._workshop.library.documents.map(source) or self._own
        self.picture.show_sector(self.sector)
        self.changed.emit()
