"""Splitting a scenario's craft into dogfights, and what these rules require of a scenario."""

from collections.abc import Iterator

from desktop.battle.records import Time
from desktop.rules.chase.dogfights import drawn_from, joinable, joined, well_split
from desktop.rules.chase.world import BANDS, Pairing, Ship, World
from desktop.rules.common.fates import Status
from desktop.scenario.scenario import Placement, Scenario, Setup, Side
from desktop.scenario.validation import Problem
from ship_sheets.craft import Craft
from ship_sheets.sheet import Damage


def deploy(setup: Setup) -> World:
    """Ships that the scenario leaves unpaired take the least busy enemy, in the order listed."""
    scenario, ships = setup.scenario, {}
    for side, unit in scenario.placements():
        craft: object = setup.designs[unit.design]
        assert isinstance(craft, Craft)
        status = Status.ACTIVE if unit.arrives == 1 else Status.WAITING
        ships[unit.id] = Ship(unit.id, unit.name, side.name, craft, status)
    world = World(Time(), ships, _stated_pairings(scenario))
    for _, unit in scenario.placements():
        if ships[unit.id].active and not world.opponents(unit.id):
            enemies = joinable(scenario, world, ships[unit.id])
            busy = {enemy: (bool(drawn_from(world, enemy)), len(world.opponents(enemy))) for enemy in enemies}
            world = joined(world, unit.id, min(busy, key=busy.__getitem__), unit.range) if busy else world
    return world


def _stated_pairings(scenario: Scenario) -> tuple[Pairing, ...]:
    starting = (unit for _, unit in scenario.placements() if unit.arrives == 1)
    pairs = {frozenset((u.id, u.against)): Pairing(u.against, u.id, u.range) for u in starting if u.against}
    return tuple(pairs.values())


def craft_problems(craft: object) -> Iterator[str]:
    """Why a design cannot be played, each as words that follow its name."""
    if not isinstance(craft, Craft):
        yield "it has no dice codes, so it cannot join a chase"
    elif craft.speed is None:
        yield "it has no Speed code, which a chase needs"


def setup_problems(setup: Setup) -> Iterator[Problem]:
    scenario = setup.scenario
    for design in setup.designs.values():
        yield from (Problem(f"{design.name}: {fault}.") for fault in craft_problems(design))
    for side, unit in scenario.placements():
        yield from (Problem(f"{unit.name}: {fault}.", unit.id) for fault in _placement_problems(scenario, side, unit))
    if not well_split(World(Time(), {}, _stated_pairings(scenario))):
        yield Problem(
            "A dogfight has several ships on both sides. Split it, so that each is one ship against the rest."
        )


def _placement_problems(scenario: Scenario, side: Side, unit: Placement) -> Iterator[str]:
    enemies = {each.id: each for other, each in scenario.placements() if other.team != side.team}
    if unit.range not in BANDS:
        yield "its range is short, medium or long"
    if unit.against is not None:
        if (enemy := enemies.get(unit.against)) is None:
            yield f"it starts against “{unit.against}”, which is no enemy"
        elif enemy.arrives > unit.arrives:
            yield f"it starts against {enemy.name}, which arrives later"
        elif enemy.against == unit.id and enemy.range != unit.range:
            yield f"it starts at {unit.range} range from {enemy.name}, which starts at {enemy.range} range from it"
    if unit.aboard is not None or unit.damage != Damage():
        yield "in a chase no craft starts aboard another, or with boxes crossed off"
