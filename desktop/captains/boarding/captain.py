"""Choosing an order.

The cadet walks up and shoots. The captain weighs cover, stance and charges, and spreads its fire. The admiral plans for
a squad together and two turns ahead, and picks its role by who would then fire first.
"""

from random import Random

from desktop.battle.records import Decision, Order
from desktop.battle.rule_set import View
from desktop.captains.boarding.gunner import planned_fire
from desktop.captains.boarding.outlook import Outlook
from desktop.captains.boarding.planner import planned_moves
from desktop.captains.boarding.tactician import plain_moves, thoughtful_moves
from desktop.captains.levels import Level
from desktop.rules.boarding import orders
from desktop.rules.boarding.attacks import Scene
from desktop.rules.boarding.rulebook import Book
from desktop.rules.boarding.targeting import best_attacks, options
from desktop.rules.boarding.world import Attack, World


def choose(view: View[World], decision: Decision, random: Random, level: Level) -> Order:
    scene = Scene(Book.of(view.setup), view.world)
    match decision:
        case orders.MoveDecision(side, units) if level == "cadet":
            return orders.Advance(plain_moves(scene, side, units))
        case orders.MoveDecision(side, units) if level == "admiral":
            return orders.Advance(planned_moves(scene, side, units))
        case orders.MoveDecision(side, units):
            return orders.Advance(thoughtful_moves(Outlook(scene), side, units))
        case orders.FireDecision(_, units) if level == "admiral":
            return orders.Fire(planned_fire(scene, units))
        case orders.FireDecision(_, units):
            return orders.Fire(_attacks(scene, units, level))
        case orders.MeleeDecision(_, units):
            return orders.Strike(_attacks(scene, units, level))
    return orders.ChooseRole(level != "admiral" or in_sight(scene, decision.side) > 0)


def in_sight(scene: Scene, side: str) -> int:
    """How many of a side can see an enemy. The mover fires first at those who stand still."""
    return sum(any(scene.in_sight(unit)) for unit in scene.world.active(side))


def _attacks(scene: Scene, units: tuple[str, ...], level: Level) -> tuple[Attack, ...]:
    if level != "cadet":
        return best_attacks(scene, units)
    nearest = (next(options(scene, scene.world.units[unit]), None) for unit in units)
    return tuple(option.attack for option in nearest if option)
