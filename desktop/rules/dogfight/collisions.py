"""What a ship that has badly missed its roll runs into."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from desktop.rules.dogfight import terrain
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Ship, World
from desktop.space.plane import Pose, heading_gap, squared_distance, within

# There is something to hit within this many units of the path. Beyond half of it, the blow is a glancing one.
REACH = 1


class Obstacle(NamedTuple):
    # The point of the trail at which it is struck.
    at: int
    name: str
    angle: str
    ship: Ship | None = None


def first_obstacle(book: Rulebook, world: World, ship: Ship, trail: Sequence[Pose]) -> Obstacle | None:
    return min(_obstacles(book, world, ship, trail), key=lambda obstacle: obstacle.at, default=None)


def _obstacles(book: Rulebook, world: World, ship: Ship, trail: Sequence[Pose]) -> Iterator[Obstacle]:
    for other in (other for other in world.active() if other.id != ship.id):
        gaps = [squared_distance(pose, other.pose) for pose in trail]
        at = gaps.index(min(gaps))
        if within(trail[at], other.pose, REACH):
            yield Obstacle(at, other.name, _angle(trail[at], other.pose), other)
    if near := terrain.body_near(book, trail, REACH):
        yield Obstacle(near[0], near[1].label, "glancing")
    for at, pose in enumerate(trail):
        if any(area.kind == "asteroids" for area in terrain.areas_at(book, pose)):
            yield Obstacle(at, "an asteroid", "side")
            return


def _angle(pose: Pose, other: Pose) -> str:
    if not within(pose, other, REACH / 2):
        return "glancing"
    gap = heading_gap(pose.heading, other.heading)
    return "from behind" if gap <= 45 else "head-on" if gap >= 135 else "side"
