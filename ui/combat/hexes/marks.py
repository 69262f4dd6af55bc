"""What is drawn round the counters: arcs, trails, paths, ghosts, wrecks and names."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, Protocol

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from desktop.scenario.battlefield import HexField
from desktop.space.altitude import Place
from desktop.space.hexes import Hex
from desktop.space.sight import Body, blocker
from ui.render.camera import Camera, heading
from ui.render.counters import Outline, draw_hull
from ui.render.text import tag, tag_area, write
from ui.theme import faded, theme

ARC_REACH = 8
TRAIL_STEPS = 20
# With more units than this on the map, trails are short and a name is left out sooner than printed over another.
CROWD = 8
GHOST_RADIUS = 10.0
# Ghosts stand at least this many pixels from their unit, so that each can be clicked at any zoom.
_GHOST_REACH = 46.0


class Mounted(Protocol):
    def covers(self, bearing: int | None, /) -> bool: ...
    def __hash__(self) -> int: ...


class Gun(NamedTuple):
    mount: Mounted
    reach: int


@lru_cache(maxsize=8)
def weapons_bearing(place: Place, facing: int, guns: tuple[Gun, ...], bodies: tuple[Body, ...]) -> dict[Hex, int]:
    """For each nearby hex in sight at the unit's level, how many of its weapons bear and reach there."""
    span = range(-ARC_REACH, ARC_REACH + 1)
    nearby = (Hex(place.hex.q + q, place.hex.r + r) for q in span for r in span if abs(q + r) <= ARC_REACH and (q or r))
    lines = ((hex, place.hex.bearing(hex, facing), place.hex.distance(hex)) for hex in nearby)
    counts = {hex: sum(far <= gun.reach and gun.mount.covers(way) for gun in guns) for hex, way, far in lines}
    return {
        hex: count for hex, count in counts.items() if count and not blocker(place, Place(hex, place.level), bodies)
    }


def draw_arcs(
    painter: QPainter, camera: Camera, field: HexField, place: Place, facing: int, guns: tuple[Gun, ...], colour: QColor
) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    for hex, count in weapons_bearing(place, facing, guns, field.bodies).items():
        if not field.edge_crossed(hex):
            painter.setBrush(faded(colour, 0.02 + 0.13 * count / len(guns)))
            painter.drawPolygon(camera.outline(hex))


def draw_trail(painter: QPainter, points: Sequence[QPointF], colour: QColor) -> None:
    for index, (start, end) in enumerate(pairwise(points), 1):
        painter.setPen(QPen(faded(colour, 0.06 + 0.5 * index / len(points)), 2.2, c=Qt.PenCapStyle.FlatCap))
        painter.drawLine(start, end)


def draw_link(painter: QPainter, start: QPointF, end: QPointF, colour: QColor, style: Qt.PenStyle) -> None:
    painter.setPen(QPen(colour, 1, style))
    painter.drawLine(start, end)


def draw_sight_line(painter: QPainter, camera: Camera, field: HexField, start: Place, end: Place) -> None:
    colour = theme().colour("danger" if blocker(start, end, field.bodies) else "muted", 0.5)
    draw_link(painter, camera.pixel(start.hex), camera.pixel(end.hex), colour, Qt.PenStyle.DotLine)


def draw_halo(painter: QPainter, pixel: QPointF, radius: float, side: int) -> None:
    """Behind a counter that is selected."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(theme().side(side), 0.22))
    painter.drawEllipse(pixel, radius * 1.6, radius * 1.6)


def draw_pointed_hex(painter: QPainter, camera: Camera, hex: Hex, reachable: bool) -> None:
    painter.setPen(QPen(theme().colour("text" if reachable else "danger", 0.7), 1.2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPolygon(camera.outline(hex))


def ghost_pixel(camera: Camera, hex: Hex, facing: int, degrees: float, share: float) -> QPointF:
    """So many degrees from the bow, and such a share of the way to the next hex."""
    return camera.pixel(hex) + heading(camera.degrees(facing) + degrees) * max(camera.scale, _GHOST_REACH) * share


def draw_ghost(
    painter: QPainter, pixel: QPointF, degrees: float, outline: Outline, colour: QColor, pointed: bool, mark: str = ""
) -> None:
    """A move that can be clicked: the hull as it would then face, or else a mark."""
    painter.setPen(QPen(colour, 2 if pointed else 1, Qt.PenStyle.SolidLine if pointed else Qt.PenStyle.DashLine))
    painter.setBrush(theme().colour("raised" if pointed else "space", 0.9))
    painter.drawEllipse(pixel, GHOST_RADIUS + 1, GHOST_RADIUS + 1)
    if mark:
        write(painter, tag_area(pixel, mark), mark, colour, 12, bold=True)
    else:
        draw_hull(painter, pixel, GHOST_RADIUS - 1, degrees, outline, faded(colour, 0.8))


def draw_absent(
    painter: QPainter, pixel: QPointF, radius: float, degrees: float, outline: Outline, text: str, due: int | None
) -> None:
    """A wreck, or with the side that is `due`, the place where a unit will enter."""
    colour = theme().colour("muted", 0.35) if due is None else faded(theme().side(due), 0.3)
    draw_hull(painter, pixel, radius * 0.7, degrees, outline, colour)
    if text:
        tag(painter, pixel + QPointF(0, radius + 7), text, theme().colour("muted"), theme().colour("space", 0.5), 10)


class Names:
    """Each name goes astern of its counter, or wherever else it covers nothing."""

    def __init__(
        self, painter: QPainter, camera: Camera, radius: float, counters: Iterable[QPointF], ghosts: Iterable[QPointF]
    ) -> None:
        self._painter, self._bottom, self._radius = painter, camera.frame.height(), radius
        self._taken = [QRectF(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius) for at in counters]
        self._taken += [tag_area(ghost, "MM", 16) for ghost in ghosts]

    def draw(self, text: str, pixel: QPointF, degrees: float, side: int, dispensable: bool) -> None:
        """A `dispensable` name is left out unless there is room right by its counter."""
        radius, painter, astern = self._radius, self._painter, 1 if heading(degrees).y() < 0 else -1
        spots = [
            pixel + QPointF(0, way * (radius * 1.45 + 9 + 16 * step))
            for step in range(1 if dispensable else 4)
            for way in (astern, -astern)
        ]
        in_view = (at for at in spots if 8 < at.y() < self._bottom - 8)
        spot = next((at for at in in_view if not any(map(tag_area(at, text).intersects, self._taken))), None)
        if dispensable and spot is None:
            return
        spot = spot or spots[0]
        self._taken.append(tag_area(spot, text))
        if spot not in spots[:2]:
            # So far from its counter, it would be read as a neighbour's.
            painter.setPen(QPen(faded(theme().side(side), 0.6), 1))
            down = 1 if spot.y() > pixel.y() else -1
            painter.drawLine(pixel + QPointF(0, down * radius), spot - QPointF(0, down * 8))
        tag(painter, spot, text, theme().side(side), theme().colour("space", 0.75))
