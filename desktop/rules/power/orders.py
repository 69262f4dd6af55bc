"""What the players are asked, and what they may answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import ClassVar

from desktop.battle.records import Decision, Order
from desktop.rules.power.world import Path, Query, Routine, Shot
from desktop.space.altitude import Place
from ship_sheets.power_ship import PowerDamage

# The power on each line of a form, by the line's id. Empty lines are left out.
Form = Mapping[str, Fraction]


@dataclass(frozen=True)
class PowerDecision(Decision):
    """Answered by `Allocate`, once for each unit, in any order."""

    units: tuple[str, ...]
    private: ClassVar[bool] = True


@dataclass(frozen=True)
class SensorDecision(Decision):
    """Answered by one `Scan` for all the units."""

    units: tuple[str, ...]
    private: ClassVar[bool] = True


@dataclass(frozen=True)
class MoveDecision(Decision):
    """Answered by `Move`, with a step for each point."""

    unit: str
    points: int


@dataclass(frozen=True)
class FireDecision(Decision):
    """Answered by one `Fire` for all the units. They have a weapon that bears, whether or not it has power."""

    units: tuple[str, ...]
    private: ClassVar[bool] = True


@dataclass(frozen=True)
class RepairDecision(Decision):
    """Answered by one `Repair`. Each of the units has more than one system to choose from."""

    units: tuple[str, ...]


@dataclass(frozen=True)
class Allocate(Order):
    unit: str
    form: Form


@dataclass(frozen=True)
class Scan(Order):
    queries: tuple[Query, ...] = ()


@dataclass(frozen=True)
class Move(Order):
    unit: str
    path: Path


@dataclass(frozen=True)
class Fire(Order):
    shots: tuple[Shot, ...] = ()


@dataclass(frozen=True)
class Repair(Order):
    # For each unit, the key of a system. One that is left out works on what is most urgent.
    jobs: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class SetRoutine(Order):
    routine: Routine


@dataclass(frozen=True)
class OverridePosition(Order):
    unit: str
    place: Place
    facing: int


@dataclass(frozen=True)
class OverrideDamage(Order):
    unit: str
    damage: PowerDamage
    # Whether it also gets over a hit on the bridge or on engineering.
    steady: bool = False
