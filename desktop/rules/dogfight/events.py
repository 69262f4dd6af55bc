"""What happens in a dogfight. A roll is a field of its event, which is where a game master finds it."""

from collections.abc import Mapping
from dataclasses import dataclass

from desktop.battle.records import Event
from desktop.dice.dice import Roll
from desktop.dice.wild import CodeRoll
from desktop.rules.common.fates import Status
from desktop.rules.dogfight.world import Part, Path, Plan, Skill
from desktop.space.plane import Pose
from ship_sheets.craft import Arc


@dataclass(frozen=True)
class RoundBegan(Event):
    pass


@dataclass(frozen=True)
class ActionBegan(Event):
    pass


@dataclass(frozen=True)
class Arrived(Event):
    unit: str
    pose: Pose


@dataclass(frozen=True)
class PerceptionRolled(Event):
    side: str
    roll: CodeRoll


@dataclass(frozen=True)
class OrderSettled(Event):
    # None if no side had a ship under control.
    chooser: str | None
    order: tuple[str, ...]


@dataclass(frozen=True)
class Declared(Event):
    unit: str
    plan: Plan


@dataclass(frozen=True)
class Rolled(Event):
    unit: str
    character: int
    skill: Skill
    roll: CodeRoll
    # A dodge or a hull roll has none.
    parts: tuple[Part, ...] = ()

    @property
    def difficulty(self) -> int | None:
        return sum(part.amount for part in self.parts) if self.parts else None


@dataclass(frozen=True)
class PointSpent(Event):
    unit: str
    character: int
    roll: CodeRoll
    total: int


@dataclass(frozen=True)
class Dodged(Event):
    unit: str
    total: int
    full: bool
    against_larger: CodeRoll | None = None


@dataclass(frozen=True)
class ShieldsSet(Event):
    unit: str
    # Empty if the roll failed.
    shares: Mapping[Arc, int]


@dataclass(frozen=True)
class ControlLost(Event):
    unit: str
    # A slight slip, a slip, a spin or a collision.
    result: str
    missed_by: int


@dataclass(frozen=True)
class Recovered(Event):
    unit: str
    regained: bool


@dataclass(frozen=True)
class FellShort(Event):
    """Turbos or braking flaps did less than was asked."""

    unit: str
    speed: int


@dataclass(frozen=True)
class Drifted(Event):
    unit: str
    distance: Roll
    turn: Roll


@dataclass(frozen=True)
class Moved(Event):
    unit: str
    speed: int
    path: Path
    start: Pose
    end: Pose
    # How much of the path was flown.
    share: float = 1.0
    held_at_edge: bool = False


@dataclass(frozen=True)
class Overshot(Event):
    unit: str
    facing: int
    # Those that must now fly past before they fire.
    pursuers: tuple[str, ...]


@dataclass(frozen=True)
class Collided(Event):
    unit: str
    # The other ship's, body's or field's name.
    obstacle: str
    angle: str


@dataclass(frozen=True)
class MineStruck(Event):
    unit: str
    mine: str
    size: str


@dataclass(frozen=True)
class Fired(Event):
    unit: str
    gun: str
    target: str
    range: int


@dataclass(frozen=True)
class Missed(Event):
    unit: str
    target: str


@dataclass(frozen=True)
class Hit(Event):
    unit: str
    target: str
    arc: Arc
    # Only for a shot from straight above or below.
    arc_roll: Roll | None = None


@dataclass(frozen=True)
class DamageRolled(Event):
    # The ship that is struck.
    unit: str
    roll: CodeRoll


@dataclass(frozen=True)
class Damaged(Event):
    unit: str
    margin: int
    result: str


@dataclass(frozen=True)
class Harmed(Event):
    """One effect of damage, in words that follow the ship's name."""

    unit: str
    text: str
    # On the damage table; and for which gun, or how many rounds.
    roll: Roll | None = None
    detail: Roll | None = None


@dataclass(frozen=True)
class LeftPlay(Event):
    unit: str
    status: Status
    cause: str
