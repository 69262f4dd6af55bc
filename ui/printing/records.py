"""The sheet of a craft, a power ship or a character on paper."""

from collections.abc import Iterator

from desktop.play.papers.card import GUTTER, Card, card_sheet, narrow_rows
from desktop.play.papers.craft_marks import stacked
from desktop.play.papers.marks import Block, Mark
from ui.printing.flow import Body

# Millimetres to one unit of the sheet.
SCALE = 0.25
# Small enough for three fighters to a page.
_PICTURE = 122


def record_pages(card: Card, head: Block, body: Body) -> Iterator[Block]:
    """One that is too long for a page runs down two columns, and on to further pages."""
    width, room = body.width / SCALE, (body.height - head.height) / SCALE
    sheet = card_sheet(card, width, headed=False, picture=_PICTURE)
    if sheet.height <= room:
        yield stacked([head, sheet.scaled(SCALE)])
        return
    half, columns = (width - GUTTER) / 2, [list[Block]()]
    for row in narrow_rows(card, half):
        if sum(each.height for each in (*columns[-1], row)) > room:
            columns.append([])
        columns[-1].append(row)
    for first in range(0, len(columns), 2):
        pair = [stacked(rows) for rows in columns[first : first + 2]]
        marks: list[Mark] = [each.at(n * (half + GUTTER), 0) for n, each in enumerate(pair)]
        yield stacked([head, Block(width, max(each.height for each in pair), marks).scaled(SCALE)])
