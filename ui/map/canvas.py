"""A map that pans and zooms. What is drawn on it, and what a click means, belong to its subclasses."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QWidget

from desktop.scenario.maps import Map
from desktop.space.grid import Cell
from desktop.space.hexes import Hex
from ui.focus import ARROWS
from ui.render.camera import Camera, extent
from ui.render.look import Look
from ui.render.space import draw_space
from ui.theme import theme

# With Shift, an arrow goes this many cells.
_STRIDE = 5


class MapCanvas(QWidget):
    def __init__(self, plan: Map) -> None:
        super().__init__()
        self.plan = plan
        self.camera = Camera(self.width(), self.height(), grid=plan.grid)
        # Where the mouse, or the keyboard's stand-in for it, is pointing.
        self.pointer: QPointF | None = None
        # The cell that the arrow keys have come to, until the mouse moves.
        self.keyed_cell: Cell | None = None
        self._pressed: QPointF | None = None
        self._dragging = False
        self._backdrop = QPixmap()
        self._painted_through = self.camera
        self._backdrop_key: object = None
        self._coming_to_rest = QTimer(self, singleShot=True, interval=120)
        self._coming_to_rest.timeout.connect(self.update)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(280, 160)
        self.setAccessibleName("Map")

    @property
    def pointed_hex(self) -> Hex | None:
        return None if self.pointer is None else self.plan.grid.hex(self.camera.cell_at(self.pointer))

    def draw(self, painter: QPainter) -> None:
        """Paint over the stars and the grid."""

    def clicked(self, pixel: QPointF) -> None:
        """A click that was no drag, or Enter on the keyboard's hex."""

    def pointer_moved(self) -> None:
        self.update()

    def moved_by_hand(self) -> None:
        """The player has panned or zoomed."""

    def cursor_start(self) -> QPointF:
        """The pixel from which the arrow keys set out."""
        return self.camera.frame.center() if self.pointer is None else self.pointer

    def put_cursor(self, cell: Cell) -> None:
        pixel, inner = self.camera.cell_pixel(cell), self.camera.frame.adjusted(24, 24, -24, -24)
        x, y = min(max(pixel.x(), inner.left()), inner.right()), min(max(pixel.y(), inner.top()), inner.bottom())
        self.keyed_cell = cell
        self.look(self.camera if inner.contains(pixel) else self.camera.panned(QPointF(x, y) - pixel))
        self.pointer_moved()

    def drop_cursor(self) -> None:
        self.keyed_cell = self.pointer = None
        self.pointer_moved()

    def look(self, camera: Camera) -> None:
        self.camera = camera
        if self.keyed_cell:
            self.pointer = camera.cell_pixel(self.keyed_cell)
        self.update()

    def show_whole_map(self) -> None:
        self.look(self.camera.showing(extent(self.plan).adjusted(-0.5, -0.5, 0.5, 0.5)))
        self.moved_by_hand()

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        self.look(self.camera.zoomed(factor, self.camera.frame.center() if about is None else about))
        self.moved_by_hand()

    def backdrop_key(self) -> object:
        """Whatever `draw_backdrop` depends on, besides the camera and the theme."""
        return self.plan

    def draw_backdrop(self, painter: QPainter, look: Look) -> None:
        """Paint what changes seldom. It is kept until the camera or `backdrop_key` changes."""
        draw_space(painter, self.camera, self.plan, look)

    def backdrop(self) -> QPixmap:
        ratio = self.devicePixelRatioF()
        key = self.camera, theme().name, ratio, self.backdrop_key()
        if key != self._backdrop_key:
            if self._backdrop.size() != self.size() * ratio:
                self._backdrop = QPixmap(self.size() * ratio)
            self._backdrop.setDevicePixelRatio(ratio)
            with QPainter(self._backdrop) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self.draw_backdrop(painter, Look(theme()))
        self._backdrop_key = key
        return self._backdrop

    def paintEvent(self, event: QPaintEvent) -> None:
        # While the camera moves no frame can be used twice, so keeping one would only cost a copy.
        backdrop = self.backdrop() if self.camera == self._painted_through else None
        self._painted_through = self.camera
        with QPainter(self) as painter:
            if backdrop:
                painter.drawPixmap(0, 0, backdrop)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not backdrop:
                self.draw_backdrop(painter, Look(theme(), numbers=False))
                self._coming_to_rest.start()
            self.draw(painter)
            if self.keyed_cell and self.hasFocus():
                self._draw_cursor(painter, self.keyed_cell)

    def _draw_cursor(self, painter: QPainter, cell: Cell) -> None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for role, width in (("space", 4.5), ("accent", 2)):
            painter.setPen(QPen(theme().colour(role), width))
            if self.plan.kind == "hex" and self.camera.scale >= 12:
                painter.drawPolygon(self.camera.cell_outline(cell))
            else:
                painter.drawEllipse(self.camera.cell_pixel(cell), 8, 8)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.camera = replace(self.camera, width=self.width(), height=self.height())

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.0015 ** event.angleDelta().y(), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed, self._dragging, self.keyed_cell = event.position(), False, None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointer, self.keyed_cell = event.position(), None
        if self._pressed is not None and event.buttons():
            moved = event.position() - self._pressed
            if self._dragging or moved.manhattanLength() >= QApplication.startDragDistance():
                self._pressed, self._dragging = event.position(), True
                self.look(self.camera.panned(moved))
                self.moved_by_hand()
            return
        self.pointer_moved()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_click = self._pressed is not None and not self._dragging
        self._pressed = None
        if was_click and event.button() == Qt.MouseButton.LeftButton:
            self.clicked(event.position())

    def leaveEvent(self, event: QEvent) -> None:
        if not self.keyed_cell:
            self.drop_cursor()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := ARROWS.get(Qt.Key(event.key())):
            column, row = self.keyed_cell or self.camera.cell_at(self.cursor_start())
            far = _STRIDE if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            self.put_cursor((column + step[0] * far, row + step[1] * far))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.pointer is not None:
            self.clicked(self.pointer)
        else:
            super().keyPressEvent(event)
