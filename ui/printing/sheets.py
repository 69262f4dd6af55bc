"""A unit's sheet: its boxes, with its data and charts beside them."""

from collections.abc import Iterator

from desktop.play.papers import trooper_sheet
from desktop.play.papers.diagram import diagram, unfolded
from desktop.play.papers.dossier import Dossier, Unit
from desktop.play.papers.marks import Block
from ship_sheets.any_design import AnyDesign
from ship_sheets.craft import Craft
from ship_sheets.craft_record import kind_text
from ship_sheets.design import Design
from ship_sheets.personal.trooper import Trooper
from ui.printing.counters import emblem
from ui.printing.flow import COLUMNS, Body, heading, packed, room_under
from ui.printing.records import record_pages
from ui.printing.tables import listing, table_blocks, tick_blocks

# The side of a box: the most, the least that is worth having to keep a sheet on one page, and the least of all.
LARGEST_BOX, SMALL_BOX, SMALLEST_BOX = 6.0, 4.0, 3.5
_STEP = 0.25


def unit_heading(dossier: Dossier, unit: Unit, width: float, aside: str) -> Block:
    design = unit.design
    kind = _kind(design)
    now = f"at {dossier.time}" if isinstance(design, Design) else f"({dossier.now})"
    when = f"{unit.fate} {now}" if unit.fate else unit.start
    facts = unit.side, design.name if design.name != unit.name else "", kind[:1].upper() + kind[1:], when
    below = "  ·  ".join(dict.fromkeys(filter(None, facts)))
    return heading(
        width, unit.name, below, aside, lambda size: emblem(design.outline, dossier.side_index(unit.side), size)
    )


def _kind(design: AnyDesign) -> str:
    if isinstance(design, Craft | Trooper):
        return kind_text(design) if isinstance(design, Craft) else trooper_sheet.kind_text(design)
    return " ".join(filter(None, (design.fleet, design.role))) or design.kind * (design.kind not in ("ship", "power"))


def sheet_pages(dossier: Dossier, unit: Unit, body: Body) -> list[Block]:
    head = unit_heading(dossier, unit, body.width, f"{unit.design.points:,} points")
    if unit.card:
        return list(record_pages(unit.card, head, body))
    if unit.sheet is None or unit.layout is None:
        return []
    room, layout = room_under(body, head), unit.layout
    beside = list(_beside(unit, body, room))
    sizes = (min(LARGEST_BOX, body.span(n) / layout.width, room / layout.height) for n in range(1, COLUMNS + 1))
    one, two, three = sizes
    box = one if one >= SMALL_BOX and unit.small else two if two >= SMALL_BOX else three
    if unit.small:
        shared = (room_under(body, head, to_a_page) / layout.height for to_a_page in (3, 2))
        box = min(box, next((size for size in shared if size >= SMALLEST_BOX), box))
    if box < SMALLEST_BOX:
        rows = (row.scaled(SMALL_BOX) for row in unfolded(unit.sheet, layout, body.width / SMALL_BOX))
        return list(packed(body, head, [*rows, *beside]))
    picture = diagram(unit.sheet, layout)
    smaller = (box - _STEP * n for n in range(max(0, int((box - SMALL_BOX) / _STEP)) + 1))
    # The first is the largest of those that take the fewest pages.
    return min((list(packed(body, head, [picture.scaled(size), *beside])) for size in smaller), key=len)


def _beside(unit: Unit, body: Body, room: float) -> Iterator[Block]:
    charts = [block for chart in unit.charts for block in table_blocks(chart, body, room)]
    # A small craft's chart may be the longest thing on its card, and so needs the top of a column.
    yield from charts if unit.small else ()
    yield from listing("Data and energy costs" if unit.blank_form else "Data", (), unit.facts, body, room)
    if unit.turn_modes:
        yield from table_blocks(unit.turn_modes, body, room)
    if unit.weapons:
        yield from listing("Weapons", ("Weapon", "Boxes", "Arcs"), unit.weapons, body, room)
    yield from tick_blocks("Rounds and shuttles", unit.ticks, body.span(1), room / 2)
    yield from () if unit.small else charts
