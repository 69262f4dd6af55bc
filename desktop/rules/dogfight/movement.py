"""Paths, their difficulty, and what a piloting roll makes of them."""

from functools import lru_cache
from typing import NamedTuple

from desktop.battle.copying import replace
from desktop.rules.dogfight import crew, terrain
from desktop.rules.dogfight.arcs import in_arc
from desktop.rules.dogfight.orders import Move
from desktop.rules.dogfight.rulebook import Failure, Rulebook
from desktop.rules.dogfight.world import ALL_OUT, Part, Path, Ship, World
from desktop.space.altitude import HIGHEST_LEVEL
from desktop.space.plane import Pose, range_between, squared_distance, travel, within
from ship_sheets.condition import MOST_LOST_MOVES

FREE_BELOW = 5
OVERSHOOT_LEVELS, OVERSHOOT_FACING, OVERSHOOT_CRASH = 2, 30, 10
# A path is checked against the map this many times in each unit.
CHECKS_A_UNIT = 4


class Landing(NamedTuple):
    """What comes of a piloting roll."""

    speed: int
    failure: Failure | None = None
    missed_by: int = 0
    # Whether a failed overshoot ends in the pursuer's path.
    rammed: bool = False


def adrift(ship: Ship) -> bool:
    return "drives" in ship.condition.systems_out or ship.condition.lost_moves >= MOST_LOST_MOVES - 1


def top_speed(book: Rulebook, ship: Ship) -> int:
    return 0 if adrift(ship) else book.top_speeds.get(ship.condition.lost_moves, ALL_OUT)


def speeds(book: Rulebook, ship: Ship) -> range:
    """The levels that it can try for."""
    lowest = 0 if ship.craft.braking_flaps else max(0, ship.speed - 1)
    return range(lowest, min(top_speed(book, ship), ALL_OUT if ship.craft.turbos else ship.speed + 1) + 1)


def distances(book: Rulebook, ship: Ship, speed: int) -> range:
    allowed = book.distances(ship.craft, speed)
    return allowed[-1:] if ship.round.overshooting else allowed


def can_move(ship: Ship, action: int) -> bool:
    """A ship moves once a round, with any of its pilot's actions."""
    return ship.under_control and not ship.round.moved and not adrift(ship) and action <= ship.round.plan.pilot


def move_is_due(ship: Ship, action: int) -> bool:
    return can_move(ship, action) and action == ship.round.plan.pilot


def pose_along(book: Rulebook, start: Pose, path: Path, share: float = 1.0) -> Pose:
    """A turn costs what the chart says, but ends where its radius and angle put it."""
    flat, turn = (path.distance - abs(path.climb)) * share, book.turn(path.radius, path.angle).move
    angle = path.angle * flat / turn if flat < turn else path.angle
    end = travel(start, path.radius, angle, max(0.0, flat - turn))
    return Pose(end.x, end.y, start.level + int(path.climb * share), end.heading).rounded()


def trail(book: Rulebook, start: Pose, path: Path, share: float = 1.0) -> list[Pose]:
    """Evenly spaced poses from the start of a path to as far as it is flown."""
    return list(_trail(book, start, path, share))


@lru_cache(maxsize=64)
def _trail(book: Rulebook, start: Pose, path: Path, share: float) -> tuple[Pose, ...]:
    """Kept, since a path's difficulty, its hazards and its picture all want it."""
    steps = max(1, path.distance * CHECKS_A_UNIT)
    return start, *(pose_along(book, start, path, share * n / steps) for n in range(1, steps + 1))


