"""What the power rules need of each table. Tables that pass can be played with."""

import re
from collections.abc import Iterator
from typing import get_args

from desktop.rules.common.d6_tables import D6Tables, named_rows, spans
from desktop.rules.power.world import DIE, ENGINES, SHIELD_NUMBERS, Location
from desktop.scenario.scenario import GRADES
from desktop.scenario.table_cells import DASH, folded, one_of, or_dash, span, whole
from desktop.scenario.table_layout import Layout, TableProblem
from desktop.scenario.tables import Table
from desktop.space.altitude import HIGHEST_LEVEL
from ship_sheets.power_ship import LONGEST_RANGE

_LAST = 999
_LOCATIONS: tuple[Location, ...] = get_args(Location)
_ANY_SPAN = span(0, _LAST, open_ended=True)
_NUMBER, _MODIFIER, _DAMAGE, _PERCENT = whole(0, DIE), whole(-DIE, DIE), whole(0, 99), whole(0, 100, "%")
_FIGURES = {
    "sensor lock": _NUMBER,
    "sensor range": whole(0, _LAST),
    "wreck explodes on": whole(-99, DIE),
    "to hit for each asteroid hex": _MODIFIER,
    "to hit in a nebula": _MODIFIER,
    "escape range": whole(1, _LAST),
}


def _chart_name(text: str) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,11}", folded(text)):
        raise ValueError(f"“{text.strip()[:60]}” is not a chart's name, of up to 12 plain letters and digits")
    return folded(text).upper()


def _charts(table: Table) -> Iterator[TableProblem]:
    if not table.rows:
        yield TableProblem(table, "it needs at least one chart")
    for y, row in enumerate(table.rows, 1):
        reached = -1
        for x, cell in ((x, cell) for x, cell in enumerate(row) if x and cell != DASH):
            if int(cell) <= reached:
                yield TableProblem(table, "a lower number must reach further than the one before it", y, x)
            reached = int(cell)
        if reached < 0:
            yield TableProblem(table, "a chart must hit at some range", y, 0)


def _figures(table: Table) -> Iterator[TableProblem]:
    for y, (name, value) in enumerate(table.rows, 1):
        try:
            _FIGURES[name](value)
        except ValueError as error:
            yield TableProblem(table, str(error), y, 1)


TABLE_RULES = D6Tables(
    {
        "firing_charts": Layout(
            {"Chart": _chart_name, **dict.fromkeys(map(str, range(DIE, 0, -1)), or_dash(whole(0, LONGEST_RANGE)))},
            together=_charts,
        ),
        "locations": Layout(
            {"d10": whole(1, DIE), **{f"Shield {n}": one_of(_LOCATIONS) for n in SHIELD_NUMBERS}},
            needs=tuple(map(str, range(1, DIE + 1))),
            more_rows=False,
        ),
        "effects": named_rows(
            "Location",
            tuple(location for location in _LOCATIONS if location not in ENGINES),
            {"Percent of the damage to superstructure": _PERCENT, "Percent of the crew for each point": _PERCENT},
        ),
        "casualties": spans({"Percent lost": _ANY_SPAN, "To hit": _MODIFIER}, 0, 100),
        "repairs": spans({"Earlier repairs": _ANY_SPAN, "Succeeds on": _NUMBER}, 0, _LAST),
        "explosions": spans({"Range": _ANY_SPAN, "Percent of its power": whole(0, _LAST, "%")}, 0, _LAST),
        "asteroids": spans({"Movement points": _ANY_SPAN, "Strikes on": _NUMBER, "Damage": _DAMAGE}, 0, _LAST),
        "mines": named_rows("Mine", ("small", "large"), {"Goes off on": _NUMBER, "Damage": _DAMAGE}),
        "figures": Layout(
            {"Figure": one_of(_FIGURES), "Value": whole(-99, _LAST)},
            needs=tuple(_FIGURES),
            more_rows=False,
            together=_figures,
        ),
        "crews": named_rows("Crew", tuple(GRADES.values()), {"Sensors and repairs": _MODIFIER, "To hit": _MODIFIER}),
        "altitude": named_rows("Figure", ("highest level",), {"Value": whole(1, HIGHEST_LEVEL)}),
    }
)
