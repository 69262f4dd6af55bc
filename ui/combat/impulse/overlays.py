"""Courses, plots, missiles and the ghosts of legal moves."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from desktop.rules.impulse.course import track
from desktop.rules.impulse.movement import Helm, fly, move_start, next_move
from desktop.rules.impulse.plotting import PlottedMove
from desktop.rules.impulse.world import Flight, Manoeuvre, Ship, time_at
from ui.combat.hexes import marks
from ui.render.camera import Camera, heading
from ui.render.counters import draw_arrow
from ui.render.text import level_text, tag
from ui.theme import faded, theme

# Where each ghost stands: degrees from the bow, and the share of the way to the next hex.
_GHOST_PLACES = {
    Manoeuvre.AHEAD: (0, 1.0),
    Manoeuvre.SLIP_LEFT: (-45, 1.0),
    Manoeuvre.SLIP_RIGHT: (45, 1.0),
    Manoeuvre.TURN_LEFT: (-75, 1.0),
    Manoeuvre.TURN_RIGHT: (75, 1.0),
    Manoeuvre.SLANT_UP: (-14, 1.5),
    Manoeuvre.SLANT_DOWN: (14, 1.5),
    Manoeuvre.CLIMB: (-120, 0.9),
    Manoeuvre.DIVE: (120, 0.9),
    Manoeuvre.HOLD: (180, 0.9),
}


@dataclass(frozen=True)
class Ghost:
    manoeuvre: Manoeuvre
    pixel: QPointF
    after: Flight
    hazard: str | None
    degrees: int


def ghosts(camera: Camera, helm: Helm, ship: Ship, now: int, options: Iterable[Manoeuvre]) -> list[Ghost]:
    start, made = move_start(ship, now), []
    for manoeuvre in options:
        pixel = marks.ghost_pixel(camera, start.hex, start.heading, *_GHOST_PLACES[manoeuvre])
        made.append(
            Ghost(manoeuvre, pixel, after := fly(start, manoeuvre), helm.hazard(after), camera.degrees(after.facing))
        )
    return made


def draw_ghost(painter: QPainter, ghost: Ghost, ship: Ship, colour: QColor, pointed: bool) -> None:
    colour = theme().colour("danger") if ghost.hazard else colour
    rise = ghost.after.level - ship.flight.level
    mark = "!" if ghost.hazard else "▲" if rise > 0 else "▼" if rise else ""
    marks.draw_ghost(painter, ghost.pixel, ghost.degrees, ship.design.outline, colour, pointed, mark)


def draw_course(
    painter: QPainter,
    camera: Camera,
    ship: Ship,
    start: Flight,
    course: Sequence[Manoeuvre],
    last_move: int | None,
    colour: QColor,
) -> None:
    """A course. Given `last_move`, the latest impulse that the unit is done with, it also says when it ends."""
    flights = track(start, course)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(colour, 1.8, Qt.PenStyle.DashLine))
    painter.drawPolyline(QPolygonF([camera.pixel(flight.hex) for flight in (start, *flights)]))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    arrival = last_move
    for flight in flights:
        arrival = None if arrival is None else next_move(ship, arrival)
        painter.drawEllipse(camera.pixel(flight.hex), *(4.0 if flight.climbed else 2.0,) * 2)
    end = flights[-1]
    draw_arrow(painter, camera.pixel(end.hex), 9, camera.degrees(end.facing))
    words = [level_text(end.level)] * (end.level != start.level) + ([f"at {time_at(arrival)}"] if arrival else [])
    if words:
        tag(painter, camera.pixel(end.hex) + QPointF(0, 19), " ".join(words), colour, theme().colour("space", 0.8), 10)


def draw_seeker(painter: QPainter, pixel: QPointF, size: float, degrees: float, colour: QColor, aimed_at: bool) -> None:
    """A dart with a flame behind it, and a ring when it is the target."""
    ahead = heading(degrees) * size
    painter.setPen(QPen(faded(theme().colour("warning"), 0.7), 2, c=Qt.PenCapStyle.RoundCap))
    painter.drawLine(pixel - ahead * 0.8, pixel - ahead * 1.5)
    painter.setPen(QPen(theme().colour("space"), 1))
    painter.setBrush(colour)
    corners = ((0, 1.0), (125, 0.35), (150, 0.95), (180, 0.6), (210, 0.95), (235, 0.35))
    painter.drawPolygon(QPolygonF([pixel + heading(degrees + angle) * size * reach for angle, reach in corners]))
    if aimed_at:
        painter.setPen(QPen(theme().colour("text"), 1.2, Qt.PenStyle.DashLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(pixel, size * 1.4, size * 1.4)


def draw_plot(
    painter: QPainter, camera: Camera, start: Flight, moves: Sequence[PlottedMove], written: int, colour: QColor
) -> None:
    """What is written of a preplotted path, and more faintly the rest, which is flown straight."""
    points = [camera.pixel(flight.hex) for flight in (start, *(move.after for move in moves))]
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(faded(colour, 0.6), 1.5, Qt.PenStyle.DotLine))
    painter.drawPolyline(QPolygonF(points[written:]))
    painter.setPen(QPen(colour, 2.2))
    painter.drawPolyline(QPolygonF(points[: written + 1]))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    for point in points[1 : written + 1]:
        painter.drawEllipse(point, 2.6, 2.6)
    for move in [*moves[:written][-1:], *moves[written:][-1:]]:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        draw_arrow(painter, pixel := camera.pixel(move.after.hex), 9, camera.degrees(move.after.facing))
        level = f"{level_text(move.after.level)} " * (move.after.level != start.level)
        tag(painter, pixel + QPointF(0, 19), f"{level}at {time_at(move.at)}", colour, theme().colour("space", 0.8), 10)
