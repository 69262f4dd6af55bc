"""Where a chain's missions and arrows go: in rows, so that every arrow that can point down does."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainterPath

from desktop.campaign.plan import Chapter
from desktop.play.chain_editing import RESULTS

BOX = QSizeF(198, 74)
_PORT_HEIGHT, _ACROSS, _DOWN, _PASSAGE, _MARGIN = 22, 22, 54, 10, 22
# A chapter's id, and the field of one of its results.
Port = tuple[str, str]


@dataclass(frozen=True)
class ChainLayout:
    boxes: dict[str, QRectF]
    arrows: dict[Port, QPainterPath]
    size: QSizeF

    def port(self, port: Port) -> QRectF:
        return _port(self.boxes[port[0]], port[1])


def _port(box: QRectF, field: str) -> QRectF:
    width = box.width() / len(RESULTS)
    return QRectF(box.left() + width * list(RESULTS).index(field), box.bottom() - _PORT_HEIGHT, width, _PORT_HEIGHT)


def rows_of(chapters: Sequence[Chapter]) -> dict[str, int]:
    """Each mission lies below all that lead to it, loops aside. Those that nothing leads to start in the top row."""
    leads = {chapter.id: chapter.sequels for chapter in chapters}
    seen: set[str] = set()
    finished: list[str] = []

    def visit(chapter: str) -> None:
        if chapter in leads and chapter not in seen:
            seen.add(chapter)
            for sequel in leads[chapter]:
                visit(sequel)
            finished.append(chapter)

    visit(chapters[0].id) if chapters else None
    reached, finished = finished, []
    for chapter in leads:
        visit(chapter)
    order = {chapter: n for n, chapter in enumerate([*reversed(reached), *reversed(finished)])}
    rows = dict.fromkeys(leads, 0)
    for chapter, place in order.items():
        for sequel in (each for each in leads[chapter] if order.get(each, -1) > place):
            rows[sequel] = max(rows[sequel], rows[chapter] + 1)
    return rows


def lay_out(chapters: Sequence[Chapter]) -> ChainLayout:
    rows = rows_of(chapters)
    links = {(each.id, field): to for each in chapters for field in RESULTS if (to := getattr(each, field)) in rows}
    # An arrow that skips a row passes through a narrow slot of that row, named after the arrow's port.
    slots: dict[tuple[int, str | Port], QRectF] = {}
    for row in range(max(rows.values(), default=-1) + 1):
        wanted: dict[str | Port, list[float]] = {chapter: [] for chapter, at in rows.items() if at == row}
        for port, to in links.items():
            if rows[port[0]] < row <= rows[to]:
                above = slots.get((row - 1, port)) or _port(slots[row - 1, port[0]], port[1])
                wanted.setdefault(to if rows[to] == row else port, []).append(above.center().x())
        widths = {key: BOX.width() if key in rows else _PASSAGE for key in wanted}
        x = -(sum(widths.values()) + _ACROSS * (len(widths) - 1)) / 2
        for key in sorted(wanted, key=lambda key: fmean(wanted[key] or [1e9])):
            slots[row, key] = QRectF(x, row * (BOX.height() + _DOWN), widths[key], BOX.height())
            x += widths[key] + _ACROSS
    left = min((slot.left() for slot in slots.values()), default=0)
    slots = {key: slot.translated(_MARGIN - left, _MARGIN + 8) for key, slot in slots.items()}
    boxes, arrows = {chapter: slots[row, chapter] for chapter, row in rows.items()}, {}
    right = max((slot.right() for slot in slots.values()), default=0)
    for port, to in links.items():
        start = QPointF(_port(boxes[port[0]], port[1]).center().x(), boxes[port[0]].bottom())
        path = arrows[port] = QPainterPath(start)
        if rows[to] > rows[port[0]]:
            for row in range(rows[port[0]] + 1, rows[to]):
                _curve(path, QPointF(slots[row, port].center().x(), slots[row, port].top()))
                path.lineTo(slots[row, port].center().x(), slots[row, port].bottom())
            box = boxes[to]
            _curve(path, QPointF(box.center().x() + (start.x() - box.center().x()) / 5, box.top()))
        else:
            # Back up the right-hand side, each on a track of its own.
            right, under, over, end = right + 12, start.y() + 24, boxes[to].top() - 16, boxes[to].right() - 20
            for x, y in ((start.x(), under), (right, under), (right, over), (end, over), (end, boxes[to].top())):
                path.lineTo(x, y)
    bottom = max((slot.bottom() for slot in slots.values()), default=0)
    return ChainLayout(boxes, arrows, QSizeF(right + _MARGIN, bottom + _MARGIN + 12))


def _curve(path: QPainterPath, to: QPointF) -> None:
    start = path.currentPosition()
    middle = (start.y() + to.y()) / 2
    path.cubicTo(QPointF(start.x(), middle + 8), QPointF(to.x(), middle - 8), to)
