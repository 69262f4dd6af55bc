"""Text or a file to a reading."""

import re
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

from desktop.exchange.codec import Malformed
from desktop.exchange.documents import naming, read_text
from desktop.exchange.stat_blocks.blocks import Block, blocks_of
from desktop.exchange.stat_blocks.labels import FIGURES, NAMES
from desktop.exchange.stat_blocks.layout import items_of
from desktop.exchange.stat_blocks.markup import rows_of
from desktop.exchange.stat_blocks.reading import Line, Message, Reading, Ship, Use
from desktop.exchange.stat_blocks.ships import craft_of, name_of

MOST_CHARACTERS = 300_000
MOST_LINES = 20_000
MOST_SHIPS = 300


class NoShips(Malformed):
    """The text is no stat block at all."""


def read_stat_block_file(path: Path, taken: Collection[str] = ()) -> Reading:
    with naming(path):
        return read_stat_blocks(read_text(path), taken)


def refuse_if_too_long(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise Malformed(f"it is over the limit of {MOST_CHARACTERS:,} characters for stat blocks")


def read_stat_blocks(text: str, taken: Collection[str] = ()) -> Reading:
    """Every ship in a text, each with an id that is not among those taken.

    >>> reading = read_stat_blocks("Wren\\nSpace 8, Hull/Shields: 3D+1/1D")
    >>> [(craft.id, craft.space, str(craft.hull)) for craft in reading.craft]
    [('wren', 8, '3D+1')]
    """
    refuse_if_too_long(text)
    text = re.sub("\r{1,2}\n|[\r\x0b\x0c\u2028\u2029]", "\n", text).removesuffix("\n")
    if text.count("\n") >= MOST_LINES:
        raise Malformed(f"it is over the limit of {MOST_LINES:,} lines for stat blocks")
    blocks = blocks_of(items_of(rows_of(text)))
    people = [block for block in blocks if block.is_character]
    blocks = [block for block in blocks if not block.is_character]
    if not any(block.is_ship for block in blocks):
        raise NoShips("no ship is found in it. A stat block has labelled figures, like “Hull: 4D” and “Space: 8”")
    blocks = [block for block in blocks if any(item.key in NAMES | FIGURES for item in block.items)]
    if len(blocks) > MOST_SHIPS:
        raise Malformed(f"it is over the limit of {MOST_SHIPS} ships")
    ships, ids = [], set(taken)
    for block in blocks:
        name, line = name_of(block)
        ships.append(Ship(name, line, craft := craft_of(block, name, line, ids)))
        ids.update([craft.id] if craft else [])
    warnings = _messages(ships, [block.warnings for block in blocks])
    warnings += tuple(Message(name_of(each)[1], "This is a character, not a ship, and is left out.") for each in people)
    return Reading(tuple(ships), _lines(text, blocks), warnings, _messages(ships, [block.problems for block in blocks]))


def _messages(ships: list[Ship], notes: list[list[tuple[int, str]]]) -> tuple[Message, ...]:
    each = (Message(line, f"{ships[n].name}: {text}.", n) for n, own in enumerate(notes) for line, text in own)
    return tuple(sorted(dict.fromkeys(each), key=lambda message: message.line))


def _lines(text: str, blocks: list[Block]) -> tuple[Line, ...]:
    uses: dict[int, list[Use]] = defaultdict(list)
    ignored: dict[int, list[str]] = defaultdict(list)
    for ship, block in enumerate(blocks):
        for item in block.items:
            if not item.used_as:
                ignored[item.line] += [item.text] * bool(item.text)
                continue
            for line in (item.line, *item.wraps):
                uses[line].append(Use(ship, item.used_as, item.value))
            if item.label_line not in (0, item.line):
                uses[item.label_line].append(Use(ship, item.used_as, item.label))
    lines = enumerate(text.split("\n"), 1)
    return tuple(Line(n, written, tuple(uses[n]), tuple(ignored[n])) for n, written in lines)
