"""The impulse chart for the ships present."""

from collections.abc import Iterable
from typing import NamedTuple

from desktop.battle.records import Event
from desktop.rules.impulse.companion.records import MovesDue
from desktop.rules.impulse.manoeuvres import STOP_LENGTH
from desktop.rules.impulse.movement import move_order, moves_on, turn_mode
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.speeds import Leg, speed_on, speed_plot, with_turbos
from desktop.rules.impulse.world import IMPULSES, Ship, World


class ChartRow(NamedTuple):
    ship: Ship
    speed: int
    turn_mode: int
    # The impulses on which it has moved, or will if nothing happens to it.
    moves: frozenset[int]
    # The changes of speed still to come, as far as the viewer may know them.
    changes: tuple[Leg, ...]


def chart(book: Rulebook, world: World, events: Iterable[Event]) -> list[ChartRow]:
    """A row for each unit in play, in move order. `world` is the viewer's."""
    due = [event for event in events if isinstance(event, MovesDue) and event.time.turn == world.time.turn]
    rows = []
    for ship in (world.ships[unit] for group in move_order(book, world.active()) for unit in group):
        changes = _changes(world, ship)
        made = (event.time.impulse for event in due if ship.id in event.units)
        moves = frozenset((*made, *_coming_moves(world, ship, (Leg(1, ship.speed), *changes))))
        speed = ship.speed_at(world.now + (not world.time.impulse))
        rows.append(ChartRow(ship, speed, turn_mode(book, ship), moves, changes))
    return rows


def _changes(world: World, ship: Ship) -> tuple[Leg, ...]:
    # An emergency stop gives up the rest of the turn's plan.
    stopped_this_turn = ship.stopped_until - STOP_LENGTH - 1 > world.now - world.time.impulse
    if ship.stopping_at is not None or stopped_this_turn:
        return ()
    planned = (leg for leg in speed_plot(ship, ship.secrets.form or {})[1:] if leg.impulse > world.time.impulse)
    return tuple(Leg(leg.impulse, with_turbos(ship, leg.speed, ship.turbos and ship.has_turbos)) for leg in planned)


def _coming_moves(world: World, ship: Ship, plot: tuple[Leg, ...]) -> Iterable[int]:
    start = world.now - world.time.impulse
    last = IMPULSES if ship.stopping_at is None else min(IMPULSES, ship.stopping_at - start)
    coming = range(max(world.time.impulse + 1, ship.stopped_until - start), last + 1)
    return (impulse for impulse in coming if moves_on(speed_on(plot, impulse), impulse))
