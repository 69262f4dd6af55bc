"""Hit locations, and what a wound to each comes to."""

from collections.abc import Mapping
from typing import NamedTuple

from desktop.rules.boarding.catalogue import listed
from desktop.scenario.tables import Table, read_span
from ship_sheets.personal.gear import REGIONS, Region
from ship_sheets.personal.trooper import BODIES, Body
from ship_sheets.personal.wounds import EFFECTS, WOUND_LEVELS, Effect, WoundLevel

PROFILES = "head", "trunk", "arm", "hand", "leg", "foot", "solid"


class Location(NamedTuple):
    name: str
    # The faces of a d100 that strike it.
    faces: range
    region: Region | None
    # The modifier to hit for aiming at it.
    aim: int
    profile: str


class WoundDice(NamedTuple):
    dice: int
    sides: int
    plus: int


WHOLE_BODY = Location("body", range(1, 101), None, 0, "solid")


class Anatomy:
    def __init__(self, tables: Mapping[str, Table]) -> None:
        self.locations: dict[Body, dict[str, Location]] = {"solid": {WHOLE_BODY.name: WHOLE_BODY}}
        for body in BODIES[:-1]:
            self.locations[body] = {
                name: Location(name, read_span(roll), next(r for r in REGIONS if r == region), int(aim), profile)
                for roll, name, region, aim, profile in tables[f"locations-{body}"].rows
            }
        self._floors = {name: tuple(map(int, row)) for name, row in tables["wound-rolls"].by_row().items()}
        self._effects = {
            (profile, level): tuple(effect for effect in EFFECTS if effect in listed(cell))
            for profile, row in tables["wound-effects"].by_row().items()
            for level, cell in zip(WOUND_LEVELS, row, strict=True)
        }
        self.points = {level: WoundDice(*map(int, row)) for level, row in tables["wound-points"].by_row().items()}

    def aims(self, body: Body) -> Mapping[str, Location]:
        """The locations that can be aimed at."""
        return {} if body == "solid" else self.locations[body]

    def struck(self, body: Body, d100: int) -> Location:
        return next(location for location in self.locations[body].values() if d100 in location.faces)

    def level(self, body: Body, location: Location, total: int) -> WoundLevel:
        """The wound for a d20 plus the weapon's factor. Non-humanoids have only three levels."""
        level = WOUND_LEVELS[sum(total >= floor for floor in self._floors[location.profile])]
        return "light" if body != "humanoid" and level in ("very light", "moderate") else level

    def effects(self, location: Location, level: WoundLevel) -> tuple[Effect, ...]:
        return self._effects[location.profile, level]
