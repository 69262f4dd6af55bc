"""Which steps are legal, where they lead, and what lies in wait there."""

from collections.abc import Iterator
from typing import NamedTuple

from desktop.battle.records import IllegalOrder
from desktop.rules.common.hex_space import climb_refusal
from desktop.rules.power.rulebook import BattleBook, Danger
from desktop.rules.power.world import Flight, Manoeuvre, Path, Ship, World
from desktop.scenario.maps import Mine
from desktop.space.altitude import Place

# For each step: the direction from the bow (None stays in the hex), the change of facing and the change of level.
_STEPS: dict[Manoeuvre, tuple[int | None, int, int]] = {
    Manoeuvre.AHEAD: (0, 0, 0),
    Manoeuvre.AHEAD_PORT: (0, -1, 0),
    Manoeuvre.AHEAD_STARBOARD: (0, 1, 0),
    Manoeuvre.TURN_PORT: (None, -1, 0),
    Manoeuvre.TURN_STARBOARD: (None, 1, 0),
    Manoeuvre.SLIP_PORT: (-1, 0, 0),
    Manoeuvre.SLIP_STARBOARD: (1, 0, 0),
    Manoeuvre.CLIMB: (None, 0, 1),
    Manoeuvre.DIVE: (None, 0, -1),
    Manoeuvre.SLANT_UP: (0, 0, 1),
    Manoeuvre.SLANT_DOWN: (0, 0, -1),
}
# Searches cover much the same ground from one move to the next, so the steps from this many places are kept.
_MOST_KNOWN = 8_000


class Hazard(NamedTuple):
    danger: Danger
    # None for asteroids.
    mine: Mine | None = None


def fly(flight: Flight, step: Manoeuvre) -> Flight:
    direction, turn, rise = _STEPS[step]
    hex = flight.hex if direction is None else flight.hex.neighbour(flight.facing + direction)
    return Flight(hex, flight.level + rise, (flight.facing + turn) % 6, direction is None and rise != 0)


def step_refusal(book: BattleBook, side: str, flight: Flight, step: Manoeuvre) -> str | None:
    """The rule that a step breaks, if any. A turn in place breaks none, so a ship can always spend its points."""
    return _refusal(book, side, flight, fly(flight, step))


def _refusal(book: BattleBook, side: str, flight: Flight, after: Flight) -> str | None:
    if after.level != flight.level:
        rules = book.altitude, book.slanted_moves, book.highest
        if refusal := climb_refusal(after.level, after.hex != flight.hex, flight.climbed, *rules):
            return refusal
    edge, in_a_column = book.survey(after.hex)
    if in_a_column and (body := book.map.body_at(after.place)):
        return f"That would crash into {body.label}."
    if edge and not ((own := book.scenario.side(side)).may_disengage and edge in own.exit_edges):
        return f"This side may not leave by the {edge} edge."
    return None


def legal_steps(book: BattleBook, side: str, flight: Flight) -> dict[Manoeuvre, Flight]:
    """Each legal step, and where it leads. There are none from beyond the edge."""
    if (steps := book.known_steps.get((side, flight))) is None:
        if len(book.known_steps) >= _MOST_KNOWN:
            book.known_steps.clear()
        ends = () if has_left(book, flight) else ((step, fly(flight, step)) for step in _STEPS)
        steps = {step: after for step, after in ends if not _refusal(book, side, flight, after)}
        book.known_steps[side, flight] = steps
    return steps


def has_left(book: BattleBook, flight: Flight) -> bool:
    return book.survey(flight.hex)[0] is not None


def trace(book: BattleBook, ship: Ship, path: Path) -> tuple[Flight, ...]:
    """Where the ship starts and where each step leads, or `IllegalOrder`."""
    flights = [ship.flight]
    for number, step in enumerate(path, 1):
        if has_left(book, flights[-1]):
            raise IllegalOrder(f"{ship.name} has left the map before step {number}.")
        if refusal := step_refusal(book, ship.side, flights[-1], step):
            raise IllegalOrder(f"Step {number}, {step}: {refusal}")
        flights.append(fly(flights[-1], step))
    return tuple(flights)


def check_move(book: BattleBook, ship: Ship, path: Path, points: int) -> tuple[Flight, ...]:
    """As `trace`, for a whole move: it spends every point, unless it leaves the map sooner."""
    flights = trace(book, ship, path[:points])
    if len(path) > points or (len(path) < points and not has_left(book, flights[-1])):
        spend = f"{points} movement point{'s' * (points != 1)}"
        raise IllegalOrder(f"{ship.name} must spend exactly {spend} in this phase, not {len(path)}.")
    return flights


def hazards(book: BattleBook, world: World, points: int, place: Place) -> Iterator[Hazard]:
    """What is rolled for when a ship with so many movement points this turn enters a place."""
    if "asteroids" in book.painted and book.map.painted("asteroids", place):
        yield Hazard(book.asteroids[points])
    for mine in book.mine_zones.get(place, ()):
        if mine.id not in world.spent_mines:
            yield Hazard(book.mines[mine.size], mine)
