"""Terrain and labels, from the classes and properties of tiles, layers and objects."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import TypeVar

from desktop.exchange.tiled import limits
from desktop.exchange.tiled.geometry import Geometry
from desktop.exchange.tiled.layers import Layer, Span, span_of
from desktop.exchange.tiled.node import Node, quoted
from desktop.exchange.tiled.objects import Shape
from desktop.exchange.tiled.source import Sources
from desktop.exchange.tiled.tile_data import TILE_BITS
from desktop.exchange.tiled.tilesets import Tile, Tilesets
from desktop.exchange.tiled.vocabulary import AREAS, BACKGROUND, BEYOND, BODIES, ID, RADIUS, recognised
from desktop.scenario.maps import Area, Celestial, Label, Map, Mine, Spot
from desktop.space.altitude import HIGHEST_LEVEL
from desktop.space.cells import Cells
from desktop.space.grid import Cell
from desktop.space.sight import LARGEST_RADIUS

Thing = Area | Celestial | Mine | Label
T = TypeVar("T", Area, Celestial, Mine, Label)
_ALL_LEVELS = -HIGHEST_LEVEL, HIGHEST_LEVEL


class Terrain:
    def __init__(self, plan: Map, geometry: Geometry, chosen: Mapping[str, str], sources: Sources) -> None:
        self._plan, self._geometry, self._chosen, self._sources = plan, geometry, chosen, sources
        self.unmapped: Counter[str] = Counter()
        # A tile for each unmapped key that has one, to show what the key stands for.
        self.samples: dict[str, Tile] = {}
        # Each with the id that the file gives it, if any, and the word to make one from.
        self._things: list[tuple[Thing, str]] = []
        self._count = limits.Allowance(limits.MOST_THINGS, "bodies, mines, labels and areas")
        self._work = limits.Allowance(limits.MOST_SHAPE_WORK, "hexes under its shapes")

    def read(self, layers: list[Layer], tilesets: Tilesets) -> Map:
        for layer in layers:
            if layer.node.text("type") == "tilelayer":
                self._read_tiles(layer, tilesets)
        # Objects are numbered as they are made, which keeps our own exports in order across their layers.
        shapes = [(shape, layer) for layer in layers for shape in layer.shapes]
        for shape, layer in sorted(shapes, key=lambda pair: pair[0].node.whole("id")):
            try:
                self._read_shape(shape, layer)
            except ValueError as error:
                self._sources.warn(f"The object at {shape.node.place} is left out: {error}.")
        self._give_ids()
        return replace(
            self._plan,
            areas=self._all(Area),
            bodies=self._all(Celestial),
            mines=self._all(Mine),
            labels=self._all(Label),
        )

    def _kind(self, names: tuple[str, ...]) -> str | None:
        return next(filter(None, (self._chosen.get(name) or recognised(name) for name in names)), None)

    def _kind_or_note(self, classes: tuple[str, ...], tile: Tile | None, count: int) -> str | None:
        tile_name = tile.name if tile else ""
        kind = self._kind(classes) or (None if classes else self._chosen.get(tile_name))
        if kind is None and (key := classes[0] if classes else tile_name):
            self.unmapped[key] += count
            if tile:
                self.samples.setdefault(key, tile)
        return kind

    def _read_tiles(self, layer: Layer, tilesets: Tilesets) -> None:
        node, own_kind = layer.node, self._kind(layer.classes)
        painted: dict[tuple[str, Span | None], list[Cell]] = defaultdict(list)
        if own_kind in AREAS and node.properties.has(ID):
            painted[own_kind, layer.span] = list(_cells_beyond(node))
        targets: dict[int, list[Cell]] = {}
        for gid, count in Counter(gid & TILE_BITS for gid in layer.tiles.ids).items():
            tile = tilesets.tile(gid, node)
            if kind := self._kind_or_note(tile.classes + layer.classes, tile, count):
                targets[gid] = painted[kind, layer.span or span_of(tile.node)]
        for x, y, gid in layer.tiles if targets else ():
            if (target := targets.get(gid & TILE_BITS)) is not None:
                target.append(self._geometry.cell(x, y))
        for (kind, span), cells in painted.items():
            if kind in AREAS:
                own_id = node.properties.text(ID) if kind == own_kind else ""
                self._add(Area(own_id, AREAS[kind], Cells.of(cells), *(span or _ALL_LEVELS), node.text("name")), node)
            else:
                for cell in filter(self._plan.has_cell, cells):
                    self._add(_piece(kind, "", Spot(*cell, _level(span))), node)

    def _read_shape(self, shape: Shape, layer: Layer) -> None:
        node, tile = shape.node, shape.tile
        if node.properties.has(BACKGROUND):
            return
        span = span_of(node) or layer.span or (span_of(tile.node) if tile else None)
        own_id, at = node.properties.text(ID), Spot(*self._geometry.cell_at(shape.middle), _level(span))
        if node.has("text"):
            # Tiled's first text objects in JSON were bare strings.
            text = (node.child("text") if isinstance(node.fields["text"], dict) else node).text("text")
            if own_id or text.strip():
                self._add(Label(own_id, at, text, round(node.number("rotation"), 6) % 360), node)
            return
        classes = node.classes + (tile.classes if tile else ()) + layer.classes
        if (kind := self._kind_or_note(classes, tile, 1)) is None:
            return
        if kind in AREAS:
            covered = shape.cells(self._geometry, (self._plan.columns, self._plan.rows), self._work)
            if not (cells := Cells.of(filter(self._plan.has_cell, covered))):
                raise ValueError("it lies off the map")
            self._add(Area(own_id, AREAS[kind], cells, *(span or _ALL_LEVELS), node.text("name")), node)
            return
        piece = _piece(kind, own_id, at)
        if isinstance(piece, Celestial):
            piece = replace(piece, name=node.text("name"), giant_radius=self._radius(shape, piece))
        self._add(piece, node)

    def _radius(self, shape: Shape, body: Celestial) -> Fraction:
        if body.kind != "gas giant" and not body.id:
            return body.giant_radius
        if written := shape.node.properties.text(RADIUS).strip():
            if not re.fullmatch(r"\d{1,20}(\.\d{1,20}|/[1-9]\d{0,19})?", written):
                raise ValueError(f"its radius, {quoted(written)}, is not a number of hexes")
            return Fraction(written)
        if body.kind == "gas giant" and shape.node.flag("ellipse") and min(shape.size) > 0:
            across = sum(length * scale for length, scale in zip(shape.size, self._geometry.scale, strict=True)) / 2
            return Fraction(min(max(round(across), 1), 2 * LARGEST_RADIUS), 2)
        return body.giant_radius

    def _add(self, thing: Thing, node: Node) -> None:
        self._count.spend(1, node.place)
        word = thing.kind if isinstance(thing, Area | Celestial) else type(thing).__name__.lower()
        self._things.append((thing, word.replace(" ", "-")))

    def _give_ids(self) -> None:
        """Copying an object in Tiled copies its id too, so only the first keeps it."""
        written, seen = {thing.id for thing, _ in self._things}, {""}
        serial: Counter[str] = Counter()
        for index, (thing, word) in enumerate(self._things):
            made = thing.id
            while made in seen or (made != thing.id and made in written):
                serial[word] += 1
                made = f"{word}-{serial[word]}"
            seen.add(made)
            self._things[index] = replace(thing, id=made), word

    def _all(self, kind: type[T]) -> tuple[T, ...]:
        return tuple(thing for thing, _ in self._things if isinstance(thing, kind))


def _piece(kind: str, own_id: str, at: Spot) -> Celestial | Mine:
    if kind in BODIES:
        return Celestial(own_id, BODIES[kind], at)
    return Mine(own_id, at, "large" if kind == "large mine" else "small")


def _level(span: Span | None) -> int:
    return (span[0] + span[1]) // 2 if span else 0


def _cells_beyond(layer: Node) -> Cells:
    runs = re.findall(r"(\d{1,3}):(\d{1,3})-(\d{1,3})", layer.properties.text(BEYOND))
    try:
        # The union joins runs that overlap, so that none is walked twice.
        return Cells(tuple((int(row), int(first), int(last)) for row, first, last in runs)) | Cells()
    except ValueError as error:
        raise layer.properties.fault(BEYOND, str(error)) from None
