"""What the players of an impulse battle are asked, and what they can order."""

from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from desktop.battle.records import Decision, Order
from desktop.rules.impulse.world import Breaks, Form, Manoeuvre, PlannedHet, Shot, Until
from desktop.space.altitude import Place
from ship_sheets.sheet import Damage


@dataclass(frozen=True)
class EnergyDecision(Decision):
    """Answered by `Allocate`, once for each unit, in any order."""

    units: tuple[str, ...]
    private: ClassVar[bool] = True


@dataclass(frozen=True)
class MoveDecision(Decision):
    """Answered by `Move`, or by `Advance` to follow the unit's course or waypoints, or else fly straight on."""

    unit: str
    options: tuple[Manoeuvre, ...]


@dataclass(frozen=True)
class HaltDecision(Decision):
    """A break condition holds. Answered by `Advance`, or after movement by `CallFire` or `Fire`."""

    reasons: tuple[str, ...]
    fire_step: bool
    # Only the give and take of a fight: a shot, a missile drawing near, a hit that the unit survived.
    routine: bool = False
    shared: ClassVar[bool] = True


@dataclass(frozen=True)
class ActivityDecision(Decision):
    """The chance to launch, land, lend and lay mines, for a side that never halts. Answered by `Proceed`."""


@dataclass(frozen=True)
class FireDecision(Decision):
    """Answered by `Fire`, with no shots to hold fire."""

    private: ClassVar[bool] = True


@dataclass(frozen=True)
class ShieldDecision(Decision):
    """Fire runs exactly through a corner. Answered by `PickShield`."""

    unit: str
    options: tuple[int, ...]


@dataclass(frozen=True)
class BoxDecision(Decision):
    """Answered by `PickBox`. The automatic choice is the first option."""

    unit: str
    cell: str
    options: tuple[str, ...]
    points_left: int


@dataclass(frozen=True)
class Allocate(Order):
    unit: str
    form: Form
    # Under preplotted movement: the turn's path. Where it runs out, the unit flies straight on.
    course: tuple[Manoeuvre, ...] = ()
    hard_turns: tuple[PlannedHet, ...] = ()


@dataclass(frozen=True)
class Proceed(Order):
    pass


@dataclass(frozen=True)
class Move(Order):
    unit: str
    manoeuvre: Manoeuvre


@dataclass(frozen=True)
class Advance(Order):
    until: Until = "needed"


@dataclass(frozen=True)
class CallFire(Order):
    """Start one secret round of fire for every side, saying nothing of one's own."""


@dataclass(frozen=True)
class Fire(Order):
    shots: tuple[Shot, ...] = ()


@dataclass(frozen=True)
class PickShield(Order):
    shield: int


@dataclass(frozen=True)
class PickBox(Order):
    """A system's name or a weapon's id."""

    box: str


@dataclass(frozen=True)
class SetCourse(Order):
    unit: str
    course: tuple[Manoeuvre, ...]


@dataclass(frozen=True)
class HighEnergyTurn(Order):
    """Turn to any facing at the unit's next place in the move order. No facing calls it off."""

    unit: str
    facing: int | None


@dataclass(frozen=True)
class SetErratic(Order):
    """Start or stop erratic manoeuvres at the end of the impulse."""

    unit: str
    on: bool


@dataclass(frozen=True)
class Tactical(Order):
    """Turn 60 degrees in place on the next impulse: −1 left, 1 right. 0 calls it off."""

    unit: str
    turn: int


@dataclass(frozen=True)
class EmergencyStop(Order):
    unit: str
    # The shield to reinforce with the energy saved; 0 for general reinforcement.
    shield: int = 0


@dataclass(frozen=True)
class UseReserve(Order):
    """Add battery energy to a line of the form, in the middle of the turn."""

    unit: str
    line: str
    amount: Fraction


@dataclass(frozen=True)
class Launch(Order):
    """Launch a missile at a target, or lay a mine, in the next activity step."""

    unit: str
    mount: str
    target: str = ""


@dataclass(frozen=True)
class LaunchCraft(Order):
    """Have these leave their bays as fast as the bays allow, or call that off."""

    units: tuple[str, ...]
    on: bool = True
    # Each forms up, as it is launched, on the first of them that is then in play and follows nobody.
    as_flight: bool = False


@dataclass(frozen=True)
class Land(Order):
    """Have these fly to a carrier and land. No carrier calls it off."""

    units: tuple[str, ...]
    carrier: str | None


@dataclass(frozen=True)
class Lend(Order):
    """Point a special sensor, counted from 1, at a friend, for this turn and later ones."""

    unit: str
    sensor: int
    to: str | None


@dataclass(frozen=True)
class FormUp(Order):
    """Have these keep their present places about a leader. No leader frees them."""

    units: tuple[str, ...]
    leader: str | None


@dataclass(frozen=True)
class Delegate(Order):
    """Hand units to the computer, or take them back."""

    units: tuple[str, ...]
    on: bool


@dataclass(frozen=True)
class SetBreaks(Order):
    breaks: Breaks | None


@dataclass(frozen=True)
class PickOwnDamage(Order):
    on: bool


@dataclass(frozen=True)
class OverridePosition(Order):
    unit: str
    place: Place
    facing: int


@dataclass(frozen=True)
class OverrideDamage(Order):
    unit: str
    damage: Damage
