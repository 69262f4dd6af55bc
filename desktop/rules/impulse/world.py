"""Everything that changes in an impulse battle."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from typing import Literal, NamedTuple

from desktop.battle.records import Time
from desktop.scenario.scenario import Scenario
from desktop.space.altitude import Place
from desktop.space.hexes import Hex
from ship_sheets.design import SHIELDS, Design
from ship_sheets.energy import NONE
from ship_sheets.sheet import Sheet
from ship_sheets.systems import System

IMPULSES = 32

# An energy form: the amount on each line that is not blank. A switch that is on is 1.
Form = Mapping[str, Fraction]
Mode = Literal["standard", "overload", "proximity", "low power"]
Until = Literal["needed", "next impulse", "turn end"]
GoalState = Literal["open", "met", "failed"]


def clock(time: Time) -> int:
    """Impulses since the battle began, for delays that run over the end of a turn."""
    return (time.turn - 1) * IMPULSES + time.impulse


def time_at(impulses: int) -> Time:
    turn, impulse = divmod(impulses - 1, IMPULSES)
    return Time(turn + 1, impulse + 1)


class Status(StrEnum):
    WAITING = "yet to arrive"
    ACTIVE = "in play"
    DISENGAGED = "disengaged"
    DESTROYED = "destroyed"


class Manoeuvre(StrEnum):
    AHEAD = "ahead"
    TURN_LEFT = "turn left"
    TURN_RIGHT = "turn right"
    SLIP_LEFT = "slip left"
    SLIP_RIGHT = "slip right"
    CLIMB = "climb"
    DIVE = "dive"
    SLANT_UP = "ahead and up"
    SLANT_DOWN = "ahead and down"
    HOLD = "hold at the edge"


class Flight(NamedTuple):
    """Where a unit is, and what its last steps allow it to do next."""

    hex: Hex
    level: int
    facing: int
    straight: int = 0
    slipped: bool = False
    climbed: bool = False

    @property
    def place(self) -> Place:
        return Place(self.hex, self.level)


@dataclass(frozen=True)
class Shot:
    unit: str
    mount: str
    target: str
    mode: Mode = "standard"


@dataclass(frozen=True)
class Tube:
    """A heavy weapon's charge."""

    turns_armed: int = 0
    overload: Fraction = NONE


@dataclass(frozen=True)
class PlannedHet:
    facing: int
    at: int


@dataclass(frozen=True)
class Secrets:
    """All that only a unit's own side may know. Another side's view holds a blank one."""

    form: Form | None = None
    # The phasers' charge, or a small craft's energy for its lasers.
    capacitor: Fraction = NONE
    batteries: Fraction = NONE
    tubes: Mapping[str, Tube] = field(default_factory=dict)
    general: int = 0
    specific: tuple[int, ...] = (0,) * SHIELDS
    hets_paid: int = 0
    het: PlannedHet | None = None
    wants_erratic: bool = False
    course: tuple[Manoeuvre, ...] = ()
    # Flying straight on for the rest of the turn without being asked.
    coasting: bool = False
    chosen_move: Manoeuvre | None = None
    chosen_shots: tuple[Shot, ...] = ()

    def paid(self, line: str) -> Fraction:
        return self.form.get(line, NONE) if self.form else NONE


