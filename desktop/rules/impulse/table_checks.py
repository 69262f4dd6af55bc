"""What the impulse rules need of each table. Tables that pass can be played with."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from desktop.rules.impulse.gunnery import LOW_POWER_PHASER
from desktop.rules.impulse.movement import STRAIGHT_ENOUGH
from desktop.rules.impulse.rulebook import CELL_SYSTEMS, CELL_WEAPONS
from desktop.rules.impulse.weapons import FLIGHT_GUNS, POWERED, WEAPON_LISTS
from desktop.scenario.table_cells import (
    DASH,
    Cell,
    energy,
    folded,
    identifier,
    one_of,
    or_dash,
    or_empty,
    span,
    whole,
    words,
)
from desktop.scenario.table_layout import Layout, TableProblem, span_problems
from desktop.scenario.tables import Table
from ship_sheets.design import MOST_ROUNDS
from ship_sheets.energy import SMALLEST_PART, read_energy

Problems = Iterator[TableProblem]

MOST_DAMAGE = 200
MOST_RANGE = 200
_TOP_SPEED = 32
# Straight flight is counted only so far, and erratic manoeuvres and the like add to a turn mode.
_MOST_TURN_MODE = STRAIGHT_ENOUGH - 2
_FACES = tuple("123456")
_CATEGORIES = ("Seeker", "Small craft", "AA", "A", "B", "C", "D", "E", "F")
_DAMAGE, _SOME_DAMAGE, _RANGES = whole(0, MOST_DAMAGE), whole(1, MOST_DAMAGE), span(0, MOST_RANGE)
_SPEEDS, _ROUNDS = span(1, _TOP_SPEED, open_ended=True), whole(1, MOST_ROUNDS)
_SHIELD_COST, _MINES = energy(Fraction(1, SMALLEST_PART), 50), ("small", "large")
_FAMILY_OF_LIST = {"missiles": "missile", "craft-missiles": "missile", "rockets": "rocket", "mine-racks": "mine"}


def _rows(heading: str, names: tuple[str, ...], columns: Mapping[str, Cell]) -> Layout:
    """A table with just these rows."""
    return Layout({heading: one_of(names), **columns}, needs=names, more_rows=False)


def _turn_modes(table: Table) -> Problems:
    if missing := [name for name in _CATEGORIES if name not in table.columns]:
        yield TableProblem(table, f"it needs a column for {' and for '.join(missing)}", 0)
    for x in range(1, len(table.columns)):
        if cells := [(y, x) for y, row in enumerate(table.rows, 1) if row[x]]:
            yield from span_problems(table, cells, (1, 2), _TOP_SPEED)
        else:
            yield TableProblem(table, "it gives no speeds", column=x)


def _shield_costs(table: Table) -> Problems:
    for y, (_, _, full, minimum) in enumerate(table.rows, 1):
        if read_energy(minimum) >= read_energy(full):
            yield TableProblem(table, "minimum shields must cost less than full ones", y, 3)


def _small_targets(table: Table) -> Problems:
    for y, (_, near, far) in enumerate(table.rows, 1):
        if int(far) < int(near):
            yield TableProblem(table, "4 ECM cannot start nearer than 2 ECM", y, 2)


def _flight(table: Table) -> Problems:
    dice: dict[str, set[int]] = {}
    first: dict[str, int] = {}
    for y, (ranges, die, *_) in enumerate(table.rows, 1):
        dice.setdefault(ranges, set()).add(int(die))
        first.setdefault(ranges, y)
    yield from span_problems(table, ((y, 0) for y in first.values()), (0,))
    highest = max((6, *map(max, dice.values())))
    for ranges, found in dice.items():
        if missing := sorted(set(range(highest + 1)) - found):
            yield TableProblem(table, f"range {ranges} needs a row for a die of {missing[0]}", first[ranges], 0)


def _asteroids(table: Table) -> Problems:
    return span_problems(table, ((y, 0) for y in range(1, len(table.grid))), (1,), _TOP_SPEED)


def _victory_levels(table: Table) -> Problems:
    percents = [int(row[0]) for row in table.rows]
    for y in range(1, len(percents)):
        if percents[y] > percents[y - 1]:
            yield TableProblem(table, "the percents must fall from row to row", y + 1, 0)
    if 0 not in percents:
        yield TableProblem(table, "it needs a last row for 0 percent")


def _hit(text: str) -> str:
    """A row of the random damage table."""
    kind, _, damage = folded(text).partition(" ")
    if kind == "laser" and damage:
        return f"laser {_SOME_DAMAGE(damage)}"
    return one_of(("rocket", "mine", "missile"), wanted="rocket, mine, missile, or a laser's damage as in “laser 9”")(
        text
    )


def _damage_chart(dice: str, rolls: range) -> Layout:
    boxes = [*CELL_SYSTEMS, *(name for name in CELL_WEAPONS if name not in CELL_SYSTEMS)]
    box = one_of((name + star for name in boxes for star in ("", "*")), wanted=f"one of the boxes {', '.join(boxes)}")
    return Layout({dice: whole(rolls[0], rolls[-1])}, (words, box), tuple(map(str, rolls)), more_rows=False)


def _ranges(table: Table) -> Problems:
    return span_problems(table, ((0, x) for x in range(1, len(table.columns))), (0,))


def _hit_chart(*modes: str, optional: tuple[str, ...] = ()) -> Layout:
    def together(table: Table) -> Problems:
        yield from _ranges(table)
        for y, (name, *cells) in enumerate(table.rows, 1):
            for x, cell in enumerate(cells if name.endswith(" hit") else (), 1):
                if cell != DASH and int(cell) > 12:
                    yield TableProblem(table, "the number to hit on or under is at most 12", y, x)

    names = one_of((*modes, *optional))
    return Layout({"Range": names}, (_RANGES, or_dash(_DAMAGE)), modes, bool(optional), together=together)


_STANDARD = ("standard hit", "standard damage")
_CHARTS = {
    "phaser": Layout({"Die": whole(1, 6)}, (_RANGES, or_dash(_DAMAGE)), _FACES, more_rows=False, together=_ranges),
    "disruptor": _hit_chart(*_STANDARD, "overload hit", "overload damage", optional=("overload feedback",)),
    "photon": _hit_chart(*_STANDARD, "proximity hit", "proximity damage", "overload hit"),
    "laser": _hit_chart(*_STANDARD),
    "rocket": _hit_chart(*_STANDARD),
}
_NAMED = {"Weapon": identifier, "Name": words}
# Capacitors charge in halves, so a weapon that took some other part could never be filled.
_POWERED = Layout(
    _NAMED | {"Family": one_of(POWERED), "Energy": energy(Fraction(1, 2), 20, halves=True), "Rank": whole(0, 99)}
)
_MISSILES = Layout(
    _NAMED
    | {"Rounds": _ROUNDS, "Speed": whole(1, _TOP_SPEED), "Turns": whole(1, 20)}
    | {"Warhead": _SOME_DAMAGE, "Killed by": _SOME_DAMAGE}
)
_LAYOUTS = {
    "turn-modes": Layout(
        {"Hexes": whole(1, _MOST_TURN_MODE)},
        (one_of(_CATEGORIES, otherwise=words), or_empty(_SPEEDS)),
        together=_turn_modes,
    ),
    "size-classes": Layout(
        {"Size class": whole(0, 20), "Life support": energy(0, 50)}
        | {"Full shields": _SHIELD_COST, "Minimum shields": _SHIELD_COST},
        needs=tuple("12345"),
        together=_shield_costs,
    ),
    "craft-costs": _rows("Craft", ("fighter", "shuttle"), {"Life support": energy(0, 50)}),
    "small-targets": Layout(
        {"Target": one_of(targets := ("fighter", "seeker", "shuttle", "nimble ship"))}
        | dict.fromkeys(("2 ECM from", "4 ECM from"), whole(0, 999)),
        needs=targets,
        more_rows=False,
        together=_small_targets,
    ),
    "weapons": _POWERED,
    "craft-weapons": _POWERED,
    "photon-feedback": Layout({"Warhead": _SOME_DAMAGE, "Feedback": _DAMAGE}),
    "missiles": _MISSILES,
    "craft-missiles": _MISSILES,
    "rockets": Layout(_NAMED | {"Rounds": _ROUNDS}),
    "mine-racks": Layout(_NAMED | {"Rounds": _ROUNDS, "Mine": one_of(_MINES)}),
    FLIGHT_GUNS: Layout(
        {"Range": _RANGES, "Die": whole(0, 20), **dict.fromkeys(_FACES, _DAMAGE)}, keys=2, together=_flight
    ),
    "counters": _rows(
        "Craft",
        ("fighter", "shuttle", "HTS shuttle"),
        {"Damage points": _SOME_DAMAGE, "Speed": or_dash(whole(1, 31)), "Weapon": or_dash(identifier)},
    ),
    "random-damage": Layout({"Hit": _hit, "Dice": whole(1, 40), "Plus": _DAMAGE}, needs=("rocket", "mine", "missile")),
    "damage-chart": _damage_chart("2d6", range(2, 13)),
    "fighter-damage-chart": _damage_chart("d6", range(1, 7)),
    "asteroids": Layout({"Speed": _SPEEDS, **dict.fromkeys(_FACES, _DAMAGE)}, together=_asteroids),
    "terrain-ecm": _rows("Terrain", ("asteroids", "nebula"), {"ECM": whole(0, 99)}),
    "mines": _rows("Mine", _MINES, {"Damage": _SOME_DAMAGE}),
    "victory-shares": _rows(
        "Enemy is",
        ("damaged", "disengaged", "crippled", "destroyed", "captured"),
        {"Percent of its points": whole(0, 999, "%")},
    ),
    "victory-levels": Layout({"Percent": whole(0, 9999, "%"), "Result": words}, together=_victory_levels),
}


def listed_weapons(tables: Mapping[str, Table]) -> Iterator[tuple[Table, int, str]]:
    """Each weapon's list, its row in that list's grid, and its family."""
    for table in (tables[name] for name in WEAPON_LISTS if name in tables):
        if len(table.columns) == len(_LAYOUTS[table.id].fixed):
            for y, row in enumerate(table.rows, 1):
                yield table, y, _FAMILY_OF_LIST.get(table.id) or (row[2] if row[2] in POWERED else "")


def layouts(tables: Mapping[str, Table]) -> dict[str, Layout]:
    charts = {table.grid[y][0]: _CHARTS[family] for table, y, family in listed_weapons(tables) if family in _CHARTS}
    return charts | _LAYOUTS


def table_problems(tables: Mapping[str, Table]) -> list[TableProblem]:
    """All that keeps a battle from being played with these tables."""
    problems = [TableProblem(Table(name, name, "house", (), ()), "it is missing") for name in _LAYOUTS.keys() - tables]
    known = layouts(tables)
    for name, table in tables.items():
        problems += known[name].problems(table) if name in known else ()
    # A cell that is wrong by itself needs no second complaint.
    faulty = {(problem.table.id, problem.row, problem.column) for problem in problems}
    return problems + [p for p in _weapon_problems(tables) if (p.table.id, p.row, p.column) not in faulty]


def _weapon_problems(tables: Mapping[str, Table]) -> Problems:
    families: dict[str, str] = {}
    for table, y, family in listed_weapons(tables):
        weapon = table.grid[y][0]
        if weapon in families or weapon in _LAYOUTS:
            holder = "weapon" if weapon in families else "table"
            yield TableProblem(table, f"another {holder} has the id “{weapon}”", y, 0)
        elif family in _CHARTS and weapon not in tables:
            yield TableProblem(
                table, f"there is no chart with the id “{weapon}”; “New weapon” adds a row and its chart", y, 0
            )
        families.setdefault(weapon, family)
    if families.get(LOW_POWER_PHASER) != "phaser" and "weapons" in tables:
        cause = f"it needs the phaser “{LOW_POWER_PHASER}”, which larger phasers fire as at low power"
        yield TableProblem(tables["weapons"], cause)
    if (counters := tables.get("counters")) and len(counters.columns) == len(_LAYOUTS["counters"].fixed):
        for y, (*_, weapon) in enumerate(counters.rows, 1):
            if weapon != DASH and families.get(weapon) != "phaser":
                yield TableProblem(counters, f"no phaser has the id “{weapon}”", y, 3)
