"""A house estimate of what a D6 craft is worth, for one whose stat block gives no points."""

from math import sqrt

from ship_sheets.craft import Craft, Weapon
from ship_sheets.dice_code import NO_DICE, DiceCode

CAPITAL_FACTOR = 4


def estimate_points(craft: Craft) -> int:
    return max(1, round(sum(points for _, points in charges(craft))))


def charges(craft: Craft) -> list[tuple[str, float]]:
    """Three points a die of hull and two a die of anything else, with two units of Space for a die of Speed."""
    body = {
        "Hull": 3 * _dice(craft.hull),
        "Shields": 2 * _dice(craft.shields),
        "Maneuverability": 2 * _dice(craft.maneuver),
        "Speed": max(craft.space or 0, 2 * _dice(craft.speed or NO_DICE)),
        "Turbos and flaps": craft.turbos + craft.braking_flaps,
    }
    guns = [(weapon.name, _worth(weapon) * _factor(weapon.scale or craft.scale)) for weapon in craft.weapons]
    return [(part, points * _factor(craft.scale)) for part, points in body.items() if points] + guns


def _worth(weapon: Weapon) -> float:
    """Further guns add less and less. Ordnance counts half, as it seldom has a shot."""
    guns = (len(weapon.spread) or 1) if weapon.linked else weapon.count
    share = 0.5 if weapon.type in ("missile", "torpedo") else 1
    return (2 * _dice(weapon.damage) + _dice(weapon.fire_control)) * sqrt(guns) * share


def _factor(scale: str) -> int:
    return CAPITAL_FACTOR if scale == "capital" else 1


def _dice(code: DiceCode) -> float:
    return code.dice + code.pips / 3
