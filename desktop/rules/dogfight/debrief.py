"""How each craft came out of a dogfight."""

from collections.abc import Iterator

from desktop.rules.common.debrief import DAMAGE_SHARES, Debrief
from desktop.rules.dogfight.world import World
from desktop.scenario.scenario import Setup


def debrief(setup: Setup, world: World) -> Iterator[Debrief]:
    for ship in world.ships.values():
        damage = DAMAGE_SHARES[ship.condition.level]
        yield Debrief(ship.id, ship.name, ship.side, ship.status, damage, (ship.pose.x, ship.pose.y))
