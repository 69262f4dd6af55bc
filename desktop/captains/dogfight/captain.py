"""The answer of each level to each kind of decision."""

from random import Random

from desktop.battle.records import Decision, Order
from desktop.battle.rule_set import View
from desktop.captains.dogfight import planner, strategist
from desktop.captains.dogfight.firepower import goes_before
from desktop.captains.dogfight.foresight import Foresight
from desktop.captains.dogfight.gunner import volley
from desktop.captains.dogfight.outlook import Outlook, WaryOutlook
from desktop.captains.dogfight.pilot import best_move
from desktop.captains.levels import Level
from desktop.rules.dogfight import crew, movement, orders
from desktop.rules.dogfight.fire_steps import worth_dodging
from desktop.rules.dogfight.roll_steps import worth_a_point
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Plan, Ship, World

OUTLOOKS: dict[Level, type[Outlook]] = {"cadet": Outlook, "captain": WaryOutlook, "admiral": Foresight}
# An admiral keeps its move for a later action while the shot from where it is comes to this share of the best.
AS_GOOD = 0.9


def choose(view: View[World], decision: Decision, random: Random, level: Level = "captain") -> Order:
    book, world, side = Rulebook.of(view.setup), view.world, decision.side
    match decision:
        case orders.InitiativeDecision() if level == "admiral":
            return orders.GoFirst(strategist.goes_first(book, world, side))
        case orders.InitiativeDecision():
            # It strikes first once it can strike at all. Until then it lets the enemy close the range.
            return orders.GoFirst(planner.within_reach(book, world, side, moving=level == "captain"))
        case orders.PlanDecision():
            return orders.Declare(_plans(book, world, decision, level))
        case orders.ActDecision():
            return _act(book, world, decision, level)
        case orders.DodgeDecision():
            return orders.ReactionDodge(worth_dodging(book, world, decision.shot))
        case orders.PointDecision():
            return orders.SpendPoint(worth_a_point(decision.total, decision.stakes, decision.points))
    raise TypeError(f"a captain cannot answer a {type(decision).__name__}")


def _plans(book: Rulebook, world: World, decision: orders.PlanDecision, level: Level) -> dict[str, Plan]:
    if level == "cadet":
        return {unit: planner.plain_plan(book, world, world.ships[unit]) for unit in decision.units}
    # A captain plans its ships together only once it has heard every enemy's plans.
    heard = all(goes_before(world, enemy.side, decision.side) for enemy in world.enemies(book.scenario, decision.side))
    if level == "admiral" or heard:
        chosen = strategist.declarations(book, world, decision.side)
        return {unit: chosen[unit] for unit in decision.units}
    world = planner.as_expected(book, world, decision.side)
    return {unit: planner.choose_plan(WaryOutlook(book, world, world.ships[unit])) for unit in decision.units}


def _act(book: Rulebook, world: World, decision: orders.ActDecision, level: Level) -> Order:
    for ship in world.active(decision.side):
        due = ship.id in decision.due
        # A pilot who has just fired keeps the move for an action that can take a roll.
        moves = ship.id in decision.movers and (due or crew.is_free(ship, ship.pilot, world.action))
        if moves and (order := _fly_or_fire(OUTLOOKS[level](book, world, ship), ship, due)):
            return order
        if ship.id in decision.shooters and (shots := volley(book, world, ship.id, level=level)):
            return orders.Fire(shots)
    return orders.Pass()


def _fly_or_fire(outlook: Outlook, ship: Ship, due: bool) -> Order | None:
    """None puts the move off."""
    book, world = outlook.book, outlook.world
    best = best_move(outlook)
    there = outlook.volley(outlook.lines(best.end))
    if outlook.level == "admiral" and not due and outlook.here and outlook.here >= AS_GOOD * there:
        return None
    if outlook.here > there:
        free = movement.is_free(ship, best.move.speed, movement.total(movement.difficulty_parts(book, ship, best.move)))
        if shots := volley(book, world, ship.id, with_pilot=free or not due, level=outlook.level):
            return orders.Fire(shots)
    return best.move
