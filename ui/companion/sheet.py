"""A sheet that is marked with the mouse or the keyboard, and flashes the boxes that it has just lost."""

from collections.abc import Mapping
from math import pi, sin

from PySide6.QtCore import Qt, QVariantAnimation, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen

from ship_sheets.layout import Box
from ui.sheets.sheet_view import SheetView
from ui.theme import theme

_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_FLASHES, _FLASH_MILLISECONDS = 3, 600


class MarkedSheet(SheetView):
    focused = Signal()
    # What the box under the keyboard's cursor is.
    pointed_at = Signal(str)

    def __init__(self, weapon_names: Mapping[str, str]) -> None:
        super().__init__(weapon_names)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMinimumSize(120, 80)
        self.cursor_box: Box | None = None
        self.flashing = QVariantAnimation(self, startValue=0.0, endValue=_FLASHES * pi)
        self.flashing.setDuration(_FLASHES * _FLASH_MILLISECONDS)
        self.flashing.valueChanged.connect(self._repaint)
        self.flashing.finished.connect(self._repaint)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.focused.emit()
        if picture := self.picture():
            self.cursor_box = self.cursor_box or next(picture.layout.boxes(), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # The box is found first, as choosing this sheet may scroll it.
        super().mousePressEvent(event)
        self.focused.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        picture, here = self.picture(), self.cursor_box
        if picture and here and event.key() in _ARROWS:
            dx, dy = _ARROWS[event.key()]
            offsets = [(box.x - here.x, box.y - here.y, box) for box in picture.layout.boxes()]
            # The nearest box that way, where straying sideways counts for more than going far.
            ahead = [(x * dx + y * dy + 3 * abs(x * dy + y * dx), b) for x, y, b in offsets if x * dx + y * dy > 0.2]
            self.cursor_box = min(ahead, key=lambda pair: pair[0], default=(0, here))[1]
            self.pointed_at.emit(self._describe(self.cursor_box))
            self.update()
        elif here and event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.box_clicked.emit(here)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if (picture := self.picture()) is None:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.flashing.state() == QVariantAnimation.State.Running:
                for box in self.fresh:
                    painter.fillRect(
                        picture.box_area(box), theme().colour("text", sin(self.flashing.currentValue()) ** 2)
                    )
            if self.hasFocus() and self.cursor_box:
                painter.setPen(QPen(theme().colour("text"), 2.5))
                painter.drawRoundedRect(picture.box_area(self.cursor_box).adjusted(-1, -1, 1, 1), 2, 2)
