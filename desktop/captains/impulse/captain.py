"""Each level's answer to each kind of decision."""

from collections.abc import Iterator
from itertools import chain
from random import Random
from typing import NamedTuple

from desktop.battle.records import Decision, Order
from desktop.battle.rule_set import View
from desktop.captains.impulse.admiral import fly_ahead, time_ahead
from desktop.captains.impulse.cadet import fly_simply, plan_simply, time_simply
from desktop.captains.impulse.doctrine import plan_well
from desktop.captains.impulse.dodging import dodge, steadied, weave
from desktop.captains.impulse.engineer import allocate
from desktop.captains.impulse.gunner import Timing, choose_shots, time_well
from desktop.captains.impulse.jamming import plan_ahead
from desktop.captains.impulse.officer import duties, helm_duties, sharpen_aim
from desktop.captains.impulse.pilot import Flying, fly_well, steer
from desktop.captains.impulse.plans import Planning
from desktop.captains.impulse.plotter import plot
from desktop.captains.levels import Level
from desktop.rules.impulse import orders
from desktop.rules.impulse.damage_steps import stronger_shield
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import IMPULSES, World


class Thought(NamedTuple):
    """How a level fights. All run their errands, shoot missiles down and work their bays in the same way."""

    planning: Planning
    flying: Flying
    timing: Timing
    # Whether it times missile waves, and spends batteries on its aim.
    seasoned: bool = True
    # Whether it dodges on the way in, and steadies only to shoot.
    weaves: bool = False


THOUGHTS: dict[Level, Thought] = {
    "cadet": Thought(plan_simply, fly_simply, time_simply, seasoned=False),
    "captain": Thought(plan_well, fly_well, time_well),
    "admiral": Thought(plan_ahead, fly_ahead, time_ahead, weaves=True),
}


def choose(view: View[World], decision: Decision, random: Random, level: Level = "captain") -> Order:
    book, world, thought = Rulebook.of(view.setup), view.world, THOUGHTS[level]
    match decision:
        case orders.FireDecision():
            return next(_at_the_guns(book, world, decision, thought))
        case orders.MoveDecision():
            ship = world.ships[decision.unit]
            duty = next(
                chain(
                    helm_duties(book, world, ship, decision), (weave if thought.weaves else dodge)(book, world, ship)
                ),
                None,
            )
            return duty or steer(book, world, decision, random, thought.flying)
        case orders.ActivityDecision():
            return _next_duty(book, world, decision, thought) or orders.Proceed()
        case orders.EnergyDecision():
            ship = world.ships[decision.units[0]]
            form = allocate(book, world, ship, random, thought.planning)
            # A whole turn's path is written blind, where there is no reply of the enemy's to look ahead to.
            flying = fly_simply if level == "cadet" else fly_well
            return orders.Allocate(
                ship.id, form, plot(book, world, ship, form, random, flying) if book.preplotted else ()
            )
        case orders.HaltDecision():
            if decision.fire_step and (duty := _next_duty(book, world, decision, thought)):
                return duty
            shots = choose_shots(book, world, decision.side, timing=thought.timing) if decision.fire_step else ()
            return orders.Fire(shots) if shots else orders.Advance("next impulse")
        case orders.ShieldDecision():
            return orders.PickShield(stronger_shield(world.ships[decision.unit], decision.options))
        case orders.BoxDecision():
            return orders.PickBox(decision.options[0])
    raise TypeError(f"a captain cannot answer a {type(decision).__name__}")


def _at_the_guns(book: Rulebook, world: World, decision: Decision, thought: Thought) -> Iterator[Order]:
    ships = world.command(decision.side, decision.delegated)
    for ship in ships:
        if not ship.speed:
            yield from helm_duties(book, world, ship, decision)
    steady = steadied(world, ships) if thought.weaves and world.time.impulse < IMPULSES else world
    shots = choose_shots(book, steady, decision.side, decision.delegated, thought.timing)
    if steady is not world:
        # Those that have a shot worth taking stop dodging, and take it on the next impulse.
        dodgers = [ship for ship in ships if ship.erratic and any(shot.unit == ship.id for shot in shots)]
        yield from (orders.SetErratic(ship.id, False) for ship in dodgers if ship.secrets.wants_erratic)
        shots = tuple(shot for shot in shots if not world.ships[shot.unit].erratic)
    if shots and thought.seasoned:
        yield from sharpen_aim(book, world, shots)
        for ship in (ship for ship in ships if any(shot.unit == ship.id for shot in shots)):
            yield from dodge(book, world, ship, shots)
    yield orders.Fire(shots)


def _next_duty(book: Rulebook, world: World, decision: Decision, thought: Thought) -> Order | None:
    ships = world.command(decision.side, decision.delegated)
    return next((order for ship in ships for order in duties(book, world, ship, decision, thought.seasoned)), None)
