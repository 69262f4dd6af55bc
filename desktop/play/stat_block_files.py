"""Telling a file of stat blocks from the other kinds that can be imported."""

from contextlib import suppress
from pathlib import Path

from desktop.database.library import Library
from desktop.errors import Refusal
from desktop.exchange.documents import read_text
from desktop.exchange.stat_blocks import read_stat_blocks
from desktop.exchange.tiled import is_tiled
from desktop.play.importing import _JSON_START, _NAMES_A_TABLE
from desktop.play.table_sets import set_from_csv


def stat_blocks_in(library: Library, path: Path) -> str | None:
    """A file's text, if the importer would take it for ships. It is left to say what is wrong with any other."""
    try:
        if is_tiled(path) or _JSON_START.match(text := read_text(path)) or _NAMES_A_TABLE.search(text):
            return None
        read_stat_blocks(text)
    except Refusal:
        return None
    # A rule table can have columns such as Shields and Damage.
    with suppress(Refusal):
        set_from_csv(library, text, path.stem)
        return None
    return text
