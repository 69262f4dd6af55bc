"""Adding a file to the library: all of it or none, and never in place of something that is there."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import TypeVar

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
from desktop.exchange.codec import Json, Malformed
from desktop.exchange.documents import naming, parse_document, read_text
from desktop.exchange.images import check_picture
from desktop.exchange.library_files import check_counts, designs_from_json, map_from_json, scenario_from_json
from desktop.exchange.stat_blocks import read_stat_blocks
from desktop.exchange.table_csv import NoTables
from desktop.exchange.tiled import is_tiled, read_tiled
from desktop.play.campaign_files import with_designs
from desktop.play.table_sets import named_afresh, over_stock, same_as, set_from_csv, set_from_json
from desktop.scenario.ids import fresh_id
from desktop.scenario.maps import Map
from desktop.scenario.rule_facts import facts_of
from desktop.scenario.scenario import Scenario, Setup
from desktop.scenario.tables import Table, TableSet
from desktop.scenario.validation import map_problems
from ship_sheets.any_design import AnyDesign
from ship_sheets.craft import Craft
from ship_sheets.design import Design

MOST_POINTS = 1_000_000
_BOXED_RULES = [rules for rules in RULE_SETS if not facts_of(rules).moves_by]
_MOST_PROBLEMS = 50
# A numbered heading, like “[1] Wren”, is no JSON.
_JSON_START = re.compile(r'\s*(\{|\[(?!\d+][ \t]*\w)\s*[][{"\d,])')
_NAMES_A_TABLE = re.compile(r'(?im)^[ \t,;|"]{0,99}table( set)?"? *[\t,;|]')
Thing = TypeVar("Thing", AnyDesign, Map, Scenario, Plan)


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


def _import_text(library: Library, path: Path, kinds: Set[str]) -> Imported:
    text, stem = read_text(path), path.stem.encode(errors="replace").decode()
    if text.startswith(("PK\x03\x04", "ÐÏ\x11à")):
        raise Malformed("this is a workbook or an archive, not a Hexwake file. Save a spreadsheet as CSV to import it")
    # JSON with a slip before its first brace should still get a message about JSON.
    if _JSON_START.match(text) or (path.suffix.lower() == ".json" and "{" in text):
        kind, fields = parse_document(text, *sorted(kinds))
        if kind != "tables":
            return _IMPORTERS[kind](library, fields)
        table_set, warnings = set_from_json(library, fields, stem)
    else:
        try:
            table_set, warnings = set_from_csv(library, text, stem)
        except Malformed as as_tables:
            if "designs" not in kinds or _NAMES_A_TABLE.search(text):
                raise
            return _import_stat_blocks(library, text, as_tables)
    arrival = _Arrival(library)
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
    arrival = _Arrival(library)
    ships = tuple(arrival.designs(reading.craft, set(), keep_names=True).values())
    arrival.store()
    return Imported(ships, warnings=(*map(str, reading.warnings), *arrival.warnings))


def _import_scenario(library: Library, fields: Json) -> Imported:
    file = scenario_from_json(fields)
    scenario = file.scenario
    try:
        rule_set(scenario.rules)
    except Refusal as refusal:
        raise Malformed(f"scenario.rules: {refusal}") from None
    _check_id(scenario, "scenario")
    _check_map(scenario.map, "scenario.map")
    arrival, carried = _Arrival(library), file.table_set
    if carried:
        carried = arrival.table_set(over_stock(library, carried.id, carried.name, carried.rules, carried.tables))
        scenario = replace(scenario, table_set=carried.id)
    tables = library.tables_for(scenario, carried)
    # Tables that are missing or at fault can judge no design. The scenario's problems will say so.
    judged = scenario.table_set is None or (tables and not table_rules(scenario.rules).problems(tables))
    _check_designs(
        library, file.designs, [(scenario.rules, tables)] if judged and scenario.rules in _BOXED_RULES else []
    )

    designs = arrival.designs(file.designs, set(scenario.design_ids))
    plan = arrival.map(scenario.map, {scenario.id})
    scenario = _with_designs(replace(scenario, map=plan), {old: design.id for old, design in designs.items()})
    scenario = arrival.scenario(scenario)
    known = library.designs.find(scenario.design_ids) | {design.id: design for design in designs.values()}
    used = {name: known[name] for name in scenario.design_ids if name in known}
    problems = [problem.text for problem in setup_problems(Setup(scenario, used, tables))]
    arrival.store()
    warnings = (*arrival.warnings, *_some(problems))
    return Imported(tuple(designs.values()), (plan,), (scenario,), (), warnings, (carried,) if carried else ())


def _import_map(library: Library, fields: Json) -> Imported:
    plan = map_from_json(fields)
    _check_map(plan, "map")
    return _add_map(library, plan)


def _add_map(library: Library, plan: Map) -> Imported:
    arrival = _Arrival(library)
    plan = arrival.map(plan, set())
    problems = [problem.text for problem in map_problems(plan)]
    arrival.store()
    return Imported(maps=(plan,), warnings=(*arrival.warnings, *_some(problems)))


def _import_designs(library: Library, fields: Json) -> Imported:
    designs = designs_from_json(fields)
    _check_designs(library, designs, [(rules, library.tables(rules)) for rules in _BOXED_RULES])
    arrival = _Arrival(library)
    ships = tuple(arrival.designs(designs, set()).values())
    arrival.store()
    return Imported(ships, warnings=tuple(arrival.warnings) if ships else ("The file lists no designs.",))


def _import_battle(library: Library, fields: Json) -> Imported:
    check_counts(fields.get("setup"))
    saved = battle_from_json(fields)
    _check_background(saved.journal.setup.scenario.map, "setup.scenario.map")
    return Imported(battles=(library.battles.add(saved),))


def _import_plan(library: Library, fields: Json) -> Imported:
    """Like a scenario, a plan that is not finished comes in with its problems as warnings."""
    file, plans, arrival = plan_from_json(fields), Plans(library), _Arrival(library)
    plan, carried = file.plan, file.table_set
    _check_id(plan, "plan")
    _check_pictures(plan, "plan")
    if carried:
        carried = arrival.table_set(over_stock(library, carried.id, carried.name, carried.rules, carried.tables))
        plan = replace(plan, table_set=carried.id)
    tables = plans.charter(plan, (), carried).tables
    judged = plan.rules in RULE_SETS and tables and not table_rules(plan.rules).problems(tables)
    _check_designs(library, file.designs, [(plan.rules, tables)] if judged else [])
    designs = arrival.designs(file.designs, set(plan.design_ids))
    ids = {old: design.id for old, design in designs.items()}
    chapters = (replace(chapter, scenario=_with_designs(chapter.scenario, ids)) for chapter in plan.chapters)
    plan = arrival.plan(plans, with_designs(replace(plan, chapters=tuple(chapters)), ids))
    problems = [problem.text for problem in plan_problems(plans.charter(plan, designs.values(), carried))]
    arrival.store_with_plan(plans)
    warnings = (*arrival.warnings, *_some(problems))
    return Imported(tuple(designs.values()), warnings=warnings, tables=(carried,) if carried else (), plans=(plan,))


def _import_campaign(library: Library, fields: Json) -> Imported:
    saved = campaign_from_json(fields)
    _check_pictures(saved.charter.plan, "charter.plan")
    return Imported(campaigns=(Campaigns(library.engine).restore(saved),))


def _check_pictures(plan: Plan, place: str) -> None:
    if plan.sector:
        _check_background(plan.sector, f"{place}.sector")
    for n, chapter in enumerate(plan.chapters):
        _check_background(chapter.scenario.map, f"{place}.chapters[{n}].scenario.map")


_IMPORTERS = {
    PLAN_KIND: _import_plan,
    CAMPAIGN_KIND: _import_campaign,
    "scenario": _import_scenario,
    "map": _import_map,
    "designs": _import_designs,
    "battle": _import_battle,
}


class _Arrival:
    """Finds each thing an id that overwrites nothing, then stores those that are new."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._new: list[AnyDesign | Map | Scenario | TableSet | Plan] = []
        self.warnings: list[str] = []

    def designs(
        self, designs: Sequence[AnyDesign], mentioned: Set[str], keep_names: bool = False
    ) -> dict[str, AnyDesign]:
        """By the ids that they had in the file. Stat blocks have no ids of their own, and so keep their names."""
        spoken_for, settled = {design.id for design in designs} | set(mentioned), {}
        for design in designs:
            settled[design.id] = self._settle(design, "design", self._design, spoken_for - {design.id}, keep_names)
            spoken_for.add(settled[design.id].id)
        return settled

    def map(self, plan: Map, spoken_for: Set[str]) -> Map:
        return self._settle(plan, "map", self._document, spoken_for)

    def scenario(self, scenario: Scenario) -> Scenario:
        return self._settle(scenario, "scenario", self._document, {scenario.map.id})

    def plan(self, plans: Plans, plan: Plan) -> Plan:
        return self._settle(plan, "campaign", plans.get, set())

    def table_set(self, table_set: TableSet, by_name: bool = False) -> TableSet:
        """A scenario takes any set with the same figures. A file of tables takes only one that an import of it made."""
        library = self._library
        if found := same_as(library, table_set, by_name):
            return found
        settled = named_afresh(library, table_set)
        self._new.append(settled)
        if settled.name != " ".join(table_set.name.split()):
            self.warnings.append(f"The name “{table_set.name}” is taken, so these tables are “{settled.name}” here.")
        return settled

    def store(self) -> None:
        self._library.documents.save(
            [each for each in self._new if isinstance(each, Map)],
            [each for each in self._new if isinstance(each, Scenario)],
            [each for each in self._new if isinstance(each, Design | Craft)],
            [each for each in self._new if isinstance(each, TableSet)],
        )

    def store_with_plan(self, plans: Plans) -> None:
        if plan := next((each for each in self._new if isinstance(each, Plan)), None):
            designs = [each for each in self._new if isinstance(each, Design | Craft)]
            plans.save(plan, designs, [each for each in self._new if isinstance(each, TableSet)])
        else:
            self.store()

    def _settle(
        self, thing: Thing, noun: str, holder: Callable[[str], object], spoken_for: Set[str], keep_name: bool = False
    ) -> Thing:
        # Each id in turn is compared, so that a file imported twice finds the copy that it made the first time.
        tried, settled = set(spoken_for), thing
        while settled.id in tried or (held := holder(settled.id)) not in (None, settled):
            tried.add(settled.id)
            # The name is numbered like the id, since names are all that the window shows.
            new_id = fresh_id(thing.id, tried)
            number = new_id.rpartition("-")[2]
            name = thing.name if keep_name else f"{thing.name} ({number if number.isdecimal() else 'imported'})"
            settled = replace(thing, id=new_id, name=name)
        if held is None:
            self._new.append(settled)
        if settled.id != thing.id:
            self.warnings.append(
                f"The id “{thing.id}” is taken, so this {noun} is “{settled.name}” ({settled.id}) here."
            )
        return settled

    def _design(self, design_id: str) -> AnyDesign | None:
        return self._library.designs.find([design_id]).get(design_id)

    def _document(self, document_id: str) -> Map | Scenario | None:
        return self._library.documents.scenario(document_id) or self._library.documents.map(document_id)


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


