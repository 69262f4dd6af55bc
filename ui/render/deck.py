"""A deck plan: floor, walls, doors, cover and vehicles. Every state has a shape of its own as well as a colour."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from math import ceil, dist, floor

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPainterPathStroker, QPen, QPolygonF

from desktop.scenario.deck_plan import HALF_WALL, DeckPlan, deck_plan
from desktop.scenario.deck_things import Cover, DeckThing, Door, DoorState, Vehicle, Wall
from desktop.scenario.maps import Map
from desktop.space.grid import Point
from desktop.space.walls import sides
from ui.render.camera import Camera, extent
from ui.render.grid import GRID_FROM
from ui.render.look import Look
from ui.render.text import tag
from ui.theme import Theme, faded

_COLOURS = {
    "dark": {
        "outside": "#101624",
        "floor": "#232d40",
        "seam": "#8fa3c8",
        "wall": "#aebbd3",
        "door": "#e8b84a",
        "low": "#5d5240",
        "high": "#66748f",
        "rim": "#c3b596",
        "vehicle": "#3f7468",
    },
    "light": {
        "outside": "#e6eaf1",
        "floor": "#ffffff",
        "seam": "#4d5a73",
        "wall": "#273249",
        "door": "#d99a14",
        "low": "#ecdfc3",
        "high": "#97a3ba",
        "rim": "#6f5d38",
        "vehicle": "#9fd0c1",
    },
}
# Finding the rooms among more walls than this would hold up each edit, so then all of the map is floor.
_MOST_FOR_ROOMS = 400
_NAMES_FROM = 24


def deck_colour(theme: Theme, part: str, alpha: float = 1.0) -> QColor:
    return faded(QColor(_COLOURS[theme.name][part]), alpha)


def pixel(camera: Camera, point: Point) -> QPointF:
    return camera.to_screen(QPointF(*point))


def draw_floor(painter: QPainter, camera: Camera, plan: Map, look: Look) -> None:
    theme, rooms = look.theme, _rooms(deck_plan(plan), plan.size)
    painter.fillRect(camera.frame, theme.colour("space"))
    whole = camera.frame if plan.floating else camera.screen_area(extent(plan)).intersected(camera.frame)
    painter.fillRect(whole, deck_colour(theme, "outside" if rooms else "floor"))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(deck_colour(theme, "floor"))
    for room in rooms:
        painter.drawPolygon(QPolygonF([pixel(camera, corner) for corner in room]))


def draw_plating(painter: QPainter, camera: Camera, plan: Map, look: Look) -> None:
    """The grid, with every fifth line stronger so that distances can be counted."""
    seen = QRectF(camera.to_plane(camera.frame.topLeft()), camera.to_plane(camera.frame.bottomRight()))
    seen = seen if plan.floating else seen.intersected(extent(plan))
    for step in (plan.grid_spacing, 5 * plan.grid_spacing):
        if step * camera.scale >= GRID_FROM and not seen.isEmpty():
            across = (n * step for n in range(ceil(seen.left() / step), floor(seen.right() / step) + 1))
            down = (n * step for n in range(ceil(seen.top() / step), floor(seen.bottom() / step) + 1))
            lines = [((x, seen.top()), (x, seen.bottom())) for x in across]
            lines += [((seen.left(), y), (seen.right(), y)) for y in down]
            painter.setPen(QPen(deck_colour(look.theme, "seam", 0.13), 1))
            painter.drawLines([QLineF(pixel(camera, a), pixel(camera, b)) for a, b in lines])


def draw_fittings(painter: QPainter, camera: Camera, plan: Map, look: Look) -> None:
    """All that stands on the floor. A battle hides the doors and vehicles, and draws them as they now are."""
    theme = look.theme

    def shown(thing: Door | Cover | Vehicle) -> bool:
        reach = (thing.width + getattr(thing, "length", 0)) * camera.scale + 80
        return thing.id not in look.hidden and camera.sees(pixel(camera, thing.at[:2]), reach)

    for piece in filter(shown, plan.cover):
        draw_cover(painter, camera, piece, theme)
    draw_walls(painter, camera, [piece for piece, _ in deck_plan(plan).pieces], deck_colour(theme, "wall"))
    for door in filter(shown, plan.doors):
        draw_door(painter, camera, door, door.state, theme)
    for vehicle in filter(shown, plan.vehicles):
        draw_vehicle(painter, camera, vehicle, theme)
    if look.names and camera.scale >= _NAMES_FROM:
        for each in filter(shown, plan.vehicles):
            tag(painter, pixel(camera, each.at[:2]), each.label, theme.colour("text"), theme.colour("space", 0.6), 10)


def draw_walls(painter: QPainter, camera: Camera, lines: list[tuple[Point, Point]], colour: QColor) -> None:
    painter.setPen(QPen(colour, _thickness(camera), c=Qt.PenCapStyle.SquareCap))
    painter.drawLines([QLineF(pixel(camera, start), pixel(camera, end)) for start, end in lines])


def draw_door(painter: QPainter, camera: Camera, door: Door, state: DoorState, theme: Theme) -> None:
    """Two leaves that meet when it is shut, and are drawn back when it is open. A locked one has a bolt."""
    half, thick = door.width * camera.scale / 2, max(3.0, 0.3 * camera.scale)
    colour = theme.colour("danger") if state == "locked" else deck_colour(theme, "door")
    leaf = half * 0.25 if state == "open" else half
    with _about(painter, camera, door):
        if state == "open":
            painter.setPen(QPen(colour, 1, Qt.PenStyle.DotLine))
            painter.drawLine(QLineF(-half, 0, half, 0))
        painter.setPen(QPen(theme.colour("space"), 1) if thick > 4 else Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        for left in (-half, half - leaf):
            painter.drawRect(QRectF(left, -thick / 2, leaf, thick))
        if state == "locked":
            bolt = thick * 1.1
            painter.drawPolygon(QPolygonF([QPointF(*p) * bolt for p in ((0, -1), (1, 0), (0, 1), (-1, 0))]))
            painter.setBrush(theme.colour("space"))
            painter.drawEllipse(QPointF(), bolt * 0.25, bolt * 0.25)


def draw_cover(painter: QPainter, camera: Camera, piece: Cover, theme: Theme) -> None:
    """Low cover has slats, and high cover a heavy rim and a cross."""
    box, high = _box(camera, piece), piece.height == "high"
    with _about(painter, camera, piece):
        rim = deck_colour(theme, "wall" if high else "rim")
        painter.setPen(QPen(rim, min(2.0, camera.scale / 8) if high else 1, j=Qt.PenJoinStyle.MiterJoin))
        painter.setBrush(deck_colour(theme, piece.height))
        painter.drawRect(box)
        painter.setPen(QPen(faded(rim, 0.6), 1))
        if high:
            painter.drawLines([QLineF(box.topLeft(), box.bottomRight()), QLineF(box.topRight(), box.bottomLeft())])
        elif camera.scale >= 10:
            slats = max(2, round(2 * piece.width))
            across = (box.left() + box.width() * n / slats for n in range(1, slats))
            painter.drawLines([QLineF(x, box.top(), x, box.bottom()) for x in across])


def draw_vehicle(painter: QPainter, camera: Camera, vehicle: Vehicle, theme: Theme) -> None:
    box = _box(camera, vehicle)
    wide, long, ink = box.width(), box.height(), deck_colour(theme, "wall")
    with _about(painter, camera, vehicle):
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ink)
        for top in (-0.38, 0.16):
            painter.drawRoundedRect(QRectF(box.left(), top * long, wide, 0.22 * long), 2, 2)
        painter.setPen(QPen(ink, 1.2))
        painter.setBrush(deck_colour(theme, "vehicle"))
        body = (-0.26, -0.5), (0.26, -0.5), (0.42, -0.36), (0.42, 0.5), (-0.42, 0.5), (-0.42, -0.36)
        painter.drawPolygon(QPolygonF([QPointF(x * wide, y * long) for x, y in body]))
        painter.setBrush(theme.colour("space", 0.75))
        screen = (-0.22, -0.36), (0.22, -0.36), (0.32, -0.2), (-0.32, -0.2)
        painter.drawPolygon(QPolygonF([QPointF(x * wide, y * long) for x, y in screen]))


def draw_deck_thing(painter: QPainter, camera: Camera, thing: DeckThing, theme: Theme) -> None:
    if isinstance(thing, Wall):
        draw_walls(painter, camera, [thing.ends], deck_colour(theme, "wall"))
    elif isinstance(thing, Door):
        draw_door(painter, camera, thing, thing.state, theme)
    elif isinstance(thing, Cover):
        draw_cover(painter, camera, thing, theme)
    else:
        draw_vehicle(painter, camera, thing, theme)


def outline_of(camera: Camera, thing: DeckThing, margin: float = 3) -> QPolygonF:
    """Round a thing as it is drawn, `margin` pixels out."""
    if isinstance(thing, Cover | Vehicle):
        spare = min(2 * margin / camera.scale, 20 - min(20, max(thing.width, thing.length)))
        grown = replace(thing, width=thing.width + spare, length=thing.length + spare)
        return QPolygonF([pixel(camera, corner) for corner in grown.corners])
    line = QLineF(*(pixel(camera, end) for end in thing.ends))
    ahead = (line.p2() - line.p1()) / line.length() * (_thickness(camera) / 2 + margin)
    aside = QPointF(-ahead.y(), ahead.x())
    start, end = line.p1() - ahead, line.p2() + ahead
    return QPolygonF([start + aside, end + aside, end - aside, start - aside])


def _thickness(camera: Camera) -> float:
    return max(2 * HALF_WALL * camera.scale, min(3.0, max(1.2, camera.scale / 3)))


def _box(camera: Camera, thing: Cover | Vehicle) -> QRectF:
    wide, long = thing.width * camera.scale, thing.length * camera.scale
    return QRectF(-wide / 2, -long / 2, wide, long)


@contextmanager
def _about(painter: QPainter, camera: Camera, thing: Door | Cover | Vehicle) -> Iterator[None]:
    painter.save()
    painter.translate(pixel(camera, thing.at[:2]))
    painter.rotate(thing.heading)
    yield
    painter.restore()


@lru_cache(maxsize=8)
def _rooms(plan: DeckPlan, size: Point) -> list[list[Point]]:
    """The outline of each space that walls and doors close in, perhaps with an edge of the map, as at an airlock."""
    if len(plan.walls) > _MOST_FOR_ROOMS:
        return []
    lines = [*(wall.ends for wall in plan.walls), *(door.ends for door in plan.doors.values())]
    corners = (0, 0), (size[0], 0), size, (0, size[1])
    # What reaches a corner of the map is the outside.
    holes = _holes([*lines, *sides(corners)])
    return _holes(lines) + [hole for hole in holes if all(dist(at, corner) > 0.5 for at in hole for corner in corners)]


def _holes(ends: list[tuple[Point, Point]]) -> list[list[Point]]:
    lines, stroker = QPainterPath(), QPainterPathStroker()
    for start, end in ends:
        lines.moveTo(*start)
        lines.lineTo(*end)
    stroker.setWidth(1.5 * HALF_WALL)
    solid = stroker.createStroke(lines).simplified()
    outlines = solid.toSubpathPolygons()
    # A room is a hole in the walls, and so lies within another outline.
    return [
        [(corner.x(), corner.y()) for corner in each.toList()]
        for each in outlines
        if any(other is not each and other.containsPoint(each.first(), Qt.FillRule.OddEvenFill) for other in outlines)
    ]
