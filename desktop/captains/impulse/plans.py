"""What a unit means to do with a turn of fighting, and the form that pays for it."""

from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import NamedTuple

from desktop.captains.impulse.draft import ALL, Draft
from desktop.captains.impulse.outlook import SAFE_RANGE
from desktop.rules.impulse.form_lines import (
    HALF,
    MENDING_COST,
    MOST_OVERLOAD,
    het_cost,
    photon_upkeep,
    sensor_lines,
    sensors,
    specific_line,
    tube_line,
)
from desktop.rules.impulse.lending import lending_refusal
from desktop.rules.impulse.speeds import Leg, speed_limit, speed_plot, with_plot
from desktop.rules.impulse.world import Ship, Tube
from ship_sheets.energy import NONE
from ship_sheets.systems import System

# Slow, but enough to turn by.
STEERAGE = 4


class Plan(NamedTuple):
    speed: int
    # The speed that comes before weapons.
    least_speed: int = STEERAGE
    # The speed that is bought with what is left, before any reinforcement.
    spare_speed: int = 0
    ecm: int = 0
    eccm: int = 0
    # The speed above which ECM comes first; None if it comes after all the speed.
    jams_above: int | None = None
    # Whether disruptors are armed, and whether heavy weapons are overloaded.
    arm: bool = True
    overload: bool = False
    batteries: bool = False
    het: bool = False
    erratic: bool = False
    turbos: bool = False
    reverse: bool = False
    # The impulse on which a dash slows down to turn tightly; 0 for one speed.
    slows_on: int = 0
    # The shield that takes what is left; 0 for general reinforcement.
    shield: int = 0


Planning = Callable[[Draft, Ship, Random], Plan]


def pay_for(draft: Draft, plan: Plan, enemy: Ship) -> Draft:
    if not draft.ship.has_form:
        _pay_counter(draft, plan)
    elif draft.ship.design.small_craft:
        _pay_craft(draft, plan, enemy)
    else:
        _pay_ship(draft, plan, enemy)
    return draft


def _pay_counter(draft: Draft, plan: Plan) -> None:
    draft.speed(plan.speed)
    draft.wish("turbos", plan.turbos)
    if plan.erratic:
        # They cost a point of top speed.
        speed = min(draft.form.get("speed", NONE), Fraction(speed_limit(draft.ship) - 1))
        draft.rewrite({**draft.form, "speed": speed, "erratic": Fraction(1)})


def _pay_craft(draft: Draft, plan: Plan, enemy: Ship) -> None:
    if plan.turbos:
        draft.speed(plan.speed)
        draft.wish("turbos", 1)
    if plan.arm and (not draft.form.get("turbos") or draft.book.fire_under_turbos):
        draft.wish("capacitor", ALL)
        draft.speed(min(plan.speed, plan.least_speed))
        _power_sensors(draft, enemy)
        draft.wish("eccm", plan.eccm)
        draft.wish("het", het_cost(draft.ship) * plan.het)
    _jam_first(draft, plan)
    draft.speed(plan.speed)
    draft.wish("erratic", ALL * plan.erratic)
    draft.wish("ecm", plan.ecm)
    draft.speed(plan.spare_speed)
    draft.wish("eccm", ALL * plan.arm)
    draft.wish("ecm", ALL)


def _pay_ship(draft: Draft, plan: Plan, enemy: Ship) -> None:
    ship = draft.ship
    draft.wish("batteries", ALL * plan.batteries)
    draft.wish("fire control", 1)
    draft.wish("shields", ALL)
    draft.wish("reverse", plan.reverse)
    draft.speed(min(plan.speed, plan.least_speed))
    draft.wish("capacitor", 4)
    if not draft.form.get("movement") and not draft.form.get("impulse"):
        draft.wish("impulse tac", 1)
        draft.wish("warp tacs", 3 * ship.design.movement_cost)
    _power_sensors(draft, enemy)
    tubes = _arm(draft, plan)
    draft.wish("capacitor", ALL)
    draft.speed(min(plan.speed, 2 * STEERAGE))
    draft.wish("eccm", plan.eccm)
    draft.wish("het", het_cost(ship) * plan.het)
    for line in tubes * plan.overload:
        draft.add(line, Fraction(MOST_OVERLOAD, 2))
    if plan.jams_above is not None:
        draft.speed(plan.jams_above)
        for line in tubes * plan.overload:
            draft.wish(line, ALL)
    _jam_first(draft, plan)
    draft.speed(plan.speed)
    draft.wish("erratic", ALL * plan.erratic)
    for line in tubes * plan.overload:
        draft.wish(line, ALL)
    draft.wish("ecm", plan.ecm)
    draft.wish("recharge", ALL * (not plan.batteries))
    draft.speed(plan.spare_speed)
    if not plan.batteries:
        damaged = sum(ship.sheet.damage.shields)
        draft.wish("damage control", MENDING_COST * min(damaged, draft.balance // MENDING_COST, _most_mends(ship)))
    if plan.slows_on and (speed := speed_plot(ship, draft.form)[0].speed) >= 10 and not plan.reverse:
        draft.rewrite(with_plot(ship, draft.form, (Leg(1, speed + 3), Leg(plan.slows_on, speed - 3))))
    # Energy left in the batteries reinforces whichever shield is struck, so none is drawn for a guess.
    _return_unused_batteries(draft)
    if plan.shield:
        draft.wish(specific_line(plan.shield), ALL)
    draft.wish("general", ALL)


def _jam_first(draft: Draft, plan: Plan) -> None:
    if plan.jams_above is not None:
        draft.speed(plan.jams_above)
        draft.wish("erratic", ALL * plan.erratic)
        draft.wish("ecm", plan.ecm)


def _arm(draft: Draft, plan: Plan) -> list[str]:
    """Pay for standard charges. Gives the lines of the tubes that have one."""
    ship, lines = draft.ship, []
    for mount in ship.sheet.weapons:
        weapon, line = draft.book.weapon(mount), tube_line(mount)
        if weapon.family == "photon":
            draft.wish(line, photon_upkeep(weapon, ship.secrets.tubes.get(mount.id, Tube())))
        elif weapon.family == "disruptor" and plan.arm:
            draft.wish(line, weapon.energy)
        lines += [line] * bool(draft.form.get(line))
    return lines


def _power_sensors(draft: Draft, enemy: Ship) -> None:
    """Four points of ECM put 2 on the enemy's dice, and one of ECCM often takes 1 off a friend's."""
    book, ship = draft.book, draft.ship
    if not sensors(ship):
        return
    friends = [f for f in draft.world.active(ship.side) if not f.tender and not lending_refusal(book, ship, f)]
    engaged = [friend for friend in friends if book.range(friend.place, enemy.place) <= SAFE_RANGE + enemy.speed]
    for power, ecm, eccm in map(sensor_lines, sensors(ship)[: len(engaged)]):
        if draft.balance >= 3:
            draft.wish(power, 1)
            draft.wish(ecm, 4)
            draft.wish(eccm, min(2, enemy.ecm))


def _most_mends(ship: Ship) -> int:
    return ship.sheet.rating(System.DAMAGE_CONTROL) // MENDING_COST


def _return_unused_batteries(draft: Draft) -> None:
    drawn = draft.form.get("batteries", NONE)
    unused = min(drawn, draft.balance // HALF * HALF)
    draft.form["batteries"], draft.balance = drawn - unused, draft.balance - unused
