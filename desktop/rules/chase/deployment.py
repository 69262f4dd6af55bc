"""Splitting a scenario's craft into dogfights, and what these rules require of a scenario."""

from collections.abc import Iterator

from desktop.battle.copying import replace
from desktop.battle.records import Time
from desktop.rules.chase.crew import stations
from desktop.rules.chase.dogfights import drawn_from, joinable, joined, well_split
from desktop.rules.chase.world import BANDS, SYSTEMS, Pairing, Ship, World
from desktop.rules.chase.world import Damage as ChaseDamage
from desktop.rules.common.fates import Status
from desktop.scenario.scenario import Placement, Scenario, Setup, Side
from desktop.scenario.validation import Problem
from ship_sheets.condition import Condition
from ship_sheets.craft import Craft, Gun
from ship_sheets.sheet import Damage

_ANY_CRAFT = Craft("", "", 0)


def deploy(setup: Setup) -> World:
    world, ships = paired(setup.scenario), {}
    for _, unit in setup.scenario.placements():
        craft = setup.craft_of(unit)
        ships[unit.id] = in_condition(replace(world.ships[unit.id], craft=craft), unit.condition or Condition())
    return replace(world, ships=ships)


def in_condition(ship: Ship, condition: Condition) -> Ship:
    """A ship with what these rules know of a condition. Lost dice come off its codes; light damage is past."""
    out, guns = condition.systems_out, stations(ship.craft)

    def guns_of(station: str) -> list[Gun]:
        return [gun for gun in ship.craft.guns.values() if station in (gun.id, gun.id.partition(".")[0])]

    damage = ChaseDamage(
        "undamaged" if condition.level == "light" else condition.level,
        min(condition.shields_lost, ship.craft.shields.dice + bool(ship.craft.shields.pips)),
        tuple(system for system in SYSTEMS if system in out or (system, condition.hyperdrive) == ("hyperdrive", "out")),
        tuple(s for s in guns if all(condition.gun_fault(gun) in ("disabled", "destroyed") for gun in guns_of(s))),
    )
    used = {station: max(condition.fired.get(gun.id, 0) for gun in guns_of(station)) for station in guns}
    craft = replace(
        ship.craft,
        speed=ship.craft.speed and ship.craft.speed.less(condition.speed_lost),
        maneuver=ship.craft.maneuver.less(condition.maneuver_lost),
        weapons=tuple(
            replace(w, fire_control=w.fire_control.less(condition.fire_control_lost)) for w in ship.craft.weapons
        ),
    )
    return replace(ship, craft=craft, damage=damage, rounds_used={station: n for station, n in used.items() if n})


def paired(scenario: Scenario) -> World:
    """Who starts against whom, whatever their craft. Ships left unpaired take the least busy enemy, in order."""
    ships = {}
    for side, unit in scenario.placements():
        status = Status.ACTIVE if unit.arrives == 1 else Status.WAITING
        ships[unit.id] = Ship(unit.id, unit.name, side.name, _ANY_CRAFT, status)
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
