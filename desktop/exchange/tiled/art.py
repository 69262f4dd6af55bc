"""A map's visible art, flattened into one background as Tiled would draw it."""

import base64
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import astuple
from math import ceil, floor, prod, sqrt
from pathlib import Path

from PIL import Image

from desktop.errors import Refusal
from desktop.exchange.images import MOST_PIXELS, check_picture, encoded
from desktop.exchange.tiled import limits
from desktop.exchange.tiled.geometry import Box, Geometry, bounds
from desktop.exchange.tiled.layers import Layer
from desktop.exchange.tiled.objects import Shape
from desktop.exchange.tiled.pictures import Cutting, Pictures, picture_bytes
from desktop.exchange.tiled.source import Sources
from desktop.exchange.tiled.sprites import Sprite
from desktop.exchange.tiled.tile_data import LARGEST_ID, TILE_BITS
from desktop.exchange.tiled.tilesets import Tile, Tilesets
from desktop.exchange.tiled.vocabulary import BACKGROUND
from desktop.scenario.maps import Background, Map
from desktop.space.grid import Point

# A sprite and the pixel at its middle.
Stamp = tuple[Sprite, float, float]
# Art further than this many hexes from the map is cut off, so that a stray piece cannot shrink the rest.
_OVERHANG = 50
_THUMBNAIL, _LARGEST_THUMBNAILED = 64, 1_000_000
_CACHED_PIXELS = 16_000_000
# How far Tiled's rounding can move an untouched background, in hexes.
_ROUNDING = 0.01


