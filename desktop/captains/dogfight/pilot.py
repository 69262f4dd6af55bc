"""Choosing a move."""

from collections.abc import Iterator
from typing import NamedTuple

from desktop.captains.dogfight.outlook import DISASTER, Outlook
from desktop.dice import odds
from desktop.rules.dogfight import crew, movement, preview
from desktop.rules.dogfight.orders import Move
from desktop.rules.dogfight.world import Path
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


def best_move(outlook: Outlook, rough: bool = False) -> Choice:
    """`rough` tries fewer moves, which is enough for comparing plans."""
    book, world, ship = outlook.book, outlook.world, outlook.ship
    may_roll, hopes = crew.is_free(ship, ship.pilot, world.action), []
    code = crew.piloting(ship)
    for move in _candidates(outlook, rough):
        difficulty = movement.total(movement.speed_parts(book, ship.speed, move.speed))
        difficulty += book.turn(move.path.radius, move.path.angle).difficulty
        free = movement.is_free(ship, move.speed, difficulty)
        plain = not move.path.angle and abs(move.speed - ship.speed) <= 1
        if free or (may_roll and (plain or odds.probability(code, difficulty) >= LEAST_CHANCE)):
            end = movement.pose_along(book, ship.pose, move.path)
            hopes.append(Choice(_value(outlook, move, end, difficulty), move, end))
    best, checked = None, 0
    for hope in sorted(hopes, key=lambda choice: -choice.value):
        if best and (best.value >= hope.value or checked >= MOST_CHECKED // (1 + 3 * rough)):
            break
        seen = preview.preview_move(book, world, hope.move)
        if not seen.refusal:
            crashes = any(hazard.startswith("crashes") for hazard in seen.hazards)
            danger = 2 * DISASTER * crashes + A_MINE * sum("mine" in hazard for hazard in seen.hazards if not crashes)
            value = _value(outlook, hope.move, hope.end, seen.difficulty, sight=True) - danger
            checked += not crashes and seen.chance >= LEAST_CHANCE
            if best is None or value > best.value:
                best = hope._replace(value=value)
    move = movement.straight_on(book, world, ship)
    return best or Choice(-DISASTER, move, movement.pose_along(book, ship.pose, move.path))


def _value(outlook: Outlook, move: Move, end: Pose, difficulty: int, sight: bool = False) -> float:
    ship, mission = outlook.ship, outlook.mission
    rolls, code = not movement.is_free(ship, move.speed, difficulty), crew.piloting(ship)
    chance = odds.probability(code, difficulty) if rolls else 1
    spins = 1 - odds.probability(code, difficulty - SPIN_MARGIN) if rolls else 0
    gain = outlook.offence(end, rolls, sight=sight) + AN_OVERSHOOT * (move.overshoot is not None)
    danger = outlook.threat(end, move.speed) * (0.4 if mission.hunts else 1.5) + A_SLIP * (1 - chance) + A_SPIN * spins
    return chance * gain - danger + outlook.prospects(end, move.speed)


def _candidates(outlook: Outlook, rough: bool) -> Iterator[Move]:
    book, ship = outlook.book, outlook.ship
    goal = outlook.mission.destination or (outlook.quarry.pose if outlook.quarry and outlook.mission.hunts else None)
    rise = goal.level - ship.pose.level if goal else 0
    pursued = bool(movement.pursuers(book, outlook.world, ship))
    for speed in (speed for speed in movement.speeds(book, ship) if abs(speed - ship.speed) <= 2):
        allowed = movement.distances(book, ship, speed)
        overshoot = 0 if pursued and speed == ship.speed - movement.OVERSHOOT_LEVELS else None
        for distance in sorted({allowed[0], allowed[-1], *([] if rough else [allowed[len(allowed) // 2]])}):
            for climb in sorted({0, min(max(rise, -(distance // 3)), distance // 3)}):
                yield Move(ship.id, speed, Path(distance, climb=climb), overshoot)
                for angle in (angle for angle in ANGLES if angle <= book.angles[-1]):
                    fit = [r for r in book.chart if book.turn(r, angle).move <= distance - abs(climb)]
                    # The widest turn is the easiest; tighter ones leave some of the move to fly on the new heading.
                    radii = {fit[-1], fit[len(fit) // 2], *([] if rough else [fit[len(fit) // 4]])} if fit else ()
                    for radius, way in ((radius, way) for radius in sorted(radii) for way in (1, -1)):
                        yield Move(ship.id, speed, Path(distance, way * angle, radius, climb), overshoot)
