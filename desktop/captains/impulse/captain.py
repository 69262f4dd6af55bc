"""The captain's answer to each kind of decision."""

from random import Random

from desktop.battle.records import Decision, Order
from desktop.battle.rule_set import View
from desktop.captains.impulse.engineer import allocate
from desktop.captains.impulse.gunner import choose_shots
from desktop.captains.impulse.officer import duties, helm_duties, sharpen_aim
from desktop.captains.impulse.pilot import steer
from desktop.captains.impulse.plotter import plot
from desktop.captains.levels import Level
from desktop.rules.impulse import orders
from desktop.rules.impulse.damage_steps import stronger_shield
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import World


def choose(view: View[World], decision: Decision, random: Random, level: Level = "captain") -> Order:
    book, world = Rulebook.of(view.setup), view.world
    match decision:
        case orders.EnergyDecision():
            ship = world.ships[decision.units[0]]
            form = allocate(book, world, ship, random)
            return orders.Allocate(ship.id, form, plot(book, world, ship, form, random) if book.preplotted else ())
        case orders.MoveDecision():
            duty = next(helm_duties(book, world, world.ships[decision.unit], decision), None)
            return duty or steer(book, world, decision, random)
        case orders.ActivityDecision():
            return _next_duty(book, world, decision) or orders.Proceed()
        case orders.FireDecision():
            at_rest = (ship for ship in world.command(decision.side, decision.delegated) if not ship.speed)
            if duty := next((order for ship in at_rest for order in helm_duties(book, world, ship, decision)), None):
                return duty
            shots = choose_shots(book, world, decision.side, decision.delegated)
            return next(sharpen_aim(book, world, shots), None) or orders.Fire(shots)
        case orders.HaltDecision():
            if decision.fire_step and (duty := _next_duty(book, world, decision)):
                return duty
            shots = choose_shots(book, world, decision.side) if decision.fire_step else ()
            return orders.Fire(shots) if shots else orders.Advance("next impulse")
        case orders.ShieldDecision():
            return orders.PickShield(stronger_shield(world.ships[decision.unit], decision.options))
        case orders.BoxDecision():
            return orders.PickBox(decision.options[0])
    raise TypeError(f"a captain cannot answer a {type(decision).__name__}")


def _next_duty(book: Rulebook, world: World, decision: Decision) -> Order | None:
    ships = world.command(decision.side, decision.delegated)
    return next((order for ship in ships for order in duties(book, world, ship, decision)), None)
