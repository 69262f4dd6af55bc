"""Rule tables as CSV: one after another, each under a row that names it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from desktop.exchange.codec import Malformed
from desktop.exchange.documents import either, write_atomically
from desktop.exchange.spreadsheet import guarded, read_rows, safe_grid, trimmed, write_rows
from desktop.scenario.table_cells import folded
from desktop.scenario.table_layout import Layout
from desktop.scenario.tables import Table

_TABLE, _SET = "Table", "Table set"
_HOW = f"Put a row above its headings with “{_TABLE}” in one cell and the table's id or title in the next"
Row = tuple[int, list[str]]


class NoTables(Malformed):
    """The text holds nothing like a rule table."""


@dataclass
class _Part:
    """The rows of one table, each with its number in the file."""

    # Its id or title, and optionally then its title, origin and note.
    names: list[str]
    start: int
    rows: list[Row] = field(default_factory=list)


class CsvFile:
    def __init__(self, text: str) -> None:
        rows = [(number, cells) for number, row in enumerate(read_rows(text), 1) if (cells := trimmed(row))]
        margin = min(
            (next(x for x, cell in enumerate(row) if cell) for _, row in rows if sum(map(bool, row)) > 1), default=0
        )
        # A title that stands alone may be in any column.
        self._rows = [(n, row[margin:] if sum(map(bool, row)) > 1 else row[-1:]) for n, row in rows]
        about = next((row for _, row in self._rows if folded(row[0]) == folded(_SET)), [])
        self.name, rules = (*about[1:], "", "")[:2]
        self.rules = folded(rules)
        # For each table once it is read, the file's number for each row of its grid.
        self.row_numbers: dict[str, list[int]] = {}

    def tables(self, stock: Mapping[str, Table], file_stem: str = "") -> tuple[Table, ...]:
        known = {_key(name): table for table in stock.values() for name in (table.title, table.id)}
        tables: list[Table] = []
        for part in self._parts(stock, known):
            if not part.rows:
                raise Malformed(f"row {part.start}: the table “{part.names[0]}” has no headings under it")
            if not part.names:
                named = None if tables else known.get(_key(file_stem))
                part.names = [(named or _by_headings(part, stock)).id]
            table = _table(part, known.get(_key(part.names[0])))
            if table.id in self.row_numbers:
                raise Malformed(f"row {part.start}: the table “{table.title}” is in the file twice")
            self.row_numbers[table.id] = [number for number, _ in part.rows]
            tables.append(table)
        return tuple(tables)

    def _parts(self, stock: Mapping[str, Table], known: Mapping[str, Table]) -> list[_Part]:
        headings = {_headings(table.columns) for table in stock.values()}
        corners = {folded(table.columns[0]) for table in stock.values()}
        parts: list[_Part] = []
        for (number, row), (_, below) in zip(self._rows, [*self._rows[1:], (0, [""])], strict=False):
            first, under_way = folded(row[0]), bool(parts and parts[-1].rows)
            opens = len(row) > 1 and (first in corners or _headings(row) in headings)
            if first == folded(_SET) and not under_way:
                continue
            if first == folded(_TABLE) and len(row) > 1:
                parts.append(_Part(row[1:], number))
            elif len(row) == 1 and _key(first) in known and (not under_way or folded(below[0]) in corners):
                if under_way or not parts:
                    parts.append(_Part(row, number))
                else:
                    parts[-1].names = parts[-1].names if len(parts[-1].names) > 1 else row
            elif (under_way and _headings(row) in headings) or (not parts and opens):
                parts.append(_Part([], number, [(number, row)]))
            elif under_way or (parts and len(row) > 1):
                parts[-1].rows.append((number, row))
        if not parts:
            raise NoTables(f"this is not a Hexwake file, and no rule table was found in it. {_HOW}")
        return parts


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, folded(name)))


def _headings(row: Iterable[str]) -> frozenset[str]:
    return frozenset(folded(cell).replace(" to ", "-") for cell in row)


def _by_headings(part: _Part, stock: Mapping[str, Table]) -> Table:
    """The one stock table with these headings; or, of several, the only one that has any of these rows."""
    (_, headings), *rows = part.rows
    alike = [table for table in stock.values() if _headings(table.columns) == _headings(headings)]
    cells = {folded(cell) for _, row in rows for cell in row}
    likely = alike if len(alike) == 1 else [table for table in alike if cells & set(map(folded, table.by_row()))]
    if len(likely) != 1:
        could = f" It could be {either([table.title for table in alike])}." if alike else ""
        raise Malformed(f"row {part.start}: nothing says which table this is.{could} {_HOW}")
    return likely[0]


def _table(part: _Part, stock: Table | None) -> Table:
    name, title, _, note = (*part.names, "", "", "")[:4]
    (_, headings), *rows = part.rows
    for number, row in rows:
        if len(row) > len(headings):
            hint = " Is a decimal comma splitting a figure in two?" * (len(row) == len(headings) + 1)
            raise Malformed(f"row {number}: it has {len(row)} cells under {len(headings)} headings.{hint}")
    cells = tuple((*row, *[""] * (len(headings) - len(row))) for _, row in rows)
    if stock:
        return Table(stock.id, stock.title, "house", tuple(headings), cells, note or stock.note)
    return Table(folded(name).replace(" ", "-"), title or name, "house", tuple(headings), cells, note)


def write_csv(path: Path, name: str, rules: str, tables: Iterable[Table], layouts: Mapping[str, Layout]) -> None:
    def rows() -> Iterator[list[str]]:
        yield [_SET, guarded(name), rules]
        for table in tables:
            yield []
            yield [_TABLE, *map(guarded, (table.id, table.title, table.origin, table.note))]
            yield from safe_grid(table, layouts.get(table.id))

    # Excel takes a file for UTF-8 only if it has the mark.
    write_atomically(path, write_rows(rows()).encode("utf-8-sig"))
