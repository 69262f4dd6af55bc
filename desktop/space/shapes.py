"""The cells that a brush, a line, a rectangle, an ellipse or a fill covers."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import ceil, hypot, sqrt

from desktop.space.cells import LARGEST_MAP, Cells
from desktop.space.grid import Cell, Grid, Point


def disc(grid: Grid, centre: Cell, radius: int) -> list[Cell]:
    column, row = centre
    return [(column + across, row + down) for across, down in _disc_steps(grid, (column % 2, row % 2), radius)]


@lru_cache(maxsize=64)
def _disc_steps(grid: Grid, centre: Cell, radius: int) -> list[Cell]:
    """The columns and rows from a disc's centre to each of its cells, which depend only on the stagger there."""
    steps = product(range(-radius, radius + 1), repeat=2)
    if grid.shape == "square":
        return [(x, y) for x, y in steps if hypot(x, y) <= radius + 0.3]
    return [(x, y) for x, y in steps if grid.hex((centre[0] + x, centre[1] + y)).distance(grid.hex(centre)) <= radius]


def line(grid: Grid, start: Cell, end: Cell) -> list[Cell]:
    """Each cell touches the next, so that a line can bound a fill."""
    (x0, y0), (x1, y1) = grid.centre(start), grid.centre(end)
    steps = max(1, ceil(2 * hypot(x1 - x0, y1 - y0)))
    # The nudge keeps a line that runs along the cells' edges to one side of them.
    points = ((x0 + (x1 - x0) * n / steps + 1e-6, y0 + (y1 - y0) * n / steps + 2e-6) for n in range(steps + 1))
    return list(dict.fromkeys(map(grid.cell_at, points)))


def rectangle(start: Cell, end: Cell) -> Cells:
    (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
    left, right = max(1, left), min(LARGEST_MAP, right)
    rows = range(max(1, top), min(LARGEST_MAP, bottom) + 1) if left <= right else ()
    return Cells(tuple((row, left, right) for row in rows))


def ellipse(grid: Grid, start: Cell, end: Cell) -> Cells:
    """The cells whose centres lie in the ellipse that fills the box between two corners."""
    (x0, y0), (x1, y1) = grid.centre(start), grid.centre(end)
    middle, radii = ((x0 + x1) / 2, (y0 + y1) / 2), (abs(x1 - x0) / 2 + 0.4, abs(y1 - y0) / 2 + 0.4)
    rows: dict[int, int] = {}
    for row, _, _ in rectangle((1, min(start[1], end[1]) - 1), (1, max(start[1], end[1]) + 1)).runs:
        rows[row] = sum(_ellipse_row(grid, row, first, middle, radii) for first in (1, 2))
    return Cells.of_rows(rows)


def _ellipse_row(grid: Grid, row: int, first: int, middle: Point, radii: Point) -> int:
    """The bits for every second cell of a row, which all lie at one height."""
    (x, y), (next_x, _) = grid.centre((first, row)), grid.centre((first + 2, row))
    if (room := 1 - ((y - middle[1]) / radii[1]) ** 2) < 0:
        return 0
    low, high = ((middle[0] + way * radii[0] * sqrt(room) - x) / (next_x - x) for way in (-1, 1))
    columns = range(first + 2 * max(0, ceil(low)), min(LARGEST_MAP, first + 2 * int(high // 1)) + 1, 2)
    return sum(1 << column for column in columns)


def flood(grid: Grid, open_cells: Cells, start: Cell) -> Cells:
    """The open cells that can be reached from one of them. It spreads a run at a time, so size costs little."""
    waiting: dict[int, list[int]] = {}
    for row, first, last in open_cells.runs:
        waiting.setdefault(row, []).append((1 << last + 1) - (1 << first))
    filled: dict[int, int] = {}
    edge = [(start[1], 1 << start[0])] if start in open_cells else []
    while edge:
        row, seeds = edge.pop()
        for run in [run for run in waiting.get(row, ()) if run & seeds]:
            waiting[row].remove(run)
            filled[row] = filled.get(row, 0) | run
            for column, bits in _by_parity(run):
                edge += [(r, _shift(bits, c - column)) for c, r in grid.neighbours((column, row)) if r != row]
    return Cells.of_rows(filled)


def carried(grid: Grid, cells: Cells, start: Cell, end: Cell) -> Cells:
    """A shape moved from one cell to another. What passes the edge of the largest map is lost."""
    rows: dict[int, int] = {}
    for row, every in cells.rows.items():
        for column, bits in _by_parity(every):
            new_column, new_row = grid.carried((column, row), start, end)
            if 1 <= new_row <= LARGEST_MAP:
                rows[new_row] = rows.get(new_row, 0) | _shift(bits, new_column - column) & _COLUMNS
    return Cells.of_rows(rows)


_COLUMNS = (1 << LARGEST_MAP + 1) - 2
_ODD = sum(1 << column for column in range(1, LARGEST_MAP + 1, 2))


def _by_parity(bits: int) -> Iterator[tuple[int, int]]:
    """A row's odd columns and its even ones, each with a column that stands for them all."""
    return iter(((1, bits & _ODD), (2, bits & ~_ODD)))


def _shift(bits: int, columns: int) -> int:
    return bits << columns if columns >= 0 else bits >> -columns
