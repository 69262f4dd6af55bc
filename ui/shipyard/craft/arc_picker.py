"""A rose of the four arcs round a hull. A click or a key adds an arc or takes it away; the middle is for a turret."""

from collections.abc import Sequence
from math import atan2, degrees, hypot

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from desktop.play.papers.craft_marks import BEARINGS
from ship_sheets.craft import FireArc
from ui.render.camera import heading
from ui.render.text import write
from ui.theme import theme
from ui.widgets import tooltip

_SIZE, _RADIUS, _HUB = 132, 64, 23
_KEYS: tuple[FireArc, ...] = (*BEARINGS, "turret")


class ArcPicker(QWidget):
    arc_clicked = Signal(str)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.arcs: Sequence[FireArc] = ()
        self.setFixedSize(_SIZE, _SIZE)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Fire arcs")
        tip = "Click an arc to add it or take it away. Keys 1 to 4 go clockwise from the front, and 5 is the turret"
        self.setToolTip(tooltip(tip))

    def show_arcs(self, arcs: Sequence[FireArc]) -> None:
        self.arcs = arcs
        self.setAccessibleDescription(", ".join(arcs))
        self.update()

    def middle_of(self, arc: FireArc) -> QPointF:
        centre = QRectF(self.rect()).center()
        return centre if arc == "turret" else centre + heading(BEARINGS[arc]) * (_RADIUS + _HUB) / 2

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, disc = theme(), QRectF(self.rect()).adjusted(2, 2, -2, -2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for arc in _KEYS:
                chosen = arc in self.arcs or "turret" in self.arcs
                painter.setPen(QPen(colours.colour("text" if arc == "turret" and self.hasFocus() else "window"), 2.5))
                painter.setBrush(colours.colour("accent" if chosen else "raised"))
                if arc == "turret":
                    painter.drawEllipse(disc.center(), _HUB, _HUB)
                else:
                    painter.drawPie(disc, (45 - BEARINGS[arc]) * 16, 90 * 16)
                words = QRectF(0, 0, 37, 16)
                words.moveCenter(self.middle_of(arc))
                write(painter, words, arc.capitalize(), colours.colour("on_accent" if chosen else "muted"), 12, chosen)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        offset = event.position() - QRectF(self.rect()).center()
        if event.button() == Qt.MouseButton.LeftButton and (reach := hypot(offset.x(), offset.y())) <= _RADIUS:
            quarter = round(degrees(atan2(offset.x(), -offset.y())) / 90) % 4
            self.arc_clicked.emit("turret" if reach < _HUB else _KEYS[quarter])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (number := event.key() - Qt.Key.Key_1) in range(len(_KEYS)):
            self.arc_clicked.emit(_KEYS[number])
        else:
            super().keyPressEvent(event)
