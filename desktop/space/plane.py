"""The free plane. Sines come from a rounded table, so that every platform moves and measures alike."""

from math import isqrt, radians, sin
from typing import NamedTuple

from desktop.space.grid import Point

# Positions are kept to a hundredth of a unit, and headings to a tenth of a degree.
PER_UNIT, PER_DEGREE = 100, 10
SINE_SCALE = 10**9
_QUARTER = 90 * PER_DEGREE
_RISING = [round(sin(radians(step / PER_DEGREE)) * SINE_SCALE) for step in range(_QUARTER + 1)]
_HALF_WAVE = _RISING + _RISING[-2:0:-1]
_SINES = _HALF_WAVE + [-sine for sine in _HALF_WAVE]


class Pose(NamedTuple):
    """Units right and down from the top left corner, a level, and degrees clockwise from straight up."""

    x: float
    y: float
    level: int = 0
    heading: float = 0.0

    def rounded(self) -> "Pose":
        heading = round(self.heading * PER_DEGREE) % len(_SINES) / PER_DEGREE
        return Pose(round(self.x * PER_UNIT) / PER_UNIT, round(self.y * PER_UNIT) / PER_UNIT, self.level, heading)


def _sine_cosine(degrees: float) -> tuple[int, int]:
    step = round(degrees * PER_DEGREE)
    return _SINES[step % len(_SINES)], _SINES[(step + _QUARTER) % len(_SINES)]


def direction(heading: float) -> Point:
    sine, cosine = _sine_cosine(heading)
    return sine / SINE_SCALE, -cosine / SINE_SCALE


def travel(pose: Pose, radius: float, angle: float, straight: float) -> Pose:
    """Round an arc, to the right for a positive angle, and then straight on.

    >>> travel(Pose(0, 0), 7, 90, 2).rounded()
    Pose(x=9.0, y=-7.0, level=0, heading=90.0)
    """
    (x0, y0), (x1, y1) = direction(pose.heading), direction(pose.heading + angle)
    side = radius if angle > 0 else -radius
    x, y = pose.x + side * (y1 - y0) + straight * x1, pose.y + side * (x0 - x1) + straight * y1
    return Pose(x, y, pose.level, pose.heading + angle)


def _offset(start: Pose, end: Pose) -> tuple[int, int]:
    return round((end.x - start.x) * PER_UNIT), round((end.y - start.y) * PER_UNIT)


def squared_distance(start: Pose, end: Pose) -> int:
    """In hundredths of a unit, with a level as one unit."""
    across, down = _offset(start, end)
    return across * across + down * down + ((end.level - start.level) * PER_UNIT) ** 2


def within(start: Pose, end: Pose, units: float) -> bool:
    return squared_distance(start, end) <= round(units * PER_UNIT) ** 2


def range_between(start: Pose, end: Pose, round_up: bool = False) -> int:
    """Centre to centre. A half rounds up.

    >>> range_between(Pose(0, 0), Pose(2.5, 0)), range_between(Pose(0, 0, 6), Pose(0, 8, 2))
    (3, 9)
    """
    square = squared_distance(start, end)
    if round_up and square:
        return isqrt(square - 1) // PER_UNIT + 1
    return (isqrt(square) + PER_UNIT // 2) // PER_UNIT


def in_sector(start: Pose, end: Pose, middle: float, width: float) -> bool:
    """Seen from above, whether `end` lies in a sector of at most 180 degrees whose middle is clockwise from the bow."""
    (across, down), (sine, cosine) = _offset(start, end), _sine_cosine(start.heading + middle)
    ahead, aside = across * sine - down * cosine, abs(across * cosine + down * sine)
    sine, cosine = _sine_cosine(width / 2)
    return aside * cosine <= ahead * sine


def heading_gap(one: float, other: float) -> float:
    """From 0 for the same heading to 180 for the opposite."""
    return abs(round((one - other + 180) % 360 - 180, 1))
