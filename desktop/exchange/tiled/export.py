"""One of our maps in the shape of Tiled's JSON."""

import base64
import struct
import zlib
from cmath import rect
from dataclasses import astuple
from itertools import count
from math import radians
from typing import NamedTuple

from desktop.exchange.codec import Json
from desktop.exchange.tiled import vocabulary as words
from desktop.exchange.tiled.geometry import Geometry
from desktop.scenario.maps import Area, Background, Celestial, Label, Map, Mine
from desktop.space.cells import Cells
from desktop.space.grid import Grid

Fields = dict[str, Json]
_BACKGROUND_GID = len(words.TERRAIN_CHOICES) + 1
_AREA_NAMES = {kind: name for name, kind in words.AREAS.items()}
_PROPERTY_TYPES = {bool: "bool", int: "int", str: "string"}


class PictureFile(NamedTuple):
    name: str
    width: int
    height: int


def export_geometry(grid: Grid) -> Geometry:
    """Hexes as near regular as even numbers of pixels allow."""
    return Geometry(grid, 60, 52, 30) if grid.shape == "flat" else Geometry(grid, 52, 60, 30)


def exported(plan: Map, swatches: PictureFile, picture: PictureFile | None) -> Fields:
    geometry, ids = export_geometry(plan.grid), count(1)
    tilesets, layers = [_swatch_tileset(geometry, swatches)], []
    if plan.background and picture:
        tilesets.append(_background_tileset(picture))
        layers.append(_background_layer(plan.background, geometry, next(ids)))
    layers += [_area_layer(plan, area) for area in plan.areas]
    levels: dict[int, list[Fields]] = {}
    for thing in plan.things:
        if isinstance(thing, Celestial | Mine | Label):
            levels.setdefault(thing.at.level, []).append({"id": next(ids), **_object(plan, geometry, thing)})
    for level, objects in sorted(levels.items()):
        properties = _properties({words.ALTITUDE: level})
        layers.append({"type": "objectgroup", "name": f"Level {level:+}", "properties": properties, "objects": objects})
    settings = {
        "name": plan.name,
        "numbering": plan.grid.numbering,
        "floating": plan.floating,
        # As text, since Tiled rounds numbers when it saves.
        "millimetres": repr(plan.millimetres),
        "unit": plan.unit,
        "grid spacing": repr(plan.grid_spacing),
        "snap": plan.snap,
    }
    return {
        "type": "map",
        "version": "1.8",
        "orientation": "hexagonal",
        "renderorder": "right-down",
        "width": plan.columns,
        "height": plan.rows,
        "tilewidth": geometry.width,
        "tileheight": geometry.height,
        "hexsidelength": geometry.side,
        "staggeraxis": "x" if geometry.flat else "y",
        "staggerindex": plan.grid.stagger,
        "infinite": False,
        "backgroundcolor": "#10141c",
        "nextlayerid": len(layers) + 1,
        "nextobjectid": next(ids),
        "properties": _properties({words.SETTING + key: value for key, value in settings.items()}),
        "tilesets": tilesets,
        "layers": [
            {"id": number, "x": 0, "y": 0, "opacity": 1, "visible": True, **layer}
            for number, layer in enumerate(layers, 1)
        ],
    }


def _properties(values: Fields) -> list[Fields]:
    return [{"name": name, "type": _PROPERTY_TYPES[type(value)], "value": value} for name, value in values.items()]


def _image(picture: PictureFile) -> Fields:
    return {"image": picture.name, "imagewidth": picture.width, "imageheight": picture.height}


def _swatch_tileset(geometry: Geometry, picture: PictureFile) -> Fields:
    return {
        "firstgid": 1,
        "name": "Terrain",
        "tilewidth": geometry.width,
        "tileheight": geometry.height,
        "tilecount": len(words.TERRAIN_CHOICES),
        "columns": len(words.TERRAIN_CHOICES),
        "margin": 0,
        "spacing": 0,
        "properties": _properties({words.SWATCHES: True}),
        **_image(picture),
        "tiles": [{"id": index, "type": kind} for index, kind in enumerate(words.TERRAIN_CHOICES)],
    }


