"""Telling the kinds of text file apart by how they begin."""

import re
from pathlib import Path

from desktop.exchange.codec import Malformed
from desktop.exchange.documents import ending_of

# A wiki's “{{Infobox”, “{|” and “[[Link]]” are no JSON, and nor is a numbered heading like “[1] Wren”.
_JSON_START = re.compile(r'\s*(\{(?!\{\s*\w|\|)|\[(?!\d+][ \t]*\w|\[[^\W\d])\s*[][{"\d,])')
_NAMES_A_TABLE = re.compile(r'(?im)^[ \t,;|"]{0,99}table( set)?"? *[\t,;|]')


def is_json(path: Path, text: str) -> bool:
    # JSON with a slip before its first brace should still get a message about JSON.
    return bool(_JSON_START.match(text)) or (ending_of(path) == ".json" and "{" in text)


def names_a_table(text: str) -> bool:
    return bool(_NAMES_A_TABLE.search(text))


def refuse_unreadable(text: str) -> None:
    if text.startswith(("PK\x03\x04", "ÐÏ\x11à")):
        raise Malformed(
            "this is a workbook or an archive, not a Hexwake file. Save a spreadsheet as CSV to import it, "
            "and a document as plain text"
        )
    if text.startswith(("{\\rtf", "%PDF-")):
        raise Malformed("this is a formatted document. Save it as plain text, or paste its text into the shipyard")
