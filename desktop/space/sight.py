"""Line of sight past planets and moons. Touching blocks, so every test is made in exact fractions."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import ceil, copysign, isqrt, sqrt
from typing import Literal

from desktop.space.altitude import Place
from desktop.space.hexes import Hex

BodyKind = Literal["moon", "planet", "gas giant"]
# Seen from above, with P from a body to the start of a line and D along the line: P·P, P·D and D·D.
Products = tuple[Fraction, Fraction, Fraction]
RADII = {"moon": Fraction(1, 2), "planet": Fraction(3, 2)}
LARGEST_RADIUS = 25


def body_label(kind: BodyKind, name: str) -> str:
    return name or f"the {kind}"


@dataclass(frozen=True)
class Body:
    kind: BodyKind
    place: Place
    name: str = ""
    giant_radius: Fraction = Fraction(7, 2)

    @property
    def radius(self) -> Fraction:
        """In hex spacings."""
        return RADII.get(self.kind, self.giant_radius)

    @property
    def label(self) -> str:
        return body_label(self.kind, self.name)

    def columns(self) -> Iterable[tuple[Hex, int]]:
        """For crashes a body is a sphere: each hex inside it, and how many levels it reaches up and down there."""
        reach, centre = range(-ceil(self.radius * 2), ceil(self.radius * 2) + 1), self.place.hex
        room = int(2 * self.radius**2)
        for q, r in product(reach, reach):
            if (left := room - 2 * (q * q + r * r + q * r)) >= 0:
                yield Hex(centre.q + q, centre.r + r), isqrt(left // 2)


@dataclass(frozen=True)
class SightPlot:
    """The side view with a body at the origin: x along the line of fire, y in levels."""

    start: tuple[float, float]
    end: tuple[float, float]
    blocked: bool


def blocker(start: Place, end: Place, bodies: Iterable[Body]) -> Body | None:
    """The first body that blocks sight between two places, if any does."""
    return next((body for body in bodies if _blocks(start, end, body)), None)


def hex_products(start: Hex, end: Hex, centre: Hex) -> Products:
    near, line = _offset(centre, start), _offset(start, end)
    return _dot(near, near), _dot(near, line), _dot(line, line)


def plot_past(products: Products, heights: tuple[int, int], radius: Fraction) -> SightPlot | None:
    """The side view of a line whose ends are at these heights over a body; None if it misses from above."""
    near_squared, along, length_squared = products
    if not _touches(near_squared, along, length_squared, radius):
        return None
    # Two ships both above the body, or both below, come out clear from the side view with no test of their own.
    height, climb = heights[0], heights[1] - heights[0]
    x_squared = along**2 / length_squared if length_squared else near_squared
    blocked = _touches(x_squared + height**2, along + height * climb, length_squared + climb**2, radius)
    x = copysign(sqrt(x_squared), along)
    return SightPlot((x, heights[0]), (x + sqrt(length_squared), heights[1]), blocked)


@lru_cache(maxsize=4096)
def _blocks(start: Place, end: Place, body: Body) -> bool:
    heights = start.level - body.place.level, end.level - body.place.level
    plot = plot_past(hex_products(start.hex, end.hex, body.place.hex), heights, body.radius)
    return plot is not None and plot.blocked


def _touches(start_squared: Fraction, along: Fraction, length_squared: Fraction, radius: Fraction) -> bool:
    """Whether the segment from P to P+D touches a circle at the origin, given P·P, P·D and D·D."""
    nearest = min(max(-along, Fraction(0)), length_squared) / (length_squared or 1)
    return start_squared + 2 * nearest * along + nearest**2 * length_squared <= radius**2


def _offset(start: Hex, end: Hex) -> Hex:
    return Hex(end.q - start.q, end.r - start.r)


def _dot(a: Hex, b: Hex) -> Fraction:
    """The dot product in hex spacings: the two stored axes meet at 60 degrees."""
    return Fraction(2 * a.q * b.q + 2 * a.r * b.r + a.q * b.r + a.r * b.q, 2)
