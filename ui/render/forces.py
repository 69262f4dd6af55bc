"""A scenario's units as they are placed, with their names and routes."""

from bisect import bisect_left
from functools import lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QPolygonF

from desktop.scenario.scenario import Placement, Scenario, Setup
from ui.render.camera import Camera
from ui.render.counters import UNKNOWN_HULL, Outline, draw_counter
from ui.render.look import Look
from ui.render.stamps import blank_stamp, pixel_ratio, stamping
from ui.render.text import level_text, tag
from ui.theme import Theme, faded

# With more units in view than this, names are left off.
_MOST_NAMES = 80
_SMALL_FORCE = 40
# A unit's place on the plane, its order in the scenario, itself, and its side.
_Placed = tuple[float, float, int, Placement, int]
_last_index: list[tuple[Scenario, tuple[list[_Placed], list[_Placed]]]] = []


def counter_radius(camera: Camera, units: int) -> int:
    """A few counters stay large enough to read when zoomed out; a crowd shrinks with the map."""
    return round(max(camera.scale * 0.42, 11 if units <= _SMALL_FORCE else 4))


def draw_forces(painter: QPainter, camera: Camera, setup: Setup, look: Look) -> None:
    scenario, theme, plan = setup.scenario, look.theme, setup.scenario.map
    radius = counter_radius(camera, sum(len(side.units) for side in scenario.sides))
    reach, ratio, seen = _reach(radius), pixel_ratio(painter), []
    left, top = camera.to_screen(QPointF()).x(), camera.to_screen(QPointF()).y()
    by_x, with_routes = _index(scenario)
    for *_, unit, index in with_routes:
        if opacity := look.opacity(unit.at.level, unit.at.level):
            route = [camera.to_screen(QPointF(*plan.point(spot))) for spot in (unit.at, *unit.waypoints)]
            draw_route(painter, route, faded(theme.side(index), opacity), theme)
    first, last = (bisect_left(by_x, ((x - left) / camera.scale,)) for x in (-reach, camera.width + reach))
    for across, down, _, unit, index in by_x[first:last]:
        x, y = left + across * camera.scale, top + down * camera.scale
        if -reach < y < camera.height + reach and (opacity := look.opacity(unit.at.level, unit.at.level)):
            design = setup.designs.get(unit.design)
            seen.append((x, y, unit, design.outline if design else UNKNOWN_HULL, index, opacity))
    if look.vector:
        for x, y, unit, outline, index, opacity in seen:
            painter.setOpacity(opacity)
            draw_counter(painter, QPointF(x, y), radius, plan.grid.bow + unit.heading, outline, index, theme)
    else:
        with stamping(painter):
            for x, y, unit, outline, index, opacity in seen:
                stamp = _stamp(outline, index, round(plan.grid.bow + unit.heading), radius, opacity, ratio, theme)
                painter.drawPixmap(round(x - reach), round(y - reach), stamp)
    for x, y, unit, _, index, opacity in seen if look.names and len(seen) <= _MOST_NAMES and radius > 8 else ():
        painter.setOpacity(max(opacity, 0.8))
        tag(painter, QPointF(x, y + reach + 3), _caption(unit), theme.side(index), theme.colour("space", 0.75))
    painter.setOpacity(1)


def _index(scenario: Scenario) -> tuple[list[_Placed], list[_Placed]]:
    """The units from left to right, so that those in view are found at once; and the ones that have routes."""
    for known, found in _last_index:
        if known is scenario:
            return found
    units = ((unit, index) for index, side in enumerate(scenario.sides) for unit in side.units)
    by_x = sorted((*scenario.map.point(unit.at), order, unit, index) for order, (unit, index) in enumerate(units))
    found = by_x, [placed for placed in by_x if placed[3].waypoints]
    _last_index[:] = [(scenario, found)]
    return found


def draw_route(painter: QPainter, points: list[QPointF], colour: QColor, theme: Theme, first: int = 1) -> None:
    """From a unit through its waypoints, which are numbered from `first`."""
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(colour, 1.3, Qt.PenStyle.DotLine))
    painter.drawPolyline(QPolygonF(points))
    for number, point in enumerate(points[1:], first):
        tag(painter, point, str(number), theme.colour("space"), colour, 10)


def _caption(unit: Placement) -> str:
    level = f" {level_text(unit.at.level)}" if unit.at.level else ""
    return unit.name + level + (f", turn {unit.arrives}" if unit.arrives > 1 else "")


def _reach(radius: int) -> int:
    return round(radius * 1.6) + 2


@lru_cache(maxsize=1024)
def _stamp(
    outline: Outline, side: int, degrees: int, radius: int, opacity: float, ratio: float, theme: Theme
) -> QPixmap:
    reach = _reach(radius)
    stamp = blank_stamp(ratio, 2 * reach, 2 * reach)
    with QPainter(stamp) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setOpacity(opacity)
        draw_counter(painter, QPointF(reach, reach), radius, degrees, outline, side, theme)
    return stamp
