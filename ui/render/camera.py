"""From hexes to pixels and back. On the plane, neighbouring hexes are one unit apart."""

from dataclasses import dataclass, replace
from math import cos, radians, sin, sqrt

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPolygonF

from desktop.scenario.maps import HexMap
from desktop.space.hexes import Hex

COLUMN_PITCH = sqrt(3) / 2
CORNERS = [QPointF(cos(radians(angle)), sin(radians(angle))) / sqrt(3) for angle in range(0, 360, 60)]
SMALLEST_SCALE, LARGEST_SCALE = 1.0, 140.0


def centre_of(hex: Hex) -> QPointF:
    return QPointF(hex.q * COLUMN_PITCH, hex.r + hex.q / 2)


def hex_at(point: QPointF) -> Hex:
    q = round(point.x() / COLUMN_PITCH)
    nearby = (Hex(column, round(point.y() - column / 2)) for column in (q - 1, q, q + 1))
    return min(nearby, key=lambda hex: length(centre_of(hex) - point))


def length(vector: QPointF) -> float:
    return sqrt(QPointF.dotProduct(vector, vector))


def heading(degrees: float) -> QPointF:
    """A unit vector, clockwise from straight up."""
    return QPointF(sin(radians(degrees)), -cos(radians(degrees)))


def extent(hex_map: HexMap) -> QRectF:
    return QRectF(centre_of(Hex.at(1, 1)), QPointF(hex_map.columns * COLUMN_PITCH, hex_map.rows)).adjusted(
        -0.6, -0.5, 0.6, 0.5
    )


@dataclass(frozen=True)
class Camera:
    width: float
    height: float
    # The point of the plane in the middle of the picture, and the pixels between neighbouring hexes.
    x: float = 0.0
    y: float = 0.0
    scale: float = 30.0

    @property
    def frame(self) -> QRectF:
        return QRectF(0, 0, self.width, self.height)

    def to_screen(self, point: QPointF) -> QPointF:
        return (point - QPointF(self.x, self.y)) * self.scale + self.frame.center()

    def to_plane(self, pixel: QPointF) -> QPointF:
        return (pixel - self.frame.center()) / self.scale + QPointF(self.x, self.y)

    def pixel(self, hex: Hex) -> QPointF:
        return self.to_screen(centre_of(hex))

    def outline(self, hex: Hex) -> QPolygonF:
        centre = self.pixel(hex)
        return QPolygonF([centre + corner * self.scale for corner in CORNERS])

    def showing(self, area: QRectF, largest: float = LARGEST_SCALE) -> "Camera":
        scale = min(self.width / max(area.width(), 1), self.height / max(area.height(), 1), largest)
        return replace(self, x=area.center().x(), y=area.center().y(), scale=max(SMALLEST_SCALE, scale))

    def panned(self, pixels: QPointF) -> "Camera":
        return replace(self, x=self.x - pixels.x() / self.scale, y=self.y - pixels.y() / self.scale)

    def zoomed(self, factor: float, about: QPointF) -> "Camera":
        zoomed = replace(self, scale=max(SMALLEST_SCALE, min(LARGEST_SCALE, self.scale * factor)))
        return zoomed.panned(about - zoomed.to_screen(self.to_plane(about)))

    def towards(self, other: "Camera", share: float) -> "Camera":
        x, y, scale = (
            a + (b - a) * share for a, b in ((self.x, other.x), (self.y, other.y), (self.scale, other.scale))
        )
        return replace(other, x=x, y=y, scale=scale)
