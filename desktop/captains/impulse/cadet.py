"""The cadet: it arms everything, makes straight for the enemy, and fires what bears once the range is fair."""

from random import Random

from desktop.battle.records import Order
from desktop.captains.impulse.draft import ALL, Draft
from desktop.captains.impulse.estimates import stand_off_range
from desktop.captains.impulse.gunner import LAST_IMPULSES, Chance, last_shots
from desktop.captains.impulse.outlook import terrain_risks
from desktop.captains.impulse.pilot import Encounter, best_step, fly_well
from desktop.captains.impulse.plans import Plan
from desktop.captains.impulse.tracks import FROM_BOW, OFF_BOW, geometry, spot_of
from desktop.rules.impulse.geometry import bearing_of
from desktop.rules.impulse.orders import Move
from desktop.rules.impulse.speeds import speed_limit
from desktop.rules.impulse.world import Ship

# The share of its best that makes a volley worth firing, and one that it waits for when it safely can.
FAIR_SHARE, GOOD_SHARE = 0.45, 0.9
CRUISING_SPEED = 16
# An enemy this near as the turn begins is worth overloading for.
NEAR = 12
CRAFT_ECM = 2


def plan_simply(draft: Draft, enemy: Ship, random: Random) -> Plan:
    ship = draft.ship
    distance, top = draft.book.range(ship.place, enemy.place), speed_limit(ship)
    if ship.design.small_craft:
        speed = top if distance > NEAR else random.randint(min(top, 9), top)
        return Plan(speed, turbos=enemy.active and distance > 3 * top, eccm=enemy.ecm, ecm=CRAFT_ECM)
    speed = CRUISING_SPEED + random.randint(-2, 2)
    return Plan(speed, spare_speed=ALL * (distance > 2 * NEAR), eccm=enemy.ecm, overload=distance <= NEAR, shield=1)


def fly_simply(met: Encounter, random: Random) -> Order | None:
    """The step that best points at the enemy where it is now. Keeping off is another craft, and is done as taught."""
    helm, world, ship, enemy, keep_clear = met
    if keep_clear or not ship.sheet.weapons or stand_off_range(helm.book, world, ship):
        return fly_well(met, random)
    ranges, there, risks = geometry(helm.book), spot_of(enemy.flight), terrain_risks(helm, ship)

    def worth(spot: int, facing: int, _: int) -> float:
        distance, way, levels = ranges[there - spot]
        return -0.1 * (distance + 0.6 * levels + OFF_BOW[FROM_BOW[facing][way]]) - (0 if risks is None else risks[spot])

    best = best_step(helm, worth, met.start, 1, random)
    return Move(ship.id, best[1]) if best else None


def time_simply(chance: Chance) -> int:
    """With time in hand, it closes in on an enemy that is looking the other way."""
    unseen = (bearing_of(chance.ship, chance.target) or 0) in range(5, 20) and chance.impulses_left > LAST_IMPULSES
    return chance.guns if chance.share >= (GOOD_SHARE if unseen else FAIR_SHARE) else last_shots(chance)
