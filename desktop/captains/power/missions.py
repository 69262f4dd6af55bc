"""What one ship is for at the moment: the scenario's goal, getting away, or the fight."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from desktop.captains.power.contacts import working
from desktop.rules.common.goals import last_turn, standings_of
from desktop.rules.power.allocation import movement_points
from desktop.rules.power.rulebook import BattleBook
from desktop.rules.power.world import Ship, World
from desktop.scenario.maps import Edge
from desktop.space.altitude import Place

Task = Literal["fight", "route", "reach", "hold", "escape", "withdraw"]
# A ship is a gunboat to one that costs this many times as much.
OUTCLASSED = 3


class Mission(NamedTuple):
    task: Task = "fight"
    # Where it is bound; None to close with the enemy, or, in withdrawing, just to get away from it.
    goal: Place | None = None
    # The zone that it must be in.
    zone: str | None = None
    # How much more than usual it fears damage.
    caution: float = 1.0

    @property
    def leaving(self) -> bool:
        return self.task in ("escape", "withdraw")


def mission_of(book: BattleBook, world: World, ship: Ship) -> Mission:
    route, caution = book.routes[ship.id][ship.waypoint :], 1.0
    for side in (side for side in book.scenario.sides if side.team == book.teams[ship.side]):
        for goal, standing in zip(side.goals, standings_of(world.goals, side), strict=True):
            mine = ship.id in goal.units if goal.units else side.name == ship.side
            if standing.state != "open" or not mine or ship.id in standing.counted:
                continue
            zone = _nearest_in(book, ship, goal.zone)
            if goal.kind == "escape":
                there = zone is None or book.map.in_zone(goal.zone or "", ship.place)
                return Mission("escape", _way_out(book, ship) if there else zone, goal.zone)
            if goal.kind == "escort":
                return Mission("route", route[0]) if route else Mission("reach", zone, goal.zone)
            if (
                goal.kind in ("hold", "survive")
                and zone
                and _time_to_go(world, ship, zone, last_turn(book.scenario, goal))
            ):
                return Mission("hold", zone, goal.zone)
            caution = 1.5 if goal.kind == "survive" else caution
    if route:
        return Mission("route", route[0])
    if beaten(book, world, ship):
        return Mission("withdraw", _way_out(book, ship) if caution == 1 else None, caution=2.0)
    return Mission(caution=caution)


def strength(ship: Ship) -> float:
    """Its price, less what it has lost."""
    if not ship.design.weapons:
        return 0.0
    share = ship.power / ship.design.power * (0.5 + 0.5 * ship.superstructure / ship.design.superstructure)
    return ship.design.points * share * (0.5 + 0.5 * len(working(ship)) / len(ship.design.weapons))


def beaten(book: BattleBook, world: World, ship: Ship) -> bool:
    """A cripple goes while it has friends to fight on, and the last ship only when it is hopeless."""
    if ship.design.weapons and not ship.crippled:
        return False
    friends = sum(strength(other) for other in world.active() if not book.hostile(ship, other))
    enemies = sum(map(strength, book.enemies(world, ship)))
    spent = ship.superstructure <= 0.4 * ship.design.superstructure or 3 * strength(ship) <= ship.design.points
    return 4 * friends < enemies or (spent and friends > 2 * strength(ship))


def wanted_dead(book: BattleBook, side_name: str) -> set[str]:
    """The enemies that this side's goals name, or on which an enemy's goals hang."""
    team, units = book.teams[side_name], set[str]()
    for side in book.scenario.sides:
        for goal in side.goals:
            if (side.team == team) == (goal.kind in ("destroy", "points")):
                units.update(goal.units)
    return units


def nearest(book: BattleBook, ship: Ship, others: Sequence[Ship], count: int) -> list[Ship]:
    here, level = ship.flight.hex, ship.flight.level
    return sorted(others, key=lambda other: here.distance(other.flight.hex) + abs(level - other.flight.level))[:count]


def _time_to_go(world: World, ship: Ship, place: Place, turn: int) -> bool:
    pace = max(1, movement_points(ship, ship.power // 3))
    return (
        ship.flight.hex.distance(place.hex) + abs(ship.flight.level - place.level)
    ) / pace + 2 >= turn - world.time.turn


def _nearest_in(book: BattleBook, ship: Ship, zone: str | None) -> Place | None:
    if (area := book.map.plan.area(zone)) is None:
        return None
    level, (column, _) = max(area.low, min(area.high, ship.flight.level)), book.map.grid.cell(ship.flight.hex)
    cells = ((max(first, min(last, column)), row) for row, first, last in area.cells.runs)
    return Place(min(map(book.map.grid.hex, cells), key=ship.flight.hex.distance), level)


def _way_out(book: BattleBook, ship: Ship) -> Place | None:
    """The nearest hex beyond an edge that the ship may leave by."""
    side, plan, (column, row) = book.scenario.side(ship.side), book.map.plan, book.map.grid.cell(ship.flight.hex)
    if plan.floating or not side.may_disengage or not side.exit_edges:
        return None
    cells: dict[Edge, tuple[int, int]] = {
        "top": (column, 0),
        "bottom": (column, plan.rows + 1),
        "left": (0, row),
        "right": (plan.columns + 1, row),
    }
    hexes = (book.map.grid.hex(cells[edge]) for edge in side.exit_edges)
    return Place(min(hexes, key=ship.flight.hex.distance), ship.flight.level)
