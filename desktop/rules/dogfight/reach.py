"""Everywhere that a ship could go in one move, for the window to shade."""

from collections.abc import Callable
from functools import cache
from itertools import groupby
from typing import NamedTuple

from desktop.dice import odds
from desktop.rules.dogfight import crew, movement, terrain
from desktop.rules.dogfight.preview import both_ways, level_distances, turn_ends
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Ship, World
from desktop.space.grid import Point
from desktop.space.plane import Pose, direction

_DEGREES_APART = 3


class Ray(NamedTuple):
    """The ends of moves that begin with one turn and are equally hard, for a ship at the origin that heads up."""

    near: Point
    far: Point
    free: bool
    chance: float


def reach(book: Rulebook, world: World, ship: Ship, speed: int, climb: int = 0) -> list[Ray]:
    """Terrain is looked up a unit apart, so a path that only clips a corner of it may be taken for clear."""
    climb, least, most = level_distances(book, ship, speed, climb)
    base, code = movement.total(movement.speed_parts(book, ship.speed, speed)), crew.piloting(ship)
    may_roll, rough = movement.may_roll(book, world, ship), _roughness(book, ship.pose, climb, most)
    angles = both_ways(sorted({*book.angles, *range(_DEGREES_APART, book.angles[-1], _DEGREES_APART)}))
    # The worst terrain so far round each circle, as the angles come in rising order.
    arcs: dict[tuple[int, bool], int] = {}
    rays = []

    @cache
    def chance(difficulty: int) -> tuple[bool, float]:
        free = movement.is_free(ship, speed, difficulty)
        return free, 1 if free else odds.probability(code, difficulty)

    for angle, radius, cost, turning, x, y, ahead_x, ahead_y in turn_ends(book, angles, most):
        runs = [(0, max(0, least - cost), most - cost)]
        if rough:
            circle = radius, angle > 0
            worst = arcs[circle] = max(arcs.get(circle, rough(0, 0, 0)), rough(x, y, cost))
            along = [
                worst := max(worst, rough(x + n * ahead_x, y + n * ahead_y, cost + n)) for n in range(runs[0][2] + 1)
            ]
            alike = [(key, list(run)) for key, run in groupby(range(runs[0][1], len(along)), along.__getitem__)]
            runs = [(added, run[0], run[-1]) for added, run in alike]
        for added, first, last in runs:
            free, made = chance(base + turning + added)
            if free or may_roll:
                near, far = (x + first * ahead_x, y + first * ahead_y), (x + last * ahead_x, y + last * ahead_y)
                rays.append(Ray(near, far, free, made))
    return rays


def _roughness(book: Rulebook, start: Pose, climb: int, most: int) -> Callable[[float, float, int], int] | None:
    """What the terrain adds at a point as the ship sees it, so far into the move. None on a map with no terrain."""
    if not terrain.has_terrain(book):
        return None
    ahead_x, ahead_y = direction(start.heading)

    @cache
    def in_square(x: float, y: float, level: int) -> int:
        return terrain.difficulty_along(book, [Pose(x + 0.5, y + 0.5, level)])

    def at(right: float, down: float, flown: int) -> int:
        x, y = start.x - right * ahead_y - down * ahead_x, start.y + right * ahead_x - down * ahead_y
        return in_square(x // 1, y // 1, start.level + int(climb * flown / max(1, most)))

    return at
