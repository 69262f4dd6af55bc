"""The referee's steps, ranges and bearings in whole numbers, for searches that try thousands of them.

A spot is a place packed into one number, so that a step is an addition and two spots differ by an offset.
An attitude is the rest of a `Flight`: its facing is the remainder by 6.
"""

from collections.abc import Callable
from typing import TypeVar

from desktop.rules.impulse.movement import Helm, fly
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import Flight, Manoeuvre
from desktop.space.altitude import HIGHEST_LEVEL, Place
from desktop.space.hexes import Hex, sides_facing
from desktop.space.sight import blocker

K = TypeVar("K")
V = TypeVar("V")

# What stands for the bearing of a unit straight above or below.
OVERHEAD = 24
BEARINGS = (*range(OVERHEAD), None)
# By facing and map bearing: the bearing from the bow, and the bearing on which the other end sees this one.
FROM_BOW = tuple((*((bearing - 4 * facing) % 24 for bearing in range(24)), OVERHEAD) for facing in range(6))
FROM_THEIR_BOW = FROM_BOW[3:] + FROM_BOW[:3]
OFF_BOW = (*(min(bearing, 24 - bearing) for bearing in range(24)), 0)
# The shields, from 0, that fire from each bearing may strike.
STRUCK = (*(tuple(side - 1 for side in sides_facing(bearing)) for bearing in range(24)), tuple(range(6)))
_ROWS, _LEVELS = 4096, 128
_ORIGIN = Place(Hex(0, 0))
_MOST_KEPT = 20_000


class Lookup(dict[K, V]):
    """A function's values, each worked out when it is first wanted. It starts afresh before it grows large."""

    def __init__(self, function: Callable[[K], V]) -> None:
        self._function = function

    def __missing__(self, key: K) -> V:
        if len(self) >= _MOST_KEPT:
            self.clear()
        value = self[key] = self._function(key)
        return value


def spot_of(flight: Flight | Place) -> int:
    return (flight.hex.q * _ROWS + flight.hex.r) * _LEVELS + flight.level


def place_of(spot: int) -> Place:
    """
    >>> place_of(spot_of(Place(Hex(-3, 7), -25)))
    Place(hex=Hex(q=-3, r=7), level=-25)
    """
    rest, level = divmod(spot + _LEVELS // 2, _LEVELS)
    q, r = divmod(rest + _ROWS // 2, _ROWS)
    return Place(Hex(q, r - _ROWS // 2), level - _LEVELS // 2)


def _geometry(offset: int, round_up: bool) -> tuple[int, int, int]:
    place = place_of(offset)
    bearing = _ORIGIN.hex.bearing(place.hex)
    return _ORIGIN.range_to(place, round_up), OVERHEAD if bearing is None else bearing, abs(place.level)


_GEOMETRY: dict[bool, Lookup[int, tuple[int, int, int]]] = {
    False: Lookup(lambda offset: _geometry(offset, False)),
    True: Lookup(lambda offset: _geometry(offset, True)),
}


def geometry(book: Rulebook) -> Lookup[int, tuple[int, int, int]]:
    """For each offset: the range, the map bearing and the gap in levels."""
    return _GEOMETRY[book.round_up]


def sight(book: Rulebook) -> Callable[[int, int], bool] | None:
    """Whether a body hides one spot from another; None on a map with no body."""
    if not book.map.bodies:
        return None
    ranges, bodies = geometry(book), [(spot_of(body.place), 2 * int(body.radius) + 3, body) for body in book.map.bodies]

    def hidden(start: int, end: int) -> bool:
        length = ranges[end - start][0]
        near = [body for at, room, body in bodies if ranges[at - start][0] + ranges[at - end][0] <= length + room]
        return bool(near) and blocker(place_of(start), place_of(end), near) is not None

    return hidden


class Tracks:
    """The steps that a helm allows from each attitude, and the spots that no unit should enter."""

    @staticmethod
    def of(helm: Helm) -> "Tracks":
        tracks: Tracks | None = helm.book.derived.get(key := (Tracks, helm.handling))
        if tracks is None:
            tracks = helm.book.derived[key] = Tracks(helm)
        return tracks

    def __init__(self, helm: Helm) -> None:
        self._helm = helm
        self.steps: Lookup[int, tuple[tuple[Manoeuvre, int, int], ...]] = Lookup(self._steps)
        self.barred: Lookup[int, bool] = helm.book.derived.setdefault(Tracks, Lookup(self._barred))

    def attitude(self, flight: Flight) -> int:
        straight = min(flight.straight, self._helm.turn_mode)
        return flight.facing + 6 * (flight.slipped + 2 * flight.climbed + 4 * flight.reverse + 8 * straight)

    def after_hard_turn(self, attitude: int, facing: int) -> int:
        return attitude % 48 - attitude % 6 + facing

    def _steps(self, attitude: int) -> tuple[tuple[Manoeuvre, int, int], ...]:
        rest, facing = divmod(attitude, 6)
        start = Flight(*_ORIGIN, facing, rest // 8, bool(rest & 1), bool(rest & 2), bool(rest & 4))
        ends = ((step, fly(start, step)) for step in self._helm.open_steps(start))
        return tuple((step, spot_of(end), self.attitude(end)) for step, end in ends)

    def _barred(self, spot: int) -> bool:
        place = place_of(spot)
        return abs(place.level) > HIGHEST_LEVEL or bool(self._helm.hazard(Flight(*place, 0)))
