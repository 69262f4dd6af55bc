"""The facts of the activity step, and of the seekers and mines that it lets loose."""

from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from desktop.battle.records import Event, Time
from desktop.dice.dice import Roll
from desktop.rules.impulse.world import Flight, LiveMine, Loan, Seeker


@dataclass(frozen=True)
class SeekerLaunched(Event):
    unit: str
    seeker: Seeker
    weapon: str
    reveals: ClassVar[bool] = True


@dataclass(frozen=True)
class SeekerHit(Event):
    unit: str
    damage: int
    points_left: int


@dataclass(frozen=True)
class SeekerLost(Event):
    unit: str
    # Words that follow its name.
    cause: str


@dataclass(frozen=True)
class SeekerStruck(Event):
    unit: str
    target: str
    shift: int
    # None when there is no shift, and so no face that would matter.
    roll: Roll | None
    warhead: int
    damage: int


@dataclass(frozen=True)
class MineLaid(Event):
    unit: str
    mine: LiveMine
    reveals: ClassVar[bool] = True


@dataclass(frozen=True)
class MineArmed(Event):
    mine: LiveMine


@dataclass(frozen=True)
class CraftLaunched(Event):
    unit: str
    carrier: str
    flight: Flight
    speed: int
    reveals: ClassVar[bool] = True


@dataclass(frozen=True)
class CraftLanded(Event):
    unit: str
    carrier: str


@dataclass(frozen=True)
class Rearmed(Event):
    unit: str


@dataclass(frozen=True)
class Lent(Event):
    """All that a unit now lends. With no loans, it has stopped."""

    unit: str
    loans: tuple[Loan, ...]
    reveals: ClassVar[bool] = True


@dataclass(frozen=True)
class StopAnnounced(Event):
    unit: str
    stops: Time
    reveals: ClassVar[bool] = True


@dataclass(frozen=True)
class Stopped(Event):
    unit: str
    until: Time


@dataclass(frozen=True)
class StopReinforced(Event):
    unit: str
    energy: int
    shield: int
    points: int


@dataclass(frozen=True)
class ReserveUsed(Event):
    unit: str
    line: str
    amount: Fraction


@dataclass(frozen=True)
class WarfareChanged(Event):
    unit: str
    ecm: int
    eccm: int
    reveals: ClassVar[bool] = True


@dataclass(frozen=True)
class OrderLapsed(Event):
    """An order that waited for its step could no longer be carried out."""

    unit: str
    reason: str


@dataclass(frozen=True)
class Delegated(Event):
    units: tuple[str, ...]
    on: bool
