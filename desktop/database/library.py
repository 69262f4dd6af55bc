"""The player's library: designs, scenarios, rule tables and battles."""

from collections.abc import Iterable
from pathlib import Path
from typing import Self

from sqlalchemy import select

from desktop.database.battles import Battles
from desktop.database.connection import connect, transaction
from desktop.database.designs import Designs
from desktop.database.documents import Documents
from desktop.database.location import database_path
from desktop.database.models import TableRow
from desktop.database.schema import prepare
from desktop.database.stock import restock
from desktop.database.table_sets import TableSets
from desktop.errors import Refusal
from desktop.exchange.codec import from_json
from desktop.exchange.documents import naming
from desktop.scenario.scenario import Scenario, Setup
from desktop.scenario.tables import Table, TableSet
from ship_sheets.any_design import AnyDesign


class Library:
    """Opens the database at `path` or in the usual place, creating and stocking it if need be."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = database_path(path)
        prepare(self.path)
        self.engine = connect(self.path)
        self.designs = Designs(self.engine)
        self.documents = Documents(self.engine)
        self.table_sets = TableSets(self.engine)
        self.battles = Battles(self.engine)
        try:
            restock(self.engine)
        except Refusal:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.engine.dispose()

    def tables(self, rules: str, table_set: str | None = None) -> dict[str, Table]:
        """The stock tables, with those of a player's set laid over them."""
        if table_set is not None:
            if (own := self.table_sets.get(table_set)) is None or own.rules != rules:
                raise Refusal(f"There is no set of {rules} tables “{table_set}” in the library.")
            return own.over(self.tables(rules))
        with transaction(self.engine) as session:
            rows = session.scalars(select(TableRow).where(TableRow.rules == rules).order_by(TableRow.position))
            return {row.id: from_json(Table, row.document, f"table {row.id}") for row in rows}

    def tables_for(self, scenario: Scenario, carried: TableSet | None = None) -> dict[str, Table]:
        """The tables that a scenario is played with. None if its set is missing, which `setup_problems` reports."""
        if scenario.table_set is None:
            return self.tables(scenario.rules)
        own = carried or self.table_sets.get(scenario.table_set)
        return own.over(self.tables(own.rules)) if own and own.rules == scenario.rules else {}

    def setups(self) -> list[Setup]:
        """Every scenario, unchecked and without pictures, for showing."""
        scenarios = self.documents.scenarios()
        designs = self.designs.find({name for scenario in scenarios for name in scenario.design_ids})
        examples = {(each.rules, each.table_set): each for each in scenarios}
        tables = {choice: self.tables_for(example) for choice, example in examples.items()}
        return [
            Setup(
                each,
                {name: designs[name] for name in each.design_ids if name in designs},
                tables[each.rules, each.table_set],
            )
            for each in scenarios
        ]

    def setup(self, scenario: str) -> Setup:
        """All that a battle needs, for a scenario's id or the path of a scenario file."""
        if stored := self.documents.scenario(scenario):
            return self.setup_of(stored)
        if Path(scenario).suffix or Path(scenario).exists():
            return self.setup_from_file(Path(scenario))
        known = [each.id for each in self.documents.scenarios()]
        raise Refusal(f"There is no scenario “{scenario}”, and no such file. The scenarios are: {', '.join(known)}.")

    def setup_from_file(self, path: Path) -> Setup:
        from desktop.exchange.library_files import read_scenario

        file = read_scenario(path)
        with naming(path):
            return self.setup_of(file.scenario, file.designs, file.table_set)

    def setup_of(
        self, scenario: Scenario, own_designs: Iterable[AnyDesign] = (), own_tables: TableSet | None = None
    ) -> Setup:
        # Imported late: the home screen needs no referee.
        from desktop.battle.battle import check_setup

        used = scenario.design_ids
        designs = self.designs.find(used) | {design.id: design for design in own_designs if design.id in used}
        setup = Setup(scenario, designs, self.tables_for(scenario, own_tables))
        check_setup(setup)
        return setup
