"""Tilesets, in the map or in files of their own, and the tile that an id stands for."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PureWindowsPath

from desktop.errors import Refusal
from desktop.exchange.tiled import limits
from desktop.exchange.tiled.node import Node, quoted
from desktop.exchange.tiled.source import Sources, locate
from desktop.exchange.tiled.tile_data import TILE_BITS
from desktop.exchange.tiled.vocabulary import SWATCHES


class Tileset:
    def __init__(self, node: Node, folder: Path, name: str) -> None:
        self.node = node
        # Its pictures are named from here.
        self.folder = folder
        self.name = node.text("name") or name
        self.is_art = not node.properties.flag(SWATCHES)
        self.tiles = _tiles(node)
        self.terrain_names = _terrain_names(node, self.tiles)


@dataclass(frozen=True)
class Tile:
    tileset: Tileset
    id: int

    @cached_property
    def node(self) -> Node:
        return self.tileset.tiles.get(self.id, Node({}))

    @cached_property
    def classes(self) -> tuple[str, ...]:
        return *self.node.classes, *self.tileset.terrain_names.get(self.id, ()), *self.tileset.node.classes

    @property
    def name(self) -> str:
        return f"{self.tileset.name} #{self.id}"


class Tilesets:
    def __init__(self, root: Node, folder: Path, sources: Sources) -> None:
        self._sources = sources
        self._files: dict[Path, Tileset] = {}
        self._tiles: dict[int, Tile] = {}
        self._count = limits.Allowance(limits.MOST_DIFFERENT_TILES, "different tiles")
        self._by_first = {each.whole("firstgid", 1, 1): self.load(each, folder) for each in root.children("tilesets")}
        self._firsts = sorted(self._by_first)

    def load(self, entry: Node, folder: Path) -> Tileset:
        """One whose file cannot be read is empty, so that its tiles can still be mapped to terrain."""
        if not (written := entry.text("source")):
            return Tileset(entry, folder, "tileset")
        name = PureWindowsPath(written).stem
        try:
            path = locate(folder, written)
            if path not in self._files:
                node = self._sources.document(path)
                if node.text("type", "tileset") != "tileset" or not node.has("tilewidth"):
                    raise Refusal("it is not a tileset")
                self._files[path] = Tileset(node, path.parent, name)
            return self._files[path]
        except Refusal as refusal:
            self._sources.warn(f"The tileset {quoted(written)} is left out: {refusal}.")
            return Tileset(Node({}), folder, name)

    def tile(self, gid: int, user: Node) -> Tile:
        gid &= TILE_BITS
        if gid not in self._tiles:
            if not (index := bisect_right(self._firsts, gid)):
                raise user.fault("data", f"tile id {gid} is in none of the map's tilesets")
            self._count.spend(1, user.place)
            first = self._firsts[index - 1]
            self._tiles[gid] = Tile(self._by_first[first], gid - first)
        return self._tiles[gid]


def _tiles(tileset: Node) -> dict[int, Node]:
    if not isinstance(tileset.fields.get("tiles"), dict) and not tileset.has("tileproperties"):
        return {tile.whole("id", None, 0): tile for tile in tileset.children("tiles")}
    # JSON before Tiled 1.2 kept tiles and their properties in two objects, keyed by id.
    tiles, properties = tileset.child("tiles"), tileset.child("tileproperties")
    merged = (
        Node({**tiles.child(key).fields, "id": key, "properties": properties.child(key).fields}, f"{tiles.path}.{key}")
        for key in tiles.fields | properties.fields
    )
    return {tile.whole("id", None, 0): tile for tile in merged}


def _terrain_names(tileset: Node, tiles: dict[int, Node]) -> dict[int, tuple[str, ...]]:
    """For each tile that Tiled's terrain brush knows as one terrain alone, that terrain's name."""
    # Terrains before Tiled 1.5 count from 0, and the Wang colours that replaced them from 1.
    old = {str(index): each.text("name") for index, each in enumerate(tileset.children("terrains"))}
    marked = [(number, tile.fields.get("terrain"), old) for number, tile in tiles.items()]
    for wang in tileset.children("wangsets"):
        colours = {str(index): each.text("name") for index, each in enumerate(wang.children("colors"), 1)}
        marked += [(each.whole("tileid"), each.fields.get("wangid"), colours) for each in wang.children("wangtiles")]
    names: dict[int, tuple[str, ...]] = {}
    for number, marks, known in marked:
        parts = marks if isinstance(marks, list) else str(marks).split(",")
        if len(found := {known.get(str(part), "") for part in parts} - {""}) == 1:
            names[number] = tuple(found)
    return names
