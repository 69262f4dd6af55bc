"""Where the manual's text repeats a table, and so must give way when the table is edited."""

import re
from collections.abc import Iterator

from desktop.scenario.tables import Table
from ui.help.guide import guide
from ui.help.live import Live, rules_of_page
from ui.help.manual import Grid, Section, Text, section


def quote_pattern(words: str) -> str:
    """
    >>> re.search(quote_pattern("10 damage … large"), "for 10 damage if small and 35 if large.")[0]
    '10 damage if small and 35 if large'
    """
    return r"(?<![\w%])" + ".*?".join(re.escape(each.strip()) for each in words.split("…")) + r"(?![\w%])"


def is_copy(grid: Grid, table: Table, rules: str) -> bool:
    return guide(rules).copies.get(table.id) == grid.rows[0][0].plain


def stale_quotes(own: Section, live: Live) -> list[tuple[str, str]]:
    """The words of a section that give the stock figures of an edited table, each with that table's id."""
    if not (rules := rules_of_page(own.page)):
        return []
    quoted = (
        (guide(rules).topic(q), table) for table in live.edited(rules) for q in guide(rules).quotes.get(table, ())
    )
    return [(topic.mark, table) for topic, table in quoted if section(topic) is own]


def standing_words(own: Section, live: Live, tables: list[Table]) -> str:
    """A section's text without what its live tables replace."""
    stale, rules = [words for words, _ in stale_quotes(own, live)], rules_of_page(own.page) or ""

    def passages() -> Iterator[str]:
        for part in own.parts:
            if isinstance(part, Text):
                yield part.plain
            elif isinstance(part, Grid) and not any(is_copy(part, table, rules) for table in tables):
                kept = [x for x, heading in enumerate(part.rows[0]) if f"|{heading.plain}" not in stale]
                yield from (" · ".join(filter(None, (row[x].plain for x in kept))) + "." for row in part.rows)

    text = " ".join(passages())
    for words in stale:
        text = re.sub(quote_pattern(words), "(see the table)", text)
    return text
