"""A house estimate of what a D6 craft is worth, for one whose stat block gives no points."""

from math import sqrt

from ship_sheets.craft import TRAINED, Craft, Weapon
from ship_sheets.dice_code import NO_DICE, DiceCode

CAPITAL_FACTOR = 4
# What each die of skill above or below a trained crew's adds to or takes from the craft's worth.
_SKILL_SHARE = 0.15


def estimate_points(craft: Craft) -> int:
    return max(1, round(sum(points for _, points in charges(craft))))


def charges(craft: Craft) -> list[tuple[str, float]]:
    """Two points a die of hull or shields and one a die of anything else. Two units of Space are a die of Speed."""
    body = {
        "Hull": 2 * _dice(craft.hull),
        "Shields": 2 * _dice(craft.shields),
        "Maneuverability": _dice(craft.maneuver),
        "Speed": max((craft.space or 0) / 2, _dice(craft.speed or NO_DICE)),
        "Turbos and flaps": craft.turbos + craft.braking_flaps,
    }
    guns = [
        (weapon.name, _worth(weapon) * _factor(weapon.scale or craft.scale)) for weapon in craft.weapons if weapon.fires
    ]
    parts = [(part, points * _factor(craft.scale)) for part, points in body.items() if points] + guns
    crew = {
        "Crew skill": _SKILL_SHARE * (_skill(craft) - _dice(TRAINED)) * sum(points for _, points in parts),
        "Character Points": sum(each.character_points for each in craft.characters) / 2,
    }
    return parts + [(part, points) for part, points in crew.items() if points]


def _skill(craft: Craft) -> float:
    """Midway between the pilot's piloting and the best gunnery aboard."""
    return (_dice(craft.characters[craft.pilot].piloting) + max(_dice(each.gunnery) for each in craft.characters)) / 2


def _worth(weapon: Weapon) -> float:
    """Further guns add less and less. Ordnance counts half, as it seldom has a shot."""
    guns = (len(weapon.spread) or 1) if weapon.linked else weapon.count
    share = 0.5 if weapon.type in ("missile", "torpedo") else 1
    return (_dice(weapon.damage) + _dice(weapon.fire_control) / 2) * sqrt(guns) * share


def _factor(scale: str) -> int:
    return CAPITAL_FACTOR if scale == "capital" else 1


def _dice(code: DiceCode) -> float:
    return code.dice + code.pips / 3
