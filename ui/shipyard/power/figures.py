"""The figures and the firepower of power ships."""

from desktop.play import power_review
from desktop.play.papers.power_sheet import ratio_text
from desktop.rules.power.rulebook import Rulebook
from ship_sheets.power_ship import LONGEST_RANGE, PowerShip
from ui.shipyard.damage_curves import DamageCurves

_ABOUT = (
    "The mean damage of one turn's fire, with all power given to the weapons that bear, by a regular crew in open "
    "space. By range, it is at the best bearing, even a line between two arcs."
)


class PowerCurves(DamageCurves):
    def __init__(self) -> None:
        super().__init__(power_review.damage_by_range, power_review.damage_by_bearing, LONGEST_RANGE, "All hit", _ABOUT)


def power_figures(book: Rulebook, ship: PowerShip) -> dict[str, object]:
    """Those that a ship has none of are 0 or empty."""
    arming = power_review.arming_cost(ship)
    return {
        "Power and price": ship.power,
        "Movement ratio": ratio_text(ship.movement_ratio),
        "Top speed": power_review.speed_after(ship, 0),
        "Speed while arming": power_review.speed_after(ship, arming) or 0,
        "Shield ratio": ratio_text(ship.shield_ratio),
        "Bow shield": ship.shields[1],
        "All shields": sum(ship.shields),
        "Superstructure": ship.superstructure,
        "Crew": ship.crew,
        "Beams": sum(weapon.beam for weapon in ship.weapons),
        "Missiles": sum(not weapon.beam for weapon in ship.weapons),
        "Power to arm all": arming,
        "Longest range": power_review.reach(book, ship),
    }
