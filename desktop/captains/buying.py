"""Spending a side's budget, and deploying what it buys."""

from collections.abc import Iterable, Sequence
from itertools import count, cycle, islice
from math import dist
from random import Random
from statistics import fmean

from desktop.battle.battle import check_setup
from desktop.battle.records import Time
from desktop.captains.dogfight.deploying import free_starts
from desktop.captains.power.deploying import open_spots
from desktop.dice.dice import derive
from desktop.rules.boarding.deployment import deployment_spots as deck_spots
from desktop.rules.boarding.rulebook import Book
from desktop.rules.impulse.course import can_stay_clear
from desktop.rules.impulse.deployment import deployment_spots
from desktop.rules.impulse.movement import STRAIGHT_ENOUGH, Helm
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.terrain import in_asteroids
from desktop.rules.impulse.world import Flight, Ship, World
from desktop.scenario.editing import usual_speed
from desktop.scenario.ids import fresh_id
from desktop.scenario.maps import Spot
from desktop.scenario.purchase import with_purchase
from desktop.scenario.rule_facts import facts_of
from desktop.scenario.ruler import heading_towards
from desktop.scenario.scenario import Placement, Scenario, Setup, Side
from desktop.space.hexes import Hex
from ship_sheets.any_design import AnyDesign
from ship_sheets.design import Design
from ship_sheets.sheet import Sheet

# More would make a battle slow to play, and designs that cost nothing need some limit.
MOST_UNITS = 24
FORCES_TRIED = 20
SPACING = 2


def buy_for(setup: Setup, side_names: Iterable[str], seed: int) -> Setup:
    """The set-up once the computer has spent the budgets of these sides."""
    for name in side_names:
        if setup.scenario.side(name).budget:
            setup = with_purchase(setup, name, buy(setup, name, Random(derive(seed, "buying", name))))
    return setup


def buy(setup: Setup, side_name: str, random: Random) -> tuple[Placement, ...]:
    """A force within the side's budget, spread over its zone and facing the enemy."""
    check_setup(setup)
    side = setup.scenario.side(side_name)
    if not side.budget:
        return ()
    on_offer = [setup.designs[design] for design in side.may_buy if setup.designs[design].points <= side.budget]
    armed = [design for design in on_offer if design.weapons] or on_offer
    forces = (_random_force(armed, side.budget, random) for _ in range(FORCES_TRIED))
    force = max(forces, key=lambda designs: sum(design.points for design in designs))
    ids = {*setup.unit_names, *(thing.id for thing in setup.scenario.map.things)}
    names, units = set(setup.unit_names.values()), []
    if facts_of(setup.scenario.rules).family == "character":
        starts = _deck_starts(setup, side, len(force))
    elif setup.scenario.map.kind == "free":
        starts = free_starts(setup, side, len(force))
    else:
        starts = _hex_starts(setup, side, force)
    for design, (spot, heading) in zip(force, starts, strict=True):
        name = next(name for number in count(1) if (name := f"{design.name} {number}") not in names)
        units.append(Placement(unit_id := fresh_id(name, ids), name, design.id, spot, heading, usual_speed(design)))
        names.add(name)
        ids.add(unit_id)
    return tuple(units)


def _random_force(designs: Sequence[AnyDesign], budget: int, random: Random) -> list[AnyDesign]:
    """The dearest first. Dearer designs are likelier, so that a large budget does not go on a swarm."""
    force: list[AnyDesign] = []
    while len(force) < MOST_UNITS and (affordable := [design for design in designs if design.points <= budget]):
        force += random.choices(affordable, [design.points + 1 for design in affordable])
        budget -= force[-1].points
    return sorted(force, key=lambda design: -design.points)


