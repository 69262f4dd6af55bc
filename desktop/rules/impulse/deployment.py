"""Putting a scenario's units on the map, and what these rules require of a scenario."""

from collections.abc import Iterator
from fractions import Fraction

from desktop.battle.records import Time
from desktop.rules.impulse.form_lines import PHOTON_TURNS, capacity
from desktop.rules.impulse.movement import STRAIGHT_ENOUGH
from desktop.rules.impulse.rulebook import OPTIONS, Rulebook
from desktop.rules.impulse.world import Flight, Pace, Ship, Status, Tube, World
from desktop.scenario.scenario import Placement, Setup
from ship_sheets.design import Design
from ship_sheets.energy import NONE, SMALLEST_PART
from ship_sheets.sheet import Sheet
from ship_sheets.systems import System


def deploy(setup: Setup) -> World:
    book = Rulebook.of(setup)
    ships = {
        unit.id: _ship(book, side.name, unit, setup.designs[unit.design]) for side, unit in setup.scenario.placements()
    }
    return World(Time(), ships, {side.name: Pace() for side in setup.scenario.sides})


def _ship(book: Rulebook, side: str, unit: Placement, design: Design) -> Ship:
    sheet = Sheet(design, unit.damage)
    flight = Flight(unit.place.hex, unit.place.level, unit.facing, STRAIGHT_ENOUGH if unit.speed else 0)
    ship = Ship(unit.id, unit.name, side, sheet, flight, Status.WAITING, speed=unit.speed, paid_speed=unit.speed)
    families = {mount.id: book.weapon(mount).family for mount in sheet.weapons}
    turns = {"part armed": 1, "armed": PHOTON_TURNS}.get(unit.readiness, 0)
    charged = unit.readiness != "cold" and "phaser" in families.values()
    return ship.with_secrets(
        capacitor=capacity(book, ship) if charged else NONE,
        batteries=Fraction(sheet.left(System.BATTERY)),
        tubes={mount: Tube(turns) for mount, family in families.items() if family == "photon" and turns},
    )


def setup_problems(setup: Setup) -> Iterator[str]:
    book = Rulebook.of(setup)
    for option in setup.scenario.options:
        if option not in OPTIONS:
            yield f"There is no option “{option}”; the options are {', '.join(OPTIONS)}."
    for design in setup.designs.values():
        yield from (f"{design.name}: {problem}." for problem in _design_problems(book, design))
    for _, unit in setup.scenario.placements():
        if not 0 <= unit.speed <= (top := setup.designs[unit.design].top_speed):
            yield f"{unit.name}: its last speed is 0 to {top}, not {unit.speed}."
        if unit.place.level and not book.altitude:
            yield f"{unit.name} is at level {unit.place.level:+}, but the scenario has no altitude."
    if not book.altitude and any(body.place.level for body in book.map.bodies):
        yield "A planet or moon is off level 0, but the scenario has no altitude."


def _design_problems(book: Rulebook, design: Design) -> Iterator[str]:
    if design.turn_category not in book.turn_modes:
        yield f"its turn category must be one of {', '.join(book.turn_modes)}"
    if str(design.size_class) not in book.size_classes:
        yield f"its size class must be one of {', '.join(book.size_classes)}"
    if design.small_craft and design.kind not in book.craft_costs:
        yield f"the tables give no life support for a {design.kind}"
    if SMALLEST_PART % design.movement_cost.denominator:
        yield "its movement cost must be a whole number of twelfths"
    if unknown := [mount.weapon for mount in design.weapons if mount.weapon not in book.weapons]:
        yield f"there is no weapon “{unknown[0]}”"
    elif {"phaser", "laser"} <= {book.weapon(mount).family for mount in design.weapons}:
        yield "lasers and phasers belong to different scales, and cannot share a sheet"
