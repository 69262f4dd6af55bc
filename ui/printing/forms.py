"""Energy forms: a row a line item, and a column a turn."""

from collections.abc import Iterator, Sequence
from math import ceil

from desktop.play.papers.dossier import Dossier, FormRow, Unit
from desktop.play.papers.marks import PALE, Block
from ui.printing.flow import Body, packed, room_under
from ui.printing.sheets import unit_heading
from ui.printing.tables import HEADER, Cell, grid

_LABEL, _TAKES = 42.0, 14.0
# Rows are as tall as the page allows, between these. A rarely used line has a share of that.
_TALLEST, _SHORTEST, _RARE = 8.0, 4.6, 0.72
_FEWEST_TURNS, _MOST_TURNS = 10, 15


def form_pages(dossier: Dossier, unit: Unit, body: Body, filled_in: bool) -> Iterator[Block]:
    filled_in = filled_in and bool(unit.filed_forms)
    rows = unit.filed_forms if filled_in else unit.blank_form
    if not rows:
        return
    head = unit_heading(dossier, unit, body.width, "Energy form")
    room = room_under(body, head)
    shares = [_RARE if row.rare and not row.cells else 1 for row in rows]
    heights = (room_under(body, head, to_a_page) / (1 + sum(shares)) for to_a_page in (3, 2, 1))
    height = min(_TALLEST, next((height for height in heights if height >= _SHORTEST), _SHORTEST))
    # A blank form serves any ten or more turns, so only one that is filled in runs on.
    turns = max(_FEWEST_TURNS, min(_MOST_TURNS, dossier.setup.scenario.turn_limit))
    for page in range(ceil(unit.turns_filed / turns) if filled_in else 1):
        numbers = range(page * turns + 1, (page + 1) * turns + 1)
        parts: list[list[tuple[FormRow, float]]] = [[]]
        for row, share in zip(rows, shares, strict=True):
            if (1 + share + sum(each for _, each in parts[-1])) * height > room + 0.01:
                parts.append([])
            parts[-1].append((row, share))
        yield from packed(body, head, (_form(part, numbers, body.width, height) for part in parts))


def _form(rows: Sequence[tuple[FormRow, float]], turns: range, width: float, height: float) -> Block:
    hints = any(row.takes for row, _ in rows)
    cells = [[Cell("Turn", HEADER, True, "left"), *[Cell("Takes", HEADER, True, size=2.4)] * hints]]
    cells[0] += [Cell(str(turn), HEADER, True) for turn in turns]
    for row, share in rows:
        fill = PALE if row.total else None
        left = [
            Cell(row.label, fill, row.total, "left", 2.4 if share < 1 else 2.9),
            *[Cell(row.takes, PALE, size=2.4)] * hints,
        ]
        cells.append(left + [Cell(row.written(turn), fill, row.total) for turn in turns])
    fixed = [_LABEL, *[_TAKES] * hints]
    widths = fixed + [(width - sum(fixed)) / len(turns)] * len(turns)
    groups = [n for n, (row, _) in enumerate(rows, 1) if n == 1 or row.group != rows[n - 2][0].group]
    return grid(cells, widths, [height, *(height * share for _, share in rows)], 3.2, groups, [len(fixed)])
