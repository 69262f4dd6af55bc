"""Where everything goes on a ship sheet, for screen and paper alike. One unit is the side of a box."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from math import ceil

from ship_sheets.design import Design, Mount
from ship_sheets.packing import Rect as Rect
from ship_sheets.packing import pack
from ship_sheets.sheet import Sheet
from ship_sheets.systems import TRACKS, System

LABEL_HEIGHT = 0.85
_GAP = 0.3
_SIDE_GAP = 0.55
_LETTER_WIDTH = 0.47
# How much longer than its automatic layout a hull can be made by hand.
_MOST_STRETCH = 1.5
_SHORTEST_HULL = 10.0
# A weapon's box has a rose of its arcs beneath it.
WEAPON_PITCH, WEAPON_HEIGHT = 1.45, 2.5

# Bow to stern: each band is a row of groups, or more than one row if it is too wide.
_BANDS = (
    (System.CREW, System.AUXILIARY, System.BRIDGE, System.FLAG, System.EMERGENCY),
    (System.LAB, System.SPECIAL_SENSOR, System.FORWARD_HULL, System.HULL, System.TRANSPORTER),
    (System.TRACTOR, System.PROBE, System.CENTRE_HULL, System.ARMOUR, System.CARGO, System.BATTERY),
    (System.SHUTTLE, System.LANDING_GEAR, System.AFT_HULL, System.TURBO, System.REACTOR),
    (System.LEFT_WARP, System.CENTRE_WARP, System.ENGINE, System.IMPULSE, System.RIGHT_WARP),
)
_SHORT = {
    System.AUXILIARY: "Aux",
    System.FLAG: "Flag",
    System.EMERGENCY: "Emer",
    System.FORWARD_HULL: "Fore hull",
    System.CENTRE_HULL: "C hull",
    System.TRANSPORTER: "Trans",
    System.SPECIAL_SENSOR: "Sp sen",
    System.SHUTTLE: "Shuttle",
    System.LANDING_GEAR: "Gear",
    System.LEFT_WARP: "L warp",
    System.CENTRE_WARP: "C warp",
    System.RIGHT_WARP: "R warp",
    System.DAMAGE_CONTROL: "Dam con",
    System.EXCESS: "Excess",
}


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    # A system, a weapon, or the number of a shield.
    part: System | Mount | int
    # How many boxes of the same part are lost before this one.
    rank: int = 0
    text: str = ""

    def is_lost(self, sheet: Sheet) -> bool:
        if isinstance(self.part, Mount):
            return self.part.id in sheet.damage.weapons
        lost = sheet.lost(self.part) if isinstance(self.part, System) else sheet.damage.shields[self.part - 1]
        return self.rank < lost

    def toggled(self, sheet: Sheet) -> Sheet:
        """The sheet with this box's group crossed off as far as it, or restored from it on."""
        part, lost = self.part, self.rank + (not self.is_lost(sheet))
        if isinstance(part, Mount):
            others = tuple(mount for mount in sheet.damage.weapons if mount != part.id)
            return Sheet(sheet.design, replace(sheet.damage, weapons=others + (part.id,) * lost))
        if isinstance(part, System):
            return sheet.hit(part, min(lost, sheet.can_lose(part)) - sheet.lost(part))
        return sheet.hit_shield(part, lost - sheet.damage.shields[part - 1])


@dataclass(frozen=True)
class Group:
    label: str
    area: Rect
    boxes: tuple[Box, ...]
    # Its name in `Design.places`. Shields and tracks have none: they keep their places round the hull.
    key: str = ""

    def moved(self, dx: float, dy: float) -> "Group":
        boxes = tuple(Box(box.x + dx, box.y + dy, box.part, box.rank, box.text) for box in self.boxes)
        return replace(self, area=self.area._replace(x=self.area.x + dx, y=self.area.y + dy), boxes=boxes)


@dataclass(frozen=True)
class Layout:
    width: float
    height: float
    hull: Rect
    groups: tuple[Group, ...]

    def boxes(self) -> Iterator[Box]:
        return (box for group in self.groups for box in group.boxes)

    def places(self) -> dict[str, tuple[float, float]]:
        """Where each group on the hull is, as `Design.places` would say it."""
        keel, bow = self.hull.x + self.hull.width / 2, self.hull.y
        return {
            group.key: (round(group.area.x + group.area.width / 2 - keel, 2), round(group.area.y - bow, 2))
            for group in self.groups
            if group.key
        }


def weapon_key(weapon: str, row: int = 0) -> str:
    """The key of a weapon's group, or of a further row of it."""
    return f"weapon{row + 1 if row else ''}:{weapon}"


