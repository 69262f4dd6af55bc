"""The facts of a boarding action."""

from dataclasses import dataclass

from desktop.battle.records import Event
from desktop.dice.dice import Roll
from desktop.rules.boarding.orders import Move
from desktop.rules.boarding.world import Attack, Part, Stance
from desktop.rules.common.fates import Status
from desktop.space.grid import Point
from ship_sheets.personal.wounds import Wound


@dataclass(frozen=True)
class TurnBegan(Event):
    pass


@dataclass(frozen=True)
class PhaseBegan(Event):
    """Only for a phase in which something is done."""


@dataclass(frozen=True)
class Arrived(Event):
    unit: str
    at: Point


@dataclass(frozen=True)
class InitiativeRolled(Event):
    side: str
    roll: Roll


@dataclass(frozen=True)
class RolesChosen(Event):
    side: str
    mover: bool


@dataclass(frozen=True)
class Moved(Event):
    unit: str
    move: Move
    # From the start to the end.
    path: tuple[Point, ...]
    heading: float
    stance: Stance
    costs: tuple[Part, ...]
    # The vehicle that was driven, and the others in it.
    vehicle: str | None = None
    passengers: tuple[str, ...] = ()


@dataclass(frozen=True)
class DoorMoved(Event):
    unit: str
    door: str
    open: bool
    forced: bool = False


@dataclass(frozen=True)
class Rearmed(Event):
    unit: str


@dataclass(frozen=True)
class MeleeRolled(Event):
    unit: str
    roll: Roll
    capability: int


@dataclass(frozen=True)
class Attacked(Event):
    """One roll to hit."""

    attack: Attack
    melee: bool
    parts: tuple[Part, ...]
    chance: int
    roll: Roll

    @property
    def hit(self) -> bool:
        return self.roll.total <= self.chance


@dataclass(frozen=True)
class Lapsed(Event):
    """The target was down before the attack came. It costs no time and no round."""

    attack: Attack


@dataclass(frozen=True)
class Struck(Event):
    """Where a hit fell, and whether it went through. A roll is None where none was needed."""

    unit: str
    location: str
    location_roll: Roll | None
    armour_class: str
    needs: int
    roll: Roll | None
    penetrated: bool


@dataclass(frozen=True)
class Wounded(Event):
    unit: str
    wound: Wound
    roll: Roll
    factor: int
    points_roll: Roll
    # What remains of the Damage Factor.
    left: int


@dataclass(frozen=True)
class ShockRolled(Event):
    unit: str
    roll: Roll
    needs: int


@dataclass(frozen=True)
class LeftPlay(Event):
    unit: str
    status: Status
    cause: str
