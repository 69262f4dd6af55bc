"""A campaign's sector: lanes, and systems with their income, shipyards, homes and owners."""

from collections.abc import Mapping
from math import dist
from random import Random
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF, QRadialGradient

from desktop.scenario.maps import Lane, Map, StarSystem
from ui.render.camera import Camera, extent, heading, length
from ui.render.counters import draw_base
from ui.render.look import Look
from ui.render.space import draw_body
from ui.render.text import tag, tag_area, write
from ui.theme import Theme, faded

# Under these radii in pixels, a system loses its figures, then its name and scenery.
_FIGURES_FROM, _NAMES_FROM = 10, 7
_LANE_REACH = 7


class Claim(NamedTuple):
    """What a viewer knows of a system."""

    # The index of the side whose colour and shape it has.
    owner: int | None = None
    scouted: bool = True
    # The turn on which it was last seen, if it is out of sight now.
    last_seen: int | None = None


def system_radius(camera: Camera) -> float:
    return max(2.5, min(24.0, camera.scale * 1.55))


def system_pixel(camera: Camera, system: StarSystem) -> QPointF:
    return camera.to_screen(QPointF(system.at.x, system.at.y))


def sector_extent(plan: Map, margin: float = 4.5) -> QRectF:
    """The part of the plane that has the systems and their names."""
    points = QPolygonF([QPointF(system.at.x, system.at.y) for system in plan.systems])
    return points.boundingRect().adjusted(-margin, -margin, margin, margin) if plan.systems else extent(plan)


def system_at(camera: Camera, plan: Map, pixel: QPointF) -> StarSystem | None:
    point = camera.to_plane(pixel)
    nearest = min(plan.systems, key=lambda each: dist(each.at[:2], (point.x(), point.y())), default=None)
    return nearest if nearest and length(system_pixel(camera, nearest) - pixel) <= system_radius(camera) + 7 else None


def lane_at(camera: Camera, plan: Map, pixel: QPointF) -> Lane | None:
    def away(line: QLineF) -> float:
        along = line.p2() - line.p1()
        share = QPointF.dotProduct(pixel - line.p1(), along) / (QPointF.dotProduct(along, along) or 1)
        return length(line.pointAt(max(0.0, min(1.0, share))) - pixel)

    near = {lane: reach for lane, line in lane_lines(camera, plan).items() if (reach := away(line)) <= _LANE_REACH}
    return min(near, key=near.__getitem__, default=None)


def lane_lines(camera: Camera, plan: Map) -> dict[Lane, QLineF]:
    pixels = {system.id: system_pixel(camera, system) for system in plan.systems}
    lanes = (lane for lane in plan.lanes if lane.one in pixels and lane.other in pixels)
    return {lane: QLineF(pixels[lane.one], pixels[lane.other]) for lane in lanes}


def draw_sector(
    painter: QPainter, camera: Camera, plan: Map, look: Look, claims: Mapping[str, Claim] | None = None
) -> None:
    """Over `draw_space`. With no `claims`, all is known and each home is its faction's; with them, the rest is not."""
    if claims is None:
        claims = {each.id: Claim(None if each.home is None else each.home - 1) for each in plan.systems}
    theme, radius, unknown = look.theme, system_radius(camera), Claim(scouted=False)
    placed = ((system, system_pixel(camera, system)) for system in plan.systems if system.id not in look.hidden)
    seen = [(system, at, claims.get(system.id, unknown)) for system, at in placed if camera.sees(at, 120)]
    painter.save()
    for _, centre, claim in seen if not look.vector else ():
        if claim.owner is not None:
            _glow(painter, centre, radius * 4.2, theme.side(claim.owner), 0.13 if claim.last_seen else 0.26)
    for lane, line in lane_lines(camera, plan).items():
        one, other = claims.get(lane.one, unknown), claims.get(lane.other, unknown)
        held = one.owner is not None and one.owner == other.owner
        colour = faded(theme.side(one.owner or 0), 0.6) if held else theme.colour("muted", 0.42)
        style = Qt.PenStyle.SolidLine if one.scouted or other.scouted else Qt.PenStyle.DotLine
        painter.setPen(QPen(colour, max(1.0, radius / (7 if held else 11)), style))
        painter.drawLine(line)
    for system, centre, claim in seen:
        _draw_system(painter, centre, radius, system, claim, theme)
    for system, centre, claim in seen if look.names and radius >= _NAMES_FROM else ():
        _draw_caption(painter, centre, radius, system, claim, theme)
    painter.restore()


def _glow(painter: QPainter, centre: QPointF, radius: float, colour: QColor, strength: float) -> None:
    glow = QRadialGradient(centre, radius)
    glow.setColorAt(0.15, faded(colour, strength))
    glow.setColorAt(1, faded(colour, 0))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(glow)
    painter.drawEllipse(centre, radius, radius)


