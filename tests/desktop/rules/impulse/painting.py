"""Maps with terrain, and scenarios with any number of sides."""

from desktop.scenario.maps import Area, Map
from desktop.scenario.scenario import Scenario
from desktop.space.cells import Cells
from tests.support import setup_of, spot


def area(kind, *blocks, id=None, **span):
    """Each block is a hex, or two corners such as `0101-0304`."""
    cells = []
    for block in blocks:
        first, last = spot(block[:4]), spot(block[-4:])
        cells += [(column, row) for column in range(first.x, last.x + 1) for row in range(first.y, last.y + 1)]
    return Area(id or kind, kind, Cells.of(cells), **span)


def zone(*blocks, id="zone", **span):
    return area("objective", *blocks, id=id, **span)


def melee(*sides, hex_map=None, turn_limit=10, options=()):
    return setup_of(Scenario("test", "Test", "impulse", hex_map or Map(), sides, turn_limit, options))
