"""A map of the courses flown. One unit is the distance between neighbouring hexes, or a free map's own."""

from collections.abc import Iterator
from itertools import product
from math import ceil, floor

from desktop.play.papers.diagram import around, cross
from desktop.play.papers.dossier import Course, Dossier
from desktop.play.papers.marks import (
    DARK,
    GREY,
    RULE,
    WHITE,
    Block,
    Mark,
    Placed,
    Shape,
    Tile,
    Words,
    rough_width,
    side_colour,
)
from desktop.scenario.deck_plan import HALF_WALL, deck_plan
from desktop.scenario.maps import Map
from desktop.space.grid import Cell, Point
from ship_sheets.layout import Rect

# Each side's line differs in its dashes as well as its colour.
_DASHES = ((), (4, 1.5), (1, 1.2), (5, 1.2, 1, 1.2), (2, 2), (8, 2))
_AREAS = {"asteroids": "#e2d9c8", "nebula": "#e6dcf5", "objective": "#dcf0df"}
_BORDER, _NARROWEST = 3.0, 26.0
# Past this many, hexes would be too small to see.
_MOST_CELLS = 3000
_MOST_SQUARES = 24
_GRID = "#d3d8e0"


def line_sample(side: int) -> Block:
    return Block(12, 2, [Shape([(0, 1), (12, 1)], None, 0.7, side_colour(side), _DASHES[side])])


def course_map(dossier: Dossier) -> Block:
    """The part of the map that was flown over."""
    area = _flown_over([point for course in dossier.courses for point in course.points])
    size = area.width / 64
    marks = list(_ground(dossier.map, area, size))
    # Seekers first, so that they lie underneath.
    for course in sorted(dossier.courses, key=lambda course: course.side is not None):
        marks += _line(course, dossier.side_index(course.side), size)
    marks += _names(dossier, area, size)
    return Block(area.width, area.height, [Placed(-area.x, -area.y, marks)])


def _flown_over(points: list[Point]) -> Rect:
    (left, right), (top, bottom) = ((min(along), max(along)) for along in zip(*points, strict=True))
    height = bottom - top + 2 * _BORDER
    width = max(right - left + 2 * _BORDER, _NARROWEST, 1.25 * height)
    height = max(height, width / 2.5)
    return Rect((left + right - width) / 2, (top + bottom - height) / 2, width, height)


def _ground(plan: Map, area: Rect, size: float) -> Iterator[Mark]:
    grid = plan.grid
    first, last = (
        grid.cell_at((area.x - 1, area.y - 1)),
        grid.cell_at((area.x + area.width + 1, area.y + area.height + 1)),
    )
    columns, rows = (range(low, high + 1) for low, high in zip(first, last, strict=True))
    painted = [each for each in plan.areas if each.kind in _AREAS]
    if plan.kind == "hex" and len(columns) * len(rows) <= _MOST_CELLS:
        for cell in product(columns, rows):
            if plan.floating or plan.has_cell(cell):
                fill = next((_AREAS[each.kind] for each in reversed(painted) if cell in each.cells), WHITE)
                yield from _hex(plan, cell, fill, size)
    else:
        for each in painted:
            for row, start, end in each.cells.runs:
                (left, y), (right, _) = grid.centre((start, row)), grid.centre((end, row))
                yield Tile(left - 0.5, y - 0.5, right - left + 1, 1, _AREAS[each.kind])
    yield from _squares(plan, area, size) if plan.kind == "free" else ()
    yield from _deck(plan) if plan.is_deck else ()
    for body in plan.bodies:
        (x, y), radius = plan.point(body.at), float(body.radius)
        yield Shape([around(x, y, radius, angle) for angle in range(0, 360, 10)], "#cfd4dd", size / 8, GREY)
        yield Words(x - 8 * size, y + radius, 16 * size, 1.3 * size, body.name or body.kind, size, ink=GREY)
    for mine in plan.mines:
        x, y = plan.point(mine.at)
        yield Shape([around(x, y, 0.3 if n % 2 else 0.15, 22.5 * n) for n in range(16)], GREY)


