"""The pictures of a map's tiles and image layers. One that cannot be had is a warning."""

import base64
from pathlib import Path

from PIL import Image, ImageChops

from desktop.errors import Refusal
from desktop.exchange.images import MOST_PICTURE_BYTES, in_colour, opened, read_regular_file
from desktop.exchange.tiled import limits
from desktop.exchange.tiled.node import Node, quoted
from desktop.exchange.tiled.source import Sources, locate
from desktop.exchange.tiled.tilesets import Tile

# A picture, and the left, top, right and bottom of a part of it.
Cutting = tuple[Image.Image, tuple[int, int, int, int]]


def picture_bytes(owner: Node, folder: Path) -> bytes:
    written = owner.text("image")
    if written and not written.startswith("data:"):
        return read_regular_file(locate(folder, written), MOST_PICTURE_BYTES)
    try:
        return base64.b64decode(written.partition(",")[2] or owner.text("imagedata"))
    except ValueError:
        raise Refusal("it is not valid base64") from None


class Pictures:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._loaded: dict[object, Image.Image | None] = {}
        self._pixels = limits.Allowance(limits.MOST_SOURCE_PIXELS, "pixels in its pictures")

    def whole(self, owner: Node, folder: Path) -> Cutting | None:
        written, clear = owner.fields.get("image") or owner.fields.get("imagedata"), owner.colour("transparentcolor")
        if not written:
            return None
        if (key := (folder, str(written), clear)) not in self._loaded:
            self._loaded[key] = self._load(owner, folder, clear)
        image = self._loaded[key]
        return None if image is None else (image, (0, 0, *image.size))

    def of_tile(self, tile: Tile) -> Cutting | None:
        if not tile.tileset.is_art:
            return None
        if frames := tile.node.children("animation"):
            tile = Tile(tile.tileset, frames[0].whole("tileid"))
        sheet, node = tile.tileset.node, tile.node
        if found := self.whole(node, tile.tileset.folder):
            image, left, top = found[0], node.whole("x", 0, 0), node.whole("y", 0, 0)
            width, height = node.whole("width", 0, 0) or image.width, node.whole("height", 0, 0) or image.height
        elif found := self.whole(sheet, tile.tileset.folder):
            image, margin, spacing = found[0], sheet.whole("margin", 0, 0), sheet.whole("spacing", 0, 0)
            width, height = sheet.whole("tilewidth", None, 1), sheet.whole("tileheight", None, 1)
            # Like Tiled, trust the picture over the stated number of columns.
            row, column = divmod(tile.id, max(1, (image.width - margin + spacing) // (width + spacing)))
            left, top = margin + column * (width + spacing), margin + row * (height + spacing)
        else:
            if sheet.fields and not (node.fields or sheet.has("image") or sheet.has("imagedata")):
                self._sources.warn(f"The tile {quoted(tile.name)} is not in its tileset.")
            return None
        if top < 0 or left + width > image.width or top + height > image.height:
            self._sources.warn(f"The tile {quoted(tile.name)} lies outside its picture, and is not drawn.")
            return None
        return image, (left, top, left + width, top + height)

    def _load(self, owner: Node, folder: Path, clear: tuple[int, ...] | None) -> Image.Image | None:
        try:
            with opened(picture_bytes(owner, folder)) as image:
                self._pixels.spend(image.width * image.height)
                coloured = in_colour(image)
        except Refusal as refusal:
            name = quoted(owner.text("image")) if owner.has("image") else f"at {owner.place}"
            self._sources.warn(f"The picture {name} is left out: {refusal}.")
            return None
        if clear:
            red, green, blue, _ = ImageChops.difference(coloured, Image.new("RGBA", coloured.size, clear)).split()
            differs = ImageChops.lighter(ImageChops.lighter(red, green), blue).point([0] + [255] * 255)
            coloured.putalpha(ImageChops.darker(coloured.getchannel("A"), differs))
        return coloured