@dataclass(frozen=True)
class Ship:
    id: str
    name: str
    side: str
    sheet: Sheet
    flight: Flight
    status: Status = Status.ACTIVE
    secrets: Secrets = field(default_factory=Secrets)

    # Announced each turn.
    speed: int = 0
    paid_speed: int = 0
    turbos: bool = False
    disengaging: bool = False
    fire_control: bool = False
    lock_on: bool = False
    ecm: int = 0
    eccm: int = 0
    shields_up: tuple[int, ...] = (0,) * SHIELDS
    # With one of three crew left: flying straight to shoot well, or manoeuvring and shooting badly.
    lone_crew: Literal["straight", "manoeuvring"] | None = None

    # The record so far. Times are on the battle's clock.
    came_from: Hex | None = None
    arrival: int = 0
    erratic: bool = False
    erratic_started: int = 0
    hets: int = 0
    last_het: int | None = None
    breakdowns: int = 0
    stopped_until: int = 0
    silent_until: int = 0
    last_fired: Mapping[str, int] = field(default_factory=dict)
    weapon_hits: Mapping[str, int] = field(default_factory=dict)
    left_on_turn: int | None = None
    # The index of the next of its waypoints.
    waypoint: int = 0
    # Shield boxes that have power, but that a nebula keeps down.
    shields_held: tuple[int, ...] = (0,) * SHIELDS
    # The damage that each side has done to it.
    harmed_by: Mapping[str, int] = field(default_factory=dict)

    @property
    def design(self) -> Design:
        return self.sheet.design

    @property
    def place(self) -> Place:
        return self.flight.place

    @property
    def active(self) -> bool:
        return self.status is Status.ACTIVE

    @property
    def gone(self) -> bool:
        return self.status in (Status.DESTROYED, Status.DISENGAGED)

    @property
    def nimble(self) -> bool:
        return self.design.nimble and not self.breakdowns

    @property
    def short_handed(self) -> bool:
        return self.design.count(System.CREW) >= 3 and self.sheet.left(System.CREW) == 1

    def speed_at(self, now: int) -> int:
        return 0 if now < self.stopped_until else self.speed

    def with_secrets(self, **changes: object) -> "Ship":
        return replace(self, secrets=replace(self.secrets, **changes))  # type: ignore[arg-type]


@dataclass(frozen=True)
class Breaks:
    """When Advance stops for a side. Each looks at public facts only, so a stop gives nothing away."""

    # An enemy comes within this range.
    within: int | None = None
    # A weapon bears on an enemy within this range, and the shot is better than it was an impulse ago.
    in_arc: int | None = 8
    damage: bool = True


@dataclass(frozen=True)
class Pace:
    """A side's standing orders on when it is asked, and what it saw on the last impulse."""

    # A side with no break conditions never halts, and is asked about every chance to fire.
    breaks: Breaks | None = None
    picks_damage: bool = False
    nearest_enemy: int | None = None
    best_shots: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Hit:
    """Damage on its way to a target, until every weapon of the step has fired."""

    # The unit that fired; None for terrain, whose hits come with their shield and bearing.
    source: str | None
    target: str
    damage: int
    shield: int | None = None
    bearing: int | None = None
    # Whether it destroys the target whatever the damage.
    fatal: bool = False


@dataclass(frozen=True)
class Standing:
    """How a goal stands. Once met or failed, it stays so."""

    state: GoalState = "open"
    # The units that have been destroyed, brought in or got away as the goal asks.
    counted: tuple[str, ...] = ()


@dataclass(frozen=True)
class World:
    time: Time
    ships: Mapping[str, Ship]
    pace: Mapping[str, Pace]
    until: Until = "needed"
    hits: tuple[Hit, ...] = ()
    # The units struck on this impulse, and whether a player called a round of fire on it.
    struck: tuple[str, ...] = ()
    fire_called: bool = False
    # How many groups of units have moved, which tells who reached a hex later.
    moves_made: int = 0
    conceded: tuple[str, ...] = ()
    # The units that have moved among asteroids or into a mine's zone on this impulse, and have yet to roll.
    in_danger: tuple[str, ...] = ()
    spent_mines: tuple[str, ...] = ()
    # For each side, in the order of its goals. A side is missing until one of its goals has changed.
    goals: Mapping[str, tuple[Standing, ...]] = field(default_factory=dict)

    @property
    def now(self) -> int:
        return clock(self.time)

    def active(self, side: str | None = None) -> Iterator[Ship]:
        return (ship for ship in self.ships.values() if ship.active and side in (None, ship.side))

    def enemies(self, scenario: Scenario, side: str) -> list[Ship]:
        return [ship for ship in self.active() if scenario.hostile(side, ship.side)]