def lay_out(design: Design, weapon_names: Mapping[str, str]) -> Layout:
    """Groups on the hull, six shields round it, and the tracks below."""
    interior = Sheet(design).original_interior
    width = max(12.0, min(18.5, interior / 3), (interior * 3.2) ** 0.5)
    shielded = any(design.shields)
    depth = max(2, ceil(max(design.shields) / 16))
    left = depth + 0.6 if shielded else 0.0

    groups: list[Group] = []
    y = 0.0
    if shielded:
        groups, y = _rows([_grid("Shield 1", 1, design.shields[0], ceil(design.shields[0] / depth))], left, y, width)
    top = y
    flank = ceil(max(design.shields[1:3] + design.shields[4:]) / depth) + LABEL_HEIGHT + _GAP
    inside, length = _on_the_hull(design, weapon_names, width, max(2 * flank, _SHORTEST_HULL))
    groups += [group.moved(left, top) for group in inside]
    y += length
    if shielded:
        for number, x, fore in (
            (6, 0.0, True),
            (5, 0.0, False),
            (2, left + width + 0.6, True),
            (3, left + width + 0.6, False),
        ):
            group = _grid(f"#{number}", number, design.shields[number - 1], depth)
            groups.append(group.moved(x, top if fore else y - _GAP - group.area.height))
    hull = Rect(left, top, width, y - top)
    if shielded:
        placed, y = _rows([_grid("Shield 4", 4, design.shields[3], ceil(design.shields[3] / depth))], left, y, width)
        groups += placed
    below = [_system(design, system, width) for system in (*TRACKS, System.EXCESS) if design.count(system)]
    placed, y = _rows(below, 0, y, width + 2 * left)
    return Layout(width + 2 * left, y, hull, (*groups, *placed))


def _on_the_hull(design: Design, names: Mapping[str, str], width: float, shortest: float) -> tuple[list[Group], float]:
    """The groups on the hull, measured from its corner, and its length."""
    bands = [[replace(_system(design, s, width), key=s.value) for s in band if design.count(s)] for band in _BANDS]
    groups: dict[str, Group] = {}
    length = 0.0
    for band in (list(_weapons(design, names, width)), *bands):
        placed, length = _rows(band, 0, length, width)
        groups |= {group.key: group for group in placed}
    if 0 < length < shortest:
        # Spread the rows out, so that the engines stay near the stern.
        groups = {key: group.moved(0, group.area.y * (shortest / length - 1)) for key, group in groups.items()}
    length = max(length, shortest)
    by_hand = {
        key: (area := groups[key].area)._replace(x=across + (width - area.width) / 2, y=along)
        for key, (across, along) in design.places.items()
        if key in groups
    }
    if not by_hand:
        return list(groups.values()), length
    # Those placed by hand come first, and so win a contest for room.
    wanted = by_hand | {key: group.area for key, group in groups.items() if key not in by_hand}
    areas = pack(wanted, width, length * _MOST_STRETCH)
    moved = [group.moved(areas[key].x - group.area.x, areas[key].y - group.area.y) for key, group in groups.items()]
    return moved, max(length, *(area.y + area.height + _GAP for area in areas.values()))


def _grid(label: str, part: System | int, count: int, columns: int, texts: tuple[int, ...] = ()) -> Group:
    columns = max(1, columns)
    width = max(columns, len(label) * _LETTER_WIDTH)
    indent = (width - columns) / 2
    boxes = tuple(
        Box(indent + n % columns, LABEL_HEIGHT + n // columns, part, n, str(texts[n]) if texts else "")
        for n in range(count)
    )
    return Group(label, Rect(0, 0, width, LABEL_HEIGHT + ceil(count / columns)), boxes)


def _system(design: Design, system: System, widest: float) -> Group:
    count = design.count(system)
    flat = system in (*TRACKS, System.EXCESS) or count <= 4
    rows = 1 if flat else 3 if count > 9 and system in _BANDS[-1] and not design.small_craft else 2
    columns = min(ceil(count / rows), int(widest))
    return _grid(_SHORT.get(system, system.label.capitalize()), system, count, columns, design.tracks.get(system, ()))


def _weapons(design: Design, names: Mapping[str, str], widest: float) -> Iterator[Group]:
    most = int(widest / WEAPON_PITCH)
    for weapon in dict.fromkeys(mount.weapon for mount in design.weapons):
        label, mounts = names.get(weapon, weapon), [mount for mount in design.weapons if mount.weapon == weapon]
        for first in range(0, len(mounts), most):
            row = mounts[first : first + most]
            width = min(widest, max(len(row) * WEAPON_PITCH, len(label) * _LETTER_WIDTH))
            indent = (width - len(row) * WEAPON_PITCH + WEAPON_PITCH - 1) / 2
            boxes = tuple(Box(indent + n * WEAPON_PITCH, LABEL_HEIGHT, m, text=m.id) for n, m in enumerate(row))
            yield Group(
                label, Rect(0, 0, width, LABEL_HEIGHT + WEAPON_HEIGHT), boxes, weapon_key(weapon, first // most)
            )


def _rows(groups: list[Group], left: float, y: float, width: float) -> tuple[list[Group], float]:
    """Centre groups in as many rows as they need, and give the height reached."""
    rows: list[list[Group]] = []
    for group in groups:
        if not rows or _span([*rows[-1], group]) > width:
            rows.append([])
        rows[-1].append(group)
    placed = []
    for row in rows:
        x = left + (width - _span(row)) / 2
        for group in row:
            placed.append(group.moved(x, y))
            x += group.area.width + _SIDE_GAP
        y += max(group.area.height for group in row) + _GAP
    return placed, y


def _span(row: list[Group]) -> float:
    return sum(group.area.width for group in row) + _SIDE_GAP * (len(row) - 1)
