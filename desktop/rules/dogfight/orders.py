"""What players are asked in a dogfight, and what they can order."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from desktop.battle.records import Decision, Order
from desktop.rules.dogfight.world import Habits, Part, Path, Plan, Skill
from desktop.space.plane import Pose
from ship_sheets.condition import Condition


@dataclass(frozen=True)
class Shot:
    unit: str
    gun: str
    target: str
    # By place in the crew; None for the best who is free, and the pilot last.
    gunner: int | None = None


@dataclass(frozen=True)
class InitiativeDecision(Decision):
    """Answered by `GoFirst`."""


@dataclass(frozen=True)
class PlanDecision(Decision):
    """Answered by `Declare`."""

    units: tuple[str, ...]


@dataclass(frozen=True)
class ActDecision(Decision):
    """Answered by `Move`, `Fire` or `Pass`. It is asked again while any of the side's ships can do more."""

    movers: tuple[str, ...]
    # Those of the movers that cannot put their move off to a later action.
    due: tuple[str, ...]
    shooters: tuple[str, ...]


@dataclass(frozen=True)
class DodgeDecision(Decision):
    """Answered by `ReactionDodge`."""

    shot: Shot


@dataclass(frozen=True)
class PointDecision(Decision):
    """Answered by `SpendPoint`. It is asked again after each point."""

    unit: str
    character: int
    skill: Skill
    total: int
    # The total that would do; None for a dodge, where more is always better.
    enough: int | None
    # How many more may be spent on this roll.
    points: int
    # The totals that would change something, each named for what it would do.
    aims: tuple[Part, ...] = ()
    # What a reaction dodge is against.
    shot: Shot | None = None
    # The totals that a thrifty player would spend points to reach.
    stakes: tuple[int, ...] = ()


@dataclass(frozen=True)
class GoFirst(Order):
    first: bool


@dataclass(frozen=True)
class Declare(Order):
    """A ship that is left out keeps to its usual plan."""

    plans: Mapping[str, Plan] = field(default_factory=dict)


@dataclass(frozen=True)
class Move(Order):
    unit: str
    speed: int
    path: Path
    # For an overshoot, the degrees of facing to change afterwards.
    overshoot: int | None = None


@dataclass(frozen=True)
class Fire(Order):
    """The shots are taken in order. One whose target has gone is not spent."""

    shots: tuple[Shot, ...]


@dataclass(frozen=True)
class Pass(Order):
    """The side does no more in this action. With `fly_on`, ships whose move is due hold their course."""

    fly_on: bool = False


@dataclass(frozen=True)
class ReactionDodge(Order):
    dodge: bool


@dataclass(frozen=True)
class SpendPoint(Order):
    spend: bool


@dataclass(frozen=True)
class SetHabits(Order):
    habits: Habits


@dataclass(frozen=True)
class OverridePosition(Order):
    unit: str
    pose: Pose
    # None leaves the speed level as it is.
    speed: int | None = None


@dataclass(frozen=True)
class OverrideDamage(Order):
    unit: str
    condition: Condition
    # Whether ionizations, frozen controls, slips and a spin are also ended.
    steady: bool = False
