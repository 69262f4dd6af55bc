"""Where to make for: the nearest part of a zone or of an open edge, or a refuge."""

from collections.abc import Iterable

from desktop.rules.impulse.navigation import crow_flies
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import Ship
from desktop.scenario.maps import Area
from desktop.space.altitude import Place
from desktop.space.grid import Cell
from desktop.space.hexes import Hex

# How many of its own moves a hunted unit looks ahead, so that it leaves a corner while it still can.
FLIGHT_HORIZON = 30


def nearest_in_zone(book: Rulebook, zone: str, start: Place) -> Place | None:
    if (area := book.map.plan.area(zone)) is None:
        return None
    # The nearest cell of each run will nearly always do, and a large zone has far fewer runs than cells.
    column = book.map.grid.cell(start.hex)[0]
    likely = ((max(first, min(last, column)), row) for row, first, last in area.cells.runs)
    return _nearest(book, start, likely, area) or _nearest(book, start, area.cells, area)


def nearest_exit(book: Rulebook, ship: Ship, zone: str | None) -> Place | None:
    """The nearest place, in the zone if one is given, on an edge that the unit may leave by."""
    plan = book.map.plan
    if plan.floating:
        return None
    columns, rows = range(1, plan.columns + 1), range(1, plan.rows + 1)
    lines = {
        "top": (columns, [1]),
        "bottom": (columns, [plan.rows]),
        "left": ([1], rows),
        "right": ([plan.columns], rows),
    }
    edges = (lines[edge] for edge in book.scenario.side(ship.side).exit_edges)
    cells = ((column, row) for across, down in edges for column in across for row in down)
    area = plan.area(zone)
    return _nearest(book, ship.place, (cell for cell in cells if area is None or cell in area.cells), area)


def refuge(book: Rulebook, ship: Ship, hunter: Ship) -> Hex | None:
    """Of eight places round a fixed map, the one that can be run to with the widest berth."""
    plan, start = book.map.plan, ship.flight.hex
    if plan.floating:
        return None
    columns, rows = ([1 + size // 8, (1 + size) // 2, size - size // 8] for size in (plan.columns, plan.rows))
    ring = [plan.grid.hex((c, r)) for c in columns for r in rows if (c, r) != (columns[1], rows[1])]
    pace = hunter.speed / max(1, ship.speed)

    def berths(end: Hex) -> list[float]:
        found = []
        for moves in range(2, FLIGHT_HORIZON + 1, 2):
            part = min(1, moves / max(1, start.distance(end)))
            at = Hex(round(start.q + (end.q - start.q) * part), round(start.r + (end.r - start.r) * part))
            found.append(at.distance(hunter.flight.hex) - pace * moves)
        return sorted(found)

    return max(ring, key=berths)


def _nearest(book: Rulebook, start: Place, cells: Iterable[Cell], area: Area | None) -> Place | None:
    level = max(area.low, min(area.high, start.level)) if area else start.level
    places = (Place(book.map.grid.hex(cell), level) for cell in cells)
    clear = (place for place in places if not book.map.edge_crossed(place.hex) and not book.map.body_at(place))
    return min(clear, key=lambda place: crow_flies(start.hex, place.hex), default=None)
