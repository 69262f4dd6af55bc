"""Changed copies of a craft, which keep the rules that tie one field to another."""

import re
from dataclasses import replace
from typing import Any, TypeVar

from ship_sheets.craft import ARCS, Arc, Character, Craft, FireArc, Weapon
from ship_sheets.dice_code import DiceCode

T = TypeVar("T")
STANDARD_RANGE = (1, 3, 12, 25)
_RANGE = re.compile(r"(?:([0-9]{1,3})[-–])?([0-9]{1,3})/([0-9]{1,3})/([0-9]{1,3})")


def put(items: tuple[T, ...], index: int, *new: T) -> tuple[T, ...]:
    """With one item replaced by any number."""
    return (*items[:index], *new, *items[index + 1 :])


def with_edition(craft: Craft, first: bool, played: bool) -> Craft:
    """A new edition starts with a die of Speed for two units of Space, and the usual ranges."""
    if first:
        return replace(craft, speed=DiceCode(max(1, (craft.space or 0) // 2)) if played else None)
    if not played:
        return replace(craft, space=None)
    weapons = tuple(replace(weapon, range=weapon.range or STANDARD_RANGE) for weapon in craft.weapons)
    return replace(craft, space=min(50, 2 * (craft.speed or DiceCode(2)).dice), weapons=weapons)


def with_weapon_changed(craft: Craft, index: int, **changes: Any) -> Craft:
    """Guns that were shared among arcs are shared again, as evenly as they go."""
    old = craft.weapons[index]
    if old.spread and changes.keys() & {"count", "arcs"}:
        changes["spread"] = even_spread(changes.get("count", old.count), len(changes.get("arcs", old.arcs)))
    return replace(craft, weapons=put(craft.weapons, index, replace(old, **changes)))


def even_spread(count: int, arcs: int) -> tuple[int, ...]:
    """
    >>> even_spread(5, 2), even_spread(1, 2), even_spread(4, 1)
    ((3, 2), (), ())
    """
    return tuple(count // arcs + (n < count % arcs) for n in range(arcs)) if 1 < arcs <= count else ()


def toggled_arcs(weapon: Weapon, arc: FireArc) -> tuple[FireArc, ...]:
    """A turret that loses an arc keeps the other three.

    >>> toggled_arcs(Weapon("Gun", DiceCode(1), arcs=("turret",)), "back")
    ('front', 'left', 'right')
    """
    if arc == "turret":
        return ("front",) if "turret" in weapon.arcs else ("turret",)
    had: set[Arc] = {each for each in ARCS if each in weapon.arcs or "turret" in weapon.arcs}
    return tuple(each for each in ARCS if each in had ^ {arc})


def read_range(text: str) -> tuple[int, int, int, int] | None:
    """
    >>> read_range("1-3 / 12 / 25"), read_range("1/3/7"), read_range(" ")
    ((1, 3, 12, 25), (1, 1, 3, 7), None)
    """
    if not (bare := "".join(text.split())):
        return None
    if not (found := _RANGE.fullmatch(bare)):
        raise ValueError("write short, medium and long range like 1-3/12/25")
    return int(found[1] or 1), int(found[2]), int(found[3]), int(found[4])


def with_character_changed(craft: Craft, index: int, **changes: Any) -> Craft:
    """Whoever is made the pilot changes seats with the one who was."""
    crew = craft.characters
    if changes.get("seat") == "pilot":
        crew = put(crew, craft.pilot, replace(crew[craft.pilot], seat=crew[index].seat))
    elif "seat" in changes and index == craft.pilot:
        raise ValueError("somebody must fly it. Make another character the pilot instead")
    return replace(craft, crew=put(crew, index, replace(crew[index], **changes)))


def with_character(craft: Craft, character: Character) -> Craft:
    """Under a name that nobody aboard has."""
    crew, stem = craft.characters, character.name.rstrip("0123456789 ") or character.name
    names = (stem, *(f"{stem} {n}" for n in range(2, len(crew) + 2)))
    name = next(name for name in names if all(each.name != name for each in crew))
    seat = "spare" if character.seat == "pilot" else character.seat
    return replace(craft, crew=(*crew, replace(character, name=name, seat=seat)))
