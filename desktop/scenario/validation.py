"""What must hold of a scenario under any rule set."""

from collections import Counter
from collections.abc import Iterator

from desktop.scenario.scenario import Placement, Setup
from desktop.space.altitude import HIGHEST_LEVEL
from ship_sheets.sheet import Sheet

MOST_SIDES = 6
MOST_TURNS = 200


def scenario_problems(setup: Setup) -> Iterator[str]:
    scenario = setup.scenario
    if not 2 <= len(scenario.sides) <= MOST_SIDES:
        yield f"A scenario has 2 to {MOST_SIDES} sides, not {len(scenario.sides)}."
    elif len({side.team for side in scenario.sides}) < 2:
        yield "Every side is in one alliance, so there is nobody to fight."
    if not 1 <= scenario.turn_limit <= MOST_TURNS:
        yield f"The turn limit is 1 to {MOST_TURNS}, not {scenario.turn_limit}."
    for what, names in (
        ("sides are called", [side.name for side in scenario.sides]),
        ("units have the id", [unit.id for _, unit in scenario.placements()]),
    ):
        yield from (f"Two {what} “{name}”." for name, count in Counter(names).items() if count > 1)
    for side in scenario.sides:
        if not side.name.strip():
            yield "A side has no name."
        if not side.units:
            yield f"{side.name} has no units."
        if not side.goals:
            yield f"{side.name} has no goal."
        enemies = sum(len(other.units) for other in scenario.sides if other.team != side.team)
        for goal in side.goals:
            if goal.count is not None and not 1 <= goal.count <= enemies:
                yield f"{side.name} must destroy {goal.count} enemies, but there are {enemies}."
        for unit in side.units:
            yield from (f"{unit.name}: {problem}." for problem in _placement_problems(setup, unit))


def _placement_problems(setup: Setup, unit: Placement) -> Iterator[str]:
    scenario = setup.scenario
    if unit.design not in setup.designs:
        yield f"there is no design “{unit.design}”"
    else:
        try:
            Sheet(setup.designs[unit.design], unit.damage)
        except ValueError as error:
            yield str(error)
    if scenario.map.edge_crossed(unit.place.hex):
        yield f"hex {unit.place.hex.name} is off the map"
    if abs(unit.place.level) > HIGHEST_LEVEL:
        yield f"levels run from -{HIGHEST_LEVEL} to +{HIGHEST_LEVEL}"
    if body := scenario.map.body_at(unit.place):
        yield f"it starts inside {body.label}"
    if not 0 <= unit.facing <= 5:
        yield "facings run from 0 (A) to 5 (F)"
    if not 1 <= unit.arrives <= scenario.turn_limit:
        yield f"it arrives on turn {unit.arrives}, outside turns 1 to {scenario.turn_limit}"
