"""What the commands print."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]


def plain(text: str) -> str:
    """Text without the control codes that could steer a terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\N{REPLACEMENT CHARACTER}", text)


def print_json(value: object) -> None:
    print(json.dumps(value))


def _written(cell: object) -> str:
    return ", ".join(map(str, cell)) if isinstance(cell, list) else "" if cell is None else str(cell)


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(plain(_written(cell))) for cell in row))
    # Piped output is never wrapped, so that a row stays one line.
    Console(width=None if sys.stdout.isatty() else 1000).print(table)


def print_rows(rows: list[dict[str, object]], as_json: bool, when_empty: str) -> None:
    if as_json:
        print_json(rows)
    elif rows:
        print_table([key.capitalize() for key in rows[0]], (list(row.values()) for row in rows))
    else:
        print(plain(when_empty))
