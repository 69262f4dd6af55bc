"""Which way two units lie from each other, for arcs and shields. Both are read from above."""

from desktop.rules.impulse.movement import move_rank, next_move
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import Ship, Target
from desktop.space.hexes import Hex, sides_facing

ALL_SHIELDS = (1, 2, 3, 4, 5, 6)


def bearing_of(other: Target, ship: Target) -> int | None:
    """The bearing of `other` from the bow of `ship`. None when it is straight above or below."""
    here, there = ship.flight.hex, other.flight.hex
    if here == there and ship.flight.level == other.flight.level:
        # The later arrival counts as still in the hex that it came from; both do if they arrived together.
        here = _approach(ship) if ship.arrival >= other.arrival else here
        there = _approach(other) if other.arrival >= ship.arrival else there
    return here.bearing(there, ship.flight.facing)


def shields_struck(book: Rulebook, now: int, firer: Ship, target: Ship) -> tuple[int, ...]:
    """One shield; two if the target chooses; all six if a die does."""
    bearing = bearing_of(firer, target)
    if bearing is None:
        return ALL_SHIELDS
    shields = sides_facing(bearing)
    if len(shields) == 1 or firer.place == target.place:
        return shields
    movers = _next_to_move(book, now, firer, target)
    start, end = (s.flight.hex.neighbour(s.flight.heading, int(s.id in movers)) for s in (target, firer))
    imagined = start.bearing(end, target.flight.facing)
    settled = () if imagined is None else tuple(side for side in sides_facing(imagined) if side in shields)
    return settled or shields


def _approach(ship: Target) -> Hex:
    return ship.came_from or ship.flight.hex


def _next_to_move(book: Rulebook, now: int, *ships: Ship) -> list[str]:
    turns = {ship.id: (at, move_rank(book, ship)) for ship in ships if (at := next_move(ship, now)) is not None}
    return [unit for unit, turn in turns.items() if turn == min(turns.values())]
