"""What happens in a chase, with the dice."""

from dataclasses import dataclass
from typing import ClassVar

from desktop.battle.records import Event
from desktop.dice.wild import CodeRoll
from desktop.rules.chase.world import Attack, Damage, Declaration, Result, System
from desktop.rules.common.fates import Status
from desktop.scenario.scenario import Band


@dataclass(frozen=True)
class RoundBegan(Event):
    pass


@dataclass(frozen=True)
class Arrived(Event):
    unit: str


@dataclass(frozen=True)
class Joined(Event):
    unit: str
    target: str
    range: Band
    # The lone ship that the target breaks off from.
    drawn_from: str | None = None


@dataclass(frozen=True)
class StoodBy(Event):
    unit: str


@dataclass(frozen=True)
class DeclaredInSecret(Event):
    unit: str


@dataclass(frozen=True)
class Declared(Event):
    unit: str
    declaration: Declaration
    reveals: ClassVar[bool] = True


@dataclass(frozen=True)
class Idled(Event):
    """A ship has nothing to declare."""

    unit: str
    damage: Damage


@dataclass(frozen=True)
class SpeedRolled(Event):
    unit: str
    roll: CodeRoll
    pushed: bool


@dataclass(frozen=True)
class RangeSettled(Event):
    unit: str
    enemy: str
    before: Band
    # None is past long range.
    after: Band | None
    rolled: bool = False
    # Of the roll; None for a tie.
    winner: str | None = None


@dataclass(frozen=True)
class SegmentBegan(Event):
    pass


@dataclass(frozen=True)
class ShotLapsed(Event):
    unit: str
    gun: str
    why: str


@dataclass(frozen=True)
class Evaded(Event):
    unit: str
    roll: CodeRoll
    piloting: bool


@dataclass(frozen=True)
class ShieldsRolled(Event):
    # With `shielded` as it came out.
    attack: Attack
    roll: CodeRoll
    difficulty: int


@dataclass(frozen=True)
class TorpedoStopped(Event):
    attack: Attack


@dataclass(frozen=True)
class Fired(Event):
    # With `hit` as it came out.
    attack: Attack
    roll: CodeRoll
    # The difficulty is the sum of these three. The target rolls Speed against torpedoes only.
    for_range: int
    evasion: int
    speed: CodeRoll | None = None

    @property
    def difficulty(self) -> int:
        return self.for_range + self.evasion + (self.speed.total if self.speed else 0)


@dataclass(frozen=True)
class Struck(Event):
    attack: Attack
    damage: CodeRoll
    hull: CodeRoll
    result: Result
    # The target, before and after.
    was: Damage
    now: Damage


@dataclass(frozen=True)
class SystemLost(Event):
    unit: str
    roll: CodeRoll
    system: System
    gun: str | None = None


@dataclass(frozen=True)
class LeftPlay(Event):
    unit: str
    status: Status
    cause: str
