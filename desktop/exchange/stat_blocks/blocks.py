"""Where one ship ends and the next begins, and the notes kept while each is read."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from desktop.exchange.stat_blocks.labels import ATTRIBUTE, FIGURES, NAMES, SHIP_FIGURES, SKILLS, WEAPON_FIGURES, Item
from desktop.exchange.stat_blocks.values import ANY_CODE, WEAPON_WORD

T = TypeVar("T")

LONGEST_NAME = 100
_NO_TITLE = re.compile(
    r"(?i)(?:(?:game|ship|d6|combat) )?(?:stat(?:istic)?s|stat block|spec(?:ification)?s|value|special|features"
    r"|equipment|defen[cs]es?|offen[cs]e|performance|systems|general|overview)"
    r"|.*(?: > |://|\.\.|[a-z]{3}[.!?]$|,$).*|[\W\d]+|[(].*"
)
_COLLECTION = re.compile(r"(?i)\b(?:\w*ships|\w*fighters|fleet|vessels|freighters|stats|blocks)\b")


@dataclass
class Block:
    """The items of one ship, and what there is to say about them, each with its line."""

    items: list[Item] = field(default_factory=list)
    title: Item | None = None
    warnings: list[tuple[int, str]] = field(default_factory=list)
    problems: list[tuple[int, str]] = field(default_factory=list)
    # What was not given, in words that follow “assumed:”.
    assumed: list[str] = field(default_factory=list)

    @property
    def is_ship(self) -> bool:
        keys = {item.key for item in self.items if item.value}
        figures = {item.key for item in self.items if item.key in FIGURES and re.search("[0-9]", item.value)}
        return bool(figures) and ("hull" in keys or len(figures) > 1 or bool(keys & NAMES))

    @property
    def is_character(self) -> bool:
        flies = any(item.key in SHIP_FIGURES for item in self.items)
        return not flies and any(ATTRIBUTE.match(item.text) for item in self.items)

    def read(self, items: Iterable[Item], key: str, reader: Callable[[str], tuple[T, str]], of: str = "") -> T | None:
        """The value of a field that may be given once. None if it is missing or at fault."""
        given = [item for item in items if item.key == key and item.value]
        value = None
        for item in given:
            earlier = value
            item.used_as = f"{of}: {item.title}" if of else item.title
            try:
                value, remark = reader(item.value)
            except ValueError as error:
                self.problems.append((item.line, f"{item.title} {quoted(item.value)} {error}"))
                continue
            if item is not given[0]:
                twice = f"{item.title} is given twice{f' for {of}' * bool(of)}, here and on line {given[0].line}"
                (self.warnings if value == earlier and not of else self.problems).append((item.line, twice))
            elif remark and (remark[0] not in "([" or re.search("[0-9]", remark)):
                self.warnings.append((item.line, f"{quoted(remark)} after the {item.title} is not used"))
        return value


def quoted(text: str) -> str:
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def may_be_title(item: Item) -> bool:
    if item.key != "text" and not (item.key == "unknown" and item.heading):
        return False
    text = item.text
    return len(text) <= 70 and len(text.split()) <= 9 and not _NO_TITLE.fullmatch(text) and not ANY_CODE.search(text)


def runs_of(items: list[Item], figures: set[str], heads: Callable[[Item], bool]) -> list[tuple[list[Item], list[Item]]]:
    """Pairs of what leads up to a figure, and all from there to the last figure before another possible heading."""
    runs: list[tuple[list[Item], list[Item]]] = []
    lead: list[Item] = []
    for item in items:
        if item.key not in figures:
            lead.append(item)
            continue
        if not runs or any(map(heads, lead)):
            runs.append((lead, [item]))
        else:
            runs[-1][1].extend([*lead, item])
        lead = []
    return [*runs, (lead, [])]


def blocks_of(items: list[Item]) -> list[Block]:
    blocks = [Block()]
    seen: set[str] = set()
    named = False
    for lead, run in runs_of(items, FIGURES, lambda item: item.key in NAMES or may_be_title(item)):
        keys = {item.key for item in run}
        repeats = len(keys & seen & (SHIP_FIGURES | SKILLS))
        armed = bool(seen and run) and run[0].key in WEAPON_FIGURES
        names = [item for item in lead if item.key in NAMES and item.value]
        if armed and names and names[-1].key == "name" and not repeats:
            names.pop().key = "weapons"
        elif armed and names and names[-1].label.lower() == "model" and not repeats:
            names.pop().key = "other"
        titles = [item for item in lead if may_be_title(item) and not (armed and WEAPON_WORD.search(item.value))]
        title = None if names or (named and not seen) else _best(titles)
        if seen and title and repeats < (1 if title.gap or title.heading else 2):
            title = None
        taken: set[str] = set()
        for item in lead:
            is_name = item.key in NAMES and bool(item.value)
            # A ship may have both a name of its own and a craft, but not two of either.
            fresh = is_name and (item.key in taken or bool(seen and (named or repeats)))
            if fresh or (item is title and seen):
                blocks.append(Block())
                seen, named, taken = set(), False, set()
            if is_name:
                named, taken = True, taken | {item.key}
            blocks[-1].items.append(item)
        if title:
            blocks[-1].title = title
            if len(titles) > 1:
                blocks[-1].warnings.append((title.line, "of several lines, this one is taken for the name"))
        blocks[-1].items += run
        seen |= keys & FIGURES
    return blocks


def _best(titles: list[Item]) -> Item | None:
    """The nearest heading, or else the nearest line that starts a paragraph, or else the nearest of all."""
    headings = [item for item in titles if item.heading and not _COLLECTION.search(item.text)]
    capitals = [item for item in titles if not item.text[0].islower()] or titles
    return next(reversed(headings or [item for item in capitals if item.gap] or capitals), None)
