from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ship_sheets.energy import read_energy, write_energy


@pytest.mark.parametrize("text", ["1.5", "1,5", "1 1/2", "1½", "1 ½", " 3/2 ", "1.50", "1+1/2", "\uff11.\uff15"])
def test_one_and_a_half_however_it_is_written(text):
    assert read_energy(text) == Fraction(3, 2)


@pytest.mark.parametrize(
    ("text", "twelfths"), [("½", 6), (".5", 6), (",25", 3), ("", 0), ("⅔", 8), ("11/2", 66), ("2.", 24)]
)
def test_other_amounts(text, twelfths):
    assert read_energy(text) == Fraction(twelfths, 12)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("-1", "negative"),
        ("two", "not an amount"),
        ("1/0", "not an amount"),
        ("1e9", "not an amount"),
        ("0.33", "thirds"),
    ],
)
def test_bad_amounts_are_refused_with_the_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        read_energy(text)


@given(st.integers(0, 2000))
def test_what_is_written_reads_back(twelfths):
    assert read_energy(write_energy(Fraction(twelfths, 12))) == Fraction(twelfths, 12)


@given(st.text(max_size=12))
def test_any_text_gives_an_amount_or_a_reason(text):
    try:
        assert read_energy(text) >= 0
    except ValueError as error:
        assert "nergy" in str(error) or "amount" in str(error)
