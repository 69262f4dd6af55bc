"""The state of a chase."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from desktop.battle.copying import replace
from desktop.battle.records import Time
from desktop.rules.common.fates import Standings, Status
from desktop.scenario.scenario import Band
from ship_sheets.craft import Craft

Course = Literal["close", "hold", "flee"]
Segment = Literal["piloting", "speed", "fire"]
Habit = Literal["always", "never", "ask"]
Level = Literal["undamaged", "heavy", "severe", "dead in space", "destroyed"]
Result = Literal["no effect", "light", "heavy", "severe", "destroyed"]
System = Literal["drives", "navigation", "hyperdrive", "a weapon", "shields", "thrusters"]

BANDS: tuple[Band, ...] = ("short", "medium", "long")
COURSES: tuple[Course, ...] = ("close", "hold", "flee")
RESULTS: tuple[Result, ...] = ("no effect", "light", "heavy", "severe", "destroyed")
SYSTEMS: tuple[System, ...] = ("drives", "navigation", "hyperdrive", "a weapon", "shields", "thrusters")
# For one character in a round, and so the most fire segments in one.
MOST_SHOTS = 6


@dataclass(frozen=True)
class Shot:
    # The id of one of the ship's stations.
    gun: str
    target: str


@dataclass(frozen=True)
class Declaration:
    """All that a ship's crew mean to do in a round."""

    course: Course = "hold"
    # For a lone ship against several: the enemy that the course is set against. None flees from them all.
    engage: str | None = None
    # Whether the pilot adds piloting to Speed, which is an action.
    push: bool = False
    # Each gunner's first shot falls in the first fire segment, and so on. A capital ship's fall in every one.
    shots: tuple[Shot, ...] = ()


@dataclass(frozen=True)
class Reactions:
    """Standing orders for when a ship is fired on."""

    # Whether the pilot adds piloting to Maneuverability.
    evade: Habit = "ask"
    shields: Habit = "ask"


@dataclass(frozen=True)
class Damage:
    level: Level = "undamaged"
    # Dice of shields blown by light hits.
    shields_lost: int = 0
    systems_out: tuple[System, ...] = ()
    guns_out: tuple[str, ...] = ()
    ionized: bool = False
    ionized_next: bool = False


@dataclass(frozen=True)
class Ship:
    id: str
    name: str
    side: str
    craft: Craft
    status: Status = Status.WAITING
    damage: Damage = Damage()
    # These two are hidden from other sides: the declaration until the speed segment, and the reactions always.
    declaration: Declaration | None = None
    reactions: Reactions = Reactions()
    # This round's declared actions and reactions so far, each as its character's place in the crew.
    skill_uses: tuple[int, ...] = ()
    # What evasion adds to the difficulty of hitting it in this fire segment.
    evasion: int = 0
    rounds_used: Mapping[str, int] = field(default_factory=dict)
    # The enemies that have outrun it, which it cannot join again.
    outrun_by: tuple[str, ...] = ()
    # For sharing victory points: each enemy side's hits, from 1 for a light one to 4 for one that destroys.
    harmed_by: Mapping[str, int] = field(default_factory=dict)
    left_on_turn: int | None = None

    @property
    def active(self) -> bool:
        return self.status is Status.ACTIVE

    @property
    def capital(self) -> bool:
        return self.craft.scale == "capital"


@dataclass(frozen=True)
class Pairing:
    """Two enemies and the range between them."""

    one: str
    other: str
    range: Band


@dataclass(frozen=True)
class Attack:
    """A shot of the fire segment that is under way."""

    unit: str
    gun: str
    target: str
    range: Band
    shielded: bool = False
    hit: bool = False


@dataclass(frozen=True)
class World:
    # The round, and its fire segment from 1.
    time: Time
    ships: Mapping[str, Ship]
    # At least one ship of each pairing is in no other, so every dogfight is one ship against one or more.
    pairings: tuple[Pairing, ...] = ()
    segment: Segment = "piloting"
    attacks: tuple[Attack, ...] = ()
    conceded: tuple[str, ...] = ()
    goals: Standings = field(default_factory=dict)

    def active(self) -> list[Ship]:
        return [ship for ship in self.ships.values() if ship.active]

    def opponents(self, unit: str) -> dict[str, Band]:
        """The enemies in a ship's dogfight, each with its range."""
        return {p.other if p.one == unit else p.one: p.range for p in self.pairings if unit in (p.one, p.other)}

    def with_ship(self, ship: Ship) -> "World":
        return replace(self, ships={**self.ships, ship.id: ship})
