"""A ship's items to a craft."""

import re
from collections.abc import Container
from dataclasses import replace
from itertools import pairwise

from desktop.exchange.stat_blocks import values
from desktop.exchange.stat_blocks.blocks import LONGEST_NAME, Block, quoted
from desktop.exchange.stat_blocks.labels import FIGURES, FLAGS, LABEL, NAMES, SKILLS, Item, keys_of
from desktop.exchange.stat_blocks.weapons import take_weapons
from desktop.scenario.ids import fresh_id
from ship_sheets.craft import ALERT, MOST_CREW, TRAINED, Character, Craft, Weapon
from ship_sheets.craft_points import estimate_points
from ship_sheets.dice_code import NO_DICE

UNNAMED = "Unnamed craft"


def name_of(block: Block) -> tuple[str, int]:
    """The ship's name, and the line that gives it."""
    given = sorted((item for item in block.items if item.key in NAMES and item.value), key=lambda i: i.key != "name")
    if not (item := given[0] if given else block.title):
        block.assumed.append(f"the name “{UNNAMED}”")
        return UNNAMED, next((item for item in block.items if item.key in FIGURES), block.items[0]).line
    item.used_as, name = "Name", item.value if given else re.sub(r"^\[([^][]+)]$", r"\1", item.text)
    if len(name) > LONGEST_NAME:
        block.problems.append((item.line, f"a name has at most {LONGEST_NAME} characters"))
    return name[:LONGEST_NAME], item.line


def craft_of(block: Block, name: str, line: int, taken: Container[str]) -> Craft | None:
    """None if the block has a problem."""
    _sort_out(block)
    given = {item.key for item in block.items if item.value or item.problem}
    weapons, items = take_weapons(block, needs_ranges="space" in given)
    maneuver, speed, hull, shields = (
        block.read(items, key, values.read_code) for key in ("maneuver", "speed", "hull", "shields")
    )
    space, scale = block.read(items, "space", values.read_space), block.read(items, "scale", values.read_scale)
    turbos, flaps = (bool(block.read(items, key, values.read_flag)) for key in ("turbos", "flaps"))
    if "hull" not in given:
        block.problems.append((line, "it has no Hull"))
    if not given & {"space", "speed"}:
        block.warnings.append((line, "it has neither Space nor a Speed code, and needs one before it can be played"))
    lacks = {"starfighter scale": scale, "Maneuverability 0D": maneuver, "no shields": shields}
    block.assumed[:0] = [words for words, value in lacks.items() if value is None]
    crew = _crew(block, items, weapons, scale == "capital")
    role, description = _words(items, "role"), _words(items, "description")
    _check_leftovers(block, given)
    if block.problems:
        return None
    if block.assumed:
        block.warnings.append((line, f"not given, so assumed: {'; '.join(block.assumed)}"))
    craft = Craft(fresh_id(name, taken), name, 0, scale=scale or "starfighter", space=space, speed=speed)
    craft = replace(craft, maneuver=maneuver or NO_DICE, hull=hull or NO_DICE, shields=shields or NO_DICE)
    craft = replace(craft, turbos=turbos, braking_flaps=flaps, weapons=tuple(weapons), crew=crew)
    return replace(craft, points=estimate_points(craft), role=role[:LONGEST_NAME], description=description)


def _sort_out(block: Block) -> None:
    """Settle the labels whose meaning hangs on their neighbours."""
    has_speed, sensors = any(item.key in ("space", "speed") for item in block.items), None
    _sort_out_shields(block.items)
    for before, item in zip([None, *block.items], block.items, strict=False):
        if before and before.key in ("speed", "space", "range") and not (before.value or before.problem):
            # It only heads the figures for space and atmosphere.
            before.key = "other" if item.key in ("space", "range") else before.key
        if item.key == "rating" and before and before.key == "shields" and not before.value:
            item.key, before.key, before.used_as = "shields", "other", "Shields"
        elif item.key == "move" and not has_speed and re.fullmatch("[0-9]{1,2}", item.value):
            item.key, item.warning = "space", f"{quoted(item.text)} is taken for Space"
        elif item.key == "move":
            item.key, item.warning = "other", f"{quoted(item.text)} is not used"
        elif item.key in FLAGS:
            item.value = item.value or "yes"
        elif item.key == "range" and sensors and (not sensors.value or sensors.line == item.line):
            item.key = "other"
        if item.key != "other" and item.key != "unknown":
            sensors = item if item.key == "sensors" else None


