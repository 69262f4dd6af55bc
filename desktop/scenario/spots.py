"""Where a thing stands on a map, and which way it points."""

from typing import NamedTuple

from desktop.space.altitude import HIGHEST_LEVEL

FARTHEST = 10_000


class Spot(NamedTuple):
    """On a hex map, a column and a row. On a free map, units from the top left corner."""

    x: int | float
    y: int | float
    level: int = 0


def check_spot(spot: Spot) -> None:
    if not (abs(spot.x) <= FARTHEST and abs(spot.y) <= FARTHEST):
        raise ValueError(f"a position is within {FARTHEST} of the map's corner")
    if abs(spot.level) > HIGHEST_LEVEL:
        raise ValueError(f"levels run from -{HIGHEST_LEVEL} to +{HIGHEST_LEVEL}")


def check_heading(degrees: float) -> None:
    if not 0 <= degrees < 360:
        raise ValueError("a heading is from 0 up to 360 degrees")
