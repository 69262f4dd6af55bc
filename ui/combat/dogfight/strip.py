"""The round strip: how far the round has gone, and in what order the sides play."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from desktop.rules.dogfight.events import Declared, OrderSettled, RoundBegan
from ui.combat.dogfight.bridge import Bridge
from ui.combat.dogfight.stage import DogfightStage
from ui.render.text import font, write
from ui.theme import theme

_ROUND, _STEP = 108, 72


class RoundStrip(QWidget):
    def __init__(self, bridge: Bridge, stage: DogfightStage) -> None:
        super().__init__()
        self._bridge, self._stage = bridge, stage
        self.setFixedHeight(24)
        self.setAccessibleName("Round strip")
        bridge.changed.connect(self.update)
        stage.advanced.connect(self.update)

    @property
    def choosing(self) -> bool:
        """Whether the initiative is still being rolled for or chosen."""
        if (time := self._stage.time).impulse or time != self._bridge.world.time:
            return False
        marks = (
            e for e in reversed(self._bridge.table.battle.events) if isinstance(e, RoundBegan | OrderSettled | Declared)
        )
        return isinstance(next(marks, None), RoundBegan)

    def paintEvent(self, event: QPaintEvent) -> None:
        world, time, colours = self._bridge.world, self._stage.time, theme()
        choosing = self.choosing
        declared = (
            max(s.round.plan.pilot, s.round.plan.gunners) for s in world.active() if time.turn == world.time.turn
        )
        steps = ["Initiative", "Declare", *(f"Action {n + 1}" for n in range(max(1, time.impulse, *declared)))]
        pitch = min(_STEP, (self.width() - _ROUND) / len(steps))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colours.colour("panel"))
            painter.drawRoundedRect(self.rect(), 5, 5)
            title = f"Round {time.turn} of {self._bridge.book.scenario.turn_limit}"
            write(painter, QRectF(0, 0, _ROUND, self.height()), title, colours.colour("text"), 11, True)
            for index, step in enumerate(steps):
                cell, now = (
                    QRectF(_ROUND + index * pitch, 2, pitch - 2, 20),
                    index == (0 if choosing else time.impulse + 1),
                )
                painter.fillRect(cell, colours.colour("accent", 0.3) if now else colours.colour("raised", 0.55))
                write(painter, cell, step, colours.colour("text" if now else "muted"), 11, now)
            if not choosing and time.turn == world.time.turn:
                rest = QRectF(self.rect()).adjusted(_ROUND + len(steps) * pitch + 6, 0, -8, 0)
                painter.setFont(font(11))
                painter.setPen(colours.colour("muted"))
                order = painter.fontMetrics().elidedText(
                    ", then ".join(world.order), Qt.TextElideMode.ElideRight, int(rest.width())
                )
                painter.drawText(rest, Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight, order)
