"""The facts of an impulse battle."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from desktop.battle.records import Event
from desktop.dice.dice import Roll
from desktop.rules.impulse.world import Flight, Form, LiveMine, Manoeuvre, Shot, Status
from desktop.space.altitude import Place


class Modifier(NamedTuple):
    reason: str
    amount: int


@dataclass(frozen=True)
class Solution:
    """All that bears on fire from one unit at another, whichever weapon fires."""

    range: int
    lock_on: bool
    scanner: int
    effective_range: int
    ecm: tuple[Modifier, ...]
    eccm: int
    shift: int
    penalties: tuple[Modifier, ...]

    @property
    def die_modifier(self) -> int:
        return self.shift + sum(penalty.amount for penalty in self.penalties) if self.penalties else self.shift


@dataclass(frozen=True)
class TurnBegan(Event):
    pass


@dataclass(frozen=True)
class Arrived(Event):
    unit: str
    flight: Flight


@dataclass(frozen=True)
class FormFiled(Event):
    unit: str
    form: Form


@dataclass(frozen=True)
class Announced(Event):
    unit: str
    speed: int
    turbos: bool
    ecm: int
    eccm: int
    notes: tuple[str, ...]
    reveals: ClassVar[bool] = True


@dataclass(frozen=True)
class LockOnTried(Event):
    unit: str
    rating: int
    # None when the rating leaves nothing to chance.
    roll: Roll | None
    locked: bool


@dataclass(frozen=True)
class Moved(Event):
    unit: str
    manoeuvre: Manoeuvre
    start: Flight
    end: Flight


@dataclass(frozen=True)
class MovedAsPlotted(Moved):
    """A step of a path that was secret until now."""

    reveals: ClassVar[bool] = True


@dataclass(frozen=True)
class TurnedHard(Event):
    unit: str
    facing: int
    roll: Roll | None
    modifiers: tuple[Modifier, ...]
    rating: int
    broke_down: bool
    reveals: ClassVar[bool] = True


@dataclass(frozen=True)
class TurnedInPlace(Event):
    unit: str
    flight: Flight
    reveals: ClassVar[bool] = True


@dataclass(frozen=True)
class SpeedChanged(Event):
    unit: str
    speed: int
    reveals: ClassVar[bool] = True


@dataclass(frozen=True)
class BrokeDown(Event):
    unit: str
    roll: Roll
    facing: int
    warp_lost: int


@dataclass(frozen=True)
class ErraticChanged(Event):
    unit: str
    on: bool
    reveals: ClassVar[bool] = True


@dataclass(frozen=True)
class FireHeld(Event):
    """A round of fire was called, and nobody fired."""

    reveals: ClassVar[bool] = True


@dataclass(frozen=True)
class Fired(Event):
    shot: Shot
    weapon: str
    family: str
    solution: Solution
    roll: Roll
    # The number to roll on or under; None for a weapon that reads its damage off the die.
    needed: int | None
    damage: int
    feedback: int


@dataclass(frozen=True)
class ShieldFound(Event):
    """The line of fire alone did not settle which shield is struck."""

    unit: str
    shield: int
    roll: Roll | None


@dataclass(frozen=True)
class VolleyLanded(Event):
    unit: str
    # None for a unit with no shields.
    shield: int | None
    damage: int
    general: int
    specific: int
    boxes: int
    armour: int
    internals: int
    # The points that battery energy stopped, and what the damage was multiplied by.
    reserve: int = 0
    multiplier: int = 1


@dataclass(frozen=True)
class BoxHit(Event):
    unit: str
    roll: Roll
    cell: str
    # What was lost, as the sheet names it; None when no excess damage box was left.
    box: str | None


@dataclass(frozen=True)
class TurbosLost(Event):
    unit: str
    speed: int


@dataclass(frozen=True)
class Crippled(Event):
    unit: str


@dataclass(frozen=True)
class LeftPlay(Event):
    unit: str
    status: Status
    cause: str


@dataclass(frozen=True)
class Exploded(Event):
    unit: str
    place: Place
    damage: int
    caught: tuple[str, ...]


@dataclass(frozen=True)
class DamageRolled(Event):
    unit: str
    # The row of the random damage table.
    hit: str
    roll: Roll
    plus: int


@dataclass(frozen=True)
class DisengagementFailed(Event):
    unit: str
    warp: int
    needed: int


@dataclass(frozen=True)
class ShieldMended(Event):
    unit: str
    shield: int
    boxes: int


@dataclass(frozen=True)
class AsteroidsRolled(Event):
    unit: str
    place: Place
    speed: int
    roll: Roll
    modifiers: tuple[Modifier, ...]
    # The least that does damage, after modifiers.
    needed: int
    damage: int


@dataclass(frozen=True)
class MineTried(Event):
    unit: str
    mine: LiveMine
    speed: int
    erratic: bool
    # None when every face would set it off.
    roll: Roll | None
    # It goes off on this or under.
    needed: int
    set_off: bool


@dataclass(frozen=True)
class MineExploded(Event):
    mine: LiveMine
    damage: int
    caught: tuple[str, ...]


@dataclass(frozen=True)
class NebulaCrossed(Event):
    unit: str
    inside: bool


@dataclass(frozen=True)
class WaypointReached(Event):
    unit: str
    # Counted from 0.
    waypoint: int
    place: Place
