"""Everything that changes in an impulse battle."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from desktop.battle.copying import replace
from desktop.battle.records import Time
from desktop.rules.common.fates import Standings
from desktop.scenario.scenario import Scale, Scenario
from desktop.space.altitude import Place
from desktop.space.hexes import Hex
from ship_sheets.design import SHIELDS, Design, Mount
from ship_sheets.energy import NONE
from ship_sheets.sheet import Sheet
from ship_sheets.systems import System

IMPULSES = 32

# An energy form: the amount on each line that is not blank. A switch that is on is 1.
Form = Mapping[str, Fraction]
Mode = Literal["standard", "overload", "proximity", "low power"]
Until = Literal["needed", "next impulse", "turn end"]


def clock(time: Time) -> int:
    """Impulses since the battle began, for delays that run over the end of a turn."""
    return (time.turn - 1) * IMPULSES + time.impulse


def time_at(impulses: int) -> Time:
    turn, impulse = divmod(impulses - 1, IMPULSES)
    return Time(turn + 1, impulse + 1)


class Status(StrEnum):
    WAITING = "yet to arrive"
    DOCKED = "aboard"
    ACTIVE = "in play"
    DISENGAGED = "disengaged"
    DESTROYED = "destroyed"


# Looking a member up in its enum is slow.
_ACTIVE = Status.ACTIVE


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
    reverse: bool = False

    @property
    def place(self) -> Place:
        # Twice as fast as the named tuple's own constructor, and nothing is asked for more often.
        return tuple.__new__(Place, self[:2])

    @property
    def heading(self) -> int:
        """The way that it travels."""
        return (self.facing + 3 * self.reverse) % 6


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


class Station(NamedTuple):
    """A place in a formation: so far from the leader, whichever way it faces."""

    leader: str
    offset: Hex
    rise: int


class Loan(NamedTuple):
    """The electronic warfare that one special sensor is lending."""

    to: str
    ecm: int
    eccm: int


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
    # The course and these turns were written at allocation, and must be flown.
    plotted: bool = False
    hard_turns: tuple[PlannedHet, ...] = ()
    # It had a formation or a carrier to make for when the path was written.
    plot_follows: bool = False
    erratic_from_reserve: bool = False
    # Tactical manoeuvres: the one on order (−1 left, 1 right), and those still to be earned or used.
    tac: int = 0
    warp_tacs: int = 0
    tac_banked: bool = False
    impulse_tac: bool = False
    # What waits for the activity step. A mine has no target.
    launches: tuple[Shot, ...] = ()
    wants_launch: bool = False
    flight_mates: tuple[str, ...] = ()
    landing_on: str | None = None
    # The unit that each special sensor is to lend to, by the sensor's number.
    lending: Mapping[str, str] = field(default_factory=dict)
    wants_stop: bool = False
    # The shield that an emergency deceleration will reinforce; 0 for general reinforcement.
    stop_shield: int = 0

    def paid(self, line: str) -> Fraction:
        return self.form.get(line, NONE) if self.form else NONE


NO_SECRETS = Secrets()


@dataclass(frozen=True)
class Ship:
    id: str
    name: str
    side: str
    sheet: Sheet
    flight: Flight
    status: Status = Status.ACTIVE
    secrets: Secrets = field(default_factory=Secrets)

    # A large-scale unit has a sheet and an energy form, a mixed-scale one a sheet, a small-scale one neither.
    scale: Scale = "large"
    # What a fighter with no energy form fires, and the weapons that this stands for.
    flight_guns: Mount | None = None
    lasers: tuple[str, ...] = ()
    # A shuttle that comes with its ship, is worth no points and is in no goal.
    tender: bool = False
    # Whether its player has handed it to the computer.
    delegated: bool = False
    station: Station | None = None
    # From −1 for a green crew to 2 for an ace one.
    skill: int = 0
    commander: str = ""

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
    # The speeds that it has changed from this turn, each with the last impulse flown at it.
    earlier_speeds: tuple[tuple[int, int], ...] = ()
    stopping_at: int | None = None
    stopped_by: Literal["breakdown", "emergency deceleration"] = "breakdown"
    # A small-scale fighter on its last point, under that option.
    lamed: bool = False
    rounds_used: Mapping[str, int] = field(default_factory=dict)
    aboard: str | None = None
    launched_at: int | None = None
    landed_at: int = 0
    bay_uses: tuple[int, ...] = ()
    loans: tuple[Loan, ...] = ()
    lent_ecm: int = 0
    lent_eccm: int = 0

    @property
    def design(self) -> Design:
        return self.sheet.design

    @property
    def place(self) -> Place:
        return self.flight.place

    @property
    def active(self) -> bool:
        return self.status is _ACTIVE

    @property
    def gone(self) -> bool:
        return self.status in (Status.DESTROYED, Status.DISENGAGED)

    @property
    def nimble(self) -> bool:
        return self.design.nimble and not self.breakdowns

    @property
    def short_handed(self) -> bool:
        return self.design.count(System.CREW) >= 3 and self.sheet.left(System.CREW) == 1

    @property
    def has_form(self) -> bool:
        return self.scale == "large"

    @property
    def crippled(self) -> bool:
        return self.lamed if self.scale == "small" else self.sheet.crippled

    @property
    def has_turbos(self) -> bool:
        return bool(self.sheet.left(System.TURBO)) and not self.lamed

    @property
    def mounts(self) -> tuple[Mount, ...]:
        """Its weapons as they are fired, whether intact or not."""
        return self._as_fired(self.design.weapons)

    @property
    def weapons(self) -> tuple[Mount, ...]:
        """Its intact weapons, as they are fired."""
        return self._as_fired(self.sheet.weapons)

    def mount(self, mount_id: str) -> Mount | None:
        return next((mount for mount in self.mounts if mount.id == mount_id), None)

    def _as_fired(self, mounts: tuple[Mount, ...]) -> tuple[Mount, ...]:
        if self.flight_guns is None:
            return mounts
        others = tuple(mount for mount in mounts if mount.id not in self.lasers)
        return (self.flight_guns,) * (len(others) < len(mounts)) + others

    @cached_property
    def concealed(self) -> "Ship":
        """As the other sides see it. Kept, since most units are unchanged from one view to the next."""
        return replace(self, secrets=NO_SECRETS)

    def speed_at(self, now: int) -> int:
        return 0 if now < self.stopped_until else self.speed

    def with_secrets(self, **changes: object) -> "Ship":
        return replace(self, secrets=replace(self.secrets, **changes))  # type: ignore[arg-type]


SEEKER_PREFIX = "missile #"


def seeker_name(seeker_id: str) -> str:
    return f"Missile {seeker_id.removeprefix(SEEKER_PREFIX)}"


@dataclass(frozen=True)
class Seeker:
    id: str
    side: str
    weapon: str
    guide: str
    target: str
    flight: Flight
    speed: int
    expires: int
    arrival: int
    came_from: Hex | None = None
    damage: int = 0

    @property
    def name(self) -> str:
        return seeker_name(self.id)

    @property
    def place(self) -> Place:
        return self.flight.place


Target = Ship | Seeker


@dataclass(frozen=True)
class LiveMine:
    id: str
    place: Place
    size: Literal["small", "large"]
    # None for a mine that is part of the map.
    layer: str | None = None
    armed: bool = True


@dataclass(frozen=True)
class Breaks:
    """When Advance stops for a side. Each looks at public facts only, so a stop gives nothing away."""

    # An enemy comes within this range.
    within: int | None = None
    # A weapon bears on an enemy within this range, and the shot is better than it was an impulse ago.
    in_arc: int | None = 8
    damage: bool = True
    # An enemy missile is launched, or is about to strike.
    seekers: bool = True


@dataclass(frozen=True)
class Pace:
    """A side's standing orders on when it is asked, and what it saw on the last impulse."""

    # A side with no break conditions never halts, and is asked about every chance to fire.
    breaks: Breaks | None = None
    picks_damage: bool = False
    nearest_enemy: int | None = None
    best_shots: Mapping[str, int] = field(default_factory=dict)
    seeker_ranges: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Hit:
    """Damage on its way to a target, until every weapon of the step has fired."""

    # The unit that fired; None for anything else, whose hits come with their shield and bearing.
    source: str | None
    target: str
    damage: int
    shield: int | None = None
    bearing: int | None = None
    # What it is, if it destroys the target whatever the damage: “mine” or “rocket”.
    fatal: str = ""
    # The side whose missile or mine it is.
    side: str | None = None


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
    laid_mines: tuple[LiveMine, ...] = ()
    seekers: Mapping[str, Seeker] = field(default_factory=dict)
    # How many of each there have been, which numbers the next.
    seekers_launched: int = 0
    mines_laid: int = 0
    # The ships destroyed in this step, which explode once all its damage has landed.
    exploding: tuple[str, ...] = ()
    # For each side, in the order of its goals. A side is missing until one of its goals has changed.
    goals: Standings = field(default_factory=dict)

    @property
    def now(self) -> int:
        return clock(self.time)

    def active(self, side: str | None = None) -> Iterator[Ship]:
        return (ship for ship in self.ships.values() if ship.status is _ACTIVE and side in (None, ship.side))

    def enemies(self, scenario: Scenario, side: str) -> list[Ship]:
        hostile = {other for other in self.pace if other != side and scenario.hostile(side, other)}
        return [ship for ship in self.ships.values() if ship.side in hostile and ship.status is _ACTIVE]

    def enemy_seekers(self, scenario: Scenario, side: str) -> list[Seeker]:
        return [seeker for seeker in self.seekers.values() if scenario.hostile(side, seeker.side)]

    def targets(self, scenario: Scenario, side: str) -> list[Target]:
        return [*self.enemies(scenario, side), *self.enemy_seekers(scenario, side)]

    def target(self, target_id: str) -> Target | None:
        """A unit or seeker that is on the map."""
        ship = self.ships.get(target_id)
        return ship if ship and ship.active else self.seekers.get(target_id)

    def command(self, side: str, delegated: bool) -> list[Ship]:
        """A side's units in play: those handed to the computer, or the others."""
        return [s for s in self.ships.values() if s.side == side and s.status is _ACTIVE and s.delegated == delegated]

    def aboard(self, carrier: str) -> list[Ship]:
        return [ship for ship in self.ships.values() if ship.aboard == carrier and ship.status is Status.DOCKED]
