"""A row to its items: the labels in it with their values, and the loose text between."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from desktop.exchange.stat_blocks import labels
from desktop.exchange.stat_blocks.labels import FIGURES, FLAGS, LABEL, PROSE, SKILLS, Item, keys_of
from desktop.exchange.stat_blocks.markup import Row
from desktop.exchange.stat_blocks.values import ANY_CODE, ARC, BANDS, CODE, COUNT, LINKED, NOTHING, RANGE, WEAPON_WORD

_SEPARATOR = re.compile(
    r" {0,2}(?:[:=…\t]|\.\.|\. \.|__|--(?=-* ?\w)|[-–] (?=\S)|[—→](?= ?\S))(?:[\s.:=…_]|--++(?= ?\w))*+|  "
)
_CSV = re.compile(r"[,;](?=\S)")
_FIGURE = rf"\[?[-+]?[0-9]|{NOTHING}(?= ?(?:$|[,;.(\t]))"
# With no separator after it, a word is a label only if the right sort of value follows.
_STARTS = {"scale": "star|fighter|capit", "arc": f"(?:{COUNT}|{ARC})", "skill": "star|capit|space|gunn"}
_STARTS |= dict.fromkeys(FLAGS, r"(?:yes|no)\b") | dict.fromkeys(SKILLS, CODE)
_STARTS |= dict.fromkeys((*labels.NAMES, *PROSE, "role", "weapons", "skills"), "(?!)")
_DELIMITED = re.compile(r"(?:[,;(\t]|[.:)/] |  | [-–—] | and )\s*$")
_CODE_FIRST = re.compile(
    rf"(^|[,;(:] ?)({CODE}) (damage|dmg|hull|shields?|fire control|fc|maneuver\w{{0,7}})(?=$|[,;).])", re.IGNORECASE
)
_IN_SPACE = re.compile(
    r"(?i)\b(range|speed|move): ?(?:space:? (?=[0-9])|([-–0-9/ ]{1,20}?) \(space\)([,;] (?=[0-9]))?)"
)
_NAMED_BANDS = re.compile(
    rf"(?i)\b(?:short|s):? ({BANDS})[,;/ ]+(?:medium|med\.?|m):? ({BANDS})[,;/ ]+(?:long|l):? ({BANDS})"
)
# The books' one-paragraph form: “Wren Picket. Starfighter, maneuverability 2D, …”
_NAME_THEN_SCALE = re.compile(r"(?i)^([^,\t]{1,70}?)\. ((?:starfighter|capital)(?:[- ]scale)?)(?=, \w)")
_VERB = r"(?:is|are|was|were|has|have|had|can|could|will|would|makes?|gives?|gets?)\b"
_TOLD_BEFORE = re.compile(rf"\b{_VERB}[^,;.:()\t]*$")
_TOLD_AFTER = re.compile(rf"[0-9][0-9dD+]* {_VERB}")
_TRAITS = re.compile(rf"(?:{LINKED}|{RANGE}|{ARC}|[0-9]{{1,3}} {ARC}|arcs?\b|fixed\b|[\s,;()./])++", re.IGNORECASE)
_SECTIONS = {"weapons", "skills", "sensors"}
_SHORT = FIGURES | FLAGS | {"scale", "move", "rating", "ammo", "count"}
# The top left cell of a table.
_HEADS_NOTHING = re.compile(r"stat(?:istic)?s?|attributes?|fields?|property|item", re.IGNORECASE)
_EDGES = " \t,;"


class _Found(NamedTuple):
    keys: tuple[str, ...]
    label: str
    start: int
    # Where its value starts.
    end: int


def items_in(row: Row) -> list[Item]:
    text, warning = _respelt(_reworded(row.text))
    row = replace(row, wraps=tuple((len(_reworded(row.text[:start])), number) for start, number in row.wraps))
    found, tabs = _labels(text), [tab.start() for tab in re.finditer("\t", text)]

    def line(at: int) -> int:
        wrapped = [number for start, number in row.wraps if start < at]
        return wrapped[-1] if wrapped else row.line_of(bisect(tabs, at - 1))

    items = list(_loose(text[: found[0].start if found else None], row.line_of(0), bool(found)))
    in_skills = False
    for n, each in enumerate(found, 1):
        key, span = each.keys[0], text[each.end : found[n].start if n < len(found) else None]
        value, rest = _ended(key, span)
        in_skills = key == "skills" or (in_skills and (key != "shields" or ":" not in text[each.start : each.end]))
        label = "Shield skill" if in_skills and key == "shields" else each.label
        in_skills = in_skills and key not in FIGURES - SKILLS - {"shields"}
        wraps = tuple(number for start, number in row.wraps if each.end <= start < each.end + len(value))
        items += [replace(item, wraps=wraps) for item in labelled(label, value, line(each.end), line(each.start))]
        items += _loose(rest, line(each.end + len(span) - len(rest.lstrip())), n < len(found))
    if items:
        items[0] = replace(items[0], first=True, heading=row.heading, gap=row.gap, warning=warning)
    return items


def labelled(label: str, value: str, line: int, label_line: int) -> list[Item]:
    """The items for a label and its value: several, for one like Hull/Shields."""
    keys, label, value = keys_of(label) or ("unknown",), label.rstrip(": "), " ".join(value.split())
    if len(keys) == 1:
        return [_sorted_out(Item(keys[0], value, line, label, label_line))]
    if not value or not FIGURES & set(keys):
        return [Item("unknown" if value else "group", value, line, label, label_line)]
    parts = [part.strip() for part in re.split(r"(?i)(?<!\bn)/|&", value)]
    if "range" in keys and len(parts) == len(keys) + 2:
        at = keys.index("range")
        parts[at : at + 3] = ["/".join(parts[at : at + 3])]
    if len(parts) != len(keys):
        problem = f"“{label}” needs {len(keys)} values with “/” between them"
        return [Item(key, "", line, label, label_line, problem=problem) for key in keys]
    names = (name.strip() for name in re.split("[/&]", label))
    return [item for name, part in zip(names, parts, strict=True) for item in labelled(name, part, line, label_line)]


def _sorted_out(item: Item) -> Item:
    """Some labels mean several things, which their values tell apart."""
    key, value = item.key, item.value
    if key == "space" and re.search(RANGE, value):
        return replace(item, key="range")
    if key == "speed" and re.match("[0-9]", value) and not ANY_CODE.match(value) and "sub" not in item.label.lower():
        return replace(item, key="move")
    if key == "speed" and re.match(r"(?i)[0-9,.]+ ?(?:mglt|kmh|kph|km/h)\b", value):
        return replace(item, key="other")
    if key == "gunnery" and item.label.lower() in ("gunner", "gunners") and re.fullmatch("[0-9,]+", value):
        return replace(item, key="gunners")
    if key in SKILLS and not re.search("[0-9] ?[dD]|^[0-9]", value) and value:
        return replace(item, key="other")
    if key == "range" and re.search(r"(?i)[0-9] ?(?:k?m|kilomet\w+|met(?:er|re)s?)\b", value.partition("(")[0]):
        return replace(item, key="other", warning=f"“{value[:40]}” is not in space units, so it is not used")
    return item


def _reworded(text: str) -> str:
    """Other ways to put a field, as its label and then its value."""
    text = _NAMED_BANDS.sub(r"\1/\2/\3", _CODE_FIRST.sub(r"\1\3 \2", text))
    text = _IN_SPACE.sub(lambda found: f"Space {found[1]}: {found[2] or ''}" + "\tAtmosphere: " * bool(found[3]), text)
    return _NAME_THEN_SCALE.sub(r"\1\tScale: \2", text)


def _respelt(text: str) -> tuple[str, str]:
    label, colon, value = text.partition(":")
    if colon and not keys_of(label.strip()) and (meant := labels.corrected(label.strip())):
        return f"{meant}:{value}", f"“{label.strip()}” is read as “{meant}”"
    return text, ""


def _labels(text: str) -> list[_Found]:
    found: list[_Found] = []
    indent = len(text) - len(text.lstrip())
    for match in LABEL.finditer(text):
        if not (keys := keys_of(match[0]) or ("weapons",) * match[0][-1].isdigit()):
            continue
        separator = _SEPARATOR.match(text, match.end()) or (None if match.start() else _CSV.match(text, match.end()))
        end = separator.end() if separator else match.end() + text.startswith(" ", match.end())
        last, before = found[-1] if found else None, text[max(0, match.start() - 60) : match.start()]
        delimited = match.start() == indent or bool(_DELIMITED.search(before[-6:]))
        if not separator:
            alone = match.start() == indent and end >= len(text.rstrip())
            flag = keys[0] in FLAGS and delimited and re.match(r"$|[,;.)]|and ", text[end : end + 4])
            if not (alone or flag or re.match(_STARTS.get(keys[0], _FIGURE), text[end : end + 20], re.IGNORECASE)):
                continue
            # A sentence about a ship is not its figures.
            if _TOLD_BEFORE.search(before) or _TOLD_AFTER.match(text, end):
                continue
        if last and last.end >= match.start():
            # It is the last label's value, unless that one heads a list or its cell is empty.
            fits = last.keys[0] in _SECTIONS | FLAGS or keys == ("rating",) or before.endswith("\t")
        elif last:
            colon = separator is not None and ":" in separator[0]
            armed = last.keys == ("weapons",) and keys[0] in labels.WEAPON_FIGURES
            fits = delimited or colon or armed or last.keys[0] in _SHORT | {"crew"}
        else:
            fits = delimited or (keys[0] in labels.WEAPON_FIGURES and bool(WEAPON_WORD.search(before)))
        if fits:
            found.append(_Found(keys, "Weapon" if match[0][-1].isdigit() else match[0], match.start(), end))
            if keys[0] in PROSE:
                break
    return found


def _ended(key: str, span: str) -> tuple[str, str]:
    """A value, and the text that follows it before the next label."""
    if key in PROSE:
        return span, ""
    depth = 0
    for mark in re.finditer(r"[()\t]|[,;](?![0-9])|\. | [-–—] (?![0-9])|  (?![\s+0-9(dD])", span):
        depth += (mark[0] == "(") - (mark[0] == ")")
        if depth < 0 or mark[0] == "\t" or (key in _SHORT and not depth and mark[0] != ")"):
            rest = span[mark.end() :].lstrip(_EDGES)
            # More figures, or more arcs, still belong to this value.
            more = re.match(rf"(?i)(?:and )?(?:(?:{COUNT}) ?)?{ARC}" if key == "arc" else r"(?:or )?[0-9]", rest[:40])
            other = WEAPON_WORD.search(rest[:60]) or (key != "range" and re.match(RANGE, rest[:40]))
            if key not in _SHORT or depth < 0 or not more or other:
                return span[: mark.start()], rest
    return re.sub(r"(?: and| [-–—/]|\()$", "", span.removesuffix(". ").rstrip(_EDGES)).rstrip(_EDGES), ""


def _loose(text: str, line: int, before_label: bool) -> Iterator[Item]:
    text = text.strip(_EDGES).removeprefix("and ")
    text = text.rstrip(_EDGES + "(:-–—") if before_label else text
    if not re.search(r"[^\W_]", text) and text not in ("-", "–", "—"):
        return
    label, colon, value = (part.strip() for part in text.replace("\t", ": ").partition(": "))
    if _TRAITS.fullmatch(text):
        yield Item("traits", " ".join(text.split()), line)
    elif colon and not WEAPON_WORD.search(label) and not _HEADS_NOTHING.fullmatch(label):
        yield Item("unknown", " ".join(value.split()), line, label, line)
    else:
        value = value if colon and _HEADS_NOTHING.fullmatch(label) else text
        yield Item("text", " ".join(value.replace("\t", ", ").split()).rstrip(":"), line)
