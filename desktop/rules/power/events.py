"""What happens in a power battle, with the dice and the numbers needed."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from desktop.battle.records import Event
from desktop.dice.dice import Roll
from desktop.rules.common.fates import Status
from desktop.rules.power.world import Allocation, Flight, Hit, Location, Modifier, Path, Reading
from desktop.space.altitude import Place


@dataclass(frozen=True)
class TurnBegan(Event):
    pass


@dataclass(frozen=True)
class PhaseBegan(Event):
    pass


@dataclass(frozen=True)
class Arrived(Event):
    unit: str
    place: Place


@dataclass(frozen=True)
class Allocated(Event):
    """Its side's secret."""

    unit: str
    allocation: Allocation


@dataclass(frozen=True)
class TieRolled(Event):
    side: str
    roll: Roll


@dataclass(frozen=True)
class OrderSet(Event):
    """Each ship's movement points, in the order of moving."""

    points: tuple[tuple[str, int], ...]
    reveals: ClassVar[bool] = True


@dataclass(frozen=True)
class LockTried(Event):
    unit: str
    target: str
    roll: Roll
    needed: int
    modifiers: tuple[Modifier, ...]


@dataclass(frozen=True)
class Sensed(Event):
    """The asking side's secret."""

    reading: Reading


@dataclass(frozen=True)
class Moved(Event):
    unit: str
    path: Path
    # Where it started, and where each step led.
    flights: tuple[Flight, ...]


@dataclass(frozen=True)
class AsteroidsRolled(Event):
    unit: str
    place: Place
    roll: Roll
    needed: int


@dataclass(frozen=True)
class MineTried(Event):
    unit: str
    mine: str
    place: Place
    roll: Roll
    needed: int


@dataclass(frozen=True)
class FireRevealed(Event):
    """Every side that could fire has chosen."""

    shots: int
    reveals: ClassVar[bool] = True


class ShotResult(NamedTuple):
    weapon: int
    power: int
    needed: int
    # What it did; 0 for a miss.
    damage: int


@dataclass(frozen=True)
class Fired(Event):
    """One ship's weapons at one target. The roll has a die for each, in order."""

    unit: str
    target: str
    range: int
    modifiers: tuple[Modifier, ...]
    roll: Roll
    shots: tuple[ShotResult, ...]


@dataclass(frozen=True)
class ShieldFound(Event):
    unit: str
    among: tuple[int, ...]
    roll: Roll
    shield: int


@dataclass(frozen=True)
class Struck(Event):
    hit: Hit
    absorbed: int


class Harm(NamedTuple):
    """What one hit inside the shields did."""

    location: Location
    # The key of the system that it put out.
    system: str | None = None
    power: int = 0
    superstructure: int = 0
    casualties: int = 0


@dataclass(frozen=True)
class Damaged(Event):
    unit: str
    shield: int
    damage: int
    roll: Roll
    harm: Harm


@dataclass(frozen=True)
class ExplosionRolled(Event):
    unit: str
    place: Place
    roll: Roll
    needed: int


@dataclass(frozen=True)
class RepairTried(Event):
    unit: str
    system: str
    roll: Roll
    needed: int
    modifiers: tuple[Modifier, ...]


@dataclass(frozen=True)
class LeftPlay(Event):
    unit: str
    status: Status
    # Words that follow its name.
    cause: str
