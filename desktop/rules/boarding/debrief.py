"""How each character came out of a boarding action."""

from collections.abc import Iterator

from desktop.rules.boarding.world import World
from desktop.rules.common.debrief import Debrief
from desktop.scenario.scenario import Setup


def debrief(setup: Setup, world: World) -> Iterator[Debrief]:
    for unit in world.units.values():
        damage = 1 - unit.left / unit.trooper.damage_factor
        yield Debrief(unit.id, unit.name, unit.side, unit.status, damage, unit.at, unit.left_on_turn)