def _draw_system(
    painter: QPainter, centre: QPointF, radius: float, system: StarSystem, claim: Claim, theme: Theme
) -> None:
    """An owner's ring has its side's shape. Nobody's has none, so that it cannot be taken for the first side's."""
    current = claim.scouted and not claim.last_seen
    painter.setBrush(theme.colour("space"))
    if claim.owner is not None:
        style = Qt.PenStyle.SolidLine if current else Qt.PenStyle.DashLine
        painter.setPen(QPen(theme.side(claim.owner), max(1.3, radius / 7), style))
        draw_base(painter, centre, radius, claim.owner)
    else:
        painter.setPen(Qt.PenStyle.NoPen if claim.scouted else QPen(theme.colour("muted"), 1, Qt.PenStyle.DotLine))
        painter.drawEllipse(centre, radius * 0.8, radius * 0.8)
    if radius < _NAMES_FROM:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("muted") if claim.owner is None else theme.side(claim.owner))
        painter.drawEllipse(centre, radius * 0.55, radius * 0.55)
    elif claim.scouted:
        painter.setOpacity(1 if current else 0.5)
        _draw_scenery(painter, centre, radius * 0.6, system, theme)
        painter.setOpacity(1)
    else:
        write(painter, QRectF(centre.x() - 20, centre.y() - 20, 40, 40), "?", theme.colour("muted"), radius, True)
    if system.home is not None:
        size = max(3.0, radius * 0.42)
        draw_home(painter, centre - QPointF(0, radius * 1.15 + size * 0.5), size, theme.side(system.home - 1), theme)


def _draw_scenery(painter: QPainter, centre: QPointF, radius: float, system: StarSystem, theme: Theme) -> None:
    random = Random(system.id)
    painter.setPen(Qt.PenStyle.NoPen)
    if system.terrain == "planet":
        draw_body(painter, centre, radius * 0.9, "planet")
    elif system.terrain == "gas giant":
        draw_body(painter, centre, radius * 0.9, "gas giant")
        painter.setPen(QPen(theme.colour("warning", 0.9), 1.2))
        painter.drawLine(centre + heading(70) * radius * 1.3, centre - heading(70) * radius * 1.3)
    elif system.terrain == "nebula":
        for turned in (20, 140, 260):
            _glow(painter, centre + heading(turned) * radius * 0.35, radius * 1.1, theme.colour("override"), 0.7)
    elif system.terrain == "asteroids":
        painter.setBrush(theme.colour("muted"))
        for turned in range(0, 360, 40):
            size = radius * random.uniform(0.13, 0.27)
            painter.drawEllipse(centre + heading(turned) * radius * random.uniform(0.45, 0.95), size, size)
    else:
        _glow(painter, centre, radius * 1.2, theme.colour("warning"), 0.7)
        painter.setBrush(theme.colour("warning").lighter(125))
        painter.drawEllipse(centre, radius * 0.4, radius * 0.4)


def draw_home(painter: QPainter, centre: QPointF, size: float, colour: QColor, theme: Theme) -> None:
    painter.setPen(QPen(theme.colour("space"), 1))
    painter.setBrush(colour)
    painter.drawPolygon(QPolygonF([centre + heading(36 * n) * size * (0.5 if n % 2 else 1.15) for n in range(10)]))


def draw_shipyard(painter: QPainter, centre: QPointF, size: float, colour: QColor) -> None:
    """An anchor."""
    painter.setPen(QPen(colour, 1.4, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawLine(centre - QPointF(0, size), centre + QPointF(0, size))
    painter.drawLine(centre + QPointF(-0.5, -0.5) * size, centre + QPointF(0.5, -0.5) * size)
    painter.drawArc(QRectF(centre.x() - size * 0.9, centre.y() - size * 0.7, size * 1.8, size * 1.7), 0, -180 * 16)


def _draw_caption(
    painter: QPainter, centre: QPointF, radius: float, system: StarSystem, claim: Claim, theme: Theme
) -> None:
    ground, size = theme.colour("space", 0.72), 12 if radius >= 14 else 10
    below = centre + QPointF(0, radius * (1.2 if claim.owner is not None else 0.85) + size * 0.8)
    tag(painter, below, system.name, theme.colour("text" if claim.scouted else "muted"), ground, size)
    if claim.scouted and radius >= _FIGURES_FROM:
        ink, below = theme.colour("muted" if claim.last_seen else "accent"), below + QPointF(0, size + 2)
        words = f"+{system.income}" + f" · seen turn {claim.last_seen}" * bool(claim.last_seen)
        below.setX(below.x() - 6 * system.shipyard)
        tag(painter, below, words, ink, ground, size - 1)
        if system.shipyard:
            draw_shipyard(painter, QPointF(tag_area(below, words, size - 1).right() + 5, below.y()), 5, ink)
