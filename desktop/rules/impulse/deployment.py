"""Putting a scenario's units on the map, and what these rules require of a scenario."""

from collections.abc import Iterator
from fractions import Fraction

from desktop.battle.records import Time
from desktop.rules.impulse.form_lines import PHOTON_TURNS, capacity
from desktop.rules.impulse.movement import STRAIGHT_ENOUGH
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.turn_steps import SEPARATION
from desktop.rules.impulse.world import Flight, Pace, Ship, Status, Tube, World
from desktop.scenario.maps import Spot
from desktop.scenario.scenario import Placement, Setup, Side
from desktop.scenario.validation import Problem
from ship_sheets.arcs import bearings_in
from ship_sheets.design import Design
from ship_sheets.energy import NONE, SMALLEST_PART
from ship_sheets.sheet import Sheet
from ship_sheets.systems import System

MOST_SENSORS = 4


def deploy(setup: Setup) -> World:
    book = Rulebook.of(setup)
    ships = {
        unit.id: _ship(book, side.name, unit, setup.designs[unit.design]) for side, unit in setup.scenario.placements()
    }
    return World(Time(), ships, {side.name: Pace() for side in setup.scenario.sides})


def _ship(book: Rulebook, side: str, unit: Placement, design: Design) -> Ship:
    sheet = Sheet(design, unit.damage)
    flight = Flight(*book.map.plan.place(unit.at), unit.facing, STRAIGHT_ENOUGH if unit.speed else 0)
    ship = Ship(unit.id, unit.name, side, sheet, flight, Status.WAITING, speed=unit.speed, paid_speed=unit.speed)
    families = {mount.id: book.weapon(mount).family for mount in sheet.weapons}
    turns = {"part armed": 1, "armed": PHOTON_TURNS}.get(unit.readiness, 0)
    charged = unit.readiness != "cold" and "phaser" in families.values()
    return ship.with_secrets(
        capacitor=capacity(book, ship) if charged else NONE,
        batteries=Fraction(sheet.left(System.BATTERY)),
        tubes={mount: Tube(turns) for mount, family in families.items() if family == "photon" and turns},
    )


def setup_problems(setup: Setup) -> Iterator[Problem]:
    book, flat = Rulebook.of(setup), "but the scenario has no altitude"
    for design in setup.designs.values():
        yield from (Problem(f"{design.name}: {problem}.") for problem in design_problems(book, design))
    for _, unit in setup.scenario.placements():
        if (used := setup.designs.get(unit.design)) and not 0 <= unit.speed <= used.top_speed:
            yield Problem(f"{unit.name}: its last speed is 0 to {used.top_speed}, not {unit.speed}.", unit.id)
        if not book.altitude and any(spot.level for spot in (unit.at, *unit.waypoints)):
            yield Problem(f"{unit.name} or its route is off level 0, {flat}.", unit.id)
    for body in setup.scenario.map.bodies:
        if body.at.level and not book.altitude:
            yield Problem(f"A {body.kind} is at level {body.at.level:+}, {flat}.", body.id)
    if not book.altitude:
        yield from _out_of_reach(book, flat)
    for index, side in enumerate(setup.scenario.sides):
        if side.budget > 0 and setup.scenario.map.area(side.zone) and not next(deployment_spots(book, side), None):
            yield Problem(f"The zone of {side.name} has no hex that a unit could start in.", side.zone, index)
    yield from _risky_starts(book)


def deployment_spots(book: Rulebook, side: Side) -> Iterator[Spot]:
    """Each hex of a side's zone that a unit can start in, at the open level nearest to 0."""
    plan = book.map.plan
    if (zone := plan.area(side.zone)) is None:
        return
    levels = sorted((level for level in range(zone.low, zone.high + 1) if book.altitude or not level), key=abs)
    for cell in zone.cells:
        if plan.floating or plan.has_cell(cell):
            spots = (Spot(*cell, level) for level in levels)
            if spot := next((spot for spot in spots if not book.map.body_at(plan.place(spot))), None):
                yield spot


def _out_of_reach(book: Rulebook, flat: str) -> Iterator[Problem]:
    plan = book.map.plan
    for mine in plan.mines:
        if mine.at.level:
            yield Problem(f"A mine is at level {mine.at.level:+}, {flat}.", mine.id)
    needed = {goal.zone for side in book.scenario.sides for goal in side.goals}
    for area in plan.areas:
        if not area.low <= 0 <= area.high:
            what = area.name or f"An area of the kind “{area.kind}”"
            yield Problem(f"{what} does not reach level 0, {flat}.", area.id, warning=area.id not in needed)


def _risky_starts(book: Rulebook) -> Iterator[Problem]:
    starts = [(side, unit, book.map.plan.place(unit.at)) for side, unit in book.scenario.placements()]
    # Where units that are still to be bought will start is not known.
    all_placed = not any(side.budget for side in book.scenario.sides)
    for side, unit, place in starts:
        if place in book.mine_zones:
            yield Problem(f"{unit.name} starts in the zone of a mine.", unit.id, warning=True)
        enemies = [at.hex for other, _, at in starts if other.team != side.team]
        if (
            all_placed
            and book.scenario.may_fly_off(side.name)
            and enemies
            and all(place.hex.distance(e) > SEPARATION for e in enemies)
        ):
            far = f"over {SEPARATION} hexes from every enemy, and disengages if it ends a turn so"
            yield Problem(f"{unit.name} starts {far}.", unit.id, warning=True)


def design_problems(book: Rulebook, design: Design) -> Iterator[str]:
    """Why a design cannot be played, each as words that follow its name."""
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
    for mount in (mount for mount in design.weapons if mount.weapon in book.weapons):
        family = book.weapon(mount).family
        if family == "rocket" and not bearings_in(mount.arcs) <= bearings_in("FA"):
            yield f"rockets fire forward, so weapon {mount.id} must keep within the FA arc"
        if family == "flight":
            yield f"weapon {mount.id} must be a real one: the Fighter Flight table stands in for lasers"
    if design.count(System.SPECIAL_SENSOR) > MOST_SENSORS:
        yield f"it may have at most {MOST_SENSORS} special sensors"
    if design.small_craft and design.count(System.SHUTTLE):
        yield "a small craft cannot carry others"
