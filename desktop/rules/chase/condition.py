"""A ship's damage as a record sheet shows it."""

from desktop.rules.chase.world import Ship
from ship_sheets.condition import Condition


def condition_of(ship: Ship) -> Condition:
    damage, worn = ship.damage, int(ship.damage.level != "undamaged")
    # A capital ship's station is a whole battery, and stands for each of its guns.
    station = {gun: gun.partition(".")[0] if ship.capital else gun for gun in ship.craft.guns}
    return Condition(
        damage.level,
        maneuver_lost=worn,
        shields_lost=damage.shields_lost + worn,
        speed_lost=worn,
        fire_control_lost=worn,
        disabled=tuple(gun for gun in station if station[gun] in damage.guns_out),
        hyperdrive="out" if "hyperdrive" in damage.systems_out else "working",
        systems_out=tuple(each for each in damage.systems_out if each != "hyperdrive" and each != "a weapon"),
        fired={gun: ship.rounds_used[station[gun]] for gun in station if station[gun] in ship.rounds_used},
    )
