"""Starting points for a new craft, and the targets that the shipyard's plots shoot at. All are our own."""

from dataclasses import replace

from ship_sheets.craft import Character, Craft, Weapon
from ship_sheets.dice_code import DiceCode
from ship_sheets.hulls import HULLS

D = DiceCode.read
WEAPONS = {
    "Laser": Weapon("Laser", D("4D"), fire_control=D("2D"), range=(1, 3, 12, 25)),
    "Linked lasers": Weapon("Twin Lasers", D("5D"), 2, True, fire_control=D("2D"), range=(1, 3, 12, 25)),
    "Turret": Weapon("Laser Turret", D("4D"), arcs=("turret",), fire_control=D("2D"), range=(1, 3, 12, 25)),
    "Ion cannon": Weapon("Ion Cannon", D("4D"), type="ion", fire_control=D("2D"), range=(1, 3, 7, 18)),
    "Missiles": Weapon("Missiles", D("8D"), type="missile", fire_control=D("1D"), range=(1, 2, 5, 9), rounds=4),
    "Torpedoes": Weapon("Torpedoes", D("9D"), type="torpedo", fire_control=D("2D"), range=(1, 1, 3, 7), rounds=4),
    "Broadside": Weapon(
        "Battery", D("4D"), 4, arcs=("left", "right"), spread=(2, 2), fire_control=D("2D"), range=(3, 12, 24, 40)
    ),
}
_PILOT, _GUNNER, _MATE = Character(), Character("Gunner", "gunner"), Character("Mate", "spare")


def _craft(role: str, hull: str, space: int, codes: str, weapons: str, *crew: Character) -> Craft:
    """The codes are Speed, Maneuver, Hull and Shields."""
    speed, maneuver, strength, shields = map(D, codes.split())
    craft = Craft(role, f"New {role}", 0, maneuver=maneuver, space=space, speed=speed, hull=strength, shields=shields)
    guns = tuple(WEAPONS[name] for name in weapons.split(", ") if name)
    return replace(craft, weapons=guns, crew=crew, outline=HULLS[hull], role=role)


CRAFT_TEMPLATES = {
    "Starfighter": _craft("starfighter", "Dart", 8, "4D 2D 3D 0D", "Linked lasers", _PILOT),
    "Bomber": _craft("bomber", "Twin boom", 6, "3D 1D 4D 1D", "Laser, Torpedoes", _PILOT, _GUNNER),
    "Light freighter": _craft("light freighter", "Hauler", 4, "2D 1D 4D 2D", "Turret", _PILOT, _GUNNER, _MATE),
    "Capital ship": replace(_craft("capital ship", "Lance", 4, "2D 1D 3D 1D", "Broadside"), scale="capital"),
    "Bare craft": replace(_craft("craft", "Pod", 4, "2D 0D 2D 0D", "", _PILOT), role=""),
}
TARGETS = {name: CRAFT_TEMPLATES[name] for name in ("Starfighter", "Light freighter", "Capital ship")}
