"""Choosing a move."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heapify, heappop, heappush
from math import inf
from typing import NamedTuple

from desktop.captains.dogfight.approach import Flight, flights
from desktop.captains.dogfight.course import DISASTER
from desktop.captains.dogfight.outlook import Outlook
from desktop.dice import odds
from desktop.rules.dogfight import crew, movement, preview, terrain
from desktop.rules.dogfight.orders import Move
from desktop.rules.dogfight.world import Path
from desktop.space.altitude import HIGHEST_LEVEL
from desktop.space.plane import Pose, direction
from ship_sheets.dice_code import DiceCode

LEAST_CHANCE = 0.55
A_SLIP, A_SPIN, A_MINE, AN_OVERSHOOT = 0.2, 0.7, 0.4, 0.1
SPIN_MARGIN = 6
# Moves are ranked as if they met nothing on the way, and no more than this many safe ones are checked against the map.
MOST_CHECKED = 24


class Choice(NamedTuple):
    value: float
    move: Move
    end: Pose


class _Risk(NamedTuple):
    rolls: bool
    chance: float
    # Of slipping or spinning.
    cost: float


_FREE = _Risk(False, 1, 0)


def best_move(outlook: Outlook, rough: bool = False, to_beat: float = -inf) -> Choice:
    """`rough` tries fewer moves, which is enough for comparing plans. None worth less than `to_beat` is looked for."""
    book, world, ship = outlook.book, outlook.world, outlook.ship
    best, checked = None, 0
    for hope in _best_first(outlook, rough, to_beat):
        if best and (best.value >= hope.value or checked >= MOST_CHECKED // (1 + 3 * rough)):
            break
        if not (book.map.areas or book.map.bodies or book.map.mines):
            if movement.move_refusal(book, world, ship, hope.move):
                continue
            return hope
        seen = preview.preview_move(book, world, hope.move)
        if not seen.refusal:
            crashes = any(hazard.startswith("crashes") for hazard in seen.hazards)
            danger = 2 * DISASTER * crashes + A_MINE * sum("mine" in hazard for hazard in seen.hazards if not crashes)
            risk, speed = _FREE if seen.free else _risk(seen.code, seen.difficulty), hope.move.speed
            value = _gain(outlook, hope.end, speed, risk) + AN_OVERSHOOT * (hope.move.overshoot is not None)
            value -= _loss(outlook, hope.end, speed, hope.move.path) + danger
            checked += not crashes and seen.chance >= LEAST_CHANCE
            if best is None or value > best.value:
                best = hope._replace(value=value)
            if best.value >= hope.value:
                break
    if best:
        return best
    move = movement.straight_on(book, world, ship)
    return Choice(-DISASTER, move, movement.pose_along(book, ship.pose, move.path))


def _best_first(outlook: Outlook, rough: bool, to_beat: float) -> Iterator[Choice]:
    """Enemy fire and the map can only take away, so they are weighed for the leading moves alone."""
    book, ship = outlook.book, outlook.ship
    (x, y, level, heading), (ahead_x, ahead_y) = ship.pose, direction(ship.pose.heading)
    brakes_to = ship.speed - movement.OVERSHOOT_LEVELS
    pursued = ship.craft.braking_flaps and outlook.level != "cadet" and movement.pursuers(book, outlook.world, ship)
    heap = []
    for number, (speed, risk, (path, _, (right, down, rise, turn))) in enumerate(_candidates(outlook, rough)):
        across, along = right * ahead_y + down * ahead_x, right * ahead_x - down * ahead_y
        end = Pose(x - across, y + along, level + rise, heading + turn)
        gain = _gain(outlook, end, speed, risk) + (AN_OVERSHOOT if pursued and speed == brakes_to else 0)
        heap.append((-gain, number, False, speed, path, end))
    heapify(heap)
    while heap and -heap[0][0] >= to_beat:
        cost, number, weighed, speed, path, end = heappop(heap)
        if weighed:
            yield Choice(-cost, Move(ship.id, speed, path, 0 if pursued and speed == brakes_to else None), end)
        else:
            heappush(heap, (cost + _loss(outlook, end, speed, path), number, True, speed, path, end))


@lru_cache(maxsize=1024)
def _risk(code: DiceCode, difficulty: int) -> _Risk:
    chance, spins = odds.probability(code, difficulty), 1 - odds.probability(code, difficulty - SPIN_MARGIN)
    return _Risk(True, chance, A_SLIP * (1 - chance) + A_SPIN * spins)


def _gain(outlook: Outlook, end: Pose, speed: int, risk: _Risk) -> float:
    offence = outlook.offence(outlook.lines(end), risk.rolls) if outlook.hands.most else 0
    return risk.chance * offence - risk.cost + outlook.promise(end, speed)


def _loss(outlook: Outlook, end: Pose, speed: int, path: Path) -> float:
    lines = outlook.lines(terrain.on_the_map(outlook.book, end))
    return outlook.danger(lines, speed, path.distance) + outlook.course.trouble(end, speed)


def _candidates(outlook: Outlook, rough: bool) -> Iterator[tuple[int, _Risk, Flight]]:
    """Each with its speed level."""
    book, ship = outlook.book, outlook.ship
    may_roll, code = crew.is_free(ship, ship.pilot, outlook.world.action), crew.piloting(ship)
    # A cadet leaves turbos and braking flaps alone.
    most = 1 if outlook.level == "cadet" else 2
    closing = () if rough else outlook.point_blank()
    for speed in (speed for speed in movement.speeds(book, ship) if abs(speed - ship.speed) <= most):
        allowed, risks = movement.distances(book, ship, speed), dict[int, _Risk]()
        by_speed = movement.total(movement.speed_parts(book, ship.speed, speed))
        for distance in sorted({allowed[0], allowed[-1], *(each for each in closing if each in allowed)}):
            for climb in _climbs(outlook, distance):
                for flight in flights(book, distance, climb, rough):
                    if (risk := risks.get(flight.turning)) is None:
                        free = movement.is_free(ship, speed, by_speed + flight.turning)
                        risk = risks[flight.turning] = _FREE if free else _risk(code, by_speed + flight.turning)
                    plain = not flight.path.angle and abs(speed - ship.speed) <= 1
                    if risk is _FREE or (may_roll and (plain or risk.chance >= LEAST_CHANCE)):
                        yield speed, risk, flight


def _climbs(outlook: Outlook, distance: int) -> list[int]:
    """Towards its goal's level. A ship that is keeping away tries both up and down."""
    if not outlook.book.altitude:
        return [0]
    mission, level = outlook.mission, outlook.ship.pose.level
    if mission.evades and outlook.level != "cadet":
        return sorted({0, min(distance // 2, HIGHEST_LEVEL - level), max(-(distance // 2), -HIGHEST_LEVEL - level)})
    goal = mission.destination or (outlook.quarry.pose if outlook.quarry and mission.hunts else None)
    return sorted({0, min(max(goal.level - level if goal else 0, -(distance // 3)), distance // 3)})
