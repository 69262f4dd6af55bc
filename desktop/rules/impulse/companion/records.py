"""What the players at a table are asked, what they enter, and the facts that only a companion logs."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from desktop.battle.records import Decision, Event, Order
from desktop.rules.impulse.orders import HaltDecision
from desktop.rules.impulse.world import Mode, Status


@dataclass(frozen=True)
class EntryDecision(HaltDecision):
    """The chart waits. Answered by `Advance`, `TakeVolleys`, `SpendWeapons` or `BringIn`."""


@dataclass(frozen=True)
class SpeedsDecision(Decision):
    """Answered by `CallSpeeds`, once every secret form is in."""

    units: tuple[str, ...]
    shared: ClassVar[bool] = True


class Call(NamedTuple):
    """What a ship announces from its paper form. The speed is the one paid for, before turbos."""

    unit: str
    speed: int
    turbos: bool = False
    ecm: int = 0
    eccm: int = 0


class Strike(NamedTuple):
    """One volley, as the players enter it."""

    unit: str
    damage: int
    shield: int | None = None
    # Whether it is past the shields and armour already.
    internal: bool = False


@dataclass(frozen=True)
class KeepOnPaper(Order):
    """From now on these units' forms are on paper, or with `on` false are filled in here."""

    units: tuple[str, ...]
    on: bool = True


@dataclass(frozen=True)
class CallSpeeds(Order):
    calls: tuple[Call, ...]


@dataclass(frozen=True)
class CallNewSpeed(Order):
    """A ship whose form is on paper changes speed from the next impulse."""

    unit: str
    speed: int


@dataclass(frozen=True)
class TakeVolleys(Order):
    strikes: tuple[Strike, ...]


@dataclass(frozen=True)
class SpendWeapons(Order):
    """Mark weapons as fired. With a range, the shots are rolled too."""

    unit: str
    mounts: tuple[str, ...]
    # For those of the weapons that can fire so. The others fire as they are armed.
    mode: Mode | None = None
    range: int | None = None
    # None for a target that has no sheet here, whose ECM must then be given.
    target: str | None = None
    ecm: int = 0


@dataclass(frozen=True)
class BringIn(Order):
    """A reserve arrives, or a craft is launched. Its form is on paper until the players say otherwise."""

    call: Call


@dataclass(frozen=True)
class TakeOut(Order):
    unit: str
    status: Status


@dataclass(frozen=True)
class DeclareResult(Order):
    # A side's or alliance's name; None for a draw.
    winner: str | None


@dataclass(frozen=True)
class MovesDue(Event):
    """These units move now, at once."""

    units: tuple[str, ...]


@dataclass(frozen=True)
class WeaponsSpent(Event):
    unit: str
    weapons: tuple[str, ...]


@dataclass(frozen=True)
class ShotsAddedUp(Event):
    unit: str
    target: str
    damage: int
    feedback: int
    # What destroys the target outright, if anything does.
    fatal: str = ""


@dataclass(frozen=True)
class BlewUp(Event):
    unit: str
    strength: int


@dataclass(frozen=True)
class SheetMarked(Event):
    text: str


@dataclass(frozen=True)
class FormsMoved(Event):
    units: tuple[str, ...]
    to_paper: bool
