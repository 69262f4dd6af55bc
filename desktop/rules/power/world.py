"""Everything that changes in a power battle."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Literal, NamedTuple

from desktop.battle.copying import replace
from desktop.battle.records import Time
from desktop.rules.common.fates import Standings, Status
from desktop.space.altitude import Place
from desktop.space.hexes import Hex
from ship_sheets.power_ship import SENSORS, PowerDamage, PowerShip, generator_key

PHASES = 3
DIE = 10
SHIELD_NUMBERS = (1, 2, 3, 4, 5, 6)
BOW = 2
NOTHING = (0,) * len(SHIELD_NUMBERS)

Location = Literal[
    "generator", "weapon", "port warp", "starboard warp", "impulse", "superstructure",
    "sensors", "bridge", "engineering"
]  # fmt: skip
# In the order of a design's engines.
ENGINES: tuple[Location, ...] = ("port warp", "starboard warp", "impulse")
# What a lock can ask: the points in one shield, which shields are up, or which weapons have power.
Topic = Literal["shield", "shields", "weapons"]


class Manoeuvre(StrEnum):
    """What one movement point buys."""

    AHEAD = "ahead"
    # A hex ahead, and then the turn.
    AHEAD_PORT = "ahead and turn to port"
    AHEAD_STARBOARD = "ahead and turn to starboard"
    TURN_PORT = "turn to port"
    TURN_STARBOARD = "turn to starboard"
    SLIP_PORT = "sideslip to port"
    SLIP_STARBOARD = "sideslip to starboard"
    CLIMB = "climb"
    DIVE = "dive"
    SLANT_UP = "slant up"
    SLANT_DOWN = "slant down"


Path = tuple[Manoeuvre, ...]


class Flight(NamedTuple):
    hex: Hex
    level: int
    facing: int
    # Whether its last step was a climb or a dive, after which it may not take another.
    climbed: bool = False

    @property
    def place(self) -> Place:
        return Place(self.hex, self.level)


class Modifier(NamedTuple):
    """A change to the number that a die must be at or under."""

    reason: str
    amount: int


@dataclass(frozen=True)
class Allocation:
    """The power in each place, for one turn."""

    movement: int = 0
    shields: tuple[int, ...] = NOTHING
    # In the order of the design's weapons.
    weapons: tuple[int, ...] = ()

    @property
    def total(self) -> int:
        return self.movement + sum(self.shields) + sum(self.weapons)


class Shot(NamedTuple):
    unit: str
    # From 1, as the design lists them.
    weapon: int
    target: str


class Query(NamedTuple):
    unit: str
    target: str
    topic: Topic = "shield"
    # Which one, if the topic is one shield.
    shield: int = 0


class Reading(NamedTuple):
    """What a lock has told: one shield's points, or the numbers of the shields or weapons that have power."""

    query: Query
    answer: tuple[int, ...]


@dataclass(frozen=True)
class Secrets:
    """All of a ship that other sides may not see. None of it outlasts the turn."""

    allocation: Allocation | None = None
    shots: tuple[Shot, ...] = ()
    readings: tuple[Reading, ...] = ()


