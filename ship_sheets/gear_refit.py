"""Changes to a character's weapon that must keep its other figures in step."""

import re
from dataclasses import replace
from typing import Any

from ship_sheets.personal.gear import PersonalWeapon

USUAL_RANGES = (3, 8, 16, 30, 60)


def read_ranges(text: str) -> tuple[int, ...]:
    """
    >>> read_ranges("3 / 8, 16-30 60 m"), read_ranges(" ")
    ((3, 8, 16, 30, 60), ())
    """
    figures = re.split(r"[\s/,;-]+", text.strip().removesuffix("m"))
    if not all(re.fullmatch("[0-9]{0,9}", figure) for figure in figures):
        raise ValueError("ranges are five whole numbers of metres, like 3/8/16/30/60")
    return tuple(int(figure) for figure in figures if figure)


def with_changes(weapon: PersonalWeapon, **changes: Any) -> PersonalWeapon:
    """A weapon that is changed is the player's own. A missile weapon gains ranges, and one for melee loses them."""
    if changes.get("attack") == "missile" and not weapon.ranged:
        changes["ranges"] = USUAL_RANGES
    elif changes.get("attack") == "melee" != weapon.attack:
        changes["ranges"] = ()
    if changes.get("ranges") == ():
        changes |= {"shots": 1, "rounds": None}
    changed = replace(weapon, **changes)
    return weapon if changed == weapon else replace(changed, origin="house")


def penetration_with(values: tuple[int, ...], index: int, value: int) -> tuple[int, ...]:
    """Stronger classes become at least as hard to penetrate, and weaker ones at least as easy.

    >>> penetration_with((9, 8, 7, 6), 2, 9), penetration_with((9, 8, 7, 6), 1, 6)
    ((9, 9, 9, 6), (9, 6, 6, 6))
    """
    return (*(max(each, value) for each in values[:index]), value, *(min(each, value) for each in values[index + 1 :]))
