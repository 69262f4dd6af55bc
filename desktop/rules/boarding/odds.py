"""The exact odds of an attack: to hit, to penetrate, and of each wound."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from desktop.rules.boarding.bodies import Anatomy, Location, WoundDice
from ship_sheets.personal.gear import NEVER, Armour, PersonalWeapon
from ship_sheets.personal.trooper import Body
from ship_sheets.personal.wounds import WOUND_LEVELS, Effect, WoundLevel

# The faces of a d100 for the location, times a d10's for penetration, times a d20's for the wound.
WAYS = 100 * 10 * 20


class Harm(NamedTuple):
    """One thing that a hit can come to, and in how many of `WAYS`."""

    level: WoundLevel
    effects: tuple[Effect, ...]
    ways: int


@dataclass(frozen=True)
class Odds:
    """For one roll to hit, of which a weapon makes `shots`. Only `penetration` takes the hit as given."""

    hit: Fraction
    penetration: Fraction
    wounds: Mapping[WoundLevel, Fraction]
    shots: int
    # That one or more of all the shots wound; that together they put the target out of action; their mean points.
    any_wound: Fraction
    out_of_action: Fraction
    points: Fraction


@lru_cache(maxsize=4096)
def harms(anatomy: Anatomy, weapon: PersonalWeapon, body: Body, armour: Armour, aim: str | None) -> tuple[Harm, ...]:
    found: Counter[tuple[WoundLevel, tuple[Effect, ...]]] = Counter()
    for location, faces in _struck(anatomy, body, aim):
        through = NEVER - weapon.needs(armour.against(weapon.attack, location.region))
        levels = Counter(anatomy.level(body, location, d20 + weapon.wound_factor) for d20 in range(1, 21))
        for level, count in levels.items():
            found[level, anatomy.effects(location, level)] += faces * through * count
    return tuple(Harm(level, effects, ways) for (level, effects), ways in found.items() if ways)


def _struck(anatomy: Anatomy, body: Body, aim: str | None) -> Iterator[tuple[Location, int]]:
    locations = anatomy.locations[body]
    return iter([(locations[aim], 100)]) if aim else ((each, len(each.faces)) for each in locations.values())


@lru_cache(maxsize=64)
def points_of(dice: WoundDice) -> dict[int, Fraction]:
    totals = {dice.plus: Fraction(1)}
    for _ in range(dice.dice):
        totals = _added(totals, dict.fromkeys(range(1, dice.sides + 1), Fraction(1, dice.sides)))
    return totals


def _added(one: Mapping[int, Fraction], other: Mapping[int, Fraction]) -> dict[int, Fraction]:
    totals: dict[int, Fraction] = {}
    for first, chance in one.items():
        for second, further in other.items():
            totals[first + second] = totals.get(first + second, 0) + chance * further
    return totals


def fells(effects: tuple[Effect, ...]) -> bool:
    return "unconscious" in effects or "death" in effects


def odds_of(anatomy: Anatomy, results: tuple[Harm, ...], percent: int, shots: int, left: int) -> Odds:
    """Against a target with so much of its Damage Factor left."""
    hit = Fraction(percent, 100)
    wounds = {level: hit * Fraction(sum(r.ways for r in results if r.level == level), WAYS) for level in WOUND_LEVELS}
    wounded = sum(wounds.values(), Fraction(0))
    # The points of one shot, in the cases where its effects leave the target on its feet.
    survived, mean = {0: 1 - wounded}, Fraction(0)
    for result in results:
        for points, chance in points_of(anatomy.points[result.level]).items():
            share = hit * chance * Fraction(result.ways, WAYS)
            mean += share * points
            if not fells(result.effects):
                survived[points] = survived.get(points, 0) + share
    standing = {0: Fraction(1)}
    for _ in range(shots):
        standing = {points: chance for points, chance in _added(standing, survived).items() if points < left}
    out = 1 - sum(standing.values(), Fraction(0))
    return Odds(hit, wounded / hit, wounds, shots, 1 - (1 - wounded) ** shots, out, mean * shots)


@lru_cache(maxsize=16384)
def toll(anatomy: Anatomy, results: tuple[Harm, ...], left: int) -> float:
    """The share of what a target has left that one hit takes, on average. Shock counts for a little."""
    total = 0.0
    for result in results:
        spread = points_of(anatomy.points[result.level]).items()
        share = 1 if fells(result.effects) else sum(float(chance) * min(1, points / left) for points, chance in spread)
        total += result.ways * (share + (1 - share) * 0.2 * ("shock" in result.effects))
    return total / WAYS
