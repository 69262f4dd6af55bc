"""Finding the units near a unit without measuring to every one, so that a fleet costs no more than its size."""

from collections.abc import Iterable, Iterator
from functools import cache

from desktop.rules.impulse.world import Ship
from desktop.space.hexes import Hex


class Neighbourhood:
    def __init__(self, ships: Iterable[Ship]) -> None:
        self._ships = list(ships)
        self._by_hex: dict[tuple[int, int], list[Ship]] = {}
        for ship in self._ships:
            self._by_hex.setdefault(ship.flight.hex, []).append(ship)

    def nearest(self, ship: Ship, hexes: int) -> Iterator[Ship]:
        """Those within so many hexes as seen from above, the nearest first."""
        here, searched = ship.flight.hex, -1
        # Looking in a hex costs about a fifth of measuring to a unit, and pays while the rings are small.
        while searched < hexes and 3 * (searched + 1) * (searched + 2) <= 2 * len(self._ships):
            searched += 1
            for q, r in _ring(searched):
                yield from self._by_hex.get((here.q + q, here.r + r), ())
        if searched < hexes:
            measured = [(here.distance(other.flight.hex), n) for n, other in enumerate(self._ships)]
            yield from (self._ships[n] for _, n in sorted(pair for pair in measured if searched < pair[0] <= hexes))


@cache
def _ring(radius: int) -> tuple[Hex, ...]:
    corners = (Hex(0, 0).neighbour(side, radius) for side in range(6))
    return tuple(corner.neighbour(side + 2, n) for side, corner in enumerate(corners) for n in range(radius)) or (
        Hex(0, 0),
    )
