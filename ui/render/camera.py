"""From hexes to pixels and back. On the plane, neighbouring hexes are one unit apart."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from math import cos, radians, sin, sqrt

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPolygonF

from desktop.scenario.maps import Map
from desktop.space.grid import Cell, Grid
from desktop.space.hexes import Hex

SMALLEST_SCALE, LARGEST_SCALE = 0.2, 140.0


def centre_of(grid: Grid, hex: Hex) -> QPointF:
    return QPointF(*grid.centre(grid.cell(hex)))


def length(vector: QPointF) -> float:
    return sqrt(QPointF.dotProduct(vector, vector))


def heading(degrees: float) -> QPointF:
    """A unit vector, clockwise from straight up."""
    return QPointF(sin(radians(degrees)), -cos(radians(degrees)))


def extent(plan: Map) -> QRectF:
    return QRectF(0, 0, *plan.size)


@dataclass(frozen=True)
class Camera:
    width: float
    height: float
    # The point of the plane in the middle of the picture, and the pixels between neighbouring hexes.
    x: float = 0.0
    y: float = 0.0
    scale: float = 30.0
    grid: Grid = field(default_factory=Grid)

    @property
    def frame(self) -> QRectF:
        return QRectF(0, 0, self.width, self.height)

    def to_screen(self, point: QPointF) -> QPointF:
        return self._pixel_of(point.x(), point.y())

    def _pixel_of(self, x: float, y: float) -> QPointF:
        return QPointF((x - self.x) * self.scale + self.width / 2, (y - self.y) * self.scale + self.height / 2)

    def to_plane(self, pixel: QPointF) -> QPointF:
        return (pixel - self.frame.center()) / self.scale + QPointF(self.x, self.y)

    def screen_area(self, area: QRectF) -> QRectF:
        return QRectF(self.to_screen(area.topLeft()), area.size() * self.scale)

    def sees(self, pixel: QPointF, margin: float = 0) -> bool:
        return -margin < pixel.x() < self.width + margin and -margin < pixel.y() < self.height + margin

    def cell_pixel(self, cell: Cell) -> QPointF:
        return self._pixel_of(*self.grid.centre(cell))

    def cell_at(self, pixel: QPointF) -> Cell:
        point = self.to_plane(pixel)
        return self.grid.cell_at((point.x(), point.y()))

    @cached_property
    def corner_cells(self) -> tuple[Cell, Cell]:
        """The cells at the top left and the bottom right of the picture."""
        return self.cell_at(self.frame.topLeft()), self.cell_at(self.frame.bottomRight())

    def cell_outline(self, cell: Cell) -> QPolygonF:
        centre = self.cell_pixel(cell)
        return QPolygonF([centre + QPointF(*corner) * self.scale for corner in self.grid.corners])

    def pixel(self, hex: Hex) -> QPointF:
        return self.cell_pixel(self.grid.cell(hex))

    def outline(self, hex: Hex) -> QPolygonF:
        return self.cell_outline(self.grid.cell(hex))

    def degrees(self, facing: int) -> int:
        """A facing as an angle on the screen, clockwise from straight up."""
        return self.grid.bow + 60 * facing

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
