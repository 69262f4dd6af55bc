"""Exact odds for dice codes.

icepool counts the ordinary dice, once for each number of them. The wild die can roll on for ever, so it is not cut
off at some depth but added in closed form: far enough out, every 6 more is exactly a sixth as likely.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import pairwise

from desktop.errors import Refusal
from ship_sheets.dice_code import DiceCode

MOST_DICE = 100
# So far beyond the dice's sixes, a chance is smaller than any float.
_VANISHES = 2600
_ONE = Fraction(1)


def at_least(code: DiceCode, target: int, wild: bool = True, points: int = 0) -> Fraction:
    """The chance of equalling or beating a target, with so many Character Points' dice added.

    >>> at_least(DiceCode(1), 13), at_least(DiceCode(2, 1), 8, wild=False)
    (Fraction(1, 36), Fraction(7, 12))
    """
    _check(code.dice + points)
    if not points:
        return _at_least(code.dice, target - code.pips, wild)
    chances = [_at_least(code.dice, n, wild) for n in range(max(0, target - code.pips) + 1)]
    for _ in range(points):
        without, chances = chances, [_ONE]
        for n in range(1, len(without)):
            stops = sum(without[max(0, n - face)] for face in range(1, 6))
            chances.append((stops + chances[max(0, n - 6)]) / 6)
    return chances[-1]


def probability(code: DiceCode, target: int, wild: bool = True) -> float:
    """`at_least` as the nearest float, which costs no more for an absurd target than for any other."""
    return float(at_least(code, min(target, 6 * code.dice + code.pips + _VANISHES), wild))


def points_reach(shortfall: int, points: int) -> Fraction:
    """The chance that Character Points make up what a roll is seen to lack."""
    return at_least(DiceCode(), shortfall, points=points)


def mishap_below(code: DiceCode, target: int) -> Fraction:
    """The chance that the wild die shows 1 and the total is under a target."""
    _check(code.dice)
    if not code.dice:
        return Fraction(0)
    ways = sum(count for total, count in _ways(code.dice - 1, True) if total + code.pips < target)
    return Fraction(ways, 6**code.dice)


def totals(code: DiceCode) -> dict[int, Fraction]:
    """The chance of each total, with no wild die."""
    _check(code.dice)
    return {total + code.pips: Fraction(count, 6**code.dice) for total, count in _ways(code.dice, False)}


def beats(code: DiceCode, other: DiceCode, margin: int = 0, wild: bool = True) -> Fraction:
    """The chance that one roll less another comes to a margin or more.

    >>> beats(DiceCode(1), DiceCode(1), 1, wild=False)
    Fraction(5, 12)
    """
    _check(max(code.dice, other.dice))
    return _beats(code.dice, other.dice, margin - code.pips + other.pips, wild)


def bands(code: DiceCode, other: DiceCode, floors: Sequence[int], wild: bool = True) -> list[Fraction]:
    """For one roll less another: the chance of falling under the first floor, then of each band from a floor up."""
    above = [_ONE, *(beats(code, other, floor, wild) for floor in floors), Fraction(0)]
    return [this - higher for this, higher in pairwise(above)]


def _check(dice: int) -> None:
    if dice > MOST_DICE:
        raise Refusal(f"Odds are worked out for at most {MOST_DICE} dice, not {dice}.")


@cache
def _ways(dice: int, less_highest: bool) -> tuple[tuple[int, int], ...]:
    """Each sum of ordinary dice, with the number of ways to roll it."""
    if not dice:
        return ((0, 1),)
    import icepool

    die = icepool.d6.pool(dice).lowest(dice - 1).sum() if less_highest else dice @ icepool.d6
    scale = Fraction(6**dice, die.denominator())
    return tuple((total, int(count * scale)) for total, count in die.items())


@lru_cache(maxsize=8192)
def _at_least(dice: int, target: int, wild: bool) -> Fraction:
    if target <= 0:
        return _ONE
    if not wild or not dice:
        return Fraction(sum(count for total, count in _ways(dice, False) if total >= target), 6**dice)
    # The wild die's chances are counted in units that suit the longest run of sixes that can be needed.
    depth = (target - 1) // 6
    ways = sum(count for total, count in _ways(dice - 1, True) if total >= target) * 6**depth
    for total, count in _ways(dice - 1, False):
        # It shows 2 or more: a 1 is counted above.
        sixes, rest = divmod(max(2, target - total) - 1, 6)
        ways += count * (6 - rest) * 6 ** (depth - sixes)
    return Fraction(ways, 6 ** (dice + depth))


@lru_cache(maxsize=8192)
def _beats(dice: int, other: int, margin: int, wild: bool) -> Fraction:
    def term(total: int) -> Fraction:
        rolled = _at_least(other, total, wild) - _at_least(other, total + 1, wild)
        return rolled * _at_least(dice, total + margin, wild)

    # From here on both rolls need the wild die's sixes, so each six terms are 1/36 of the six before.
    tail = max(6 * other, 6 * dice - margin) + 1
    head = sum(map(term, range(tail)), Fraction(0))
    return head + sum(map(term, range(tail, tail + 6))) * Fraction(36, 35)
