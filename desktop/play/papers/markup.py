"""The HTML that every report is made of. Users' text goes in only through `escaped`."""

from collections.abc import Iterable, Sequence
from html import escape

from desktop.play.papers.marks import one_line
from desktop.play.papers.report_style import STYLE

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def opening(title: str, more_style: str = "") -> list[str]:
    """A page's lines, up to the start of its body."""
    return [
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        tag("title", title),
        f"<style>\n{STYLE}{more_style}</style>\n</head>\n<body>",
    ]


def escaped(text: object) -> str:
    return escape(one_line(str(text)))


def tag(name: str, text: object, style: str = "") -> str:
    start = f'{name} class="{style}"' if style else name
    return f"<{start}>{escaped(text)}</{name}>"


def table(columns: Sequence[object], rows: Iterable[str], style: str = "") -> str:
    head = "".join(tag("th", column) for column in columns)
    return f'<table class="{style}"><thead><tr>{head}</tr></thead><tbody>\n' + "\n".join(rows) + "\n</tbody></table>"


def table_row(first: str, *cells: object, style: str = "") -> str:
    return f'<tr class="{style}">{tag("th", first)}{"".join(tag("td", cell) for cell in cells)}</tr>'