def _sort_out_shields(items: list[Item]) -> None:
    """In a list of crew skills with one to a line, Shields may be the skill or the ship's own."""
    shields = [item for item in items if item.key == "shields"]
    listing, start = False, 0
    for before, item in pairwise(items):
        listing = listing or (before.key == "skills" and not before.value)
        start = before.label_line if before.key == "skills" else start
        if listing and item.key == "shields" and before.line != start:
            if len(shields) > 1:
                item.key = "shield skill"
            elif not item.gap:
                item.warning = f"{quoted(item.text)} is taken for the ship's shields, not for a crew skill"
        listing = listing and item.key in {*SKILLS, "other", "sensors"} - {"shield skill"}


def _crew(block: Block, items: list[Item], weapons: list[Weapon], capital: bool) -> tuple[Character, ...]:
    """A pilot, and as many gunners as there are both crew and guns for. None at all if the text says nothing."""
    skills = {key: block.read(items, key, values.read_skill) for key in ("piloting", "gunnery", "shield skill")}
    perception = block.read(items, "perception", values.read_code)
    aboard, gunners = (block.read(items, key, _head_count) for key in ("crew", "gunners"))
    if lacking := [key.replace(" skill", "s") for key, code in skills.items() if code is None]:
        block.assumed.append(f"{TRAINED} in crew skills ({', '.join(lacking)})")
    if not (aboard or gunners or any(item.key in SKILLS for item in items)):
        return ()
    guns = [(len(weapon.spread) or 1) if weapon.linked else weapon.count for weapon in weapons]
    manned = sum(n for n, weapon in zip(guns, weapons, strict=True) if capital or "turret" in weapon.arcs)
    seats = min(gunners or (aboard - 1 if aboard else manned), sum(guns), MOST_CREW - 1)
    piloting, gunnery, shields = (TRAINED if code is None else code for code in skills.values())
    pilot = Character("Pilot", "pilot", piloting, gunnery, shields, ALERT if perception is None else perception)
    names = ["Gunner"] if seats == 1 else [f"Gunner {n}" for n in range(1, seats + 1)]
    return pilot, *(replace(pilot, name=name, seat="gunner") for name in names)


def _head_count(text: str) -> tuple[int | None, str]:
    """Crews are described freely, so all after the first number is only a remark."""
    if found := re.match(values.COUNT, text, re.IGNORECASE):
        return values.number(found[0]), text[found.end() :].strip(" ,;.")
    return None, text


def _words(items: list[Item], key: str) -> str:
    if item := next((item for item in items if item.key == key and item.value), None):
        item.used_as = item.title
    return item.value if item else ""


def _check_leftovers(block: Block, given: set[str]) -> None:
    for item in block.items:
        block.problems += [(item.line, item.problem)] * bool(item.problem)
        block.warnings += [(item.line, item.warning)] * bool(item.warning)
        if item.used_as or item.problem:
            continue
        label = LABEL.match(item.value) if item.key == "text" and item.value.count(" ") < 3 else None
        if label and ({"maneuver", "shields"} - given) & set(keys_of(label[0])):
            block.problems.append((item.line, f"{quoted(item.value)} has no figure that can be read"))
        elif item.key in FIGURES - SKILLS and not item.value:
            block.warnings.append((item.line, f"{item.title} has no value"))
        elif item.key not in ("other", "sensors", "description") and values.ANY_CODE.search(item.text):
            block.warnings.append((item.line, f"{quoted(item.text)} holds a dice code that is not used"))
