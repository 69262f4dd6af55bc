"""The state of a boarding action."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Literal, NamedTuple

from desktop.battle.copying import replace
from desktop.battle.records import Time
from desktop.rules.common.fates import Standings, Status
from desktop.scenario.deck_things import Vehicle
from desktop.space.grid import Point
from ship_sheets.personal.gear import PersonalWeapon
from ship_sheets.personal.trooper import Trooper
from ship_sheets.personal.wounds import Injuries

Stance = Literal["standing", "kneeling", "prone"]
Gait = Literal["crawl", "walk", "run"]
STANCES: tuple[Stance, ...] = ("standing", "kneeling", "prone")
GAITS: tuple[Gait, ...] = ("crawl", "walk", "run")
# Time is counted in tenths of a second.
SECOND = 10


class Phase(IntEnum):
    INITIATIVE = 1
    MOVER_MOVES = 2
    COUNTER_COVERS = 3
    MOVER_FIRES = 4
    COUNTER_MOVES = 5
    MOVER_COVERS = 6
    COUNTER_FIRES = 7
    MELEE = 8
    WOUNDS = 9

    @property
    def numeral(self) -> str:
        return ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")[self - 1]

    @property
    def title(self) -> str:
        return _TITLES[self - 1]


_TITLES = (
    *("Initiative", "Mover moves", "Counter-mover's covering fire", "Mover fires"),
    *("Counter-mover moves", "Mover's covering fire", "Counter-mover fires", "Melee", "Wounds"),
)
COVERING = Phase.COUNTER_COVERS, Phase.MOVER_COVERS


class Part(NamedTuple):
    """One term of a chance, in percent, or of a move, in tenths of a second."""

    name: str
    amount: int


@dataclass(frozen=True)
class Turn:
    """What lasts only until the turn ends."""

    # Tenths of a second.
    spent: int = 0
    fired: bool = False
    # Metres covered, and how many of them at a run or in a vehicle.
    moved: float = 0.0
    ran: float = 0.0
    # Degrees turned on the spot and not yet paid for, so that small turns add up.
    swing: float = 0.0


@dataclass(frozen=True)
class Fighter:
    id: str
    name: str
    side: str
    trooper: Trooper
    at: Point
    heading: float = 0.0
    status: Status = Status.WAITING
    stance: Stance = "standing"
    injuries: Injuries = field(default_factory=Injuries)
    turn: Turn = field(default_factory=Turn)
    # How it went in its side's latest movement phase, which is what those who fire at it must allow for.
    pace: Literal["still", "moving", "fast"] = "still"
    shocked: bool = False
    disarmed: bool = False
    # The id of the vehicle that it is in.
    riding: str | None = None
    # Rounds used, under the name of each weapon that has a limit.
    used: Mapping[str, int] = field(default_factory=dict)
    harmed_by: Mapping[str, int] = field(default_factory=dict)
    left_on_turn: int | None = None

    @property
    def active(self) -> bool:
        return self.status is Status.ACTIVE

    @property
    def able(self) -> bool:
        return self.status is Status.ACTIVE and not self.shocked

    @property
    def left(self) -> int:
        """What remains of its Damage Factor."""
        return self.injuries.left(self.trooper)

    @property
    def badly_wounded(self) -> bool:
        return 2 * self.left <= self.trooper.damage_factor

    @property
    def slowed(self) -> bool:
        return "slowed" in self.injuries.effects

    @property
    def state(self) -> str:
        """Its status in the words of these rules, to follow “is”."""
        if self.status is Status.DESTROYED:
            return "dead" if self.injuries.dead(self.trooper) else "out of action"
        return "in shock" if self.active and self.shocked else self.status.value

    @property
    def guns(self) -> list[PersonalWeapon]:
        """What it has to fire or throw, with rounds left."""
        return [each for each in self.trooper.weapons if each.ranged and self.rounds_left(each) != 0]

    def rounds_left(self, weapon: PersonalWeapon) -> int | None:
        return None if weapon.rounds is None else weapon.rounds - self.used.get(weapon.name, 0)

    def with_turn(self, **changes: Any) -> "Fighter":
        return replace(self, turn=replace(self.turn, **changes))


@dataclass(frozen=True)
class Habits:
    """A side's standing orders, which are secret. “At will” makes the best attacks, unasked."""

    initiative: Literal["ask", "mover", "counter-mover"] = "ask"
    fire: Literal["ask", "at will"] = "ask"
    melee: Literal["ask", "at will"] = "ask"


@dataclass(frozen=True)
class Attack:
    """A shot or a blow. `weapon` is the name of one that is carried, or “Unarmed”; `aim` is a hit location."""

    unit: str
    target: str
    weapon: str
    aim: str | None = None


@dataclass(frozen=True)
class World:
    # The turn, and its `Phase`.
    time: Time
    units: Mapping[str, Fighter]
    habits: Mapping[str, Habits]
    open_doors: tuple[str, ...] = ()
    locked_doors: tuple[str, ...] = ()
    vehicles: tuple[Vehicle, ...] = ()
    # Tenths of a second for which each vehicle has been driven this turn.
    driven: Mapping[str, int] = field(default_factory=dict)
    # The sides in each role this turn, in the order that they act.
    movers: tuple[str, ...] = ()
    counter_movers: tuple[str, ...] = ()
    # Those declared so far in the melee phase. A side sees only its own.
    blows: tuple[Attack, ...] = ()
    conceded: tuple[str, ...] = ()
    goals: Standings = field(default_factory=dict)

    @property
    def ships(self) -> Mapping[str, Fighter]:
        """The units, under the name that every rule set gives them."""
        return self.units

    @property
    def phase(self) -> Phase:
        return Phase(max(1, self.time.impulse))

    def active(self, side: str | None = None) -> Iterator[Fighter]:
        return (unit for unit in self.units.values() if unit.status is Status.ACTIVE and side in (None, unit.side))

    def vehicle(self, vehicle_id: str | None) -> Vehicle | None:
        return next((each for each in self.vehicles if each.id == vehicle_id), None)

    def riders(self, vehicle_id: str) -> list[Fighter]:
        return [unit for unit in self.active() if unit.riding == vehicle_id]

    def with_units(self, *units: Fighter) -> "World":
        return replace(self, units={**self.units, **{unit.id: unit for unit in units}})
