"""The flash of a hit or an explosion."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QRadialGradient

from ui.theme import faded


def glow(painter: QPainter, centre: QPointF, radius: float, colour: QColor, strength: float) -> None:
    light = QRadialGradient(centre, radius)
    light.setColorAt(0, faded(QColor("white"), strength))
    light.setColorAt(0.4, faded(colour, strength))
    light.setColorAt(1, faded(colour, 0))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(light)
    painter.drawEllipse(centre, radius, radius)
