"""Cells to and from the text that spreadsheets save and copy."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from desktop.exchange.codec import Malformed
from desktop.scenario.table_layout import Layout
from desktop.scenario.tables import Table

MOST_CHARACTERS = 2_000_000
_SEPARATOR_LINE = re.compile(r'\A\s*"?sep=(.)"?[,;\t ]*(?=[\r\n])', re.IGNORECASE)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\x1a"))
# What a spreadsheet would run as a formula, or might take for a date, a time or a number of another spelling.
_AT_RISK = re.compile(
    r"[-=+@'].+|[=']|0\d+|\d+e\d+|true|false|[\d ]+[-/:][\d /:-]+"
    r"|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/ ]\d+",
    re.IGNORECASE | re.DOTALL,
)


def read_rows(text: str, separators: str = "\t;,|") -> list[list[str]]:
    """Every row, empty or not, split at whichever separator splits most of them."""
    if len(text) > MOST_CHARACTERS:
        raise Malformed(f"it is over the limit of {MOST_CHARACTERS:,} characters for tables")
    text = text.translate(_INVISIBLE)
    if declared := _SEPARATOR_LINE.match(text):
        text, separators = text[declared.end() :], declared[1]
    readings = (_split(text, separator) for separator in separators)
    return max(readings, key=lambda rows: sum(len(row) > 1 for row in rows))


def _split(text: str, separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    try:
        for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True):
            rows.append([_unguarded(cell.strip()) for cell in row])
    except csv.Error:
        raise Malformed(f"row {len(rows) + 1}: a cell never ends; look for a quote that is not closed") from None
    return rows


def _unguarded(cell: str) -> str:
    """Without the ways of telling a spreadsheet that a cell is text."""
    return cell[2:-1] if cell.startswith('="') and cell.endswith('"') else cell.removeprefix("'")


def trimmed(row: Sequence[str]) -> list[str]:
    return list(row[: max((x + 1 for x, cell in enumerate(row) if cell), default=0)])


def guarded(cell: str) -> str:
    """
    >>> [guarded(cell) for cell in ("=1+1", "1/12", "-", "Phaser-1")]
    ["'=1+1", "'1/12", '-', 'Phaser-1']
    """
    return "'" + cell if _AT_RISK.fullmatch(cell) else cell


def safe_grid(table: Table, layout: Layout | None) -> list[list[str]]:
    """A table's grid, spelled so that a spreadsheet leaves it alone: the span 6-8 is “6 to 8”, and no date."""

    def safe(y: int, x: int, cell: str) -> str:
        spelled_out = re.sub(r"^(\d+)-(\d+)$", r"\1 to \2", cell)
        return guarded(spelled_out if layout and layout.spelled(y, x, spelled_out) == cell else cell)

    return [[safe(y, x, cell) for x, cell in enumerate(row)] for y, row in enumerate(table.grid)]


def write_rows(rows: Iterable[Sequence[str]], separator: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()
