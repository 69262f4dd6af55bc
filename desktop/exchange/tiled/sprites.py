"""A tile or picture as it is drawn: sized, flipped, turned and tinted."""

from dataclasses import dataclass
from math import ceil, cos, radians, sin

from PIL import Image

from desktop.exchange.tiled.pictures import Cutting
from desktop.exchange.tiled.tile_data import FLIP_ACROSS, FLIP_DOWN, TURN_60, TURN_120
from desktop.space.grid import Point


@dataclass(frozen=True, eq=False)
class Sprite:
    cutting: Cutting
    size: Point
    tint: tuple[float, ...]
    # The top bits of a tile id. On a hex map Tiled reads the diagonal flip as a turn.
    flags: int = 0
    rotation: float = 0

    @property
    def degrees(self) -> float:
        return (self.rotation + 60 * bool(self.flags & TURN_60) + 120 * bool(self.flags & TURN_120)) % 360

    @property
    def extent(self) -> Point:
        """Its width and height once turned."""
        along, across = (round(abs(part(radians(self.degrees))), 9) for part in (cos, sin))
        return self.size[0] * along + self.size[1] * across, self.size[0] * across + self.size[1] * along

    def image(self, scale: float) -> Image.Image:
        sheet, box = self.cutting
        # Rounding up keeps shrunken tiles from parting.
        width, height = (max(1, ceil(length * scale)) for length in self.size)
        image = sheet.crop(box).resize((width, height), Image.Resampling.BILINEAR)
        if self.flags & FLIP_ACROSS:
            image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if self.flags & FLIP_DOWN:
            image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        if self.degrees:
            image = image.rotate(-self.degrees, Image.Resampling.BILINEAR, expand=True)
        if min(self.tint) < 1:
            image = image.point([round(value * factor) for factor in self.tint for value in range(256)])
        return image
