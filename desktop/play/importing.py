"""Adding a file to the library: all of it or none, and never in place of something that is there."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import MappingProxyType

from desktop.battle.battle import setup_problems
from desktop.battle.rule_set import RULE_SETS, rule_set
from desktop.battle.table_rules import table_rules
from desktop.campaign.plan import Plan
from desktop.campaign.plan_checks import plan_problems
from desktop.database.campaign_plans import Plans
from desktop.database.campaigns import Campaigns
from desktop.database.library import Library
from desktop.errors import Refusal
from desktop.exchange.battle_file import battle_from_json
from desktop.exchange.campaign_file import CAMPAIGN_KIND, PLAN_KIND, campaign_from_json, plan_from_json
from desktop.exchange.codec import Json, Malformed, from_json
from desktop.exchange.documents import naming, parse_document, read_text
from desktop.exchange.library_files import TableFile, check_counts, designs_from_json, map_from_json, scenario_from_json
from desktop.exchange.stat_blocks import Message, read_stat_blocks
from desktop.exchange.table_csv import NoTables
from desktop.exchange.tiled import is_tiled, read_tiled
from desktop.play.arrival import Arrival
from desktop.play.campaign_files import with_designs
from desktop.play.file_signs import is_json, names_a_table, refuse_unreadable
from desktop.play.import_checks import (
    BOXED_RULES,
    check_background,
    check_designs,
    check_id,
    check_map,
    check_pictures,
    first_few,
)
from desktop.play.stat_block_files import import_craft
from desktop.play.table_sets import over_stock, set_from_csv, set_from_json
from desktop.scenario.maps import Map
from desktop.scenario.scenario import Scenario, Setup
from desktop.scenario.tables import TableSet
from desktop.scenario.validation import map_problems
from ship_sheets.any_design import AnyDesign


@dataclass(frozen=True)
class Imported:
    """What the file held, as the library now has it. That includes what the library had already."""

    ships: tuple[AnyDesign, ...] = ()
    maps: tuple[Map, ...] = ()
    scenarios: tuple[Scenario, ...] = ()
    battles: tuple[int, ...] = ()
    warnings: tuple[str, ...] = ()
    tables: tuple[TableSet, ...] = ()
    # Only for a Tiled map: its cells with a tile, and how often it uses each name that is no known terrain.
    cells: int | None = None
    unmapped: Mapping[str, int] = field(default_factory=dict)
    # Campaigns that can be started, and the ids of those that are under way.
    plans: tuple[Plan, ...] = ()
    campaigns: tuple[int, ...] = ()


def import_file(library: Library, path: Path, terrain: Mapping[str, str] = MappingProxyType({})) -> Imported:
    """Add what a file holds, whatever it is called. `terrain` says what a Tiled map's own names stand for."""
    if is_tiled(path):
        tiled = read_tiled(path, terrain)
        added = _add_map(library, tiled.map)
        return replace(added, warnings=(*tiled.warnings, *added.warnings), cells=tiled.cells, unmapped=tiled.unmapped)
    with naming(path):
        added = _import_text(library, path, {*_IMPORTERS, "tables"})
    unused = ["Terrain names apply only to Tiled maps, and were not used."] if terrain else []
    return replace(added, warnings=(*added.warnings, *unused))


def import_tables(library: Library, path: Path) -> Imported:
    """As `import_file`, but any other kind of file is refused."""
    with naming(path):
        return _import_text(library, path, {"tables"})


def import_deleted(library: Library, path: Path) -> Imported:
    """From the bin. The library held it once, so it comes back as it was, finished or not."""
    with naming(path):
        kind, fields = parse_document(read_text(path), *_IMPORTERS, "tables")
        if kind == "designs":
            return _add_designs(library, designs_from_json(fields))
        if kind != "tables":
            return _IMPORTERS[kind](library, fields)
        file, arrival = from_json(TableFile, fields, "tables"), Arrival(library)
        table_set = arrival.table_set(TableSet(file.id, file.name, file.rules, file.tables), by_name=True)
        arrival.store()
        return Imported(tables=(table_set,), warnings=tuple(arrival.warnings))


def _import_text(library: Library, path: Path, kinds: Set[str]) -> Imported:
    text, stem = read_text(path), path.stem.encode(errors="replace").decode()
    refuse_unreadable(text)
    if is_json(path, text):
        kind, fields = parse_document(text, *sorted(kinds))
        if kind != "tables":
            return _IMPORTERS[kind](library, fields)
        table_set, warnings = set_from_json(library, fields, stem)
    else:
        try:
            table_set, warnings = set_from_csv(library, text, stem)
        except Malformed as as_tables:
            if "designs" not in kinds or names_a_table(text):
                raise
            return _import_stat_blocks(library, text, as_tables)
    arrival = Arrival(library)
    table_set = arrival.table_set(table_set, by_name=True)
    arrival.store()
    return Imported(tables=(table_set,), warnings=(*arrival.warnings, *warnings))


def _import_stat_blocks(library: Library, text: str, as_tables: Malformed) -> Imported:
    """Every ship, or none. Text that has no ship, but has the look of a table, gets the table's complaint."""
    try:
        reading = read_stat_blocks(text)
    except Malformed as as_ships:
        if not isinstance(as_tables, NoTables):
            raise as_tables from None
        besides = "Nor is it a Hexwake file, and no rule table was found in it"
        raise Malformed(f"{as_ships}. {besides}") from None
    reading.refuse_problems()
    landed = import_craft(library, reading.craft)
    notes = (Message(ship.line, each.note) for ship, each in zip(reading.ships, landed, strict=True) if each.note)
    return Imported(tuple(each.craft for each in landed), warnings=tuple(map(str, (*reading.warnings, *notes))))


