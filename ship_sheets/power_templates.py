"""What a new ship of the power rules, or a new weapon for one, starts from."""

from dataclasses import replace

from ship_sheets.hulls import HULLS
from ship_sheets.power_ship import PowerArc, PowerShip, PowerWeapon

POWER_WEAPONS = {
    each.name: each
    for each in (
        PowerWeapon("Point beam", "A", power=2, bonus=(0, 1, 2)),
        PowerWeapon("Light beam", "C", power=3, bonus=(1, 3, 5)),
        PowerWeapon("Beam", "F", power=4, bonus=(2, 5, 9)),
        PowerWeapon("Heavy beam", "H", power=6, bonus=(3, 8, 14)),
        PowerWeapon("Rocket", "B", "missile", power=1, damage=6),
        PowerWeapon("Torpedo", "E", "missile", power=2, damage=10),
    )
}


def _fitted(name: str, *arcs: PowerArc) -> PowerWeapon:
    return replace(POWER_WEAPONS[name], arcs=arcs or ("forward",))


def _broadsides(name: str) -> tuple[PowerWeapon, ...]:
    return _fitted(name, "forward", "port"), _fitted(name, "forward", "starboard")


def _ship(
    role: str, hull: str, warp: int, impulse: int, ratio: tuple[int, int], shield: int, *weapons: PowerWeapon
) -> PowerShip:
    power = 2 * warp + impulse
    return PowerShip(
        role,
        f"New {role}",
        engines=(warp, warp, impulse),
        movement_ratio=ratio,
        shields=(shield,) * 6,
        superstructure=power * 3 // 5,
        crew=power * power // 5,
        weapons=weapons,
        outline=HULLS[hull],
        role=role,
    )


POWER_TEMPLATES = {
    "Gunboat": _ship("gunboat", "Dart", 5, 2, (1, 2), 4, _fitted("Light beam"), _fitted("Rocket")),
    "Frigate": _ship("frigate", "Lance", 10, 3, (1, 1), 7, *_broadsides("Light beam"), _fitted("Torpedo")),
    "Cruiser": _ship(
        "cruiser", "Spearhead", 20, 4, (3, 1), 10, *_broadsides("Beam"), _fitted("Beam", "aft"), _fitted("Torpedo")
    ),
    "Battleship": _ship(
        "battleship",
        "Bastion",
        32,
        8,
        (4, 1),
        14,
        *_broadsides("Heavy beam"),
        *_broadsides("Beam"),
        _fitted("Beam", "aft"),
        *[_fitted("Torpedo")] * 2,
    ),
    "Bare hull": replace(_ship("power ship", "Pod", 8, 2, (2, 1), 6), role=""),
}
