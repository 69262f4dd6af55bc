"""Putting a scenario's units on the map, and what these rules require of a scenario."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from desktop.battle.records import Time
from desktop.rules.common import hex_space
from desktop.rules.impulse.form_lines import PHOTON_TURNS, capacity
from desktop.rules.impulse.movement import STRAIGHT_ENOUGH
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.scales import as_played, flight_guns, is_lamed, scale_of, tender_design, tender_names
from desktop.rules.impulse.turn_steps import SEPARATION
from desktop.rules.impulse.world import SEEKER_PREFIX, Flight, Pace, Ship, Status, Tube, World
from desktop.scenario.maps import Spot
from desktop.scenario.scenario import Placement, Setup, Side
from desktop.scenario.validation import Problem
from desktop.space.altitude import HIGHEST_LEVEL
from ship_sheets.any_design import FAMILIES, family_of
from ship_sheets.arcs import bearings_in
from ship_sheets.design import Design
from ship_sheets.energy import NONE, SMALLEST_PART
from ship_sheets.sheet import Sheet
from ship_sheets.systems import System

MOST_SENSORS = 4


def deploy(setup: Setup) -> World:
    book = Rulebook.of(setup)
    ships = {}
    for side, unit in setup.scenario.placements():
        ship = ships[unit.id] = _ship(book, side.name, unit, setup.boxed[unit.design])
        boxes = ship.sheet.left(System.SHUTTLE)
        for number, (tender, name, row) in enumerate(tender_names(unit, ship.design), 1):
            aboard = boxes > 0 and number not in unit.shuttles_lost
            boxes -= aboard
            sheet, status = Sheet(tender_design(book, row)), Status.DOCKED if aboard else Status.DESTROYED
            ships[tender] = Ship(
                tender, name, side.name, sheet, ship.flight, status, scale="small", tender=True, aboard=unit.id
            )
    return World(Time(), ships, {side.name: Pace() for side in setup.scenario.sides})


def unit_names(setup: Setup) -> dict[str, str]:
    """The name of every unit of the battle, ships' own shuttles included, in the order of the world."""
    names = {}
    for _, unit in setup.scenario.placements():
        names[unit.id] = unit.name
        names |= {tender: name for tender, name, _ in tender_names(unit, setup.boxed[unit.design])}
    return names


def _ship(book: Rulebook, side: str, unit: Placement, design: Design) -> Ship:
    played, scale = as_played(book, design), scale_of(book, design)
    sheet = Sheet(design, unit.damage)
    if scale == "small":
        # A counter starts with the share of its points that the sheet has left, and at least one.
        points = played.count(System.HULL)
        lost = points * (sheet.original_interior - sheet.interior) // max(1, sheet.original_interior)
        sheet = Sheet(played).hit(System.HULL, min(lost, points - 1))
    speed = 0 if unit.aboard else min(unit.speed, played.top_speed)
    flight = Flight(*book.map.plan.place(unit.at), unit.facing, STRAIGHT_ENOUGH if speed else 0)
    guns, lasers = flight_guns(book, design)
    ship = Ship(
        unit.id,
        unit.name,
        side,
        sheet,
        flight,
        Status.DOCKED if unit.aboard else Status.WAITING,
        scale=scale,
        flight_guns=guns,
        lasers=lasers,
        speed=speed,
        paid_speed=speed,
        lamed=scale == "small" and is_lamed(book, design, sheet.left(System.HULL)),
        aboard=unit.aboard,
        rounds_used=unit.rounds_used,
        skill=unit.skill,
        commander=unit.commander,
    )
    families = {mount.id: book.weapon(mount).family for mount in sheet.weapons}
    turns = {"part armed": 1, "armed": PHOTON_TURNS}.get(unit.readiness, 0)
    charged = unit.readiness != "cold" and "phaser" in families.values()
    return ship.with_secrets(
        capacitor=capacity(book, ship) if charged else NONE,
        batteries=Fraction(sheet.left(System.BATTERY)),
        tubes={
            mount: Tube(turns) for mount, family in families.items() if family == "photon" and turns and ship.has_form
        },
    )


