"""A rose of the six sectors round a hull. A click or a key adds a sector, or takes it away."""

from math import atan2, degrees, hypot

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from ship_sheets.arc_names import SECTORS, wedges
from ui.render.camera import heading
from ui.render.counters import UNKNOWN_HULL, Outline, draw_hull
from ui.render.text import write
from ui.theme import theme

_SIZE, _RADIUS, _HUB = 164, 78, 24


def draw_rose(painter: QPainter, area: QRectF, arcs: str) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme().colour("muted", 0.2))
    painter.drawEllipse(area)
    painter.setBrush(theme().colour("accent"))
    for bearing in wedges(arcs) if arcs else ():
        painter.drawPie(area, round((90 - 15 * bearing - 15.4) * 16), round(30.8 * 16))


def rose_icon(arcs: str) -> QIcon:
    picture = QPixmap(40, 40)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        draw_rose(painter, QRectF(1, 1, 38, 38), arcs)
    return QIcon(picture)


class ArcPicker(QWidget):
    sector_clicked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.arcs, self._outline = "", UNKNOWN_HULL
        self.setFixedSize(_SIZE, _SIZE)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Firing arcs")
        self.setProperty("tip", "Click a sector to add it or take it away. Keys 1 to 6 go clockwise from the bow")

    def show_arcs(self, arcs: str, outline: Outline) -> None:
        self.arcs, self._outline = arcs, outline
        self.setAccessibleDescription(arcs)
        self.update()

    def middle_of(self, sector: str) -> QPointF:
        return QRectF(self.rect()).center() + heading(60 * SECTORS.index(sector) + 30) * (_RADIUS + _HUB + 6) / 2

    def paintEvent(self, event: QPaintEvent) -> None:
        centre, colours = QRectF(self.rect()).center(), theme()
        with QPainter(self) as painter:
            draw_rose(painter, QRectF(self.rect()).adjusted(4, 4, -4, -4), self.arcs)
            for n, sector in enumerate(SECTORS):
                painter.setPen(QPen(colours.colour("window"), 3))
                painter.drawLine(centre, centre + heading(60 * n) * _RADIUS)
                covered = len(wedges(sector) & wedges(self.arcs)) if self.arcs else 0
                words = QRectF(0, 0, 26, 17)
                words.moveCenter(self.middle_of(sector))
                if covered == 1:
                    painter.fillRect(words, colours.colour("window"))
                write(painter, words, sector, colours.colour("on_accent" if covered == 2 else "text"), 13, bold=True)
            painter.setPen(QPen(colours.colour("text" if self.hasFocus() else "window"), 1))
            painter.setBrush(colours.colour("window"))
            painter.drawEllipse(centre, _HUB, _HUB)
            draw_hull(painter, centre, _HUB * 0.68, 0, self._outline, colours.side(0))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        offset = event.position() - QRectF(self.rect()).center()
        if event.button() == Qt.MouseButton.LeftButton and _HUB <= hypot(offset.x(), offset.y()) <= _RADIUS:
            self.sector_clicked.emit(SECTORS[int(degrees(atan2(offset.x(), -offset.y())) // 60) % 6])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (number := event.key() - Qt.Key.Key_1) in range(6):
            self.sector_clicked.emit(SECTORS[number])
        else:
            super().keyPressEvent(event)
