"""What the dogfight rules need of each table. Tables that pass can be played with."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction

from desktop.rules.common.d6_tables import DIFFICULTY, MOST_DICE, D6Tables, dice, named_rows, share, spans
from desktop.rules.dogfight.rulebook import EFFECTS, FAILURES, RESULTS
from desktop.rules.dogfight.world import ALL_OUT
from desktop.scenario.table_cells import Cell, folded, one_of, or_empty, span, whole
from desktop.scenario.table_layout import Layout, TableProblem, span_problems
from desktop.scenario.tables import Table

Problems = Iterator[TableProblem]

_LEVELS = "full stop", "cautious speed", "cruising speed", "high speed", "all-out speed"
_WIDEST_TURN, _LAST = 180, 999
_ANY_SPAN, _DIE = span(0, _LAST, open_ended=True), span(1, 6)
_DAMAGE, _PENALTY, _MODIFIER = dice(0, MOST_DICE), dice(-MOST_DICE, 0), dice(-MOST_DICE, MOST_DICE, "+")


def _in_order(names: tuple[str, ...], column: int = 0) -> Callable[[Table], Problems]:
    def problems(table: Table) -> Problems:
        if tuple(row[column] for row in table.rows) != names:
            yield TableProblem(table, f"its rows must run through {', '.join(names)}", column=column)

    return problems


def _speed_levels(table: Table) -> Problems:
    yield from _in_order(_LEVELS)(table)
    moves = [Fraction(row[2]) for row in table.rows]
    if moves[0]:
        yield TableProblem(table, "a craft at full stop does not move", 1, 2)
    for y in range(1, len(moves)):
        if moves[y] <= moves[y - 1]:
            yield TableProblem(table, "each level must be faster than the one before", y + 1, 2)


def _turn_heading(text: str) -> str:
    found = re.fullmatch(r"([0-9]{1,3}) ?(?:°|o|deg|degrees)? ?(move|difficulty)", folded(text))
    if not (found and 1 <= int(found[1]) <= _WIDEST_TURN):
        raise ValueError(f"a heading is like “45° move” or “45° difficulty”, of up to {_WIDEST_TURN}°")
    return f"{int(found[1])}° {found[2]}"


def _turn_chart(table: Table) -> Problems:
    for x in range(1, len(table.columns), 2):
        angle = table.columns[x].partition(" ")[0]
        if table.columns[x : x + 2] != (f"{angle} move", f"{angle} difficulty"):
            yield TableProblem(table, f"{angle} needs a column for its move, and then one for its difficulty", 0, x)
            break
    yield from span_problems(table, ((y, 0) for y in range(1, len(table.grid))), (0,))


def _drift(text: str) -> str:
    found = re.fullmatch(r"([0-9]{1,3}) ?(?:°|o|deg|degrees)? ?(left|right)", folded(text))
    if found and 1 <= int(found[1]) <= _WIDEST_TURN:
        return f"{int(found[1])}° {found[2]}"
    return one_of(["straight"], wanted=f"“straight”, or a turn like “45° left” of up to {_WIDEST_TURN}°")(text)


def _damage_bands(table: Table) -> Problems:
    yield from _in_order(RESULTS, 1)(table)
    yield from span_problems(table, ((y, 0) for y in range(1, len(table.grid))), (0, 1), _LAST)


def _range_bands(table: Table) -> Problems:
    for y, (_, easiest, hardest) in enumerate(table.rows, 1):
        if int(hardest) < int(easiest):
            yield TableProblem(table, "a band cannot end easier than it starts", y, 2)


def _numbered(heading: str, first: int, last: int, columns: dict[str, Cell]) -> Layout:
    return spans({heading: span(first, last), **columns}, first, last)


_BANDS = "short", "medium", "long"
TABLE_RULES = D6Tables(
    {
        "speed-levels": Layout(
            {"Level": one_of(_LEVELS), "Difficulty": whole(-99, 99), "Moves": share(10)},
            needs=_LEVELS,
            more_rows=False,
            together=_speed_levels,
        ),
        "speed-changes": _numbered("Levels", 2, ALL_OUT, {"Difficulty": DIFFICULTY}),
        "turn-chart": Layout({"Radius": whole(0, 50)}, (_turn_heading, whole(0, 200)), together=_turn_chart),
        "terrain": _numbered("Density", 0, 4, {"Difficulty": DIFFICULTY}),
        "terrain-kinds": named_rows("Area", ("asteroids", "nebula"), {"Density": whole(0, 4), "Cover": DIFFICULTY}),
        "movement-failures": spans(
            {"Missed by": _ANY_SPAN, "Result": one_of(FAILURES), "Move flown": share(1)}
            | {"This round": _PENALTY, "Next round": _PENALTY, "Collision damage": or_empty(_MODIFIER)},
            1,
            _LAST,
        ),
        "drift": _numbered("Die", 1, 6, {"Turn": _drift}),
        "collisions": Layout(
            {"Level": one_of(_LEVELS), "Damage": _DAMAGE}, needs=_LEVELS, more_rows=False, together=_in_order(_LEVELS)
        ),
        "collision-angles": named_rows("Angle", ("head-on", "side", "from behind", "glancing"), {"Damage": _MODIFIER}),
        "ranges": _numbered("Range", 1, 25, {"Difficulty": DIFFICULTY}),
        "range-bands": Layout(
            {"Band": one_of(_BANDS), "From": DIFFICULTY, "To": DIFFICULTY},
            needs=_BANDS,
            more_rows=False,
            together=_range_bands,
        ),
        "shields": _numbered("Arcs", 1, 4, {"Difficulty": DIFFICULTY}),
        "missiles": spans({"Target moving": _ANY_SPAN, "Difficulty": DIFFICULTY}, 0, _LAST),
        "scales": named_rows("Scale", ("starfighter", "capital"), {"Dice": _DAMAGE}),
        "mines": named_rows("Mine", ("small", "large"), {"Damage": _DAMAGE}),
        "damage-bands": Layout(
            {"Margin": _ANY_SPAN, "Result": one_of(RESULTS)}, more_rows=False, together=_damage_bands
        ),
        "damage-results": _numbered("Die", 1, 6, dict.fromkeys(("Light", "Heavy", "Severe"), one_of(EFFECTS))),
        "lost-moves": _numbered("Lost moves", 1, 4, {"Top speed": one_of((*_LEVELS, "adrift"))}),
    }
)
