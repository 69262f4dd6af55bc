"""A ship of the three-phase power rules, and the damage that it carries from battle to battle."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from ship_sheets.arcs import bearings_in
from ship_sheets.design import SHIELDS, Origin

PowerArc = Literal["forward", "port", "starboard", "aft"]
WeaponKind = Literal["beam", "missile"]

# Each arc in the sectors of `ship_sheets.arcs`. A hex on an edge is in both arcs.
ARC_SECTORS: dict[PowerArc, str] = {"forward": "FA", "port": "L", "starboard": "R", "aft": "RA"}
# Shields 1 to 6, clockwise.
SHIELD_NAMES = ("fore-port", "bow", "fore-starboard", "aft-starboard", "stern", "aft-port")
ENGINE_NAMES = ("Port warp engine", "Starboard warp engine", "Impulse engine")
SENSORS = "sensors"
MOST_ENGINE_POWER = 60
MOST_SUPERSTRUCTURE = 99
MOST_SHIELD = 40
MOST_RATIO = 12
MOST_WEAPONS = 24
MOST_WEAPON_POWER = 20
MOST_MISSILE_DAMAGE = 60
MOST_CREW = 9999
LONGEST_RANGE = 99


@dataclass(frozen=True)
class PowerWeapon:
    name: str
    # The id of a row of the firing charts.
    chart: str
    kind: WeaponKind = "beam"
    arcs: tuple[PowerArc, ...] = ("forward",)
    # The most that a beam takes, or what a missile costs to arm.
    power: int = 1
    # A missile's. A beam does the power put in.
    damage: int = 0
    # The last ranges at which a beam adds 3, 2 and 1. A 0 leaves that band out.
    bonus: tuple[int, int, int] = (0, 0, 0)

    def __post_init__(self) -> None:
        bands = [last for last in self.bonus if last]
        _check(
            (bool(self.name.strip()), "a weapon needs a name"),
            (bool(self.chart.strip()), "a weapon needs a firing chart"),
            (0 < len(self.arcs) == len(set(self.arcs)), "a weapon lists one arc or more, each once"),
            (set(self.arcs) <= set(ARC_SECTORS), "the arcs are forward, port, starboard and aft"),
            (1 <= self.power <= MOST_WEAPON_POWER, f"a weapon takes 1 to {MOST_WEAPON_POWER} power"),
            (self.beam or 1 <= self.damage <= MOST_MISSILE_DAMAGE, f"a missile does 1 to {MOST_MISSILE_DAMAGE} damage"),
            (not self.beam or not self.damage, "a beam does the power put in, and has no damage of its own"),
            (self.beam or not bands, "a missile has no damage bonus"),
            (all(0 < last <= LONGEST_RANGE for last in bands), f"a bonus ends at a range of 1 to {LONGEST_RANGE}"),
            (bands == sorted(set(bands)), "the +3 band ends before the +2 band, and that before the +1 band"),
        )

    @property
    def beam(self) -> bool:
        return self.kind == "beam"

    @cached_property
    def sectors(self) -> str:
        """
        >>> PowerWeapon("Lance", "C", arcs=("forward", "port")).sectors
        'FA+L'
        """
        return "+".join(ARC_SECTORS[arc] for arc in self.arcs)

    def covers(self, bearing: int | None) -> bool:
        """Whether the weapon bears. Every weapon bears straight up or down, which has no bearing."""
        return bearing is None or bearing in bearings_in(self.sectors)

    def damage_at(self, distance: int, power: int) -> int:
        """What a hit does.

        >>> [PowerWeapon("Lance", "C", power=4, bonus=(2, 0, 5)).damage_at(n, 3) for n in (0, 2, 3, 5, 6)]
        [6, 6, 4, 4, 3]
        """
        if not self.beam:
            return self.damage
        for band, last in enumerate(self.bonus):
            if last and distance <= last:
                return power + 3 - band
        return power


@dataclass(frozen=True)
class PowerShip:
    id: str
    name: str
    # The price, which is always the total power: whatever is given is replaced by that.
    points: int = 0
    kind: Literal["power"] = "power"
    # The power of each of `ENGINE_NAMES`.
    engines: tuple[int, int, int] = (10, 10, 2)
    # So much power buys so many points: (4, 1) is four power for one movement point.
    movement_ratio: tuple[int, int] = (3, 1)
    shield_ratio: tuple[int, int] = (1, 2)
    # The most points that each of shields 1 to 6 takes.
    shields: tuple[int, ...] = (8,) * SHIELDS
    superstructure: int = 12
    crew: int = 100
    weapons: tuple[PowerWeapon, ...] = ()
    # The starboard half of the hull, bow to stern, as (across, along) from -100 to 100.
    outline: tuple[tuple[int, int], ...] = ((0, -100), (70, 90), (0, 55))
    fleet: str = ""
    role: str = ""
    description: str = ""
    origin: Origin = "house"

    def __post_init__(self) -> None:
        ratios = (*self.movement_ratio, *self.shield_ratio)
        _check(
            (len(self.engines) == len(ENGINE_NAMES), "a ship lists two warp engines and an impulse engine"),
            (all(0 <= n <= MOST_ENGINE_POWER for n in self.engines), f"an engine gives 0 to {MOST_ENGINE_POWER} power"),
            (sum(self.engines) > 0, "a ship needs some power"),
            (all(1 <= n <= MOST_RATIO for n in ratios), f"each figure of a ratio is 1 to {MOST_RATIO}"),
            (len(self.shields) == SHIELDS, "a ship lists six shields"),
            (all(0 <= cap <= MOST_SHIELD for cap in self.shields), f"a shield takes 0 to {MOST_SHIELD} points"),
            (1 <= self.superstructure <= MOST_SUPERSTRUCTURE, f"superstructure is 1 to {MOST_SUPERSTRUCTURE}"),
            (1 <= self.crew <= MOST_CREW, f"a crew is 1 to {MOST_CREW}"),
            (len(self.weapons) <= MOST_WEAPONS, f"a ship has at most {MOST_WEAPONS} weapons"),
            (len(self.outline) >= 2, "an outline needs two points or more"),
        )
        object.__setattr__(self, "points", self.power)

    @property
    def power(self) -> int:
        return sum(self.engines)

    def movement_for(self, power: int) -> int:
        """The movement points that so much power buys."""
        return power * self.movement_ratio[1] // self.movement_ratio[0]

    def power_to_move(self, points: int) -> int:
        """The least power that buys so many movement points."""
        return -(-points * self.movement_ratio[0] // self.movement_ratio[1])

    def shield_for(self, shield: int, power: int) -> int:
        """The points that so much power puts into one of shields 1 to 6."""
        return min(self.shields[shield - 1], power * self.shield_ratio[1] // self.shield_ratio[0])

    def power_to_shield(self, points: int) -> int:
        """The least power that buys so many shield points."""
        return -(-points * self.shield_ratio[0] // self.shield_ratio[1])

    def weapon_label(self, number: int) -> str:
        """Weapons are numbered from 1, in the order listed."""
        return f"{self.weapons[number - 1].name} #{number}"

    @cached_property
    def systems(self) -> dict[str, str]:
        """All that a hit can put out and a repair bring back: each one's key, and its name."""
        return {
            SENSORS: "Sensors",
            **{generator_key(n): f"Shield generator #{n}" for n, cap in enumerate(self.shields, 1) if cap},
            **{weapon_key(n): self.weapon_label(n) for n in range(1, len(self.weapons) + 1)},
        }


