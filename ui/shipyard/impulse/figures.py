"""The figures of an impulse design."""

from collections import Counter

from desktop.play.design_review import fighting_speed, power
from desktop.rules.impulse.points import best_speed, estimate
from desktop.rules.impulse.rulebook import Rulebook
from ship_sheets.design import Design
from ship_sheets.energy import write_energy
from ship_sheets.sheet import Sheet
from ship_sheets.systems import System


def figures(book: Rulebook, design: Design) -> dict[str, object]:
    """Those that a design has none of are 0 or empty."""
    armed = fighting_speed(book, design)
    mounts = Counter(book.weapons[m.weapon].name if m.weapon in book.weapons else m.weapon for m in design.weapons)
    return {
        "Points": design.points,
        "Estimate": estimate(book, design).points,
        "Energy": power(design),
        "Batteries": design.count(System.BATTERY),
        "Movement cost": write_energy(design.movement_cost),
        "Best speed": best_speed(design),
        "Speed while arming": "" if armed is None else armed,
        "Turn category": design.turn_category + ", nimble" * design.nimble,
        "Shields 1 to 6": " ".join(map(str, design.shields)) * any(design.shields),
        "Boxes inside": Sheet(design).original_interior,
        "Armour": design.count(System.ARMOUR),
        "Sensor": Sheet(design).rating(System.SENSOR),
        "Special sensors": design.count(System.SPECIAL_SENSOR),
        "Room for craft": design.count(System.SHUTTLE),
        "Dogfight rating": design.dogfight_rating,
        "Explosion": design.explosion,
    } | {f"{name} ×": count for name, count in mounts.items()}
