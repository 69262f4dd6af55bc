"""The common goals, looked up in an impulse battle."""

from desktop.rules.common import goals
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import Ship, World
from desktop.scenario.scenario import Goal, Side


def progress(book: Rulebook, world: World, side_name: str) -> list[tuple[Goal, str]]:
    """Each of a side's goals, with "open", "met" or "failed"."""
    side = book.scenario.side(side_name)
    return [(goal, each.state) for goal, each in zip(side.goals, goals.standings_of(world.goals, side), strict=True)]


def subjects(book: Rulebook, world: World, side: Side, goal: Goal) -> list[Ship]:
    return [world.ships[unit] for unit in goals.subjects(book.scenario, side, goal)]
