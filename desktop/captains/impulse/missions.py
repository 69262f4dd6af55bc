"""What the goals ask of each unit. A unit with no mission fights."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from desktop.captains.impulse.places import nearest_exit, nearest_in_zone
from desktop.rules.common.goals import last_turn, needs_state, standings_of, units_needed
from desktop.rules.impulse.energy import best_speed, warp_to_disengage
from desktop.rules.impulse.goals import subjects
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.waypoints import next_waypoint
from desktop.rules.impulse.world import Ship, World
from desktop.scenario.scenario import Goal, Side
from desktop.space.altitude import Place

# A guard leaves its station to fight an enemy this near to what it guards.
GUARD_RANGE = 18
# The speed that a captain counts on when it judges how long it can put a voyage off.
SURE_SPEED = 8
# A cripple withdraws from an enemy this many times its strength, if it can still make this speed.
OUTGUNNED, LIMPING_SPEED = 2, 3


@dataclass(frozen=True)
class Voyage:
    """Be somewhere by the end of a turn."""

    place: Place
    by_turn: int


@dataclass(frozen=True)
class FollowRoute(Voyage):
    """The place is the next waypoint."""


@dataclass(frozen=True)
class Reach(Voyage):
    zone: str


@dataclass(frozen=True)
class Stay(Reach):
    """End each turn in the zone."""


@dataclass(frozen=True)
class Leave(Voyage):
    """Disengage, from within the zone if there is one. By an edge, the place is the last on the map."""

    zone: str | None
    by_edge: bool


@dataclass(frozen=True)
class Withdraw(Leave):
    """Save a beaten unit."""


@dataclass(frozen=True)
class Guard(Voyage):
    """The place is where the guarded unit is."""

    ward_speed: int


@dataclass(frozen=True)
class KeepClear:
    enemy: Ship


Mission = Voyage | KeepClear


class _Task(NamedTuple):
    """An open goal, with the units that it still turns on and how many of them it needs."""

    side: Side
    goal: Goal
    units: list[Ship]
    needed: int


def _open_tasks(book: Rulebook, world: World) -> Iterator[_Task]:
    for side in book.scenario.sides:
        # Scoring on the enemy at large asks nothing of any one unit.
        if all(goal.kind == "points" and not goal.units for goal in side.goals):
            continue
        if needs_state(world.goals, side) != "open":
            continue
        for goal, standing in zip(side.goals, standings_of(world.goals, side), strict=True):
            if standing.state == "open":
                units = subjects(book, world, side, goal)
                left = [ship for ship in units if ship.active and ship.id not in standing.counted]
                yield _Task(side, goal, left, units_needed(book.scenario, side, goal) - len(standing.counted))


def _own_tasks(book: Rulebook, world: World, side: str) -> list[_Task]:
    """The team's goals for its own units: the soonest due first, but leaving last."""
    tasks = (task for task in _open_tasks(book, world) if not book.scenario.hostile(side, task.side.name))
    order = ("escort", "hold", "survive", "escape")
    return sorted(
        (task for task in tasks if task.goal.kind in order),
        key=lambda task: (task.goal.kind == "escape", last_turn(book.scenario, task.goal), order.index(task.goal.kind)),
    )


def _detailed(book: Rulebook, task: _Task) -> list[Ship]:
    """The units given to a goal. Where only some need stay or live, the rest are free to fight for them."""
    zone = task.goal.zone
    if task.goal.kind in ("escort", "escape"):
        return task.units

    def unfitness(ship: Ship) -> tuple[int, bool]:
        place = nearest_in_zone(book, zone, ship.place) if zone else None
        return book.range(ship.place, place or ship.place), bool(ship.sheet.weapons)

    return sorted(task.units, key=unfitness)[: task.needed]


def marked_enemies(book: Rulebook, world: World, side: str) -> set[str]:
    """The enemy units that a goal turns on: named targets, the enemy's convoy, and any in a zone that is fought for."""
    marked: list[Ship] = []
    for task in _open_tasks(book, world):
        goal, theirs = task.goal, book.scenario.hostile(side, task.side.name)
        if goal.kind == "hold" and goal.zone:
            marked += (ship for ship in world.active() if book.map.in_zone(goal.zone, ship.place))
        # An enemy's named units are targets when it must keep them, and ours when we must destroy them.
        if goal.units and theirs != (goal.kind in ("destroy", "points")):
            marked += task.units
    return {ship.id for ship in marked if book.scenario.hostile(side, ship.side)}


def wards(book: Rulebook, world: World, ship: Ship) -> list[Ship]:
    """The friends that a unit guards, unless it has fighting to do for its own side's goals."""
    if _must_fight(book, world, ship.side):
        return []
    return [unit for task in _own_tasks(book, world, ship.side) for unit in _detailed(book, task) if unit.id != ship.id]


