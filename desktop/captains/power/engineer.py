"""Sharing out a ship's power: a speed, and then each further point where it will do most good."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from desktop.captains.power.contacts import Contact, working
from desktop.captains.power.pilot import CLOSE_RANGE, off_the_bow, steps_to
from desktop.captains.power.situation import Situation
from desktop.rules.power.allocation import movement_points
from desktop.rules.power.damage import repairable
from desktop.rules.power.gunnery import shields_towards
from desktop.rules.power.world import BOW, DIE, SHIELD_NUMBERS, Allocation, Ship
from ship_sheets.arcs import BEARINGS
from ship_sheets.power_ship import SENSORS, generator_key, weapon_key

# More would be slow to think about, and of little use.
TOP_SPEED = 12
# The share of its power that a ship gives to movement: under fire, and out of it.
CRUISING, DASHING = 0.3, 0.6
# The part of a weapon's damage that is supposed to pass the enemy's shield.
_PIERCES = 0.8
# How likely a system that is out is to be back in time.
_MENDED = 0.3
_BIDDING = 0.45


class Prospect(NamedTuple):
    """How an enemy may lie when fire is exchanged."""

    enemy: Contact
    range: int
    # The chance of its lying off each of the ship's shields.
    sides: Sequence[float]


def usual_speed(ship: Ship, share: float) -> int:
    return min(TOP_SPEED, movement_points(ship, max(round(ship.power * share), min(ship.power, 1))))


def choose_speed(situation: Situation) -> int:
    ship, mission = situation.ship, situation.mission
    if mission.task != "fight":
        far = steps_to(ship.flight, mission.goal) if mission.goal else TOP_SPEED
        return min(usual_speed(ship, 0.65), max(2, round(far) + 1))
    if not situation.enemies:
        return 0
    quarry = situation.enemies[0]
    gap = situation.book.range(ship.place, quarry.flight.place)
    safe = gap - usual_speed(ship, DASHING) - usual_speed(quarry.ship, CRUISING) > 0.7 * quarry.battery.reach
    speed = max(usual_speed(ship, DASHING if safe else CRUISING), min(1, movement_points(ship, ship.power)))
    # To move last is to choose the shield, which is worth some more power.
    outbid = usual_speed(quarry.ship, CRUISING) + 1
    return outbid if speed < outbid <= usual_speed(ship, _BIDDING) else speed


def prospects(situation: Situation, speed: int) -> Iterator[Prospect]:
    """Both close. The ship turns towards its quarry if it can, and an enemy with speed to spare circles it."""
    ship, fighting = situation.ship, situation.mission.task == "fight"
    for rank, enemy in enumerate(situation.enemies):
        pace, gap = usual_speed(enemy.ship, CRUISING), situation.book.range(ship.place, enemy.flight.place)
        closing = pace + (speed if fighting else -speed)
        turns = off_the_bow(ship.flight, enemy.flight.hex)
        facing = BOW if fighting and not rank and speed >= turns else shields_towards(ship.flight, enemy.flight.hex)[0]
        spread = min(0.9, max(0.15, 0.4 + 0.08 * (closing - gap) + 0.06 * (pace - speed)))
        weights = [spread ** min((n - facing) % 6, (facing - n) % 6) for n in SHIELD_NUMBERS]
        yield Prospect(enemy, max(CLOSE_RANGE, gap - closing), [weight / sum(weights) for weight in weights])


def allocate(situation: Situation, speed: int, outlook: Sequence[Prospect]) -> Allocation:
    ship, design = situation.ship, situation.ship.design
    movement = design.power_to_move(speed)
    lines = [_shield_values(situation, n, outlook) for n in SHIELD_NUMBERS]
    lines += [_weapon_values(situation, n, outlook) for n in range(1, len(design.weapons) + 1)]
    powers, left = [0] * len(lines), ship.power - movement
    while True:
        gains = (
            ((value - values[powers[line]]) / (power - powers[line]), line, power)
            for line, values in enumerate(lines)
            for power, value in values.items()
            if 0 < power - powers[line] <= left
        )
        if (best := max(gains, default=None, key=lambda gain: gain[0])) is None:
            return Allocation(movement, tuple(powers[:6]), tuple(powers[6:]))
        _, line, power = best
        left, powers[line] = left - power + powers[line], power


def _chance_working(situation: Situation, *keys: str) -> float:
    ship = situation.ship
    out = [key for key in keys if key in ship.damage.out]
    return _MENDED ** len(out) * all(key in repairable(situation.book, ship) for key in out)


def _shield_values(situation: Situation, shield: int, outlook: Sequence[Prospect]) -> dict[int, float]:
    """The victory points saved by each amount of power."""
    design = situation.ship.design
    weight = situation.me.worth * situation.mission.caution * _chance_working(situation, generator_key(shield))
    values = {}
    for power in sorted({design.power_to_shield(points) for points in range(design.shields[shield - 1] + 1)}):
        points = design.shield_for(shield, power)
        stopped = sum(
            sides[shield - 1] * (enemy.battery.inside(0, distance) - enemy.battery.inside(0, distance, points))
            for enemy, distance, sides in outlook
        )
        values[power] = weight * situation.share * stopped
    return values


def _weapon_values(situation: Situation, number: int, outlook: Sequence[Prospect]) -> dict[int, float]:
    """The victory points to expect from each amount of power, against the best of the enemies."""
    weapon = situation.ship.design.weapons[number - 1]
    chart, weight = situation.book.charts[weapon.chart], _chance_working(situation, weapon_key(number), SENSORS)
    bears = [weapon.covers(4 * (n - BOW) % BEARINGS) for n in SHIELD_NUMBERS]
    # A weapon has three phases in which to find the enemy in its arcs.
    chances = [1 - (1 - sum(p for p, so in zip(each.sides, bears, strict=True) if so)) ** 2 for each in outlook]
    values = {0: 0.0}
    for power in range(1, weapon.power + 1) if weapon.beam else (weapon.power,):
        each = (
            chance * chart.to_hit(distance) / DIE * weapon.damage_at(distance, power) * enemy.worth
            for (enemy, distance, _), chance in zip(outlook, chances, strict=True)
        )
        values[power] = weight * _PIERCES * max(each, default=0.0)
    return values


def plan(situation: Situation) -> Allocation:
    speed = choose_speed(situation)
    return allocate(situation, speed, list(prospects(situation, speed)))


def plain_plan(ship: Ship, moving: float = 1 / 3) -> Allocation:
    """By the book: a third to movement, the weapons armed, and the rest spread evenly over the shields."""
    design = ship.design
    movement = design.power_to_move(usual_speed(ship, moving))
    left, weapons, shields = ship.power - movement, [0] * len(design.weapons), [0] * len(SHIELD_NUMBERS)
    for n in sorted(working(ship), key=lambda n: design.weapons[n - 1].beam):
        weapon, spare = design.weapons[n - 1], left - ship.power // 4
        weapons[n - 1] = max(0, min(spare, weapon.power)) if weapon.beam else weapon.power * (left >= weapon.power)
        left -= weapons[n - 1]
    for points in range(1, max(design.shields) + 1):
        for n in (n for n in (2, 1, 3, 4, 6, 5) if points <= design.shields[n - 1]):
            if (more := design.power_to_shield(points) - shields[n - 1]) <= left:
                shields[n - 1] += more
                left -= more
    return Allocation(movement, tuple(shields), tuple(weapons))
