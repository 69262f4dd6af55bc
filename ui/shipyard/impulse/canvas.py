"""The sheet in the designer: its groups can be dropped in, dragged about, and changed from the keyboard."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QApplication

from ship_sheets import refit
from ship_sheets.design import Design, Mount
from ship_sheets.layout import Group, Layout, Rect
from ship_sheets.sheet import Sheet
from ship_sheets.systems import TRACKS, System
from ui.render.sheet import SheetPicture
from ui.sheets.sheet_view import SheetView
from ui.shipyard.impulse.document import DesignDocument
from ui.theme import theme

# What is dragged from the list of boxes: the name of a system.
GROUP_TYPE = "application/x-hexwake-boxes"
Key = Qt.Key
_STEP = 0.25
_ARROWS: dict[int, tuple[int, int]] = {
    Key.Key_Left: (-1, 0),
    Key.Key_Right: (1, 0),
    Key.Key_Up: (0, -1),
    Key.Key_Down: (0, 1),
}
_COUNTS: dict[int, int] = {Key.Key_Plus: 1, Key.Key_Equal: 1, Key.Key_Minus: -1}


@dataclass(frozen=True)
class _Drag:
    key: str
    # The design with the group in it, and where all the others were.
    design: Design
    layout: Layout
    # The sheet keeps this scale until the drag ends, so that it does not slide under the pointer.
    picture: SheetPicture
    # From the pointer to the group's place, in boxes.
    grip: QPointF


class SheetCanvas(SheetView):
    # A system, a weapon or the number of a shield.
    part_chosen = Signal(object)

    def __init__(self, document: DesignDocument) -> None:
        super().__init__(document.weapon_names)
        self._document = document
        self.selected = ""
        self._drag: _Drag | None = None
        self._pressed_at: QPointF | None = None
        self.setAcceptDrops(True)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        document.changed.connect(self.refresh)
        document.selection_changed.connect(self.update)
        self.refresh()

    def refresh(self) -> None:
        self._drag = self._pressed_at = None
        self.use_names(self._document.weapon_names)
        self.show_sheet(Sheet(self._document.design))

    def picture(self) -> SheetPicture:
        assert self._layout is not None
        if self._drag is None:
            return SheetPicture(self._layout, QRectF(self.rect()).adjusted(8, 6, -8, -6))
        first, layout = self._drag.picture, self._layout
        whole = Rect((first.layout.width - layout.width) / 2, 0, layout.width, layout.height)
        return SheetPicture(layout, first.area_of(whole))

    def group(self, key: str) -> Group | None:
        return next((group for group in self.picture().layout.groups if key and group.key == key), None)

    def paintEvent(self, event: QPaintEvent) -> None:
        picture, colours = self.picture(), theme()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours.colour("panel"))
            painter.setPen(QPen(colours.colour("border"), 1, Qt.PenStyle.DashLine))
            if self._drag and not self._pressed_at:
                hull = picture.area_of(picture.layout.hull)
                painter.drawRect(hull)
                painter.drawLine(QPointF(hull.center().x(), hull.top()), QPointF(hull.center().x(), hull.bottom()))
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colours.colour("accent"), 1.5))
            if group := self.group(self.selected):
                painter.drawRoundedRect(picture.area_of(group.area).adjusted(-3, -1, 3, 3), 4, 4)
            painter.setPen(QPen(colours.colour("text"), 2))
            for box in picture.layout.boxes():
                if isinstance(box.part, Mount) and box.part.id in self._document.selection:
                    painter.drawRect(picture.box_area(box))

    # Moving a group

    def _in_boxes(self, point: QPointF) -> QPointF:
        """A point as `Design.places` measures it."""
        picture = self._drag.picture if self._drag else self.picture()
        hull = picture.area_of(picture.layout.hull)
        return (point - QPointF(hull.center().x(), hull.top())) / picture.size

    def _group_at(self, point: QPointF) -> Group | None:
        picture = self.picture()
        return next((group for group in picture.layout.groups if picture.area_of(group.area).contains(point)), None)

    def _dragged_to(self, point: QPointF) -> Design:
        assert self._drag is not None
        drag, place = self._drag, self._in_boxes(point) + self._drag.grip
        snapped = round(place.x() / _STEP) * _STEP, round(place.y() / _STEP) * _STEP
        return refit.with_group_at(drag.design, drag.layout, drag.key, snapped)

    def _drop_at(self, point: QPointF, text: str) -> None:
        placed = self._dragged_to(point)
        self._document.edit(text, lambda _: placed)
        self.refresh()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        point, picture = event.position(), self.picture()
        group = self._group_at(point)
        self.selected = group.key if group else ""
        if group and group.boxes:
            self.part_chosen.emit((picture.box_at(point) or group.boxes[0]).part)
        if self.selected:
            grip = QPointF(*picture.layout.places()[self.selected]) - self._in_boxes(point)
            self._drag = _Drag(self.selected, self._document.design, picture.layout, picture, grip)
            self._pressed_at = point
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self._drag is None:
            group = self._group_at(point)
            self.setCursor(Qt.CursorShape.OpenHandCursor if group and group.key else Qt.CursorShape.ArrowCursor)
        elif (
            not self._pressed_at or (point - self._pressed_at).manhattanLength() >= QApplication.startDragDistance() / 2
        ):
            self._pressed_at = None
            self.show_sheet(Sheet(self._dragged_to(point)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._drag and not self._pressed_at:
            self._drop_at(event.position(), "Move a group")
        self.refresh()

    # Dropping a group in

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        name = bytes(event.mimeData().data(GROUP_TYPE).data()).decode(errors="replace")
        if name not in set(System) - {*TRACKS, System.EXCESS}:
            event.ignore()
            return
        design, system, picture = self._document.design, System(name), self.picture()
        design = refit.with_boxes(design, system, design.count(system) or 1)
        self.selected, self._drag = name, _Drag(name, design, picture.layout, picture, QPointF(0, -1.25))
        event.acceptProposedAction()

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        if self._drag:
            self.show_sheet(Sheet(self._dragged_to(event.position())))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.refresh()

    def dropEvent(self, event: QDropEvent) -> None:
        if self._drag:
            self._drop_at(event.position(), "Place a group")
            self.setFocus()
            event.acceptProposedAction()

    # The keyboard

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, group = event.key(), self.group(self.selected)
        if key == Key.Key_Escape:
            self.refresh()
        elif key == Key.Key_Space:
            keys = list(self.picture().layout.places())
            self.selected = keys[(keys.index(self.selected) + 1) % len(keys) if group else 0] if keys else ""
            self.update()
        elif group and key in _ARROWS:
            self._nudge(group, *_ARROWS[key])
        elif group and key in _COUNTS:
            self._document.edit("Change a group", self._recount(group, _COUNTS[key]), ("count", group.key))
        elif group and key in (Key.Key_Delete, Key.Key_Backspace):
            self._document.edit("Remove a group", self._recount(group, None))
        else:
            super().keyPressEvent(event)

    def _nudge(self, group: Group, across: int, along: int) -> None:
        layout = self.picture().layout
        x, y = layout.places()[group.key]
        place = x + 2 * _STEP * across, y + 2 * _STEP * along
        self._document.edit("Move a group", lambda d: refit.with_group_at(d, layout, group.key, place), group.key)

    def _recount(self, group: Group, change: int | None) -> Callable[[Design], Design]:
        """One box more or fewer; with None, no box at all."""
        part, mirror = group.boxes[-1].part, self._document.mirror
        if isinstance(part, System):
            return lambda d: refit.with_boxes(d, part, d.count(part) + change if change else 0, mirror and bool(change))
        mounts = [box.part.id for box in group.boxes if isinstance(box.part, Mount)]
        if change == 1:
            return lambda design: refit.with_copies(design, mounts[-1:], mirror=False)
        return lambda design: refit.without_mounts(design, mounts[-1:] if change else mounts)
