"""Line of sight past planets and moons. Touching blocks, so every test is made in exact fractions."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import ceil, sqrt
from typing import Literal

from desktop.space.altitude import Place
from desktop.space.hexes import Hex

_RADII = {"moon": Fraction(1, 2), "planet": Fraction(3, 2)}
LARGEST_RADIUS = 25


@dataclass(frozen=True)
class Body:
    kind: Literal["moon", "planet", "gas giant"]
    place: Place
    name: str = ""
    giant_radius: Fraction = Fraction(7, 2)

    def __post_init__(self) -> None:
        if not 0 < self.giant_radius <= LARGEST_RADIUS:
            raise ValueError(f"a gas giant's radius is above 0 and at most {LARGEST_RADIUS}")

    @property
    def radius(self) -> Fraction:
        """In hex spacings."""
        return _RADII.get(self.kind, self.giant_radius)

    @property
    def label(self) -> str:
        return self.name or f"the {self.kind}"

    def contains(self, place: Place) -> bool:
        """For crashes a body is a sphere."""
        offset = _offset(self.place.hex, place.hex)
        return _dot(offset, offset) + (place.level - self.place.level) ** 2 <= self.radius**2

    def places(self) -> Iterable[Place]:
        """Every hex and level inside the body."""
        reach = range(-ceil(self.radius * 2), ceil(self.radius * 2) + 1)
        (q, r), level = self.place
        for column in (Hex(q + dq, r + dr) for dq in reach for dr in reach):
            height = 0
            while self.contains(Place(column, level + height)):
                yield from (Place(column, level - height), Place(column, level + height))
                height += 1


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
