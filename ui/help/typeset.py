"""A page of the manual as rich text, with the live tables set into it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from PySide6.QtGui import QColor

from desktop.scenario.tables import Table
from ui.help.guide import guide
from ui.help.live import Live, rules_of_page, stock_tables, table_id
from ui.help.manual import Grid, Section, Text, page, section
from ui.help.quotes import is_copy, quote_pattern, stale_quotes
from ui.help.topics import Topic
from ui.home.table_browser import ORIGINS
from ui.theme import Theme

# The anchor of the passage or table that was asked for.
MARK = "the mark"


def style_sheet(look: Theme) -> str:
    text, muted, accent, warning, raised, border = (
        look.colour(role).name() for role in ("text", "muted", "accent", "warning", "raised", "border")
    )
    # Faint enough for links and struck words to be read on it.
    marked = look.colour("accent", 0.17).name(QColor.NameFormat.HexArgb)
    return f"""
        body {{ color: {text}; }}
        h1 {{ font-size: xx-large; margin-top: 0; margin-bottom: 6px; }}
        h2 {{ font-size: x-large; color: {accent}; margin-top: 24px; margin-bottom: 4px; }}
        h3, h4 {{ font-size: large; margin-top: 18px; margin-bottom: 2px; }}
        p {{ margin-top: 8px; margin-bottom: 8px; line-height: 112%; }}
        li {{ margin-bottom: 4px; line-height: 112%; }}
        ul, ol {{ margin-top: 4px; margin-bottom: 4px; }}
        a {{ color: {accent}; }}
        code {{ background-color: {raised}; }}
        pre {{ background-color: {raised}; white-space: pre-wrap; }}
        table {{ border-collapse: collapse; margin-top: 6px; margin-bottom: 8px; }}
        th {{ background-color: {raised}; }}
        td, th {{ border-bottom: 1px solid {border}; }}
        .caption {{ margin-top: 16px; margin-bottom: 0; }}
        .note {{ color: {muted}; margin-top: 0; margin-bottom: 0; }}
        .origin {{ color: {muted}; }}
        .edited {{ color: {warning}; font-weight: 600; }}
        .stale {{ color: {muted}; text-decoration: line-through; }}
        .mark {{ background-color: {marked}; }}
    """


class Typesetter:
    def __init__(self, topic: Topic, live: Live, room: int = 100) -> None:
        """`room` is the page's width in letters."""
        self._topic, self._live, self._room = topic, live, room
        self._rules = rules = rules_of_page(topic.page) or ""
        self._tables = live.tables_on(topic.page)
        self._edited = live.edited(rules) if rules else {}
        self._asked = section(topic)
        self._marked = self._asked.passage(topic.mark) if self._asked and topic.mark and not table_id(topic) else None

    def html(self) -> str:
        return f"<body>{''.join(piece for each in page(self._topic.page) for piece in self._section(each))}</body>"

    def _section(self, own: Section) -> Iterator[str]:
        yield f'<h{own.level}><a name="{own.anchor}"></a>{escape(own.title)}</h{own.level}>'
        tables, quotes = list(self._tables.get(own.anchor, ())), stale_quotes(own, self._live)
        if edited := dict.fromkeys([*(t.id for t in tables if t.id in self._edited), *(each for _, each in quotes)]):
            struck = " Stock figures in the text that may no longer hold are struck out." * bool(quotes)
            yield f'<p><span class="edited">Edited for {self._live.whose}:</span> {self._links(edited)}.{struck}</p>'
        for part in own.parts:
            if isinstance(part, Text):
                html = self._struck(part.html, quotes)
                yield f'<a name="{MARK}"></a><span class="mark">{html}</span>' if part is self._marked else html
            elif not isinstance(part, Grid):
                yield part
            elif copied := next((t for t in tables if is_copy(part, t, self._rules)), None):
                tables.remove(copied)
                yield self._live_table(copied, any(row is self._marked for row in part.rows))
            else:
                yield self._grid(part, quotes)
        yield from map(self._live_table, tables)

    def _links(self, ids: Iterable[str]) -> str:
        topics = ((guide(self._rules).table_topic(each), self._edited[each].title) for each in ids)
        return ", ".join(f'<a href="{topic.link}">{escape(title)}</a>' for topic, title in topics)

    def _struck(self, html: str, quotes: Sequence[tuple[str, str]]) -> str:
        phrases = list(dict.fromkeys(words for words, _ in quotes if not words.startswith("|")))

        def strike(found: re.Match[str]) -> str:
            words = phrases[(found.lastindex or 1) - 1]
            return f'<span class="stale">{found[0]}</span> (see {self._links(t for w, t in quotes if w == words)})'

        # In one pass, so that a table's title is never taken for the manual's words.
        return re.sub("|".join(f"({quote_pattern(each)})" for each in phrases), strike, html) if phrases else html

    def _grid(self, grid: Grid, quotes: Sequence[tuple[str, str]]) -> str:
        stale = [[table for words, table in quotes if words == f"|{cell.plain}"] for cell in grid.rows[0]]
        rows = []
        for y, row in enumerate(grid.rows):
            tag, marked, cells = "td" if y else "th", row is self._marked, []
            for x, (cell, tables) in enumerate(zip(row, stale, strict=True)):
                if not tables:
                    html = self._struck(cell.html, quotes)
                else:
                    html = (
                        f'<span class="stale">{cell.html}</span>' if y else f"{cell.html} (see {self._links(tables)})"
                    )
                anchor = f'<a name="{MARK}"></a>' * (marked and not x)
                cells.append(f'<{tag} align="left" class="{"mark" * marked}">{anchor}{html}</{tag}>')
            rows.append(f"<tr>{''.join(cells)}</tr>")
        return f'<table cellpadding="4">{"".join(rows)}</table>'

    def _live_table(self, table: Table, marked: bool = False) -> str:
        marked = marked or table_id(self._topic) == table.id
        stock, edited = stock_tables(self._rules).get(table.id), table.id in self._edited
        title = f'<a name="{MARK}"></a>' * marked + f'<b class="{"mark" * marked}">{escape(table.title)}</b>'
        whose = (
            f"in force for {self._live.whose}"
            if self._live.owns(self._rules)
            else f"stock, for the {self._rules} rules"
        )
        source = f'<span class="edited">house · edited for {self._live.whose}</span>'
        if not edited:
            source = f'<span class="origin" title="{escape(ORIGINS[table.origin])}">{table.origin} · {whose}</span>'
        note = self._live.note(table)
        grids = (_figures(table, stock, columns) for columns in _runs(table, self._room))
        caption = f'<p class="caption">{title} &nbsp;{source}</p>'
        return caption + f'<p class="note">{escape(note)}</p>' * bool(note) + "".join(grids)


