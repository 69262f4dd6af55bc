"""A character's weapons and armour."""

from dataclasses import dataclass
from typing import Literal

from ship_sheets.design import Origin

# Which of an armour's three classes a weapon is tested against. “Missile” takes in bullets and blasts.
Attack = Literal["melee", "missile", "energy"]
Region = Literal["head", "torso", "arms", "legs"]

ATTACKS: tuple[Attack, ...] = ("melee", "missile", "energy")
REGIONS: tuple[Region, ...] = ("head", "torso", "arms", "legs")
# From the most protection to the least, which is bare skin.
CLASSES = tuple("ABCDEFGHIJK")
BARE = CLASSES[-1]
BANDS = ("point-blank", "short", "medium", "long", "extreme")
# The penetration value that no d10 reaches.
NEVER = 11
LONGEST_RANGE = 9999
MOST_SHOTS = 5
MOST_ROUNDS = 999
MOST_FACTOR = 10


def check(*rules: tuple[bool, str]) -> None:
    for holds, rule in rules:
        if not holds:
            raise ValueError(rule)


@dataclass(frozen=True)
class PersonalWeapon:
    name: str
    attack: Attack
    # The least d10 that penetrates each class, A to K.
    penetration: tuple[int, ...]
    # Added to the d20 for a wound.
    wound_factor: int = 0
    # The far end of each of `BANDS`, in metres. A weapon with none is for melee.
    ranges: tuple[int, ...] = ()
    # How many times it rolls to hit whenever it is fired.
    shots: int = 1
    # How many times it can be fired or thrown in a battle; None for no limit.
    rounds: int | None = None
    origin: Origin = "house"

    def __post_init__(self) -> None:
        values, ranges = self.penetration, self.ranges
        check(
            (bool(self.name.strip()), "a weapon needs a name"),
            (self.attack in ATTACKS, "a weapon's attack is melee, missile or energy"),
            (len(values) == len(CLASSES), "a weapon has eleven penetration values, for armour classes A to K"),
            (all(1 <= value <= NEVER for value in values), f"a penetration value is 1 to 10, or {NEVER} for never"),
            (list(values) == sorted(values, reverse=True), "weaker armour cannot be harder to penetrate"),
            (abs(self.wound_factor) <= MOST_FACTOR, f"a wound factor is -{MOST_FACTOR} to +{MOST_FACTOR}"),
            (len(ranges) in (0, len(BANDS)), "a weapon has five ranges, point-blank to extreme, or none for melee"),
            (
                list(ranges) == sorted(set(ranges)) and all(1 <= each <= LONGEST_RANGE for each in ranges),
                f"each range is longer than the last, within 1 to {LONGEST_RANGE} metres",
            ),
            (bool(ranges) or self.attack != "missile", "a missile weapon needs ranges"),
            (1 <= self.shots <= MOST_SHOTS, f"a weapon fires 1 to {MOST_SHOTS} shots at a time"),
            (self.rounds is None or 1 <= self.rounds <= MOST_ROUNDS, f"a weapon holds 1 to {MOST_ROUNDS} rounds"),
            (bool(ranges) or (self.shots == 1 and self.rounds is None), "a melee weapon has no shots or rounds"),
        )

    @property
    def ranged(self) -> bool:
        return bool(self.ranges)

    def needs(self, armour_class: str) -> int:
        """The least d10 that penetrates."""
        return self.penetration[CLASSES.index(armour_class)]


@dataclass(frozen=True)
class Armour:
    name: str = "No armour"
    melee: str = BARE
    missile: str = BARE
    energy: str = BARE
    # The rest of the body is bare.
    covers: tuple[Region, ...] = REGIONS
    origin: Origin = "house"

    def __post_init__(self) -> None:
        check(
            (bool(self.name.strip()), "armour needs a name"),
            ({self.melee, self.missile, self.energy} <= set(CLASSES), "an armour class is a letter from A to K"),
            (
                set(self.covers) <= set(REGIONS) and len(set(self.covers)) == len(self.covers),
                "armour covers any of head, torso, arms and legs, each once",
            ),
        )

    @property
    def code(self) -> str:
        """
        >>> Armour("Chain mail", "H", "H", "I").code
        'H/H/I'
        """
        return f"{self.melee}/{self.missile}/{self.energy}"

    def against(self, attack: Attack, region: Region | None = None) -> str:
        """The class that an attack meets there. A body with no locations has no region, and no gaps."""
        if region is not None and region not in self.covers:
            return BARE
        return self.melee if attack == "melee" else self.missile if attack == "missile" else self.energy
