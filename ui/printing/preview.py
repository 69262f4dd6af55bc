"""One page, as large as there is room for."""

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from desktop.play.papers.marks import WHITE, Block
from ui.printing.ink import paint
from ui.theme import theme

_BORDER = 8
_NOTCH = 120


class Preview(QWidget):
    # So many pages on, or back.
    leafed = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.page: Block | None = None
        self._words = ""
        self._rolled = 0
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(320, 360)
        self.setAccessibleName("Preview")

    def show_page(self, page: Block | None, otherwise: str = "") -> None:
        self.page, self._words = page, otherwise
        self.setAccessibleDescription(otherwise)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        room, page = QRectF(self.rect()).adjusted(_BORDER, _BORDER, -_BORDER, -_BORDER), self.page
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme().colour("raised"))
            if page is None:
                painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self._words)
                return
            scale = min(room.width() / page.width, room.height() / page.height)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(room.center().x() - page.width * scale / 2, room.center().y() - page.height * scale / 2)
            painter.scale(scale, scale)
            painter.fillRect(QRectF(0, 0, page.width, page.height), QColor(WHITE))
            paint(painter, page.marks)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._rolled += event.angleDelta().y()
        if notches := int(self._rolled / _NOTCH):
            self._rolled = 0
            self.leafed.emit(-notches)