def _background_tileset(picture: PictureFile) -> Fields:
    return {
        "firstgid": _BACKGROUND_GID,
        "name": "Background",
        "tilewidth": picture.width,
        "tileheight": picture.height,
        "tilecount": 1,
        "columns": 0,
        "margin": 0,
        "spacing": 0,
        "tiles": [{"id": 0, **_image(picture)}],
    }


def _background_layer(background: Background, geometry: Geometry, number: int) -> Fields:
    """A tile object, because Tiled can stretch one and cannot stretch an image layer."""
    x, y = geometry.to_pixel((background.x, background.y + background.height))
    picture = {
        "id": number,
        "gid": _BACKGROUND_GID,
        "x": x,
        "y": y,
        "width": background.width / geometry.scale[0],
        "height": background.height / geometry.scale[1],
        "visible": True,
        "properties": _properties({words.BACKGROUND: " ".join(map(repr, astuple(background)[1:]))}),
    }
    return {"type": "objectgroup", "name": "Background", "opacity": background.opacity, "objects": [picture]}


def _area_layer(plan: Map, area: Area) -> Fields:
    kind, on_map = _AREA_NAMES[area.kind], Cells.block(plan.columns, plan.rows)
    gid, data = struct.pack("<I", words.TERRAIN_CHOICES.index(kind) + 1), bytearray(4 * plan.columns * plan.rows)
    for row, first, last in (area.cells & on_map).runs:
        start = (row - 1) * plan.columns
        data[4 * (start + first - 1) : 4 * (start + last)] = gid * (last - first + 1)
    values: Fields = {words.ID: area.id, "terrain": kind}
    values |= (
        {words.ALTITUDE: area.low} if area.low == area.high else {words.LOWEST: area.low, words.HIGHEST: area.high}
    )
    if beyond := (area.cells - on_map).runs:
        values[words.BEYOND] = " ".join(f"{row}:{first}-{last}" for row, first, last in beyond)
    return {
        "type": "tilelayer",
        "name": area.name,
        "width": plan.columns,
        "height": plan.rows,
        "properties": _properties(values),
        "encoding": "base64",
        "compression": "zlib",
        "data": base64.b64encode(zlib.compress(data)).decode(),
    }


def _object(plan: Map, geometry: Geometry, thing: Celestial | Mine | Label) -> Fields:
    values: Fields = {words.ID: thing.id}
    fields: Fields
    width, height = float(geometry.width), float(geometry.height)
    if isinstance(thing, Label):
        lines = thing.text.split("\n")
        width, height = max(width, 12 * max(map(len, lines))), max(height, 24 * len(lines))
        fields = {"text": {"text": thing.text, "color": "#ffffff", "halign": "center", "valign": "center"}}
    elif isinstance(thing, Mine):
        fields = {"type": f"{thing.size} mine", "gid": words.TERRAIN_CHOICES.index(f"{thing.size} mine") + 1}
    else:
        width, height = (2 * float(thing.radius) / scale for scale in geometry.scale)
        fields = {"type": thing.kind, "name": thing.name, "gid": words.TERRAIN_CHOICES.index(thing.kind) + 1}
        if thing.kind == "gas giant" or thing.giant_radius != Celestial.giant_radius:
            values[words.RADIUS] = str(thing.giant_radius)
    x, y = geometry.centre(plan.cell(thing.at))
    # A tile object is placed by its bottom left corner, and any other by its top left.
    y += height / 2 if "gid" in fields else -height / 2
    if isinstance(thing, Label) and thing.heading:
        # Tiled turns an object about that corner, and a label turns about its middle.
        corner = complex(-width / 2, -height / 2)
        shift = corner * rect(1, radians(thing.heading)) - corner
        x, y, fields["rotation"] = x + shift.real, y + shift.imag, thing.heading
    box = {"x": x - width / 2, "y": y, "width": width, "height": height}
    rounded = {key: round(value, 3) for key, value in box.items()}
    return {**fields, **rounded, "visible": True, "properties": _properties(values)}
