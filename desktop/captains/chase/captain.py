"""A captain for the chase. It weighs a few declarations by the referee's own odds."""

from dataclasses import replace
from random import Random

from desktop.battle.records import Decision, Order
from desktop.battle.rule_set import View
from desktop.captains.chase.estimates import expected, recovered, shot_worth, threat
from desktop.captains.levels import Level
from desktop.rules.chase import codes, odds, orders
from desktop.rules.chase.crew import Station, declaring, reacting, shield_operator, stations
from desktop.rules.chase.declarations import why_no_shot
from desktop.rules.chase.dogfights import drawn_from
from desktop.rules.chase.rulebook import Rulebook
from desktop.rules.chase.speed import moved, opposed, unopposed_course
from desktop.rules.chase.world import BANDS, Course, Declaration, Ship, Shot, World
from desktop.rules.common.goals import standings_of, subjects
from desktop.scenario.scenario import Band, GoalKind

# Each range at which the speed segment may leave an enemy, with its chance.
Outlook = list[tuple[Band, float]]

MOST_SHOTS_TRIED = 3
# What winning a Speed roll is worth, as a share of the points of the ship that is running or being kept at a range.
_ESCAPE, _POSITION = 0.6, 0.05
# How much harm taken counts against harm done. At 1, a frail fighter keeps every die for evasion and never fires.
_CAUTION = 0.4
# Any hit on a ship that runs slows it or stops it, and so is worth more than its damage.
_RUNNER = 4
_URGENCY = {"short": 0.2, "medium": 0.6, "long": 3.0}


def choose(view: View[World], decision: Decision, random: Random, level: Level = "captain") -> Order:
    book, world = Rulebook.of(view.setup), view.world
    match decision:
        case orders.JoinDecision():
            return _join(book, world, world.ships[decision.unit], decision)
        case orders.DeclareDecision(units=(unit, *_)):
            return orders.Declare(unit, _declare(book, world, world.ships[unit]))
        case orders.EvadeDecision(unit=unit):
            ship = world.ships[unit]
            return orders.React(unit, bool(codes.evasion_pool(reacting(ship, ship.craft.pilot), True).dice))
    assert isinstance(decision, orders.ShieldDecision)
    ship = world.ships[decision.unit]
    # A busy operator pays for the roll on everything after it.
    busy = shield_operator(ship) in ship.skill_uses
    return orders.React(ship.id, odds.shield_chance(book, ship, world.attacks[decision.attack].range) > 0.3 * busy)


def _wanted(book: Rulebook, world: World, side: str, kind: GoalKind, unit: str) -> bool:
    """Whether an open goal of a side is about a unit."""
    own = book.scenario.side(side)
    goals = (goal for goal, at in zip(own.goals, standings_of(world.goals, own), strict=True) if at.state == "open")
    return any(goal.kind == kind and unit in subjects(book.scenario, own, goal) for goal in goals)


def running(book: Rulebook, world: World, ship: Ship) -> bool:
    if _wanted(book, world, ship.side, "escape", ship.id):
        return True
    armed = any(not codes.why_no_fire(recovered(ship), station) for station in stations(ship.craft).values())
    stays = _wanted(book, world, ship.side, "survive", ship.id)
    cornered = not book.scenario.side(ship.side).may_disengage
    return (not armed or (ship.damage.level == "severe" and not cornered)) and not stays


def _join(book: Rulebook, world: World, ship: Ship, decision: orders.JoinDecision) -> Order:
    if running(book, world, ship) or not decision.targets:
        leaves = decision.may_leave and running(book, world, ship)
        return orders.Leave(ship.id) if leaves else orders.Join(ship.id, None)

    def appeal(unit: str) -> float:
        enemy = world.ships[unit]
        relief = bool(drawn_from(world, unit)) + _wanted(book, world, ship.side, "destroy", unit)
        return threat(book, ship, expected(enemy), "short") * (1 + relief) - threat(book, enemy, ship, "short") / 2

    def outmatched(unit: str) -> bool:
        """Whether a fighter would be left to face a capital ship alone."""
        return world.ships[unit].capital and not ship.capital and bool(drawn_from(world, unit))

    return orders.Join(ship.id, max(decision.targets, key=lambda unit: (not outmatched(unit), appeal(unit))))


def _course(book: Rulebook, world: World, ship: Ship, enemy: Ship) -> Course:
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


def _declare(book: Rulebook, world: World, ship: Ship) -> Declaration:
    ranges = world.opponents(ship.id)
    enemies = [world.ships[unit] for unit in ranges]
    foe = max(enemies, key=lambda enemy: threat(book, ship, expected(enemy), "short"))
    course, runs = _course(book, world, ship, foe), running(book, world, ship)
    engage = foe.id if enemies[1:] and not (runs and course == "flee") else None
    theirs = {enemy.id: _course(book, world, enemy, ship) for enemy in enemies}
    chased = runs or running(book, world, foe)
    stake = (_ESCAPE if chased else _POSITION) * (ship if runs else foe).craft.points
    if chased and not runs:
        # One pursuer that keeps up is enough, and from near by a lost roll can be made good.
        stake *= _URGENCY[ranges[foe.id]] / len(world.opponents(foe.id))
    caution, plans = 1 if runs else _CAUTION, []
    for push in (False, True) if course != "hold" else (False,):
        for count in range(1, 2) if ship.capital else range(MOST_SHOTS_TRIED + 1):
            plan = Declaration(course, engage, push)
            busy = replace(declaring(ship, plan), skill_uses=(ship.craft.pilot,) * (push + count))
            bands: dict[str, Outlook] = {}
            worth = 0.0
            for enemy in enemies:
                mine, other = course if engage in (None, enemy.id) else "hold", theirs[enemy.id]
                ways = [(unopposed_course(mine, other), 1.0)]
                if opposed(mine, other):
                    race = odds.speed_odds(busy, declaring(enemy, Declaration(other, push=chased)))
                    worth += stake * float(race.win - race.lose) / len(enemies)
                    won = float(race.win + race.tie / 2)
                    ways = [(mine, won), (other, 1 - won)]
                bands[enemy.id] = [(band, share) for way, share in ways if (band := moved(ranges[enemy.id], way))]
                worth -= caution * sum(share * threat(book, enemy, busy, band) for band, share in bands[enemy.id])
            gain, shots = _fire_plan(book, world, busy, bands, count)
            plans.append((worth + gain, replace(plan, shots=shots)))
    return max(plans, key=lambda plan: plan[0])[1]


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
                worth *= 1 + _wanted(book, world, ship.side, "destroy", unit)
                worth *= _RUNNER if running(book, world, target) else 1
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