def _deck(plan: Map) -> Iterator[Mark]:
    for piece in plan.cover:
        yield Shape(list(piece.corners), GREY if piece.height == "high" else _GRID, HALF_WALL / 2, GREY)
    for vehicle in plan.vehicles:
        yield Shape(list(vehicle.corners), WHITE, HALF_WALL, GREY)
    yield from (Shape(list(ends), None, 2 * HALF_WALL, DARK) for ends, _ in deck_plan(plan).pieces)
    yield from (Shape(list(door.ends), None, HALF_WALL, GREY, (2, 2)) for door in plan.doors)


def _squares(plan: Map, area: Rect, size: float) -> Iterator[Mark]:
    """A free map's grid, numbered along two edges."""
    step = (plan.grid_spacing or 5) * ceil(area.width / (plan.grid_spacing or 5) / _MOST_SQUARES)
    right, bottom = area.x + area.width, area.y + area.height
    for x in (n * step for n in range(ceil(area.x / step), floor(right / step) + 1)):
        yield Shape([(x, area.y), (x, bottom)], None, size / 16, _GRID)
        yield Words(x + size / 4, area.y, 3 * size, size, f"{x:g}", 0.7 * size, "left", ink=GREY)
    for y in (n * step for n in range(ceil(area.y / step), floor(bottom / step) + 1)):
        yield Shape([(area.x, y), (right, y)], None, size / 16, _GRID)
        yield Words(area.x + size / 4, y, 3 * size, size, f"{y:g}", 0.7 * size, "left", ink=GREY)


def _hex(plan: Map, cell: Cell, fill: str, size: float) -> Iterator[Mark]:
    x, y = plan.grid.centre(cell)
    yield Shape([(x + dx, y + dy) for dx, dy in plan.grid.corners], fill, size / 16, _GRID)
    if cell[0] % 5 == cell[1] % 5 == 0:
        yield Words(x - 1, y - 0.5, 2, 1, plan.grid.cell_name(cell), max(0.36, 0.6 * size), ink=RULE)


def _line(course: Course, side: int, size: float) -> Iterator[Mark]:
    if course.side is None:
        yield Shape(course.points, None, size / 9, GREY, (2, 2))
        return
    colour, (x, y) = side_colour(side), course.points[-1]
    yield Shape(course.points, None, size / 4.5, colour, _DASHES[side])
    yield Shape([around(*course.points[0], size * 0.4, angle) for angle in range(0, 360, 30)], colour)
    for turn, (at_x, at_y) in course.turns.items():
        yield Shape([around(at_x, at_y, size * 0.62, angle) for angle in range(0, 360, 20)], WHITE, size / 9, colour)
        yield Words(at_x - size / 2, at_y - size / 2, size, size, str(turn), size * 0.8, bold=True, ink=colour)
    arrow = ((0, 1.1), (135, 1.0), (180, 0.35), (225, 1.0))
    yield Shape([around(x, y, size * reach, course.heading + angle) for angle, reach in arrow], colour, size / 9, WHITE)
    if course.destroyed:
        yield from cross(x - size, y - size, 2 * size)


def _names(dossier: Dossier, area: Rect, size: float) -> Iterator[Mark]:
    """Under the end of each course, and lower still if another name is there."""
    taken: list[Rect] = []
    for course in (course for course in dossier.courses if course.name is not None):
        (x, y), name = course.points[-1], course.name or ""
        text = name if len(name) <= 28 else f"{name[:18]}…{name[-8:]}"
        width = rough_width(text, size) + size / 2
        spot = Rect(min(max(x - width / 2, area.x), area.x + area.width - width), y + 1.2 * size, width, 1.3 * size)
        while any(_overlap(spot, other) for other in taken):
            spot = spot._replace(y=spot.y + 1.35 * size)
        taken.append(spot)
        yield Tile(*spot, WHITE, size / 12, side_colour(dossier.side_index(course.side)))
        yield Words(*spot, text, size * 0.95, ink=DARK)


def _overlap(one: Rect, other: Rect) -> bool:
    return abs(one.y - other.y) < one.height and one.x < other.x + other.width and other.x < one.x + one.width