def _check_id(thing: AnyDesign | Map | Scenario | Plan, place: str) -> None:
    if not thing.id or thing.id != thing.id.strip() or not thing.id.isprintable():
        raise Malformed(f"{place}.id: an id is one line of text, not blank and with no spaces at its ends")


def _check_map(plan: Map, place: str) -> None:
    _check_id(plan, place)
    _check_background(plan, place)


def _check_background(plan: Map, place: str) -> None:
    if plan.background:
        try:
            check_picture(plan.background.image)
        except Refusal as refusal:
            raise Malformed(f"{place}.background.image: {refusal}") from None


def _check_designs(
    library: Library, designs: Sequence[AnyDesign], tables: Sequence[tuple[str, Mapping[str, Table]]]
) -> None:
    """Refuse a design that can be played neither with any of these rules and tables, nor with a player's own set."""

    @cache
    def choices() -> list[tuple[str, Mapping[str, Table]]]:
        own = ((each.rules, each.over(library.tables(each.rules))) for each in library.table_sets.all())
        return [(rules, each) for rules, each in own if not table_rules(rules).problems(each)]

    def faults(design: AnyDesign, among: Sequence[tuple[str, Mapping[str, Table]]]) -> Iterator[str]:
        for rules, each in among:
            # With no sides and no terrain, all that the rules can find fault with is the design.
            setup = Setup(Scenario("", "", rules, Map(), (), 1), {design.id: design}, each)
            yield " ".join(problem.text for problem in rule_set(rules).problems(setup))

    for n, design in enumerate(designs):
        _check_id(design, f"designs[{n}]")
        if design.points > MOST_POINTS:
            raise Malformed(f"designs[{n}].points: the limit is {MOST_POINTS:,}")
        # A craft that one D6 rule set cannot play is kept, for the other or for the shipyard to finish.
        if isinstance(design, Design) and tables and all(faults(design, tables)) and all(faults(design, choices())):
            raise Malformed(f"designs[{n}]: {next(faults(design, tables))}")


def _some(problems: list[str]) -> list[str]:
    more = len(problems) - _MOST_PROBLEMS
    return problems[:_MOST_PROBLEMS] + [f"There are {more:,} more problems, which the editor lists."] * (more > 0)
