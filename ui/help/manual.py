"""The pages in docs, read into sections of paragraphs and tables."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from html import escape
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from resources import MANUAL
from ui.help.topics import Topic

# The contents. A page that is not named here is listed under the last heading.
SHELVES = {
    "Playing": ("tutorial", "playing", "captains", "companion", "campaigns"),
    "Rules": ("rules", "small-craft", "fleets", "dogfight", "chase", "power", "boarding"),
    "Making your own": ("editor", "tiled", "shipyard", "stat-blocks", "tables", "campaign-editor", "lab"),
    "Reference": ("printing", "files", "commands", "installing", "api", "development", "benchmarks"),
}
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_LINK = re.compile(r"(?:([\w-]+)\.md)?(?:#([\w-]+))?")
_TAGS = {"strong": "b", "em": "i"}


class Text(NamedTuple):
    """A paragraph, the words of a list's item, or a cell."""

    html: str
    plain: str


class Grid(NamedTuple):
    """The headings are row 0."""

    rows: list[list[Text]]


# A string is markup between the others, such as a list's tags.
Part = Text | Grid | str


@dataclass
class Section:
    page: str
    anchor: str
    title: str
    level: int
    parts: list[Part] = field(default_factory=list)

    @property
    def topic(self) -> Topic:
        return Topic(self.page, self.anchor)

    def passages(self) -> Iterator[tuple[object, str]]:
        """Each paragraph and row, with its words."""
        for part in self.parts:
            if isinstance(part, Text):
                yield part, part.plain
            elif isinstance(part, Grid):
                yield from ((row, " · ".join(cell.plain for cell in row if cell.plain)) for row in part.rows)

    def passage(self, words: str) -> object:
        """The one that starts with some words, or else the first that has them. None if there is none."""
        found = [(each, text.casefold().find(words.casefold())) for each, text in self.passages()]
        return min((each for each in found if each[1] >= 0), key=lambda each: each[1] > 0, default=(None,))[0]


@cache
def page_names() -> tuple[str, ...]:
    found = sorted(path.stem for path in MANUAL.glob("*.md"))
    shelved = [name for names in SHELVES.values() for name in names if name in found]
    return tuple(dict.fromkeys([*shelved, *found]))


def shelves() -> dict[str, list[str]]:
    homes = {name: shelf for shelf, names in SHELVES.items() for name in names}
    return {each: [name for name in page_names() if homes.get(name, [*SHELVES][-1]) == each] for each in SHELVES}


@cache
def page(name: str) -> list[Section]:
    """The first section has the page's title. Empty if there is no such page."""
    return read_page(name, (MANUAL / f"{name}.md").read_text(encoding="utf-8")) if name in page_names() else []


def page_title(name: str) -> str:
    """Without reading the rest of the page."""
    with (MANUAL / f"{name}.md").open(encoding="utf-8") as file:
        return read_page(name, file.readline())[0].title


def section(topic: Topic) -> Section | None:
    return next((each for each in page(topic.page) if topic.section in ("", each.anchor)), None)


def trail(topic: Topic) -> str:
    """
    >>> trail(Topic("rules", "energy"))
    'The impulse rules › Energy'
    """
    both = section(Topic(topic.page)), section(topic)
    return " › ".join(dict.fromkeys(each.title for each in both if each))


def read_page(name: str, source: str) -> list[Section]:
    sections, taken = [Section(name, "", name, 1)], Counter[str]()
    tokens = MARKDOWN.parse(source)
    for before, token in zip([Token("", "", 0), *tokens], tokens, strict=False):
        parts = sections[-1].parts
        grid = parts[-1] if parts and isinstance(parts[-1], Grid) else None
        if token.type == "inline":
            text = _text(name, token.children or ())
            if before.type == "heading_open":
                sections.append(Section(name, _anchor(text.plain, taken), text.plain, int(before.tag[1])))
            elif grid and before.tag in ("th", "td"):
                grid.rows[-1].append(text)
            else:
                parts.append(text)
        elif token.type == "table_open":
            parts.append(Grid([]))
        elif token.type == "tr_open" and grid:
            grid.rows.append([])
        elif token.type in ("fence", "code_block"):
            parts += ["<pre>", Text(escape(token.content.rstrip()), " ".join(token.content.split())), "</pre>"]
        elif token.tag in ("p", "ul", "ol", "li", "blockquote") and not token.hidden:
            parts.append(f"<{'/' * (token.nesting < 0)}{token.tag}>")
    return sections[1:] if len(sections) > 1 and not sections[0].parts else sections


def _anchor(title: str, taken: Counter[str]) -> str:
    """As a repository's web page makes it, so that one link serves both."""
    anchor = re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")
    taken[anchor] += 1
    return anchor if taken[anchor] == 1 else f"{anchor}-{taken[anchor] - 1}"


def _text(name: str, tokens: Sequence[Token]) -> Text:
    html, plain, linked = "", "", False
    for token in tokens:
        words = " " if token.type.endswith("break") else "" if token.type == "image" else token.content
        plain += words
        if token.type == "code_inline":
            html += f"<code>{escape(words)}</code>"
        elif token.type == "image":
            html += f'<img src="{escape(str(token.attrs["src"]))}" alt="{escape(token.content)}">'
        elif token.type == "link_open":
            # A link that leaves the manual stays as plain words.
            if found := _LINK.fullmatch(str(token.attrs["href"])):
                html += f'<a href="{Topic(found[1] or name, found[2] or "").link}">'
            linked = bool(found)
        elif token.type == "link_close":
            html += "</a>" * linked
        elif token.tag in _TAGS:
            html += f"<{'/' * (token.nesting < 0)}{_TAGS[token.tag]}>"
        else:
            html += escape(words, quote=False)
    return Text(html, plain)
