"""What the editor opens. A map by itself is edited as a scenario with no sides."""

from dataclasses import replace
from typing import Literal

from desktop.battle.rule_set import rule_set
from desktop.database.library import Library
from desktop.errors import Refusal
from desktop.scenario.deck_editing import starting_deck
from desktop.scenario.editing import CRUISING, numbered, with_craft_stowed, without
from desktop.scenario.ids import fresh_id
from desktop.scenario.maps import Map, MapKind
from desktop.scenario.rule_facts import facts_of
from desktop.scenario.scenario import Placement, Scenario, Side
from desktop.space.grid import Grid

SIDE_NAMES = ("Blue", "Gold", "Green", "Rose", "Violet", "Silver")
Blank = MapKind | Literal["deck"]


def new_scenario(library: Library, rules: str = "impulse") -> Scenario:
    name = numbered("New scenario", {each.name for each in library.documents.scenarios()})
    sides, plan = tuple(map(Side, SIDE_NAMES[:2])), _blank(_blank_for(rules), f"Map of {name}")
    return _as_new(library, Scenario("", name, rules, plan, sides, 12, ("altitude",) * (rules == "impulse")))


def new_map(library: Library, kind: Blank) -> Scenario:
    return _alone(own_copy(library, _blank(kind, f"New {kind} map")))


def suits(plan: Map, rules: str) -> bool:
    """Whether a map is of the sort that some rules are played on. Rules with no map keep any."""
    return not facts_of(rules).map_kind or _blank_for(rules) == ("deck" if plan.is_deck else plan.kind)


def _blank_for(rules: str) -> Blank:
    facts = facts_of(rules)
    return "deck" if facts.family == "character" else facts.map_kind or "hex"


def _blank(kind: Blank, name: str) -> Map:
    if kind == "deck":
        return starting_deck(name)
    return Map(name=name) if kind == "hex" else Map("map", name, 120, 80, Grid("square"), millimetres=10)


def with_rules(library: Library, scenario: Scenario, rules: str) -> Scenario:
    """The scenario on a map that suits other rules, with as much of it as they can play."""
    facts, plan = facts_of(rules), scenario.map
    if not suits(plan, rules):
        blank = _blank(_blank_for(rules), f"Map of {scenario.name}")
        # A map that is worth keeping stays in the library.
        used = plan.things not in ((), starting_deck("").things) or plan.background
        keep = used or library.documents.scenarios_on(plan.id, besides=scenario.id)
        plan = own_copy(library, blank, scenario.id, plan.id) if keep else replace(blank, id=plan.id)
    elif not (facts_of(scenario.rules).map_kind or plan.things or plan.background):
        plan = replace(plan, name=f"Map of {scenario.name}")
    fit = {name for name, design in library.designs.find(scenario.design_ids).items() if facts.plays(design)}
    scenario = without(scenario, {unit.id for _, unit in scenario.placements() if unit.design not in fit})
    kept, has_zones = {unit.id for _, unit in scenario.placements()}, facts.map_kind and plan is scenario.map

    def placed(unit: Placement, index: int, number: int) -> Placement:
        """Only D6 craft fly under two rule sets. They line up in a column for each side, or stand nowhere."""
        bare = Placement(unit.id, unit.name, unit.design, arrives=unit.arrives, crew=unit.crew)
        if not facts.map_kind:
            return bare
        across = plan.columns * (0.35 + 0.3 * index / max(1, len(scenario.sides) - 1))
        at = plan.spot_at((across, (plan.rows / 3 + 4 * number) % plan.rows))
        return replace(bare, at=at, heading=90 if 2 * across < plan.columns else 270, speed=CRUISING)

    def converted(index: int, side: Side) -> Side:
        goals = tuple(
            replace(goal, zone=goal.zone if has_zones else None, count=goal.count if side.units else None)
            for goal in side.goals
            if set(goal.units) <= kept and (has_zones or goal.kind not in ("escort", "hold"))
        )
        units = tuple(placed(unit, index, number) for number, unit in enumerate(side.units))
        plain = Side(side.name, units, needs=side.needs, alliance=side.alliance, may_disengage=side.may_disengage)
        return replace(plain, goals=goals or plain.goals)

    # Tables, scales and options belong to one rule set.
    options = tuple(each for each in scenario.options if each in rule_set(rules).options)
    sides = tuple(converted(*each) for each in enumerate(scenario.sides))
    return replace(scenario, rules=rules, map=plan, sides=sides, table_set=None, scale="large", options=options)


def open_draft(library: Library, document_id: str) -> Scenario:
    """A stored scenario or map. One that comes with Hexwake opens as a copy."""
    stock = document_id in library.documents.ids(stock_only=True)
    if scenario := library.documents.scenario(document_id):
        scenario = with_craft_stowed(scenario)
        if stock:
            name = numbered(f"{scenario.name} (copy)", {each.name for each in library.documents.scenarios()})
            return _as_new(library, replace(scenario, name=name))
        return replace(scenario, map=editable_map(library, scenario.map.id))
    return _alone(editable_map(library, document_id))


def editable_map(library: Library, map_id: str) -> Map:
    plan = library.documents.map(map_id)
    if plan is None:
        raise Refusal(f"“{map_id}” is no longer in the library.")
    return own_copy(library, plan) if map_id in library.documents.ids(stock_only=True) else plan


def own_copy(library: Library, plan: Map, *also_taken: str) -> Map:
    name = numbered(plan.name, {each.name for each in library.documents.maps()})
    return replace(plan, id=fresh_id(name, library.documents.ids() | set(also_taken)), name=name)


def _as_new(library: Library, scenario: Scenario) -> Scenario:
    scenario_id = fresh_id(scenario.name, library.documents.ids())
    return replace(scenario, id=scenario_id, map=own_copy(library, scenario.map, scenario_id))


def _alone(plan: Map) -> Scenario:
    return Scenario("", plan.name, "impulse", plan, (), 1)
