"""What the last entry led to, in letters that can be read across a table."""

import re
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from desktop.battle.records import LogLine
from ui.render.text import font
from ui.theme import theme
from ui.widgets import tooltip

_COLOURS = {"heading": "accent", "hit": "warning", "alert": "danger"}
_SIZES = (64, 52, 44, 38, 33, 29, 26, 23, 21, 19, 17, 15, 13, 12)
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignHCenter


class Board(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.lines: Sequence[LogLine] = ()
        self.text = ""
        self.setMinimumHeight(48)
        self.setAccessibleName("Last entry")

    def sizeHint(self) -> QSize:
        return QSize(600, 96)

    def show_lines(self, lines: Sequence[LogLine]) -> None:
        self.text = "\n".join(line.text for line in lines)
        # A count stays on the line of what it counts.
        self.lines = [replace(line, text=re.sub(r"(?<=\d) ", "\N{NO-BREAK SPACE}", line.text)) for line in lines]
        self.setAccessibleDescription(self.text)
        self.setToolTip(tooltip(self.text))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(self.rect()).adjusted(10, 2, -10, -2)
        fitting = (size for size in _SIZES if sum(self._heights(area, size)) <= area.height())
        size = next((size for size in fitting if size <= area.height() / 2.2), _SIZES[-1])
        heights = self._heights(area, size)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme().colour("panel"))
            # What does not fit loses its start, since a ship's fate comes last. The log has all of it.
            spare = area.height() - sum(heights)
            top = area.top() + min(spare, spare / 2)
            for line, height in zip(self.lines, heights, strict=True):
                painter.setFont(_font(line, size))
                painter.setPen(theme().colour(_COLOURS.get(line.tone, "text")))
                painter.drawText(QRectF(area.left(), top, area.width(), height), _WRAPPED, line.text)
                top += height

    def _heights(self, area: QRectF, size: int) -> list[float]:
        return [
            QFontMetricsF(_font(line, size)).boundingRect(area, _WRAPPED, line.text).height() for line in self.lines
        ]


def _font(line: LogLine, size: int) -> QFont:
    return font(size, bold=line.tone != "plain")
