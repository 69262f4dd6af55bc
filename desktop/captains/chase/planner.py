"""A captain's declaration: a few are weighed by the referee's own odds, against an enemy that fires once."""

from collections.abc import Iterator
from typing import NamedTuple

from desktop.battle.copying import replace
from desktop.captains.chase.estimates import expected, shot_worth, threat
from desktop.captains.chase.missions import running, weight
from desktop.rules.chase import codes, odds
from desktop.rules.chase.crew import Station, declaring, reacting, stations
from desktop.rules.chase.declarations import why_no_shot
from desktop.rules.chase.rulebook import Rulebook
from desktop.rules.chase.speed import moved, opposed, unopposed_course
from desktop.rules.chase.world import BANDS, Course, Declaration, Ship, Shot, World
from desktop.scenario.scenario import Band

# Each range at which the speed segment may leave an enemy, with its chance.
Outlook = list[tuple[Band, float]]

MOST_SHOTS_TRIED = 3
# What winning a Speed roll is worth, as a share of the points of the ship that is running or being kept at a range.
_ESCAPE, _POSITION = 0.6, 0.05
# How much harm taken counts against harm done. At 1, a frail fighter keeps every die for evasion and never fires.
_CAUTION = 0.4
_URGENCY = {"short": 0.2, "medium": 0.6, "long": 3.0}


class Option(NamedTuple):
    plan: Declaration
    # What its Speed rolls are worth, and its fire less the enemy's.
    race: float
    fire: float


def best_course(book: Rulebook, world: World, ship: Ship, enemy: Ship) -> Course:
    """Towards the range at which it gives most for what it gets, of those at which it can do real harm."""
    if codes.why_no_speed(ship):
        return "hold"
    if running(book, world, ship):
        return "flee"
    if running(book, world, enemy) or codes.why_helpless(enemy):
        return "close"
    gives = {band: threat(book, ship, expected(enemy), band) for band in BANDS}
    useful = (band for band in BANDS if gives[band] >= max(gives.values()) / 2)
    best = max(useful, key=lambda band: gives[band] - threat(book, enemy, expected(ship), band))
    gap = BANDS.index(best) - BANDS.index(world.opponents(ship.id)[enemy.id])
    return "close" if gap < 0 or best == "short" else "flee" if gap > 0 else "hold"


def declaration(book: Rulebook, world: World, ship: Ship) -> Declaration:
    foe = best_foe(book, world, ship)
    choices = options(book, world, ship, foe, best_course(book, world, ship, foe))
    return max(choices, key=lambda option: option.race + option.fire).plan


def best_foe(book: Rulebook, world: World, ship: Ship) -> Ship:
    enemies = (world.ships[unit] for unit in world.opponents(ship.id))
    return max(enemies, key=lambda enemy: threat(book, ship, expected(enemy), "short"))


def options(book: Rulebook, world: World, ship: Ship, foe: Ship, course: Course) -> Iterator[Option]:
    """For one course against one enemy: flying hard or not, with each number of shots for the pilot."""
    ranges, runs = world.opponents(ship.id), running(book, world, ship)
    enemies = [world.ships[unit] for unit in ranges]
    engage = foe.id if enemies[1:] and not (runs and course == "flee") else None
    theirs = {enemy.id: best_course(book, world, enemy, ship) for enemy in enemies}
    chased = runs or running(book, world, foe)
    stake = (_ESCAPE if chased else _POSITION) * (ship if runs else foe).craft.points
    if chased and not runs:
        # One pursuer that keeps up is enough, and from near by a lost roll can be made good.
        stake *= _URGENCY[ranges[foe.id]] / len(world.opponents(foe.id))
    caution = 1 if runs else _CAUTION
    pilot_fires = any(station.gunner == ship.craft.pilot for station in stations(ship.craft).values())
    for push in (False, True) if course != "hold" else (False,):
        for count in range(1, 2) if ship.capital else range(1 + MOST_SHOTS_TRIED * pilot_fires):
            plan = Declaration(course, engage, push)
            busy = replace(declaring(ship, plan), skill_uses=(ship.craft.pilot,) * (push + count))
            bands: dict[str, Outlook] = {}
            racing = taken = 0.0
            for enemy in enemies:
                mine, other = course if engage in (None, enemy.id) else "hold", theirs[enemy.id]
                ways = [(unopposed_course(mine, other), 1.0)]
                if opposed(mine, other):
                    race = odds.speed_odds(busy, declaring(enemy, Declaration(other, push=chased)))
                    racing += stake * float(race.win - race.lose) / len(enemies)
                    won = float(race.win + race.tie / 2)
                    ways = [(mine, won), (other, 1 - won)]
                bands[enemy.id] = [(band, share) for way, share in ways if (band := moved(ranges[enemy.id], way))]
                taken += sum(share * threat(book, enemy, busy, band) for band, share in bands[enemy.id])
            gain, shots = _fire_plan(book, world, busy, bands, count)
            yield Option(replace(plan, shots=shots), racing, gain - caution * taken)


def _fire_plan(
    book: Rulebook, world: World, ship: Ship, bands: dict[str, Outlook], pilot_shots: int
) -> tuple[float, tuple[Shot, ...]]:
    """The best shots at the ranges foreseen, for a ship whose pilot's actions are already counted."""
    now, pilot = world.opponents(ship.id), ship.craft.pilot
    best: dict[object, tuple[float, tuple[Shot, ...]]] = {}
    for station in stations(ship.craft).values():
        hand, left = station.id if ship.capital else station.gunner, codes.rounds_left(ship, station)
        counts = [1] if ship.capital else [pilot_shots] if hand == pilot else range(1, MOST_SHOTS_TRIED + 1)
        for count in (count for count in counts if count and (left is None or count <= left)):
            shooter = ship if hand == pilot else replace(ship, skill_uses=(station.gunner,) * count)
            for unit in (unit for unit in bands if not why_no_shot(ship, station, now[unit])):
                target = world.ships[unit]
                worth = sum(p * _volley_worth(book, shooter, station, target, band, count) for band, p in bands[unit])
                worth *= weight(book, world, ship.side, target)
                if worth > best.get(hand, (0, ()))[0]:
                    best[hand] = worth, (Shot(station.id, unit),) * count
    return sum(worth for worth, _ in best.values()), tuple(shot for _, shots in best.values() for shot in shots)


def _volley_worth(book: Rulebook, ship: Ship, station: Station, target: Ship, band: Band, count: int) -> float:
    """Each segment's evasion costs the target's pilot another die, and a capital ship answers each with a broadside."""
    worth, target = 0.0, expected(target)
    if not codes.why_helpless(target):
        ship = reacting(ship, ship.craft.pilot)
    for _ in range(count):
        worth += shot_worth(book, ship, station, target, band)
        target = reacting(target, target.craft.pilot)
    provoked = target.capital and count > 1
    return worth - (count - 1) * threat(book, target, ship, band) if provoked else worth
