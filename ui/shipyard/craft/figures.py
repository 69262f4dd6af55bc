"""The figures of a craft."""

from ship_sheets.craft import Craft
from ship_sheets.craft_points import estimate_points
from ship_sheets.dice_code import NO_DICE


def craft_figures(craft: Craft) -> dict[str, object]:
    """Those that a craft has none of are 0 or empty."""
    crew, weapons = craft.characters, craft.weapons
    return {
        "Points": craft.points,
        "Estimate": estimate_points(craft),
        "Scale": craft.scale,
        "Space": craft.space or 0,
        "Speed": craft.speed or "",
        "Maneuverability": craft.maneuver,
        "Hull": craft.hull,
        "Shields": craft.shields,
        "Turbos": "yes" * craft.turbos,
        "Braking flaps": "yes" * craft.braking_flaps,
        "Guns": len(craft.guns),
        "Heaviest damage": max((each.damage for each in weapons), key=lambda code: code.average, default=NO_DICE),
        "Longest range": max((weapon.range[-1] for weapon in weapons if weapon.range), default=0),
        "Crew": len(crew),
        "Piloting": crew[craft.pilot].piloting,
        "Best gunnery": max((each.gunnery for each in crew), key=lambda code: code.average),
        "Character Points": sum(each.character_points for each in crew),
    }
