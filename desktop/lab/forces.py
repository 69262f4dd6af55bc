"""A side with more units, or fewer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice, product
from math import dist

from desktop.battle.battle import setup_problems
from desktop.errors import Refusal
from desktop.scenario import editing
from desktop.scenario.deck import Deck
from desktop.scenario.maps import ZONES, Spot
from desktop.scenario.rule_facts import facts_of
from desktop.scenario.scenario import Placement, Scenario, Setup

# How many steps from its model a copy may start, and how long a step is on a free map in space.
_REACH, _FREE_STEP = 6, 3


def counted(scenario: Scenario, side: str, design: str | None) -> list[Placement]:
    """A side's units, or those of one design. Craft that start in a bay go with their carrier."""
    return [unit for unit in scenario.side(side).units if design in (None, unit.design) and unit.aboard is None]


def spare(scenario: Scenario, units: Sequence[Placement]) -> list[Placement]:
    """Those that can go without changing what the scenario is about: no goal names them, and they carry nothing."""
    named = {unit for side in scenario.sides for goal in side.goals for unit in goal.units}
    carriers = {unit.aboard for _, unit in scenario.placements()}
    return [unit for unit in units if unit.id not in named and unit.id not in carriers]


def with_number(setup: Setup, side: str, design: str | None, number: int) -> Setup:
    """The last of the spare units go first. New ones are copies of each spare one in turn, and start beside it."""
    units = counted(setup.scenario, side, design)
    spares = spare(setup.scenario, units)
    if number < len(units):
        gone = {unit.id for unit in spares[::-1][: len(units) - number]}
        if len(gone) < len(units) - number:
            raise Refusal(f"{side} cannot do with {number}: the rest are named in goals, or carry craft.")
        return replace(setup, scenario=editing.without(setup.scenario, gone))
    for model in islice(cycle(spares or units), number - len(units)):
        setup = _with_copy(setup, side, model)
    return setup


def _with_copy(setup: Setup, side: str, model: Placement) -> Setup:
    scenario = setup.scenario
    name = editing.numbered(model.name, setup.unit_names.values())
    copy = replace(model, id=editing.new_id(model.design, editing.things(scenario)), name=name)
    copy = replace(copy, against=None, commander="")
    for spot in _spots_beside(scenario, side, model) if facts_of(scenario.rules).map_kind else [model.at]:
        grown = editing.with_things(scenario, [replace(copy, at=spot)], {copy.id: scenario.side_index(side)})
        tried = replace(setup, scenario=grown)
        if all(problem.warning and problem.thing != copy.id for problem in setup_problems(tried)):
            return tried
    raise Refusal(f"There is no room for another unit beside {model.name}.")


def _spots_beside(scenario: Scenario, side: str, model: Placement) -> Iterator[Spot]:
    """Free spots in the same terrain or room, the best first: near the model, and as far from the enemy."""
    plan, here = scenario.map, scenario.map.point(model.at)
    step = _FREE_STEP if plan.kind == "free" and not plan.is_deck else 1
    enemies = [plan.point(unit.at) for other, unit in scenario.placements() if scenario.hostile(side, other.name)]
    taken = [plan.point(unit.at) for _, unit in scenario.placements()]
    deck = Deck.of(plan) if plan.is_deck else None

    def terrain(spot: Spot) -> list[bool]:
        return [area.covers(plan.cell(spot), spot.level) for area in plan.areas if area.kind not in ZONES]

    def cost(spot: Spot) -> float:
        gaps = [min((dist(point, enemy) for enemy in enemies), default=0) for point in (here, plan.point(spot))]
        return dist(here, plan.point(spot)) + 3 * abs(gaps[0] - gaps[1])

    steps = product(range(-_REACH, _REACH + 1), repeat=2)
    spots = (plan.spot_at((here[0] + step * x, here[1] + step * y), model.at.level) for x, y in steps)
    for spot in sorted(dict.fromkeys(spots), key=cost):
        point = plan.point(spot)
        clear = all(dist(point, plan.point(mine.at)) > 2 * step for mine in plan.mines)
        clear = clear and (deck is None or deck.sees(here, point))
        if clear and all(dist(point, other) > step / 2 for other in taken) and terrain(spot) == terrain(model.at):
            yield spot
