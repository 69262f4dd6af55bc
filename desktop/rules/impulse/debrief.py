"""How each ship came out of an impulse battle."""

from collections.abc import Iterator

from desktop.rules.common.debrief import Debrief
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.victory import position
from desktop.rules.impulse.world import World
from desktop.scenario.scenario import Setup
from ship_sheets.sheet import Sheet
from ship_sheets.systems import System


def debrief(setup: Setup, world: World) -> Iterator[Debrief]:
    grid, fates = setup.scenario.map.grid, position(Rulebook.of(setup), world).fates
    for ship in world.ships.values():
        at = grid.centre(grid.cell(ship.flight.hex))
        yield Debrief(ship.id, ship.name, ship.side, fates[ship.id].status, _share_lost(ship.sheet), at)


def _share_lost(sheet: Sheet) -> float:
    """Of the boxes and weapons inside the shields."""
    whole = sum(map(sheet.can_lose, System)) + len(sheet.design.weapons)
    return (sum(sheet.damage.boxes.values()) + len(sheet.damage.weapons)) / max(1, whole)
