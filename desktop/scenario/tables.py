"""Rule tables. Each is a grid of text, so that any of them can be shown, printed or replaced."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from ship_sheets.design import Origin

MOST_TABLES, MOST_ROWS, MOST_COLUMNS = 300, 500, 60


@dataclass(frozen=True)
class Table:
    id: str
    title: str
    origin: Origin
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""

    def __post_init__(self) -> None:
        for number, row in enumerate(self.rows, 1):
            if len(row) != len(self.columns):
                raise ValueError(f"row {number} has {len(row)} cells for {len(self.columns)} columns")

    def by_row(self) -> dict[str, tuple[str, ...]]:
        """The cells of each row, under the text of its first."""
        return {row[0]: row[1:] for row in self.rows}

    @property
    def grid(self) -> tuple[tuple[str, ...], ...]:
        """The headings as row 0, and the rows under them."""
        return (self.columns, *self.rows)

    def with_grid(self, grid: Sequence[Sequence[str]]) -> "Table":
        return replace(self, columns=tuple(grid[0]), rows=tuple(map(tuple, grid[1:])))


@dataclass(frozen=True)
class TableSet:
    """A player's own tables. They lie over the stock ones, so a set need hold only those that differ."""

    id: str
    name: str
    rules: str
    tables: tuple[Table, ...] = ()

    def __post_init__(self) -> None:
        if len(self.tables) > MOST_TABLES:
            raise ValueError(f"a set holds at most {MOST_TABLES} tables")
        for table in self.tables:
            if not 2 <= len(table.columns) <= MOST_COLUMNS or len(table.rows) > MOST_ROWS:
                raise ValueError(f"“{table.title}” must have 2 to {MOST_COLUMNS} columns, and at most {MOST_ROWS} rows")
        ids = [table.id for table in self.tables]
        if twice := next((each for n, each in enumerate(ids) if each in ids[:n]), None):
            raise ValueError(f"two tables have the id “{twice}”")

    def over(self, stock: Mapping[str, Table]) -> dict[str, Table]:
        return {**stock, **{table.id: table for table in self.tables}}


def house_tables(tables: Iterable[Table], stock: Mapping[str, Table]) -> tuple[Table, ...]:
    """Those whose cells are not the stock ones. Whatever they claim, their figures are now the player's own."""
    changed = (table for table in tables if table.id not in stock or table.grid != stock[table.id].grid)
    return tuple(replace(table, origin="house") for table in changed)


def read_span(text: str, open_end: int = 999) -> range:
    """Read a heading such as `3`, `6-8` or `25+`.

    >>> read_span("6-8")
    range(6, 9)
    """
    if text.endswith("+"):
        return range(int(text[:-1]), open_end + 1)
    first, _, last = text.partition("-")
    return range(int(first), int(last or first) + 1)
