from itertools import pairwise
from math import dist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from desktop.space import shapes
from desktop.space.cells import Cells
from desktop.space.grid import Grid

HEX_GRIDS = [Grid(shape, stagger) for shape in ("flat", "pointy") for stagger in ("odd", "even")]
grids, hex_grids = st.sampled_from([*HEX_GRIDS, Grid("square")]), st.sampled_from(HEX_GRIDS)
cells = st.tuples(st.integers(1, 12), st.integers(1, 12))
cell_sets = st.sets(cells, max_size=70)
EVERY = [(column, row) for column in range(1, 13) for row in range(1, 13)]


def touching(grid, one, other):
    return dist(grid.centre(one), grid.centre(other)) == pytest.approx(1)


@pytest.mark.parametrize(
    ("grid", "second", "offset"),
    [
        (Grid("flat", "odd"), (2, 1), (0.866, 0.5)),
        (Grid("flat", "even"), (2, 1), (0.866, -0.5)),
        (Grid("pointy", "odd"), (1, 2), (0.5, 0.866)),
        (Grid("pointy", "even"), (1, 2), (-0.5, 0.866)),
    ],
)
def test_the_stagger_is_tileds(grid, second, offset):
    assert [b - a for a, b in zip(grid.centre((1, 1)), grid.centre(second), strict=True)] == pytest.approx(
        offset, abs=0.001
    )


@given(hex_grids, cells)
def test_facings_run_clockwise_from_the_bow_on_every_grid(grid, cell):
    assert grid.cell(grid.hex(cell)) == cell
    steps = [(0, -1), (0.866, -0.5), (0.866, 0.5)] if grid.shape == "flat" else [(0.5, -0.866), (1, 0), (0.5, 0.866)]
    x, y = grid.centre(cell)
    for neighbour, (dx, dy) in zip(grid.neighbours(cell), [*steps, *((-a, -b) for a, b in steps)], strict=True):
        assert grid.centre(neighbour) == pytest.approx((x + dx, y + dy), abs=0.001)


@given(grids, st.floats(2, 9), st.floats(2, 9))
def test_a_point_is_in_the_cell_with_the_nearest_centre(grid, x, y):
    nearest = min(dist(grid.centre(cell), (x, y)) for cell in EVERY)
    assert dist(grid.centre(grid.cell_at((x, y))), (x, y)) == pytest.approx(nearest)


@given(
    st.sampled_from(["column then row", "row then column", "letter and row"]),
    st.integers(-3, 500),
    st.integers(-3, 500),
)
def test_every_name_reads_back(numbering, column, row):
    grid = Grid(numbering=numbering)
    assert grid.cell_named(grid.cell_name((column, row))) == (column, row)


@given(cell_sets, cell_sets)
def test_cells_behave_as_sets(one, other):
    a, b = Cells.of(one), Cells.of(other)
    assert (set(a | b), set(a - b), set(a & b), len(a)) == (one | other, one - other, one & other, len(one))
    assert {cell for cell in EVERY if cell in a} == one


@given(grids, cell_sets, cells)
def test_a_fill_reaches_what_a_walk_would(grid, walls, start):
    free = set(EVERY) - walls
    reached, edge = set(), [start] if start in free else []
    while edge:
        reached.add(cell := edge.pop())
        edge += [near for near in free - reached if dist(near, cell) < 2 and touching(grid, near, cell)]
    assert set(shapes.flood(grid, Cells.of(free), start)) == reached


@given(hex_grids, cells, cells)
def test_a_line_has_no_gap(grid, start, end):
    line = shapes.line(grid, start, end)
    assert (line[0], line[-1]) == (start, end)
    assert all(touching(grid, a, b) for a, b in pairwise(line))


@given(grids, cells, cells)
def test_an_ellipse_holds_the_cells_whose_centres_are_inside(grid, start, end):
    (x0, y0), (x1, y1) = grid.centre(start), grid.centre(end)

    def depth(cell):
        x, y = grid.centre(cell)
        return ((2 * x - x0 - x1) / (abs(x1 - x0) + 0.8)) ** 2 + ((2 * y - y0 - y1) / (abs(y1 - y0) + 0.8)) ** 2

    made = shapes.ellipse(grid, start, end)
    assert all((cell in made) == (depth(cell) < 1) for cell in EVERY if abs(depth(cell) - 1) > 1e-6)


@given(grids, cell_sets, cells)
def test_a_carried_shape_keeps_its_form(grid, shape, step):
    start, end = (1, 1), (step[0] + 2, step[1] + 2)
    dx, dy = (b - a for a, b in zip(grid.centre(start), grid.centre(end), strict=True))
    expected = {grid.cell_at((x + dx, y + dy)) for x, y in map(grid.centre, shape)}
    assert set(shapes.carried(grid, Cells.of(shape), start, end)) == expected


@given(hex_grids, cells, st.integers(0, 4))
def test_a_brush_covers_the_hexes_within_its_radius(grid, centre, radius):
    covered = shapes.disc(grid, centre, radius)
    assert len(set(covered)) == 1 + 3 * radius * (radius + 1)
    assert all(dist(grid.centre(cell), grid.centre(centre)) <= radius + 1e-9 for cell in covered)
