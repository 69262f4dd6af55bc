"""Whether each goal is open, met or failed."""

from dataclasses import replace
from typing import Literal

from desktop.battle.records import Event
from desktop.rules.common.events import GoalAdvanced, GoalSettled
from desktop.rules.common.fates import Fate, GoalState, Position, Standing, Standings, Status
from desktop.rules.common.victory import WINNING_PERCENT, percent, score
from desktop.scenario.scenario import Goal, Scenario, Side

# The fight is over when at most one team has units left.
Moment = Literal["under way", "turn over", "fight over"]


def standings_of(standings: Standings, side: Side) -> tuple[Standing, ...]:
    return standings.get(side.name) or (Standing(),) * len(side.goals)


def needs_state(standings: Standings, side: Side) -> GoalState:
    """How a side's goals stand when taken together."""
    states = {standing.state for standing in standings_of(standings, side)}
    order: tuple[GoalState, ...] = ("failed", "open", "met") if side.needs == "all" else ("met", "open", "failed")
    return next((state for state in order if state in states), "open")


def subjects(scenario: Scenario, side: Side, goal: Goal) -> list[str]:
    """The ids of the units that a goal is about."""
    units = (unit.id for each in scenario.goal_sides(side, goal) for unit in each.units)
    return [unit for unit in units if not goal.units or unit in goal.units]


def units_needed(scenario: Scenario, side: Side, goal: Goal) -> int:
    return goal.count or (1 if goal.kind == "hold" else len(subjects(scenario, side, goal)))


def last_turn(scenario: Scenario, goal: Goal) -> int:
    return goal.turn or scenario.turn_limit


def settle(position: Position, moment: Moment) -> tuple[Position, list[Event]]:
    """The position with every open goal judged, and what is to be logged."""
    events: list[Event] = []
    standings = position.standings
    for side in position.scenario.sides:
        before = standings_of(standings, side)
        after = tuple(_judge(position, side, *each, moment) for each in zip(side.goals, before, strict=True))
        if after != before:
            standings = {**standings, side.name: after}
        for index, (goal, old, new) in enumerate(zip(side.goals, before, after, strict=True)):
            if new.state != old.state:
                events.append(GoalSettled(side.name, index, new.state))
                continue
            for n in range(len(old.counted), len(new.counted)):
                needed = units_needed(position.scenario, side, goal)
                events.append(GoalAdvanced(side.name, index, new.counted[n], n + 1, needed))
    return (position if standings is position.standings else replace(position, standings=standings)), events


def _judge(position: Position, side: Side, goal: Goal, standing: Standing, moment: Moment) -> Standing:
    if standing.state != "open":
        return standing
    if side.name in position.conceded:
        return replace(standing, state="failed")
    scenario = position.scenario
    due = moment == "fight over" or (moment == "turn over" and position.turn >= last_turn(scenario, goal))
    if goal.kind == "points":
        return Standing(_on_points(position, side, goal, due))
    fates, needed = [position.fates[u] for u in subjects(scenario, side, goal)], units_needed(scenario, side, goal)
    newly = (fate.id for fate in fates if fate.id not in standing.counted and _counts(position, goal, fate))
    counted = (*standing.counted, *newly)
    left = [fate for fate in fates if not fate.gone and fate.id not in counted]
    if len(counted) >= needed:
        return Standing("met", counted)
    if len(counted) + len(left) < needed:
        return Standing("failed", counted)
    if not due:
        return Standing("open", counted)
    # With nobody left to stop them, the survivors would do all that is asked of their own units.
    met = goal.kind != "destroy" if moment == "fight over" else _holding(position, side, goal, left) >= needed
    return Standing("met" if met else "failed", counted)


def _on_points(position: Position, side: Side, goal: Goal, due: bool) -> GoalState:
    if not goal.count and not due:
        return "open"
    own = score(position, side.team, goal.units).points
    if goal.count:
        return "met" if own >= goal.count else "failed" if due else "open"
    rival = max(score(position, team).points for team in position.teams if team != side.team)
    return "met" if percent(own, rival) >= WINNING_PERCENT else "failed"


def _counts(position: Position, goal: Goal, fate: Fate) -> bool:
    """Whether the unit has now been destroyed, brought in or got away as the goal asks."""
    wanted = {"destroy": Status.DESTROYED, "escort": Status.ACTIVE, "escape": Status.DISENGAGED}.get(goal.kind)
    withdrew = goal.kind == "escape" and fate.side in position.conceded
    return fate.status is wanted and fate.inside(goal.zone) and not withdrew


def _holding(position: Position, side: Side, goal: Goal, left: list[Fate]) -> int:
    """How many units count for a goal that is judged only when its time is up."""

    def there(fate: Fate) -> bool:
        return goal.zone is None or (fate.status is Status.ACTIVE and fate.inside(goal.zone))

    enemies = (fate for fate in position.fates.values() if position.team_of(fate) != side.team)
    if goal.kind == "survive" or (goal.kind == "hold" and not any(map(there, enemies))):
        return sum(map(there, left))
    return 0
