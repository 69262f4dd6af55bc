"""The objects of an object layer: their templates, outlines and the hexes that they cover."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import ceil, cos, dist, radians, sin, tau
from pathlib import Path

from desktop.errors import Refusal
from desktop.exchange.tiled import limits
from desktop.exchange.tiled.geometry import Geometry, bounds
from desktop.exchange.tiled.node import Node, quoted
from desktop.exchange.tiled.source import Sources, locate
from desktop.exchange.tiled.tile_data import LARGEST_ID, TILE_BITS
from desktop.exchange.tiled.tilesets import Tile, Tilesets
from desktop.space.grid import Cell, Point

_ELLIPSE_CORNERS = 48


@dataclass(frozen=True)
class Shape:
    node: Node
    # Of its layer and groups.
    offset: Point
    tile: Tile | None = None

    @cached_property
    def size(self) -> Point:
        # Old maps give a tile object no size.
        usual = self.tile.tileset.node if self.tile else Node({})
        width, height = (self.node.number(side) or usual.number("tile" + side) for side in ("width", "height"))
        return width, height

    @cached_property
    def corner(self) -> Point:
        """Its top left, from its position. A tile hangs from its bottom left unless its tileset says otherwise."""
        if self.tile is None:
            return 0, 0
        anchor = self.tile.tileset.node.text("objectalignment", "unspecified").replace("unspecified", "bottomleft")
        across = 0 if "left" in anchor else 1 if "right" in anchor else 0.5
        down = 0 if "top" in anchor else 1 if "bottom" in anchor else 0.5
        return -across * self.size[0], -down * self.size[1]

    def placed(self, points: list[Point]) -> list[Point]:
        """Points measured from the object's position, as pixels of the map."""
        turn = radians(self.node.number("rotation"))
        left, top = self.node.number("x") + self.offset[0], self.node.number("y") + self.offset[1]
        return [(left + x * cos(turn) - y * sin(turn), top + x * sin(turn) + y * cos(turn)) for x, y in points]

    @cached_property
    def outline(self) -> list[Point]:
        if corners := self.node.children("polygon") or self.node.children("polyline"):
            return self.placed([(corner.number("x"), corner.number("y")) for corner in corners])
        (left, top), (width, height) = self.corner, self.size
        unit: list[Point] = [(0, 0), (1, 0), (1, 1), (0, 1)]
        if self.node.flag("ellipse"):
            angles = (tau * index / _ELLIPSE_CORNERS for index in range(_ELLIPSE_CORNERS))
            unit = [((1 + cos(angle)) / 2, (1 + sin(angle)) / 2) for angle in angles]
        return self.placed([(left + x * width, top + y * height) for x, y in unit])

    @cached_property
    def middle(self) -> Point:
        left, top, right, bottom = bounds(self.outline)
        return (left + right) / 2, (top + bottom) / 2

    def cells(self, geometry: Geometry, size: Cell, work: limits.Allowance) -> set[Cell]:
        """The hexes that a line crosses, or whose centres a shape holds; failing that, the one under its middle."""
        outline, grid = [geometry.to_plane(point) for point in self.outline], geometry.grid
        found: set[Cell] = set()
        if self.node.has("polyline"):
            for start, end in pairwise(outline):
                work.spend(5 * (steps := ceil(4 * dist(start, end)) + 1), self.node.place)
                for part in (step / steps for step in range(steps + 1)):
                    x, y = (a + (b - a) * part for a, b in zip(start, end, strict=True))
                    found.add(grid.cell_at((x, y)))
        else:
            left, top, right, bottom = bounds(outline)
            first, last = grid.cell_at((left, top)), grid.cell_at((right, bottom))
            columns, rows = (range(max(1, first[n] - 1), min(size[n], last[n] + 1) + 1) for n in (0, 1))
            work.spend(len(rows) * (len(columns) + 2 * len(outline)), self.node.place)
            for row in rows:
                crossings: dict[float, list[float]] = {}
                for column in columns:
                    x, y = grid.centre((column, row))
                    if y not in crossings:
                        crossings[y] = _crossings(outline, y)
                    if bisect_right(crossings[y], x) % 2:
                        found.add((column, row))
        return found or {geometry.cell_at(self.middle)}


def _crossings(outline: list[Point], y: float) -> list[float]:
    edges = pairwise([*outline, outline[0]])
    return sorted(x1 + (y - y1) * (x2 - x1) / (y2 - y1) for (x1, y1), (x2, y2) in edges if (y1 > y) != (y2 > y))


class Shapes:
    def __init__(self, folder: Path, tilesets: Tilesets, sources: Sources) -> None:
        self._folder, self._tilesets, self._sources = folder, tilesets, sources
        self._templates: dict[str, tuple[Node, Tile | None]] = {"": (Node({}), None)}
        self._count = limits.Allowance(limits.MOST_OBJECTS, "objects")
        self._corners = limits.Allowance(limits.MOST_CORNERS, "corners of polygons and lines")

    def read(self, layer: Node, offset: Point) -> list[Shape]:
        objects = layer.children("objects")
        self._count.spend(len(objects), layer.place)
        return [self._shape(node, offset) for node in objects]

    def _shape(self, node: Node, offset: Point) -> Shape:
        if (written := node.text("template")) not in self._templates:
            self._templates[written] = self._template(written)
        template, tile = self._templates[written]
        if (gid := node.whole("gid", 0, 0, LARGEST_ID)) & TILE_BITS:
            tile = self._tilesets.tile(gid, node)
        if written:
            own = {key: value for key, value in node.fields.items() if value != ""}
            properties = template.properties.fields | node.properties.fields
            node = Node({**template.fields, **own, "properties": properties}, node.path)
        # Counted for each use, since one template can lend its corners to every object.
        self._corners.spend(len(node.children("polygon") or node.children("polyline")), node.place)
        return Shape(node, offset, tile)

    def _template(self, written: str) -> tuple[Node, Tile | None]:
        try:
            path = locate(self._folder, written)
            document = self._sources.document(path)
            template, entry = document.child("object"), document.child("tileset")
            if not (gid := template.whole("gid", 0, 0, LARGEST_ID) & TILE_BITS):
                return template, None
            return template, Tile(self._tilesets.load(entry, path.parent), gid - entry.whole("firstgid", 1))
        except Refusal as refusal:
            self._sources.warn(f"The template {quoted(written)} is left out: {refusal}.")
            return Node({}), None
