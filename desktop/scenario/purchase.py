"""Buying and deploying a force from a side's budget. It is done before the battle starts."""

from collections.abc import Sequence
from dataclasses import replace

from desktop.errors import Refusal
from desktop.scenario.battlefield import HexField
from desktop.scenario.editing import numbered
from desktop.scenario.scenario import Placement, Setup
from desktop.scenario.validation import placement_problems


def still_to_buy(setup: Setup) -> list[str]:
    return [side.name for side in setup.scenario.sides if side.budget]


def cost(setup: Setup, units: Sequence[Placement]) -> int:
    return sum(setup.designs[unit.design].points for unit in units)


def with_purchase(setup: Setup, side_name: str, units: Sequence[Placement]) -> Setup:
    """The set-up with a side's budget spent on these units, or a refusal with the reason."""
    scenario, side = setup.scenario, setup.scenario.side(side_name)
    plan, zone = scenario.map, scenario.map.area(side.zone)
    field = HexField(plan) if plan.kind == "hex" else None
    taken = {unit.id for _, unit in scenario.placements()}
    for unit in units:
        if unit.design not in side.may_buy:
            raise Refusal(f"{side.name} may not buy “{unit.design}”.")
        if zone is None or not zone.covers(plan.cell(unit.at), unit.at.level):
            raise Refusal(f"{unit.name} is outside the deployment zone of {side.name}.")
        if unit.id in taken:
            raise Refusal(f"Two units have the id “{unit.id}”.")
        if fault := next(placement_problems(setup, unit, field), None):
            raise Refusal(f"{unit.name}: {fault}.")
        taken.add(unit.id)
    if cost(setup, units) > side.budget:
        raise Refusal(f"These units cost {cost(setup, units)}, and {side.name} has {side.budget}.")
    if not units and not side.units:
        raise Refusal(f"{side.name} must buy at least one unit.")
    # Sides buy unseen, and so may pick the same names, which the log could not tell apart.
    names, named = set(setup.unit_names.values()), []
    for unit in units:
        named.append(replace(unit, name=numbered(unit.name, names)))
        names.add(named[-1].name)
    bought = replace(side, units=(*side.units, *named), budget=0, may_buy=())
    sides = tuple(bought if each is side else each for each in scenario.sides)
    return replace(setup, scenario=replace(scenario, sides=sides))
