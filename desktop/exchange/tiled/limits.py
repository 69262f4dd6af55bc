"""How much a Tiled map may ask of us. Each limit is checked before the memory or time is spent."""

from dataclasses import dataclass

from desktop.exchange.codec import Malformed

MOST_BYTES = 32 * 2**20
# The map, its tilesets and its templates together.
MOST_BYTES_IN_ALL = 64 * 2**20
MOST_ELEMENTS = 500_000
DEEPEST_NESTING = 100
MOST_LAYERS = 1_000
MOST_UNPACKED_BYTES = 256 * 2**20
MOST_TILES = 2_000_000
MOST_DIFFERENT_TILES = 65_536
MOST_OBJECTS = 20_000
MOST_CORNERS = 500_000
MOST_THINGS = 20_000
# Hexes tried against the edges of shapes.
MOST_SHAPE_WORK = 10_000_000
FARTHEST_PIXEL = 10**8
LARGEST_TILE = 16_384

MOST_SOURCE_PIXELS = 80_000_000
MOST_PAINTED_PIXELS = 1_000_000_000
# Even noise of this size makes a PNG within the limit on a stored picture.
BACKGROUND_PIXELS = 12_000_000
BACKGROUND_SIDE = 4_096
MOST_WARNINGS = 50


@dataclass
class Allowance:
    """A limit on a total."""

    most: int
    what: str
    spent: int = 0

    def spend(self, amount: int, place: str = "") -> None:
        if self.spent + amount > self.most:
            raise Malformed(f"{place}: " * bool(place) + f"the map is over the limit of {self.most:,} {self.what}")
        self.spent += amount
