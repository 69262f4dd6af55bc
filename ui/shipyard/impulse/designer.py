"""The designer of impulse ships."""

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QCheckBox

from desktop.play.design_review import fighting_speed, power
from desktop.play.shipyard import Draft
from desktop.rules.impulse.points import best_speed
from ship_sheets.design import Design, Mount
from ship_sheets.systems import TRACKS, System
from ui.shipyard.art_panel import ArtPanel
from ui.shipyard.designer import Page, TabledDesigner
from ui.shipyard.impulse.boxes_panel import BoxesPanel
from ui.shipyard.impulse.canvas import SheetCanvas
from ui.shipyard.impulse.curves import Curves
from ui.shipyard.impulse.document import DesignDocument
from ui.shipyard.impulse.panels import GeneralPanel, MovementPanel, ShieldsPanel
from ui.shipyard.impulse.weapons_panel import WeaponsPanel
from ui.widgets import (
    Item,
    action,
    allow,
    button,
    row,
    separator,
    tooltip,
)

if TYPE_CHECKING:
    from ui.main_window import MainWindow

_HINT = "Drag a group to move it. + and − change its boxes, and Delete removes it."


class DesignerScreen(TabledDesigner):
    document: DesignDocument

    def __init__(self, window: "MainWindow", draft: Draft[Design]) -> None:
        super().__init__(window, _HINT)
        self.document = document = DesignDocument(draft, self)
        self.canvas = SheetCanvas(document)
        self.general, self.boxes, self.weapons = GeneralPanel(document), BoxesPanel(document), WeaponsPanel(document)
        self.shields, self.movement, self.art = ShieldsPanel(document), MovementPanel(document), ArtPanel(document)
        pages: dict[str, Page] = {
            "General": self.general,
            "Boxes": self.boxes,
            "Weapons": self.weapons,
            "Shields": self.shields,
            "Moving": self.movement,
            "Art": self.art,
        }
        self.curves = Curves()
        self.build(self.canvas, pages, (self.weapons, self.art), self.curves, self._build_tools())
        self.points.note(self._energy)
        self.menus["&Edit"] += [separator(self), self.tidy]
        self.canvas.part_chosen.connect(self._go_to)

    def _build_tools(self) -> list[Item]:
        document = self.document
        self.tidy = action(self, "&Lay out automatically", self._lay_out, "Ctrl+L")
        self.buttons[self.tidy] = button("Lay out automatically", self.tidy.trigger)
        self.mirror = QCheckBox("Mirror")
        self.mirror.setChecked(document.mirror)
        self.mirror.setToolTip(tooltip("Change the port and starboard shields together, and the warp engines too"))
        self.mirror.toggled.connect(document.use_mirror)
        return [row(self.mirror, margin=6), *self.table_tools("impulse")]

    def redraw(self) -> None:
        super().redraw()
        document = self.document
        self.curves.show_designs([(document.book, document.design)])
        for control in (self.tidy, self.buttons[self.tidy]):
            allow(control, None if document.design.places else "No group has been placed by hand.")

    def _energy(self) -> str:
        design = self.document.design
        armed = fighting_speed(self.document.book, design)
        arming = "" if armed is None else f", or {armed} while arming"
        return f"Energy {power(design)}. Speed {best_speed(design)}{arming}."

    def _lay_out(self) -> None:
        self.document.edit("Lay out automatically", lambda design: replace(design, places={}))

    def _go_to(self, part: System | Mount | int) -> None:
        """Bring up the form for what was clicked on the sheet."""
        self.document.select([part.id] if isinstance(part, Mount) else [])
        counted = isinstance(part, System) and part not in TRACKS
        self.show_page("Weapons" if isinstance(part, Mount) else "Boxes" if counted else "Shields")
