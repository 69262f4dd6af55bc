"""What the chase rules need of each table. Tables that pass can be played with."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from desktop.rules.chase.world import BANDS, RESULTS, SYSTEMS
from desktop.rules.common.d6_tables import DIFFICULTY, MOST_DICE, D6Tables, dice, named_rows, share, spans
from desktop.scenario.table_cells import one_of, span, whole
from desktop.scenario.table_layout import Layout, TableProblem
from desktop.scenario.tables import Table
from ship_sheets.craft import MOST_GUNS


def _rising(table: Table) -> Iterator[TableProblem]:
    rows = {row[0]: (y, Fraction(row[1])) for y, row in enumerate(table.rows, 1)}
    for lesser, worse in pairwise(RESULTS[1:]):
        if rows[worse][1] < rows[lesser][1]:
            yield TableProblem(table, f"“{worse}” cannot take less than “{lesser}”", rows[worse][0], 1)


TABLE_RULES = D6Tables(
    {
        "ranges": named_rows(
            "Range", BANDS, {"Gunnery": DIFFICULTY, "Shields": DIFFICULTY, "Damage": dice(-MOST_DICE, 0)}
        ),
        "damage": Layout(
            {"Result": one_of(RESULTS[1:]), "Damage roll reaches this many times the hull roll": share(20)},
            needs=RESULTS[1:],
            more_rows=False,
            together=_rising,
        ),
        "systems": Layout({"1D": whole(1, 6), "System": one_of(SYSTEMS)}, needs=tuple("123456"), more_rows=False),
        "broadsides": spans(
            {"Guns": span(1, MOST_GUNS, open_ended=True), "Damage": dice(0, MOST_DICE, "+", "+0D")}, 1, MOST_GUNS
        ),
    }
)
