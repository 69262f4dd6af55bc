"""The editor of characters."""

from typing import TYPE_CHECKING

from desktop.play.shipyard import Draft
from ship_sheets.personal.trooper import Trooper
from ui.sheets.trooper_view import TrooperView
from ui.shipyard.designer import Page, TabledDesigner
from ui.shipyard.personal.document import TrooperDocument
from ui.shipyard.personal.figures import TrooperCurves
from ui.shipyard.personal.panels import AbilitiesPanel, ArmourPanel, GeneralPanel
from ui.shipyard.personal.weapons_panel import WeaponsPanel

if TYPE_CHECKING:
    from ui.main_window import MainWindow

_HINT = "Weapons and armour start from the tables' catalogue. What you change belongs to this character alone."


class TrooperDesignerScreen(TabledDesigner):
    document: TrooperDocument
    heights = (590, 110, 230, 470)
    trial = "Test fight"

    def __init__(self, window: "MainWindow", draft: Draft[Trooper]) -> None:
        super().__init__(window, _HINT)
        self.document = document = TrooperDocument(draft, self)
        self.sheet, self.curves = TrooperView(self), TrooperCurves(self)
        self.general, self.abilities = GeneralPanel(document), AbilitiesPanel(document)
        self.weapons, self.armour = WeaponsPanel(document), ArmourPanel(document)
        pages: dict[str, Page] = {
            "General": self.general,
            "Abilities": self.abilities,
            "Weapons": self.weapons,
            "Armour": self.armour,
        }
        self.build(self.sheet, pages, (self.weapons,), self.curves, self.table_tools("boarding"))

    def redraw(self) -> None:
        super().redraw()
        book, trooper = self.document.book, self.document.design
        self.sheet.show_trooper(trooper, book)
        self.curves.show_troopers([(book, trooper)])
