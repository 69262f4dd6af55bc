"""A linked campaign's chain of battles: the way that the force has come, and where each result leads."""

from collections.abc import Mapping
from itertools import pairwise

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from desktop.campaign.chain import ending_reached
from desktop.campaign.plan import ENDINGS, Chapter
from desktop.scenario.maps import Map
from desktop.scenario.sectors import distances
from ui.campaign.council import Council
from ui.render.camera import Camera, length
from ui.render.counters import draw_hull
from ui.render.look import Look
from ui.render.space import draw_space
from ui.render.text import font, write
from ui.theme import theme
from ui.widgets import tooltip

_RESULTS = (
    ("if won", "accent", Qt.PenStyle.SolidLine),
    ("if drawn", "muted", Qt.PenStyle.DotLine),
    ("otherwise", "danger", Qt.PenStyle.DashLine),
)
_RADIUS, _NARROWEST, _LOWEST = 13, 84, 76


def stages(chapters: Mapping[str, Chapter]) -> list[list[str]]:
    """Chapters and endings in columns, each as far along as the longest way to it that goes round no loop."""
    near = {key: each.sequels for key, each in chapters.items()} | dict.fromkeys(ENDINGS, ())
    first = next(iter(chapters))
    finished: list[str] = []
    entered = set[str]()

    def walk(key: str) -> None:
        entered.add(key)
        for sequel in near[key]:
            if sequel not in entered:
                walk(sequel)
        finished.append(key)

    walk(first)
    depth, rank = dict.fromkeys(finished, 0), {key: n for n, key in enumerate(finished)}
    for key in reversed(finished):
        for sequel in (each for each in near[key] if rank[each] < rank[key]):
            depth[sequel] = max(depth[sequel], depth[key] + 1)
    last = max(depth[key] for key in depth if key in chapters)
    columns = [[key for key in chapters if depth.get(key) == n] for n in range(last + 1)]
    return [*columns, [key for key in ENDINGS if key in depth]]


class ChainView(QWidget):
    def __init__(self, council: Council) -> None:
        super().__init__()
        self._council, self._chapters = council, council.game.charter.chapters
        self._stages = stages(self._chapters)
        self.setMinimumSize(_NARROWEST * len(self._stages), _LOWEST * max(map(len, self._stages)) + 34)
        self.setAccessibleName("The chain of battles")
        council.changed.connect(self.update)

    def places(self) -> dict[str, QPointF]:
        across, height = self.width() / len(self._stages), self.height() - 40
        return {
            key: QPointF(across * (column + 0.5), height * (row + 0.5) / len(keys))
            for column, keys in enumerate(self._stages)
            for row, key in enumerate(keys)
        }

    def paintEvent(self, event: QPaintEvent) -> None:
        state, places, colours = self._council.game.state, self.places(), theme()
        here = None if state.ending else state.chapter
        near = {key: each.sequels for key, each in self._chapters.items()} | dict.fromkeys(ENDINGS, ())
        visited = (*state.visited, ending_reached(state.ending)) if state.ending else state.visited
        open_to = distances(near, [here] if here else [])
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            sky = Map(floating=True)
            draw_space(painter, Camera(self.width(), self.height(), scale=1), sky, Look(colours))
            for key in filter(self._chapters.__contains__, places):
                for sequel in dict.fromkeys(sequels := self._chapters[key].sequels):
                    _, role, style = next(_RESULTS[n] for n in (0, 2, 1) if sequels[n] == sequel)
                    taken = (key, sequel) in pairwise(visited)
                    alpha = 1 if taken or key == here else 0.4 if key in open_to else 0.12
                    painter.strokePath(
                        _link(places[key], places[sequel], self.width() / len(self._stages)),
                        QPen(colours.colour(role, alpha), 2.5 if alpha == 1 else 1.5, style),
                    )
            for key, centre in places.items():
                painter.setOpacity(1 if key in open_to or key in visited else 0.4)
                self._draw_stop(painter, key, centre, key == here, key in visited)
            painter.setOpacity(1)
            self._draw_key(painter)

    def _draw_stop(self, painter: QPainter, key: str, centre: QPointF, here: bool, visited: bool) -> None:
        colours, view = theme(), self._council.view
        role = {"victory": "accent", "defeat": "danger"}.get(key, "accent" if here or visited else "muted")
        radius = _RADIUS * (1.45 if here else 1)
        box = QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
        painter.setPen(QPen(colours.colour(role), 2.5 if here else 1.5))
        painter.setBrush(colours.colour("selection" if visited else "panel"))
        painter.drawEllipse(box) if key in self._chapters else painter.drawRoundedRect(box, 3, 3)
        if here and (flagship := max(view.ships.values(), key=view.depot.price, default=None)):
            draw_hull(painter, centre, radius * 0.7, 90, view.depot.designs[flagship.design].outline, colours.side(0))
        elif mark := {"victory": "★", "draw": "=", "defeat": "✕"}.get(key, "✓" * visited):
            write(painter, box, mark, colours.colour(role), 14, True)
        width = self.width() / len(self._stages) - 4
        painter.setFont(font(11, here))
        painter.setPen(colours.colour("text" if here or visited else "muted"))
        below = QRectF(centre.x() - width / 2, box.bottom() + 3, width, 42)
        painter.drawText(below, Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap, self.name(key))

    def _draw_key(self, painter: QPainter) -> None:
        painter.setFont(font(11))
        for n, (result, role, style) in enumerate(_RESULTS):
            start = QPointF(12 + 92 * n, self.height() - 12)
            painter.setPen(QPen(theme().colour(role), 2, style))
            painter.drawLine(start, start + QPointF(24, 0))
            painter.setPen(theme().colour("muted"))
            painter.drawText(start + QPointF(30, 4), result)

    def name(self, key: str) -> str:
        return self._chapters[key].name if key in self._chapters else key.capitalize()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            near = (key for key, at in self.places().items() if length(at - event.pos().toPointF()) < 2 * _RADIUS)
            chapter = self._chapters.get(next(near, ""))
            words = f"{chapter.name}\n{chapter.repair_points} repair points before it." if chapter else ""
            QToolTip.showText(event.globalPos(), tooltip(words), self)
            return True
        return super().event(event)


def _link(start: QPointF, end: QPointF, column: float) -> QPainterPath:
    """A way that skips a column, or goes back, arches over what lies between."""
    path, across = QPainterPath(start), end.x() - start.x()
    rise = -46 if abs(start.y() - end.y()) < 1 and not 0 < across < 1.5 * column else 0
    bend = across / 2 or 40
    path.cubicTo(start + QPointF(bend, rise), end + QPointF(-bend, rise), end)
    return path
