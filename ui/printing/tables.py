"""Tables on paper."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from math import ceil
from typing import NamedTuple

from desktop.play.papers.diagram import cross
from desktop.play.papers.dossier import Ticks
from desktop.play.papers.marks import DARK, GREY, PALE, RULE, WHITE, Align, Block, Mark, Placed, Shape, Tile, Words
from desktop.scenario.tables import Table
from ui.printing.flow import Body
from ui.printing.ink import text_width, wrapped

HEADER = "#d9dde5"
_ROW, _TEXT, _TITLE, _NOTE = 4.0, 2.6, 4.8, 2.3
_PADDING = 1.3
# A table may be set this much narrower than it would like, to save a column.
_SQUEEZE = 0.92
_WIDEST_COLUMN = 50.0
_TICK = 3.6
_ORIGINS = {"published": "published", "article": "from the article", "house": "house rule"}


class Cell(NamedTuple):
    text: str = ""
    fill: str | None = None
    bold: bool = False
    align: Align = "centre"
    # None for the grid's own.
    size: float | None = None


def grid(
    cells: Sequence[Sequence[Cell]],
    widths: Sequence[float],
    heights: Sequence[float],
    size: float = _TEXT,
    heavy_rows: Sequence[int] = (),
    heavy_columns: Sequence[int] = (),
) -> Block:
    """Ruled cells, with a heavier line before some rows and columns."""
    xs, ys = [0.0, *accumulate(widths)], [0.0, *accumulate(heights)]
    fills: list[Mark] = []
    words: list[Mark] = []
    for row, y, height in zip(cells, ys, heights, strict=False):
        for cell, x, width in zip(row, xs, widths, strict=False):
            inset = 0.3 if cell.align == "centre" else 1.1
            if cell.fill:
                fills.append(Tile(x, y, width, height, cell.fill))
            if cell.text:
                words.append(
                    Words(x + inset, y, width - 2 * inset, height, cell.text, cell.size or size, cell.align, cell.bold)
                )
    lines = [([(0.0, y), (xs[-1], y)], n in heavy_rows) for n, y in enumerate(ys[1:-1], 1)]
    lines += [([(x, 0.0), (x, ys[-1])], n in heavy_columns) for n, x in enumerate(xs[1:-1], 1)]
    rules = [
        Shape(ends, pen=0.3 if heavy else 0.13, ink=DARK if heavy else RULE)
        for ends, heavy in sorted(lines, key=lambda line: line[1])
    ]
    return Block(xs[-1], ys[-1], [*fills, *rules, Tile(0, 0, xs[-1], ys[-1], None, 0.3, DARK), *words])


def titled(title: str, content: Block, origin: str = "", note: str = "") -> Block:
    width = content.width
    aside = text_width(origin, _NOTE) + 2 if origin else 0
    marks: list[Mark] = [
        Tile(0, 0, width, _TITLE, DARK, 0.3, DARK),
        Words(1.1, 0, width - aside - 2.2, _TITLE, title, 2.9, "left", True, WHITE),
        Words(1.1, 0, width - 2.2, _TITLE, origin, _NOTE, "right", ink=WHITE),
        Placed(0, _TITLE, content.marks),
    ]
    notes = note_block(note, width)
    return Block(width, _TITLE + content.height + notes.height, [*marks, notes.at(0, _TITLE + content.height)])


def note_block(note: str, width: float, size: float = _NOTE) -> Block:
    lines, pitch = wrapped(note, size, width, 8), 1.22 * size
    marks = [Words(0, 0.7 + pitch * n, width, pitch, line, size, "left", ink=GREY) for n, line in enumerate(lines)]
    return Block(width, 0.7 + pitch * len(lines) if lines else 0, marks)


def table_blocks(table: Table, body: Body, room: float) -> Iterator[Block]:
    return listing(table.title, table.columns, table.rows, body, room, _ORIGINS[table.origin], table.note)


def listing(
    title: str,
    columns: Sequence[str],
    rows: Sequence[Sequence[str]],
    body: Body,
    room: float,
    origin: str = "",
    note: str = "",
) -> Iterator[Block]:
    """A table in as few columns of the page as it needs, and in parts if it is too long or wide. Headings may be ()."""
    every = [columns, *rows] if columns else rows
    wanted = [
        min(_WIDEST_COLUMN, max(3.8, *(text_width(text, _TEXT, True) + _PADDING for text in texts)))
        for texts in zip(*every, strict=True)
    ]
    # Words read better from the left, and figures from the middle.
    wordy = any(len(row[0]) > 5 for row in rows)
    for shown in _column_runs(wanted, body.width / _SQUEEZE):
        natural = sum(wanted[n] for n in shown)
        width = body.fitting(natural * _SQUEEZE)
        spare = (width - natural) / len(shown)
        widths = [wanted[n] + spare if spare > 0 else wanted[n] * width / natural for n in shown]
        most = max(1, int((room - _TITLE - note_block(note, width).height) / _ROW) - 1)
        for first in range(0, max(1, len(rows)), most):
            cells = (
                [[Cell(columns[n], HEADER, True, "left" if wordy and not n else "centre") for n in shown]]
                if columns
                else []
            )
            cells += [
                [
                    Cell(
                        row[n],
                        PALE if at % 2 else None,
                        (n == 0) == bool(columns),
                        "left" if wordy and not n else "centre",
                    )
                    for n in shown
                ]
                for at, row in enumerate(rows[first : first + most])
            ]
            yield titled(title, grid(cells, widths, [_ROW] * len(cells)), origin, note)


def _column_runs(widths: Sequence[float], most: float) -> Iterator[list[int]]:
    """Each begins with the first column."""
    run = [0]
    for column in range(1, len(widths)):
        if len(run) > 1 and sum(widths[n] for n in run) + widths[column] > most:
            yield run
            run = [0]
        run.append(column)
    if widths:
        yield run


def tick_blocks(title: str, rows: Sequence[Ticks], width: float, room: float) -> Iterator[Block]:
    part: list[Block] = []
    for row in (_tick_row(ticks, width) for ticks in rows):
        if part and sum(each.height for each in (*part, row)) > room - _TITLE:
            yield titled(title, _stacked(part))
            part = []
        part.append(row)
    if part:
        yield titled(title, _stacked(part))


def _tick_row(ticks: Ticks, width: float) -> Block:
    across = 6 if ticks.boxes > 8 else 8
    left = width - 1 - 8 * _TICK
    marks: list[Mark] = [Words(1.1, 0.7, left - 2, _TICK, ticks.label, _TEXT, "left")]
    for n in range(ticks.boxes):
        x, y = left + n % across * _TICK, 0.7 + n // across * _TICK
        marks += [Tile(x, y, _TICK, _TICK, WHITE, 0.2), *(cross(x, y, _TICK) if n < ticks.used else ())]
    return Block(width, max(1, ceil(ticks.boxes / across)) * _TICK + 1.4, marks)


def _stacked(rows: Sequence[Block]) -> Block:
    width, ys = rows[0].width, [0.0, *accumulate(row.height for row in rows)]
    marks: list[Mark] = [Tile(0, top, width, end - top, None, 0.13, RULE) for top, end in pairwise(ys)]
    marks += [row.at(0, y) for row, y in zip(rows, ys, strict=False)]
    return Block(width, ys[-1], [*marks, Tile(0, 0, width, ys[-1], None, 0.3, DARK)])
