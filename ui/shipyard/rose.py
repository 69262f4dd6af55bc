"""A rose of four arcs. A click or a key adds an arc or takes it away; the middle stands for all of them."""

from collections.abc import Mapping, Sequence
from math import atan2, degrees, hypot
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from ui.render.camera import heading
from ui.render.text import write
from ui.theme import theme
from ui.widgets import tooltip

_SIZE, _RADIUS, _HUB = 132, 64, 23
_SHORT = {"starboard": "Stbd"}


class Rose(QWidget):
    arc_clicked = Signal(str)

    def __init__(self, parent: QWidget, spans: Mapping[Any, tuple[int, int]], hub: str) -> None:
        """Each arc's first and last degree, clockwise from the bow, and the name of the middle."""
        super().__init__(parent)
        self._spans, self._hub, self._keys = spans, hub, (*spans, hub)
        self.arcs: Sequence[str] = ()
        self.setFixedSize(_SIZE, _SIZE)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Fire arcs")
        tip = f"Click an arc to add it or take it away. Keys 1 to 4 go clockwise from the front, and 5 is “{hub}”"
        self.setToolTip(tooltip(tip))

    def show_arcs(self, arcs: Sequence[str]) -> None:
        self.arcs = arcs
        self.setAccessibleDescription(", ".join(arcs))
        self.update()

    def middle_of(self, arc: str) -> QPointF:
        centre = QRectF(self.rect()).center()
        return centre if arc == self._hub else centre + heading(sum(self._spans[arc]) / 2) * (_RADIUS + _HUB) / 2

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, disc = theme(), QRectF(self.rect()).adjusted(2, 2, -2, -2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for arc in self._keys:
                chosen = arc in self.arcs or self._hub in self.arcs
                painter.setPen(QPen(colours.colour("text" if arc == self._hub and self.hasFocus() else "window"), 2.5))
                painter.setBrush(colours.colour("accent" if chosen else "raised"))
                if arc == self._hub:
                    painter.drawEllipse(disc.center(), _HUB, _HUB)
                else:
                    first, last = self._spans[arc]
                    painter.drawPie(disc, (90 - last) * 16, (last - first) * 16)
                words = QRectF(0, 0, 60 if arc in ("forward", "aft") else 37, 16)
                words.moveCenter(self.middle_of(arc))
                write(
                    painter,
                    words,
                    _SHORT.get(arc, arc.capitalize()),
                    colours.colour("on_accent" if chosen else "muted"),
                    12,
                    chosen,
                )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        offset = event.position() - QRectF(self.rect()).center()
        if event.button() == Qt.MouseButton.LeftButton and (reach := hypot(offset.x(), offset.y())) <= _RADIUS:
            bearing = degrees(atan2(offset.x(), -offset.y()))
            under = next(arc for arc, (first, last) in self._spans.items() if (bearing - first) % 360 <= last - first)
            self.arc_clicked.emit(self._hub if reach < _HUB else under)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (number := event.key() - Qt.Key.Key_1) in range(len(self._keys)):
            self.arc_clicked.emit(self._keys[number])
        else:
            super().keyPressEvent(event)
