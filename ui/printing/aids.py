"""Aids for the D6 rules at the table: turn templates at true scale, and a range track."""

from collections.abc import Iterator
from itertools import takewhile
from math import cos, radians, sin

from desktop.play.papers.craft_marks import BEARINGS, stacked
from desktop.play.papers.diagram import around
from desktop.play.papers.dossier import Dossier
from desktop.play.papers.marks import BLACK, DARK, GREY, PALE, RULE, WHITE, Block, Mark, Shape, Tile, Words
from desktop.rules.chase.rulebook import Rulebook as ChaseRulebook
from desktop.rules.chase.world import BANDS
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.space.grid import Point
from ui.printing.flow import Body, heading, room_under
from ui.printing.ink import text_width
from ui.printing.tables import HEADER

# The scale of the stock dogfights, for templates that are printed with no map.
INCH = 25.4
# From the ship to the side and the foot of the page; and the room that a label needs.
_INSET, _LABEL = 16.0, 14.0
# Marks closer than this get no labels.
_LEGIBLE = 6.0
_TRACKS_A_PAGE = 3


def turn_templates(dossier: Dossier, body: Body) -> Iterator[Block]:
    """Every radius of the chart from one starting point, as far as the page goes; a page for each way."""
    book, plan = Rulebook.of(dossier.setup), dossier.map
    unit = plan.millimetres if plan.kind == "free" else INCH
    how = "Put the ship on the arrow. A dot gives radius, angle: move, difficulty. Print at actual size."
    for way, name in ((1, "right"), (-1, "left")):
        head = heading(body.width, f"Turns to the {name}", how, f"1 unit = {unit:g} mm")
        height = room_under(body, head)
        start = (_INSET if way > 0 else body.width - _INSET), height - _INSET
        marks = [*_fire_arcs(*start), *_ruler(start, unit, way), *_fan(book, start, unit, way, body.width)]
        yield stacked([head, Block(body.width, height, marks)])


def _fire_arcs(x: float, y: float) -> Iterator[Mark]:
    for bearing in BEARINGS.values():
        yield Shape([(x, y), around(x, y, _INSET * 1.35, bearing + 45)], pen=0.2, ink=GREY, dashes=(6, 4))
    yield Words(x - 9, y + 9, 18, 4, "fire arcs", 2.4, ink=GREY)
    yield Shape([(x, y), (x + 2.6, y + 6.5), (x, y + 5), (x - 2.6, y + 6.5)], BLACK)


def _ruler(start: Point, unit: float, way: int) -> Iterator[Mark]:
    x, y = start
    count = int((y - 5) / unit)
    yield Shape([start, (x, y - count * unit)], pen=0.35)
    for n in range(1, count + 1):
        yield Shape([(x, y - n * unit), (x - 2.5 * way, y - n * unit)], pen=0.35)
        if unit >= _LEGIBLE or n % 5 == 0:
            yield Words(x - 6.5 * way - 3, y - n * unit - 2, 6, 4, str(n), 3, bold=True)


def _fan(book: Rulebook, start: Point, unit: float, way: int, width: float) -> Iterator[Mark]:
    def along(radius: int, angle: float) -> Point:
        reach = radius * unit
        return start[0] + way * reach * (1 - cos(radians(angle))), start[1] - reach * sin(radians(angle))

    def on_page(point: Point) -> bool:
        return 3 <= point[0] <= width - 3 and 5 <= point[1] <= start[1] + 0.01

    dots: dict[Point, str] = {}
    for radius in filter(None, book.chart):
        points = list(takewhile(on_page, (along(radius, angle) for angle in range(book.angles[-1] + 1))))
        if len(points) > 1:
            yield Shape(points, pen=0.25, dashes=() if radius % 2 else (10, 4))
        legible = unit >= _LABEL or (unit >= _LEGIBLE and radius * unit >= 2 * _LABEL)
        for angle in (angle for angle in book.angles if angle < len(points)):
            turn = book.turn(radius, angle)
            dots[points[angle]] = f"r{radius}, {angle}°: {turn.move}, +{turn.difficulty}" * legible
    for (x, y), text in ((point, text) for point, text in dots.items() if text):
        room = text_width(text, 2.3) + 0.6
        left = min(max(0, x + 1.2 if way > 0 else x - 1.2 - room), width - room)
        # Under the dot, unless another is there.
        crowded = any(left - 1 < other < left + room + 1 and 0 < down - y < 4.6 for other, down in dots)
        top = y - 3.2 if crowded else y + 0.9
        yield from (Tile(left, top, room, 2.9, WHITE), Words(left, top, room, 2.9, text, 2.3))
    yield from (Shape([around(x, y, 0.8, degrees) for degrees in range(0, 360, 30)], BLACK) for x, y in dots)


def range_tracks(dossier: Dossier, body: Body) -> Iterator[Block]:
    book = ChaseRulebook.of(dossier.setup)
    how = "A track for each dogfight. The lone ship stays on the left, and each enemy stands at its range from it."
    head = heading(body.width, "Range tracks", how)
    height, pitch = room_under(body, head) / _TRACKS_A_PAGE, body.width / (len(BANDS) + 2)
    cells = [("Lone ship", ["", "", ""])]
    for band in BANDS:
        gunnery, shields, lost = book.ranges[band]
        damage = f"Damage −{lost}D" if lost else "Full damage"
        cells.append((band.capitalize(), [f"Gunnery {gunnery}", f"Shields {shields}", damage]))
    marks: list[Mark] = []
    for n, (name, lines) in enumerate([*cells, ("Escaped", [])]):
        x = pitch * n
        marks += [Tile(x, 4, pitch, height - 6, WHITE if 0 < n <= len(BANDS) else PALE), Tile(x, 4, pitch, 8, HEADER)]
        marks += [Tile(x, 4, pitch, height - 6, None, 0.35, DARK), Words(x, 4, pitch, 8, name, 4.2, bold=True)]
        marks += [Words(x, height - 14.5 + 3.8 * k, pitch, 3.8, line, 3, ink=GREY) for k, line in enumerate(lines)]
    marks.append(Shape([(pitch, height - 16), (body.width - pitch, height - 16)], pen=0.13, ink=RULE))
    yield stacked([head, *[Block(body.width, height, marks)] * _TRACKS_A_PAGE])
