"""Legal orders: drawn at random, or chosen to risk little."""

from random import Random

from desktop.battle.copying import replace
from desktop.battle.records import Decision, Order
from desktop.rules.dogfight import gunnery, movement, orders, plans, preview
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Path, Plan, Ship, World
from ship_sheets.craft import ARCS, Arc

_TRIES = 20


def safe_order(book: Rulebook, world: World, decision: Decision) -> Order:
    match decision:
        case orders.InitiativeDecision():
            return orders.GoFirst(True)
        case orders.PlanDecision():
            return orders.Declare()
        case orders.ActDecision():
            return safe_move(book, world, world.ships[decision.due[0]]) if decision.due else orders.Pass()
        case orders.DodgeDecision():
            return orders.ReactionDodge(False)
        case orders.PointDecision():
            return orders.SpendPoint(False)
    raise TypeError(f"a {type(decision).__name__} is not a decision of a dogfight")


def safe_move(book: Rulebook, world: World, ship: Ship) -> orders.Move:
    """Straight on if that is free and meets nothing; otherwise the easiest short move that meets nothing."""
    straight = movement.straight_on(book, world, ship)
    if (ahead := preview.preview_move(book, world, straight)).free and not ahead.hazards:
        return straight
    moves = (
        orders.Move(ship.id, speed, Path(max(movement.distances(book, ship, speed)[0], cost), angle, radius))
        for speed in movement.speeds(book, ship)
        if abs(speed - ship.speed) <= 1
        for angle, radius in preview.chart_turns(book)
        if radius % 3 == 0 and (cost := book.turn(radius, angle).move) <= book.full_distance(ship.craft, speed)
    )
    previews = (each for move in moves if not (each := preview.preview_move(book, world, move)).refusal)
    return min(previews, key=lambda each: (len(each.hazards), -each.chance, each.difficulty), default=ahead).move


def random_order(book: Rulebook, world: World, decision: Decision, random: Random) -> Order:
    match decision:
        case orders.InitiativeDecision():
            return orders.GoFirst(random.random() < 0.5)
        case orders.PlanDecision():
            return orders.Declare({unit: _plan(book, world, world.ships[unit], random) for unit in decision.units})
        case orders.ActDecision():
            if decision.shooters and random.random() < 0.7:
                ship = world.ships[random.choice(decision.shooters)]
                return orders.Fire((random.choice(list(gunnery.open_shots(book, world, ship))),))
            if decision.movers and random.random() < (0.95 if decision.due else 0.6):
                ship = world.ships[random.choice(decision.movers)]
                # A pilot who has used this action may have no move until the next.
                if not movement.move_refusal(book, world, ship, move := _move(book, world, ship, random)):
                    return move
            return orders.Pass(fly_on=bool(decision.due))
        case orders.DodgeDecision():
            return orders.ReactionDodge(random.random() < 0.5)
        case orders.PointDecision():
            return orders.SpendPoint(random.random() < 0.5)
    raise TypeError(f"a {type(decision).__name__} is not a decision of a dogfight")


def _plan(book: Rulebook, world: World, ship: Ship, random: Random) -> Plan:
    crew = len(ship.craft.characters)
    for _ in range(_TRIES):
        shields: dict[Arc, int] = {}
        for arc in random.choices(ARCS, k=random.randint(0, ship.shields.dice)):
            shields[arc] = shields.get(arc, 0) + 1
        plan = Plan(random.choice((1, 1, 2, 2, 3)), random.randint(1, min(2, crew)), random.random() < 0.3, shields)
        if random.random() < 0.1:
            plan = replace(plan, helm=random.randrange(crew), shut_down=plans.overloaded(ship))
        if not plans.plan_refusal(book, ship, plan):
            return plan
    return plans.usual_plan(book, world, ship)


def _move(book: Rulebook, world: World, ship: Ship, random: Random) -> orders.Move:
    for _ in range(_TRIES):
        speed = random.choice(movement.speeds(book, ship))
        distance = random.choice(movement.distances(book, ship, speed))
        angle, radius = random.choice(preview.chart_turns(book)) if random.random() < 0.8 else (0, 0)
        climb = random.randint(-2, 2) * book.altitude
        facing = random.randint(-30, 30) if speed == ship.speed - 2 and random.random() < 0.7 else None
        move = orders.Move(ship.id, speed, Path(distance, angle, radius, climb), facing)
        if not movement.move_refusal(book, world, ship, move):
            return move
    return movement.straight_on(book, world, ship)
