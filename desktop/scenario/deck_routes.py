"""Shortest ways across a deck. They bend only at turning points, which stand just clear of outer corners."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from heapq import heapify, heappop, heappush
from math import atan2, ceil, cos, dist, inf, pi, sin, tau

from desktop.scenario.deck_plan import HALF_WALL, DeckPlan, Leg
from desktop.scenario.deck_things import Vehicle
from desktop.space.grid import Point
from desktop.space.walls import Barriers, Segment, inside, sides

# Turning points keep this much further off than they must, since they are rounded to a centimetre.
_SPARE = 0.03
_JOINED = 0.05


class Waypoints:
    """The turning points for one girth with the vehicles in one place, and the straight walks between them."""

    def __init__(self, plan: DeckPlan, vehicles: tuple[Vehicle, ...], girth: float, size: Point | None) -> None:
        self._plan, self._girth = plan, girth
        self._parked = Barriers((side, girth, each) for each in vehicles for side in sides(each.corners))
        found = [*_round_corners([piece for piece, _ in plan.pieces], HALF_WALL + girth + _SPARE)]
        for corners in (*(piece.corners for piece in plan.cover), *(each.corners for each in vehicles)):
            found += _round_corners(sides(corners), girth + _SPARE)
        hulls = [each.corners for each in vehicles]
        self.points = [
            point
            for point in dict.fromkeys(found)
            if (size is None or (0 <= point[0] <= size[0] and 0 <= point[1] <= size[1]))
            and self.leg(point, point)
            and not any(inside(point, hull) for hull in hulls)
        ]
        self._onward: dict[Point, list[tuple[Point, float, Leg]]] = {}

    def leg(self, start: Point, end: Point) -> Leg | None:
        """None if the way is blocked."""
        leg = self._plan.leg(start, end, self._girth)
        return None if leg.obstacle or any(self._parked.met(start, end)) else leg

    def route(self, start: Point, goal: Point, toll: Callable[[Leg], float]) -> tuple[Point, ...] | None:
        """By A*. `toll` is the metres that a walk's doors and cover are worth, and infinite if they bar it."""
        direct = self.leg(start, goal)
        if direct and not toll(direct):
            return start, goal
        # The walks from the start and to the goal are new each time, so each is tried only when its turn comes.
        queue = [(dist(start, p) + dist(p, goal), dist(start, p), p, start, False) for p in (*self.points, goal)]
        heapify(queue)
        came_from, best = {start: start}, {start: 0.0}
        while queue:
            guess, walked, point, before, tried = heappop(queue)
            if point in came_from:
                continue
            if not tried:
                if (leg := self.leg(before, point)) and (extra := toll(leg)) < inf:
                    heappush(queue, (guess + extra, walked + extra, point, before, True))
                continue
            came_from[point] = before
            if point == goal:
                path = [goal]
                while path[-1] != start:
                    path.append(came_from[path[-1]])
                return tuple(reversed(path))
            heappush(queue, (guess, guess, goal, point, False))
            for other, length, onward in self._from(point):
                if other not in came_from:
                    total = walked + length + (toll(onward) if onward.doors or onward.cover else 0)
                    if total < best.get(other, inf):
                        best[other] = total
                        heappush(queue, (total + dist(other, goal), total, other, point, True))
        return None

    def _from(self, point: Point) -> list[tuple[Point, float, Leg]]:
        if point not in self._onward:
            legs = ((other, self.leg(point, other)) for other in self.points if other != point)
            self._onward[point] = [(other, dist(point, other), leg) for other, leg in legs if leg]
        return self._onward[point]


waypoints = lru_cache(maxsize=32)(Waypoints)


def _round_corners(lines: list[Segment], reach: float) -> Iterator[Point]:
    """Points round each end at which the lines leave more than half a circle free."""
    filed = Barriers((line, _JOINED, line) for line in lines)
    for x, y in dict.fromkeys(end for line in lines for end in line):
        others = (end for line in filed.met((x, y), (x, y)) for end in line if dist(end, (x, y)) > _JOINED)
        angles = sorted(atan2(end[1] - y, end[0] - x) for end in others) or [0.0]
        for first, second in zip(angles, (*angles[1:], angles[0] + tau), strict=True):
            if (bend := second - first - pi) > 0.01:
                count = ceil(bend / (pi / 2) - 0.01) or 1
                far = reach / cos(bend / count / 2)
                for angle in (first + pi / 2 + bend * (n + 0.5) / count for n in range(count)):
                    yield round(x + far * cos(angle), 2), round(y + far * sin(angle), 2)
