"""The figures of the campaign rules. Each campaign's plan holds its own, so that any of them can be changed."""

from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from ship_sheets.design import Origin

# On one side of a boarding: as many as a deck has places for.
MOST_TROOPS = 12


class Figure(NamedTuple):
    name: str
    words: str
    least: int
    most: int


def _figure(usual: int, words: str, least: int = 0, most: int = 100) -> Any:
    return field(default=usual, metadata={"figure": (words, least, most)})


@dataclass(frozen=True)
class Figures:
    upkeep: int = _figure(5, "Upkeep each turn, in percent of a ship's price")
    desertion: int = _figure(10, "Percent of each crew that deserts on a turn when upkeep is not paid")
    trade: int = _figure(12, "Income from a merchant in a held system other than a home", most=1000)
    yard_slots: int = _figure(2, "Ships that a shipyard builds at once", 1)
    build_small: int = _figure(1, "Turns to build a small ship", 1)
    build_medium: int = _figure(2, "Turns to build a medium ship", 1)
    build_large: int = _figure(3, "Turns to build a large ship", 1)
    repair_price: int = _figure(50, "Repairing every box, in percent of the ship's price", most=1000)
    yard_repairs: int = _figure(50, "Percent of a ship's boxes that a shipyard repairs in a turn", 1)
    field_repairs: int = _figure(4, "Boxes repaired in a turn away from a shipyard")
    stores_price: int = _figure(100, "Stores, in percent of their usual price", most=1000)
    crew_price: int = _figure(20, "A whole crew, in percent of the ship's price", most=1000)
    casualties: int = _figure(80, "Percent of a crew lost along with every box")
    short_handed: int = _figure(25, "Percent of casualties at which a crew fights a grade lower", 1)
    officer_price: int = _figure(8, "Hiring a regular officer", most=1000)
    for_battle: int = _figure(1, "Experience for a battle survived")
    for_kill: int = _figure(2, "Experience for a kill")
    regular: int = _figure(2, "Experience of a regular", 1, 1000)
    veteran: int = _figure(6, "Experience of a veteran", 1, 1000)
    ace: int = _figure(13, "Experience of an ace", 1, 1000)
    heavy_damage: int = _figure(25, "Percent of its boxes lost in one battle that puts a ship's officer at risk", 1)
    killed_on: int = _figure(1, "An officer at risk is killed on a die of this or under", most=6)
    wounded_on: int = _figure(3, "An officer at risk is wounded on a die of this or under", most=6)
    lost_on: int = _figure(3, "A destroyed ship's officer is killed on a die of this or under", most=6)
    wound_turns: int = _figure(2, "Turns that a wound takes to heal", 1)
    battle_line: int = _figure(3, "Ships that a faction brings into one battle, besides their craft", 1, 12)
    pursuit_margin: int = _figure(15, "Percent faster that a ship must be to force a pursuit", most=1000)
    pursuit_length: int = _figure(40, "A pursuit's length, in percent of a battle's", 1)
    troops_small: int = _figure(4, "Troops of a small warship; a merchant has half as many", most=MOST_TROOPS)
    troops_medium: int = _figure(6, "Troops of a medium warship", most=MOST_TROOPS)
    troops_large: int = _figure(8, "Troops of a large warship", most=MOST_TROOPS)
    troop_price: int = _figure(2, "Replacing one trooper", most=1000)
    boarding_party: int = _figure(10, "Most troops that board one ship; 0 for no boarding", most=MOST_TROOPS)
    origin: Origin = "house"

    def __post_init__(self) -> None:
        for name, _, least, most in FIGURES:
            if not least <= getattr(self, name) <= most:
                raise ValueError(f"{name} is {least} to {most}")
        if not self.regular < self.veteran < self.ace:
            raise ValueError("a veteran needs more experience than a regular, and an ace more than a veteran")


FIGURES = tuple(Figure(each.name, *each.metadata["figure"]) for each in fields(Figures) if each.metadata)
