"""Stat blocks coming into the library, alike from the window and the command line."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from desktop.database.library import Library
from desktop.database.seen import Seen
from desktop.errors import Refusal
from desktop.exchange.documents import read_text
from desktop.exchange.stat_blocks import read_stat_blocks
from desktop.exchange.tiled import is_tiled
from desktop.play.file_signs import is_json, names_a_table, refuse_unreadable
from desktop.play.table_sets import set_from_csv
from desktop.scenario.ids import fresh_id
from ship_sheets.craft import Craft


class Landing(NamedTuple):
    """A craft as the library will have it."""

    craft: Craft
    is_new: bool
    # What the player should know of that, if anything.
    note: str


def stat_blocks_in(library: Library, path: Path) -> str | None:
    """A file's text, if the importer would take it for ships. It is left to say what is wrong with any other."""
    try:
        if is_tiled(path) or is_json(path, text := read_text(path)) or names_a_table(text):
            return None
        refuse_unreadable(text)
        read_stat_blocks(text)
    except Refusal:
        return None
    # A rule table can have columns such as Shields and Damage.
    with suppress(Refusal):
        set_from_csv(library, text, path.stem)
        return None
    return text


def landings(library: Library, craft: Sequence[Craft]) -> list[Landing]:
    """Each keeps its name. It takes a free id, unless the library has it already, figure for figure."""
    documents, designs = library.documents, library.designs
    # A scenario that has lost a design must not be given a stranger of the same name.
    reserved = documents.ids() | {each for scenario in documents.scenarios() for each in scenario.design_ids}
    landed: list[Landing] = []
    for each in craft:
        tried = {other.craft.id for other in landed}
        while True:
            each = replace(each, id=fresh_id(each.name, tried))
            held = designs.find([each.id]).get(each.id)
            if held == each or (held is None and each.id not in reserved):
                break
            tried.add(each.id)
        note = f"“{each.name}” is in the library already, and is not added again." if held else ""
        if not held and each.name in {*designs.names(each.name), *(other.craft.name for other in landed)}:
            note = f"Another design is called “{each.name}” too. Both are kept, and this one's id is {each.id}."
        landed.append(Landing(each, held is None, note))
    return landed


def import_craft(library: Library, craft: Sequence[Craft]) -> list[Landing]:
    """Add all of them or none."""
    landed = landings(library, craft)
    library.documents.save(designs=[each.craft for each in landed if each.is_new], over=Seen())
    return landed
