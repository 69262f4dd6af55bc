from collections import Counter

import pytest

from desktop.dice.dice import Dice, read_faces


def test_the_faces_are_even():
    roll, _ = Dice(7).roll(6000)
    counts = Counter(roll.faces)
    # Chi-squared with five degrees of freedom passes 20.5 once in a thousand.
    assert set(counts) == {1, 2, 3, 4, 5, 6}
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 20.5


def test_setting_one_die_leaves_the_others_as_they_were():
    plain, _ = Dice(7).roll(4)
    face = plain.faces[1] % 6 + 1
    changed, after = Dice(7).give(1, (face,), "override").roll(4)
    assert changed.faces == (plain.faces[0], face, *plain.faces[2:])
    assert (changed.source, after.given) == ("override", ())


def test_typed_in_dice_wait_for_every_face():
    dice = Dice(7, typed_in=True).give(0, (3,), "typed")
    assert dice.roll(2) is None
    assert dice.give(1, (5,), "typed").roll(2)[0].faces == (3, 5)


def test_words_are_not_faces():
    with pytest.raises(ValueError, match="not a list of faces"):
        read_faces("-3")
