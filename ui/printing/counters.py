"""Counters to cut out."""

from collections import Counter
from collections.abc import Iterator
from math import ceil

from desktop.play.papers.diagram import hull_points
from desktop.play.papers.dossier import Dossier, Outline
from desktop.play.papers.marks import BLACK, GREY, WHITE, Block, Mark, Placed, Shape, Words, side_colour
from ship_sheets.layout import Rect
from ui.printing.flow import Body, heading, packed, room_under
from ui.printing.ink import text_width, wrapped
from ui.render.counters import base_points

# A counter's side as a share of its hex: half an inch to five eighths.
SHARE_OF_HEX = 0.8
SMALLEST, LARGEST, ON_A_FREE_MAP = 8.0, 60.0, 20.0
# Of each kind of missile or mine, for a side.
_MOST_ORDNANCE = 12
_CUT = 3.0


def emblem(outline: Outline, side: int, size: float) -> list[Mark]:
    """A hull on its side's base. Every other side is light on dark, so that two differ at arm's length."""
    colour, dark = side_colour(side), side % 2
    middle, radius = size / 2, size * (0.41 if side == 1 else 0.46)
    hull = radius * (0.68 if side == 1 else 0.72)
    return [
        Shape(base_points(middle, middle, radius, side), colour if dark else WHITE, size / 30, colour),
        Shape(hull_points(outline, Rect(middle - hull, middle - hull, 2 * hull, 2 * hull)), WHITE if dark else colour),
    ]


def counter_size(dossier: Dossier) -> float:
    plan = dossier.map
    return min(LARGEST, max(SMALLEST, plan.millimetres * SHARE_OF_HEX)) if _on_hexes(dossier) else ON_A_FREE_MAP


def _on_hexes(dossier: Dossier) -> bool:
    return dossier.map.kind == "hex" and not dossier.in_rounds and dossier.rules != "boarding"


def counter_pages(dossier: Dossier, body: Body) -> Iterator[Block]:
    size, plan = counter_size(dossier), dossier.map
    fit = f", for hexes of {plan.millimetres:g} mm" * _on_hexes(dossier)
    front = "front" if dossier.rules == "boarding" else "bow"
    head = heading(
        body.width,
        "Counters",
        f"{size:g} mm{fit}. Print at actual size, and cut along the lines. The arrow is the {front}.",
    )
    faces = [_face(name, outline, side, size) for name, outline, side in _pieces(dossier)]
    across, down = (max(1, int((length - 2 * _CUT) / size)) for length in (body.width, room_under(body, head)))
    sheets = (
        _to_cut(faces[n : n + across * down], across, size, body.width) for n in range(0, len(faces), across * down)
    )
    return packed(body, head, sheets)


def _pieces(dossier: Dossier) -> Iterator[tuple[str, Outline, int]]:
    for side in dict.fromkeys(unit.side for unit in dossier.units):
        units, index = [unit for unit in dossier.units if unit.side == side], dossier.side_index(side)
        yield from ((unit.name, unit.design.outline, index) for unit in units)
        for (name, outline), count in Counter(piece for unit in units for piece in unit.ordnance).items():
            yield from ((f"{name} #{n + 1}", outline, index) for n in range(min(count, _MOST_ORDNANCE)))


def _face(name: str, outline: Outline, side: int, size: float) -> list[Mark]:
    """Drawn on a square of side 1."""
    lines = wrapped(name, 0.135, 0.92, 2, True) if text_width(name, 0.16, True) > 1.1 else [name]
    pitch, picture = (0.2, 0.6) if len(lines) == 1 else (0.14, 0.52)
    marks: list[Mark] = [
        Shape([(0.5, 0.035), (0.61, 0.145), (0.39, 0.145)], BLACK),
        Placed((1 - picture) / 2, 0.16, emblem(outline, side, picture)),
    ]
    text = 0.16 if len(lines) == 1 else 0.135
    marks += [
        Words(0.04, 0.17 + picture + pitch * n, 0.92, pitch, line, text, bold=True) for n, line in enumerate(lines)
    ]
    return [Placed(0, 0, marks, size)]


def _to_cut(faces: list[list[Mark]], across: int, size: float, width: float) -> Block:
    """Counters share their edges, and each cut runs on past them to lay a ruler against."""
    columns, rows = min(across, len(faces)), ceil(len(faces) / across)
    right, bottom = columns * size + 2 * _CUT, rows * size + 2 * _CUT
    marks: list[Mark] = [
        Placed(_CUT + n % across * size, _CUT + n // across * size, face) for n, face in enumerate(faces)
    ]
    cuts = [[(x, 0.0), (x, bottom)] for x in (_CUT + n * size for n in range(columns + 1))]
    cuts += [[(0.0, y), (right, y)] for y in (_CUT + n * size for n in range(rows + 1))]
    return Block(width, bottom, [*marks, *(Shape(ends, pen=0.12, ink=GREY) for ends in cuts)])