class Art:
    def __init__(self, plan: Map, geometry: Geometry, folder: Path, tilesets: Tilesets, sources: Sources) -> None:
        self._plan, self._geometry, self._folder = plan, geometry, folder
        self._tilesets, self._sources = tilesets, sources
        self._pictures = Pictures(sources)
        self._repeats = limits.Allowance(limits.MOST_TILES, "repeats of its image layers")

    def background(self, layers: list[Layer]) -> Background | None:
        stamps: list[Stamp] = []
        shown: list[tuple[Shape, Layer]] = []
        for layer in (layer for layer in layers if layer.visible):
            stamps += self._tile_stamps(layer)
            stamps += self._image_stamps(layer)
            shapes = [shape for shape in layer.shapes if shape.node.flag("visible", True)]
            if layer.node.text("draworder") != "index":
                shapes.sort(key=lambda shape: shape.node.number("y"))
            for shape in shapes:
                if stamp := self._shape_stamp(shape, layer):
                    stamps.append(stamp)
                    shown.append((shape, layer))
        if len(stamps) == len(shown) == 1 and (ours := self._exported(*shown[0])):
            return ours
        return self._painted(stamps) if stamps else None

    def thumbnail(self, tile: Tile) -> bytes | None:
        """A tile's picture as a small PNG."""
        cutting = self._pictures.of_tile(tile)
        if not cutting or prod(_size(cutting)) > _LARGEST_THUMBNAILED:
            return None
        return encoded(Sprite(cutting, _size(cutting), (1, 1, 1, 1), 0).image(_THUMBNAIL / max(_size(cutting))))

    def _tile_stamps(self, layer: Layer) -> Iterator[Stamp]:
        looks = {gid: self._look(gid, layer) for gid in sorted(set(layer.tiles.ids))}
        drawn = [(*self._geometry.corner(x, y), look) for x, y, gid in layer.tiles if (look := looks[gid])]
        # Tiled draws hexes from the top down, whatever the map's render order says.
        for left, top, (sprite, x, y) in sorted(drawn, key=lambda each: (each[1], each[0])):
            yield sprite, left + x, top + y

    def _look(self, gid: int, layer: Layer) -> Stamp | None:
        """A tile's stamp, from the top left of its cell. It stands on the cell's bottom left corner."""
        tile, geometry = self._tilesets.tile(gid, layer.node), self._geometry
        if not (cutting := self._pictures.of_tile(tile)):
            return None
        to_grid = tile.tileset.node.text("tilerendersize") == "grid"
        room = (geometry.width, geometry.height) if to_grid else _size(cutting)
        size, (x, y) = _fitted(tile, cutting, room)
        x, y = layer.offset[0] + x + room[0] / 2, layer.offset[1] + y + geometry.height - room[1] / 2
        return Sprite(cutting, size, layer.tint, gid & ~TILE_BITS), x, y

    def _shape_stamp(self, shape: Shape, layer: Layer) -> Stamp | None:
        if shape.tile is None or min(shape.size) <= 0 or not (cutting := self._pictures.of_tile(shape.tile)):
            return None
        size, (x, y) = _fitted(shape.tile, cutting, shape.size)
        [middle] = shape.placed([(shape.corner[0] + shape.size[0] / 2 + x, shape.corner[1] + shape.size[1] / 2 + y)])
        flags = shape.node.whole("gid", 0, 0, LARGEST_ID) & ~TILE_BITS
        return Sprite(cutting, size, layer.tint, flags, shape.node.number("rotation")), *middle

    def _image_stamps(self, layer: Layer) -> Iterator[Stamp]:
        if not (cutting := self._pictures.whole(layer.node, self._folder)):
            return
        sprite, box = Sprite(cutting, _size(cutting), layer.tint), self._map_box(0)
        across, down = (
            range(floor((box[n] - start) / length), ceil((box[n + 2] - start) / length))
            if layer.node.flag("repeat" + "xy"[n])
            else range(1)
            for n, (start, length) in enumerate(zip(layer.offset, sprite.size, strict=True))
        )
        self._repeats.spend(len(across) * len(down), layer.node.place)
        (x, y), (width, height) = layer.offset, sprite.size
        yield from ((sprite, x + (i + 0.5) * width, y + (j + 0.5) * height) for j in down for i in across)

    def _map_box(self, margin: int) -> Box:
        width, height = self._plan.size
        return bounds([self._geometry.to_pixel(at) for at in ((-margin, -margin), (width + margin, height + margin))])

    def _stretched(self, content: bytes, box: Box, opacity: float = 1.0) -> Background:
        (left, top), (right, bottom) = self._geometry.to_plane(box[:2]), self._geometry.to_plane(box[2:])
        return Background(base64.b64encode(content).decode(), left, top, right - left, bottom - top, opacity)

    def _exported(self, shape: Shape, layer: Layer) -> Background | None:
        """The background of one of our own exports, as its original file, unless it was turned or tinted since."""
        node = shape.node
        altered = node.number("rotation") or node.whole("gid", 0, 0, LARGEST_ID) > TILE_BITS or min(layer.tint[:3]) < 1
        if shape.tile is None or altered or not node.properties.has(BACKGROUND):
            return None
        with suppress(Refusal, ValueError):
            content = picture_bytes(shape.tile.node, shape.tile.tileset.folder)
            found = self._stretched(content, bounds(shape.outline), layer.tint[3])
            check_picture(found.image)
            exact = [float(number) for number in node.properties.text(BACKGROUND).split()]
            untouched = all(abs(a - b) <= _ROUNDING for a, b in zip(exact, astuple(found)[1:], strict=True))
            return Background(found.image, *exact) if untouched else found
        return None

    def _painted(self, stamps: list[Stamp]) -> Background | None:
        extents = {sprite: sprite.extent for sprite in {stamp[0] for stamp in stamps}}
        allowed = self._map_box(_OVERHANG)
        left = floor(max(allowed[0], min(x - extents[sprite][0] / 2 for sprite, x, _ in stamps)))
        top = floor(max(allowed[1], min(y - extents[sprite][1] / 2 for sprite, _, y in stamps)))
        width = ceil(min(allowed[2], max(x + extents[sprite][0] / 2 for sprite, x, _ in stamps))) - left
        height = ceil(min(allowed[3], max(y + extents[sprite][1] / 2 for sprite, _, y in stamps))) - top
        if min(width, height) <= 0:
            self._sources.warn("The art is left out: it lies far off the map.")
            return None
        scale = min(1, limits.BACKGROUND_SIDE / max(width, height), sqrt(limits.BACKGROUND_PIXELS / (width * height)))
        areas = {sprite: (across * scale + 1) * (down * scale + 1) for sprite, (across, down) in extents.items()}
        work = sum(areas[stamp[0]] for stamp in stamps) + sum(prod(_size(sprite.cutting)) for sprite in areas)
        if max(areas.values()) > MOST_PIXELS or work > limits.MOST_PAINTED_PIXELS:
            self._sources.warn("The art is left out: it is over the limit on pixels to draw.")
            return None
        canvas = Image.new("RGBA", (max(1, round(width * scale)), max(1, round(height * scale))))
        made: dict[Sprite, Image.Image] = {}
        held = 0.0
        for sprite, x, y in stamps:
            if (image := made.get(sprite)) is None:
                image = sprite.image(scale)
                if held + areas[sprite] <= _CACHED_PIXELS:
                    made[sprite], held = image, held + areas[sprite]
            at = floor((x - left) * scale - image.width / 2 + 0.5), floor((y - top) * scale - image.height / 2 + 0.5)
            if -image.width < at[0] < canvas.width and -image.height < at[1] < canvas.height:
                canvas.alpha_composite(image, at)
        return self._stretched(encoded(canvas), (left, top, left + canvas.width / scale, top + canvas.height / scale))


def _size(cutting: Cutting) -> Point:
    left, top, right, bottom = cutting[1]
    return right - left, bottom - top


def _fitted(tile: Tile, cutting: Cutting, room: Point) -> tuple[Point, Point]:
    """The size of a tile that is drawn to fill some room, and its tileset's offset at that size."""
    (width, height), tileset = _size(cutting), tile.tileset.node
    if tileset.text("fillmode") == "preserve-aspect-fit":
        scale = min(room[0] / width, room[1] / height)
        room = width * scale, height * scale
    offset = tileset.child("tileoffset")
    return room, (offset.number("x") * room[0] / width, offset.number("y") * room[1] / height)
