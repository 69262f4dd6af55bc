"""A ship's items to its weapons."""

import re
from dataclasses import dataclass, field

from desktop.exchange.stat_blocks import values
from desktop.exchange.stat_blocks.blocks import LONGEST_NAME, Block, may_be_title, quoted, runs_of
from desktop.exchange.stat_blocks.labels import ATTRIBUTE, PROSE, SHIP_FIGURES, WEAPON_FIGURES, Item
from desktop.exchange.stat_blocks.values import ANY_CODE, ARC, COUNT, LINKED, NOTHING, RANGE, WEAPON_WORD
from ship_sheets.craft import Weapon, WeaponType
from ship_sheets.dice_code import NO_DICE

MOST_WEAPONS = 50
# What is a weapon's while one is being described, and otherwise the ship's.
_SHARED = {"scale", "crew", "gunners", "role", "traits", "ammo", "count"}
_NO_GUN = re.compile(r"(?i)gravity well|jammer")
_SMALL_SCALE = re.compile("(?i)character|speeder|walker")
_TYPES: dict[WeaponType, str] = {
    "tractor": "tractor",
    "torpedo": r"\btorp",
    "missile": r"missile|rocket|bombs?\b",
    "ion": r"\bion(?:i[sz]ation)?\b",
    "laser": "",
}
_COUNTS = (
    rf"^({COUNT})(?: ?[x×])? (?!(?:mm|cm|inch)\b)",
    r"(?<!\S)[x×] ?([0-9]{1,9})\b",
    rf"\([x×]?({COUNT})[x×]?(?=[),;]|$| {LINKED})",
)
_ROUNDS = rf"(?i)[(,;] ?({COUNT}) (?:missiles?|torpedo(?:es)?|rounds|shots|each|carried)"


@dataclass
class _Entry:
    heading: Item | None
    items: list[Item] = field(default_factory=list)


def take_weapons(block: Block, needs_ranges: bool) -> tuple[list[Weapon], list[Item]]:
    """The weapons, and the items that are left for the ship itself."""
    entries, rest = _entries(block)
    if len(entries) > MOST_WEAPONS:
        block.problems.append((block.items[0].line, f"it lists over {MOST_WEAPONS} weapons"))
        return [], rest
    weapons = (_weapon(block, entry, needs_ranges) for entry in entries)
    return [weapon for weapon in weapons if weapon], rest


def _entries(block: Block) -> tuple[list[_Entry], list[Item]]:
    entries: list[_Entry] = []
    rest: list[Item] = []
    listing = describing = False
    keys: set[str] = set()

    def may_head(item: Item) -> bool:
        if item is block.title or re.fullmatch(rf"(?i){NOTHING}\.?", item.value):
            return False
        named = item.key == "text" and WEAPON_WORD.search(item.value[:60]) and not item.value.endswith(".")
        return bool(named or (item.key == "weapons" and item.value) or may_be_title(item))

    for lead, run in runs_of(block.items, WEAPON_FIGURES, may_head):
        # A title cannot head figures from which the ship's own, or the word Weapons, cut it off.
        cut = max((n for n, item in enumerate(lead) if item.key in {*SHIP_FIGURES, "weapons"}), default=0)
        titles = [item for item in lead[cut:] if may_head(item)] if run else []
        sure = [item for item in titles if item.key == "weapons" or WEAPON_WORD.search(item.value)]
        repeats = not entries or any(item.key in keys & WEAPON_FIGURES for item in run)
        heading = sure[-1] if sure else titles[-1] if titles and repeats else None
        for item in (*lead, *run):
            listed = listing and item.key in ("text", "weapons") and WEAPON_WORD.search(item.value) and may_head(item)
            if item is heading or listed or (item.key == "weapons" and may_head(item)):
                entries.append(_Entry(item))
                describing, keys = True, set()
            elif item.key in WEAPON_FIGURES or (describing and item.key in _SHARED):
                entries += [_Entry(None)] * (not entries)
                entries[-1].items.append(item)
                describing = entries[-1].heading is not None or item.key != "scale"
                keys.add(item.key)
            else:
                rest.append(item)
            if item.key == "weapons":
                listing, item.used_as = True, "Weapons"
            elif item.key in SHIP_FIGURES | PROSE or ATTRIBUTE.match(item.text):
                listing = describing = False
    return entries, rest


