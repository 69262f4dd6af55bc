"""Trails, fire arcs, the ghost's path and the card beside it."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF

from desktop.rules.dogfight.arcs import MIDDLES, arc_width
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Ship
from desktop.space.plane import Pose
from ui.render.camera import Camera, heading
from ui.render.text import font, tag
from ui.theme import faded, theme

_CARD_WIDTH, _CARD_PADDING = 290, 6


def point_of(pose: Pose) -> QPointF:
    return QPointF(pose.x, pose.y)


def square(centre: QPointF, radius: float) -> QRectF:
    return QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)


def line_through(camera: Camera, poses: Sequence[Pose]) -> QPolygonF:
    return QPolygonF([camera.to_screen(point_of(pose)) for pose in poses])


def draw_trail(painter: QPainter, camera: Camera, moves: Sequence[Sequence[Pose]], colour: QColor) -> None:
    """A line for each move, fainter with age, and a dot where each began."""
    for age, move in enumerate(reversed(moves)):
        line, ink = line_through(camera, move), faded(colour, 0.6 * 0.55**age)
        painter.setPen(QPen(ink, 2, c=Qt.PenCapStyle.FlatCap))
        painter.drawPolyline(line)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ink)
        painter.drawEllipse(line.first(), 2.6, 2.6)


def draw_arcs(painter: QPainter, camera: Camera, book: Rulebook, ship: Ship, pose: Pose, colour: QColor) -> None:
    """Each working gun's field of fire, with the last range of its short, medium and long bands."""
    fields = {
        (0 if arc == "turret" else MIDDLES[arc], 360 if arc == "turret" else arc_width(book, gun), ranges[1:])
        for gun in ship.craft.guns.values()
        if (ranges := gun.weapon.range) and not ship.condition.gun_fault(gun)
        for arc in gun.arcs
    }
    centre = camera.to_screen(point_of(pose))
    for index, (middle, width, bands) in enumerate(sorted(fields)):
        start = 90 - pose.heading - middle - width / 2
        for band, last in enumerate(bands):
            # A range rounds to the nearest, so a band ends half a unit past its number.
            reach = (last + 0.5) * camera.scale
            rim = QPainterPath()
            rim.arcMoveTo(square(centre, reach), start)
            rim.arcTo(square(centre, reach), start, width)
            sector = QPainterPath(rim)
            if width < 360:
                sector.lineTo(centre)
                sector.closeSubpath()
            painter.fillPath(sector, faded(colour, 0.05 / len(fields)))
            longest = band == len(bands) - 1
            pen = QPen(faded(colour, 0.4), 1, Qt.PenStyle.SolidLine if longest else Qt.PenStyle.DashLine)
            painter.strokePath(sector if longest else rim, pen)
            if reach > 30:
                at = centre + heading(pose.heading + middle + (width / 2 - 9) * (-1) ** index) * (reach - 8)
                tag(painter, at, str(last), colour, theme().colour("space"), 10)


def draw_shield_arcs(painter: QPainter, centre: QPointF, radius: float, ship: Ship, degrees: float) -> None:
    for arc, dice in ship.round.plan.shields.items() if ship.round.shields_up else ():
        painter.setPen(QPen(theme().colour("accent", 0.9), min(4, 1 + dice), c=Qt.PenCapStyle.FlatCap))
        painter.drawArc(square(centre, radius), round((90 - degrees - MIDDLES[arc] - 40) * 16), 80 * 16)


def draw_sights(painter: QPainter, centre: QPointF, radius: float, colour: QColor) -> None:
    """Four corners round the target."""
    painter.setPen(QPen(colour, 1.8))
    for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
        corner = centre + QPointF(x, y) * radius
        for ends in pairwise((corner - QPointF(6 * x, 0), corner, corner - QPointF(0, 6 * y))):
            painter.drawLine(QLineF(*ends))


def card_area(lines: Sequence[tuple[str, str]], camera: Camera, beside: QPointF, clear: Sequence[QPointF]) -> QRectF:
    """Near a point and within the picture, where it covers the fewest of the points that should stay clear."""
    boxes = [_box(text, index) for index, (text, _) in enumerate(lines)]
    width, height = max(box.width() for box in boxes), sum(box.height() for box in boxes)
    width, height = width + 2 * _CARD_PADDING + 2, height + 2 * _CARD_PADDING
    places = []
    for gap in (26, 70):
        for x, y in ((1, 1), (1, -1), (-1, 1), (-1, -1), (0, 1), (0, -1), (1, 0), (-1, 0)):
            left = beside.x() + x * (gap + width / 2) - width / 2
            top = beside.y() + y * (gap + height / 2) - height / 2
            left, top = max(4, min(left, camera.width - width - 4)), max(26, min(top, camera.height - height - 4))
            places.append(QRectF(left, top, width, height))
    return min(places, key=lambda area: sum(map(area.adjusted(-18, -18, 18, 18).contains, (*clear, *[beside] * 9))))


def draw_card(painter: QPainter, area: QRectF, lines: Sequence[tuple[str, str]]) -> None:
    """Each line has the name of its colour. The first is the headline."""
    painter.setPen(QPen(theme().colour(lines[0][1], 0.8), 1))
    painter.setBrush(theme().colour("panel", 0.9))
    painter.drawRoundedRect(area, 5, 5)
    top = area.top() + _CARD_PADDING
    for index, (text, role) in enumerate(lines):
        height = _box(text, index).height()
        painter.setFont(font(11 if index else 14, not index))
        painter.setPen(theme().colour(role))
        painter.drawText(QRectF(area.left() + _CARD_PADDING, top, _CARD_WIDTH, height), Qt.TextFlag.TextWordWrap, text)
        top += height


def _box(text: str, index: int) -> QRectF:
    metrics = QFontMetricsF(font(11 if index else 14, not index))
    return metrics.boundingRect(QRectF(0, 0, _CARD_WIDTH, 999), Qt.TextFlag.TextWordWrap, text)
