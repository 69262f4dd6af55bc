"""What the players are asked, and what they can order."""

from dataclasses import dataclass

from desktop.battle.records import Decision, Order
from desktop.rules.boarding.world import Attack, Gait, Habits, Stance
from desktop.space.grid import Point
from ship_sheets.personal.wounds import Injuries


@dataclass(frozen=True)
class InitiativeDecision(Decision):
    """Answered by `ChooseRole`."""


@dataclass(frozen=True)
class MoveDecision(Decision):
    """Answered by `Advance`. `units` are those with time left."""

    units: tuple[str, ...]


@dataclass(frozen=True)
class FireDecision(Decision):
    """Answered by `Fire`. `units` are those with a shot. Covering fire is only at those who have just moved."""

    units: tuple[str, ...]
    covering: bool


@dataclass(frozen=True)
class MeleeDecision(Decision):
    """Answered by `Strike`. `units` are those who have an enemy within reach."""

    units: tuple[str, ...]


@dataclass(frozen=True)
class ChooseRole(Order):
    mover: bool


@dataclass(frozen=True)
class Move:
    """What one character does, in the order of these fields. One in a vehicle drives it, unless it leaves first."""

    unit: str
    # The points after the start. Doors on the way are opened, and low cover is climbed.
    path: tuple[Point, ...] = ()
    gait: Gait = "walk"
    # The stance to end in; None for that of the gait.
    stance: Stance | None = None
    face: float | None = None
    # The ids of doors within reach of the end, to open if shut and shut if open.
    doors: tuple[str, ...] = ()
    # The id of a vehicle within reach of the end.
    enter: str | None = None
    # Get out of the vehicle before all else.
    leave: bool = False
    # Quit the battle by an exit edge within reach of the end.
    withdraw: bool = False


@dataclass(frozen=True)
class Advance(Order):
    """Moves, made one after another. Unless `done`, the side may then move again with the seconds that are left."""

    moves: tuple[Move, ...] = ()
    done: bool = True


@dataclass(frozen=True)
class Fire(Order):
    """All of a side's fire in this phase. With no shots, it holds its fire."""

    shots: tuple[Attack, ...] = ()


@dataclass(frozen=True)
class Strike(Order):
    """Those who are left out strike their best blow."""

    blows: tuple[Attack, ...] = ()


@dataclass(frozen=True)
class SetHabits(Order):
    habits: Habits


@dataclass(frozen=True)
class OverridePosition(Order):
    unit: str
    at: Point
    heading: float | None = None
    stance: Stance | None = None


@dataclass(frozen=True)
class OverrideWounds(Order):
    """It can also bring back one who is out of action. `steady` ends shock and returns a dropped weapon."""

    unit: str
    injuries: Injuries
    steady: bool = False


@dataclass(frozen=True)
class OverrideDoor(Order):
    door: str
    # "open", "shut" or "locked".
    state: str