def _weapon(block: Block, entry: _Entry, needs_ranges: bool) -> Weapon | None:
    heading, items = entry.heading, list(entry.items)
    line, written = (heading or items[0]).line, heading.text if heading and heading.key != "weapons" else ""
    written = written or (heading.value if heading else "")
    name, notes = _name(written)
    figureless = "tractor" in name.lower() and not any(item.key == "damage" and item.value for item in items)
    if (
        figureless
        or _NO_GUN.search(name)
        or any(item.key == "scale" and _SMALL_SCALE.match(item.value) for item in items)
    ):
        return _left_out(block, entry, line, f"{quoted(name)} is left out, as the rules have no such weapon")
    traits = [item for item in items if item.key == "traits"]
    notes = ", ".join([notes, *(item.value for item in traits)])
    keys = {item.key for item in items if item.value}
    if "damage" not in keys and len(codes := ANY_CODE.findall(notes)) == 1:
        items.append(Item("damage", codes[0], line))
        block.warnings.append((line, f"{codes[0]} has no label, and is taken for the Damage of {name}"))
    elif not keys & WEAPON_FIGURES and not ANY_CODE.search(notes):
        return _left_out(block, entry, line, f"{quoted(name)} has no figures, and is left out")
    elif "damage" not in keys:
        block.problems.append((line, f"{name} has no Damage"))
    elif stray := ANY_CODE.search(notes):
        block.warnings.append((line, f"{stray[0]} after {name} has no label, and is not used"))
    if "range" not in keys:
        items += [Item("range", found, line) for found in re.findall(RANGE, notes)]
    for item in items:
        if item.key == "arc" and re.fullmatch("(?i)dorsal|ventral", item.value):
            block.warnings.append((item.line, f"{quoted(item.text)} is taken for a turret"))
            item.value += " turret"
    if "arc" not in keys and (arcs := re.findall(rf"(?i)(?:\b[0-9]+ )?\b(?!all\b|360){ARC}", f"{name}, {notes}")):
        items.append(Item("arc", ", ".join(arcs), line))
    for used in filter(None, (heading, *traits)):
        used.used_as = "Weapon" if used is heading else name + ": Range" * bool(re.fullmatch(RANGE, used.value))
    if heading is None:
        block.assumed.append("one weapon with no name")
    try:
        return _built(block, name, f"{written}, {notes}", items, line, needs_ranges)
    except ValueError as error:
        block.problems.append((line, f"{name}: {error}"))
        return None


def _built(block: Block, name: str, written: str, items: list[Item], line: int, needs_ranges: bool) -> Weapon:
    damage, fire_control = (block.read(items, key, values.read_code, name) for key in ("damage", "fire control"))
    arcs, bands = block.read(items, "arc", values.read_arcs, name), block.read(items, "range", values.read_range, name)
    counts = {values.number(found[1]) for each in _COUNTS if (found := re.search(each, written, re.IGNORECASE))}
    counts |= {block.read(items, "count", values.read_count, name) or 0, sum(arcs.spread) if arcs else 0} - {0}
    if len(counts) > 1:
        raise ValueError(f"its heading and its other lines count {' and '.join(map(str, sorted(counts)))} guns")
    count, said = counts.pop() if counts else 1, re.search(rf"(?i)\b{LINKED}", written)
    combined = any(item.label.lower().startswith("combined") for item in items)
    linked = not re.search("(?i)^un|^not|separ", said[0]) if said else combined
    rounds = block.read(items, "ammo", values.read_rounds, name)
    if rounds is None and (carried := re.search(_ROUNDS, written)):
        rounds = values.number(carried[1])
    if rounds and count > 1 and not linked and "each" not in written + "".join(item.value for item in items):
        block.assumed.append(f"{rounds} rounds for each of the {count} {name}")
    block.assumed += [f"no Fire Control for {name}"] * (fire_control is None)
    block.assumed += [f"the front arc for {name}"] * (arcs is None and needs_ranges)
    if needs_ranges and bands is None and not block.problems:
        block.warnings.append((line, f"{name} has no Space Range, which a dogfight needs"))
    if bands and bands[1] > 1 and any(item.key == "range" and re.match("[0-9]+ ?/", item.value) for item in items):
        block.assumed.append(f"a least range of 1 for {name}")
    words = " ".join([name, *(item.value for item in items if item.key in ("role", "damage"))])
    kind = next(kind for kind, sign in _TYPES.items() if re.search(sign, words, re.IGNORECASE))
    if kind == "tractor":
        block.warnings.append((line, f"{quoted(name)} is kept on the sheet, but the rules cannot fire it"))
    facing, spread = arcs or values.Arcs(("front",))
    scale = block.read(items, "scale", values.read_scale, name)
    spread = spread if facing[1:] else ()
    return Weapon(
        name, damage or NO_DICE, count, linked, facing, spread, kind, fire_control or NO_DICE, bands, scale, rounds
    )


def _name(heading: str) -> tuple[str, str]:
    """A weapon's name without its count, and the notes after it.

    >>> _name("Two fire-linked Laser Cannons (front)")
    ('Laser Cannons', '(front)')
    """
    end = re.search(rf"(?i)[(\[,;:]| [-–—] | [x×] ?[0-9]|{ANY_CODE.pattern}|{RANGE}|$", heading)
    at = end.start() if end else len(heading)
    name = re.sub(rf"(?i){_COUNTS[0]}|^an? |\b{LINKED}", "", heading[:at])
    return " ".join(name.split())[:LONGEST_NAME].strip(" .") or "Weapon", heading[at:]


def _left_out(block: Block, entry: _Entry, line: int, why: str) -> Weapon | None:
    block.warnings.append((line, why))
    for item in (entry.heading, *entry.items):
        if item:
            item.key, item.used_as = "other", ""
    return None
