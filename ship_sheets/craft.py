"""A craft described by dice codes, for the D6 rule sets."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ship_sheets.design import Origin
from ship_sheets.dice_code import NO_DICE, DiceCode

CraftScale = Literal["starfighter", "capital"]
Arc = Literal["front", "left", "right", "back"]
FireArc = Literal["front", "left", "right", "back", "turret"]
# A tractor beam is kept on the sheet, but no rule set fires it.
WeaponType = Literal["laser", "ion", "missile", "torpedo", "tractor"]
# A spare can take either of the other seats.
Seat = Literal["pilot", "gunner", "spare"]

ARCS: tuple[Arc, ...] = ("front", "left", "right", "back")
LARGEST_CODE = DiceCode(30, 30)
MOST_SPACE = 50
MOST_GUNS = 999
MOST_CREW = 999
LONGEST_RANGE = 999
# The skills and Perception of a crew about whom nothing is said.
TRAINED, ALERT = DiceCode(4), DiceCode(3)


@dataclass(frozen=True)
class Weapon:
    """One heading of a stat block, such as “2 Laser Cannons (fire-linked)”."""

    name: str
    damage: DiceCode
    count: int = 1
    # Linked guns fire as one, and `damage` is for them all.
    linked: bool = False
    arcs: tuple[FireArc, ...] = ("front",)
    # How many of the guns face each of `arcs`. With none given, every gun covers them all.
    spread: tuple[int, ...] = ()
    type: WeaponType = "laser"
    fire_control: DiceCode = NO_DICE
    # 1-3/12/25 is (1, 3, 12, 25). First-edition weapons have none.
    range: tuple[int, int, int, int] | None = None
    # None for the craft's own.
    scale: CraftScale | None = None
    # Shots for each gun; None for no limit.
    rounds: int | None = None

    def __post_init__(self) -> None:
        least, short, medium, long = self.range or (0, 1, 1, 1)
        _check(
            (bool(self.name.strip()), "a weapon needs a name"),
            (1 <= self.count <= MOST_GUNS, f"a weapon's count is 1 to {MOST_GUNS}"),
            (0 < len(self.arcs) == len(set(self.arcs)), "a weapon lists one arc or more, each once"),
            (
                not self.spread
                or (len(self.spread) == len(self.arcs) and min(self.spread) > 0 and sum(self.spread) == self.count),
                "a weapon's spread gives one gun or more for each arc, and adds up to its count",
            ),
            (
                0 <= least <= short <= medium <= long <= LONGEST_RANGE and short > 0,
                f"a range runs from least through short and medium to long, within 1 to {LONGEST_RANGE}",
            ),
            (self.rounds is None or 1 <= self.rounds <= MOST_GUNS, f"a weapon holds 1 to {MOST_GUNS} rounds"),
            _fit(self.damage, self.fire_control),
        )

    @property
    def fires(self) -> bool:
        return self.type != "tractor"

    @property
    def range_text(self) -> str:
        return "{}-{}/{}/{}".format(*self.range) if self.range else ""


@dataclass(frozen=True)
class Gun:
    """What fires one shot, and is disabled or destroyed as one: a single gun, or a linked set."""

    # The weapon's number from 1, and the gun's if there are several: `2` or `2.3`.
    id: str
    name: str
    weapon: Weapon
    arcs: tuple[FireArc, ...]
    scale: CraftScale

    def covers(self, arc: Arc) -> bool:
        return arc in self.arcs or "turret" in self.arcs


@dataclass(frozen=True)
class Character:
    name: str = "Pilot"
    seat: Seat = "pilot"
    piloting: DiceCode = TRAINED
    gunnery: DiceCode = TRAINED
    shields: DiceCode = TRAINED
    perception: DiceCode = ALERT
    character_points: int = 0

    def __post_init__(self) -> None:
        _check(
            (bool(self.name.strip()), "a character needs a name"),
            (0 <= self.character_points <= 99, "a character has 0 to 99 Character Points"),
            _fit(self.piloting, self.gunnery, self.shields, self.perception),
        )


@dataclass(frozen=True)
class Craft:
    id: str
    name: str
    points: int
    kind: Literal["craft"] = "craft"
    scale: CraftScale = "starfighter"
    maneuver: DiceCode = NO_DICE
    # Second-edition craft have a move in space units, and first-edition craft a Speed code.
    space: int | None = None
    speed: DiceCode | None = None
    hull: DiceCode = NO_DICE
    shields: DiceCode = NO_DICE
    turbos: bool = False
    braking_flaps: bool = False
    weapons: tuple[Weapon, ...] = ()
    # With none listed, `characters` supplies a trained crew.
    crew: tuple[Character, ...] = ()
    # The starboard half of the hull, bow to stern, as (across, along) from -100 to 100.
    outline: tuple[tuple[int, int], ...] = ((0, -100), (70, 90), (0, 55))
    fleet: str = ""
    role: str = ""
    description: str = ""
    origin: Origin = "house"

    def __post_init__(self) -> None:
        check_crew(self.crew)
        _check(
            (self.points >= 0, "points cannot be negative"),
            (self.space is None or 0 <= self.space <= MOST_SPACE, f"Space is 0 to {MOST_SPACE}"),
            (len(self.outline) >= 2, "an outline needs two points or more"),
            _fit(self.maneuver, self.hull, self.shields, self.speed or NO_DICE),
        )

    @cached_property
    def guns(self) -> dict[str, Gun]:
        """Every gun under its id, in the order listed."""
        guns = {}
        for number, weapon in enumerate(self.weapons, 1):
            groups = [(weapon.arcs[n : n + 1], count) for n, count in enumerate(weapon.spread)]
            each = [
                arcs
                for arcs, count in groups or [(weapon.arcs, weapon.count)]
                for _ in range(1 if weapon.linked else count)
            ]
            for n, arcs in enumerate(each if weapon.fires else (), 1):
                gun_id, name = (f"{number}.{n}", f"{weapon.name} #{n}") if each[1:] else (str(number), weapon.name)
                guns[gun_id] = Gun(gun_id, name, weapon, arcs, weapon.scale or self.scale)
        return guns

    @cached_property
    def characters(self) -> tuple[Character, ...]:
        """The crew. If none is listed: a pilot, and a gunner for each turret, or each gun of a capital ship."""
        if self.crew:
            return self.crew
        manned = sum(self.scale == "capital" or "turret" in gun.arcs for gun in self.guns.values())
        names = ["Gunner"] if manned == 1 else [f"Gunner {n}" for n in range(1, manned + 1)]
        return (Character(), *(Character(name, "gunner") for name in names))

    @cached_property
    def pilot(self) -> int:
        """The pilot's place among `characters`."""
        return next(n for n, character in enumerate(self.characters) if character.seat == "pilot")


def check_crew(crew: tuple[Character, ...]) -> None:
    if crew:
        _check(
            (sum(character.seat == "pilot" for character in crew) == 1, "a crew has exactly one pilot"),
            (len(crew) <= MOST_CREW, f"a crew lists at most {MOST_CREW} characters"),
        )


def _fit(*codes: DiceCode) -> tuple[bool, str]:
    fits = all(code.dice <= LARGEST_CODE.dice and code.pips <= LARGEST_CODE.pips for code in codes)
    return fits, f"no dice code is above {LARGEST_CODE}"


def _check(*rules: tuple[bool, str]) -> None:
    for holds, rule in rules:
        if not holds:
            raise ValueError(rule)
