"""A scenario's units as they are placed, with their names and routes."""

from bisect import bisect_left
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QPolygonF

from desktop.scenario.rule_facts import facts_of
from desktop.scenario.scenario import Placement, Scenario, Setup
from ui.render.camera import Camera
from ui.render.counters import UNKNOWN_HULL, Outline, draw_counter
from ui.render.look import Look
from ui.render.stamps import blank_stamp, pixel_ratio, stamping
from ui.render.text import level_text, tag, tag_area
from ui.theme import Theme, faded

# With more units in view than this, names are left off.
_MOST_NAMES = 80
_SMALL_FORCE = 40
# A unit's place on the plane, its order in the scenario, itself, and its side.
_Placed = tuple[float, float, int, Placement, int]
# Carried craft stand in a tray beside their carrier, this many abreast and at this part of its size.
_TRAY_COLUMNS, _TRAY_SHARE = 4, 0.55


class _Index(NamedTuple):
    # The units on the map from left to right, so that those in view are found at once.
    by_x: list[_Placed]
    with_routes: list[_Placed]
    # Each carrier with its side and its craft; and for each craft's id, its carrier and its place in the tray.
    trays: list[tuple[Placement, int, list[Placement]]]
    berths: dict[str, tuple[Placement, int]]


_last_index: list[tuple[Scenario, _Index]] = []


def counter_radius(camera: Camera, units: int, indoors: bool = False) -> int:
    """A few counters stay large enough to read when zoomed out; a crowd shrinks with the map, as do characters."""
    if indoors:
        return round(max(camera.scale * 0.45, 3))
    return round(max(camera.scale * 0.42, 11 if units <= _SMALL_FORCE else 4))


def draw_forces(painter: QPainter, camera: Camera, setup: Setup, look: Look) -> None:
    draw_units(painter, camera, setup.scenario, setup.outlines, look)


def draw_units(
    painter: QPainter, camera: Camera, scenario: Scenario, outlines: Mapping[str, Outline], look: Look
) -> None:
    theme, plan = look.theme, scenario.map
    radius = counter_radius(camera, sum(len(side.units) for side in scenario.sides), plan.is_deck)
    reach, ratio, seen = _reach(radius), pixel_ratio(painter), []
    left, top = camera.to_screen(QPointF()).x(), camera.to_screen(QPointF()).y()
    by_x, with_routes, trays, _ = _index(scenario)
    for *_, unit, index in with_routes:
        if opacity := look.opacity(unit.at.level, unit.at.level):
            route = [camera.to_screen(QPointF(*plan.point(spot))) for spot in (unit.at, *unit.waypoints)]
            draw_route(painter, route, faded(theme.side(index), opacity), theme)
    for carrier, index, craft in trays:
        painter.setOpacity(look.opacity(carrier.at.level, carrier.at.level))
        _draw_tray(painter, camera.to_screen(QPointF(*plan.point(carrier.at))), radius, craft, index, outlines, look)
    painter.setOpacity(1)
    first, last = (bisect_left(by_x, ((x - left) / camera.scale,)) for x in (-reach, camera.width + reach))
    for across, down, _, unit, index in by_x[first:last]:
        x, y = left + across * camera.scale, top + down * camera.scale
        if -reach < y < camera.height + reach and (opacity := look.opacity(unit.at.level, unit.at.level)):
            seen.append((x, y, unit, outlines.get(unit.design, UNKNOWN_HULL), index, opacity))
    if look.vector:
        for x, y, unit, outline, index, opacity in seen:
            painter.setOpacity(opacity)
            draw_counter(painter, QPointF(x, y), radius, plan.grid.bow + unit.heading, outline, index, theme)
    else:
        with stamping(painter):
            for x, y, unit, outline, index, opacity in seen:
                stamp = _stamp(outline, index, round(plan.grid.bow + unit.heading), radius, opacity, ratio, theme)
                painter.drawPixmap(round(x - reach), round(y - reach), stamp)
    # A name goes below its counter or else above. If either would cover a counter or a name, it is left off.
    named = seen if look.names and len(seen) <= _MOST_NAMES and radius > (5 if plan.is_deck else 8) else []
    taken = [QRectF(x - radius, y - radius, 2 * radius, 2 * radius) for x, y, *_ in named]
    for x, y, unit, _, index, opacity in named:
        text = _caption(unit, scenario.rules)
        areas = [tag_area(QPointF(x, y + way * (reach + 3)), text) for way in (1, -1)]
        free = [area for area in areas if not any(map(area.intersects, taken))]
        # On paper a ship cannot be pointed at to learn its name.
        for area in (free or areas * (look.vector and not plan.is_deck))[:1]:
            taken.append(area)
            painter.setOpacity(max(opacity, 0.8))
            tag(painter, area.center(), text, theme.side(index), theme.colour("space", 0.75))
    painter.setOpacity(1)


