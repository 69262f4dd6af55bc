"""The shape that a rule set expects of a table. One description serves to tidy it, to check it and to edit it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from desktop.scenario.table_cells import Cell, folded, one_of
from desktop.scenario.tables import Table, read_span


@dataclass(frozen=True)
class TableProblem:
    table: Table
    cause: str
    # In the table's grid, where row 0 is the headings. None where it is no one row's or column's fault.
    row: int | None = None
    column: int | None = None

    @property
    def text(self) -> str:
        return self.placed("" if self.row is None else f"row {self.row}" if self.row else "headings")

    def placed(self, row: str) -> str:
        """The problem in words, with the row called what the reader knows it by."""
        column = ""
        if self.column is not None:
            heading = self.table.columns[self.column]
            column = f"column “{heading}”" if heading and self.row != 0 else f"column {self.column + 1}"
        return f"{', '.join(filter(None, (self.table.title, row, column)))}: {self.cause}."


@dataclass(frozen=True)
class Layout:
    # The columns that every such table starts with, by heading.
    fixed: Mapping[str, Cell]
    # If a player may add columns: what their headings hold, and what their cells do.
    further: tuple[Cell, Cell] | None = None
    # The first cells of the rows that the rules look up.
    needs: tuple[str, ...] = ()
    # Whether it may have rows besides those.
    more_rows: bool = True
    # How many cells at the left tell one row from another.
    keys: int = 1
    # What must hold between cells. It is asked only once each cell is right by itself.
    together: Callable[[Table], Iterable[TableProblem]] = lambda _: ()

    def cell(self, row: int, column: int) -> Cell:
        if column < len(self.fixed):
            heading = list(self.fixed)[column]
            return self.fixed[heading] if row else one_of([heading])
        return self.further[bool(row)] if self.further else str.strip

    def spelled(self, row: int, column: int, text: str) -> str:
        """A cell in its proper spelling. One that has none is kept, for the player to mend."""
        try:
            return self.cell(row, column)(text)
        except ValueError:
            return " ".join(text.split())

    def tidied(self, table: Table) -> Table:
        """The table with its fixed columns in their usual order, and each cell in its proper spelling."""
        headings, wanted = list(map(folded, table.columns)), list(map(folded, self.fixed))
        first = list(map(headings.index, wanted)) if set(wanted) <= set(headings) else []
        order = first + [x for x in range(len(headings)) if x not in first]
        return table.with_grid(
            [[self.spelled(y, x, row[was]) for x, was in enumerate(order)] for y, row in enumerate(table.grid)]
        )

    def problems(self, table: Table) -> list[TableProblem]:
        width, fixed = len(table.columns), len(self.fixed)
        if width <= fixed if self.further else width != fixed:
            more = ", and one or more besides" if self.further else ""
            return [TableProblem(table, f"it needs the columns {', '.join(self.fixed)}{more}", 0)]
        return [*self._cell_problems(table), *self._row_problems(table)] or list(self.together(table))

    def _cell_problems(self, table: Table) -> Iterator[TableProblem]:
        for y, row in enumerate(table.grid):
            for x, text in enumerate(row):
                try:
                    if (proper := self.cell(y, x)(text)) != text:
                        yield TableProblem(table, f"write “{text}” as “{proper}”", y, x)
                    elif not y and text in row[:x]:
                        yield TableProblem(table, f"two columns are headed “{text}”", y, x)
                except ValueError as error:
                    yield TableProblem(table, str(error), y, x)

    def _row_problems(self, table: Table) -> Iterator[TableProblem]:
        seen: set[tuple[str, ...]] = set()
        for y, row in enumerate(table.rows, 1):
            if (key := row[: self.keys]) in seen and all(key):
                yield TableProblem(table, f"there is a row for “{', '.join(key)}” already", y, 0)
            seen.add(key)
        if missing := [f"“{name}”" for name in self.needs if (name,) not in seen]:
            yield TableProblem(table, f"it needs a row for {' and for '.join(missing)}")


def span_problems(
    table: Table, cells: Iterable[tuple[int, int]], starts: tuple[int, ...], end: int | None = None
) -> Iterator[TableProblem]:
    """The spans in these cells must follow one another with no gap or overlap, from one of `starts` to `end`."""
    grid, reached, row, column = table.grid, None, None, None
    for row, column in cells:
        numbers = read_span(text := grid[row][column])
        if reached is None and numbers.start not in starts:
            yield TableProblem(table, f"the first must start at {' or '.join(map(str, starts))}", row, column)
        elif reached is not None and numbers.start != reached:
            fault = "leaves a gap after" if numbers.start > reached else "overlaps"
            yield TableProblem(table, f"“{text}” {fault} the one before it", row, column)
        reached = numbers.stop
    if reached is None:
        yield TableProblem(table, "it needs at least one row")
    elif end is not None and reached <= end:
        yield TableProblem(table, f"the last must reach {end}: end it with a +", row, column)
