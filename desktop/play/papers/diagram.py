"""The boxes of a ship sheet, drawn to be marked in pencil. One unit is the side of a box."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil, cos, radians, sin

from desktop.play.papers.marks import BLACK, DARK, GREY, RULE, WHITE, Block, Mark, Shape, Tile, Words, rough_width
from desktop.space.grid import Point
from ship_sheets.design import SHIELDS, Mount
from ship_sheets.layout import LABEL_HEIGHT, WEAPON_HEIGHT, WEAPON_PITCH, Box, Group, Layout, Rect
from ship_sheets.sheet import Sheet
from ship_sheets.systems import CONTROL, TRACKS, WARP, System

# Only the boxes of a sheet are edged in this.
BOX_INK = "#101820"
_TINTS = {
    "shield": "#e4f1fd",
    "weapon": "#fde6e9",
    "power": "#fff4d6",
    "control": "#efe8fd",
    "track": "#e2f7f2",
    "hull": WHITE,
}
_LOST, _HULL = "#b4b4b4", "#eff1f5"
_LABEL = 0.58
_POWER = (*WARP, System.IMPULSE, System.REACTOR, System.BATTERY, System.TURBO)


def hull_points(outline: Sequence[tuple[int, int]], area: Rect) -> list[Point]:
    """The hull, bow up, stretched over an area."""
    both = [*outline, *((-across, along) for across, along in reversed(outline))]
    return [(area.x + (x + 100) * area.width / 200, area.y + (y + 100) * area.height / 200) for x, y in both]


def around(x: float, y: float, reach: float, degrees: float) -> Point:
    """The point at a bearing, clockwise from straight up."""
    return x + reach * sin(radians(degrees)), y - reach * cos(radians(degrees))


def diagram(sheet: Sheet, layout: Layout) -> Block:
    """Every group in its place on the hull."""
    marks: list[Mark] = [Shape(hull_points(sheet.design.outline, layout.hull), _HULL, 0.05, "#c3c8d1")]
    for group in layout.groups:
        marks += _group(sheet, replace(group, label=f"{group.label} ({len(group.boxes)})") if _shield(group) else group)
    return Block(layout.width, layout.height, marks)


def unfolded(sheet: Sheet, layout: Layout, width: float) -> Iterator[Block]:
    """The same groups for a design too large to show on its hull, in rows of a width that can run over pages."""
    row: list[Mark] = []
    x = height = 0.0
    groups = sorted((group for group in layout.groups if group.boxes), key=lambda group: _shield(group) or SHIELDS + 1)
    for group in (_in_fives(group, width) for group in groups):
        if row and x + group.area.width > width:
            yield Block(width, height, row)
            row, x, height = [], 0, 0
        row += _group(sheet, group.moved(x, 0), left=True)
        x, height = x + group.area.width + 1, max(height, group.area.height)
    if row:
        yield Block(width, height, row)


def _shield(group: Group) -> int | None:
    return next((box.part for box in group.boxes[:1] if isinstance(box.part, int)), None)


def _in_fives(group: Group, width: float) -> Group:
    """With a gap after every fifth box, for counting."""
    part, count = group.boxes[0].part, len(group.boxes)
    pitch, depth = (WEAPON_PITCH, WEAPON_HEIGHT + 0.1) if isinstance(part, Mount) else (1.0, 1.0)
    five = 5 * pitch + 0.2
    columns = min(count, 5 * max(1, min(4, int((width - 1) / 2 / five))))
    boxes = tuple(
        replace(
            box, x=n % columns * pitch + n % columns // 5 * 0.2 + (pitch - 1) / 2, y=LABEL_HEIGHT + n // columns * depth
        )
        for n, box in enumerate(group.boxes)
    )
    name = group.label if isinstance(part, Mount) else part.label if isinstance(part, System) else f"Shield {part}"
    label = f"{name[:1].upper()}{name[1:]} ({count})"
    across = min(width, max(columns * five / 5, rough_width(label, _LABEL)))
    return Group(label, Rect(0, 0, across, LABEL_HEIGHT + ceil(count / columns) * depth), boxes)


def _group(sheet: Sheet, group: Group, left: bool = False) -> Iterator[Mark]:
    x, y, width, _ = group.area
    if group.boxes:
        spill = 0 if left else 0.2
        yield Words(
            x - spill, y, width + 2 * spill, LABEL_HEIGHT, group.label, _LABEL, "left" if left else "centre", True, DARK
        )
    for box in group.boxes:
        lost = box.is_lost(sheet)
        yield Tile(box.x, box.y, 1, 1, _LOST if lost else _TINTS[box_kind(box)], 0.055, BOX_INK)
        if box.text:
            yield Words(box.x + 0.06, box.y, 0.88, 1, box.text, 0.64, bold=True, ink=GREY if lost else BLACK)
        if lost:
            yield from cross(box.x, box.y, 1)
        if isinstance(box.part, Mount):
            yield from _rose(box.x + 0.5, box.y + 1.78, box.part)


def cross(x: float, y: float, side: float) -> Iterator[Mark]:
    near, far = 0.14 * side, 0.86 * side
    yield Shape([(x + near, y + near), (x + far, y + far)], pen=0.1 * side)
    yield Shape([(x + far, y + near), (x + near, y + far)], pen=0.1 * side)


def _rose(x: float, y: float, mount: Mount) -> Iterator[Mark]:
    """The weapon's arcs, bow up."""
    reach = 0.6
    yield Shape([around(x, y, reach, angle) for angle in range(0, 360, 15)], WHITE, 0.04, RULE)
    rim: list[Point] = []
    for bearing in range(1, 24, 2):
        steps = (15 * (bearing + step) for step in (-1, 0, 1))
        rim += [around(x, y, reach, angle) for angle in steps] if mount.covers(bearing) else [(x, y)]
    yield Shape(rim, DARK)


def box_kind(box: Box) -> str:
    """Which of the sheet's six tints a box has."""
    if not isinstance(box.part, System):
        return "weapon" if isinstance(box.part, Mount) else "shield"
    if box.part in (*CONTROL, System.CREW):
        return "control"
    return "power" if box.part in _POWER else "track" if box.part in TRACKS else "hull"
