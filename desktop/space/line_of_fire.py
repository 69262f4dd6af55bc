"""The hexes that a centre-to-centre line runs through. All in whole numbers, so it is the same from either end."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import groupby, pairwise, product
from math import ceil, floor, lcm
from typing import NamedTuple

from desktop.space.altitude import Place
from desktop.space.hexes import Hex

_HALF = Fraction(1, 2)


class Stretch(NamedTuple):
    """A piece of the line: in one hex, or along the side between two."""

    hexes: tuple[Hex, ...]
    # The levels that it passes through. Each reaches half-way to the next, and a mere touch does not count.
    lowest: int
    highest: int


def stretches(start: Place, end: Place) -> Iterator[Stretch]:
    """From the hex at one end to the hex at the other, both included.

    >>> [[hex.name for hex in piece.hexes] for piece in stretches(Place.named("0102"), Place.named("0302"))]
    [['0102'], ['0201', '0202'], ['0302']]
    """
    origin = start.hex
    for hexes, lowest, highest in _from_origin(end.hex.q - origin.q, end.hex.r - origin.r, end.level - start.level):
        moved = tuple(Hex(origin.q + hex.q, origin.r + hex.r) for hex in hexes)
        yield Stretch(moved, start.level + lowest, start.level + highest)


@lru_cache(maxsize=2048)
def _from_origin(q: int, r: int, rise: int) -> tuple[Stretch, ...]:
    # The line can cross a hex side only where one of the three measures across the sides is a whole number.
    counts = [abs(count) for count in _across_sides(q, r) if count] or [1]
    length = 2 * lcm(*counts)
    marks = sorted({mark for count in counts for mark in range(0, length + 1, length // count)})

    def hexes_at(piece: tuple[int, int]) -> tuple[Hex, ...]:
        x, y = q * sum(piece) // 2, r * sum(piece) // 2
        near = (Hex(x // length + dq, y // length + dr) for dq, dr in product((0, 1), repeat=2))
        return tuple(h for h in near if max(map(abs, _across_sides(x - h.q * length, y - h.r * length))) <= length)

    found = []
    for hexes, group in groupby(pairwise(marks), hexes_at):
        pieces = list(group)
        low, high = sorted(Fraction(rise * mark, length) for mark in (pieces[0][0], pieces[-1][1]))
        found.append(Stretch(hexes, floor(low + _HALF), ceil(high - _HALF)))
    return tuple(found)


def _across_sides(q: int, r: int) -> tuple[int, int, int]:
    """How far a point is from a hex's centre across each pair of sides. The sides themselves are at 1."""
    return q - r, q + 2 * r, 2 * q + r
