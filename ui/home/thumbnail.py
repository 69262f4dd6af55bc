"""A small picture of a scenario or a map."""

import sys
from collections.abc import Mapping

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from desktop.scenario.scenario import Scenario
from ui.theme import theme


class Thumbnail(QWidget):
    def __init__(self, scenario: Scenario, outlines: Mapping[str, tuple[tuple[int, int], ...]], height: int) -> None:
        super().__init__()
        self._scenario, self._outlines = scenario, outlines
        # At start-up the cards are shown first, and the code that draws on them is loaded a moment later.
        self._waits = "ui.render.sketch" not in sys.modules
        self.setFixedHeight(height)

    def paintEvent(self, event: QPaintEvent) -> None:
        corners = QPainterPath()
        corners.addRoundedRect(QRectF(self.rect()), 5, 5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipPath(corners)
            if self._waits and "ui.render.sketch" not in sys.modules:
                self._waits = False
                painter.fillRect(self.rect(), theme().colour("space"))
                QTimer.singleShot(0, self, self.update)
            else:
                from ui.render.sketch import draw_sketch

                draw_sketch(painter, QRectF(self.rect()), self._scenario, self._outlines)