def _must_fight(book: Rulebook, world: World, side: str) -> bool:
    """Whether the side cannot win without doing damage."""
    own = book.scenario.side(side)
    goals = zip(own.goals, standings_of(world.goals, own), strict=True)
    fighting = [goal.kind in ("destroy", "points") for goal, standing in goals if standing.state == "open"]
    return any(fighting) and (own.needs == "all" or all(fighting))


def mission_of(book: Rulebook, world: World, ship: Ship) -> Mission | None:
    if not ship.design.top_speed:
        return None
    tasks = _own_tasks(book, world, ship.side)
    own = [task for task in tasks if any(unit.id == ship.id for unit in _detailed(book, task))]
    if waypoint := next_waypoint(book, ship):
        turns = (last_turn(book.scenario, task.goal) for task in own if task.goal.zone or task.goal.kind == "escape")
        return FollowRoute(waypoint, min(turns, default=book.scenario.turn_limit))
    missions = [mission for task in own if (mission := _mission_for(book, world, ship, task))]
    # Merely living through the battle can be done on the way to somewhere.
    voyage = next((mission for mission in missions if isinstance(mission, Voyage)), None)
    if isinstance(voyage, Leave) and any(task.goal.kind != "escape" and task.side.needs == "all" for task in own):
        # To leave now would throw away a goal that needs the unit in the battle.
        due = world.time.turn >= voyage.by_turn
        return voyage if due else next((mission for mission in missions if mission is not voyage), None)
    if own:
        return voyage or next(iter(missions), None)
    if is_beaten(book, world, ship):
        way_out = nearest_exit(book, ship, None)
        return Withdraw(way_out or ship.place, world.time.turn, None, by_edge=way_out is not None)
    return _guard(book, world, ship) if tasks else None


def is_beaten(book: Rulebook, world: World, ship: Ship) -> bool:
    """Crippled, free and able to go, and so outgunned that to stay would only double what the enemy scores for it."""
    if not ship.crippled or ship.tender or not book.scenario.side(ship.side).may_disengage:
        return False
    if best_speed(book, ship) < LIMPING_SPEED or (book.map.floating and ship.sheet.warp < warp_to_disengage(ship)):
        return False

    def strength(unit: Ship) -> float:
        return len(unit.sheet.weapons) / max(1, len(unit.design.weapons)) * unit.design.points / (1 + unit.crippled)

    theirs = sum(strength(enemy) for enemy in world.enemies(book.scenario, ship.side) if not enemy.tender)
    friends = [unit for unit in world.active(ship.side) if not unit.tender]
    # The last unit has the battle to lose by leaving, and needs less hope to stay.
    return theirs > strength(ship) * (OUTGUNNED if friends[1:] else 2 * OUTGUNNED)


def _mission_for(book: Rulebook, world: World, ship: Ship, task: _Task) -> Mission | None:
    goal, by_turn = task.goal, last_turn(book.scenario, task.goal)
    enemies = world.enemies(book.scenario, ship.side)
    fights = bool(ship.sheet.weapons) and not ship.crippled and _must_fight(book, world, ship.side)
    place = nearest_in_zone(book, goal.zone, ship.place) if goal.zone else None
    voyage: Voyage
    if goal.kind == "escape":
        if not book.scenario.side(ship.side).may_disengage:
            return None
        way_out = nearest_exit(book, ship, goal.zone)
        voyage = Leave(way_out or place or ship.place, by_turn, goal.zone, by_edge=way_out is not None)
    elif goal.zone and place:
        voyage = (Reach if goal.kind == "escort" else Stay)(place, by_turn, goal.zone)
        contested = goal.kind == "hold" and any(book.map.in_zone(goal.zone, enemy.place) for enemy in enemies)
        fights = (fights and goal.kind != "escort") or (contested and bool(ship.sheet.weapons))
    else:
        threats = [enemy for enemy in enemies if enemy.sheet.weapons] or enemies
        nearest = min(threats, key=lambda enemy: book.range(ship.place, enemy.place), default=None)
        return KeepClear(nearest) if nearest and not fights else None
    turns_to_spare = by_turn - world.time.turn - book.range(ship.place, voyage.place) // SURE_SPEED
    return None if fights and turns_to_spare > 0 else voyage


def _guard(book: Rulebook, world: World, ship: Ship) -> Guard | None:
    guarded, enemies = wards(book, world, ship), world.enemies(book.scenario, ship.side)
    threatened = any(book.range(ward.place, enemy.place) <= GUARD_RANGE for ward in guarded for enemy in enemies)
    if not guarded or threatened or not ship.sheet.weapons:
        return None
    ward = min(guarded, key=lambda ward: book.range(ship.place, ward.place))
    return Guard(ward.place, world.time.turn, ward.paid_speed)
