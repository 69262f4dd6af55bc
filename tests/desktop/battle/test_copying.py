from dataclasses import dataclass
from functools import cached_property

import pytest

from desktop.battle.copying import replace


@dataclass(frozen=True)
class Box:
    width: int
    height: int

    @cached_property
    def area(self):
        return self.width * self.height


@dataclass(frozen=True)
class CheckedBox(Box):
    def __post_init__(self):
        if self.width < 0:
            raise ValueError("negative")


def test_a_copy_forgets_what_was_worked_out_and_leaves_the_original():
    box = Box(2, 3)
    assert (box.area, replace(box, width=4).area, replace(box, width=4), box) == (6, 12, Box(4, 3), Box(2, 3))


def test_a_wrong_name_or_value_is_refused_as_the_constructor_would():
    with pytest.raises(TypeError, match="depth"):
        replace(Box(2, 3), depth=1)
    with pytest.raises(ValueError, match="negative"):
        replace(CheckedBox(2, 3), width=-1)
