"""A ship sheet on screen."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from ship_sheets.design import Mount, weapon_label
from ship_sheets.layout import Box, Layout, lay_out
from ship_sheets.sheet import Sheet
from ship_sheets.systems import TRACKS, System
from ui.render.sheet import SheetPicture
from ui.theme import theme
from ui.widgets import tooltip

_MILLISECONDS_A_BOX, _LONGEST = 45, 900


class SheetView(QWidget):
    box_clicked = Signal(object)

    def __init__(self, weapon_names: Mapping[str, str]) -> None:
        super().__init__()
        self._names = weapon_names
        self.sheet: Sheet | None = None
        self._layout: Layout | None = None
        self._side = 0
        self.fresh: list[Box] = []
        self._crossing = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._crossing.valueChanged.connect(self._repaint)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(200, 180)
        self.setAccessibleName("Ship sheet")

    def sizeHint(self) -> QSize:
        return QSize(320, 420)

    def _repaint(self) -> None:
        self.update()

    def use_names(self, weapon_names: Mapping[str, str]) -> None:
        self._names = weapon_names
        if self.sheet:
            self._layout = lay_out(self.sheet.design, weapon_names)
            self.update()

    def show_sheet(self, sheet: Sheet, side: int = 0, before: Sheet | None = None, animate: bool = False) -> None:
        """The boxes lost since `before` stand out, and with `animate` go off one by one."""
        if self._layout is None or self.sheet is None or self.sheet.design != sheet.design:
            self._layout = lay_out(sheet.design, self._names)
        if sheet != self.sheet:
            self._crossing.stop()
        self.sheet, self._side = sheet, side
        self.fresh = [box for box in self._layout.boxes() if before and box.is_lost(sheet) and not box.is_lost(before)]
        self.fresh.sort(key=lambda box: (not isinstance(box.part, int), box.rank))
        if animate and self.fresh:
            self._crossing.setDuration(min(_LONGEST, _MILLISECONDS_A_BOX * len(self.fresh)))
            self._crossing.start()
        self.setAccessibleDescription(f"{sheet.design.name}: {sheet.interior} of {sheet.original_interior} boxes left")
        self.update()

    def picture(self) -> SheetPicture | None:
        return SheetPicture(self._layout, QRectF(self.rect()).adjusted(6, 2, -6, -2)) if self._layout else None

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (picture := self.picture()) or self.sheet is None:
            return
        crossing = self._crossing.state() == QVariantAnimation.State.Running
        gone = round(len(self.fresh) * self._crossing.currentValue()) if crossing else len(self.fresh)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            picture.draw(painter, self.sheet, theme().side(self._side), theme(), self.fresh[:gone], self.fresh[gone:])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        picture = self.picture()
        if picture and event.button() == Qt.MouseButton.LeftButton and (box := picture.box_at(event.position())):
            self.box_clicked.emit(box)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            picture = self.picture()
            box = picture and picture.box_at(event.pos().toPointF())
            QToolTip.showText(event.globalPos(), tooltip(self._describe(box)) if box else "", self)
            return True
        return super().event(event)

    def _describe(self, box: Box) -> str:
        sheet, part = self.sheet, box.part
        assert sheet is not None
        if isinstance(part, Mount):
            name = self._names.get(part.weapon, part.weapon)
            return f"{weapon_label(name, part.id)}, arcs {part.arcs}" + ", destroyed" * box.is_lost(sheet)
        if not isinstance(part, System):
            return f"Shield {part}: {sheet.shields[part - 1]} of {sheet.design.shields[part - 1]} boxes"
        if part in TRACKS:
            return f"{part.label.capitalize()}: rating {sheet.rating(part)}"
        return f"{part.label.capitalize()}: {sheet.left(part)} of {sheet.design.count(part)} boxes"


class DamageSheet(SheetView):
    """A sheet on which a click crosses boxes off, or restores them."""

    HINT = "Click a box to cross off its group that far, or a crossed one to restore it."

    def __init__(self, weapon_names: Mapping[str, str]) -> None:
        super().__init__(weapon_names)
        self.setMinimumSize(420, 460)
        self.box_clicked.connect(self._toggle)

    def _toggle(self, box: Box) -> None:
        if self.sheet:
            self.show_sheet(box.toggled(self.sheet), self._side)
