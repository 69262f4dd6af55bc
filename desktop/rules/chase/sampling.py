"""Legal orders: drawn at random, or safe."""

from random import Random

from desktop.battle.copying import replace
from desktop.battle.records import Decision, Order
from desktop.rules.chase import codes
from desktop.rules.chase.crew import stations
from desktop.rules.chase.declarations import declaration_problems, plain_declaration
from desktop.rules.chase.orders import (
    Declare,
    DeclareDecision,
    EvadeDecision,
    Join,
    JoinDecision,
    Leave,
    React,
    ShieldDecision,
)
from desktop.rules.chase.world import COURSES, Declaration, Ship, Shot, World


def safe_order(world: World, decision: Decision) -> Order:
    if isinstance(decision, JoinDecision):
        return Join(decision.unit, None)
    if isinstance(decision, DeclareDecision):
        return Declare(decision.units[0], plain_declaration(world, world.ships[decision.units[0]]))
    assert isinstance(decision, EvadeDecision | ShieldDecision)
    return React(decision.unit, True)


def random_order(world: World, decision: Decision, random: Random) -> Order:
    if isinstance(decision, JoinDecision):
        joins = [Join(decision.unit, target) for target in (*decision.targets, None)]
        return random.choice([*joins, *[Leave(decision.unit)] * decision.may_leave])
    if isinstance(decision, DeclareDecision):
        unit = random.choice(decision.units)
        return Declare(unit, _random_declaration(world, world.ships[unit], random))
    assert isinstance(decision, EvadeDecision | ShieldDecision)
    return React(decision.unit, random.random() < 0.5)


def _random_declaration(world: World, ship: Ship, random: Random) -> Declaration:
    enemies, guns = list(world.opponents(ship.id)), list(stations(ship.craft))
    course = "hold" if codes.why_no_speed(ship) else random.choice(COURSES)
    engage = random.choice([*enemies, *[None] * (course == "flee")]) if enemies[1:] else None
    declaration = Declaration(course, engage, course != "hold" and random.random() < 0.5)
    for _ in range(random.randint(0, min(len(guns), 6) + 2) if guns else 0):
        more = replace(declaration, shots=(*declaration.shots, Shot(random.choice(guns), random.choice(enemies))))
        declaration = declaration if any(declaration_problems(world, ship, more)) else more
    return declaration
