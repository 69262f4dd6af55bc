"""The designer of D6 craft."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from desktop.play.shipyard import Draft
from ship_sheets.craft import Craft
from ui.sheets.craft_view import CraftView
from ui.shipyard.art_panel import ArtPanel
from ui.shipyard.craft.curves import ChanceCurves
from ui.shipyard.craft.document import CraftDocument
from ui.shipyard.craft.lists import CrewPanel, WeaponsPanel
from ui.shipyard.craft.panels import CodesPanel, GeneralPanel
from ui.shipyard.designer import Designer, Page

if TYPE_CHECKING:
    from ui.main_window import MainWindow

_HINT = "Write dice codes like 3D or 4D+2, or step through them with the up and down keys."


class CraftDesignerScreen(Designer):
    document: CraftDocument
    widths = (380, 310)
    heights = (590, 110, 250, 450)

    def __init__(self, window: "MainWindow", draft: Draft[Craft]) -> None:
        super().__init__(window, _HINT)
        self.document = document = CraftDocument(draft, self)
        self.sheet, self.curves = CraftView(self), ChanceCurves(self, self._work)
        self.general, self.codes, self.art = GeneralPanel(document), CodesPanel(document), ArtPanel(document)
        self.weapons, self.crew = WeaponsPanel(document), CrewPanel(document)
        pages: dict[str, Page] = {
            "General": self.general,
            "Codes": self.codes,
            "Weapons": self.weapons,
            "Crew": self.crew,
            "Art": self.art,
        }
        self.build(self.sheet, pages, (self.weapons, self.crew, self.art), self.curves)

    def redraw(self) -> None:
        super().redraw()
        self.sheet.show_craft(self.document.design)
        self.curves.show_craft(self.document.books.craft, [self.document.design])

    def _work(self, slow: Callable[[], Any], done: Callable[[Any], object]) -> None:
        """Work may outlast the screen."""
        self._window.work(slow, lambda result: self in self._window.screens.values() and done(result))
