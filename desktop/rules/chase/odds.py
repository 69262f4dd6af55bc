"""Exact chances, for previews and captains. Nothing here rolls a die."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from desktop.dice.odds import at_least, beats, totals
from desktop.rules.chase import codes
from desktop.rules.chase.crew import Station, reacting, stations
from desktop.rules.chase.rulebook import Rulebook, result_of
from desktop.rules.chase.world import RESULTS, Result, Ship
from desktop.scenario.scenario import Band
from ship_sheets.dice_code import NO_DICE, DiceCode

_NEVER = Fraction(0)


class SpeedOdds(NamedTuple):
    win: Fraction
    tie: Fraction
    lose: Fraction


class ShotOdds(NamedTuple):
    # That the target's shield roll succeeds.
    shields: Fraction
    # That the shot strikes, which a torpedo stopped by shields does not.
    hit: Fraction
    # These add up to `hit`.
    results: Mapping[Result, Fraction]
    # The same as floats, for the captains, who add up a great many.
    rough: Mapping[Result, float]


def speed_odds(ship: Ship, enemy: Ship) -> SpeedOdds:
    """For an opposed roll. To try a declaration out, pass `declaring(ship, declaration)`."""
    own, other = codes.speed_pool(ship), codes.speed_pool(enemy)
    win, lose = beats(own, other, 1, wild=False), beats(other, own, 1, wild=False)
    return SpeedOdds(win, 1 - win - lose, lose)


def outrun_chance(ship: Ship, pursuers: Iterable[Ship]) -> Fraction:
    """That one Speed roll beats every pursuer's."""
    pools = [codes.speed_pool(pursuer) for pursuer in pursuers]
    rolls = totals(codes.speed_pool(ship)).items()
    return sum((p * prod(1 - at_least(pool, total, wild=False) for pool in pools) for total, p in rolls), _NEVER)


def shield_chance(book: Rulebook, ship: Ship, band: Band) -> Fraction:
    """For the ship's next shield roll."""
    if not codes.shield_code(ship):
        return _NEVER
    return at_least(codes.shield_pool(ship), book.ranges[band].shields, wild=False)


def damage_chances(book: Rulebook, damage: DiceCode, hull: DiceCode) -> Mapping[Result, Fraction]:
    return _damage_chances(book.floors, damage, hull)


def shot_odds(
    book: Rulebook,
    ship: Ship,
    gun: str,
    target: Ship,
    band: Band,
    evades: bool = True,
    shields: bool = True,
    evasion: int | None = None,
) -> ShotOdds:
    """For one shot, with each crew's skill uses as they stand and the target's two reactions still to come.

    `evades` is whether the target adds piloting. Once its evasion has been rolled, give that as `evasion`.
    """
    dodge = NO_DICE
    if evasion is None:
        evades = evades and not codes.why_no_evasion(target)
        target = reacting(target, target.craft.pilot) if evades else target
        dodge = codes.evasion_pool(target, evades)
    angled = shield_chance(book, target, band) if shields else _NEVER
    return attack_odds(book, ship, stations(ship.craft)[gun], target, band, dodge, evasion or 0, angled)


def attack_odds(
    book: Rulebook,
    ship: Ship,
    station: Station,
    target: Ship,
    band: Band,
    dodge: DiceCode,
    evasion: int,
    angled: Fraction,
) -> ShotOdds:
    """Against evasion still to be rolled (`dodge`) or rolled already, and a chance that the shields are angled."""
    if codes.why_no_fire(ship, station, band):
        return ShotOdds(_NEVER, _NEVER, dict.fromkeys(RESULTS, _NEVER), dict.fromkeys(RESULTS, 0.0))
    dodge += codes.speed_code(target) if station.torpedo else NO_DICE
    pools = codes.gunnery_pool(ship, station), dodge, codes.damage_pool(book, station, band)
    hulls = codes.hull_pool(target, False), None if station.torpedo or not angled else codes.hull_pool(target, True)
    return _attack_odds(book, book.ranges[band].gunnery + evasion, *pools, *hulls, angled)


@lru_cache(maxsize=2048)
def _attack_odds(
    book: Rulebook,
    difficulty: int,
    gunnery: DiceCode,
    dodge: DiceCode,
    damage: DiceCode,
    hull: DiceCode,
    shielded: DiceCode | None,
    angled: Fraction,
) -> ShotOdds:
    """`shielded` is the hull roll behind angled shields, or None where nothing gets through them."""
    hit = beats(gunnery, dodge, difficulty, wild=False)
    weights = [(hull, hit * (1 - angled)), *([] if shielded is None else [(shielded, hit * angled)])]
    results = dict.fromkeys(RESULTS, _NEVER)
    for against, weight in weights:
        for result, chance in damage_chances(book, damage, against).items() if weight else ():
            results[result] += weight * chance
    rough = {result: float(chance) for result, chance in results.items()}
    return ShotOdds(angled, sum(results.values(), _NEVER), results, rough)


@lru_cache(maxsize=1024)
def _damage_chances(
    floors: tuple[tuple[Result, Fraction], ...], damage: DiceCode, hull: DiceCode
) -> Mapping[Result, Fraction]:
    ways = dict.fromkeys(RESULTS, 0)
    hulls = [(total, int(chance * 6**hull.dice)) for total, chance in totals(hull).items()]
    for rolled, chance in totals(damage).items():
        count = int(chance * 6**damage.dice)
        for against, others in hulls:
            ways[result_of(floors, rolled, against)] += count * others
    return {result: Fraction(count, 6 ** (damage.dice + hull.dice)) for result, count in ways.items()}
