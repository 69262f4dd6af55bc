"""A Tiled map as one of ours."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import MappingProxyType

from desktop.errors import Refusal
from desktop.exchange.codec import Malformed, from_json
from desktop.exchange.documents import naming
from desktop.exchange.tiled.geometry import Geometry, bounds
from desktop.exchange.tiled.layers import Layer, read_layers
from desktop.exchange.tiled.node import Node, quoted
from desktop.exchange.tiled.objects import Shapes
from desktop.exchange.tiled.source import Sources
from desktop.exchange.tiled.terrain import Terrain
from desktop.exchange.tiled.tilesets import Tilesets
from desktop.exchange.tiled.vocabulary import SETTING, TERRAIN_CHOICES
from desktop.scenario.ids import fresh_id
from desktop.scenario.maps import Map
from desktop.space.cells import LARGEST_MAP
from desktop.space.grid import Cell, Grid, Point

_MOST_SAMPLES = 300


@dataclass(frozen=True)
class TiledMap:
    map: Map
    warnings: tuple[str, ...]
    # Non-empty cells, summed over the tile layers.
    cells: int
    # Each class, terrain name or unclassed tile that did not become terrain, and how often it is used.
    unmapped: Mapping[str, int]
    # A small PNG of a tile, for the most used of those keys.
    samples: Mapping[str, bytes] = field(default_factory=dict)


def read_tiled(path: Path, terrain: Mapping[str, str] = MappingProxyType({})) -> TiledMap:
    """`terrain` maps keys of `unmapped` to members of `TERRAIN_CHOICES`."""
    # It brings in Pillow, which nothing else at start-up needs.
    from desktop.exchange.tiled.art import Art

    with naming(path):
        for key, choice in terrain.items():
            if choice not in TERRAIN_CHOICES:
                raise Refusal(f"{quoted(key)} cannot be {quoted(choice)}: choose from {', '.join(TERRAIN_CHOICES)}")
        sources = Sources()
        root = sources.document(path)
        if (kind := root.text("type", "map")) != "map":
            raise Malformed(f"{root.place}: this is a {quoted(kind)} file, and a map is needed")
        geometry = Geometry.of(root)
        size = None if root.flag("infinite") else _stated_size(root)
        tilesets = Tilesets(root, path.parent, sources)
        layers = read_layers(root, Shapes(path.parent, tilesets, sources))
        if size is None:
            geometry, size = _extent(root, geometry, layers)
        found = Terrain(_blank(root, path, geometry.grid, size), geometry, terrain, sources)
        plan = found.read(layers, tilesets)
        art, unmapped = Art(plan, geometry, path.parent, tilesets, sources), dict(found.unmapped.most_common())
        background = art.background(layers)
        shown = [key for key in unmapped if key in found.samples][:_MOST_SAMPLES]
        samples = {key: picture for key in shown if (picture := art.thumbnail(found.samples[key]))}
    cells = sum(len(layer.tiles.ids) for layer in layers)
    return TiledMap(replace(plan, background=background), sources.warnings, cells, unmapped, samples)


def _stated_size(root: Node) -> Cell:
    return root.whole("width", None, 1, LARGEST_MAP), root.whole("height", None, 1, LARGEST_MAP)


def _extent(root: Node, geometry: Geometry, layers: list[Layer]) -> tuple[Geometry, Cell]:
    """The part of an infinite map that is in use: its tiles, and its objects too if they fit."""
    used = [layer.tiles for layer in layers if layer.tiles.ids]
    tiles: list[Point] = [(end(each.xs), end(each.ys)) for each in used for end in (min, max)]
    shapes = [shape for layer in layers for shape in layer.shapes]
    objects = [geometry.cell_at(point) for shape in shapes for point in shape.outline]
    if not tiles and not objects:
        return geometry, _stated_size(root)
    for cells in filter(None, (tiles + [(column - 1, row - 1) for column, row in objects], tiles)):
        left, top, right, bottom = map(int, bounds(cells))
        left, top = (left - left % 2, top) if geometry.flat else (left, top - top % 2)
        size = right - left + 1, bottom - top + 1
        if max(size) <= LARGEST_MAP:
            return replace(geometry, origin=(left, top)), size
    raise root.fault("layers", f"they span {size[0]}×{size[1]} hexes, over the limit of {LARGEST_MAP}×{LARGEST_MAP}")


def _blank(root: Node, path: Path, grid: Grid, size: Cell) -> Map:
    """The map with its settings, which our own exports carry as properties."""
    given, usual = root.properties, Map()
    ours = given.has(SETTING + "numbering")
    layout = {"shape": grid.shape, "stagger": grid.stagger}
    numbering = given.text(SETTING + "numbering", grid.numbering)
    try:
        return Map(
            fresh_id(path.stem, ()),
            given.text(SETTING + "name", "" if ours else given.text("name", path.stem)),
            *size,
            from_json(Grid, {**layout, "numbering": numbering}, given.place),
            floating=given.flag(SETTING + "floating"),
            millimetres=given.number(SETTING + "millimetres", usual.millimetres),
            unit=given.text(SETTING + "unit", "" if ours else usual.unit),
            grid_spacing=given.number(SETTING + "grid spacing", usual.grid_spacing),
            snap=given.flag(SETTING + "snap"),
        )
    except ValueError as error:
        raise Malformed(f"{given.place}: {error}") from None
