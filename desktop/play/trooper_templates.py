"""What a new character starts from. Its weapons and armour are the catalogue's."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from desktop.rules.boarding import catalogue
from desktop.scenario.tables import Table
from ship_sheets.personal.gear import Armour
from ship_sheets.personal.trooper import Traits, Trooper


def trooper_templates(tables: Mapping[str, Table]) -> dict[str, Trooper]:
    weapons, armours = catalogue.weapons(tables), catalogue.armours(tables)

    def made(role: str, armour: str, *carried: str, **others: Any) -> Trooper:
        gear = tuple(weapons[name] for name in carried if name in weapons)
        return Trooper(role, f"New {role}", 0, weapons=gear, armour=armours.get(armour, Armour()), role=role, **others)

    trained = {"armsman": True, "traits": Traits(12, 12, 13, 13, 10)}
    return {
        "Marine": made(
            "marine",
            "Boarding armour",
            "Blaster rifle",
            "Cutlass",
            gun_expertise=4,
            melee_expertise=3,
            damage_factor=28,
            **trained,
        ),
        "Crew member": made("crew member", "Ship suit", "Slug pistol"),
        "Many-legged creature": made(
            "creature", "", "Claws", species="arachnid", body="many-legged", gun_expertise=0, melee_expertise=4
        ),
        "Unarmed character": replace(made("character", ""), role=""),
    }
