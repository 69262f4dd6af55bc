"""Choosing an order."""

from math import dist
from random import Random

from desktop.battle.records import Decision, Order
from desktop.battle.rule_set import View
from desktop.captains.levels import Level
from desktop.rules.boarding import orders, preview
from desktop.rules.boarding.attacks import Scene
from desktop.rules.boarding.rulebook import Book
from desktop.rules.boarding.world import World


def choose(view: View[World], decision: Decision, random: Random, level: Level) -> Order:
    book, world = Book.of(view.setup), view.world
    match decision:
        case orders.MoveDecision(_, units):
            moves = []
            for unit in (world.units[each] for each in units):
                scene = Scene(book, world)
                if scene.foes(unit) and not (unit.guns and any(scene.in_sight(unit))):
                    goal = min((foe.at for foe in scene.foes(unit)), key=lambda at: dist(at, unit.at))
                    if move := preview.move_towards(book, world, unit.id, goal):
                        moves.append(move)
                        world = preview.after_moves(book, world, [move])
            return orders.Advance(tuple(moves))
        case orders.FireDecision(_, units):
            return orders.Fire(preview.volley(book, world, units))
        case orders.MeleeDecision(_, units):
            return orders.Strike(preview.volley(book, world, units))
    return orders.ChooseRole(True)
