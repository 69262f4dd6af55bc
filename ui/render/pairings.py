"""Who starts against whom in a chase: a range track for each dogfight."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from desktop.rules.chase.deployment import paired
from desktop.rules.chase.dogfights import dogfights
from desktop.rules.chase.world import BANDS
from desktop.scenario import editing
from desktop.scenario.scenario import Placement, Scenario
from ui.render.counters import UNKNOWN_HULL, Outline, draw_counter
from ui.render.look import Look
from ui.render.text import font, write

_HEADING, _LARGEST, _SMALLEST_NAMED = 22, 22, 11


class Counter(NamedTuple):
    unit: Placement
    side: int
    centre: QPointF
    radius: float
    # 0 for a dogfight's lone ship, and then the bands.
    column: int


def tracks(scenario: Scenario) -> list[list[list[str]]]:
    """The ids in each column of each track. Whoever starts in no dogfight waits beyond long range, on a last one."""
    # A scenario that is half made may name a stranger, or two sides alike.
    owners = editing.sides_of(scenario)
    sides = (
        replace(side, name=str(n), alliance=side.team, units=tuple(_known(unit, owners) for unit in side.units))
        for n, side in enumerate(scenario.sides)
    )
    found, seen = [], set[str]()
    for lone, enemies in dogfights(paired(replace(scenario, sides=tuple(sides)))):
        found.append([[lone], *([unit for unit in enemies if enemies[unit] == band] for band in BANDS), []])
        seen |= {lone, *enemies}
    waiting = [unit for unit in owners if unit not in seen]
    return found + [[[], [], [], [], waiting]] * bool(waiting)


def _known(unit: Placement, owners: Mapping[str, int]) -> Placement:
    return unit if unit.against in owners and unit.against != unit.id else replace(unit, against=None)


def draw_pairings(
    painter: QPainter, area: QRectF, scenario: Scenario, outlines: Mapping[str, Outline], look: Look
) -> list[Counter]:
    """Fill an area with the tracks, and say where each counter went."""
    theme, lanes = look.theme, tracks(scenario)
    titles = ["", *(band.capitalize() for band in BANDS), *["Not engaged"] * any(lane[-1] for lane in lanes)]
    units = {unit.id: (unit, index) for index, side in scenario.coloured_sides for unit in side.units}
    width = area.width() / len(titles)
    painter.fillRect(area, theme.colour("space"))
    for column, title in enumerate(titles):
        band = QRectF(area.left() + column * width, area.top(), width, area.height())
        if 0 < column <= len(BANDS):
            painter.fillRect(band.adjusted(1, 0, -1, 0), theme.colour("accent", 0.17 - 0.04 * column))
        band.setHeight(_HEADING)
        write(painter, band, title, theme.colour("muted"), 12 if look.names else 10, bold=True)
    depths = [max(map(len, lane)) for lane in lanes]
    step = min((area.height() - _HEADING - 4) / max(1, sum(depths)), 6 * _LARGEST)
    radius = max(2, min(_LARGEST if look.names else 12, step * (0.27 if look.names else 0.34)))
    top, counters = area.top() + (area.height() + _HEADING - step * sum(depths)) / 2, list[Counter]()
    for lane, depth in zip(lanes, depths, strict=True):
        first = len(counters)
        for column, ids in enumerate(lane):
            for n, unit_id in enumerate(ids):
                centre = QPointF(area.left() + (column + 0.5) * width, top + step * (n + (depth - len(ids) + 1) / 2))
                counters.append(Counter(*units[unit_id], centre, radius, column))
        painter.setPen(QPen(theme.colour("muted", 0.6), 1, Qt.PenStyle.DashLine))
        for enemy in counters[first + 1 :] if lane[0] else ():
            painter.drawLine(counters[first].centre, enemy.centre)
        top += step * depth
    for unit, side, centre, _, column in counters:
        draw_counter(
            painter, centre, radius, 270 if column else 90, outlines.get(unit.design, UNKNOWN_HULL), side, theme
        )
        if look.names and radius >= _SMALLEST_NAMED:
            name = unit.name + f", round {unit.arrives}" * (unit.arrives > 1)
            name = QFontMetricsF(font(12, True)).elidedText(name, Qt.TextElideMode.ElideMiddle, width - 8)
            below = QRectF(centre.x() - width / 2, centre.y() + 1.2 * radius + 1, width, 15)
            write(painter, below, name, theme.side(side), 12, bold=True)
    return counters
