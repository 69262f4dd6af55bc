"""Whether each goal is open, met or failed."""

from collections.abc import Iterator
from typing import Literal

from desktop.battle.copying import replace
from desktop.battle.records import Event
from desktop.rules.impulse.events import GoalAdvanced, GoalSettled
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.victory import WINNING_PERCENT, percent, score
from desktop.rules.impulse.world import GoalState, Ship, Standing, Status, World
from desktop.scenario.scenario import Goal, Side
from desktop.space.altitude import Place

# The fight is over when at most one team has units left.
Moment = Literal["under way", "turn over", "fight over"]


def standings(world: World, side: Side) -> tuple[Standing, ...]:
    return world.goals.get(side.name) or (Standing(),) * len(side.goals)


def progress(book: Rulebook, world: World, side_name: str) -> list[tuple[Goal, str]]:
    """Each of a side's goals, with "open", "met" or "failed"."""
    side = book.scenario.side(side_name)
    return [(goal, standing.state) for goal, standing in zip(side.goals, standings(world, side), strict=True)]


def needs_state(world: World, side: Side) -> GoalState:
    """How a side's goals stand when taken together."""
    states = {standing.state for standing in standings(world, side)}
    order: tuple[GoalState, ...] = ("failed", "open", "met") if side.needs == "all" else ("met", "open", "failed")
    return next((state for state in order if state in states), "open")


def subjects(book: Rulebook, world: World, side: Side, goal: Goal) -> list[Ship]:
    """The units that a goal is about."""
    units = (unit.id for each in book.scenario.goal_sides(side, goal) for unit in each.units)
    return [world.ships[unit] for unit in units if not goal.units or unit in goal.units]


def units_needed(goal: Goal, among: int) -> int:
    return goal.count or (1 if goal.kind == "hold" else among)


def last_turn(book: Rulebook, goal: Goal) -> int:
    return goal.turn or book.scenario.turn_limit


def settle(book: Rulebook, world: World, moment: Moment) -> tuple[World, list[Event]]:
    """The world with every open goal judged, and what is to be logged."""
    events: list[Event] = []
    for side in book.scenario.sides:
        before = standings(world, side)
        after = tuple(_judge(book, world, side, *each, moment) for each in zip(side.goals, before, strict=True))
        if after != before:
            world = replace(world, goals={**world.goals, side.name: after})
            events += _news(book, world, side, before)
    return world, events


def _news(book: Rulebook, world: World, side: Side, before: tuple[Standing, ...]) -> Iterator[Event]:
    for index, (goal, old, new) in enumerate(zip(side.goals, before, standings(world, side), strict=True)):
        if new.state != old.state:
            yield GoalSettled(side.name, index, new.state)
            continue
        needed = units_needed(goal, len(subjects(book, world, side, goal)))
        for count in range(len(old.counted), len(new.counted)):
            yield GoalAdvanced(side.name, index, new.counted[count], count + 1, needed)


def _judge(book: Rulebook, world: World, side: Side, goal: Goal, standing: Standing, moment: Moment) -> Standing:
    if standing.state != "open":
        return standing
    if side.name in world.conceded:
        return replace(standing, state="failed")
    due = moment == "fight over" or (moment == "turn over" and world.time.turn >= last_turn(book, goal))
    if goal.kind == "points":
        return Standing(_on_points(book, world, side, goal, due))
    units = subjects(book, world, side, goal)
    needed = units_needed(goal, len(units))
    newly = (ship.id for ship in units if ship.id not in standing.counted and _counts(book, world, goal, ship))
    counted = (*standing.counted, *newly)
    left = [ship for ship in units if not ship.gone and ship.id not in counted]
    if len(counted) >= needed:
        return Standing("met", counted)
    if len(counted) + len(left) < needed:
        return Standing("failed", counted)
    if not due:
        return Standing("open", counted)
    # With nobody left to stop them, the survivors would do all that is asked of their own units.
    met = goal.kind != "destroy" if moment == "fight over" else _holds_out(book, world, side, goal, left, needed)
    return Standing("met" if met else "failed", counted)


def _on_points(book: Rulebook, world: World, side: Side, goal: Goal, due: bool) -> GoalState:
    if not goal.count and not due:
        return "open"
    own = score(book, world, side.team, goal.units).points
    if goal.count:
        return "met" if own >= goal.count else "failed" if due else "open"
    rival = max(score(book, world, team).points for team in book.teams if team != side.team)
    return "met" if percent(own, rival) >= WINNING_PERCENT else "failed"


def _counts(book: Rulebook, world: World, goal: Goal, ship: Ship) -> bool:
    """Whether the unit has now been destroyed, brought in or got away as the goal asks."""
    match goal.kind:
        case "destroy":
            return ship.status is Status.DESTROYED and _in_zone(book, goal, ship)
        case "escort":
            return ship.active and _in_zone(book, goal, ship)
        case "escape":
            return ship.status is Status.DISENGAGED and ship.side not in world.conceded and _in_zone(book, goal, ship)
    return False


def _holds_out(book: Rulebook, world: World, side: Side, goal: Goal, left: list[Ship], needed: int) -> bool:
    """Whether a goal that is judged only when its time is up is met."""
    if goal.kind == "hold" and any(_in_zone(book, goal, enemy) for enemy in world.enemies(book.scenario, side.name)):
        return False
    there = [ship for ship in left if goal.zone is None or (ship.active and _in_zone(book, goal, ship))]
    return goal.kind in ("hold", "survive") and len(there) >= needed


def _in_zone(book: Rulebook, goal: Goal, ship: Ship) -> bool:
    """A unit that has flown off the map is judged by its last hex on it."""
    hex = ship.came_from if ship.came_from and book.map.edge_crossed(ship.flight.hex) else ship.flight.hex
    return goal.zone is None or book.map.in_zone(goal.zone, Place(hex, ship.flight.level))
