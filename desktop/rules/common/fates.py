"""A battle as goals and victory points see it, whatever its rules."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from desktop.scenario.scenario import Scenario

GoalState = Literal["open", "met", "failed"]


class Status(StrEnum):
    WAITING = "yet to arrive"
    ACTIVE = "in play"
    DISENGAGED = "disengaged"
    DESTROYED = "destroyed"


@dataclass(frozen=True)
class Standing:
    """How a goal stands. Once met or failed, it stays so."""

    state: GoalState = "open"
    # The units that have been destroyed, brought in or got away as the goal asks.
    counted: tuple[str, ...] = ()


# For each side, in the order of its goals. A side is missing until one of its goals has changed.
Standings = Mapping[str, tuple[Standing, ...]]


@dataclass(frozen=True)
class Fate:
    """What has become of one unit so far."""

    id: str
    name: str
    side: str
    points: int
    status: Status
    left_on_turn: int | None = None
    damaged: bool = False
    crippled: bool = False
    # How much harm each enemy side has done it, in any one measure.
    harmed_by: Mapping[str, int] = field(default_factory=dict)
    # The zones that it is in, or was last in.
    zones: Collection[str] = ()
    # A ship's own shuttle is worth no points and keeps nobody in the battle, but it does contest a zone.
    tender: bool = False
    # Whether it is no worse than it came to the battle, so that its damage earns nobody anything.
    as_it_came: bool = False

    @property
    def gone(self) -> bool:
        return self.status in (Status.DISENGAGED, Status.DESTROYED)

    def inside(self, zone: str | None) -> bool:
        return zone is None or zone in self.zones


@dataclass(frozen=True)
class Scoring:
    # The percent of an enemy's points for each result: damaged, crippled, disengaged or destroyed.
    shares: Mapping[str, int]
    # From the highest down, the percent of the rival's score that each level of victory needs.
    levels: tuple[tuple[int, str], ...]


@dataclass(frozen=True)
class Position:
    scenario: Scenario
    scoring: Scoring
    turn: int
    fates: Mapping[str, Fate]
    conceded: tuple[str, ...] = ()
    standings: Standings = field(default_factory=dict)

    @property
    def units(self) -> list[Fate]:
        return [fate for fate in self.fates.values() if not fate.tender]

    @property
    def teams(self) -> list[str]:
        return list(dict.fromkeys(side.team for side in self.scenario.sides))

    def team_of(self, fate: Fate) -> str:
        return self.scenario.side(fate.side).team


def craft_as_it_came(scenario: Scenario, unit: str, harmed_by: Mapping[str, int]) -> bool:
    came = scenario.placement(unit)
    return bool(came and came.condition and came.condition.level != "undamaged") and not any(harmed_by.values())
