"""Fitting rectangles into a strip, each as near as it can be to where it is wanted."""

from collections.abc import Collection, Mapping
from math import hypot, inf
from typing import NamedTuple

# A rectangle that must move keeps `_CLEAR` of the others. `_TOO_NEAR` is less, so that its rounded place still fits.
_CLEAR, _TOO_NEAR = 0.3, 0.2
# A rectangle would rather move this much further than lengthen the strip by one.
_GROWTH_COST = 4


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float


def pack(wanted: Mapping[str, Rect], width: float, length: float) -> dict[str, Rect]:
    """Where two want the same room the first keeps it. The strip grows past `length` only to make room."""
    placed: dict[str, Rect] = {}
    crowded_out: dict[str, Rect] = {}
    for key, area in wanted.items():
        inside = area._replace(x=_within(area.x, width - area.width), y=_within(area.y, length - area.height))
        taken = any(_share_columns(inside, other) and _share_rows(inside, other) for other in placed.values())
        (crowded_out if taken else placed)[key] = inside
    for key, area in crowded_out.items():
        placed[key] = _nearest_room(area, placed.values(), width)
    return placed


def _within(value: float, most: float) -> float:
    return max(0.0, min(value, most))


def _share_columns(one: Rect, other: Rect) -> bool:
    return one.x < other.x + other.width + _TOO_NEAR and other.x < one.x + one.width + _TOO_NEAR


def _share_rows(one: Rect, other: Rect) -> bool:
    return one.y < other.y + other.height + _TOO_NEAR and other.y < one.y + one.height + _TOO_NEAR


def _nearest_room(area: Rect, others: Collection[Rect], width: float) -> Rect:
    """The nearest room touches a neighbour or an edge, and there is always room below the lowest."""
    tops = {max(0.0, y) for o in others for y in (area.y, o.y - area.height - _CLEAR, o.y + o.height + _CLEAR)}
    end = max(each.y + each.height for each in (area, *others))
    best, shortest = area, inf
    for y in sorted(tops, key=lambda y: (abs(y - area.y), y)):
        if abs(y - area.y) >= shortest:
            break
        level = area._replace(y=y)
        beside = [other for other in others if _share_rows(level, other)]
        for x in (area.x, *(x for o in beside for x in (o.x - area.width - _CLEAR, o.x + o.width + _CLEAR))):
            spot = level._replace(x=_within(x, width - area.width))
            distance = hypot(spot.x - area.x, y - area.y) + _GROWTH_COST * max(0, y + area.height - end)
            if distance < shortest and not any(_share_columns(spot, other) for other in beside):
                best, shortest = spot, distance
    return best
