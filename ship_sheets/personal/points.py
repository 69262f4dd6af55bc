"""A house estimate of what a character is worth."""

from math import sqrt

from ship_sheets.personal.gear import ATTACKS, CLASSES, NEVER, REGIONS, PersonalWeapon
from ship_sheets.personal.trooper import Trooper


def estimate_points(trooper: Trooper) -> int:
    return max(1, round(sum(points for _, points in charges(trooper))))


def charges(trooper: Trooper) -> list[tuple[str, float]]:
    """Worth grows with the root of the harm done times the harm borne. Each part is what it adds to those above it."""
    melee = max([0.1, *(1.25 * _harm(each) for each in trooper.weapons if not each.ranged)])
    melee *= (35 + 5 * trooper.melee_expertise) / 60
    fire = max([0.0, *(_harm(each) for each in trooper.weapons if each.ranged)]) * (50 + 2 * trooper.gun_expertise) / 60
    armour, life = trooper.armour, trooper.damage_factor / 25
    steps = sum(CLASSES[::-1].index(armour.against(attack, region)) for attack in ATTACKS for region in REGIONS)
    harm, protection = max(fire, melee) + min(fire, melee) / 3, 1 + (steps / 100) ** 2
    bare, armed, whole = (11 * sqrt(life * each) for each in (0.05, max(0.05, harm), max(0.05, harm) * protection))
    parts = [("Body", bare), ("Weapons and expertise", armed - bare), ("Armour", whole - armed)]
    return [(part, points) for part, points in parts if points]


def _harm(weapon: PersonalWeapon) -> float:
    """About 1 for a rifle. What soon runs out counts for less."""
    through = sum(NEVER - value for value in weapon.penetration) / (10 * len(CLASSES))
    lasts = min(1, (weapon.rounds or 6) / 6)
    return 1.3 * through * weapon.shots * lasts * max(0.2, 1 + weapon.wound_factor / 10)
