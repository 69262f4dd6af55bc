"""The impulse chart, the altitude range chart and the rule tables."""

from collections.abc import Iterator, Mapping
from itertools import accumulate

from desktop.play.papers.marks import PALE, Block
from desktop.rules.impulse.movement import moves_on
from desktop.rules.impulse.world import IMPULSES
from desktop.scenario.tables import Table
from desktop.space.altitude import slant_range
from ui.printing.flow import Body, heading, packed, room_under
from ui.printing.tables import HEADER, Cell, grid, table_blocks

RANGE_CHART_SIZE = 35
_MOVES = "#c9cfda"


def impulse_chart(body: Body) -> Iterator[Block]:
    numbers = range(1, IMPULSES + 1)
    steps = {speed: list(accumulate(int(moves_on(speed, impulse)) for impulse in numbers)) for speed in numbers}
    rows = [
        [Cell(str(steps[speed][impulse - 1]), _MOVES) if moves_on(speed, impulse) else Cell() for speed in numbers]
        for impulse in numbers
    ]
    how = "Speeds run across and impulses down. A unit moves on each shaded impulse, and the figure counts its moves."
    return _chart(body, heading(body.width, "Impulse chart", how), rows, 4)


def range_charts(body: Body) -> Iterator[Block]:
    numbers = range(1, RANGE_CHART_SIZE + 1)
    how = "Hexes apart run across and levels down. If either is 0, the range is the other. After S. Bradley's rules."
    for round_up, words in ((False, "Rounded to nearest"), (True, "Rounded up")):
        ranges = [[slant_range(hexes, levels, round_up) for hexes in numbers] for levels in numbers]
        rows = [[Cell(str(each), PALE if (each - 1) // 5 % 2 else None) for each in row] for row in ranges]
        yield from _chart(body, heading(body.width, "Altitude range chart", how, words), rows, 5)


def _chart(body: Body, head: Block, rows: list[list[Cell]], every: int) -> Iterator[Block]:
    """A square table that fills the page, numbered along all four edges."""
    count = len(rows)
    edge = [Cell(str(n), HEADER, True) for n in range(1, count + 1)]
    across = [Cell("", HEADER), *edge, Cell("", HEADER)]
    cells = [across, *([number, *row, number] for number, row in zip(edge, rows, strict=True)), across]
    widths, heights = ([length / (count + 2)] * (count + 2) for length in (body.width, room_under(body, head)))
    heavy = range(1, count + 2, every)
    return packed(body, head, [grid(cells, widths, heights, 2.9, heavy, heavy)])


def rule_tables(tables: Mapping[str, Table], body: Body) -> Iterator[Block]:
    head = heading(body.width, "Rule tables", "Each table says where its figures come from.")
    blocks = [block for table in tables.values() for block in table_blocks(table, body, room_under(body, head))]
    # The widest first and then the very long, so that the small ones fill in round them.
    return packed(
        body, head, sorted(blocks, key=lambda b: (-round(b.width), b.height < body.height / 2)), in_order=False
    )
