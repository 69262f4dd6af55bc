"""The designer's plain forms: what a design is, how it moves, and its shields and tracks."""

from fractions import Fraction
from functools import partial
from typing import Any, get_args

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit

from ship_sheets import refit
from ship_sheets.design import MOST_BOXES, Kind
from ship_sheets.energy import write_energy
from ship_sheets.systems import TRACKS, System
from ui.editor.fields import Options
from ui.shipyard.fields import DesignFields
from ui.shipyard.impulse.document import DesignDocument
from ui.widgets import label

_COSTS = tuple(Fraction(twelfths, 12) for twelfths in (2, 3, 4, 6, 8, 9, 12, 15, 16, 18, 21, 24, 30, 36, 48))
_SHIELDS = ("1, bow", "2, starboard bow", "3, starboard quarter", "4, stern", "5, port quarter", "6, port bow")


class GeneralPanel(DesignFields[DesignDocument]):
    def __init__(self, document: DesignDocument) -> None:
        super().__init__(document)
        for field in ("name", "fleet", "role"):
            self.text(*self.tied(field.title(), field))
        self.choice(*self.tied("Kind", "kind"), [(kind.title(), kind) for kind in get_args(Kind)])
        self.choice(*self.tied("Size class", "size_class"), self._size_classes)
        self.number(*self.tied("Explosion", "explosion"), (0, MOST_BOXES))
        self.when = lambda: document.design.kind == "fighter" or document.design.dogfight_rating
        self.number(*self.tied("Dogfight rating", "dogfight_rating"), (0, 9))
        self.when = lambda: not document.design.small_craft or document.design.bays > 1
        self.number(*self.tied("Bays", "bays"), (1, 9))
        self.number(*self.tied("Shuttles", "shuttles"), (0, MOST_BOXES))
        self.number(*self.tied("HTS shuttles", "hts_shuttles"), (0, MOST_BOXES))
        self.note(self._room)
        self.when = lambda: True
        self.paragraph(*self.tied("Description", "description"))
        self.explain(
            {
                "Size class": "Sets what life support and shields cost. 1 is the largest",
                "Explosion": "The damage to all about it when it is destroyed. Over 9 reaches the next hexes",
                "Bays": "Each launches or lands one craft at a time",
            }
        )

    def _size_classes(self) -> Options:
        listed = {int(name) for name in self.document.book.size_classes if name.isdecimal()}
        return [(str(each), each) for each in sorted(listed | {self.document.design.size_class})]

    def _room(self) -> str:
        design = self.document.design
        spare = design.count(System.SHUTTLE) - design.shuttles - design.hts_shuttles
        return f"Shuttle bay boxes left for other craft: {spare}."


class MovementPanel(DesignFields[DesignDocument]):
    def __init__(self, document: DesignDocument) -> None:
        super().__init__(document)
        name, read, write = self.tied("Movement cost", "movement_cost")
        self.choice(name, lambda: str(read()), lambda cost: write(Fraction(cost)), self._costs)
        self.choice(*self.tied("Turn category", "turn_category"), self._categories)
        self.number(*self.tied("Top speed", "top_speed"), (0, 31))
        self.number(*self.tied("Acceleration", "acceleration"), (1, 31), none="By the usual rule")
        self.number(*self.tied("Breakdown on", "breakdown"), (1, 7))
        self.flag(*self.tied("Nimble", "nimble"))
        self.flag("Turbos", lambda: document.design.count(System.TURBO), self._set_turbos)
        self.when = lambda: document.design.count(System.TURBO)
        self.number(*self.tied("Top speed with turbos", "turbo_speed"), (0, 31))
        self.when = lambda: True
        self.heading("Hexes between turns, by speed")
        self.note(self._turn_modes)
        self.explain(
            {
                "Movement cost": "The energy for one point of speed",
                "Acceleration": "The most speed that it gains in a turn",
                "Breakdown on": "It breaks down in a high energy turn on this roll or higher",
            }
        )

    def _costs(self) -> Options:
        return [(write_energy(cost), str(cost)) for cost in sorted({*_COSTS, self.document.design.movement_cost})]

    def _categories(self) -> Options:
        listed = [name for name in self.document.book.turn_modes if name != "Seeker"]
        return [(name, name) for name in dict.fromkeys((*listed, self.document.design.turn_category))]

    def _set_turbos(self, fitted: bool) -> None:
        self.document.edit("Change turbos", lambda design: refit.with_boxes(design, System.TURBO, int(fitted)))

    def _turn_modes(self) -> str:
        modes = self.document.book.turn_modes.get(self.document.design.turn_category, {})
        speeds = {hexes: [speed for speed in modes if modes[speed] == hexes] for hexes in modes.values()}
        return "\n".join(f"{hexes} at speed {min(each)} to {max(each)}" for hexes, each in speeds.items())


class ShieldsPanel(DesignFields[DesignDocument]):
    def __init__(self, document: DesignDocument) -> None:
        super().__init__(document)
        self.rows.addRow(label("Shields", "heading"))
        for number, name in enumerate(_SHIELDS, 1):
            self.number(f"Shield {name}", partial(self._shield, number), partial(self._set, number), (0, MOST_BOXES))
        self.rows.addRow(label("Tracks, best rating first", "heading"))
        self._tracks: dict[System, QLineEdit] = {}
        for track in TRACKS:
            edit = self.text(track.label.capitalize(), partial(self._track, track), partial(self._set_track, track))
            edit.setValidator(QRegularExpressionValidator(QRegularExpression(r"[-–, ]*(\d\d?[-–, ]+)*\d?\d?"), edit))
            self._tracks[track] = edit
        self.note(lambda: "Write a rating for each box, such as 6-6-5-3-1-0. A low scanner rating is good.")

    def _shield(self, number: int) -> int:
        return self.document.design.shields[number - 1]

    def _set(self, number: int, boxes: int) -> None:
        change = partial(refit.with_shield, shield=number, boxes=boxes, mirror=self.document.mirror)
        self.document.edit(f"Change shield {number}", change, ("shield", number))

    def _track(self, track: System) -> str:
        """What is being typed stays as it is, for as long as it says the same."""
        ratings, typed = self.document.design.tracks.get(track, ()), self._tracks[track].text()
        return typed if refit.read_track(typed) == ratings else "-".join(map(str, ratings))

    def _set_track(self, track: System, text: Any) -> None:
        change = partial(refit.with_track, track=track, ratings=refit.read_track(text))
        self.document.edit(f"Change {track.label}", change, track)
