"""Changes to a table's grid, in which row 0 is the headings. Each gives a new table."""

from collections.abc import Collection, Sequence

from desktop.errors import Refusal
from desktop.scenario.table_cells import folded
from desktop.scenario.table_layout import Layout
from desktop.scenario.tables import Table


def with_cells(table: Table, cells: Collection[tuple[int, int]], text: str) -> Table:
    return table.with_grid(
        [[text if (y, x) in cells else was for x, was in enumerate(row)] for y, row in enumerate(table.grid)]
    )


def with_row(table: Table, layout: Layout, after: int) -> Table:
    """A new row starts as a copy of its neighbour, less what tells them apart."""
    grid = table.grid
    row = list(grid[after]) if after else [""] * len(table.columns)
    row[layout.keys - 1] = ""
    return table.with_grid([*grid[: after + 1], row, *grid[after + 1 :]])


def with_column(table: Table, after: int) -> Table:
    """Likewise a column. Past the last span, it is headed with the next number."""
    last = table.columns[after].rpartition("-")[2]
    follows = after == len(table.columns) - 1 and last.isdecimal() and len(last) < 4
    column = [str(int(last) + 1) if follows else "", *(row[after] if after else "" for row in table.rows)]
    return table.with_grid(
        [(*row[: after + 1], new, *row[after + 1 :]) for row, new in zip(table.grid, column, strict=True)]
    )


def without(table: Table, rows: Collection[int] = (), columns: Collection[int] = ()) -> Table:
    kept = (row for y, row in enumerate(table.grid) if y not in rows)
    return table.with_grid([[cell for x, cell in enumerate(row) if x not in columns] for row in kept])


def whole_table_in(table: Table, rows: Sequence[Sequence[str]]) -> Table | None:
    """The table with all its cells replaced, if the rows include its headings. Titles and empty rows are dropped."""
    filled = [row for row in rows if any(row)]
    for y, row in enumerate(filled):
        margin = next(x for x, cell in enumerate(row) if cell)
        if folded(row[margin]) == folded(table.columns[0]) and any(row[margin + 1 :]) and filled[y + 1 :]:
            width = max(x + 1 for each in filled[y:] for x, cell in enumerate(each) if cell)
            return table.with_grid([[*each, *[""] * width][margin:width] for each in filled[y:]])
    return None


def with_block(table: Table, layout: Layout, block: Sequence[Sequence[str]], top: int, left: int) -> Table:
    """The table with a block laid over it, grown to hold it where the layout allows."""
    grid = [list(row) for row in table.grid]
    height, width = top + len(block), left + max(map(len, block))
    if width > len(table.columns) and not layout.further:
        raise Refusal(f"The block is {width - left} cells wide, and there is room for {len(table.columns) - left}.")
    if height > len(grid) and not layout.more_rows:
        raise Refusal(f"The block is {len(block)} rows high, and there is room for {len(grid) - top}.")
    grid += [[] for _ in range(height - len(grid))]
    grid = [row + [""] * (max(width, len(table.columns)) - len(row)) for row in grid]
    for y, cells in enumerate(block, top):
        grid[y][left : left + len(cells)] = cells
    return table.with_grid(grid)