def fitted(book: Rulebook, ship: Ship, path: Path, speed: int) -> Path:
    """A path cut short or drawn out to suit the level that was really reached."""
    allowed = distances(book, ship, speed)
    distance = min(max(path.distance, allowed[0]), allowed[-1])
    return replace(path, distance=distance, climb=min(max(path.climb, -(distance // 2)), distance // 2))


def drift_path(book: Rulebook, ship: Ship, distance_die: int, turn_die: int) -> Path:
    allowed, angle = book.distances(ship.craft, ship.speed), book.drift[turn_die]
    distance = min(allowed[0] + 1 + distance_die, allowed[-1])
    radius = min(book.chart, key=lambda radius: (abs(book.turn(radius, angle).move - distance), radius))
    return Path(distance, angle, radius if angle else 0)


def path_parts(book: Rulebook, start: Pose, path: Path) -> tuple[Part, ...]:
    """What the turn and the terrain add."""
    parts = [Part("turn", book.turn(path.radius, path.angle).difficulty)] if path.angle else []
    if terrain.has_terrain(book) and (rough := terrain.difficulty_along(book, trail(book, start, path))):
        parts.append(Part("terrain", rough))
    return tuple(parts)


def speed_parts(book: Rulebook, start: int, speed: int, overshoot: bool = False) -> tuple[Part, ...]:
    jump = abs(speed - start)
    level = book.levels[start if jump > 1 or book.old_level_difficulty else speed]
    if jump <= 1:
        return (Part(level.name, level.difficulty),)
    means = "overshoot" if overshoot else "turbos" if speed > start else "braking flaps"
    return Part(level.name, level.difficulty), Part(means, book.jumps[jump])


def difficulty_parts(book: Rulebook, ship: Ship, move: Move) -> tuple[Part, ...]:
    by_speed = speed_parts(book, ship.speed, move.speed, move.overshoot is not None)
    return *by_speed, *path_parts(book, ship.pose, move.path)


def total(parts: tuple[Part, ...]) -> int:
    return sum(part.amount for part in parts)


def free_limit(ship: Ship) -> int:
    return FREE_BELOW - 1 + ship.round.plan.full_dodge


def is_free(ship: Ship, speed: int, difficulty: int) -> bool:
    """Whether a move needs no roll and no action."""
    return abs(speed - ship.speed) <= 1 and difficulty <= free_limit(ship)


def landing(book: Rulebook, start: int, speed: int, extra: int, overshoot: bool, rolled: int, mishap: bool) -> Landing:
    """`extra` is what the turn and the terrain add."""
    missed_by = total(speed_parts(book, start, speed)) + extra - rolled
    if missed_by <= 0:
        return Landing(speed)
    if abs(speed - start) <= 1:
        return Landing(speed, book.failure(missed_by), missed_by)
    way = 1 if speed > start else -1
    for lesser in range(speed - way, start + way, -way):
        if rolled >= total(speed_parts(book, start, lesser)) + extra:
            return Landing(lesser)
    reached = start if mishap else start + way
    if overshoot:
        return Landing(reached, book.spin, missed_by, mishap and missed_by > OVERSHOOT_CRASH)
    # The one roll also serves for the move at the level that was reached.
    if total(speed_parts(book, start, reached)) + extra < FREE_BELOW:
        return Landing(reached)
    return landing(book, start, reached, extra, False, rolled, mishap)


def longest_range(ship: Ship) -> int:
    guns = (gun for gun in ship.craft.guns.values() if not ship.condition.gun_fault(gun))
    return max((gun.weapon.range[-1] for gun in guns if gun.weapon.range), default=0)


def could_meet(book: Rulebook, ship: Ship, other: Ship, reach: int) -> bool:
    """Whether two ships might come within a range of each other this round."""
    closing = sum(book.full_distance(each.craft, min(each.speed + 1, ALL_OUT)) for each in (ship, other))
    return within(ship.pose, other.pose, reach + closing)


def pursuers(book: Rulebook, world: World, ship: Ship) -> list[Ship]:
    """Enemies behind a ship that have it in their front arc and in range, the nearest first."""
    behind = [
        enemy
        for enemy in world.enemies(book.scenario, ship.side)
        if in_arc(ship.pose, enemy.pose, "back") and in_arc(enemy.pose, ship.pose, "front")
        if 0 < range_between(enemy.pose, ship.pose) <= longest_range(enemy)
    ]
    return sorted(behind, key=lambda enemy: squared_distance(enemy.pose, ship.pose))


def free_move(book: Rulebook, ship: Ship) -> Move | None:
    """A straight move that needs no roll, if there is one: at the same level for choice, and as long as can be."""
    for speed in sorted(speeds(book, ship), key=lambda speed: abs(speed - ship.speed))[:3]:
        allowed = distances(book, ship, speed)
        for move in (Move(ship.id, speed, Path(allowed[-1])), Move(ship.id, speed, Path(allowed[0]))):
            if is_free(ship, speed, total(difficulty_parts(book, ship, move))):
                return move
    return None


def straight_on(book: Rulebook, world: World, ship: Ship) -> Move:
    """Holding course and speed, or slowing if the pilot has no action for that."""
    move = Move(ship.id, ship.speed, Path(book.full_distance(ship.craft, ship.speed)))
    return (move_refusal(book, world, ship, move) and free_move(book, ship)) or move


def may_roll(book: Rulebook, world: World, ship: Ship) -> bool:
    """With the pilot's action; or without, for a ship that must move and has lost its last free move."""
    forced = move_is_due(ship, world.action)
    return crew.is_free(ship, ship.pilot, world.action) or (forced and not free_move(book, ship))


def move_refusal(book: Rulebook, world: World, ship: Ship, move: Move) -> str | None:
    if not can_move(ship, world.action):
        return f"{ship.name} {'has moved this round' if ship.round.moved else 'cannot be steered now'}."
    if refusal := path_refusal(book, ship, move) or _overshoot_refusal(book, world, ship, move):
        return refusal
    if may_roll(book, world, ship):
        return None
    if is_free(ship, move.speed, difficulty := total(difficulty_parts(book, ship, move))):
        return None
    if ship.round.plan.full_dodge:
        return f"With a full dodge a move must be free: difficulty {FREE_BELOW} at most, and one level of change."
    return f"The pilot of {ship.name} has used this action, and a move of difficulty {difficulty} needs one."


def path_refusal(book: Rulebook, ship: Ship, move: Move) -> str | None:
    """Why the ship could not fly this, whoever was free to steer."""
    path = move.path
    if move.speed not in range(ALL_OUT + 1):
        return f"Speed levels run from 0 to {ALL_OUT}."
    if move.speed > (top := top_speed(book, ship)):
        return f"Damage holds {ship.name} to {book.levels[top].name}."
    if move.speed not in speeds(book, ship):
        return f"Without {'turbos' if move.speed > ship.speed else 'braking flaps'}, speed changes by one level."
    if path.distance not in (allowed := distances(book, ship, move.speed)):
        span = f"{allowed[0]} to {allowed[-1]}" if allowed[1:] else str(allowed[0])
        why = ", as it is overshooting" * ship.round.overshooting
        return f"At {book.levels[move.speed].name} {ship.name} flies {span}, not {path.distance}{why}."
    if abs(path.angle) > book.angles[-1] or path.radius not in book.chart:
        return f"A turn is of at most {book.angles[-1]} degrees, with a radius of 0 to {max(book.chart)}."
    if path.climb and not book.altitude:
        return "This scenario has no altitude."
    if 2 * abs(path.climb) > path.distance:
        return "Climbing or diving takes at most half of a move."
    if abs(ship.pose.level + path.climb) > HIGHEST_LEVEL:
        return f"Levels run from -{HIGHEST_LEVEL} to +{HIGHEST_LEVEL}."
    if (needed := book.turn(path.radius, path.angle).move) > (left := path.distance - abs(path.climb)):
        return f"That turn takes {needed} of the move, and there is only {left}."
    return None


def _overshoot_refusal(book: Rulebook, world: World, ship: Ship, move: Move) -> str | None:
    if move.overshoot is None:
        return None
    if move.speed != ship.speed - OVERSHOOT_LEVELS:
        return "An overshoot brakes by two levels."
    if abs(move.overshoot) > OVERSHOOT_FACING:
        return f"After an overshoot the facing changes by at most {OVERSHOOT_FACING} degrees."
    if not pursuers(book, world, ship):
        return f"No enemy is behind {ship.name} with it in range and in its front arc."
    return None
