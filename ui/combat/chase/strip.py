"""The round, and which of its segments is under way."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QWidget

from desktop.rules.chase.fire import shots_in
from desktop.rules.chase.world import MOST_SHOTS
from ui.combat.chase.bridge import Bridge
from ui.combat.chase.stage import ChaseStage
from ui.render.text import write
from ui.theme import theme

_HEIGHT, _ROUND, _POINT = 30, 150, 9


class SegmentStrip(QWidget):
    def __init__(self, bridge: Bridge, stage: ChaseStage) -> None:
        super().__init__()
        self._bridge, self._stage = bridge, stage
        self.segments: list[str] = []
        self.current = 0
        self.setFixedHeight(_HEIGHT)
        self.setAccessibleName("Segments of the round")
        bridge.changed.connect(self._refresh)
        stage.turned.connect(self._refresh)

    def _refresh(self) -> None:
        world = self._stage.world
        # How many fire segments there will be is secret until the declarations are revealed.
        revealed = range(1, MOST_SHOTS + 1) if world.segment != "piloting" else ()
        count = max([world.time.impulse, *(n for n in revealed if any(shots_in(world, n)))])
        self.segments = ["Piloting", "Speed", *([f"Fire {n + 1}" for n in range(count)] or ["Fire"])]
        self.current = {"piloting": 0, "speed": 1, "fire": 1 + world.time.impulse}[world.segment]
        self.setAccessibleDescription(f"Round {world.time.turn}: {self.segments[self.current]}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, limit = theme(), self._bridge.book.scenario.turn_limit
        pitch = (self.width() - _ROUND - _POINT) / max(1, len(self.segments))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            title = f"Round {self._stage.world.time.turn} of {limit}"
            write(painter, QRectF(4, 0, _ROUND - 14, _HEIGHT), title, colours.colour("text"), 17, True)
            for n, name in enumerate(self.segments):
                left, now = _ROUND + n * pitch, n == self.current
                edge = [QPointF(left, 1), QPointF(left + _POINT, _HEIGHT / 2), QPointF(left, _HEIGHT - 1)]
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colours.colour("accent" if now else "selection" if n < self.current else "panel"))
                painter.drawPolygon(QPolygonF([*edge, *(point + QPointF(pitch - 3, 0) for point in reversed(edge))]))
                ink = colours.colour("on_accent" if now else "text" if n < self.current else "muted")
                write(painter, QRectF(left + _POINT, 0, pitch - _POINT - 3, _HEIGHT), name, ink, 15, now)
