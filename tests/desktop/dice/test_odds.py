"""The odds against plain enumeration of every face."""

import subprocess
import sys
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from desktop.dice import odds
from desktop.errors import Refusal
from ship_sheets.dice_code import DiceCode
from tests.support import ROOT

FACES = range(1, 7)
DEPTH = 14
# All that an enumeration leaves out by stopping after so many sixes.
UNCOUNTED = Fraction(3, 6**DEPTH)
CODES = [DiceCode.read(text) for text in ("0D", "0D+2", "1D", "2D+1", "3D", "4D+2", "5D")]


def exploding():
    """The last entry stands for every longer run, so chances of at least 6 × DEPTH or less are exact."""
    chances = {6 * sixes + face: Fraction(1, 6 ** (sixes + 1)) for sixes in range(DEPTH) for face in range(1, 6)}
    return chances | {6 * DEPTH + 1: Fraction(1, 6**DEPTH)}


@cache
def enumerated(code, wild=True, points=0):
    chances = Counter()
    if points:
        for (total, chance), (more, its) in product(enumerated(code, wild, points - 1).items(), exploding().items()):
            chances[total + more] += chance * its
    elif not wild or not code.dice:
        for faces in product(FACES, repeat=code.dice):
            chances[sum(faces) + code.pips] += Fraction(1, 6**code.dice)
    else:
        others = Counter((sum(f), max(f, default=0)) for f in product(FACES, repeat=code.dice - 1))
        for ((total, highest), ways), (die, chance) in product(others.items(), exploding().items()):
            chances[total + code.pips + (-highest if die == 1 else die)] += chance * ways / 6 ** (code.dice - 1)
    return chances


@pytest.mark.parametrize("wild", [True, False])
@pytest.mark.parametrize("code", CODES, ids=str)
def test_at_least(code, wild):
    for target in range(-2, 70):
        expected = sum(chance for total, chance in enumerated(code, wild).items() if total >= target)
        assert odds.at_least(code, target, wild) == expected
        assert odds.probability(code, target, wild) == float(expected)


@pytest.mark.parametrize("points", [1, 2])
def test_character_points(points):
    for target in range(-1, 45, 2):
        for code in (DiceCode(), DiceCode(2, 1)):
            expected = sum(chance for total, chance in enumerated(code, True, points).items() if total >= target)
            assert odds.at_least(code, target, points=points) == expected
    assert odds.points_reach(7, 1) == Fraction(1, 6)
    assert odds.points_reach(2, 2) == 1


def test_far_targets_are_exact_and_absurd_ones_are_cheap():
    assert odds.at_least(DiceCode(1), 601) == Fraction(1, 6**100)
    assert odds.probability(DiceCode(4), 10**18) == 0
    assert odds.probability(DiceCode(4), -(10**18)) == 1


@pytest.mark.parametrize("wild", [True, False])
@pytest.mark.parametrize(("one", "other"), [(3, 5), (5, 4), (2, 2), (0, 3), (4, 1), (0, 0)])
def test_opposed_rolls(one, other, wild):
    one, other, margins = CODES[one], CODES[other], Counter()
    for (a, chance), (b, its) in product(enumerated(one, wild).items(), enumerated(other, wild).items()):
        margins[a - b] += chance * its
    for margin in (-40, -7, 0, 1, 4, 16, 40):
        expected = sum(chance for by, chance in margins.items() if by >= margin)
        assert abs(odds.beats(one, other, margin, wild) - expected) <= UNCOUNTED * wild
        # Only an exact sum of the endless tail makes the two sides of a contest add up to one.
        assert odds.beats(one, other, margin, wild) + odds.beats(other, one, 1 - margin, wild) == 1
    under, low, high = odds.bands(one, other, (0, 4), wild)
    assert under + low + high == 1
    assert abs(low - sum(margins[by] for by in range(4))) <= UNCOUNTED * wild


def test_mishaps_and_plain_totals():
    low = sum(a + b + c - max(a, b, c) + 2 < 8 for a, b, c in product(FACES, repeat=3))
    assert odds.mishap_below(DiceCode(4, 2), 8) == Fraction(low, 6**4)
    assert odds.mishap_below(DiceCode(0), 8) == 0
    assert odds.totals(DiceCode(3, 1)) == enumerated(DiceCode(3, 1), False)


def test_too_many_dice_are_refused():
    for ask in (lambda c: odds.probability(c, 1), odds.totals, lambda c: odds.beats(DiceCode(1), c)):
        with pytest.raises(Refusal, match="at most 100 dice, not 101"):
            ask(DiceCode(101))


def test_icepool_is_imported_only_when_needed():
    script = "import sys, desktop.dice.odds; sys.exit('icepool' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0