def counter_place(camera: Camera, scenario: Scenario, unit: Placement, radius: int) -> tuple[QPointF, float]:
    """Where a unit's counter is on the screen, and its radius."""
    carrier, number = _index(scenario).berths.get(unit.id, (unit, None))
    centre = camera.to_screen(QPointF(*scenario.map.point(carrier.at)))
    return (centre, radius) if number is None else (_berth(centre, radius, number), radius * _TRAY_SHARE)


def _berth(carrier: QPointF, radius: int, number: int) -> QPointF:
    up, across = divmod(number, _TRAY_COLUMNS)
    step = radius * _TRAY_SHARE * 2.9
    return carrier + QPointF(radius * 2 + step * (across + 0.5), -step * up)


def _draw_tray(
    painter: QPainter,
    carrier: QPointF,
    radius: int,
    craft: list[Placement],
    side: int,
    outlines: Mapping[str, Outline],
    look: Look,
) -> None:
    theme, small = look.theme, radius * _TRAY_SHARE
    top_left = _berth(carrier, radius, (len(craft) - 1) // _TRAY_COLUMNS * _TRAY_COLUMNS)
    bottom_right = _berth(carrier, radius, min(len(craft), _TRAY_COLUMNS) - 1)
    margin = QPointF(small, small) * 1.8
    tray = QRectF(top_left - margin, bottom_right + margin)
    painter.setPen(QPen(theme.side(side), 1, Qt.PenStyle.DashLine))
    painter.setBrush(theme.colour("space", 0.8))
    painter.drawLine(carrier, QPointF(tray.left(), carrier.y()))
    painter.drawRoundedRect(tray, 4, 4)
    for number, unit in enumerate(craft):
        outline = outlines.get(unit.design, UNKNOWN_HULL)
        draw_counter(painter, _berth(carrier, radius, number), small, 0, outline, side, theme)
    if look.names and radius > 8:
        above = QPointF(tray.center().x(), tray.top() - 9)
        tag(painter, above, f"{len(craft)} aboard", theme.side(side), theme.colour("space", 0.75))


def _index(scenario: Scenario) -> _Index:
    for known, found in _last_index:
        if known is scenario:
            return found
    on_map = {u.id: (u, index) for index, side in scenario.coloured_sides for u in side.units if u.aboard is None}
    found, carried = _Index([], [], [], {}), dict[str, list[Placement]]()
    units = ((unit, index) for index, side in scenario.coloured_sides for unit in side.units)
    for order, (unit, index) in enumerate(units):
        placed = (*scenario.map.point(unit.at), order, unit, index)
        if unit.waypoints:
            found.with_routes.append(placed)
        if unit.aboard is not None and unit.aboard in on_map:
            craft = carried.setdefault(unit.aboard, [])
            found.berths[unit.id] = on_map[unit.aboard][0], len(craft)
            craft.append(unit)
        else:
            found.by_x.append(placed)
    found.by_x.sort()
    found.trays.extend((*on_map[carrier], craft) for carrier, craft in carried.items())
    _last_index[:] = [(scenario, found)]
    return found


def draw_route(painter: QPainter, points: list[QPointF], colour: QColor, theme: Theme, first: int = 1) -> None:
    """From a unit through its waypoints, which are numbered from `first`."""
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(colour, 1.3, Qt.PenStyle.DotLine))
    painter.drawPolyline(QPolygonF(points))
    for number, point in enumerate(points[1:], first):
        tag(painter, point, str(number), theme.colour("space"), colour, 10)


def _caption(unit: Placement, rules: str) -> str:
    level = f" {level_text(unit.at.level)}" if unit.at.level else ""
    return unit.name + level + (f", {facts_of(rules).turn} {unit.arrives}" if unit.arrives > 1 else "")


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
