"""What stays still on a map: stars, the grid, planets and moons."""

from math import ceil, floor
from random import Random

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QRadialGradient

from desktop.scenario.maps import HexMap
from desktop.space.hexes import Hex
from desktop.space.sight import Body
from ui.render.camera import COLUMN_PITCH, CORNERS, Camera, extent
from ui.render.text import font, level_text, tag
from ui.theme import Theme, faded

# Below these sizes in pixels, the grid and its numbers are only clutter.
GRID_FROM, NUMBERS_FROM = 6, 52
_BODY_COLOURS = {"moon": "#b9bdc7", "planet": "#4f9fc9", "gas giant": "#d9a066"}
_STAR_FIELD = 900


def draw_space(painter: QPainter, camera: Camera, hex_map: HexMap, theme: Theme) -> None:
    painter.fillRect(camera.frame, theme.colour("space"))
    _draw_stars(painter, camera, theme)
    if camera.scale >= GRID_FROM:
        _draw_grid(painter, camera, hex_map, theme)
    if not hex_map.floating:
        area = extent(hex_map)
        painter.setPen(QPen(theme.colour("border"), 1.5, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        edge = QRectF(camera.to_screen(area.topLeft()), camera.to_screen(area.bottomRight()))
        painter.drawRect(edge.intersected(camera.frame.adjusted(-9, -9, 9, 9)))
    for body in hex_map.bodies:
        centre, radius = camera.pixel(body.place.hex), max(4.0, float(body.radius) * camera.scale)
        draw_body(painter, centre, radius, body)
        name = body.name or body.kind.capitalize()
        text = f"{name} {level_text(body.place.level)}" if body.place.level else name
        tag(painter, centre + QPointF(0, radius + 10), text, theme.colour("muted"), theme.colour("space", 0.7), 10)


def _draw_stars(painter: QPainter, camera: Camera, theme: Theme) -> None:
    random = Random(1)
    painter.setPen(Qt.PenStyle.NoPen)
    for colour, x, y in ((theme.side(0), 0.2, 0.25), (theme.colour("override"), 0.85, 0.8)):
        haze = QRadialGradient(QPointF(camera.width * x, camera.height * y), camera.width * 0.55)
        haze.setColorAt(0, faded(colour, 0.09))
        haze.setColorAt(1, faded(colour, 0))
        painter.fillRect(camera.frame, haze)
    for _ in range(170):
        # Stars drift more slowly than the map, so that they read as far away.
        drift, size = random.uniform(1, 4), random.uniform(0.4, 1.1)
        x, y = ((random.uniform(0, _STAR_FIELD) - along * drift) % _STAR_FIELD for along in (camera.x, camera.y))
        painter.setBrush(theme.colour("star", random.uniform(0.2, 0.7)))
        for left in range(0, ceil(camera.width), _STAR_FIELD):
            for top in range(0, ceil(camera.height), _STAR_FIELD):
                painter.drawEllipse(QPointF(left + x, top + y), size, size)


def _draw_grid(painter: QPainter, camera: Camera, hex_map: HexMap, theme: Theme) -> None:
    first, last = camera.to_plane(camera.frame.topLeft()), camera.to_plane(camera.frame.bottomRight())
    columns = range(floor(first.x() / COLUMN_PITCH) - 1, ceil(last.x() / COLUMN_PITCH) + 2)
    rows = range(floor(first.y()) - 1, ceil(last.y()) + 2)
    corners = [corner * camera.scale for corner in CORNERS]
    sides = [QLineF(corners[n], corners[(n + 1) % 6]) for n in range(6)]
    lines, hexes = [], [Hex.at(column, row) for column in columns for row in rows]
    hexes = [hex for hex in hexes if not hex_map.edge_crossed(hex)]
    for hex in hexes:
        # A hex draws its top three sides; its neighbours draw the rest, unless it has none there.
        inner = hex_map.floating or (1 < hex.column < hex_map.columns and hex.row < hex_map.rows)
        centre = camera.pixel(hex)
        lines += [side.translated(centre) for side in sides[3 * inner :]]
    painter.setPen(QPen(theme.colour("grid"), 1))
    painter.drawLines(lines)
    if camera.scale >= NUMBERS_FROM:
        painter.setFont(font(min(12, camera.scale / 5.2)))
        painter.setPen(theme.colour("muted", 0.45))
        for hex in hexes:
            top = camera.pixel(hex) - QPointF(40, camera.scale * 0.48)
            painter.drawText(QRectF(top.x(), top.y(), 80, 16), Qt.AlignmentFlag.AlignHCenter, hex.name)


def draw_body(painter: QPainter, centre: QPointF, radius: float, body: Body) -> None:
    colour = QColor(_BODY_COLOURS[body.kind])
    glow = QRadialGradient(centre, radius * 1.5)
    glow.setColorAt(0.6, faded(colour, 0.3))
    glow.setColorAt(1, faded(colour, 0))
    lit = QRadialGradient(centre - QPointF(radius, radius) * 0.4, radius * 1.5)
    lit.setColorAt(0, colour.lighter(125))
    lit.setColorAt(1, colour.darker(380))
    painter.setPen(Qt.PenStyle.NoPen)
    for brush, size in ((glow, radius * 1.5), (lit, radius)):
        painter.setBrush(brush)
        painter.drawEllipse(centre, size, size)
