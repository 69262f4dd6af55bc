"""The admiral: where a unit is near its enemy, it tries each choice out on a duel imagined from its view."""

from random import Random

from desktop.battle.records import Order
from desktop.captains.impulse.doctrine import plan_well
from desktop.captains.impulse.draft import Draft
from desktop.captains.impulse.duel import Duel, Ply
from desktop.captains.impulse.estimates import leak, stand_off_range
from desktop.captains.impulse.guesses import in_mid_turn
from desktop.captains.impulse.gunner import Chance, time_well
from desktop.captains.impulse.outlook import still_to_move
from desktop.captains.impulse.pilot import Encounter, fly_well, may_turn_hard
from desktop.captains.impulse.plans import Plan
from desktop.rules.impulse.course import can_stay_clear
from desktop.rules.impulse.movement import fly, moves_at
from desktop.rules.impulse.orders import HighEnergyTurn, Move
from desktop.rules.impulse.world import Ship

# Beyond this range, the enemy's replies are too many and too slight to be worth following.
LOOKING_RANGE = 10
# For each coming move of either side, how many of its steps are followed up.
WIDTHS = (9, 3, 3, 2, 2, 2)


def plan_ahead(draft: Draft, enemy: Ship, random: Random) -> Plan:
    return plan_well(draft, enemy, random)


def fly_ahead(met: Encounter, random: Random) -> Order | None:
    helm, world, ship, enemy, keep_clear = met
    book, impulse = helm.book, world.time.impulse
    duelling = enemy.active and ship.sheet.weapons and not (keep_clear or ship.tender) and met.range <= LOOKING_RANGE
    if not duelling or stand_off_range(book, world, ship) or leak(book, world, ship):
        return fly_well(met, random)
    duel = Duel(book, world, ship, in_mid_turn(book, world.now, enemy))
    reply = [Ply(impulse, "foe")] * still_to_move(book, world.now, ship, enemy)
    duel.look([Ply(impulse, "own"), *reply, Ply(impulse, "guns")], WIDTHS)
    clear = [step for step, after in helm.safe_steps(met.start) if can_stay_clear(helm, after)]
    lines = [(worth + 0.004 * random.random(), choice) for worth, choice in duel.worth_of_steps(clear)]
    for _, (facing, step) in sorted(lines, key=lambda line: -line[0]):
        if facing is None:
            return Move(ship.id, step)
        turned = met.start._replace(facing=facing, straight=0)
        if may_turn_hard(ship, world.now) and can_stay_clear(helm, fly(turned, step)):
            return HighEnergyTurn(ship.id, facing)
    return fly_well(met, random)


def time_ahead(chance: Chance) -> int:
    book, world, ship, target = chance[:4]
    if chance.range > LOOKING_RANGE or ship.tender or target.tender:
        return time_well(chance)
    now = world.now
    news = any(moves_at(unit, now) or now - 1 in unit.last_fired.values() for unit in (ship, target))
    readied = chance.guns & ~chance.power.armament.ready(book, now - 1, ship)
    if chance.impulses_left and (
        chance.share < 0.25
        or not (news or readied or world.time.impulse == 1 or not ship.speed or ship.secrets.paid("erratic"))
    ):
        return 0
    duel = Duel(book, world, ship, in_mid_turn(book, now, target))
    duel.look([Ply(world.time.impulse, "guns")], WIDTHS[1:])
    light = chance.guns & ~chance.power.armament.of_family("photon")
    return duel.best_volley(list(dict.fromkeys((chance.guns, light, 0))))
