"""A deck as it stands at one moment: who sees whom, from behind what, and where they can walk."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import dist, inf
from typing import Literal, NamedTuple

from desktop.scenario.deck_plan import BODY, HALF_WALL, DeckPlan, Leg, deck_plan
from desktop.scenario.deck_routes import waypoints
from desktop.scenario.deck_things import Cover, DeckThing, Door, Vehicle, Wall
from desktop.scenario.maps import Map
from desktop.space.grid import Point
from desktop.space.walls import Barriers, between, gap, inside, sides

Shelter = Literal["none", "low", "high"]
# Cover helps those who are no further than this behind it.
COVER_REACH = 2.0
# One who is within this of being out of sight round a corner has low cover.
_LEAN = 0.5
_SKIN = 0.02
_MOST_REMEMBERED = 50_000


class Crossing(NamedTuple):
    thing: Door | Cover
    # Metres along the path at which it is reached.
    after: float


class Passage(NamedTuple):
    length: float
    # What stops it; None for a free path. Shut doors do not: they are among `doors`.
    obstacle: Wall | Cover | Vehicle | None
    # In order, open or not.
    doors: tuple[Crossing, ...]
    # The low cover that is climbed, in order.
    cover: tuple[Crossing, ...]


class Deck:
    def __init__(
        self, plan: DeckPlan, size: Point | None, open_doors: frozenset[str], vehicles: tuple[Vehicle, ...]
    ) -> None:
        self.plan, self.open_doors, self.vehicles = plan, open_doors, vehicles
        self._size = size
        self._hulls = {each.id: each.corners for each in vehicles}
        self._parked = Barriers((side, _SKIN, each) for each in vehicles for side in sides(each.corners))
        self._seen: dict[tuple[Point, Point], Wall | Door | Vehicle | None] = {}

    @classmethod
    def of(
        cls, plan: Map, open_doors: Iterable[str] | None = None, vehicles: Iterable[Vehicle] | None = None
    ) -> "Deck":
        """What is left out is as the map has it."""
        return _deck(
            deck_plan(plan),
            None if plan.floating else plan.size,
            frozenset((door.id for door in plan.doors if door.state == "open") if open_doors is None else open_doors),
            tuple(plan.vehicles if vehicles is None else vehicles),
        )

    def now(self, open_doors: Iterable[str], vehicles: Iterable[Vehicle] | None = None) -> "Deck":
        """The same deck at another moment. Equal moments share one, with all that it has worked out."""
        return _deck(
            self.plan, self._size, frozenset(open_doors), tuple(self.vehicles if vehicles is None else vehicles)
        )

    def sees(self, one: Point, other: Point) -> bool:
        return self.screen(one, other) is None

    def screen(self, one: Point, other: Point) -> Wall | Door | Vehicle | None:
        """Something that stops sight between two points. A vehicle does not hide those who are in it."""
        key = (one, other) if one <= other else (other, one)
        if key not in self._seen:
            if len(self._seen) > _MOST_REMEMBERED:
                self._seen.clear()
            found = self._screen(one, other)
            self._seen[key] = found
            return found
        return self._seen.get(key)

    def cover(self, shooter: Point, target: Point) -> Shelter:
        """What a target in sight has against a shooter. Cover that is nearer the shooter is no help."""
        length = dist(shooter, target)
        if not length:
            return "none"
        share = min(0.5, COVER_REACH / length)
        near = between(target, shooter, share)
        heights = {piece.height for piece in self.plan.shelters.met(near, target) if not inside(target, piece.corners)}
        if heights:
            return "high" if "high" in heights else "low"
        for step in (_LEAN / length, -_LEAN / length):
            aside = target[0] + (shooter[1] - target[1]) * step, target[1] - (shooter[0] - target[0]) * step
            if self._screen(between(aside, shooter, share), aside) and not self._screen(target, aside):
                return "low"
        return "none"

    def obstacle_at(self, point: Point, girth: float = BODY) -> DeckThing | None:
        """What keeps a body from standing here: a wall, a door that is not open, high cover or a vehicle."""
        leg = self.plan.leg(point, point, girth)
        shut = (door for door in leg.doors if door.id not in self.open_doors)
        high = (piece for piece, corners in self.plan.high_cover if inside(point, corners))
        return leg.obstacle or next(shut, None) or next(high, None) or self._vehicle_on(point, point, girth, None)

    def doors_near(self, point: Point, reach: float) -> list[Door]:
        """Those within reach of a hand, nearest first."""
        found = sorted((gap(point, *door.ends), door.id) for door in self.plan.doors.values())
        return [self.plan.doors[door] for distance, door in found if distance <= reach]

    def passage(self, path: Sequence[Point], girth: float = BODY, riding: str | None = None) -> Passage:
        """What lies along a path. `riding` is the id of a vehicle that is not in the way."""
        walked, obstacle = 0.0, None
        doors: list[Crossing] = []
        cover: list[Crossing] = []
        for number, (start, end) in enumerate(pairwise(path)):
            leg, length = self.plan.leg(start, end, girth), dist(start, end)
            obstacle = obstacle or leg.obstacle or self._vehicle_on(start, end, girth, riding)
            # A bend in a doorway, or on top of a crate, does not cross it twice.
            astride = self.plan.leg(start, start, girth) if leg.doors or leg.cover else leg
            for door in leg.doors:
                if not number or door not in astride.doors:
                    doors.append(Crossing(door, walked + _reached(start, end, [door.ends], HALF_WALL + girth)))
            for piece in leg.cover:
                if piece not in astride.cover and not inside(start, piece.corners):
                    cover.append(Crossing(piece, walked + _reached(start, end, sides(piece.corners), _SKIN)))
            walked += length
        in_order = (tuple(sorted(found, key=lambda crossing: crossing.after)) for found in (doors, cover))
        return Passage(walked, obstacle, *in_order)

    def route(
        self,
        start: Point,
        goal: Point,
        barred: frozenset[str] = frozenset(),
        door_toll: float = 0,
        climb_toll: float = 0,
        girth: float = BODY,
        riding: str | None = None,
    ) -> tuple[Point, ...] | None:
        """The shortest free path, with both its ends, that uses none of the `barred` doors; None if there is none.

        The tolls are the metres of walking that opening a door, and climbing low cover, are worth.
        """

        def toll(leg: Leg) -> float:
            shut = [door.id for door in leg.doors if door.id not in self.open_doors]
            return door_toll * len(shut) + climb_toll * len(leg.cover) if barred.isdisjoint(shut) else inf

        if start == goal:
            return start, goal
        parked = tuple(each for each in self.vehicles if each.id != riding)
        ways = waypoints(self.plan, parked, girth, self._size)
        return ways.route(start, goal, toll) if ways.leg(goal, goal) else None

    def _screen(self, one: Point, other: Point) -> Wall | Door | Vehicle | None:
        for thing in self.plan.screens.met(one, other):
            if isinstance(thing, Wall) or thing.id not in self.open_doors:
                return thing
        for each in self._parked.met(one, other):
            if not inside(one, self._hulls[each.id]) and not inside(other, self._hulls[each.id]):
                return each
        return None

    def _vehicle_on(self, start: Point, end: Point, girth: float, riding: str | None) -> Vehicle | None:
        for each in self.vehicles:
            if each.id != riding and gap((each.at.x, each.at.y), start, end) < each.width + each.length + girth:
                hull = self._hulls[each.id]
                if inside(end, hull) or any(_outline(hull, girth).met(start, end)):
                    return each
        return None


_deck = lru_cache(maxsize=64)(Deck)


@lru_cache(maxsize=256)
def _outline(corners: tuple[Point, ...], reach: float) -> Barriers[bool]:
    return Barriers((side, reach, True) for side in sides(corners))


def _reached(start: Point, end: Point, lines: list[tuple[Point, Point]], reach: float) -> float:
    """How far a straight walk goes before it comes within reach of some lines, which it does. Rounded down."""
    filed, clear, met = Barriers((line, reach + _SKIN, True) for line in lines), 0.0, 1.0
    length = dist(start, end)
    while (met - clear) * length > 0.005:
        middle = (clear + met) / 2
        clear, met = (clear, middle) if any(filed.met(start, between(start, end, middle))) else (middle, met)
    return clear * length
