"""Plain, playable designs to start from. Their ids and points are given when one is used."""

from fractions import Fraction
from typing import Any

from ship_sheets.design import Design, Kind, Mount
from ship_sheets.hulls import HULLS
from ship_sheets.systems import TRACKS, System

_WARSHIP = (6, 6, 5, 3, 1, 0), (0, 0, 1, 3, 5, 9), (4, 4, 2, 2, 0)
_LIGHT = (6, 5, 3, 0), (0, 1, 3, 9), (2, 2, 0)
_CRAFT = (5, 3, 0), (0, 1)


def _template(
    role: str,
    hull: str,
    handling: str,
    boxes: str,
    weapons: str,
    tracks: tuple[tuple[int, ...], ...],
    shields: tuple[int, int, int, int] = (0, 0, 0, 0),
    kind: Kind = "ship",
    **others: Any,
) -> Design:
    """`handling` is the movement cost and turn category. Shields run from the bow to the stern."""
    cost, category = handling.split(maxsplit=1)
    return Design(
        id="",
        name=f"New {role}",
        points=0,
        kind=kind,
        movement_cost=Fraction(cost),
        turn_category=category,
        boxes={System(name): int(count) for count, name in map(str.split, boxes.split(","))},
        tracks=dict(zip(TRACKS, tracks, strict=False)),
        weapons=tuple(
            Mount(name, weapon, arcs) for name, weapon, arcs in map(str.split, filter(None, weapons.split(",")))
        ),
        shields=(*shields, shields[2], shields[1]),
        outline=HULLS[hull],
        role=role,
        **others,
    )


_SMALL: dict[str, Any] = {"size_class": 5, "tracks": _CRAFT}
TEMPLATES: dict[str, Design] = {
    "Cruiser": _template(
        "cruiser", "Spearhead", "1 D",
        "2 bridge, 2 auxiliary_control, 1 emergency_bridge, 8 forward_hull, 8 aft_hull, 4 lab, 2 transporter,"
        "2 tractor, 2 shuttle_bay, 4 battery, 2 reactor, 4 impulse, 15 left_warp, 15 right_warp, 6 excess_damage",
        "A photon FA, B photon FA, 1 phaser-1 FH, 2 phaser-1 FH, 3 phaser-1 LS, 4 phaser-1 RS, 5 phaser-3 RX",
        _WARSHIP, (28, 24, 20, 20), explosion=18, shuttles=2,
    ),
    "Frigate": _template(
        "frigate", "Lance", "1/2 B",
        "2 bridge, 1 emergency_bridge, 4 forward_hull, 4 aft_hull, 2 lab, 1 transporter, 1 tractor, 1 shuttle_bay,"
        "2 battery, 1 reactor, 2 impulse, 8 left_warp, 8 right_warp, 4 excess_damage",
        "A disruptor FA, B disruptor FA, 1 phaser-1 FH, 2 phaser-2 LS, 3 phaser-2 RS",
        _LIGHT, (18, 16, 14, 14), size_class=4, explosion=9, shuttles=1,
    ),
    "Gunboat": _template(
        "gunboat", "Trident", "1/4 AA",
        "1 bridge, 4 centre_hull, 1 battery, 1 impulse, 5 left_warp, 5 right_warp, 2 excess_damage",
        "A disruptor FA, 1 phaser-2 FX, 2 phaser-3 RX",
        _LIGHT, (10, 9, 8, 8), size_class=5, nimble=True, breakdown=6, explosion=5,
    ),
    "Carrier": _template(
        "carrier", "Flat top", "1 E",
        "2 bridge, 2 flag_bridge, 2 auxiliary_control, 10 forward_hull, 10 aft_hull, 4 cargo, 2 lab, 3 tractor,"
        "14 shuttle_bay, 4 battery, 3 reactor, 4 impulse, 14 left_warp, 14 right_warp, 6 excess_damage",
        "1 phaser-1 FH, 2 phaser-1 LS, 3 phaser-1 RS, 4 phaser-3 360, 5 phaser-3 360",
        _WARSHIP, (26, 24, 24, 24), breakdown=4, explosion=18, bays=3, shuttles=2,
    ),
    "Freighter": _template(
        "freighter", "Hauler", "1/2 D",
        "1 bridge, 1 emergency_bridge, 4 centre_hull, 24 cargo, 1 transporter, 1 shuttle_bay, 1 battery, 1 reactor,"
        "1 impulse, 3 left_warp, 3 right_warp, 2 excess_damage",
        "1 phaser-3 360",
        _LIGHT, (6, 6, 6, 6), size_class=4, breakdown=2, top_speed=13, acceleration=4, explosion=4, shuttles=1,
    ),
    "Base": _template(
        "base", "Bastion", "3 F",
        "4 bridge, 2 auxiliary_control, 20 centre_hull, 8 armour, 10 cargo, 4 lab, 4 transporter, 3 tractor,"
        "1 special_sensor, 4 shuttle_bay, 6 battery, 24 reactor, 2 impulse, 8 excess_damage",
        "A disruptor 360, B disruptor 360, 1 phaser-1 360, 2 phaser-1 360, 3 phaser-1 360, 4 phaser-1 360",
        _WARSHIP, (30, 30, 30, 30), top_speed=0, explosion=16, bays=2, shuttles=4,
    ),
    "Fighter": _template(
        "fighter", "Dart", "1/2 Small craft",
        "1 crew, 5 hull, 11 engine, 1 landing_gear, 1 turbo, 1 excess_damage", "1 laser FA, 2 laser FA",
        kind="fighter", nimble=True, top_speed=14, dogfight_rating=2, **_SMALL,
    ),
    "Shuttle": _template(
        "shuttle", "Pod", "1 Small craft",
        "2 crew, 7 hull, 3 cargo, 9 engine, 1 landing_gear, 1 excess_damage", "",
        kind="shuttle", breakdown=4, top_speed=7, **_SMALL,
    ),
    "Bare hull": _template("ship", "Wedge", "1 D", "1 bridge, 1 excess_damage", "", _WARSHIP),
}  # fmt: skip
