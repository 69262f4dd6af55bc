"""Where Tiled puts its hexes in pixels, and how those pixels lie on our plane."""

from dataclasses import dataclass
from functools import cached_property

from desktop.exchange.tiled.limits import LARGEST_TILE
from desktop.exchange.tiled.node import Node, quoted
from desktop.space.grid import PITCH, Cell, Grid, Point

# Left, top, right and bottom.
Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class Geometry:
    grid: Grid
    width: int
    height: int
    side: int
    # Tiled's cell that is our column 1, row 1. It is even along the staggered axis, or neighbours would change.
    origin: Cell = (0, 0)

    @classmethod
    def of(cls, root: Node) -> "Geometry":
        orientation = root.text("orientation").strip().lower()
        if orientation != "hexagonal":
            said = f"this map is {quoted(orientation)}" if orientation else "it is missing"
            raise root.fault("orientation", f"{said}, and only hexagonal maps can be imported")
        flat, odd = root.choice("staggeraxis", "y", "x") == "x", root.choice("staggerindex", "odd", "even") == "odd"
        # Tiled lays out hexes by sizes rounded down to even.
        width, height = (root.whole(key, None, 2, LARGEST_TILE) // 2 * 2 for key in ("tilewidth", "tileheight"))
        grid = Grid("flat" if flat else "pointy", "odd" if odd else "even")
        return cls(grid, width, height, root.whole("hexsidelength", 0, 0, LARGEST_TILE))

    @cached_property
    def flat(self) -> bool:
        return self.grid.shape == "flat"

    @cached_property
    def step(self) -> tuple[int, int]:
        """Pixels from one column to the next, and from one row to the next."""
        if self.flat:
            return (self.width + self.side) // 2, self.height
        return self.width, (self.height + self.side) // 2

    @cached_property
    def scale(self) -> Point:
        """The length on our plane of a pixel across, and of a pixel down."""
        return (PITCH if self.flat else 1) / self.step[0], (1 if self.flat else PITCH) / self.step[1]

    def corner(self, x: int, y: int) -> tuple[int, int]:
        """The top left of the box round one of Tiled's cells."""
        if self.flat:
            return x * self.step[0], y * self.height + self.height // 2 * self.grid.shifted(x + 1)
        return x * self.width + self.width // 2 * self.grid.shifted(y + 1), y * self.step[1]

    def cell(self, x: int, y: int) -> Cell:
        return x - self.origin[0] + 1, y - self.origin[1] + 1

    def to_plane(self, pixel: Point) -> Point:
        (x, y), (across, down) = self._zero, self.scale
        return (pixel[0] - x) * across, (pixel[1] - y) * down

    def to_pixel(self, point: Point) -> Point:
        (x, y), (across, down) = self._zero, self.scale
        return x + point[0] / across, y + point[1] / down

    def cell_at(self, pixel: Point) -> Cell:
        return self.grid.cell_at(self.to_plane(pixel))

    def centre(self, cell: Cell) -> Point:
        return self.to_pixel(self.grid.centre(cell))

    @cached_property
    def _zero(self) -> Point:
        """The pixel at our plane's origin."""
        (left, top), (x, y) = self.corner(*self.origin), self.grid.centre((1, 1))
        return left + self.width / 2 - x / self.scale[0], top + self.height / 2 - y / self.scale[1]


def bounds(points: list[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
