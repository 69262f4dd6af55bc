"""The small tileset that our exports paint terrain with: one tile for each kind."""

from desktop.exchange.images import encoded
from desktop.exchange.tiled.geometry import Geometry
from desktop.exchange.tiled.vocabulary import AREAS, TERRAIN_CHOICES

_COLOURS = {
    "asteroids": "#9a8468",
    "nebula": "#9460c8",
    "deployment zone": "#3f8fd8",
    "objective zone": "#e0b030",
    "moon": "#b8bcc4",
    "planet": "#48a878",
    "gas giant": "#d88848",
    "small mine": "#e06858",
    "large mine": "#b02828",
}
# Translucent, so that overlapping areas and the background show through.
_ALPHA = "b0"
# Pillow draws jagged edges, so tiles are drawn larger and reduced.
_FINENESS = 4
_MINE_SIZES = {"small mine": 0.3, "large mine": 0.5}


def swatch_sheet(geometry: Geometry) -> bytes:
    from PIL import Image, ImageDraw

    width, height, (across, down) = geometry.width, geometry.height, geometry.scale
    sheet = Image.new("RGBA", (width * len(TERRAIN_CHOICES), height))
    for index, kind in enumerate(TERRAIN_CHOICES):
        tile = Image.new("RGBA", (width * _FINENESS, height * _FINENESS))
        pen, x, y = ImageDraw.Draw(tile), (tile.width - 1) / 2, (tile.height - 1) / 2
        if kind in AREAS:
            corners = [(x + dx / across * _FINENESS, y + dy / down * _FINENESS) for dx, dy in geometry.grid.corners]
            pen.polygon(corners, fill=_COLOURS[kind] + _ALPHA, outline=_COLOURS[kind], width=_FINENESS)
        else:
            # A body's disc fills its tile, which is then stretched to the body's size.
            part = _MINE_SIZES.get(kind, 1)
            pen.ellipse((x - x * part, y - y * part, x + x * part, y + y * part), fill=_COLOURS[kind])
        sheet.paste(tile.reduce(_FINENESS), (index * width, 0))
    return encoded(sheet)
