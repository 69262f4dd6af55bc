"""The small parts of a craft's record sheet. One unit is a pixel of the sheet at its natural size."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from desktop.play.papers.diagram import around, hull_points
from desktop.play.papers.marks import BLACK, DARK, GREY, PALE, RULE, WHITE, Block, Mark, Shape, Words, rough_width
from desktop.space.grid import Point
from ship_sheets.craft import ARCS, Arc
from ship_sheets.craft_record import Code, Record
from ship_sheets.layout import Rect

# Each thing that is counted off has a box of its own shape.
Token = Literal["damage", "move", "ion", "point", "round", "gun"]
_CORNERS: dict[Token, Sequence[Point]] = {
    "damage": ((-1, -1), (1, -1), (1, 1), (-1, 1)),
    "move": ((-1.15, -0.9), (1.15, -0.9), (0, 1.15)),
    "ion": ((0, -1.2), (1.1, 0), (0, 1.2), (-1.1, 0)),
    "point": [around(0, 0, 1, degrees) for degrees in range(0, 360, 20)],
    "round": ((0, -1.1), (0.65, -0.35), (0.65, 1), (-0.65, 1), (-0.65, -0.35)),
    "gun": [around(0, 0, 1.1, degrees) for degrees in range(30, 390, 60)],
}
BEARINGS: dict[Arc, int] = {"front": 0, "right": 90, "back": 180, "left": 270}
# The edge of every box, and of nothing else.
TOKEN_PEN = 1.25


class Inks(NamedTuple):
    """The defaults are for paper."""

    text: str = BLACK
    muted: str = GREY
    rule: str = RULE
    ground: str = WHITE
    panel: str = PALE
    accent: str = DARK
    arc: str = "#d3d7de"
    danger: str = BLACK
    warning: str = BLACK
    ion: str = BLACK
    side: str = DARK
    hull: str = PALE


def token(kind: Token, x: float, y: float, size: float, inks: Inks, marked: str | None = None) -> Iterator[Mark]:
    """A box about a centre. Once marked it is filled with that ink and crossed."""
    reach = size / 2
    points = [(x + dx * reach, y + dy * reach) for dx, dy in _CORNERS[kind]]
    yield Shape(points, marked or inks.ground, TOKEN_PEN, marked or inks.muted)
    if marked:
        arm, y = reach * (0.55 if kind in ("damage", "gun") else 0.38), y - 0.22 * reach * (kind == "move")
        for way in (-1, 1):
            yield Shape([(x - arm, y - arm * way), (x + arm, y + arm * way)], pen=size / 9, ink=inks.ground)


def title(text: str, width: float, inks: Inks, aside: str = "") -> Block:
    marks: list[Mark] = [
        Words(0, 7, width / 3, 14, text.upper(), 10.5, "left", True, inks.accent),
        Words(width / 3, 7, width * 2 / 3, 14, aside, 10.5, "right", ink=inks.muted),
        Shape([(0, 22), (width, 22)], pen=0.8, ink=inks.rule),
    ]
    return Block(width, 25, marks)


def code_marks(code: Code, x: float, y: float, width: float, size: float, inks: Inks) -> Iterator[Mark]:
    """A dice code on the line through `y`, with the original struck out beside it if it has fallen."""
    if code.now == code.built:
        yield Words(x, y - size, width, 2 * size, str(code.now), size, "left", True, inks.text)
        return
    now, built = 1.15 * rough_width(str(code.now), size), 1.1 * rough_width(str(code.built), 0.8 * size)
    squeeze = min(1, (width - 4) / (now + built))
    now, built = now * squeeze, built * squeeze
    yield Words(x, y - size, now, 2 * size, str(code.now), size, "left", True, inks.danger)
    yield Words(x + now + 4, y - size, built, 2 * size, str(code.built), 0.8 * size, ink=inks.muted)
    yield Shape([(x + now + 4, y + 0.2 * size), (x + now + 4 + built, y - 0.2 * size)], pen=0.7, ink=inks.muted)


def rose(x: float, y: float, reach: float, arcs: Sequence[Arc], ink: str, inks: Inks) -> Iterator[Mark]:
    for arc in ARCS:
        rim = [around(x, y, reach, BEARINGS[arc] + step) for step in range(-45, 46, 15)]
        yield Shape([(x, y), *rim], ink if arc in arcs else inks.ground, 0.6, inks.rule)


def hull(record: Record, size: float, inks: Inks) -> Block:
    """The outline, bow up, in a ring that numbers the weapons bearing on each arc. A chase has no arcs."""
    middle, marks = size / 2, list[Mark]()
    inner = middle - 17 if record.second_edition else middle
    for arc in ARCS if record.second_edition else ():
        bearing, working, built = BEARINGS[arc], record.weapons_in(arc), record.weapons_in(arc, working=False)
        steps = [bearing + step for step in range(-42, 43, 6)]
        band = [around(middle, middle, middle - 1, step) for step in steps]
        band += [around(middle, middle, inner, step) for step in reversed(steps)]
        edge = inks.accent if working else inks.danger if built else inks.rule
        marks.append(Shape(band, inks.arc if working else inks.ground, 0.8, edge, () if working else (3, 3)))
        shown = working if len(working) <= 5 else [*working[:4], "+"]
        for n, number in enumerate(shown):
            turned = (n - (len(shown) - 1) / 2) * 15 * (1 if arc in ("front", "right") else -1)
            x, y = around(middle, middle, middle - 9, bearing + turned)
            marks.append(Words(x - 7, y - 7, 14, 14, number, 11, bold=True, ink=inks.text))
    reach = max(1.0, *((across**2 + along**2) ** 0.5 for across, along in record.craft.outline))
    half = (inner - 4) * 100 / reach
    area = Rect(middle - half, middle - half, 2 * half, 2 * half)
    marks.append(Shape(hull_points(record.craft.outline, area), inks.hull, 1.4, inks.side))
    return Block(size, size, marks)


def stacked(blocks: Sequence[Block]) -> Block:
    marks, y = list[Mark](), 0.0
    for block in blocks:
        marks.append(block.at(0, y))
        y += block.height
    return Block(max((block.width for block in blocks), default=0), y, marks)
