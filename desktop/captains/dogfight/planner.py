"""Declaring a crew's actions."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf

from desktop.battle.records import Time
from desktop.captains.dogfight.missions import distance, mission_for
from desktop.captains.dogfight.outlook import Outlook, Surveys
from desktop.captains.dogfight.pilot import best_move
from desktop.rules.dogfight import crew, movement, plans
from desktop.rules.dogfight.arcs import arcs_struck
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Dodge, Plan, Ship, World
from ship_sheets.craft import Arc

# Of two plans that differ by less than this, the earlier and plainer is taken.
_A_TIE = 1e-9


def choose_plan(book: Rulebook, world: World, ship: Ship) -> Plan:
    """The plan that allows the best move and the best shots after it."""
    usual = plans.usual_plan(book, world, ship)
    options = [plan for plan in _options(book, world, ship) if not plans.plan_refusal(book, ship, plan)]
    if usual.shut_down or not options:
        return usual
    best, most = options[0], -inf
    surveys: Surveys = {}
    for plan in options if options[1:] else ():
        if (value := _value(book, world, ship, plan, surveys, most)) > most + _A_TIE:
            best, most = plan, value
    return best


def _value(book: Rulebook, world: World, ship: Ship, plan: Plan, surveys: Surveys, to_beat: float) -> float:
    ship = plans.with_plan(ship, plan)
    ship = ship.with_round(shields_up=True)
    if plan.full_dodge:
        ship = ship.with_round(dodge=Dodge(int(crew.piloting(ship).average), full=True))
    outlook = Outlook(book, replace(world.with_ship(ship), time=Time(world.time.turn, 1)), ship, surveys)
    return best_move(outlook, True, to_beat).value if movement.can_move(ship, 1) else outlook.offence(ship.pose)


def _options(book: Rulebook, world: World, ship: Ship) -> Iterator[Plan]:
    def could_meet(enemy: Ship) -> bool:
        reach = max(movement.longest_range(ship), movement.longest_range(enemy))
        return movement.could_meet(book, ship, enemy, reach)

    near = [enemy for enemy in world.enemies(book.scenario, ship.side) if could_meet(enemy)]
    if not near:
        yield Plan()
        return
    shields: dict[Arc, int] = {}
    if ship.shields.dice:
        shields[arcs_struck(ship.pose, min(near, key=lambda e: distance(e.pose, ship.pose)).pose)[0]] = (
            ship.shields.dice
        )
    others = len(ship.craft.characters) - 1
    by_pilot = bool(shields) and crew.shield_operator(ship) == ship.pilot
    base = Plan(shields={} if by_pilot else shields)
    yield base
    if by_pilot:
        yield Plan(pilot=2 + (not others), shields=shields)
    if movement.longest_range(ship):
        yield replace(base, gunners=2) if others else replace(base, pilot=2)
    if not mission_for(book, world, ship).hunts or others:
        yield replace(base, full_dodge=True)