def _import_scenario(library: Library, fields: Json) -> Imported:
    file = scenario_from_json(fields)
    scenario = file.scenario
    try:
        rule_set(scenario.rules)
    except Refusal as refusal:
        raise Malformed(f"scenario.rules: {refusal}") from None
    check_id(scenario, "scenario")
    check_map(scenario.map, "scenario.map")
    arrival, carried = Arrival(library), file.table_set
    if carried:
        carried = arrival.table_set(over_stock(library, carried.id, carried.name, carried.rules, carried.tables))
        scenario = replace(scenario, table_set=carried.id)
    tables = library.tables_for(scenario, carried)
    # Tables that are missing or at fault can judge no design. The scenario's problems will say so.
    judged = scenario.table_set is None or (tables and not table_rules(scenario.rules).problems(tables))
    check_designs(library, file.designs, [(scenario.rules, tables)] if judged and scenario.rules in BOXED_RULES else [])

    designs = arrival.designs(file.designs, set(scenario.design_ids))
    plan = arrival.map(scenario.map, {scenario.id})
    scenario = _with_designs(replace(scenario, map=plan), {old: design.id for old, design in designs.items()})
    scenario = arrival.scenario(scenario)
    known = library.designs.find(scenario.design_ids) | {design.id: design for design in designs.values()}
    used = {name: known[name] for name in scenario.design_ids if name in known}
    problems = [problem.text for problem in setup_problems(Setup(scenario, used, tables))]
    arrival.store()
    warnings = (*arrival.warnings, *first_few(problems))
    return Imported(tuple(designs.values()), (plan,), (scenario,), (), warnings, (carried,) if carried else ())


def _import_map(library: Library, fields: Json) -> Imported:
    plan = map_from_json(fields)
    check_map(plan, "map")
    return _add_map(library, plan)


def _add_map(library: Library, plan: Map) -> Imported:
    arrival = Arrival(library)
    plan = arrival.map(plan, set())
    problems = [problem.text for problem in map_problems(plan)]
    arrival.store()
    return Imported(maps=(plan,), warnings=(*arrival.warnings, *first_few(problems)))


def _import_designs(library: Library, fields: Json) -> Imported:
    designs = designs_from_json(fields)
    check_designs(library, designs, [(rules, library.tables(rules)) for rules in BOXED_RULES])
    return _add_designs(library, designs)


def _add_designs(library: Library, designs: Sequence[AnyDesign]) -> Imported:
    arrival = Arrival(library)
    ships = tuple(arrival.designs(designs, set()).values())
    arrival.store()
    return Imported(ships, warnings=tuple(arrival.warnings) if ships else ("The file lists no designs.",))


def _import_battle(library: Library, fields: Json) -> Imported:
    check_counts(fields.get("setup"))
    saved = battle_from_json(fields)
    check_background(saved.journal.setup.scenario.map, "setup.scenario.map")
    return Imported(battles=(library.battles.add(saved),))


def _import_plan(library: Library, fields: Json) -> Imported:
    """Like a scenario, a plan that is not finished comes in with its problems as warnings."""
    file, plans, arrival = plan_from_json(fields), Plans(library), Arrival(library)
    plan, carried = file.plan, file.table_set
    check_id(plan, "plan")
    check_pictures(plan, "plan")
    if carried:
        carried = arrival.table_set(over_stock(library, carried.id, carried.name, carried.rules, carried.tables))
        plan = replace(plan, table_set=carried.id)
    tables = plans.charter(plan, (), carried).tables
    judged = plan.rules in RULE_SETS and tables and not table_rules(plan.rules).problems(tables)
    check_designs(library, file.designs, [(plan.rules, tables)] if judged else [])
    designs = arrival.designs(file.designs, set(plan.design_ids))
    ids = {old: design.id for old, design in designs.items()}
    chapters = (replace(chapter, scenario=_with_designs(chapter.scenario, ids)) for chapter in plan.chapters)
    plan = arrival.plan(plans, with_designs(replace(plan, chapters=tuple(chapters)), ids))
    problems = [problem.text for problem in plan_problems(plans.charter(plan, designs.values(), carried))]
    arrival.store_with_plan(plans)
    warnings = (*arrival.warnings, *first_few(problems))
    return Imported(tuple(designs.values()), warnings=warnings, tables=(carried,) if carried else (), plans=(plan,))


def _import_campaign(library: Library, fields: Json) -> Imported:
    saved = campaign_from_json(fields)
    check_pictures(saved.charter.plan, "charter.plan")
    return Imported(campaigns=(Campaigns(library.engine).restore(saved),))


_IMPORTERS = {
    PLAN_KIND: _import_plan,
    CAMPAIGN_KIND: _import_campaign,
    "scenario": _import_scenario,
    "map": _import_map,
    "designs": _import_designs,
    "battle": _import_battle,
}


def _with_designs(scenario: Scenario, ids: Mapping[str, str]) -> Scenario:
    sides = (
        replace(
            side,
            units=tuple(replace(unit, design=ids.get(unit.design, unit.design)) for unit in side.units),
            may_buy=tuple(ids.get(name, name) for name in side.may_buy),
        )
        for side in scenario.sides
    )
    return replace(scenario, sides=tuple(sides))
