"""What a rule set tells the table editor and the importer about its tables."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from desktop.battle.rule_set import RULE_SETS
from desktop.errors import Refusal
from desktop.scenario.table_layout import Layout, TableProblem
from desktop.scenario.tables import Table

Tables = Mapping[str, Table]


class TableRules:
    """As it stands, for a rule set whose tables cannot be changed."""

    editable = False

    def layouts(self, tables: Tables) -> dict[str, Layout]:
        """The layout of each table that the rules would read, by its id."""
        return {}

    def problems(self, tables: Tables) -> list[TableProblem]:
        """Why no battle may start with these tables."""
        return []

    def weapons(self, tables: Tables) -> dict[str, dict[str, str]]:
        """The weapons that a new one can start from: by family, then each id with its name."""
        return {}

    def new_weapon(self, tables: Tables, name: str, like: str) -> tuple[Table, ...]:
        """The tables to add or replace for a copy of a weapon. The first lists it; the last holds its figures."""
        raise Refusal("These rules take no new weapons.")

    def tidied(self, tables: Tables, stock: Tables) -> dict[str, Table]:
        """Tables that are to lie over the stock, in their proper spelling."""
        tidy = dict(tables)
        # Twice, since a list must be tidy before it says what its weapons' charts are.
        for _ in range(2):
            layouts = self.layouts({**stock, **tidy})
            tidy = {name: layouts[name].tidied(table) if name in layouts else table for name, table in tidy.items()}
        return tidy


@cache
def table_rules(name: str) -> TableRules:
    """A rule set's package may have a `table_rules` module, which holds `TABLE_RULES`."""
    module = f"desktop.rules.{name}.table_rules"
    found: TableRules = import_module(module).TABLE_RULES if name in RULE_SETS and find_spec(module) else TableRules()
    return found
