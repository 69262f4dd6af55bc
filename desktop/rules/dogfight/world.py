"""The state of a dogfight."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from desktop.battle.copying import replace
from desktop.battle.records import Time
from desktop.rules.common.fates import Standings, Status
from desktop.scenario.scenario import Scenario
from desktop.space.plane import Pose, squared_distance
from ship_sheets.condition import Condition
from ship_sheets.craft import Arc, Craft
from ship_sheets.dice_code import DiceCode

# Speed levels run from 0, full stop, to this, all-out.
ALL_OUT = 4
MOST_ACTIONS = 5

Habit = Literal["never", "when it helps", "ask"]
Skill = Literal["piloting", "gunnery", "shields", "dodge", "hull"]


class Part(NamedTuple):
    """One term of a difficulty, or a total that is worth reaching."""

    name: str
    amount: int


@dataclass(frozen=True)
class Path:
    """A turn, and then straight on. `distance` is all that is spent: on the turn, the straight and the climb."""

    distance: int
    # Degrees to the right; negative for left.
    angle: int = 0
    radius: int = 0
    # Levels gained; negative for a dive.
    climb: int = 0


@dataclass(frozen=True)
class Plan:
    """What a crew declares for a round."""

    # The pilot's actions, and those of each other character.
    pilot: int = 1
    gunners: int = 1
    full_dodge: bool = False
    # The shield dice for each arc to be covered.
    shields: Mapping[Arc, int] = field(default_factory=dict)
    # A spare who takes the pilot's seat, by place in the crew.
    helm: int | None = None
    # Stops an overloaded generator, and everything else with it.
    shut_down: bool = False


@dataclass(frozen=True)
class Dodge:
    total: int
    full: bool
    # What the difference in scale adds against larger guns.
    against_larger: int = 0

    def against(self, larger: int) -> int:
        """Its total against a gun that is so many dice larger in scale."""
        return self.total + self.against_larger * bool(larger)


@dataclass(frozen=True)
class Round:
    """What lasts only until the round ends."""

    plan: Plan = field(default_factory=Plan)
    moved: bool = False
    # The characters and guns that have been used in the present action.
    acted: tuple[int, ...] = ()
    fired: tuple[str, ...] = ()
    has_fired: bool = False
    reacted: bool = False
    dodge: Dodge | None = None
    shields_up: bool = False
    # Its quarry has braked: it must fly its full distance, and before it fires.
    overshooting: bool = False
    frozen: bool = False
    # Dice lost to slips, and ionizations left from the round before.
    slip: int = 0
    old_ions: int = 0
    # What the next round inherits.
    next_slip: int = 0
    ions: int = 0


@dataclass(frozen=True)
class Doom:
    cause: Literal["explodes", "breaks up"]
    # At the end of this round.
    round: int


@dataclass(frozen=True)
class Ship:
    id: str
    name: str
    side: str
    craft: Craft
    pose: Pose
    speed: int
    # The length of its latest move, which is what a missile has to catch.
    flown: int
    status: Status = Status.WAITING
    condition: Condition = field(default_factory=Condition)
    round: Round = field(default_factory=Round)
    last_plan: Plan | None = None
    # Rounds of spin left, with this one; and whether it then goes on until the pilot recovers.
    spin: int = 0
    must_recover: bool = False
    # Frozen rounds still to come, after this one.
    freeze: int = 0
    doom: Doom | None = None
    # How many rounds running it has ended far from every enemy.
    rounds_clear: int = 0
    # How many of its waypoints it has passed.
    waypoint: int = 0
    harmed_by: Mapping[str, int] = field(default_factory=dict)
    left_on_turn: int | None = None

    @property
    def active(self) -> bool:
        return self.status is Status.ACTIVE

    @property
    def spinning(self) -> bool:
        return self.spin > 0 or self.must_recover

    @property
    def under_control(self) -> bool:
        return self.active and not self.spinning and not self.round.frozen

    @property
    def ionizations(self) -> int:
        return self.round.ions + self.round.old_ions

    @property
    def pilot(self) -> int:
        """Who is flying it this round."""
        return self.craft.pilot if self.round.plan.helm is None else self.round.plan.helm

    @property
    def sound_maneuver(self) -> DiceCode:
        """After damage, but before ionization."""
        return self.craft.maneuver.less(self.condition.maneuver_lost)

    @property
    def maneuver(self) -> DiceCode:
        return DiceCode() if self.round.frozen else self.sound_maneuver.less(self.ionizations)

    @property
    def sound_shields(self) -> DiceCode:
        out = "shields" in self.condition.systems_out
        return DiceCode() if out else self.craft.shields.less(self.condition.shields_lost)

    @property
    def shields(self) -> DiceCode:
        return self.sound_shields.less(self.ionizations)

    def remoteness(self, other: "Ship") -> int:
        """For putting ships in order of distance."""
        return squared_distance(self.pose, other.pose)

    def with_round(self, **changes: Any) -> "Ship":
        return replace(self, round=replace(self.round, **changes))

    def with_condition(self, **changes: Any) -> "Ship":
        return replace(self, condition=replace(self.condition, **changes))


@dataclass(frozen=True)
class Habits:
    """A side's standing orders, which are its only secret."""

    initiative: Literal["ask", "first", "last"] = "ask"
    # Whether each crew declares what it did last round, unasked, for as long as it can.
    repeat_plans: bool = False
    reaction_dodges: Habit = "when it helps"
    character_points: Habit | Literal["ask if it matters"] = "when it helps"


@dataclass(frozen=True)
class Throw:
    """The latest skill or hull roll, with any Character Points added so far."""

    total: int = 0
    mishap: bool = False


@dataclass(frozen=True)
class World:
    # The round, and which of its actions is being played: 0 before the first.
    time: Time
    ships: Mapping[str, Ship]
    habits: Mapping[str, Habits]
    # The sides, in the order that they declare and act this round.
    order: tuple[str, ...] = ()
    throw: Throw = field(default_factory=Throw)
    conceded: tuple[str, ...] = ()
    spent_mines: tuple[str, ...] = ()
    goals: Standings = field(default_factory=dict)

    @property
    def action(self) -> int:
        return self.time.impulse

    def active(self, side: str | None = None) -> Iterator[Ship]:
        return (ship for ship in self.ships.values() if ship.active and side in (None, ship.side))

    def enemies(self, scenario: Scenario, side: str) -> list[Ship]:
        return [ship for ship in self.active() if scenario.hostile(side, ship.side)]

    def with_ship(self, ship: Ship) -> "World":
        return replace(self, ships={**self.ships, ship.id: ship})
