"""Searching the manual and the live tables, with SQLite's full-text index."""

import re
import sqlite3
from html import escape
from typing import NamedTuple

from ui.help.guide import guide
from ui.help.live import Live, rules_of_page
from ui.help.manual import Section, page, page_names, shelves, trail
from ui.help.quotes import standing_words
from ui.help.topics import TABLE, Topic

MOST_HITS, _MOST_WORDS = 40, 8
# The manual's spelling is British, but the D6 games' terms are not.
_SPELLINGS = (("manoeuvr", "maneuver"), ("armour", "armor"), ("colour", "color"), ("defence", "defense"))
_START, _END = "\x02", "\x03"
_FIND = "SELECT rowid, bm25(manual, 12, 1.5, 1), snippet(manual, 2, ?, ?, '…', 16) FROM manual WHERE manual MATCH ?"


class Hit(NamedTuple):
    topic: Topic
    title: str
    where: str
    # Rich text, with the words that were found in bold.
    excerpt: str


def stems(query: str) -> list[list[str]]:
    """For each word typed, the beginnings of words that count as it.

    >>> stems("Turn modes, armor")
    [['turn'], ['mode'], ['armor', 'armour']]
    """
    words = [re.sub(r"(?<=\w\w[^s])s$", "", word) for word in re.findall(r"[^\W_]+", query.lower())[:_MOST_WORDS]]
    return [
        list(dict.fromkeys([word, *(s for pair in _SPELLINGS if word.startswith(pair) for s in pair)]))
        for word in words
    ]


def word_pattern(query: str) -> str:
    """Matches each whole word that a search for this finds."""
    return "|".join(rf"\b{re.escape(stem)}\w*" for word in stems(query) for stem in word)


class Index:
    def __init__(self, live: Live) -> None:
        self._live = live
        self._entries: list[tuple[Topic, str, Section | None]] = []
        self._words = sqlite3.connect(":memory:")
        self._words.execute("CREATE VIRTUAL TABLE manual USING fts5(title, page, body)")
        for name in page_names():
            tables, title = live.tables_on(name), page(name)[0].title
            for each in page(name):
                own = tables.get(each.anchor, [])
                self._add(each.topic, each.title, each, title, standing_words(each, live, own))
                for table in own:
                    body = " ".join([live.note(table), *(" ".join(row) for row in table.grid)])
                    self._add(each.topic._replace(mark=TABLE + table.id), table.title, None, title, body)

    def close(self) -> None:
        self._words.close()

    def _add(self, topic: Topic, title: str, section: Section | None, page_title: str, body: str) -> None:
        row = len(self._entries), title, page_title, body
        self._words.execute("INSERT INTO manual (rowid, title, page, body) VALUES (?, ?, ?, ?)", row)
        self._entries.append((topic, title, section))

    def find(self, query: str) -> list[Hit]:
        """The sections and tables that have every word, the best first. Those of the rules in play count for more."""
        if not (words := stems(query)):
            return []
        wanted = " AND ".join("(" + " OR ".join(f'"{stem}"*' for stem in word) + ")" for word in words)
        # Words that stand together score again.
        phrase = " + ".join(f'"{word[0]}"*' for word in words)
        rows = self._words.execute(_FIND, (_START, _END, f"({wanted}) OR ({phrase})")).fetchall()
        weights = self._weights()

        def rank(row: tuple[int, float, str]) -> float:
            topic, title, section = self._entries[row[0]]
            return row[1] * weights[topic.page] * (1.5 if stems(title) == words else 1) * (1 if section else 0.8)

        rows.sort(key=rank)
        return [self._hit(number, excerpt, words) for number, _, excerpt in rows[:MOST_HITS]]

    def _weights(self) -> dict[str, float]:
        weights = dict.fromkeys(page_names(), 1.0) | dict.fromkeys([*shelves().values()][-1], 0.6)
        weights |= dict.fromkeys(filter(rules_of_page, page_names()), 1.3)
        if rules := self._live.rules:
            own = (name for name in weights if rules_of_page(name) == rules or name == guide(rules).page)
            weights |= dict.fromkeys(own, 2.4)
        return weights

    def _hit(self, number: int, excerpt: str, words: list[list[str]]) -> Hit:
        topic, title, section = self._entries[number]
        patterns = [re.compile("|".join(rf"\b{re.escape(s)}" for s in word), re.IGNORECASE) for word in words]

        def worth(text: str) -> tuple[int, bool]:
            return sum(bool(each.search(text)) for each in patterns), bool(patterns[0].match(text))

        if section and worth(title)[0] < len(words):
            best = max((text for _, text in section.passages()), key=worth, default="")
            topic = topic._replace(mark=best * bool(worth(best)[0]))
        where = trail(Topic(topic.page)) + " · table" * (not section)
        return Hit(topic, title, where, escape(excerpt).replace(_START, "<b>").replace(_END, "</b>"))
