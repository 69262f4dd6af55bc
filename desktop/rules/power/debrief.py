"""How each ship came out of a power battle."""

from collections.abc import Iterator

from desktop.rules.common.debrief import Debrief
from desktop.rules.power.rulebook import BattleBook
from desktop.rules.power.world import World
from desktop.scenario.scenario import Setup


def debrief(setup: Setup, world: World) -> Iterator[Debrief]:
    book = BattleBook.of(setup)
    for ship in world.ships.values():
        lost = 1 - (ship.power + ship.superstructure) / (ship.design.power + ship.design.superstructure)
        at = book.map.grid.centre(book.map.grid.cell(book.last_on_map(ship.flight).hex))
        yield Debrief(ship.id, ship.name, ship.side, ship.status, lost, at)
