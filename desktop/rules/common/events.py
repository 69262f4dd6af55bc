"""Events about goals and conceding, and their lines in the log."""

from dataclasses import dataclass

from desktop.battle.records import Event, LogLine
from desktop.rules.common.fates import GoalState
from desktop.scenario.goal_text import describe_goal
from desktop.scenario.scenario import Setup


@dataclass(frozen=True)
class GoalAdvanced(Event):
    side: str
    goal: int
    unit: str
    count: int
    needed: int


@dataclass(frozen=True)
class GoalSettled(Event):
    side: str
    goal: int
    state: GoalState


@dataclass(frozen=True)
class Conceded(Event):
    side: str


def describe_common_event(setup: Setup, event: Event) -> LogLine | None:
    def goal(side: str, index: int) -> str:
        return f"the goal “{describe_goal(setup.scenario, setup.scenario.side(side).goals[index])}”"

    match event:
        case GoalAdvanced(side, index, unit, count, needed):
            return LogLine(f"{setup.unit_names[unit]} makes {count} of {needed} for {goal(side, index)}.")
        case GoalSettled(side, index, state):
            return LogLine(f"{side} {'meets' if state == 'met' else 'fails'} {goal(side, index)}.", "alert")
        case Conceded(side):
            return LogLine(f"{side} concedes.", "alert")
    return None
