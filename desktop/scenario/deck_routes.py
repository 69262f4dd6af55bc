"""Shortest ways across a deck. They bend only at turning points, which stand just clear of outer corners."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from math import atan2, ceil, cos, dist, inf, pi, sin, tau

from desktop.scenario.deck_plan import HALF_WALL, DeckPlan, Leg
from desktop.scenario.deck_things import Vehicle
from desktop.space.grid import Cell, Point
from desktop.space.walls import Barriers, Segment, inside, sides

# Turning points keep this much further off than they must, since they are rounded to a centimetre.
_SPARE = 0.03
_JOINED = 0.05
# Turning points are filed in blocks of this many metres.
_BLOCK = 12
_TRY, _SETTLE = -2, -1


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
        self._blocks: dict[Cell, list[Point]] = {}
        for point in self.points:
            self._blocks.setdefault(_block(point), []).append(point)
        self._onward: dict[tuple[Point, int], list[tuple[Point, float, Leg]]] = {}

    def leg(self, start: Point, end: Point) -> Leg | None:
        """None if the way is blocked."""
        leg = self._plan.leg(start, end, self._girth)
        return None if leg.obstacle or any(self._parked.met(start, end)) else leg

    def route(self, start: Point, goal: Point, toll: Callable[[Leg], float]) -> tuple[Point, ...] | None:
        """By A*. `toll` is the metres that a walk's doors and cover are worth, and infinite if they bar it."""
        direct = self.leg(start, goal)
        if direct and not toll(direct):
            return start, goal
        # Each entry is the least that the whole way can be, the way so far, a point, the one before it, and what is
        # to be done: try the walk between them, settle the point, or look further out from it.
        queue = [(dist(start, goal), 0.0, start, start, _SETTLE)]
        came_from: dict[Point, Point] = {}
        best: dict[Point, float] = {}
        while queue:
            guess, walked, point, before, task = heappop(queue)
            if task < 0 and point in came_from:
                continue
            if task == _TRY:
                if (leg := self.leg(before, point)) and (extra := toll(leg)) < inf:
                    heappush(queue, (guess + extra, walked + extra, point, before, _SETTLE))
                continue
            if task == _SETTLE:
                came_from[point] = before
                if point == goal:
                    return _traced(came_from, start, goal)
                heappush(queue, (guess, guess, goal, point, _TRY))
            ring = max(0, task)
            if point == start:
                # These walks are new each time, so each is tried only when its turn comes.
                for other in self._ring(start, ring):
                    heappush(queue, (dist(start, other) + dist(other, goal), dist(start, other), other, start, _TRY))
            for other, length, onward in () if point == start else self._from(point, ring):
                if other not in came_from:
                    total = walked + length + (toll(onward) if onward.doors or onward.cover else 0)
                    if total < best.get(other, inf):
                        best[other] = total
                        heappush(queue, (total + dist(other, goal), total, other, point, _SETTLE))
            # Far points wait until a way by them could be the shortest, so a large deck costs no more than a small.
            if ring < self._rings(point):
                ahead = dist(point, goal)
                heappush(queue, (walked + max(ahead, 2 * ring * _BLOCK - ahead), walked, point, point, ring + 1))
        return None

    def _rings(self, point: Point) -> int:
        """The last ring round a point that may have a turning point in it."""
        (column, row), (left, top, right, bottom) = _block(point), self._bounds
        return max(column - left, right - column, row - top, bottom - row)

    @cached_property
    def _bounds(self) -> tuple[int, int, int, int]:
        columns, rows = zip(*self._blocks or [(0, 0)], strict=True)
        return min(columns), min(rows), max(columns), max(rows)

    def _ring(self, point: Point, ring: int) -> list[Point]:
        """The turning points in the blocks that lie just this many blocks from a point's own."""
        (column, row), steps = _block(point), range(-ring, ring + 1)
        blocks = ((column + x, row + y) for x in steps for y in (steps if abs(x) == ring else (-ring, ring)))
        return [other for block in blocks for other in self._blocks.get(block, ()) if other != point]

    def _from(self, point: Point, ring: int) -> list[tuple[Point, float, Leg]]:
        if (point, ring) not in self._onward:
            legs = ((other, self.leg(point, other)) for other in self._ring(point, ring))
            self._onward[point, ring] = [(other, dist(point, other), leg) for other, leg in legs if leg]
        return self._onward[point, ring]


def _block(point: Point) -> Cell:
    return int(point[0] // _BLOCK), int(point[1] // _BLOCK)


def _traced(came_from: dict[Point, Point], start: Point, goal: Point) -> tuple[Point, ...]:
    path = [goal]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return tuple(reversed(path))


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
