"""The impulse tables, as the table editor sees them."""

from dataclasses import replace

from desktop.battle.table_rules import TableRules, Tables
from desktop.errors import Refusal
from desktop.rules.impulse import table_checks
from desktop.scenario.ids import fresh_id
from desktop.scenario.table_cells import folded, words
from desktop.scenario.table_layout import Layout, TableProblem
from desktop.scenario.tables import Table

_FAMILY_NAMES = {
    "phaser": "Phasers",
    "disruptor": "Disruptors",
    "photon": "Photons",
    "laser": "Lasers",
    "missile": "Missiles",
    "rocket": "Rockets",
    "mine": "Mine racks",
}


class ImpulseTables(TableRules):
    editable = True

    def layouts(self, tables: Tables) -> dict[str, Layout]:
        return table_checks.layouts(tables)

    def problems(self, tables: Tables) -> list[TableProblem]:
        return table_checks.table_problems(tables)

    def weapons(self, tables: Tables) -> dict[str, dict[str, str]]:
        found: dict[str, dict[str, str]] = {family: {} for family in _FAMILY_NAMES}
        for table, y, family in table_checks.listed_weapons(tables):
            weapon, name, *_ = table.grid[y]
            found.get(family, {})[weapon] = name
        return {_FAMILY_NAMES[family]: weapons for family, weapons in found.items() if weapons}

    def new_weapon(self, tables: Tables, name: str, like: str) -> tuple[Table, ...]:
        try:
            name = words(name)
        except ValueError as error:
            raise Refusal(f"The name: {error}.") from None
        listed = [(table, table.grid[y]) for table, y, _ in table_checks.listed_weapons(tables)]
        if any(folded(row[1]) == folded(name) for _, row in listed):
            raise Refusal(f"There is a weapon called “{name}” already.")
        if (model := next(((table, row) for table, row in listed if row[0] == like), None)) is None:
            raise Refusal(f"There is no weapon “{like}” to start from.")
        table, row = model
        weapon = fresh_id(name, {*tables, *(other[0] for _, other in listed)})
        with_row = table.with_grid((*table.grid, (weapon, name, *row[2:])))
        if like not in tables or like not in self.layouts(tables):
            return (with_row,)
        return with_row, replace(tables[like], id=weapon, title=name)


TABLE_RULES = ImpulseTables()
