"""Line of sight past planets and moons. Touching blocks, so every test is made in exact fractions."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import ceil, isqrt, sqrt
from typing import Literal

from desktop.space.altitude import Place
from desktop.space.hexes import Hex

BodyKind = Literal["moon", "planet", "gas giant"]
RADII = {"moon": Fraction(1, 2), "planet": Fraction(3, 2)}
LARGEST_RADIUS = 25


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
        return self.name or f"the {self.kind}"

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

    body: Body
    start: tuple[float, float]
    end: tuple[float, float]
    blocked: bool


def blocker(start: Place, end: Place, bodies: Iterable[Body]) -> Body | None:
    """The first body that blocks sight between two places, if any does."""
    return next((body for body in bodies if _blocks(start, end, body)), None)


def sight_plots(start: Place, end: Place, bodies: Iterable[Body]) -> list[SightPlot]:
    """A side view for each body that the line crosses when seen from above."""
    plots = []
    for body in bodies:
        near, line = _offset(body.place.hex, start.hex), _offset(start.hex, end.hex)
        if _crosses_from_above(near, line, body.radius):
            length = sqrt(_dot(line, line))
            x = _dot(near, line) / length if length else sqrt(_dot(near, near))
            heights = start.level - body.place.level, end.level - body.place.level
            plots.append(SightPlot(body, (x, heights[0]), (x + length, heights[1]), _blocks(start, end, body)))
    return plots


@lru_cache(maxsize=4096)
def _blocks(start: Place, end: Place, body: Body) -> bool:
    near, line = _offset(body.place.hex, start.hex), _offset(start.hex, end.hex)
    if not _crosses_from_above(near, line, body.radius):
        return False
    # Two ships both above the body, or both below, come out clear from the side view with no test of their own.
    height, climb = start.level - body.place.level, end.level - start.level
    length_squared, along = _dot(line, line), _dot(near, line)
    x_squared = along**2 / length_squared if length_squared else _dot(near, near)
    return _touches(x_squared + height**2, along + height * climb, length_squared + climb**2, body.radius)


def _crosses_from_above(near: Hex, line: Hex, radius: Fraction) -> bool:
    return _touches(_dot(near, near), _dot(near, line), _dot(line, line), radius)


def _touches(start_squared: Fraction, along: Fraction, length_squared: Fraction, radius: Fraction) -> bool:
    """Whether the segment from P to P+D touches a circle at the origin, given P·P, P·D and D·D."""
    nearest = min(max(-along, Fraction(0)), length_squared) / (length_squared or 1)
    return start_squared + 2 * nearest * along + nearest**2 * length_squared <= radius**2


def _offset(start: Hex, end: Hex) -> Hex:
    return Hex(end.q - start.q, end.r - start.r)


def _dot(a: Hex, b: Hex) -> Fraction:
    """The dot product in hex spacings: the two stored axes meet at 60 degrees."""
    return Fraction(2 * a.q * b.q + 2 * a.r * b.r + a.q * b.r + a.r * b.q, 2)
