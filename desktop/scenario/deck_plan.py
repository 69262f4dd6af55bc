"""The parts of a deck plan that never move, cut and filed for looking up."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from math import dist
from typing import NamedTuple

from desktop.scenario.deck_things import Cover, Door, Wall
from desktop.scenario.maps import Map
from desktop.space.grid import Point
from desktop.space.walls import Barriers, Segment, along, between, sides

# Half a wall's thickness, and half a body's width.
HALF_WALL = 0.1
BODY = 0.25
# A door whose ends are this near a wall's line is set in that wall.
SET_IN = 0.15
_SLIVER = 0.02
_MOST_LEGS = 200_000


class Leg(NamedTuple):
    """What lies on a straight walk."""

    obstacle: Wall | Cover | None = None
    doors: tuple[Door, ...] = ()
    cover: tuple[Cover, ...] = ()


class DeckPlan:
    def __init__(self, walls: tuple[Wall, ...], doors: tuple[Door, ...], cover: tuple[Cover, ...]) -> None:
        self.walls, self.cover = walls, cover
        self.doors = {door.id: door for door in doors}
        self._walking: dict[float, Barriers[Wall | Door | Cover]] = {}
        self._legs: dict[tuple[Point, Point, float], Leg] = {}

    @cached_property
    def pieces(self) -> list[tuple[Segment, Wall]]:
        """What is left of the walls once the doorways are cut out."""
        doors = Barriers((door.ends, SET_IN, door) for door in self.doors.values())
        return [(piece, wall) for wall in self.walls for piece in _cut(wall, list(doors.met(*wall.ends)))]

    @cached_property
    def screens(self) -> Barriers[Wall | Door]:
        """All that may stop sight."""
        return Barriers(self._partitions(HALF_WALL))

    @cached_property
    def shelters(self) -> Barriers[Cover]:
        return Barriers((side, _SLIVER, piece) for piece in self.cover for side in sides(piece.corners))

    @cached_property
    def high_cover(self) -> list[tuple[Cover, tuple[Point, ...]]]:
        return [(piece, piece.corners) for piece in self.cover if piece.height == "high"]

    def walking(self, girth: float) -> Barriers[Wall | Door | Cover]:
        """All that is in the way of something that reaches `girth` to either side."""
        if girth not in self._walking:
            lines: list[tuple[Segment, float, Wall | Door | Cover]] = [*self._partitions(HALF_WALL + girth)]
            for piece in self.cover:
                reach = girth if blocks(piece, girth) else _SLIVER
                lines += ((side, reach, piece) for side in sides(piece.corners))
            self._walking[girth] = Barriers(lines)
        return self._walking[girth]

    def leg(self, start: Point, end: Point, girth: float) -> Leg:
        key = (start, end, girth) if start <= end else (end, start, girth)
        if (known := self._legs.get(key)) is None:
            if len(self._legs) > _MOST_LEGS:
                self._legs.clear()
            known = self._legs[key] = self._walk(start, end, girth)
        return known

    def _walk(self, start: Point, end: Point, girth: float) -> Leg:
        doors: dict[str, Door] = {}
        cover: dict[str, Cover] = {}
        for thing in self.walking(girth).met(start, end):
            if isinstance(thing, Door):
                doors[thing.id] = thing
            elif isinstance(thing, Wall) or blocks(thing, girth):
                return Leg(thing)
            else:
                cover[thing.id] = thing
        return Leg(None, tuple(doors.values()), tuple(cover.values()))

    def _partitions(self, reach: float) -> Iterator[tuple[Segment, float, Wall | Door]]:
        yield from ((piece, reach, wall) for piece, wall in self.pieces)
        yield from ((door.ends, reach, door) for door in self.doors.values())


def blocks(piece: Cover, girth: float) -> bool:
    """Only those on foot can climb."""
    return piece.height == "high" or girth > BODY


def set_in(door: Door, wall: Wall) -> tuple[float, float] | None:
    """The stretch of a wall that a door takes up, as shares of its length."""
    first, last = shares = [along(end, *wall.ends) for end in door.ends]
    if any(dist(end, between(*wall.ends, share)) > SET_IN for end, share in zip(door.ends, shares, strict=True)):
        return None
    first, last = max(0.0, min(first, last)), min(1.0, max(first, last))
    return (first, last) if first < last else None


def _cut(wall: Wall, doors: list[Door]) -> Iterator[Segment]:
    start, length = 0.0, dist(*wall.ends)
    gaps = sorted(stretch for door in doors if (stretch := set_in(door, wall)))
    for first, last in (*gaps, (1.0, 1.0)):
        if (first - start) * length > _SLIVER or not gaps:
            yield between(*wall.ends, start), between(*wall.ends, first)
        start = max(start, last)


_plan_of = lru_cache(maxsize=8)(DeckPlan)


def deck_plan(plan: Map) -> DeckPlan:
    """Equal plans share one, so that what one battle has worked out serves the next."""
    return _plan_of(plan.walls, plan.doors, plan.cover)
