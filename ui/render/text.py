"""Lettering on maps and sheets."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTransform

from ui.theme import faded, legible

# The height in pixels of a label on a map.
LABEL_SIZE = 13
_THINNEST_PATCH = 0.85


@lru_cache(maxsize=512)
def _width(text: str, pixels: int, bold: bool) -> float:
    return QFontMetricsF(font(pixels, bold)).horizontalAdvance(text)


def font(pixels: float, bold: bool = False) -> QFont:
    made = QFont()
    made.setPixelSize(max(1, round(pixels)))
    made.setBold(bold)
    return made


def write(painter: QPainter, area: QRectF, text: str, colour: QColor, pixels: float, bold: bool = False) -> None:
    """Centred text, made smaller if it would not fit across."""
    width = _width(text, round(pixels), bold)
    painter.setFont(font(pixels if width <= area.width() else int(pixels * area.width() / width), bold))
    painter.setPen(colour)
    painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)


def wrapped(text: str, width: float, lettering: QFont) -> list[str]:
    """On two lines, as nearly even as its words allow, if it does not fit on one."""
    wide, words = QFontMetricsF(lettering).horizontalAdvance, text.split(" ")
    if wide(text) <= width or not words[1:]:
        return [text]
    splits = ([" ".join(words[:n]), " ".join(words[n:])] for n in range(1, len(words)))
    return min(splits, key=lambda lines: max(map(wide, lines)))


def tag_area(centre: QPointF, text: str, pixels: float = 11) -> QRectF:
    area = QRectF(0, 0, _width(text, round(pixels), True) + 8, pixels + 4)
    area.moveCenter(centre)
    return area


def tag(painter: QPainter, centre: QPointF, text: str, colour: QColor, ground: QColor, pixels: float = 11) -> None:
    """Text on a rounded patch, legible over anything. It does not fade with a ghosted thing that it names."""
    area, opacity = tag_area(centre, text, pixels), painter.opacity()
    ground = faded(ground, max(ground.alphaF(), _THINNEST_PATCH))
    painter.setOpacity(1)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ground)
    painter.drawRoundedRect(area, 4, 4)
    write(painter, area, text, legible(colour, ground), pixels, bold=True)
    painter.setOpacity(opacity)


def turned_about(centre: QPointF, degrees: float) -> QTransform:
    return QTransform().translate(centre.x(), centre.y()).rotate(degrees).translate(-centre.x(), -centre.y())


def level_text(level: int) -> str:
    return f"▲{level}" if level > 0 else f"▼{-level}" if level else "0"
