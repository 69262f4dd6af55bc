"""A sheet that is drawn as two runs of rows, so that it fits a dock, a wide panel, a page or a report."""

from collections.abc import Iterable, Iterator
from textwrap import wrap
from typing import Protocol

from desktop.play.papers.craft_marks import Inks, Token, stacked, token
from desktop.play.papers.marks import Block, Mark, Tile, Words, one_line

# The narrowest that a column is drawn, and the space between two.
COLUMN, GUTTER = 300.0, 24.0
PAPER = Inks()
_BOX, _BOX_PITCH, _FIVES_GAP = 10.5, 12.5, 4.0


class Card(Protocol):
    """A page may break between any two rows."""

    def heading(self, width: float, inks: Inks) -> Block: ...

    def state_rows(self, width: float, inks: Inks, picture: float) -> list[Block]:
        """The picture, about so large, and what can be lost."""

    def fitting_rows(self, width: float, inks: Inks) -> list[Block]:
        """The weapons, and whatever else is looked up."""

    def summary(self) -> str:
        """For a screen reader."""


def card_sheet(card: Card, width: float, inks: Inks = PAPER, headed: bool = True, picture: float = 160) -> Block:
    """In one column, or if there is room in two, with a `picture` so large."""
    head = [card.heading(width, inks)] * headed
    if width < 2 * COLUMN + GUTTER:
        return stacked([*head, *narrow_rows(card, width, inks)])
    half = (width - GUTTER) / 2
    left, right = stacked(card.state_rows(half, inks, picture)), stacked(card.fitting_rows(half, inks))
    return stacked([*head, Block(width, max(left.height, right.height), [left.at(0, 0), right.at(half + GUTTER, 0)])])


def narrow_rows(card: Card, width: float, inks: Inks = PAPER) -> list[Block]:
    return [*card.state_rows(width, inks, 124), *card.fitting_rows(width, inks)]


def card_heading(name: str, points: int, kind: str, width: float, inks: Inks) -> Block:
    marks = [
        Words(0, 0, width - 74, 22, name, 17, "left", True, inks.text),
        Words(width - 70, 0, 70, 22, f"{points:,} points", 11.5, "right", ink=inks.muted),
        Words(0, 21, width, 15, kind, 11.5, "left", ink=inks.muted),
    ]
    return Block(width, 38, marks)


def remark_rows(remarks: Iterable[str], width: float, inks: Inks) -> Iterator[Block]:
    for remark in filter(None, map(one_line, remarks)):
        lines = wrap(remark, int((width - 10) / 5.9))
        marks = [Words(9, 3 + 15 * n, width - 9, 15, line, 12, "left", ink=inks.text) for n, line in enumerate(lines)]
        yield Block(width, 15 * len(lines) + 3, [Tile(0, 4, 3, 15 * len(lines) - 2, inks.warning), *marks])


def plain_row(text: str, width: float, inks: Inks) -> Block:
    return Block(width, 18, [Words(0, 0, width, 18, text, 12, "left", ink=inks.muted)])


def box_rows(name: str, count: int, lost: int, width: float, inks: Inks, kind: Token = "damage") -> Block:
    """Boxes in fives beside a name, with the last ones crossed off."""
    left = 88.0 * bool(name)
    across = 5 * max(1, int((width - left + _FIVES_GAP) / (5 * _BOX_PITCH + _FIVES_GAP)))
    marks: list[Mark] = [Words(0, 0, left - 4, 15, name, 11, "left", ink=inks.muted)] if name else []
    for n in range(count):
        line, place = divmod(n, across)
        x = left + (place + 0.5) * _BOX_PITCH + place // 5 * _FIVES_GAP
        marks += token(kind, x, 7.5 + line * (_BOX_PITCH + 1), _BOX, inks, inks.danger if n >= count - lost else None)
    return Block(width, 4 + (_BOX_PITCH + 1) * max(1, -(-count // across)), marks)


def figure_tile(
    name: str, figure: str, x: float, y: float, width: float, height: float, inks: Inks, fallen: bool = False
) -> Iterator[Mark]:
    """A name on the left and its figure on the right."""
    yield Tile(x, y + 1, width, height - 2, inks.panel)
    yield Words(x + 6, y, width * 0.55 - 6, height, name, 11, "left", ink=inks.muted)
    ink = inks.danger if fallen else inks.text
    yield Words(x + width * 0.55 + 2, y, width * 0.45 - 8, height, figure, 13, "right", True, ink)
