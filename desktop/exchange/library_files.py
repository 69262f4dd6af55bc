"""Files of designs, maps, scenarios and rule tables. The stock ones are read in the same way as a player's."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from pathlib import Path

from desktop.exchange.codec import Json, Malformed, from_json, to_json
from desktop.exchange.documents import naming, read_document, write_document
from desktop.scenario.deck_things import MOST
from desktop.scenario.maps import MOST_LANES, MOST_SYSTEMS, Area, Map
from desktop.scenario.scenario import Scenario, Setup
from desktop.scenario.table_cells import folded
from desktop.scenario.tables import MOST_TABLES, Table, TableSet
from desktop.scenario.validation import MOST_SIDES
from desktop.space.cells import Cells
from ship_sheets.any_design import AnyDesign
from ship_sheets.design import Design

# How many entries the lists at a place may hold between them, in the whole file.
_MAP_LIMITS = {
    "areas": 2_000,
    "areas.cells.runs": 500_000,
    "bodies": 20_000,
    "mines": 20_000,
    "labels": 20_000,
    "systems": MOST_SYSTEMS,
    "lanes": MOST_LANES,
    **{kind: most for kind, (most, _) in MOST.items()},
}
_MAPS = ("map", "scenario.map", "plan.sector")
LIMITS = {
    "designs": 2_000,
    "designs.outline": 100_000,
    **dict.fromkeys(("tables", "table_set.tables"), MOST_TABLES),
    "scenario.sides": MOST_SIDES,
    "scenario.sides.units": 5_000,
    "scenario.sides.units.waypoints": 50_000,
    "scenario.sides.goals": 600,
    "scenario.sides.may_buy": 12_000,
    **{f"{plan}.{place}": most for plan in _MAPS for place, most in _MAP_LIMITS.items()},
}


@dataclass(frozen=True)
class DesignFile:
    designs: tuple[AnyDesign, ...]


@dataclass(frozen=True)
class MapFile:
    map: Map


@dataclass(frozen=True)
class ScenarioFile:
    scenario: Scenario
    # Designs that the file does not carry are looked up in the library.
    designs: tuple[AnyDesign, ...] = ()
    # Likewise the set of tables that the scenario names.
    table_set: TableSet | None = None


@dataclass(frozen=True)
class TableFile:
    rules: str
    tables: tuple[Table, ...]
    # Only a player's set has these. The id lets a scenario that came without its tables find them.
    name: str = ""
    id: str = ""


def read_designs(path: Path) -> tuple[AnyDesign, ...]:
    with naming(path):
        return designs_from_json(read_document(path, "designs")[1])


def read_scenario(path: Path) -> ScenarioFile:
    with naming(path):
        return scenario_from_json(read_document(path, "scenario")[1])


def read_tables(path: Path) -> TableFile:
    with naming(path):
        return tables_from_json(read_document(path, "tables")[1])


def tables_from_json(fields: Json) -> TableFile:
    check_counts(fields)
    return from_json(TableFile, fields)


def designs_from_json(fields: Json) -> tuple[AnyDesign, ...]:
    check_counts(fields)
    return _distinct(from_json(DesignFile, fields).designs)


def map_from_json(fields: Json) -> Map:
    check_counts(fields)
    return _tidied(from_json(MapFile, fields).map)


def scenario_from_json(fields: Json) -> ScenarioFile:
    check_counts(fields)
    file = from_json(ScenarioFile, fields)
    scenario, carried = file.scenario, file.table_set
    if carried and (carried.id, carried.rules) != (scenario.table_set, scenario.rules):
        raise Malformed(f"table_set: the scenario does not use the {carried.rules} tables “{carried.id}”")
    return ScenarioFile(replace(scenario, map=_tidied(scenario.map)), _distinct(file.designs), carried)


def write_designs(path: Path, designs: Iterable[AnyDesign]) -> None:
    _write(path, "designs", to_json(DesignFile(tuple(designs))))


def write_tables(path: Path, file: TableFile) -> None:
    _write(path, "tables", to_json(file))


def write_map(path: Path, plan: Map) -> None:
    _write(path, "map", to_json(MapFile(plan)))


def write_scenario(path: Path, setup: Setup) -> None:
    scenario, carried = setup.scenario, None
    designs = tuple(setup.designs[name] for name in scenario.design_ids if name in setup.designs)
    if scenario.table_set is not None and setup.tables:
        # Every table goes, changed or not, since the stock ones elsewhere may be of another version.
        name = f"Tables of {scenario.name}"
        carried = TableSet(scenario.table_set, name, scenario.rules, tuple(setup.tables.values()))
    fields = to_json(ScenarioFile(scenario, designs, carried))
    if not carried:
        del fields["table_set"]
    # The long parts go last, so that a reader meets the briefing first.
    for key in ("sides", "map"):
        fields["scenario"][key] = fields["scenario"].pop(key)
    _write(path, "scenario", fields)


def check_counts(fields: Json) -> None:
    """Count the lists as they were parsed, before anything is built from them."""
    for place, most in LIMITS.items():
        if (count := sum(map(len, _lists_at(fields, place.split("."))))) > most:
            raise Malformed(f"{place}: there are {count:,}, and the limit is {most:,}")
    for chapter in chain.from_iterable(_lists_at(fields, ["plan", "chapters"])):
        check_counts(chapter)


def _lists_at(value: Json, keys: list[str]) -> Iterator[list[Json]]:
    if isinstance(value, list) and not keys:
        yield value
    elif isinstance(value, list):
        yield from (found for each in value for found in _lists_at(each, keys))
    elif isinstance(value, dict) and keys:
        yield from _lists_at(value.get(keys[0]), keys[1:])


def _write(path: Path, kind: str, fields: Json) -> None:
    # A file that could not be read back is better not written.
    with naming(path):
        check_counts(fields)
    write_document(path, kind, fields, readable=True)


def _distinct(designs: tuple[AnyDesign, ...]) -> tuple[AnyDesign, ...]:
    first: dict[str, int] = {}
    for n, design in enumerate(designs):
        if first.setdefault(design.id, n) != n:
            raise Malformed(f"designs[{n}].id: “{design.id}” is also the id of designs[{first[design.id]}]")
    return tuple(_with_tidy_weapons(design) if isinstance(design, Design) else design for design in designs)


def _with_tidy_weapons(design: Design) -> Design:
    """A weapon's id is in lower case in every table, however a file spells it."""
    return replace(design, weapons=tuple(replace(mount, weapon=folded(mount.weapon)) for mount in design.weapons))


def _tidied(plan: Map) -> Map:
    return replace(plan, areas=tuple(map(_in_order, plan.areas)))


def _in_order(area: Area) -> Area:
    """Drawing relies on runs that are in order and do not overlap, which typed ones may not be."""
    if all((row, last) < after[:2] for (row, _, last), after in pairwise(area.cells.runs)):
        return area
    return replace(area, cells=Cells.of_rows(area.cells.rows))
