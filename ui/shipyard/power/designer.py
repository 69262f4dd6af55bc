"""The designer of power ships."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QCheckBox

from desktop.play.shipyard import Draft
from ship_sheets.power_ship import PowerShip
from ui.sheets.power_view import PowerView
from ui.shipyard.art_panel import ArtPanel
from ui.shipyard.designer import Page, TabledDesigner
from ui.shipyard.power.document import PowerDocument
from ui.shipyard.power.figures import PowerCurves
from ui.shipyard.power.panels import EnginesPanel, GeneralPanel, PricePanel, ShieldsPanel, is_symmetric
from ui.shipyard.power.weapons_panel import WeaponsPanel
from ui.widgets import row, tooltip

if TYPE_CHECKING:
    from ui.main_window import MainWindow

_HINT = "The engines set the price. Every turn their power is shared among movement, shields and weapons."


class PowerDesignerScreen(TabledDesigner):
    document: PowerDocument
    points_panel = PricePanel
    heights = (590, 110, 240, 460)

    def __init__(self, window: "MainWindow", draft: Draft[PowerShip]) -> None:
        super().__init__(window, _HINT)
        self.document = document = PowerDocument(draft, self)
        self.mirror = QCheckBox("Mirror", self)
        self.mirror.setChecked(is_symmetric(document.design))
        self.mirror.setToolTip(tooltip("Change the port and starboard shields together, and the warp engines too"))
        self.sheet, self.curves = PowerView(self), PowerCurves()
        self.general, self.weapons, self.art = GeneralPanel(document), WeaponsPanel(document), ArtPanel(document)
        self.engines, self.shields = EnginesPanel(document, self.mirror), ShieldsPanel(document, self.mirror)
        pages: dict[str, Page] = {
            "General": self.general,
            "Engines": self.engines,
            "Shields": self.shields,
            "Weapons": self.weapons,
            "Art": self.art,
        }
        tools = [row(self.mirror, margin=6), *self.table_tools("power")]
        self.build(self.sheet, pages, (self.weapons, self.art), self.curves, tools)

    def redraw(self) -> None:
        super().redraw()
        book, ship = self.document.book, self.document.design
        self.sheet.show_ship(ship, book.charts)
        self.curves.show_designs([(book, ship)])
