"""The captain's plan for a turn, by rules of thumb."""

from random import Random

from desktop.captains.impulse.draft import Draft, starting
from desktop.captains.impulse.estimates import (
    is_astern,
    is_spent,
    loaded_racks,
    stand_off_range,
)
from desktop.captains.impulse.missions import marked_enemies
from desktop.captains.impulse.navigator import helm_for
from desktop.captains.impulse.outlook import SAFE_RANGE
from desktop.captains.impulse.plans import STEERAGE, Plan
from desktop.rules.impulse.course import can_stay_clear
from desktop.rules.impulse.energy import best_speed
from desktop.rules.impulse.form_lines import sensors
from desktop.rules.impulse.geometry import bearing_of
from desktop.rules.impulse.movement import breaks_down
from desktop.rules.impulse.speeds import speed_limit
from desktop.rules.impulse.world import Ship
from desktop.space.hexes import sides_facing

OVERLOAD_RANGE = 8
# The most at which a small craft turns every hex.
DOGFIGHT_SPEED = 11
# Slow enough to leave a small craft energy for ECM.
JAMMING_SPEED = 9, 10
BATTLE_SPEED = 12, 16
HET_CHANCE = 0.6


def plan_well(draft: Draft, enemy: Ship, random: Random) -> Plan:
    if not draft.ship.has_form:
        return _for_counter(draft, enemy, random)
    return (_for_craft if draft.ship.design.small_craft else _for_ship)(draft, enemy, random)


def _for_counter(draft: Draft, enemy: Ship, random: Random) -> Plan:
    ship = draft.ship
    distance, top = draft.book.range(ship.place, enemy.place), speed_limit(ship)
    # Turbos silence its lasers, so they must not carry it into the enemy's guns.
    if enemy.active and distance > 2 * top + enemy.paid_speed // 2 + random.randint(0, 4):
        return Plan(top, turbos=True)
    homing = ship.secrets.landing_on or is_spent(draft.book, ship)
    speed = top if distance > 8 or homing else random.randint(min(top, 9), top)
    free = not (ship.crippled or homing or loaded_racks(draft.book, ship))
    return Plan(speed, erratic=free and speed == top > 1 and random.random() < 0.5)


def _for_craft(draft: Draft, enemy: Ship, random: Random) -> Plan:
    ship = draft.ship
    distance, top = draft.book.range(ship.place, enemy.place), speed_limit(ship)
    if not enemy.active:
        return Plan(min(top, 8), arm=False)
    # Four points over the enemy's ECCM add 2 to its dice.
    ecm, eccm = enemy.eccm + 4, min(1, enemy.ecm)
    running = is_astern(ship, enemy) and distance > 10
    # Turbos silence its lasers, so they must not carry it into the enemy's guns.
    if distance > (top if running else 2 * top) + random.randint(2, 6):
        return Plan(top, turbos=True, erratic=True, ecm=ecm, eccm=eccm)
    het = distance <= 6 and is_astern(enemy, ship) and not breaks_down(ship, 6) and random.random() < HET_CHANCE
    speed = top if running else min(top, random.randint(*JAMMING_SPEED))
    return Plan(
        speed,
        least_speed=6,
        spare_speed=top if distance > top else min(top, DOGFIGHT_SPEED),
        ecm=ecm,
        eccm=eccm,
        het=het,
        erratic=not (het or running or loaded_racks(draft.book, ship) or sensors(ship)),
    )


def _for_ship(draft: Draft, enemy: Ship, random: Random) -> Plan:
    book, ship = draft.book, draft.ship
    distance = book.range(ship.place, enemy.place)
    closing = 12 + (0 if is_astern(ship, enemy) else enemy.speed) - 8 * is_astern(enemy, ship)
    reverse = bool(ship.design.top_speed) and _backs_away(draft, enemy)
    least, stands_off = _speed_to_catch(draft, enemy, reverse), stand_off_range(book, draft.world, ship)
    plan = Plan(
        max(least, random.randint(*BATTLE_SPEED)),
        least,
        ecm=enemy.eccm + 4 if stands_off and distance <= SAFE_RANGE else 0,
        arm=enemy.active and distance - closing <= 22,
        reverse=reverse,
        shield=threatened_shield(ship, enemy, distance),
    )
    if not enemy.active or distance - closing > OVERLOAD_RANGE - 3:
        # A photon's overload can be paid for a turn ahead, which leaves the turn of the attack its energy.
        photons_only = not any(book.weapon(mount).family == "disruptor" for mount in ship.weapons)
        next_turn = enemy.active and photons_only and not stands_off and distance <= 2 * closing
        return plan._replace(overload=next_turn, spare_speed=random.randint(18, 24))
    return plan._replace(
        overload=True,
        batteries=True,
        eccm=min(3, enemy.ecm + random.randint(0, 1)),
        ecm=max(plan.ecm, enemy.eccm + random.randint(0, 1)),
        slows_on=random.randint(12, 17) if random.random() < 0.3 else 0,
    )


def threatened_shield(ship: Ship, enemy: Ship, distance: int) -> int:
    """The one towards an enemy that is near. Otherwise, the best of those that an attack can be led with."""
    facing = sides_facing(bearing_of(enemy, ship) or 0)
    choices = facing if distance <= STEERAGE or not ship.design.top_speed else (1, 2, 6)
    return max(choices, key=lambda shield: ship.sheet.shields[shield - 1] + 4 * (shield in facing))


def _backs_away(draft: Draft, enemy: Ship) -> bool:
    """In reverse a slow ship keeps its bow to the enemy while it reloads, or gets out of a corner."""
    book, ship = draft.book, draft.ship
    if ship.paid_speed > 8 and not ship.flight.reverse:
        return False
    ahead = helm_for(book, draft.world, ship, None, 4)
    if not can_stay_clear(ahead, starting(ship, reverse=False)):
        return True
    reloading = any(book.weapon(m).family == "photon" and m.id not in ship.secrets.tubes for m in ship.weapons)
    head_on = (bearing_of(enemy, ship) or 0) not in range(3, 22) and not is_astern(ship, enemy)
    keeps_off = reloading or stand_off_range(book, draft.world, ship) is not None
    return keeps_off and head_on and bool(enemy.design.top_speed) and 3 <= book.range(ship.place, enemy.place) <= 10


def _speed_to_catch(draft: Draft, enemy: Ship, reverse: bool) -> int:
    """The speed that comes before weapons: little, unless an enemy that a goal turns on is getting away."""
    book, ship = draft.book, draft.ship
    distance = book.range(ship.place, enemy.place)
    running = is_astern(ship, enemy) and enemy.paid_speed and not reverse
    if running and distance > 4 and enemy.id in marked_enemies(book, draft.world, ship.side):
        return min(enemy.paid_speed + distance, best_speed(book, ship) * 5 // 6)
    return STEERAGE
