"""A craft's record sheet: the one drawing for the screen, paper and reports."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from desktop.play.papers.card import card_heading, plain_row, remark_rows
from desktop.play.papers.craft_marks import Inks, Token, code_marks, hull, rose, stacked, title, token
from desktop.play.papers.marks import Block, Mark, Shape, Tile, Words, rough_width
from ship_sheets.condition import DAMAGE_LEVELS
from ship_sheets.craft import ARCS, Character, Gun, Weapon
from ship_sheets.craft_record import Record, kind_text

# More rounds than this are written as a number.
MOST_ROUND_BOXES = 40
_MOST_ION_BOXES = 8
_SKILLS = {"Pilot": "piloting", "Guns": "gunnery", "Shields": "shields", "Perc.": "perception"}


@dataclass(frozen=True)
class CraftCard:
    record: Record

    def heading(self, width: float, inks: Inks) -> Block:
        craft = self.record.craft
        return card_heading(craft.name, craft.points, kind_text(craft), width, inks)

    def state_rows(self, width: float, inks: Inks, picture: float) -> list[Block]:
        record = self.record
        return [
            _codes(record, width, inks, picture),
            *remark_rows(record.remarks(), width, inks),
            _damage(record, width, inks),
        ]

    def fitting_rows(self, width: float, inks: Inks) -> list[Block]:
        record = self.record
        speeds = [_speeds(record, width, inks)] if record.second_edition and record.craft.space is not None else []
        weapons = [
            row for n, each in enumerate(record.craft.weapons, 1) for row in _weapon(record, n, each, width, inks)
        ]
        weapons = weapons or [plain_row("Unarmed", width, inks)]
        crew = list(_crew(record, width, inks))
        return [
            *speeds,
            stacked([title("Weapons", width, inks), weapons[0]]),
            *weapons[1:],
            stacked(crew[:2]),
            *crew[2:],
        ]

    def summary(self) -> str:
        return self.record.summary()


def _codes(record: Record, width: float, inks: Inks, picture: float) -> Block:
    craft, x = record.craft, picture + 12
    space = record.second_edition and craft.space is not None
    fitted = [name for name, has in (("Turbos", craft.turbos), ("Braking flaps", craft.braking_flaps)) if has]
    extras = " · ".join(fitted) * record.second_edition
    codes, room = record.codes(), width - x
    pitch = min(34, (picture - 16 * bool(extras)) / (len(codes) + space))
    top = 4 + (picture - 16 * bool(extras) - pitch * (len(codes) + space)) / 2
    marks: list[Mark] = [hull(record, picture, inks).at(0, 4)]
    for n, name in enumerate([*["Space"] * space, *codes]):
        y, size, indent = top + pitch * n, min(16, pitch * 0.62), max(66, room * 0.4)
        marks.append(Tile(x, y + 1, room, pitch - 2, inks.panel))
        marks.append(Words(x + 6, y, indent - 9, pitch, name, 11.5, "left", ink=inks.muted))
        if name in codes:
            marks += code_marks(codes[name], x + indent, y + pitch / 2, room - indent - 3, size, inks)
        else:
            marks.append(Words(x + indent, y, 40, pitch, str(craft.space), size, "left", True, inks.text))
    if extras:
        marks.append(Words(x + 6, top + pitch * (n + 1), room - 6, 16, extras, 11, "left", ink=inks.muted))
    return Block(width, picture + 6, marks)


def _damage(record: Record, width: float, inks: Inks) -> Block:
    condition, levels, ions = record.condition, record.damage_track(), record.ionizations
    reached = sum(DAMAGE_LEVELS.index(level) <= DAMAGE_LEVELS.index(condition.level) for level in levels)
    names = ["Dead" if level == "dead in space" and len(levels) > 4 else level.capitalize() for level in levels]
    rows = [title("Damage", width, inks), _track("Hull", "damage", names, reached, inks.danger, width, inks)]
    if record.second_edition:
        moves = record.lost_move_track()
        rows.append(_track("Lost moves", "move", moves, condition.lost_moves, inks.warning, width, inks))
    count = min(_MOST_ION_BOXES, max(ions, record.freezes_at, 5 * record.second_edition))
    costs = [f"−{n}D" if n != record.freezes_at else "Frozen" for n in range(1, count + 1)]
    costs[-1] = f"−{ions}D" if ions > count else costs[-1]
    rows.append(_track("Ionized", "ion", costs if record.second_edition else [""], ions, inks.ion, width, inks))
    return stacked(rows)


def _track(name: str, kind: Token, cells: Sequence[str], marked: int, ink: str, width: float, inks: Inks) -> Block:
    left = 60
    pitch = (width - left) / max(4, len(cells))
    marks: list[Mark] = [Words(0, 2, left, 16, name, 11, "left", ink=inks.muted)]
    for n, cell in enumerate(cells):
        x, latest = left + pitch * n, n == marked - 1
        marks += token(kind, x + pitch / 2, 10, 14, inks, ink if n < marked else None)
        marks.append(Words(x + 1, 19, pitch - 2, 13, cell, 10, bold=latest, ink=ink if latest else inks.muted))
    return Block(width, 35 if any(cells) else 22, marks)


def _speeds(record: Record, width: float, inks: Inks) -> Block:
    rows = list(record.speeds())
    pitch, marks = (width + 3) / len(rows), list[Mark]()
    for n, row in enumerate(rows):
        x, across, flying = pitch * n, pitch - 3, n == record.speed
        ink = inks.text if row.reachable else inks.muted
        marks += [
            Tile(x, 1, across, 47, inks.arc if flying else inks.panel, 1.6 * flying, inks.accent),
            Words(x + 2, 3, across - 4, 14, row.name, 10.5, bold=flying, ink=inks.text if flying else inks.muted),
            Words(x + 2, 16, across - 4, 18, row.distance, 14, bold=row.reachable, ink=ink),
            Words(x + 2, 33, across - 4, 13, f"{row.difficulty:+}".replace("-", "−"), 10.5, ink=inks.muted),
        ]
        if not row.reachable:
            marks.append(Shape([(x + 3, 45), (x + across - 3, 4)], pen=1.3, ink=inks.danger))
    return stacked([title("Speed", width, inks, "distance, and difficulty"), Block(width, 50, marks)])


def _weapon(record: Record, number: int, weapon: Weapon, width: float, inks: Inks) -> Iterator[Block]:
    guns, left = record.guns(number), 26 * record.second_edition
    working = any(not record.condition.gun_fault(gun) for gun in guns)
    name = f"{number}. {weapon.name}" + f" ×{weapon.count}" * (weapon.count > 1)
    scale = weapon.scale not in (None, record.craft.scale) and weapon.scale
    traits = weapon.type != "laser" and weapon.type, weapon.linked and "linked", "turret" in weapon.arcs and "turret"
    aside = ", ".join(each for each in (*traits, scale) if each)
    lone = len(guns) == 1 and weapon.rounds is None
    right = width - 20 * lone
    room = min(right / 2.5, rough_width(aside, 10.5))
    marks: list[Mark] = [
        Words(left, 2, right - left - room - 4, 17, name, 12.5, "left", True, inks.text if working else inks.muted),
        Words(right - room, 2, room, 17, aside, 10.5, "right", ink=inks.muted),
    ]
    if record.second_edition:
        arcs = [arc for arc in ARCS if any(gun.covers(arc) for gun in guns)]
        marks += rose(10.5, 19, 10, arcs, inks.accent if working else inks.rule, inks)
    ranged = record.second_edition and weapon.range
    pitch = (width - left - 66 * bool(ranged)) / 2
    for n, (label, code) in enumerate((("Fire ctl", record.fire_control(weapon)), ("Damage", record.damage(weapon)))):
        indent = 45 if n else 39
        marks.append(Words(left + pitch * n, 19, indent - 3, 16, label, 10.5, "left", ink=inks.muted))
        marks += code_marks(code, left + pitch * n + indent, 27, pitch - indent - 3, 12.5, inks)
    if ranged:
        marks.append(Words(width - 66, 19, 66, 16, weapon.range_text, 12, "right", ink=inks.text))
    if lone:
        marks += _gun_box(record, guns[0], width - 8, 10, inks)
    first, *others = [Block(width, 0, [])] if lone else _gun_rows(record, guns, left, width, inks)
    yield stacked([Block(width, 38, marks), first])
    yield from others


def _gun_box(record: Record, gun: Gun, x: float, y: float, inks: Inks) -> Iterator[Mark]:
    """Crossed when destroyed, and slashed when disabled."""
    fault = record.condition.gun_fault(gun)
    yield from token("gun", x, y, 13, inks, inks.danger if fault == "destroyed" else None)
    if fault == "disabled":
        yield Shape([(x - 6, y + 7), (x + 6, y - 7)], pen=2.2, ink=inks.warning)


def _gun_rows(record: Record, guns: list[Gun], left: float, width: float, inks: Inks) -> Iterator[Block]:
    """A box for each gun, with its arc if they differ, and then its rounds."""
    marks, x = list[Mark](), left
    for gun in guns:
        rounds, fired = gun.weapon.rounds or 0, record.condition.fired.get(gun.id, 0)
        tag = (gun.id.partition(".")[2] + gun.arcs[0][0].upper() * bool(gun.weapon.spread)) * (len(guns) > 1)
        tag += f" {rounds - fired} of {rounds} rounds" * (rounds > MOST_ROUND_BOXES)
        head, boxes = 20 + rough_width(tag, 10) * 1.1, rounds * (rounds <= MOST_ROUND_BOXES)
        if marks and x + head + 12 * boxes > width:
            yield Block(width, 18, marks)
            marks, x = [], left
        marks += _gun_box(record, gun, x + 7, 7, inks)
        marks.append(Words(x + 16, 0, head - 17, 14, tag, 10, "left", ink=inks.muted))
        x += head
        for n in range(boxes):
            if x + 12 > width:
                yield Block(width, 18, marks)
                marks, x = [], left + head
            marks += token("round", x + 5, 7, 12, inks, inks.muted if n < fired else None)
            x += 12
        x += 6 * bool(boxes)
    yield Block(width, 20, marks)


def _crew(record: Record, width: float, inks: Inks) -> Iterator[Block]:
    skills = {name: skill for name, skill in _SKILLS.items() if record.second_edition or skill != "perception"}
    pitch = width * 0.14
    left = width - pitch * len(skills)
    heads = [Words(left + pitch * n, 7, pitch, 14, name, 10.5, ink=inks.muted) for n, name in enumerate(skills)]
    yield Block(width, 25, [*title("Crew", width, inks).marks, *heads])
    for place, character, count in _alike(record.craft.characters):
        seat = f" ({character.seat})" * (character.seat not in character.name.casefold())
        name = f"{count} {character.seat}s" if count > 1 else character.name + seat
        marks: list[Mark] = [Words(0, 0, left - 2, 17, name, 12, "left", ink=inks.text)]
        for n, skill in enumerate(skills.values()):
            code = str(getattr(character, skill))
            marks.append(Words(left + pitch * n + 1, 0, pitch - 2, 17, code, 12, bold=True, ink=inks.text))
        points, across = character.character_points * record.second_edition, int((width - 96) / 14)
        if points:
            marks.append(Words(8, 16, 84, 14, "Character Points", 10, "left", ink=inks.muted))
        for n in range(points):
            spent = inks.muted if n < record.condition.spent.get(place, 0) else None
            marks += token("point", 102 + 14 * (n % across), 23 + 14 * (n // across), 10.5, inks, spent)
        yield Block(width, 18 + 14 * ceil(points / across), marks)


def _alike(crew: Sequence[Character]) -> Iterator[tuple[int, Character, int]]:
    """Each character's place and how many share the row: a large crew's nameless hands are counted together."""
    rows: dict[object, tuple[int, Character, int]] = {}
    for place, each in enumerate(crew):
        hand = len(crew) > 6 and not each.character_points and each.name[-1].isdigit()
        key = (each.seat, *(getattr(each, skill) for skill in _SKILLS.values())) if hand else place
        first, character, count = rows.get(key, (place, each, 0))
        rows[key] = first, character, count + 1
    return iter(rows.values())
