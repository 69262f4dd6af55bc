"""What a place on the map is worth to a ship for its mission, and for keeping clear of edges and bodies."""

from math import hypot

from desktop.captains.dogfight.missions import Mission
from desktop.rules.dogfight import terrain
from desktop.rules.dogfight.round_steps import escape_range
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import ALL_OUT, Ship
from desktop.space.plane import Pose, direction, travel, within

# All in the measure of harm, where a kill is 1.
A_UNIT_ON_THE_WAY, A_UNIT_AWAY = 0.025, 0.006
IN_THE_ZONE, DISASTER, ON_COURSE = 0.5, 5.0, 0.08
HELD_AT_THE_EDGE, BOUND_FOR_THE_EDGE, BOUND_FOR_A_BODY, DRIFTING_OFF, A_POINT_OF_SPEED = 0.2, 0.15, 0.1, 0.5, 0.004


def gap(one: Pose, other: Pose) -> float:
    return hypot(other.x - one.x, other.y - one.y, other.level - one.level)


def facing(pose: Pose, goal: Pose) -> float:
    """From 1 for a goal dead ahead to -1 for one astern."""
    x, y = direction(pose.heading)
    return (x * (goal.x - pose.x) + y * (goal.y - pose.y)) / max(1, gap(pose, goal))


def screened(book: Rulebook, one: Pose, other: Pose) -> bool:
    """Whether a body lies between two places. This is the referee's ruling but for rounding, and far quicker."""
    line = complex(other.x - one.x, other.y - one.y)
    for body in book.map.bodies:
        start, radius = complex(one.x - body.at.x, one.y - body.at.y), float(body.radius)
        if _touches(start, line, radius):
            # The line must cross the body from the side as well as from above.
            along = (start * line.conjugate()).real / abs(line) if line else abs(start)
            if _touches(complex(along, one.level - body.at.level), complex(abs(line), other.level - one.level), radius):
                return True
    return False


def _touches(start: complex, line: complex, radius: float) -> bool:
    return abs(start + line * (min(max(-(start / line).real, 0), 1) if line else 0)) <= radius


class Course:
    def __init__(self, book: Rulebook, ship: Ship, mission: Mission, enemies: list[Ship]) -> None:
        self.book, self.ship, self.mission, self.enemies = book, ship, mission, enemies
        self._bodies = [(terrain.pose_at(body.at), float(body.radius)) for body in book.map.bodies]
        self._full = [book.full_distance(ship.craft, speed) for speed in range(ALL_OUT + 1)]
        self._may_drift_off = bool(enemies) and not mission.leaves and book.scenario.may_fly_off(ship.side)

    def progress(self, end: Pose, speed: int) -> float:
        """Towards a destination, or away from the enemy. A hunter's progress is for its outlook to judge."""
        book, mission = self.book, self.mission
        if mission.destination:
            held = terrain.on_the_map(book, end)
            in_zone = mission.zone is not None and mission.zone in terrain.areas_at(book, held)
            if held is not end and terrain.exit_taken(book, self.ship.side, end):
                return DISASTER * (mission.leaves and (in_zone or not mission.zone))
            if in_zone and not mission.leaves:
                return IN_THE_ZONE - 0.02 * speed - 0.005 * gap(held, mission.destination)
            goal = mission.destination
            return ON_COURSE * facing(held, goal) - A_UNIT_ON_THE_WAY * gap(held, goal)
        if not self.enemies:
            return -0.01 * speed
        return A_UNIT_AWAY * min(30, *(gap(end, enemy.pose) for enemy in self.enemies))

    def trouble(self, end: Pose, speed: int) -> float:
        """What the map would cost it there, now or next round. It is never less than nothing."""
        book, mission = self.book, self.mission
        held = terrain.on_the_map(book, end)
        if held is not end and terrain.exit_taken(book, self.ship.side, end):
            return 0 if mission.leaves and self.progress(end, speed) else DISASTER
        cost = HELD_AT_THE_EDGE * (held is not end) + A_POINT_OF_SPEED * max(0, book.levels[speed].difficulty)
        reach = self._full[speed]
        if reach and any(within(held, centre, radius + 1.5 * reach + 1) for centre, radius in self._bodies):
            # Frozen controls would carry it straight on.
            ends = [travel(held, 0, 0, reach * n / 2) for n in (1, 2, 3)]
            cost += BOUND_FOR_A_BODY * any(within(at, centre, r) for centre, r in self._bodies for at in ends)
        if not mission.leaves:
            # Where it would be after the shortest move that it could make next round.
            onward = travel(held, 0, 0, (self._full[max(0, speed - 1)] + 1) // 2 + 2)
            cost += BOUND_FOR_THE_EDGE * bool(terrain.edges_crossed(book, onward))
        if self._may_drift_off:
            cost += DRIFTING_OFF * all(gap(held, each.pose) > escape_range(each.craft) - 5 for each in self.enemies)
        return cost