@dataclass(frozen=True)
class Ship:
    id: str
    name: str
    side: str
    design: PowerShip
    flight: Flight
    damage: PowerDamage = field(default_factory=PowerDamage)
    skill: int = 0
    status: Status = Status.WAITING
    left_on_turn: int | None = None
    harmed_by: Mapping[str, int] = field(default_factory=dict)
    # How many of its waypoints it has reached.
    waypoint: int = 0
    # Damage past its last point of superstructure.
    overkill: int = 0
    # The last phase, as `World.now` counts them, of a bridge hit (no sensors or fire) and of one on engineering.
    shaken_until: int = 0
    shields_down_until: int = 0
    # This turn: whether its form is in, its movement points once all are, and the weapons that have fired.
    filed: bool = False
    points: int = 0
    points_last_turn: int = 0
    fired: tuple[int, ...] = ()
    # The strength of each shield that a hit has broken through this turn, which all have then seen.
    breached: Mapping[int, int] = field(default_factory=dict)
    # What each shield has stopped in this phase.
    absorbed: tuple[int, ...] = NOTHING
    secrets: Secrets = Secrets()

    @property
    def active(self) -> bool:
        return self.status is Status.ACTIVE

    @property
    def place(self) -> Place:
        return Place(self.flight.hex, self.flight.level)

    @property
    def power(self) -> int:
        return self.damage.power_left(self.design)

    @property
    def superstructure(self) -> int:
        return self.damage.superstructure_left(self.design)

    @property
    def wrecked(self) -> bool:
        return wrecked(self.design, self.damage)

    @property
    def crippled(self) -> bool:
        return crippled(self.design, self.damage)

    @cached_property
    def concealed(self) -> "Ship":
        return replace(self, secrets=Secrets())

    def weapon_power(self, weapon: int) -> int:
        """0 where the allocation is not known."""
        return self.secrets.allocation.weapons[weapon - 1] if self.secrets.allocation else 0

    def shield_set(self, shield: int) -> int:
        """The points allocated to a shield; 0 where that is not known."""
        allocation = self.secrets.allocation
        return self.design.shield_for(shield, allocation.shields[shield - 1]) if allocation else 0

    def shield_out(self, shield: int, now: int) -> bool:
        return now <= self.shields_down_until or generator_key(shield) in self.damage.out

    def shield_left(self, shield: int, now: int) -> int:
        """What a shield can still stop in this phase."""
        return 0 if self.shield_out(shield, now) else max(0, self.shield_set(shield) - self.absorbed[shield - 1])

    def blindness(self, now: int) -> str | None:
        """Why it can neither fire nor use its sensors, as words that follow its name."""
        if SENSORS in self.damage.out:
            return "has lost its sensors"
        return "is shaken by a hit on its bridge" if now <= self.shaken_until else None


def wrecked(design: PowerShip, damage: PowerDamage) -> bool:
    return damage.superstructure_left(design) <= 0 or damage.crew_left(design) <= 0


def crippled(design: PowerShip, damage: PowerDamage) -> bool:
    """Half its power or half its superstructure is gone."""
    return 2 * sum(damage.engines) >= design.power or 2 * damage.superstructure >= design.superstructure


@dataclass(frozen=True)
class Hit:
    """Damage on its way to a shield. All of a phase's shots are rolled before any lands."""

    target: str
    shield: int
    damage: int
    cause: str
    # The ship that fired or blew up.
    by: str | None = None


@dataclass(frozen=True)
class Routine:
    """What a side wants to be asked about. Its crews see to the rest."""

    ask_sensors: bool = True
    ask_repairs: bool = True


@dataclass(frozen=True)
class World:
    # The turn and the phase. Phase 0 is allocation.
    time: Time
    ships: Mapping[str, Ship]
    routines: Mapping[str, Routine]
    # The ships with movement points, in the order that they move this turn, and how many have in this phase.
    order: tuple[str, ...] = ()
    moved: int = 0
    hits: tuple[Hit, ...] = ()
    spent_mines: tuple[str, ...] = ()
    conceded: tuple[str, ...] = ()
    goals: Standings = field(default_factory=dict)

    @property
    def now(self) -> int:
        """The phases so far, counted from 1. During allocation, the one to come."""
        return PHASES * max(0, self.time.turn - 1) + max(1, self.time.impulse)

    def active(self, side: str | None = None) -> list[Ship]:
        return [ship for ship in self.ships.values() if ship.status is Status.ACTIVE and side in (None, ship.side)]

    def with_ships(self, *ships: Ship) -> "World":
        return replace(self, ships={**self.ships, **{ship.id: ship for ship in ships}})
