"""Whether a stored step, hit or missile names only what its battle has. Fields are known by their names."""

from dataclasses import fields, is_dataclass

from desktop.dice.dice import Roll
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import SEEKER_PREFIX, Flight, Seeker, World

SHIELD_NUMBERS = range(1, 7)
# The steps whose `unit` or `target` may be a missile, which may be gone by then.
_ABOUT_MISSILES = ("Blast", "Hit", "RollAsteroids", "Shot")


def is_sound(book: Rulebook, world: World, value: object) -> bool:
    match value:
        case Flight():
            return value.facing in range(6)
        case tuple():
            return all(is_sound(book, world, each) for each in value)
        case Roll():
            return bool(value.faces) and all(face in range(1, 7) for face in value.faces)
        case Seeker() if not (value.weapon in book.weapons and book.weapons[value.weapon].missile):
            return False
    if not is_dataclass(value):
        return True
    parts = {field.name: getattr(value, field.name) for field in fields(value)}
    if "side" in parts and any(
        world.ships[u].side != parts["side"] for u in parts.get("units", ()) if u in world.ships
    ):
        return False
    missiles = type(value).__name__ in _ABOUT_MISSILES
    return all(_field_is_sound(book, world, name, part, missiles) for name, part in parts.items())


def _field_is_sound(book: Rulebook, world: World, name: str, part: object, missiles: bool) -> bool:
    match name, part:
        case _, None:
            return True
        case "unit" | "target", str(unit) if missiles and unit.startswith(SEEKER_PREFIX):
            return True
        case "unit" | "target" | "source" | "guide" | "layer", _:
            return part in world.ships
        case "units", tuple(units):
            return set(units) <= set(world.ships)
        case "side", _:
            return part in world.pace
        case "shield", _:
            return part in SHIELD_NUMBERS
        case "options", tuple(shields):
            return bool(shields) and set(shields) <= set(SHIELD_NUMBERS)
        case "damage" | "points" | "speed", int(amount):
            return amount >= 0
    return is_sound(book, world, part)
