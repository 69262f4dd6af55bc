"""An impulse battle as the common goals and victory points see it."""

from collections.abc import Collection

from desktop.battle.records import Score
from desktop.rules.common import fates, victory
from desktop.rules.common.fates import Fate, Position
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import Ship, Status, World
from desktop.space.altitude import Place
from ship_sheets.systems import System

# A craft in a bay has yet to come into play.
_STATUSES = {status: fates.Status.WAITING if status is Status.DOCKED else fates.Status(status) for status in Status}


def position(book: Rulebook, world: World) -> Position:
    return Position(book.scenario, book.scoring, world.time.turn, fates_in(book, world), world.conceded, world.goals)


def fates_in(book: Rulebook, world: World) -> dict[str, Fate]:
    found = {}
    for unit, ship in world.ships.items():
        # The battle is judged after every move, and a move changes a fate only where there are zones.
        where = (ship.flight, ship.came_from) if book.goal_zones else None
        facts = ship.status, ship.sheet, ship.harmed_by, ship.left_on_turn, ship.lamed, where
        known = book.fates.get(unit)
        if known is None or known[0] != facts:
            known = book.fates[unit] = facts, _fate(book, ship)
        found[unit] = known[1]
    return found


def _fate(book: Rulebook, ship: Ship) -> Fate:
    return Fate(
        ship.id,
        ship.name,
        ship.side,
        ship.design.points,
        _STATUSES[ship.status],
        ship.left_on_turn,
        ship.sheet.internally_damaged,
        ship.crippled,
        ship.harmed_by,
        [zone for zone in book.goal_zones if book.map.in_zone(zone, _last_place(book, ship))],
        ship.tender,
        _as_it_came(book, ship),
    )


def _as_it_came(book: Rulebook, ship: Ship) -> bool:
    came, now = book.scenario.placement(ship.id), ship.sheet.damage
    if came is None or not (came.damage.boxes or came.damage.weapons) or ship.status is Status.DESTROYED:
        return False
    if ship.scale == "small":
        return not ship.harmed_by
    lost = (
        boxes - came.damage.boxes.get(system, 0) for system, boxes in now.boxes.items() if system is not System.ARMOUR
    )
    return max(lost, default=0) <= 0 and set(now.weapons) <= set(came.damage.weapons)


def _last_place(book: Rulebook, ship: Ship) -> Place:
    """A unit that has flown off the map is judged by its last hex on it."""
    hex = ship.came_from if ship.came_from and book.map.edge_crossed(ship.flight.hex) else ship.flight.hex
    return Place(hex, ship.flight.level)


def score(book: Rulebook, world: World, team: str, against: Collection[str] = ()) -> Score:
    return victory.score(position(book, world), team, against)


def victory_level(book: Rulebook, own: int, opponent: int) -> str:
    return victory.level_of(book.scoring, victory.percent(own, opponent)) or "Defeat"