def generator_key(shield: int) -> str:
    return f"shield:{shield}"


def weapon_key(number: int) -> str:
    return f"weapon:{number}"


@dataclass(frozen=True)
class PowerDamage:
    """What a ship has lost. A scenario or a campaign carries it into a battle, and out of it."""

    # Power lost from each of `ENGINE_NAMES`.
    engines: tuple[int, int, int] = (0, 0, 0)
    superstructure: int = 0
    casualties: int = 0
    # Keys of `PowerShip.systems`: those that are out, and how often each has been repaired already.
    out: tuple[str, ...] = ()
    repairs: Mapping[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        counts = (*self.engines, self.superstructure, self.casualties, *self.repairs.values())
        _check(
            (len(self.engines) == len(ENGINE_NAMES), "damage lists two warp engines and an impulse engine"),
            (min(counts) >= 0, "damage, casualties and repairs cannot be negative"),
            (len(self.out) == len(set(self.out)), "a system is listed as out only once"),
        )

    def power_left(self, ship: PowerShip) -> int:
        return ship.power - sum(self.engines)

    def superstructure_left(self, ship: PowerShip) -> int:
        return ship.superstructure - self.superstructure

    def crew_left(self, ship: PowerShip) -> int:
        return ship.crew - self.casualties

    def problems(self, ship: PowerShip) -> Iterator[str]:
        """Why this cannot be the damage of that ship."""
        for name, lost, built in zip(ENGINE_NAMES, self.engines, ship.engines, strict=True):
            if lost > built:
                yield f"the {name.lower()} of {ship.name} cannot lose {lost} of its {built} power"
        if self.superstructure > ship.superstructure:
            yield f"{ship.name} cannot lose {self.superstructure} of its {ship.superstructure} superstructure"
        if self.casualties > ship.crew:
            yield f"{ship.name} cannot lose {self.casualties} of its crew of {ship.crew}"
        for key in dict.fromkeys((*self.out, *self.repairs)):
            if key not in ship.systems:
                yield f"{ship.name} has no system “{key}”"


def _check(*rules: tuple[bool, str]) -> None:
    for holds, rule in rules:
        if not holds:
            raise ValueError(rule)
