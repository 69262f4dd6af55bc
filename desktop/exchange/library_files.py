"""Files of designs, scenarios and rule tables. The stock ones are read in the same way as a player's."""

from dataclasses import dataclass
from pathlib import Path

from desktop.exchange.codec import from_json
from desktop.exchange.documents import naming, read_document
from desktop.scenario.scenario import Scenario
from desktop.scenario.tables import Table
from ship_sheets.design import Design


@dataclass(frozen=True)
class DesignFile:
    designs: tuple[Design, ...]


@dataclass(frozen=True)
class ScenarioFile:
    scenario: Scenario
    # Designs that the file does not carry are looked up in the library.
    designs: tuple[Design, ...] = ()


@dataclass(frozen=True)
class TableFile:
    rules: str
    tables: tuple[Table, ...]


def read_designs(path: Path) -> tuple[Design, ...]:
    with naming(path):
        return from_json(DesignFile, read_document(path, "designs")[1]).designs


def read_scenario(path: Path) -> ScenarioFile:
    with naming(path):
        return from_json(ScenarioFile, read_document(path, "scenario")[1])


def read_tables(path: Path) -> TableFile:
    with naming(path):
        return from_json(TableFile, read_document(path, "tables")[1])
