"""What the boarding rules need of each table. Tables that pass can be played with."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from desktop.rules.boarding.bodies import PROFILES
from desktop.rules.boarding.catalogue import UNARMED, read_weapon
from desktop.rules.boarding.rulebook import FUNCTIONS, GUN_LEVEL, MELEE_BASE, MODIFIERS, OTHER_FUNCTIONS
from desktop.rules.boarding.world import GAITS, STANCES
from desktop.rules.common.d6_tables import D6Tables, named_rows, spans
from desktop.scenario.table_cells import DASH, Cell, folded, one_of, or_dash, span, whole, words
from desktop.scenario.table_layout import Layout, TableProblem
from desktop.scenario.tables import Table
from ship_sheets.personal import gear
from ship_sheets.personal.trooper import BODIES
from ship_sheets.personal.wounds import EFFECTS, WOUND_LEVELS

Problems = Iterator[TableProblem]

_PERCENT, _MODIFIER, _SECONDS = whole(0, 100, "%"), whole(-99, 99, "%"), whole(0, 6, "s")
_CLASS = one_of(gear.CLASSES, wanted="an armour class from A to K")
_SPECIES = {"Species": words, "Armsman": whole(1, 999, "%"), "Other": whole(1, 999, "%")}


def _some_of(choices: Sequence[str]) -> Cell:
    def spell(text: str) -> str:
        chosen = {one_of(choices)(each) for each in re.split("[,;]", text)}
        return ", ".join(each for each in choices if each in chosen)

    return or_dash(spell)


def _ranges(text: str) -> str:
    found = re.split("[ /,;]+", folded(text))
    if len(found) != len(gear.BANDS):
        raise ValueError("ranges are five distances in metres, like 3/8/16/30/60")
    return "/".join(map(whole(1, gear.LONGEST_RANGE), found))


def _weapons(table: Table) -> Problems:
    for y, row in enumerate(table.rows, 1):
        try:
            if read_weapon(row).ranged and row[0] == UNARMED:
                yield TableProblem(table, f"an unarmed blow has no ranges: write {DASH}", y, 3)
        except ValueError as error:
            yield TableProblem(table, str(error), y)


def _rising(table: Table) -> Problems:
    for y, row in enumerate(table.rows, 1):
        for x in range(2, len(row)):
            if int(row[x]) < int(row[x - 1]):
                yield TableProblem(table, "a worse wound cannot need a lower roll", y, x)


def _locations() -> Layout:
    columns = {"Roll": span(1, 100), "Location": words, "Region": one_of(gear.REGIONS), "Aim": whole(-99, 0, "%")}
    layout = spans(columns | {"Profile": one_of(PROFILES)}, 1, 100)

    def problems(table: Table) -> Problems:
        yield from layout.together(table)
        names = [row[1] for row in table.rows]
        for y, name in enumerate(names):
            if name in names[:y]:
                yield TableProblem(table, f"there is a row for “{name}” already", y + 1, 1)

    return replace(layout, together=problems)


_LEVELS = [level.capitalize() for level in WOUND_LEVELS]
TABLE_RULES = D6Tables(
    {
        "basics": named_rows("Figure", (GUN_LEVEL, MELEE_BASE), {"Value": _PERCENT}),
        "gaits": named_rows("Gait", GAITS, {"Metres": whole(1, 200, "m")}),
        "functions": named_rows("Function", FUNCTIONS, {"Seconds": _SECONDS}),
        "other-functions": named_rows("Function", OTHER_FUNCTIONS, {"Seconds": _SECONDS}),
        "fire": named_rows("Stance", STANCES, {band.capitalize(): _PERCENT for band in gear.BANDS}),
        "modifiers": named_rows("When", MODIFIERS, {"Percent": _MODIFIER}),
        "species": Layout(_SPECIES),
        "other-species": Layout(_SPECIES, needs=("other",)),
        **{f"locations-{body}": _locations() for body in BODIES[:-1]},
        "wound-rolls": replace(
            named_rows("Profile", PROFILES, dict.fromkeys(_LEVELS[1:], whole(-9, 31))), together=_rising
        ),
        "wound-points": named_rows(
            "Wound", WOUND_LEVELS, {"Dice": whole(1, 6), "Sides": whole(2, 20), "Plus": whole(0, 99)}
        ),
        "wound-effects": named_rows("Profile", PROFILES, dict.fromkeys(_LEVELS, _some_of(EFFECTS))),
        "weapons": Layout(
            {"Weapon": words, "Attack": one_of(gear.ATTACKS)}
            | {"Wound factor": whole(-gear.MOST_FACTOR, gear.MOST_FACTOR), "Ranges": or_dash(_ranges)}
            | {"Shots": whole(1, gear.MOST_SHOTS), "Rounds": or_dash(whole(1, gear.MOST_ROUNDS))}
            | dict.fromkeys(gear.CLASSES, whole(1, gear.NEVER)),
            needs=(UNARMED,),
            together=_weapons,
        ),
        "armours": Layout(
            {"Armour": words, "Melee": _CLASS, "Missile": _CLASS, "Energy": _CLASS, "Covers": _some_of(gear.REGIONS)}
        ),
    }
)