def _deck_starts(setup: Setup, side: Side, units: int) -> list[tuple[Spot, float]]:
    """Free squares from the middle of the zone outwards, facing the middle of the deck."""
    plan, taken = setup.scenario.map, [unit.at[:2] for _, unit in setup.scenario.placements()]
    spots = list(deck_spots(Book.of(setup), side))
    middle = fmean(spot.x for spot in spots), fmean(spot.y for spot in spots)
    spots.sort(key=lambda spot: (any(dist(spot[:2], other) < 1 for other in taken), dist(spot[:2], middle)))
    ahead = plan.columns / 2, plan.rows / 2
    return [(spot, heading_towards(plan, spot, ahead)) for spot in islice(cycle(spots), units)]


def _hex_starts(setup: Setup, side: Side, force: Sequence[AnyDesign]) -> list[tuple[Spot, float]]:
    scenario = setup.scenario
    if scenario.rules == "power":
        # These ships can turn in place, so they need no room to fly.
        chosen = _spread(scenario, *open_spots(setup, side), len(force))
        return [(spot, 60 * _facings(scenario, side, spot)[0]) for spot in chosen]
    book = Rulebook.of(setup)
    places = {spot: scenario.map.place(spot) for spot in deployment_spots(book, side)}
    safe = [spot for spot, place in places.items() if place not in book.mine_zones and not in_asteroids(book, place)]
    return [
        (spot, 60 * _facing(book, side, setup.boxed[design.id], spot, usual_speed(design)))
        for design, spot in zip(force, _spread(scenario, list(places), safe, len(force)), strict=True)
    ]


def _spread(scenario: Scenario, zone: Sequence[Spot], clear: Sequence[Spot], units: int) -> list[Spot]:
    """Spots from the middle of the zone outwards: out of danger and apart, as far as there is room."""
    plan = scenario.map
    places = {spot: plan.place(spot) for spot in zone}
    middle = _middle([place.hex for place in places.values()])
    ranked, safe = (sorted(spots, key=lambda spot: places[spot].hex.distance(middle)) for spots in (zone, clear))
    taken = [plan.place(unit.at).hex for _, unit in scenario.placements()]
    chosen: list[Spot] = []
    for spots, spacing in ((safe, SPACING), (safe, 1), (ranked, 1)):
        for spot in spots:
            if len(chosen) < units and all(places[spot].hex.distance(hex) >= spacing for hex in taken):
                chosen.append(spot)
                taken.append(places[spot].hex)
    return chosen + [ranked[number % len(ranked)] for number in range(units - len(chosen))]


def _middle(hexes: Sequence[Hex]) -> Hex:
    return Hex(sum(hex.q for hex in hexes) // len(hexes), sum(hex.r for hex in hexes) // len(hexes))


def _facings(scenario: Scenario, side: Side, spot: Spot) -> list[int]:
    """All six, the first towards the nearest enemy, or to where it will deploy."""
    plan, place = scenario.map, scenario.map.place(spot)
    enemies = []
    for other in scenario.sides:
        if other.team != side.team:
            enemies += [plan.place(unit.at).hex for unit in other.units]
            if other.budget and (zone := plan.area(other.zone)):
                enemies.append(
                    _middle([plan.grid.hex((column, row)) for row, *ends in zone.cells.runs for column in ends])
                )
    bearing = place.hex.bearing(min(enemies, key=place.hex.distance)) or 0
    return sorted(range(6), key=lambda facing: abs((bearing - 4 * facing + 12) % 24 - 12))


def _facing(book: Rulebook, side: Side, design: Design, spot: Spot, speed: int) -> int:
    """As near to the enemy as leaves room to fly."""
    place, facings = book.map.plan.place(spot), _facings(book.scenario, side, spot)
    flights = [Flight(*place, facing, STRAIGHT_ENOUGH) for facing in facings]
    helm = Helm(book, World(Time(), {}, {}), Ship("", "", side.name, Sheet(design), flights[0]), speed)
    return next((flight.facing for flight in flights if can_stay_clear(helm, flight)), facings[0])
