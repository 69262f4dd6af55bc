"""Putting a scenario's characters on the deck, and what these rules require of a scenario."""

from collections.abc import Iterator

from desktop.battle.records import Time
from desktop.rules.boarding.movement import rounded
from desktop.rules.boarding.rulebook import LONGER_TURNS, Book, Rulebook
from desktop.rules.boarding.world import Fighter, Habits, World
from desktop.scenario.deck import Deck
from desktop.scenario.maps import Spot
from desktop.scenario.scenario import Placement, Setup, Side
from desktop.scenario.validation import Problem
from ship_sheets.any_design import FAMILIES, family_of
from ship_sheets.personal.trooper import Trooper
from ship_sheets.personal.wounds import Injuries


def deploy(setup: Setup) -> World:
    scenario, plan = setup.scenario, setup.scenario.map
    units = {u.id: fighter_for(side.name, u, setup.troopers[u.design]) for side, u in scenario.placements()}
    opened, locked = (tuple(sorted(d.id for d in plan.doors if d.state == state)) for state in ("open", "locked"))
    return World(Time(), units, {side.name: Habits() for side in scenario.sides}, opened, locked, plan.vehicles)


def fighter_for(side: str, unit: Placement, trooper: Trooper) -> Fighter:
    heading, injuries = round(float(unit.heading), 1) % 360, unit.injuries or Injuries()
    return Fighter(unit.id, unit.name, side, trooper, rounded(unit.at[:2]), heading, injuries=injuries)


def strange_wounds(book: Rulebook, trooper: Trooper, injuries: Injuries) -> Iterator[str]:
    for location in dict.fromkeys(wound.location for wound in injuries.wounds):
        if location not in book.anatomy.locations[trooper.body]:
            yield f"a {trooper.body} body has no hit location “{location}”"


def deployment_spots(book: Book, side: Side) -> Iterator[Spot]:
    """The middle of each square of a side's zone that a character can stand in."""
    zone, deck = book.map.area(side.zone), Deck.of(book.map)
    cells = (cell for cell in (zone.cells if zone else ()) if book.map.floating or book.map.has_cell(cell))
    return (Spot(*point) for point in map(book.map.grid.centre, cells) if not deck.obstacle_at(point))


def setup_problems(setup: Setup) -> Iterator[Problem]:
    book, scenario = Book.of(setup), setup.scenario
    for design in (design for name, design in setup.designs.items() if name not in setup.troopers):
        yield Problem(f"{design.name}: it is {FAMILIES[family_of(design.kind)].one}, and only characters can board.")
    for trooper in setup.troopers.values():
        if (gun := trooper.weapon(book.unarmed.name)) and gun.ranged:
            yield Problem(f"{trooper.name}: “{gun.name}” is the blow of one with no weapon, and cannot name a gun.")
    if len(set(scenario.options) & set(LONGER_TURNS)) > 1:
        yield Problem("A turn has one length: choose a minute, six minutes or an hour, or none for six seconds.")
    for _, unit in scenario.placements():
        faults = _placement_problems(book, unit, setup.troopers.get(unit.design))
        yield from (Problem(f"{unit.name}: {fault}.", unit.id) for fault in faults)
    for index, side in enumerate(scenario.sides):
        if side.budget > 0 and book.map.area(side.zone) and not next(deployment_spots(book, side), None):
            yield Problem(f"The zone of {side.name} has no place that a character could stand in.", side.zone, index)


def _placement_problems(book: Book, unit: Placement, trooper: Trooper | None) -> Iterator[str]:
    if unit.at.level:
        yield "a deck has only level 0"
    if unit.aboard is not None:
        yield "no character starts aboard another"
    if trooper and unit.injuries:
        yield from unit.injuries.problems(trooper)
        yield from strange_wounds(book, trooper, unit.injuries)
