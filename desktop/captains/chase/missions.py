"""What a side's open goals ask of each of its ships."""

from desktop.captains.chase.estimates import recovered
from desktop.rules.chase import codes
from desktop.rules.chase.crew import stations
from desktop.rules.chase.rulebook import Rulebook
from desktop.rules.chase.world import Ship, World
from desktop.rules.common.goals import standings_of, subjects
from desktop.scenario.scenario import GoalKind

# Any hit on a ship that runs slows it or stops it, and so is worth more than its damage.
_RUNNER = 4


def wanted(book: Rulebook, world: World, side: str, kind: GoalKind, unit: str) -> bool:
    """Whether an open goal of a side is about a unit."""
    own = book.scenario.side(side)
    goals = (goal for goal, at in zip(own.goals, standings_of(world.goals, own), strict=True) if at.state == "open")
    return any(goal.kind == kind and unit in subjects(book.scenario, own, goal) for goal in goals)


def running(book: Rulebook, world: World, ship: Ship) -> bool:
    if wanted(book, world, ship.side, "escape", ship.id):
        return True
    armed = any(not codes.why_no_fire(recovered(ship), station) for station in stations(ship.craft).values())
    stays = wanted(book, world, ship.side, "survive", ship.id)
    cornered = not book.scenario.side(ship.side).may_disengage
    return (not armed or (ship.damage.level == "severe" and not cornered)) and not stays


def weight(book: Rulebook, world: World, side: str, target: Ship) -> float:
    """What harm to an enemy counts for, against harm to any other."""
    return (1 + wanted(book, world, side, "destroy", target.id)) * (_RUNNER if running(book, world, target) else 1)
