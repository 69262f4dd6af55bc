"""Choosing a move."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heapify, heappop, heappush
from math import inf
from typing import NamedTuple

from desktop.captains.dogfight.outlook import DISASTER, Outlook
from desktop.dice import odds
from desktop.rules.dogfight import crew, movement, preview
from desktop.rules.dogfight.orders import Move
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Path, Ship
from desktop.space.plane import Pose

# Small turns are off the chart, but are what lines a ship up.
ANGLES = (20, 45, 60, 90, 120, 180)
LEAST_CHANCE = 0.55
A_SLIP, A_SPIN, A_MINE, AN_OVERSHOOT = 0.25, 0.7, 0.4, 0.1
SPIN_MARGIN = 6
# Moves are ranked as if space were empty, and no more than this many safe ones are then checked against the map.
MOST_CHECKED = 40


class Choice(NamedTuple):
    value: float
    move: Move
    end: Pose


class _Risk(NamedTuple):
    rolls: bool
    chance: float
    # Of slipping or spinning.
    cost: float


def best_move(outlook: Outlook, rough: bool = False, to_beat: float = -inf) -> Choice:
    """`rough` tries fewer moves, which is enough for comparing plans. None worth less than `to_beat` is looked for."""
    book, world, ship = outlook.book, outlook.world, outlook.ship
    best, checked = None, 0
    for hope in _best_first(outlook, rough, to_beat):
        if best and (best.value >= hope.value or checked >= MOST_CHECKED // (1 + 3 * rough)):
            break
        seen = preview.preview_move(book, world, hope.move)
        if not seen.refusal:
            crashes = any(hazard.startswith("crashes") for hazard in seen.hazards)
            danger = 2 * DISASTER * crashes + A_MINE * sum("mine" in hazard for hazard in seen.hazards if not crashes)
            value = _promise(outlook, hope.move, hope.end, _risk(ship, hope.move.speed, seen.difficulty), sight=True)
            value -= _exposure(outlook, hope.move, hope.end) + danger
            checked += not crashes and seen.chance >= LEAST_CHANCE
            if best is None or value > best.value:
                best = hope._replace(value=value)
            if best.value >= hope.value:
                break
    if best:
        return best
    move = movement.straight_on(book, world, ship)
    return Choice(-DISASTER, move, outlook.end_of(move.path))


def _best_first(outlook: Outlook, rough: bool, to_beat: float) -> Iterator[Choice]:
    """Enemy fire is the slowest thing to weigh and can only take away, so it is weighed for the leading moves alone."""
    book, ship = outlook.book, outlook.ship
    may_roll, heap = crew.is_free(ship, ship.pilot, outlook.world.action), []
    risks: dict[tuple[int, int], _Risk] = {}
    for number, (move, turning) in enumerate(_candidates(outlook, rough)):
        if (risk := risks.get((move.speed, turning))) is None:
            difficulty = movement.total(movement.speed_parts(book, ship.speed, move.speed)) + turning
            risk = risks[move.speed, turning] = _risk(ship, move.speed, difficulty)
        plain = not move.path.angle and abs(move.speed - ship.speed) <= 1
        if not risk.rolls or (may_roll and (plain or risk.chance >= LEAST_CHANCE)):
            end = outlook.end_of(move.path)
            heap.append((-_promise(outlook, move, end, risk), number, False, move, end))
    heapify(heap)
    while heap and -heap[0][0] >= to_beat:
        cost, number, weighed, move, end = heappop(heap)
        if weighed:
            yield Choice(-cost, move, end)
        else:
            heappush(heap, (cost + _exposure(outlook, move, end), number, True, move, end))


def _risk(ship: Ship, speed: int, difficulty: int) -> _Risk:
    if movement.is_free(ship, speed, difficulty):
        return _Risk(False, 1, 0)
    code = crew.piloting(ship)
    chance, spins = odds.probability(code, difficulty), 1 - odds.probability(code, difficulty - SPIN_MARGIN)
    return _Risk(True, chance, A_SLIP * (1 - chance) + A_SPIN * spins)


def _promise(outlook: Outlook, move: Move, end: Pose, risk: _Risk, sight: bool = False) -> float:
    gain = outlook.offence(end, risk.rolls, sight=sight) + AN_OVERSHOOT * (move.overshoot is not None)
    return risk.chance * gain - risk.cost + outlook.prospects(end, move.speed)


def _exposure(outlook: Outlook, move: Move, end: Pose) -> float:
    return outlook.threat(end, move.speed) * (0.4 if outlook.mission.hunts else 1.5)


def _candidates(outlook: Outlook, rough: bool) -> Iterator[tuple[Move, int]]:
    """Each with what its turn adds to the difficulty."""
    book, ship = outlook.book, outlook.ship
    goal = outlook.mission.destination or (outlook.quarry.pose if outlook.quarry and outlook.mission.hunts else None)
    rise = goal.level - ship.pose.level if goal else 0
    pursued = bool(movement.pursuers(book, outlook.world, ship))
    for speed in (speed for speed in movement.speeds(book, ship) if abs(speed - ship.speed) <= 2):
        allowed = movement.distances(book, ship, speed)
        overshoot = 0 if pursued and speed == ship.speed - movement.OVERSHOOT_LEVELS else None
        for distance in sorted({allowed[0], allowed[-1], *([] if rough else [allowed[len(allowed) // 2]])}):
            for climb in sorted({0, min(max(rise, -(distance // 3)), distance // 3)}):
                for path, turning in _paths(book, distance, climb, rough):
                    yield Move(ship.id, speed, path, overshoot), turning


@lru_cache(maxsize=512)
def _paths(book: Rulebook, distance: int, climb: int, rough: bool) -> list[tuple[Path, int]]:
    paths = [Path(distance, climb=climb)]
    for angle in (angle for angle in ANGLES if angle <= book.angles[-1]):
        fit = [r for r in book.chart if book.turn(r, angle).move <= distance - abs(climb)]
        # The widest turn is the easiest; tighter ones leave some of the move to fly on the new heading.
        radii = {fit[-1], fit[len(fit) // 2], *([] if rough else [fit[len(fit) // 4]])} if fit else ()
        paths += [Path(distance, way * angle, radius, climb) for radius in sorted(radii) for way in (1, -1)]
    return [(path, book.turn(path.radius, path.angle).difficulty) for path in paths]
