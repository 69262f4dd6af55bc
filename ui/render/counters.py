"""Counters. Each side has a base of its own shape as well as its own colour."""

from collections.abc import Sequence
from typing import Protocol

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap, QPolygonF

from desktop.play.papers.diagram import around, hull_points
from desktop.space.grid import Point
from ship_sheets.layout import Rect
from ui.render.camera import heading
from ui.theme import Theme, faded

Outline = tuple[tuple[int, int], ...]
# For a unit whose design is missing.
UNKNOWN_HULL: Outline = ((0, -80), (50, 70), (0, 70))
# The corners of each side's base, and how far it is turned; none is a circle.
_BASES = ((0, 0), (4, 0), (4, 45), (5, 0), (8, 22.5), (6, 0))


def silhouette(outline: Outline, area: QRectF) -> QPolygonF:
    """The hull outline, bow up, stretched over an area."""
    points = hull_points(outline, Rect(area.x(), area.y(), area.width(), area.height()))
    return QPolygonF([QPointF(*point) for point in points])


def base_points(x: float, y: float, radius: float, side: int) -> list[Point]:
    corners, turned = _BASES[side]
    reach, corners = radius * {0: 1, 4: 1.2}.get(corners, 1.08), corners or 48
    return [around(x, y, reach, turned + 360 * n / corners) for n in range(corners)]


def draw_base(painter: QPainter, centre: QPointF, radius: float, side: int) -> None:
    if _BASES[side][0]:
        painter.drawPolygon(QPolygonF([QPointF(*p) for p in base_points(centre.x(), centre.y(), radius, side)]))
    else:
        painter.drawEllipse(centre, radius, radius)


def draw_hull(
    painter: QPainter, centre: QPointF, radius: float, degrees: float, outline: Outline, colour: QColor
) -> None:
    painter.save()
    painter.translate(centre)
    painter.rotate(degrees)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    painter.drawPolygon(silhouette(outline, QRectF(-radius, -radius, 2 * radius, 2 * radius)))
    painter.restore()


def draw_arrow(painter: QPainter, centre: QPointF, size: float, degrees: float) -> None:
    corners = ((0, 1.0), (135, 0.95), (180, 0.3), (225, 0.95))
    painter.drawPolygon(QPolygonF([centre + heading(degrees + angle) * size * reach for angle, reach in corners]))


def draw_counter(
    painter: QPainter, centre: QPointF, radius: float, degrees: float, outline: Outline, side: int, theme: Theme
) -> None:
    colour = theme.side(side)
    painter.setPen(QPen(faded(colour, 0.8), 1.3))
    painter.setBrush(theme.colour("space", 0.85))
    draw_base(painter, centre, radius, side)
    draw_hull(painter, centre, radius * 0.78, degrees, outline, colour)
    painter.setPen(QPen(theme.colour("space"), 1))
    painter.setBrush(theme.colour("text"))
    draw_arrow(painter, centre + heading(degrees) * radius * 1.15, min(radius * 0.55, max(6.0, radius * 0.38)), degrees)


def draw_shields(
    painter: QPainter, centre: QPointF, radius: float, degrees: float, shares: Sequence[float | None], theme: Theme
) -> None:
    """Six arcs, thinner as each shield weakens, and dotted once it is down. None is a strength that is not known."""
    ring = QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
    for index, share in enumerate(shares):
        if share is None:
            painter.setPen(QPen(theme.colour("muted", 0.45), 1))
        else:
            colour = theme.colour("accent" if share > 0.5 else "warning" if share else "danger", 0.9)
            style = Qt.PenStyle.SolidLine if share else Qt.PenStyle.DotLine
            painter.setPen(QPen(colour, 1 + 2 * share, style, Qt.PenCapStyle.FlatCap))
        painter.drawArc(ring, round((90 - degrees - 60 * index - 24) * 16), 48 * 16)


class Outlined(Protocol):
    """A design, or its summary."""

    @property
    def outline(self) -> Outline: ...


def counter_icon(design: Outlined, side: int, theme: Theme) -> QIcon:
    picture = QPixmap(64, 64)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.side(side), 3))
        draw_base(painter, QPointF(32, 32), 25, side)
        draw_hull(painter, QPointF(32, 32), 20, 0, design.outline, theme.side(side))
    return QIcon(picture)
