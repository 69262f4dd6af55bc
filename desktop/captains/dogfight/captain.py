"""The captain's answer to each kind of decision."""

from random import Random

from desktop.battle.records import Decision, Order
from desktop.battle.rule_set import View
from desktop.captains.dogfight.gunner import volley
from desktop.captains.dogfight.missions import distance
from desktop.captains.dogfight.outlook import Outlook
from desktop.captains.dogfight.pilot import best_move
from desktop.captains.dogfight.planner import choose_plan
from desktop.captains.levels import Level
from desktop.rules.dogfight import crew, movement, orders
from desktop.rules.dogfight.fire_steps import worth_dodging
from desktop.rules.dogfight.roll_steps import worth_a_point
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import World


def choose(view: View[World], decision: Decision, random: Random, level: Level = "captain") -> Order:
    book, world = Rulebook.of(view.setup), view.world
    match decision:
        case orders.InitiativeDecision():
            return orders.GoFirst(_in_range(book, world, decision.side))
        case orders.PlanDecision():
            return orders.Declare({unit: choose_plan(book, world, world.ships[unit]) for unit in decision.units})
        case orders.ActDecision():
            return _act(book, world, decision)
        case orders.DodgeDecision():
            return orders.ReactionDodge(worth_dodging(book, world, decision.shot))
        case orders.PointDecision():
            return orders.SpendPoint(worth_a_point(decision.total, decision.stakes, decision.points))
    raise TypeError(f"a captain cannot answer a {type(decision).__name__}")


def _in_range(book: Rulebook, world: World, side: str) -> bool:
    """It strikes first once it can strike at all. Until then it lets the enemy close the range."""
    pairs = ((ship, enemy) for ship in world.active(side) for enemy in world.enemies(book.scenario, side))
    return any(distance(ship.pose, enemy.pose) <= movement.longest_range(ship) for ship, enemy in pairs)


def _act(book: Rulebook, world: World, decision: orders.ActDecision) -> Order:
    for ship in world.active(decision.side):
        due = ship.id in decision.due
        # A pilot who has just fired keeps the move for an action that can take a roll.
        if ship.id in decision.movers and (due or crew.is_free(ship, ship.pilot, world.action)):
            outlook = Outlook(book, world, ship)
            best = best_move(outlook)
            shoots_first = outlook.offence(ship.pose, actions=1) > outlook.offence(best.end, actions=1)
            if shoots_first and (shots := volley(book, world, ship.id, with_pilot=not due)):
                return orders.Fire(shots)
            return best.move
        if ship.id in decision.shooters and (shots := volley(book, world, ship.id)):
            return orders.Fire(shots)
    return orders.Pass()
