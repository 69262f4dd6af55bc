"""What a side's open goals ask of each of its ships."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt

from desktop.captains.dogfight.firepower import strength
from desktop.captains.levels import Level
from desktop.rules.common.goals import standings_of, subjects
from desktop.rules.dogfight import crew, movement, terrain
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Ship, World
from desktop.scenario.maps import Area
from desktop.scenario.scenario import Goal, Side
from desktop.space.plane import PER_UNIT, Pose, squared_distance

# Rounds kept in hand for a journey that is put off to fight first.
SPARE_ROUNDS = 3
FAR = 60
# In the measure of harm, where a kill is 1.
A_ROUND_LOST, NO_BETTER_ROUND, LAST_ROUND_LOST = 0.03, 0.45, 0.5


@dataclass(frozen=True)
class Mission:
    # With neither a destination nor evasion, it hunts.
    destination: Pose | None = None
    zone: Area | None = None
    leaves: bool = False
    evades: bool = False

    @property
    def hunts(self) -> bool:
        return self.destination is None and not self.evades


def distance(start: Pose, end: Pose) -> float:
    return sqrt(squared_distance(start, end)) / PER_UNIT


def _open_goals(book: Rulebook, world: World) -> Iterator[tuple[Side, Goal, list[str]]]:
    """Each with the units that could still count towards it."""
    for side in book.scenario.sides:
        for goal, standing in zip(side.goals, standings_of(world.goals, side), strict=True):
            if standing.state == "open":
                yield side, goal, [u for u in subjects(book.scenario, side, goal) if u not in standing.counted]


def priorities(book: Rulebook, world: World, side_name: str, level: Level = "captain") -> dict[str, float]:
    """How much harm to each enemy is worth: most for those that our goals name, then for those that theirs do.

    To a cadet the rest are alike. The others go by how much fight each has left in it.
    """
    enemies = {ship.id: ship for ship in world.enemies(book.scenario, side_name)}
    weights = {unit: 1.0 if level == "cadet" else strength(ship) for unit, ship in enemies.items()}
    for side, goal, units in _open_goals(book, world):
        ours = not book.scenario.hostile(side.name, side_name)
        if goal.kind == "hold" and ours:
            units = [u for u, ship in enemies.items() if book.map.area(goal.zone) in terrain.areas_at(book, ship.pose)]
        elif not goal.units and goal.kind not in ("escort", "escape"):
            continue
        for unit in (unit for unit in units if unit in enemies):
            weights[unit] = max(weights[unit], 3.0 if ours else 2.0)
    return weights


def mission_for(book: Rulebook, world: World, ship: Ship) -> Mission:
    side, route = book.scenario.side(ship.side), book.routes[ship.id]
    if ship.waypoint < len(route):
        return Mission(terrain.pose_at(route[ship.waypoint]))
    goals = list(_open_goals(book, world))
    team = [(goal, units) for owner, goal, units in goals if owner.team == side.team]
    # Where the enemy too wins by lasting, keeping away wins nothing.
    contested = any(goal.kind == "survive" for owner, goal, _ in goals if owner.team != side.team)
    armed = movement.longest_range(ship) > 0
    fights = armed and (contested or any(goal.kind in ("destroy", "points") for goal, _ in team))
    own = [goal for goal, units in team if ship.id in units]
    for goal in (goal for goal in own if goal.zone or goal.kind == "escape"):
        journey = _journey(book, world, ship, goal)
        assert journey.destination is not None
        rounds = distance(ship.pose, journey.destination) / max(1, book.full_distance(ship.craft, 3))
        has_time = (goal.turn or book.scenario.turn_limit) - world.time.turn > rounds + SPARE_ROUNDS
        if not (fights and side.needs == "all" and has_time):
            return journey
    must_last = any(goal.kind == "survive" and (goal.units or not contested) for goal in own)
    if not must_last and _beaten(book, world, ship) and side.may_disengage and (side.exit_edges or book.map.floating):
        return _journey(book, world, ship, Goal("escape"))
    hurt = ship.condition.level in ("heavy", "severe")
    return Mission(evades=not armed or (must_last and (hurt or not fights)))


def impatience(book: Rulebook, world: World, side: str) -> float:
    """What it costs a hunter to put the fight off with a full dodge. It grows as the rounds run out.

    A side with the slower wits will never have the initiative, and has no better round to wait for.
    """
    own = max((crew.perception(ship).average for ship in world.active(side)), default=0)
    outwitted = any(crew.perception(enemy).average > own for enemy in world.enemies(book.scenario, side))
    lost = NO_BETTER_ROUND if outwitted and not book.rolled_initiative else A_ROUND_LOST
    return lost + LAST_ROUND_LOST * (world.time.turn / book.scenario.turn_limit) ** 2


def _beaten(book: Rulebook, world: World, ship: Ship) -> bool:
    """With its guns gone; or one hit from the end, and outnumbered by more than two to one."""
    enemies = sum(strength(enemy) for enemy in world.enemies(book.scenario, ship.side) if movement.longest_range(enemy))
    if not movement.longest_range(ship):
        return bool(ship.craft.guns and enemies)
    friends = (each for each in world.active() if not book.scenario.hostile(ship.side, each.side))
    return ship.condition.level == "severe" and enemies > 2 * sum(map(strength, friends))


def _journey(book: Rulebook, world: World, ship: Ship, goal: Goal) -> Mission:
    zone, start, plan = book.map.area(goal.zone), ship.pose, book.map
    if zone:
        level = min(max(ship.pose.level, zone.low), zone.high)
        start = Pose(*plan.grid.centre(zone.cells.middle), level)
    if goal.kind != "escape":
        return Mission(start, zone)
    if plan.floating:
        enemies = [enemy.pose for enemy in world.enemies(book.scenario, ship.side)]
        if zone or not enemies:
            return Mission(start, zone, leaves=zone is None)
        nearest = min(enemies, key=lambda pose: squared_distance(pose, start))
        stretch = FAR / max(1, distance(nearest, start))
        away = start._replace(x=start.x + (start.x - nearest.x) * stretch, y=start.y + (start.y - nearest.y) * stretch)
        return Mission(away, leaves=True)
    beyond = {
        "left": start._replace(x=-1),
        "right": start._replace(x=plan.columns + 1),
        "top": start._replace(y=-1),
        "bottom": start._replace(y=plan.rows + 1),
    }
    exits = [beyond[edge] for edge in book.scenario.side(ship.side).exit_edges]
    return Mission(min(exits, key=lambda pose: squared_distance(pose, start), default=start), zone, leaves=True)
