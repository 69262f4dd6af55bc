"""Hexes in cube coordinates, of which two are stored, and their printed names."""

import re
from functools import lru_cache
from typing import NamedTuple

from ship_sheets.arcs import BEARINGS

FACINGS = "ABCDEF"
_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


class Hex(NamedTuple):
    """A flat-topped hex. Facing 0 (A) is up, and facings count clockwise.

    >>> Hex.named("1119").neighbour(1).name
    '1218'
    """

    q: int
    r: int

    @classmethod
    def at(cls, column: int, row: int) -> "Hex":
        """The hex in a printed column and row. Even columns sit half a hex lower."""
        return cls(column, row - (column + 1) // 2)

    @classmethod
    def named(cls, name: str) -> "Hex":
        """Read `0730`, `007130` on a large map, or `-3,12` anywhere."""
        if re.fullmatch(r"\d{4}|\d{6}", name):
            half = len(name) // 2
            return cls.at(int(name[:half]), int(name[half:]))
        if pair := re.fullmatch(r"(-?\d{1,4}), ?(-?\d{1,4})", name):
            return cls.at(int(pair[1]), int(pair[2]))
        raise ValueError(f"“{name}” is not a hex: write its column and then its row, like 0730")

    @property
    def column(self) -> int:
        return self.q

    @property
    def row(self) -> int:
        return self.r + (self.q + 1) // 2

    @property
    def name(self) -> str:
        if 0 <= self.column < 100 and 0 <= self.row < 100:
            return f"{self.column:02}{self.row:02}"
        return f"{self.column},{self.row}"

    def neighbour(self, facing: int, hexes: int = 1) -> "Hex":
        dq, dr = _STEPS[facing % 6]
        return Hex(self.q + dq * hexes, self.r + dr * hexes)

    def distance(self, other: "Hex") -> int:
        dq, dr = other.q - self.q, other.r - self.r
        return (abs(dq) + abs(dr) + abs(dq + dr)) // 2

    def bearing(self, other: "Hex", facing: int = 0) -> int | None:
        """The bearing of another hex from a bow, as `ship_sheets.arcs` counts it. None for this very hex."""
        if self == other:
            return None
        return (_bearing(other.q - self.q, other.r - self.r) - 4 * facing) % BEARINGS


@lru_cache(maxsize=16384)
def _bearing(dq: int, dr: int) -> int:
    # Turn anticlockwise until the offset is so many steps along A and so many along B.
    sector = 0
    while not (dq >= 0 and -dq - dr > 0):
        dq, dr, sector = dq + dr, -dq, sector + 1
    along_a, along_b = -dq - dr, dq
    return 4 * sector + (along_b > 0) + (along_b >= along_a) + (along_b > along_a)


def sides_facing(bearing: int) -> tuple[int, ...]:
    """The hex side (1 forward, then clockwise) that a bearing crosses; two when it runs through a corner.

    >>> sides_facing(23), sides_facing(2)
    ((1,), (1, 2))
    """
    before, after = (bearing + 1) // 4 % 6 + 1, (bearing + 2) // 4 % 6 + 1
    return (before,) if before == after else (before, after)
