"""The whole map in small, with a frame round what is in view."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from ui.editor.canvas import EditorCanvas
from ui.render.camera import Camera, extent
from ui.render.grid import GRID_FROM
from ui.render.look import Look
from ui.render.sector import draw_sector
from ui.render.space import draw_space
from ui.render.stamps import blank_stamp
from ui.theme import theme


class Overview(QWidget):
    def __init__(self, canvas: EditorCanvas) -> None:
        super().__init__()
        self._canvas = canvas
        self._picture: tuple[object, QPixmap] = (None, QPixmap())
        self.setMinimumSize(120, 80)
        self.setAccessibleName("Overview")
        canvas.looked.connect(self.update)
        canvas.document.changed.connect(self.update)

    def sizeHint(self) -> QSize:
        return QSize(210, 140)

    @property
    def camera(self) -> Camera:
        plan = self._canvas.document.scenario.map
        return Camera(self.width(), self.height(), grid=plan.grid).showing(
            extent(plan).adjusted(-1, -1, 1, 1), GRID_FROM - 0.1
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        camera, scenario, seen = self.camera, self._canvas.document.scenario, self._canvas.camera
        if self._picture[0] != (key := (camera, scenario, theme().name)):
            self._picture = key, blank_stamp(self.devicePixelRatioF(), self.width(), self.height())
            with QPainter(self._picture[1]) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                draw_space(
                    painter, camera, replace(scenario.map, grid_spacing=0), Look(theme(), stars=False, names=False)
                )
                if self._canvas.document.is_sector:
                    draw_sector(painter, camera, scenario.map, Look(theme(), names=False))
                for index, side in scenario.coloured_sides:
                    for unit in side.units:
                        at = camera.to_screen(QPointF(*scenario.map.point(unit.at)))
                        painter.fillRect(QRectF(at.x() - 1.5, at.y() - 1.5, 3, 3), theme().side(index))
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture[1])
            painter.setPen(QPen(theme().colour("accent"), 1))
            frame = camera.screen_area(
                QRectF(seen.to_plane(seen.frame.topLeft()), seen.to_plane(seen.frame.bottomRight()))
            )
            painter.drawRect(frame.intersected(camera.frame.adjusted(0, 0, -1, -1)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            point = self.camera.to_plane(event.position())
            self._canvas.look(replace(self._canvas.camera, x=point.x(), y=point.y()))
