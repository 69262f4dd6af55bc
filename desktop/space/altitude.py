"""Places in three dimensions and the range between them, after S. Bradley's altitude rules."""

import re
from math import isqrt
from typing import NamedTuple

from desktop.space.hexes import Hex

HIGHEST_LEVEL = 25


class Place(NamedTuple):
    hex: Hex
    level: int = 0

    @classmethod
    def named(cls, text: str) -> "Place":
        """Read `0109` or `0109@-2`."""
        name, at, level = (part.strip() for part in text.replace("−", "-").partition("@"))
        if at and not (re.fullmatch(r"[+-]?\d{1,3}", level) and abs(int(level)) <= HIGHEST_LEVEL):
            raise ValueError(f"“{level}” is not a level: levels run from -{HIGHEST_LEVEL} to +{HIGHEST_LEVEL}")
        return cls(Hex.named(name), int(level or 0))

    @property
    def name(self) -> str:
        return f"{self.hex.name}@{self.level:+}" if self.level else self.hex.name

    def range_to(self, other: "Place", round_up: bool = False) -> int:
        return slant_range(self.hex.distance(other.hex), self.level - other.level, round_up)


def slant_range(hexes: int, levels: int, round_up: bool = False) -> int:
    """The hypotenuse, rounded in whole numbers so that no platform's square root can tip it.

    >>> slant_range(8, 4), slant_range(10, 17)
    (9, 20)
    """
    square = hexes * hexes + levels * levels
    root = isqrt(square)
    return root + (square > root * root + (0 if round_up else root))
