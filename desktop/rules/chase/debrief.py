"""How each ship came out of a chase."""

from collections.abc import Iterator

from desktop.rules.chase.world import World
from desktop.rules.common.debrief import DAMAGE_SHARES, Debrief
from desktop.scenario.scenario import Setup


def debrief(setup: Setup, world: World) -> Iterator[Debrief]:
    for ship in world.ships.values():
        damage = DAMAGE_SHARES[ship.damage.level]
        yield Debrief(ship.id, ship.name, ship.side, ship.status, damage, left_on_turn=ship.left_on_turn)
