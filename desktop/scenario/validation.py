"""What must hold of a map and a scenario under any rule set."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from desktop.scenario.battlefield import HexField
from desktop.scenario.deck_checks import deck_warnings, standing_problem
from desktop.scenario.deck_things import Wall
from desktop.scenario.maps import ZONES, Area, Map, Spot
from desktop.scenario.rule_facts import facts_of
from desktop.scenario.scenario import GOAL_SUBJECTS, Goal, Placement, Scenario, Setup, Side
from desktop.space.cells import Cells
from ship_sheets.any_design import FAMILIES, Family, family_of
from ship_sheets.sheet import Sheet
from ship_sheets.systems import System

MOST_SIDES = 6
MOST_TURNS = 200


@dataclass(frozen=True)
class Problem:
    text: str
    # Its cause, for the editor to go to: the id of a unit or a thing on the map, or else a side and its goal.
    thing: str | None = None
    side: int | None = None
    goal: int | None = None
    # A warning does not stop the scenario from being played.
    warning: bool = False


def map_problems(plan: Map) -> Iterator[Problem]:
    for thing_id, count in Counter(thing.id for thing in plan.things).items():
        if count > 1:
            yield Problem(f"Two things on the map have the id “{thing_id}”.", thing_id)
    for area in () if plan.floating else plan.areas:
        if area.cells - Cells.block(plan.columns, plan.rows):
            yield Problem(
                f"{area.name or area.kind.capitalize()}: some of it lies beyond the edge.", area.id, warning=True
            )
    for thing in plan.things:
        spots = () if isinstance(thing, Area) else (thing.at, thing.to) if isinstance(thing, Wall) else (thing.at,)
        if fault := next(filter(None, (_off_the_map(plan, spot) for spot in spots)), None):
            yield Problem(f"A {getattr(thing, 'kind', type(thing).__name__.lower())}: {fault}.", thing.id, warning=True)
    if plan.is_deck:
        yield from (Problem(text, thing, warning=True) for text, thing in deck_warnings(plan))


def scenario_problems(setup: Setup) -> Iterator[Problem]:
    scenario = setup.scenario
    yield from map_problems(scenario.map)
    if scenario.map.is_deck and (facts := facts_of(scenario.rules)).map_kind and facts.family != "character":
        yield Problem(f"The map is a deck plan, and the {scenario.rules} rules are played in space.")
    if not scenario.name.strip():
        yield Problem("The scenario has no name.")
    if not 2 <= len(scenario.sides) <= MOST_SIDES:
        yield Problem(f"A scenario has 2 to {MOST_SIDES} sides, not {len(scenario.sides)}.", side=0)
    elif len({side.team for side in scenario.sides}) < 2:
        yield Problem("Every side is in one alliance, so there is nobody to fight.", side=0)
    if not 1 <= scenario.turn_limit <= MOST_TURNS:
        yield Problem(f"The {facts_of(scenario.rules).turn} limit is 1 to {MOST_TURNS}, not {scenario.turn_limit}.")
    for unit_id, count in Counter(unit.id for _, unit in scenario.placements()).items():
        if count > 1:
            yield Problem(f"Two units have the id “{unit_id}”.", unit_id)
    field = HexField(scenario.map) if scenario.map.kind == "hex" else None
    for index, side in enumerate(scenario.sides):
        yield from (Problem(text, side=index) for text in _side_problems(setup, index, side))
        for number, goal in enumerate(side.goals):
            for fault in _goal_problems(scenario, side, goal):
                yield Problem(f"{side.name}, goal {number + 1}: {fault}.", side=index, goal=number)
        if (number := _escapes_and_stays(side)) > 0:
            text = f"{side.name} must both escape with a unit and keep it in the battle, which it cannot do."
            yield Problem(text, side=index, goal=number - 1, warning=True)
        yield from _aboard_problems(setup, side)
        for unit in side.units:
            yield from (Problem(f"{unit.name}: {fault}.", unit.id) for fault in placement_problems(setup, unit, field))


def _side_problems(setup: Setup, index: int, side: Side) -> Iterator[str]:
    scenario = setup.scenario
    if not side.name.strip():
        yield "A side has no name."
    elif any(other.name == side.name for other in scenario.sides[:index]):
        yield f"Two sides are called “{side.name}”."
    if not side.units and not side.budget:
        yield f"{side.name} has no units, and no budget to buy any."
    if not side.goals:
        yield f"{side.name} has no goal."
    if side.budget < 0:
        yield f"{side.name} has a negative budget."
    if side.budget > 0 and not facts_of(scenario.rules).map_kind:
        yield f"{side.name} has a budget, but with no map there is nowhere to deploy."
    elif side.budget > 0:
        zone, prices = (
            scenario.map.area(side.zone),
            [setup.designs[d].points for d in side.may_buy if d in setup.designs],
        )
        if zone is None or zone.kind not in ZONES or not any(map(scenario.map.has_cell, zone.cells)):
            yield f"{side.name} has a budget, but no zone to deploy in."
        if missing := [design for design in side.may_buy if design not in setup.designs]:
            yield f"{side.name} may buy “{missing[0]}”, but there is no such design."
        elif not prices or min(prices) > side.budget:
            yield f"{side.name} can buy nothing with its budget of {side.budget}."


def _aboard_problems(setup: Setup, side: Side) -> Iterator[Problem]:
    units = {unit.id: unit for unit in side.units}
    for unit in (unit for unit in side.units if unit.aboard is not None):
        carrier, design = units.get(unit.aboard or ""), setup.boxed.get(unit.design)
        if carrier is None:
            yield Problem(f"{unit.name} starts aboard “{unit.aboard}”, which is no unit of {side.name}.", unit.id)
        elif design and not design.small_craft:
            yield Problem(f"{unit.name} starts aboard {carrier.name}, but only small craft fit in a bay.", unit.id)
        elif carrier.design in setup.boxed and not setup.boxed[carrier.design].count(System.SHUTTLE):
            yield Problem(f"{unit.name} starts aboard {carrier.name}, which has no shuttle bay.", unit.id)


def _escapes_and_stays(side: Side) -> int:
    """The number of an escape goal that a survive goal rules out, from 1; 0 if there is none."""

    def all_of(goal: Goal) -> set[str]:
        return set() if goal.count else set(goal.units or (unit.id for unit in side.units))

    for number, leave in enumerate(side.goals if side.needs == "all" else (), 1):
        for stay in (goal for goal in side.goals if goal.kind == "survive" and leave.kind == "escape"):
            if all_of(leave) & all_of(stay) and (stay.turn or MOST_TURNS) >= (leave.turn or MOST_TURNS):
                return number
    return 0


def _goal_problems(scenario: Scenario, side: Side, goal: Goal) -> Iterator[str]:
    sides = scenario.goal_sides(side, goal)
    known = [unit.id for each in sides for unit in each.units]
    if set(goal.units) - set(known):
        yield f"it names a unit that is not {GOAL_SUBJECTS[goal.kind]}"
    elif goal.count is not None and goal.kind != "points":
        most = len(goal.units or known)
        if goal.count < 1 or (goal.count > most and (goal.units or not any(each.budget for each in sides))):
            yield f"it needs {goal.count} units, but there are {most}"
    zone = scenario.map.area(goal.zone)
    if not facts_of(scenario.rules).map_kind and (goal.zone or goal.kind in ("escort", "hold")):
        yield "with no map there are no zones"
    elif goal.zone is None and goal.kind in ("escort", "hold"):
        yield "it needs a zone"
    elif goal.zone is not None and (zone is None or not any(map(scenario.map.has_cell, zone.cells))):
        yield "its zone is not on the map"
    if goal.turn is not None and not 1 <= goal.turn <= scenario.turn_limit:
        yield f"{_turn(scenario, goal.turn)} is {_outside(scenario)}"
    if goal.kind == "escape" and not (side.may_disengage and (side.exit_edges or scenario.map.floating)):
        yield "the side has no way to disengage, so it cannot escape"


def placement_problems(setup: Setup, unit: Placement, field: HexField | None) -> Iterator[str]:
    scenario, plan = setup.scenario, setup.scenario.map
    if not unit.name.strip():
        yield "it has no name"
    if unit.design not in setup.designs:
        yield f"there is no design “{unit.design}”"
    else:
        yield from _damage_problems(setup, unit)
    start = [("it starts", unit.at)] * (unit.aboard is None)
    for what, spot in (*start, *((f"waypoint {n} is", at) for n, at in enumerate(unit.waypoints, 1))):
        if fault := _off_the_map(plan, spot):
            yield fault if spot is unit.at else f"{what} at {fault.replace(' is ', ', which is ')}"
        elif field and (body := field.body_at(plan.place(spot))):
            yield f"{what} inside {body.label}"
        elif plan.is_deck and spot is unit.at and (fault := standing_problem(plan, spot)):
            yield fault
    if field and unit.heading % 60:
        yield "on a hex map a heading is a multiple of 60 degrees"
    if not 1 <= unit.arrives <= scenario.turn_limit:
        yield f"it arrives on {_turn(scenario, unit.arrives)}, {_outside(scenario)}"


def _damage_problems(setup: Setup, unit: Placement) -> Iterator[str]:
    """The boarding rules judge a character's wounds, since their tables hold the hit locations."""
    family = family_of(setup.designs[unit.design].kind)
    own_fields: tuple[tuple[Family, str, object], ...] = (
        ("craft", "a crew and a condition of its own", unit.crew or unit.condition),
        ("power", "power damage", unit.power_damage),
        ("character", "injuries and a squad", unit.injuries or unit.squad),
    )
    for owner, what, given in own_fields:
        if given and family != owner:
            yield f"only {FAMILIES[owner].one} has {what}"
    if family == "boxed":
        try:
            Sheet(setup.boxed[unit.design], unit.damage)
        except ValueError as error:
            yield str(error)
    elif family == "craft" and unit.condition:
        yield from unit.condition.problems(setup.craft_of(unit))
        if unit.condition.level == "destroyed":
            yield "it cannot start destroyed"
    elif family == "power" and unit.power_damage:
        yield from unit.power_damage.problems(setup.powered[unit.design])
        if unit.power_damage.superstructure_left(setup.powered[unit.design]) == 0:
            yield "it cannot start destroyed"


def _turn(scenario: Scenario, number: int) -> str:
    return f"{facts_of(scenario.rules).turn} {number}"


def _outside(scenario: Scenario) -> str:
    return f"outside {facts_of(scenario.rules).turn}s 1 to {scenario.turn_limit}"


def _off_the_map(plan: Map, spot: Spot) -> str | None:
    if plan.kind == "hex" and (spot.x % 1 or spot.y % 1):
        return "a column and a row are whole numbers"
    if plan.kind == "free":
        inside = 0 <= spot.x <= plan.columns and 0 <= spot.y <= plan.rows
    else:
        inside = plan.has_cell(plan.cell(spot))
    return None if inside or plan.floating else f"{plan.spot_name(spot)} is off the map"
