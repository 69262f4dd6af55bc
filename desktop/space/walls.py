"""Straight barriers on the free plane. They have a thickness, so nothing slips through where two of them meet."""

from collections.abc import Iterable, Iterator, Sequence
from math import dist, floor, sqrt
from typing import Generic, TypeVar

from desktop.space.grid import Cell, Point

Segment = tuple[Point, Point]
T = TypeVar("T")
_CELL = 4.0
# So that a thing exactly at its reach is treated alike however the sums round.
_HAIR = 1e-7


def along(point: Point, start: Point, end: Point) -> float:
    """How far along a line a point lies: 0 at its start and 1 at its end."""
    across, down = end[0] - start[0], end[1] - start[1]
    square = across * across + down * down
    return ((point[0] - start[0]) * across + (point[1] - start[1]) * down) / square if square else 0.0


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def nearest(point: Point, start: Point, end: Point) -> Point:
    return between(start, end, min(1.0, max(0.0, along(point, start, end))))


def gap(point: Point, start: Point, end: Point) -> float:
    """
    >>> gap((3, 4), (0, 0), (10, 0)), gap((13, 4), (0, 0), (10, 0))
    (4.0, 5.0)
    """
    return dist(point, nearest(point, start, end))


def sides(corners: Sequence[Point]) -> list[Segment]:
    return list(zip(corners, (*corners[1:], corners[0]), strict=True))


def inside(point: Point, corners: Sequence[Point]) -> bool:
    """Whether a point is within a convex outline that runs clockwise."""
    x, y = point
    x0, y0 = corners[-1]
    for x1, y1 in corners:
        if (x1 - x0) * (y - y0) < (y1 - y0) * (x - x0):
            return False
        x0, y0 = x1, y1
    return True


def _cells(start: Point, end: Point, margin: float) -> Iterator[Cell]:
    """Every cell of the index that comes within `margin` of a line, and a few more."""
    (x0, y0), (x1, y1) = (start, end) if start <= end else (end, start)
    slope = (y1 - y0) / (x1 - x0) if x1 - x0 > _HAIR else None
    for column in range(floor((x0 - margin) / _CELL), floor((x1 + margin) / _CELL) + 1):
        top, bottom = y0, y1
        if slope is not None:
            left, right = column * _CELL - margin, (column + 1) * _CELL + margin
            if left > x0:
                top = y0 + (left - x0) * slope
            if right < x1:
                bottom = y0 + (right - x0) * slope
        if top > bottom:
            top, bottom = bottom, top
        for row in range(floor((top - margin) / _CELL), floor((bottom + margin) / _CELL) + 1):
            yield column, row


class Barriers(Generic[T]):
    """Lines, each with a reach to either side and an owner, filed by where they are.

    >>> corner = Barriers([(((0, 0), (5, 0)), 0.1, "north"), (((5, 0), (5, 5)), 0.1, "east")])
    >>> sorted(corner.met((4, 1), (6, -1))), list(corner.met((1, 1), (4, 4)))
    (['east', 'north'], [])
    """

    def __init__(self, lines: Iterable[tuple[Segment, float, T]]) -> None:
        self._lines: list[tuple[float, float, float, float, float, float, float, T]] = []
        self._filed: dict[Cell, list[int]] = {}
        for (start, end), reach, owner in lines:
            for cell in _cells(start, end, reach + _HAIR):
                self._filed.setdefault(cell, []).append(len(self._lines))
            length = dist(start, end) or 1.0
            normal = (start[1] - end[1]) / length, (end[0] - start[0]) / length
            self._lines.append((*start, *end, *normal, reach - _HAIR, owner))

    def met(self, start: Point, end: Point) -> Iterator[T]:
        """The owner of each line that a straight way crosses or comes within reach of. The same in both directions."""
        if not self._lines:
            return
        if end < start:
            start, end = end, start
        (ax, ay), (bx, by) = start, end
        length = sqrt((bx - ax) * (bx - ax) + (by - ay) * (by - ay)) or 1.0
        ux, uy = (ay - by) / length, (bx - ax) / length
        tried: set[int] = set()
        for cell in _cells(start, end, 0.0):
            for number in self._filed.get(cell, ()):
                if number in tried:
                    continue
                tried.add(number)
                x0, y0, x1, y1, nx, ny, reach, owner = self._lines[number]
                a, b = (ax - x0) * nx + (ay - y0) * ny, (bx - x0) * nx + (by - y0) * ny
                if (a > reach and b > reach) or (a < -reach and b < -reach):
                    continue
                c, d = (x0 - ax) * ux + (y0 - ay) * uy, (x1 - ax) * ux + (y1 - ay) * uy
                if (c > reach and d > reach) or (c < -reach and d < -reach):
                    continue
                if (a * b < -_HAIR and c * d < -_HAIR) or _close(start, end, (x0, y0), (x1, y1), reach):
                    yield owner


def _close(a: Point, b: Point, c: Point, d: Point, reach: float) -> bool:
    return gap(a, c, d) < reach or gap(b, c, d) < reach or gap(c, a, b) < reach or gap(d, a, b) < reach
