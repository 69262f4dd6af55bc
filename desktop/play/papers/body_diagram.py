"""Bodies with their hit locations, and the mark of each level of wound."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil, cos, radians, sin

from desktop.play.papers.craft_marks import Inks
from desktop.play.papers.diagram import around
from desktop.play.papers.marks import Block, Mark, Shape, Words
from desktop.space.grid import Point
from ship_sheets.personal.trooper import Body
from ship_sheets.personal.wounds import WOUND_LEVELS, WoundLevel

Part = Sequence[Point]
Figure = Mapping[str, Sequence[Part]]
# A figure is drawn within so many units, across from its middle and down from its top.
_HALF, _TALL = 50, 180
_MOST_IN_A_COLUMN = 5


def _read(points: str) -> Part:
    return [(float(x), float(y)) for x, y in (pair.split(",") for pair in points.split())]


def _mirrored(part: Part) -> Part:
    return [(-x, y) for x, y in part]


def _whole(half: str) -> Part:
    return [*_read(half), *reversed(_mirrored(_read(half)))]


def _oval(x: float, y: float, across: float, down: float) -> Part:
    return [(x + across * sin(radians(step)), y - down * cos(radians(step))) for step in range(0, 360, 15)]


def _limb(spine: str, first: float, last: float) -> Part:
    """A band along some points, which tapers from one half-width to another."""
    points, sides = _read(spine), (list[Point](), list[Point]())
    for n, (x, y) in enumerate(points):
        (x0, y0), (x1, y1) = points[max(0, n - 1)], points[min(len(points) - 1, n + 1)]
        share = (first + (last - first) * n / (len(points) - 1)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2) ** 0.5
        for side, way in zip(sides, (share, -share), strict=True):
            side.append((x + (y1 - y0) * way, y - (x1 - x0) * way))
    return [*sides[0], *reversed(sides[1])]


# A humanoid faces the reader, so these are its left.
_PAIRED = {
    "shoulder": "16,37 25,39 31,45 32,54 21,56 18,50",
    "arm": "21,56 32,54 36,72 42,94 33,97 26,76",
    "hand": "33,97 42,94 48,103 45,113 39,114 34,107",
    "leg": "1.5,104 20,98 20,124 18,138 17,166 6,166 4,138",
    "foot": "6,166 17,166 26,175 25,179 5,179",
}
_LEGS = [_limb(spine, 4, 1.5) for spine in ("13,66 34,52 47,70", "15,79 38,84 48,112", "12,91 35,116 42,160")]
_CLAW, _ARM = _limb("11,55 28,34 22,6", 4.5, 2.5), _limb("9,42 27,52 36,36", 4.5, 3)
# By the names in the stock tables. The mark of a wound goes on a location's first part.
FIGURES: dict[Body, Figure] = {
    "humanoid": {
        "skull": [_whole("4,1 9,3.5 11.5,8 12,14")],
        "face": [_whole("12,14 11,21 7,27 3,29")],
        "neck": [_whole("3,29 6,27.5 7,34 16,37")],
        "chest": [_whole("16,37 18,50 21,56 18,68")],
        "abdomen": [_whole("18,68 16,78 17,86")],
        "hips": [_whole("17,86 20,98 1.5,104")],
        **{f"left {name}": [_read(points)] for name, points in _PAIRED.items()},
        **{f"right {name}": [_mirrored(_read(points))] for name, points in _PAIRED.items()},
    },
    # Seen from above.
    "many-legged": {
        "forelimbs": [_CLAW, _mirrored(_CLAW)],
        "left legs": [_mirrored(leg) for leg in (_LEGS[1], _LEGS[0], _LEGS[2])],
        "right legs": [_LEGS[1], _LEGS[0], _LEGS[2]],
        "abdomen": [_oval(0, 135, 25, 38)],
        "thorax": [_oval(0, 75, 18, 25)],
        "head": [_oval(0, 39, 12, 13)],
    },
    "serpentine": {
        "arms": [_ARM, _mirrored(_ARM)],
        "tail": [_limb("-22,146 -14,160 4,168 24,170 42,162", 8.5, 1)],
        "coils": [_limb("2,84 12,96 24,106 26,118 14,126 -6,127 -20,133 -22,146", 11, 8.5)],
        "forebody": [_limb("0,26 0,44 -3,64 2,84", 8, 11.5)],
        "head": [_whole("4,2 10,9 13,19 8,29")],
    },
    "solid": {"body": [_read("-8,22 20,28 38,62 44,118 28,162 -22,166 -44,128 -40,70 -28,38")]},
}
_WOUND_MARKS: dict[WoundLevel, Part] = {
    "very light": [around(0, 0, 0.62, step) for step in range(0, 360, 30)],
    "light": [around(0, 0.2, 1.1, step) for step in range(0, 360, 120)],
    "moderate": [around(0, 0, 1.05, step) for step in range(45, 360, 90)],
    "serious": _whole("0.36,-1.05 0.36,-0.36 1.05,-0.36 1.05,0.36 0.36,0.36 0.36,1.05"),
    "critical": [around(0, 0, 0.6 if n % 2 else 1.3, 22.5 * n) for n in range(16)],
}


def wound_mark(level: WoundLevel, x: float, y: float, size: float, inks: Inks) -> Shape:
    """A dot, a triangle, a square, a cross or a burst."""
    ink = inks.danger if WOUND_LEVELS.index(level) >= WOUND_LEVELS.index("serious") else inks.warning
    return Shape([(x + dx * size / 2, y + dy * size / 2) for dx, dy in _WOUND_MARKS[level]], ink, 0.7, inks.ground)


def body_diagram(
    body: Body, armoured: Mapping[str, bool], worst: Mapping[str, WoundLevel], height: float, inks: Inks
) -> Block:
    """`armoured` has every location of the body. What armour covers is shaded."""
    added = [name for name in armoured if name not in FIGURES[body]]
    figure, labels = _with_added(FIGURES[body], added, inks) if added else (FIGURES[body], [])
    marks: list[Mark] = [
        Shape(part, inks.hull if armoured.get(name) else inks.ground, 0.9, inks.side if name in armoured else inks.rule)
        for name, parts in figure.items()
        for part in parts
    ]
    if sides := {"humanoid": "RL", "many-legged": "LR"}.get(body):
        marks += [
            Words(x - 6, 0 if added else 164, 12, 14, side, 10, ink=inks.muted)
            for x, side in zip((-43, 43), sides, strict=True)
        ]
    marks += [*labels, *_wounds(figure, worst, inks)]
    return Block(2 * _HALF, _TALL, [Block(0, 0, marks).at(_HALF, 0)]).scaled(height / _TALL)


def _with_added(figure: Figure, added: Sequence[str], inks: Inks) -> tuple[Figure, list[Mark]]:
    """The figure shrinks to make room for a named box for each location that a player's table has added or renamed."""
    across = 1 if len(added) <= _MOST_IN_A_COLUMN else 2
    down = ceil(len(added) / across)
    pitch, wide = min(14, _TALL / 2 / down), 2 * _HALF / across
    top = _TALL - down * pitch
    shrink, side = (top - 4) / _TALL, pitch * 0.8
    drawn = {name: [[(x * shrink, y * shrink) for x, y in part] for part in parts] for name, parts in figure.items()}
    labels: list[Mark] = []
    for n, name in enumerate(added):
        x, y = n // down * wide - _HALF + 1, top + n % down * pitch
        drawn[name] = [[(x, y), (x + side, y), (x + side, y + side), (x, y + side)]]
        labels.append(Words(x + pitch, y - 1, wide - pitch - 2, pitch, name, 0.72 * pitch, "left", ink=inks.text))
    return drawn, labels


def _wounds(figure: Figure, worst: Mapping[str, WoundLevel], inks: Inks) -> Iterator[Mark]:
    for name, parts in figure.items():
        if name in worst:
            yield from (Shape([*part, part[0]], None, 1.7, inks.danger) for part in parts)
    for name, (part, *_) in figure.items():
        if name in worst:
            x, y = (sum(axis) / len(part) for axis in zip(*part, strict=True))
            yield wound_mark(worst[name], x, y, 11, inks)