def setup_problems(setup: Setup) -> Iterator[Problem]:
    book = Rulebook.of(setup)
    for other in (design for name, design in setup.designs.items() if name not in setup.boxed):
        yield Problem(
            f"{other.name}: it is {FAMILIES[family_of(other.kind)].one}, and the impulse rules need a sheet of boxes."
        )
    for design in setup.boxed.values():
        yield from (Problem(f"{design.name}: {problem}.") for problem in design_problems(book, design))
    for _, unit in setup.scenario.placements():
        if (used := setup.boxed.get(unit.design)) and not 0 <= unit.speed <= used.top_speed:
            yield Problem(f"{unit.name}: its last speed is 0 to {used.top_speed}, not {unit.speed}.", unit.id)
        racks = {m.id: book.rounds(m) for m in (used.weapons if used else ()) if m.weapon in book.weapons}
        if used and any(not 0 <= fired <= racks.get(mount, 0) for mount, fired in unit.rounds_used.items()):
            yield Problem(f"{unit.name} has used rounds that it never had.", unit.id)
    if not book.altitude:
        yield from hex_space.off_the_plane(setup.scenario)
    for index, side in enumerate(setup.scenario.sides):
        if side.budget > 0 and setup.scenario.map.area(side.zone) and not next(deployment_spots(book, side), None):
            yield Problem(f"The zone of {side.name} has no hex that a unit could start in.", side.zone, index)
    yield from _risky_starts(book)
    yield from _bay_problems(setup)
    yield from _scale_problems(setup)


def _bay_problems(setup: Setup) -> Iterator[Problem]:
    known = {
        u.id: (side, u, setup.boxed[u.design]) for side, u in setup.scenario.placements() if u.design in setup.boxed
    }
    tenders = {tender for _, unit, design in known.values() for tender, _, _ in tender_names(unit, design)}
    carried = Counter(unit.aboard for _, unit, _ in known.values())
    for side, unit, design in known.values():
        if unit.id in tenders or unit.id.startswith(SEEKER_PREFIX):
            yield Problem(f"The id of {unit.name} is one that the referee gives to shuttles or missiles.", unit.id)
        own = set(range(1, design.shuttles + design.hts_shuttles + 1))
        if set(unit.shuttles_lost) - own:
            yield Problem(f"{unit.name} has lost a shuttle that it never had.", unit.id)
        load, boxes = carried[unit.id] + len(own - set(unit.shuttles_lost)), design.count(System.SHUTTLE)
        if carried[unit.id] and load > (boxes := boxes - unit.damage.boxes.get(System.SHUTTLE, 0)):
            yield Problem(
                f"{unit.name} has {boxes} shuttle bay boxes for {load} craft, its own shuttles included.", unit.id
            )
        if unit.aboard is None:
            continue
        if not design.small_craft:
            yield Problem(f"{unit.name} is too large to start aboard a ship.", unit.id)
        elif unit.aboard not in known or known[unit.aboard][0] is not side:
            yield Problem(f"{unit.name} starts aboard a ship that {side.name} does not have.", unit.id)


def _scale_problems(setup: Setup) -> Iterator[Problem]:
    scenario = setup.scenario
    for option, scale in (("crippled fighters", "small"), ("random damage", "large")):
        if option in scenario.options and scenario.scale != scale:
            yield Problem(f"The option “{option}” has an effect at {scale} scale only.", warning=True)


def deployment_spots(book: Rulebook, side: Side) -> Iterator[Spot]:
    return hex_space.deployment_spots(book.map, side, HIGHEST_LEVEL * book.altitude)


def _risky_starts(book: Rulebook) -> Iterator[Problem]:
    starts = [
        (side, unit, book.map.plan.place(unit.at)) for side, unit in book.scenario.placements() if not unit.aboard
    ]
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
        yield f"there is no weapon “{unknown[0]}” in these tables: choose a set that has it"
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