def _runs(table: Table, room: int) -> list[list[int]]:
    """The columns, in as few even runs as fit. Each starts with the first."""
    words = [[len(word) for row in table.grid for word in row[x].split()] for x in range(len(table.columns))]
    widths = [max(each, default=0) + 1.5 for each in words]
    others = range(1, len(widths))
    for count in range(1, len(widths)):
        size = -(-len(others) // count)
        runs = [[0, *others[start : start + size]] for start in range(0, len(others), size)]
        if all(sum(widths[x] for x in run) <= room for run in runs):
            break
    return runs


def _figures(table: Table, stock: Table | None, columns: Sequence[int]) -> str:
    rows = []
    for y, row in enumerate(table.grid):
        cells = []
        for x in columns:
            tag, changed = "td" if y else "th", stock is not None and _cell(stock, y, x) != row[x]
            # A span such as 6-8 is not broken.
            words = re.sub(r"-(?=\d)", "-\N{WORD JOINER}", escape(row[x]))
            cells.append(f'<{tag} align="{"center" if x else "left"}" class="{"edited" * changed}">{words}</{tag}>')
        rows.append(f"<tr>{''.join(cells)}</tr>")
    return f'<table cellpadding="3" width="{min(100, 22 * len(columns) + 18)}%">{"".join(rows)}</table>'


def _cell(table: Table, y: int, x: int) -> str | None:
    return table.grid[y][x] if y <= len(table.rows) and x < len(table.columns) else None
