"""What the tools paint and stamp, and the bar in which the designer chooses it."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtWidgets import QComboBox, QSpinBox, QWidget

from desktop.scenario import editing
from desktop.scenario.deck_things import DOOR_STATES
from desktop.scenario.maps import ZONES, Area, AreaKind
from desktop.space.altitude import HIGHEST_LEVEL
from ship_sheets.any_design import AnyDesign
from ui.editor.document import Document
from ui.editor.fields import offer
from ui.widgets import holder, label, named, row

_TERRAIN = {
    "Asteroids": "asteroids",
    "Nebula": "nebula",
    "New deployment zone": "deployment",
    "New objective zone": "objective",
}
_SPANS = {"This level ±2": 2, "This level only": 0, "This level ±5": 5, "All levels": 2 * HIGHEST_LEVEL}
_STAMPS = ("moon", "planet", "gas giant", "small mine", "large mine")
SHIP, COPIED = "the chosen ship", "what was copied"
_ZONE = "zone:"


class Palette(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        # Chosen in the list of ships.
        self.design: AnyDesign | None = None
        self.side = 0
        self.terrain, self.span, self.shape, self.stamp, self.erase = (QComboBox() for _ in range(5))
        self.door, self.cover = QComboBox(), QComboBox()
        self.brush = QSpinBox(minimum=1, maximum=12)
        for each in (self.terrain, self.stamp):
            each.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        choices: tuple[tuple[QComboBox, Mapping[str, Any]], ...] = (
            (self.span, _SPANS),
            (self.shape, {name.capitalize(): name for name in ("rectangle", "ellipse", "line")}),
            (self.door, {state.capitalize(): state for state in DOOR_STATES}),
            (self.cover, {"Low": "low", "High": "high"}),
        )
        for choice, options in choices:
            offer(choice, list(options.items()), next(iter(options.values())))
        controls = {"Paint": self.terrain, "Levels": self.span, "Size": self.brush}
        controls |= {
            "Shape": self.shape,
            "Stamp": self.stamp,
            "Erase": self.erase,
            "Door": self.door,
            "Height": self.cover,
        }
        self._groups = {
            name: holder(row(label(name, "muted", False), named(each, name))) for name, each in controls.items()
        }
        self.setLayout(row(*self._groups.values(), spacing=14))
        document.changed.connect(self._list_choices)
        self._list_choices()
        # All of them at once would widen the window.
        self.show_options(())

    def show_options(self, names: tuple[str, ...]) -> None:
        for name, group in self._groups.items():
            group.setVisible(name in names and not (name == "Levels" and self._document.scenario.map.is_deck))

    @property
    def colour(self) -> int:
        """What the side of new units is drawn in."""
        sides = self._document.scenario.coloured_sides
        return sides[self.side][0] if 0 <= self.side < len(sides) else 0

    @property
    def radius(self) -> int:
        return self.brush.value() - 1

    def area(self) -> Area:
        """The area that paint goes into. It may not be on the map yet."""
        scenario, choice = self._document.scenario, self.terrain.currentData()
        if choice.startswith(_ZONE) and (zone := scenario.map.area(choice.removeprefix(_ZONE))):
            return zone
        kind: AreaKind = choice
        level, span = self._document.layers.current, 2 * HIGHEST_LEVEL if kind in ZONES else self.span.currentData()
        return editing.area_to_paint(
            scenario, kind, max(-HIGHEST_LEVEL, level - span), min(HIGHEST_LEVEL, level + span)
        )

    def keep_painting(self, area: Area) -> None:
        """Further strokes add to a new zone, instead of each making another."""
        if area.kind in ZONES and (index := self.terrain.findData(_ZONE + area.id)) >= 0:
            self.terrain.setCurrentIndex(index)

    def _list_choices(self) -> None:
        """A deck has none of what floats in space."""
        zones = [
            (editing.title(area), _ZONE + area.id) for area in self._document.scenario.map.areas if area.kind in ZONES
        ]
        indoors = self._document.scenario.map.is_deck
        terrain = [(name, kind) for name, kind in _TERRAIN.items() if kind in ZONES or not indoors]
        unit = [("The chosen character" if indoors else SHIP.capitalize(), SHIP)] * (not self._document.map_only)
        bodies = [(name.capitalize(), name) for name in _STAMPS if not indoors]
        rubbed = [(name, kind) for name, kind in terrain if kind not in ZONES]
        for choice, options in (
            (self.terrain, [*terrain, *zones]),
            (self.stamp, [*bodies, *unit, (COPIED.capitalize(), COPIED)]),
            (self.erase, [("Things" if indoors else "Terrain and things", ""), *rubbed, ("Zones", "zones")]),
        ):
            offer(choice, options, choice.currentData())
            choice.setCurrentIndex(max(0, choice.currentIndex()))
