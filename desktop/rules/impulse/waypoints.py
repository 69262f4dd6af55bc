"""The route that a scenario gives a unit."""

from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import Ship
from desktop.space.altitude import Place


def waypoints_left(book: Rulebook, ship: Ship) -> tuple[Place, ...]:
    return book.routes.get(ship.id, ())[ship.waypoint :]


def next_waypoint(book: Rulebook, ship: Ship) -> Place | None:
    return next(iter(waypoints_left(book, ship)), None)
