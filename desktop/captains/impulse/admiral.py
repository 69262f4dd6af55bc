"""The admiral: where a unit is near its enemy, it tries each choice out on a duel imagined from its view."""

from random import Random

from desktop.battle.records import Order
from desktop.captains.impulse.duel import Duel, Ply
from desktop.captains.impulse.estimates import leak, stand_off_range
from desktop.captains.impulse.firepower import CLOSE_RANGE
from desktop.captains.impulse.guesses import in_mid_turn
from desktop.captains.impulse.gunner import Chance, time_well
from desktop.captains.impulse.outlook import still_to_move
from desktop.captains.impulse.pilot import Encounter, fly_well, may_turn_hard
from desktop.rules.impulse.course import can_stay_clear
from desktop.rules.impulse.movement import fly, moves_at
from desktop.rules.impulse.orders import HighEnergyTurn, Move
from desktop.rules.impulse.world import IMPULSES

# Beyond this range, the enemy's replies are too many and too slight to be worth following.
LOOKING_RANGE = 10
# For each coming move of either side, how many of its steps are followed up.
WIDTHS, FIRING_WIDTHS = (9, 3, 2, 2, 2), (3, 2, 2, 2)
# No thought is given to a volley under this share of all the unit's guns, or to one under this share of its own best.
SLIGHT_SHARE, THIN_SHARE = 0.15, 0.35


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
    book, world, ship, target, power = chance[:5]
    slight = power.at(chance.guns, CLOSE_RANGE) < SLIGHT_SHARE * power.at(power.armament.all, CLOSE_RANGE)
    if chance.range > LOOKING_RANGE or slight or ship.tender or target.tender:
        return time_well(chance)
    if chance.impulses_left and (chance.share < THIN_SHARE or not _has_changed(chance)):
        return 0
    duel = Duel(book, world, ship, in_mid_turn(book, world.now, target))
    duel.look([Ply(world.time.impulse, "guns")], FIRING_WIDTHS)
    light = chance.guns & ~power.armament.of_family("photon")
    return duel.best_volley(list(dict.fromkeys((chance.guns, light, 0))))


def _has_changed(chance: Chance) -> bool:
    """Whether a volley that was held an impulse ago needs another thought."""
    book, world, ship, target, power, guns, _ = chance
    now = world.now
    news = any(moves_at(unit, now) or now - 1 in unit.last_fired.values() for unit in (ship, target))
    # Either may have started or stopped dodging.
    dodgy = ship.secrets.paid("erratic") or target.erratic
    return bool(
        news or dodgy or guns & ~power.armament.ready(book, now - 1, ship) or now % IMPULSES == 1 or not ship.speed
    )
