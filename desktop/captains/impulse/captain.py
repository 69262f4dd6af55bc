"""The captain's answer to each kind of decision."""

from random import Random

from desktop.battle.records import Decision, Order
from desktop.battle.rule_set import View
from desktop.captains.impulse.engineer import allocate
from desktop.captains.impulse.gunner import choose_shots
from desktop.captains.impulse.pilot import steer
from desktop.rules.impulse import orders
from desktop.rules.impulse.damage_steps import stronger_shield
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import World


def choose(view: View[World], decision: Decision, random: Random) -> Order:
    book, world = Rulebook.of(view.setup), view.world
    match decision:
        case orders.EnergyDecision():
            ship = world.ships[decision.units[0]]
            return orders.Allocate(ship.id, allocate(book, world, ship, random))
        case orders.MoveDecision():
            return steer(book, world, decision, random)
        case orders.FireDecision():
            return orders.Fire(choose_shots(book, world, decision.side))
        case orders.HaltDecision():
            shots = choose_shots(book, world, decision.side) if decision.fire_step else ()
            return orders.Fire(shots) if shots else orders.Advance("next impulse")
        case orders.ShieldDecision():
            return orders.PickShield(stronger_shield(world.ships[decision.unit], decision.options))
        case orders.BoxDecision():
            return orders.PickBox(decision.options[0])
    raise TypeError(f"a captain cannot answer a {type(decision).__name__}")
