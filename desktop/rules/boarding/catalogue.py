"""The weapons and armour that the tables list, for a character to be given."""

from collections.abc import Mapping, Sequence

from desktop.scenario.table_cells import DASH
from desktop.scenario.tables import Table
from ship_sheets.personal.gear import ATTACKS, REGIONS, Armour, PersonalWeapon

UNARMED = "Unarmed"


def listed(cell: str) -> list[str]:
    return [] if cell == DASH else cell.split(", ")


def read_weapon(row: Sequence[str]) -> PersonalWeapon:
    name, attack, factor, ranges, shots, rounds, *penetration = row
    return PersonalWeapon(
        name,
        next(each for each in ATTACKS if each == attack),
        tuple(map(int, penetration)),
        int(factor),
        () if ranges == DASH else tuple(map(int, ranges.split("/"))),
        int(shots),
        None if rounds == DASH else int(rounds),
    )


def weapons(tables: Mapping[str, Table]) -> dict[str, PersonalWeapon]:
    return {row[0]: read_weapon(row) for row in tables["weapons"].rows}


def armours(tables: Mapping[str, Table]) -> dict[str, Armour]:
    return {
        name: Armour(name, melee, missile, energy, tuple(each for each in REGIONS if each in listed(covers)))
        for name, melee, missile, energy, covers in tables["armours"].rows
    }


def species(tables: Mapping[str, Table]) -> dict[str, tuple[int, int]]:
    """The percent of capability for an armsman, and for any other."""
    rows = (*tables["other-species"].rows, *tables["species"].rows)
    return {name.casefold(): (int(armsman), int(other)) for name, armsman, other in rows}
