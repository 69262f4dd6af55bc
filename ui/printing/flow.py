"""Fitting blocks to a page: three columns under a heading, going on to further pages."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from desktop.play.papers.marks import DARK, GREY, Block, Mark, Shape, Words
from ui.printing.ink import text_width, wrapped

# Between columns, between blocks in one, and between things that are to be cut apart.
GAP, _LEADING, CUT = 4.0, 3.0, 8.0
COLUMNS = 3
_BADGE = 12.0


@dataclass(frozen=True)
class Body:
    """The part of a page that is inside its margins and above its footer."""

    width: float
    height: float

    def span(self, columns: int) -> float:
        return (self.width + GAP) * columns / COLUMNS - GAP

    def fitting(self, width: float) -> float:
        """The narrowest run of columns that holds a width, or all of them."""
        return next((self.span(n) for n in range(1, COLUMNS) if width <= self.span(n)), self.width)


def heading(
    width: float, title: str, below: str = "", aside: str = "", badge: Callable[[float], list[Mark]] | None = None
) -> Block:
    """A title with a line of particulars below it, over a rule."""
    left, right = (_BADGE + 2.5 if badge else 0), min(width / 4, text_width(aside, 3.6, True) + 4)
    room = width - left - right
    size = 6.2 if text_width(title, 6.2, True) <= room else 4.2
    lines = wrapped(title, size, room, 3, True) or [""]
    marks: list[Mark] = [
        Words(left, 1.2 * size * n, room, 1.2 * size, line, size, "left", True) for n, line in enumerate(lines)
    ]
    y = max(7.4, 1.2 * size * len(lines))
    marks += [
        Words(width - right + 3, 0.9, right - 3, 7.4, aside, 3.6, "right", True, DARK),
        Words(left, y, width - left, 4.4, below, 3, "left", ink=GREY),
        Shape([(0, y + 5.6), (width, y + 5.6)], pen=0.5, ink=DARK),
    ]
    return Block(width, y + 6, [*marks, *(badge(_BADGE) if badge else ())])


def packed(body: Body, head: Block, blocks: Iterable[Block], in_order: bool = True) -> Iterator[Block]:
    """Each block goes as high as it can, and then as far left. Out of order, it may fill a gap on an earlier page."""
    start = head.height + _LEADING
    # Each page's marks, and how far down its columns are filled.
    pages: list[tuple[list[Mark], list[float]]] = []
    for block in blocks:
        span = next((n for n in range(1, COLUMNS) if block.width <= body.span(n) + 0.01), COLUMNS)
        fresh: tuple[list[Mark], list[float]] = [head.at(0, 0)], [start] * COLUMNS
        for marks, depths in (*(pages[-1:] if in_order else pages), fresh):
            top, first = min((max(depths[n : n + span]), n) for n in range(COLUMNS - span + 1))
            if marks is fresh[0]:
                pages.append(fresh)
            elif top + block.height > body.height + 0.01:
                continue
            marks.append(block.at(body.span(first) + GAP + (body.span(span) - block.width) / 2, top))
            depths[first : first + span] = [top + block.height + _LEADING] * span
            break
    return (Block(body.width, max(depths) - _LEADING, marks) for marks, depths in pages)


def room_under(body: Body, head: Block, to_a_page: int = 1) -> float:
    """The height that is left under a heading, with so many to a page."""
    return (body.height + CUT) / to_a_page - CUT - head.height - _LEADING
