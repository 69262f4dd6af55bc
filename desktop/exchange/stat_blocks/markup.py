"""Text to rows, without its HTML, BBCode, Markdown, wiki markup and bullets. Cells are left with a tab between them."""

import html
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

_CELLS = {"td", "th"}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "caption"}
_BLOCKS = _HEADINGS | {"br", "hr", "p", "div", "li", "*", "ul", "ol", "list", "dl", "dt", "dd", "tr", "table", "pre"}
_BOLD = {"b", "strong"}
_STRUCK = {"s", "del", "strike"}
_HIDDEN = {"script", "style", "title", "!--"}
# Any other tag is markup only if it is closed somewhere, so that a name may hold “<b>” or “[Mk]”.
_NEVER_CLOSED = _CELLS | _BLOCKS | {"img", "meta", "link", "!doctype", "!--", "col", "input"}
_TOKEN = re.compile(
    r"\n|<!--|-->|<(/?)(!?[a-z][a-z0-9:]{0,15})(?:[\s/][^<>]{0,1000}+)?>"
    r"|\[(/?)([a-z][a-z0-9]{0,9}|\*)(?:[= ][^][\n]{0,300}+)?\]",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&#?\w{1,10};")
# A terminal's colour codes, and characters with nothing to show.
_UNSEEN = re.compile("\x1b\\[[0-9;]{0,20}m|[\0-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")
_PLAIN = str.maketrans({"\uff1a": ":", "\uff0b": "+", "\u2044": "/", "\u2215": "/", "│": "|", "║": "|", "┃": "|"})
_BULLETS = "•◦▪▫‣·●○■□►▸»\uf0b7"
_BULLET = re.compile(
    rf"^(?:\s*+(?:[>{_BULLETS}]|:(?=.)|;(?![^;]*+;)|[-–—+*](?=\s+[^\s|])|-(?=[^\W\d])|[0-9]{{1,2}}[.)](?=\s)))++\s*"
)
_HEADING = re.compile(r"(?:#{1,6}(?![0-9])|={2,6}|-{2,6}(?= ))(.*)|(?:\*\*|__|''')([^*_|]+)(?:\*\*|__|''')")
_LINK = re.compile(r"\[([^][]{1,200}+)\]\([^()\s]{1,500}+\)")
_EMPHASIS = re.compile(r"\*++|`++|'{2,}+|(?<!\w)_++|(?<!_)_++(?!\w)|\\(?=[^\w\s])")
_WIKI_LINK = re.compile(r"\[\[(?:(?:category|file|image):[^][]{0,300}+|(?:[^][|]{0,200}+\|)?([^][|]{1,200}+))]]", re.I)
_WIKI_FRAME = re.compile(r"^\{\{[^|{}]*+(?:\|[^=]*}})?|^\{\|.*|^\|}$|\}\}$")
_WIKI_FIELD = re.compile(r"\|\s*+([^\W\d][\w ]{0,40}+)=")
_RULE = re.compile(r"[-–—=_*~+:|.#\s\u2500-\u257f]*+")


@dataclass(frozen=True)
class Row:
    text: str
    # The line of each cell. Only HTML spreads a row over several.
    lines: tuple[int, ...]
    heading: bool = False
    # Whether a blank line or a rule comes before it.
    gap: bool = False
    # Where in the text each further line that it runs on to starts, and that line.
    wraps: tuple[tuple[int, int], ...] = ()

    def line_of(self, cell: int) -> int:
        return self.lines[min(cell, len(self.lines) - 1)]


def rows_of(text: str) -> list[Row]:
    """The text's lines must end in a line feed alone."""
    rows, gap = [], True
    for tagged in _wiki_rows(_untagged(text)):
        plain = _ENTITY.sub(lambda entity: html.unescape(entity[0]), tagged.text)
        plain = _UNSEEN.sub("", plain).translate(_PLAIN)
        # Composing a great pile of accents takes quadratic time.
        plain = unicodedata.normalize("NFC", plain) if len(plain) < 2000 else plain
        plain = re.sub(r" {3,}", "  ", re.sub(r"[^\S\t]", " ", plain)).strip(" ")
        # A lone dash is a value, under its label.
        if _RULE.fullmatch(plain) and plain not in ("-", "–", "—"):
            gap = True
            continue
        plain = _BULLET.sub("", plain)
        if heading := _HEADING.fullmatch(plain):
            plain = (heading[1] or heading[2] or "").strip("#=- ")
        # Bold sets a label off from its value as well as a colon would.
        plain = re.sub(r"^(\*\*[^*]++\*\*) (?=[^\s:=])", r"\1  ", plain)
        plain = _EMPHASIS.sub("", _LINK.sub(r"\1", plain)).strip(" ")
        if "|" in plain:
            plain = plain.replace("\t", " ").strip().removeprefix("|").removesuffix("|").replace("|", "\t")
        plain = "\t".join(cell.strip() for cell in re.split(f"\t| [{_BULLETS}] ", plain))
        if plain.strip():
            rows.append(Row(plain, tagged.lines, tagged.heading or bool(heading), gap))
            gap = False
    return rows


def _wiki_rows(rows: Iterator[Row]) -> Iterator[Row]:
    """An infobox has a `| field = value` to a line. A table may have a cell to a line, and `|-` after each row."""
    cells: list[Row] = []
    in_table = False
    for row in (*rows, Row("|}", (1,))):
        text = _WIKI_LINK.sub(lambda link: link[1] or "", row.text)
        bare = text.strip()
        if in_table and bare[:1] in ("|", "!") and bare[:2] not in ("|-", "|}", "|+"):
            # A cell's style comes before a lone bar.
            cells += [Row(cell.rpartition("|")[2], row.lines) for cell in re.split(r"\|\||!!", bare[1:])]
            continue
        if cells:
            yield Row("\t".join(cell.text for cell in cells), tuple(cell.lines[0] for cell in cells))
        cells, caption = [], in_table and bare.startswith("|+")
        in_table = bare.startswith("{|") or (in_table and bare != "|}")
        if caption:
            yield Row(bare[2:], row.lines, heading=True)
        elif not (in_table and bare.startswith("|-")):
            text = _WIKI_FRAME.sub("", bare) if _WIKI_FRAME.search(bare) else text
            if _WIKI_FIELD.match(text.lstrip()):
                text = _WIKI_FIELD.sub(lambda field: f"|{field[1].replace('_', ' ').strip()}:", text)
                # An infobox lists the fields that nobody filled in.
                if text.rstrip().endswith(":") and text.count("|") == 1:
                    continue
            yield Row(text, row.lines, row.heading)


def _untagged(text: str) -> Iterator[Row]:
    tokens = list(_TOKEN.finditer(text))
    known = _NEVER_CLOSED | {_tag(token)[0] for token in tokens if _tag(token)[1]}
    pieces: list[str] = []
    lines: list[int] = []
    line, at, hidden, in_row, heading, tagged_line = 1, 0, "", False, False, False
    for token in (*tokens, None):
        piece = "" if hidden else text[at : token.start() if token else None]
        name, closes = _tag(token) if token else ("p", True)
        ends_line = token is not None and token[0] == "\n"
        if token and not hidden and not ends_line and (name not in known or token[0] == "-->"):
            piece, name = piece + token[0], ""
        if piece.strip() or not in_row:
            pieces.append(piece)
            lines = lines or [line] * bool(piece.strip())
        tagged_line = tagged_line or bool(name or hidden)
        if hidden and token:
            hidden = "" if closes and name == hidden else hidden
        elif name in _HIDDEN and not closes:
            hidden = name
        elif name in _CELLS and not closes:
            pieces += ["\t"] * bool(lines)
            lines.append(line)
        elif name in _BOLD | _STRUCK:
            # What is struck out must not be read as if it stood.
            pieces.append("**" if name in _BOLD else "~~")
        elif name in _BLOCKS or (ends_line and not in_row):
            if lines or name == "hr" or (ends_line and not tagged_line):
                yield Row("".join(pieces), tuple(lines or [line]), heading)
            pieces, lines, heading = [], [], name in _HEADINGS and not closes
            in_row = name == "tr" and not closes
        elif in_row and pieces:
            pieces.append(" " * (ends_line or piece.isspace()))
        if token:
            line, at = line + token[0].count("\n"), token.end()
        tagged_line = tagged_line and not ends_line


def _tag(token: re.Match[str]) -> tuple[str, bool]:
    """A tag's name, and whether it closes."""
    if token[0] in ("<!--", "-->"):
        return "!--", token[0] == "-->"
    return (token[2] or token[4] or "").lower(), bool(token[1] or token[3])
