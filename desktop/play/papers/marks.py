"""Drawings as plain values, which can be painted on paper or written as SVG."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from html import escape
from typing import Literal, NamedTuple
from unicodedata import category, east_asian_width

from desktop.space.grid import Point
from resources import FOLDER

BLACK, DARK, GREY, RULE, PALE, WHITE = "#000000", "#222a38", "#4a5260", "#9aa1ad", "#eceef2", "#ffffff"
Align = Literal["left", "centre", "right"]


class Tile(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str | None = None
    pen: float = 0
    ink: str = BLACK


class Shape(NamedTuple):
    """A polygon if it has a fill, and otherwise a line."""

    points: Sequence[Point]
    fill: str | None = None
    pen: float = 0
    ink: str = BLACK
    # The lengths of dashes and gaps, in pen widths.
    dashes: tuple[float, ...] = ()


class Words(NamedTuple):
    """One line of text in a box. It is narrowed if it would not fit."""

    x: float
    y: float
    width: float
    height: float
    text: str
    size: float
    align: Align = "centre"
    bold: bool = False
    ink: str = BLACK


class Placed(NamedTuple):
    x: float
    y: float
    marks: "Sequence[Mark]"
    scale: float = 1


Mark = Tile | Shape | Words | Placed


class Block(NamedTuple):
    width: float
    height: float
    marks: Sequence[Mark]

    def at(self, x: float, y: float, scale: float = 1) -> Placed:
        return Placed(x, y, self.marks, scale)

    def scaled(self, scale: float) -> "Block":
        return Block(self.width * scale, self.height * scale, [self.at(0, 0, scale)])


@cache
def side_colour(side: int) -> str:
    return str(json.loads((FOLDER / "themes" / "light.json").read_text(encoding="utf-8"))["sides"][side])


def one_line(text: str) -> str:
    """
    >>> one_line(" Long\\n  Night\\x07")
    'Long Night'
    """
    return "".join(c for c in " ".join(text.split()) if category(c) not in ("Cc", "Cs"))


def svg(block: Block, label: str) -> str:
    """An element to stand in an HTML page."""
    frame = f'viewBox="0 0 {block.width:.2f} {block.height:.2f}" role="img" aria-label="{escape(one_line(label))}"'
    return f"<svg {frame}>{''.join(_elements(block.marks))}</svg>"


def _elements(marks: Sequence[Mark]) -> Iterator[str]:
    for mark in marks:
        match mark:
            case Placed(x, y, inner, scale):
                yield f'<g transform="translate({x:g} {y:g}) scale({scale:g})">{"".join(_elements(inner))}</g>'
            case Tile(x, y, width, height):
                yield f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" {_paint(mark)}/>'
            case Shape(points, fill, pen, _, dashes):
                corners = " ".join(f"{x:.2f},{y:.2f}" for x, y in points)
                dashed = f' stroke-dasharray="{" ".join(f"{n * pen:g}" for n in dashes)}"' * bool(dashes)
                yield f'<{"polygon" if fill else "polyline"} points="{corners}" {_paint(mark)}{dashed}/>'
            case Words():
                yield _text(mark)


def _paint(mark: Tile | Shape) -> str:
    return f'fill="{mark.fill or "none"}"' + f' stroke="{mark.ink}" stroke-width="{mark.pen:g}"' * bool(mark.pen)


def rough_width(text: str, size: float) -> float:
    """For where no font can be asked."""
    return size * sum(1 if east_asian_width(c) in "WF" else 0.56 for c in text)


def _text(words: Words) -> str:
    text = one_line(words.text)
    anchor, share = {"left": ("start", 0), "centre": ("middle", 0.5), "right": ("end", 1)}[words.align]
    x, y = words.x + share * words.width, words.y + words.height / 2 + 0.36 * words.size
    style = f'font-size="{words.size:g}" text-anchor="{anchor}" fill="{words.ink}"' + ' font-weight="700"' * words.bold
    if rough_width(text, words.size) > words.width * 1.1:
        style += f' textLength="{words.width:g}" lengthAdjust="spacingAndGlyphs"'
    return f'<text x="{x:g}" y="{y:g}" {style}>{escape(text)}</text>'
