"""A whole sector, at whatever size there is room for."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from desktop.scenario.maps import MOST_HOMES, Map
from ui.render.camera import Camera
from ui.render.look import Look
from ui.render.sector import draw_home, draw_sector, sector_extent
from ui.render.space import draw_space
from ui.render.text import tag, tag_area
from ui.theme import theme


class SectorPicture(QWidget):
    def __init__(self, sector: Map, names: bool = True) -> None:
        super().__init__()
        self._names = names
        self.setAccessibleName("Picture of the sector")
        self.show_sector(sector)

    def show_sector(self, sector: Map, factions: Sequence[str] = ()) -> None:
        """With `factions`, a key says whose each home is."""
        self._sector, self._factions = sector, factions[:MOST_HOMES]
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        plan, look, corners = self._sector, Look(theme(), names=self._names), QPainterPath()
        camera = Camera(self.width(), self.height(), grid=plan.grid).showing(sector_extent(plan), largest=16)
        corners.addRoundedRect(QRectF(self.rect()), 5, 5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipPath(corners)
            draw_space(painter, camera, replace(plan, floating=True, grid_spacing=0), look)
            draw_sector(painter, camera, plan, look)
            for index, name in enumerate(self._factions):
                at, colour = QPointF(16, 16 + 19 * index), theme().side(index)
                draw_home(painter, at, 6, colour, theme())
                beside = QPointF(9 + tag_area(at, name, 12).width() / 2, 0)
                tag(painter, at + beside, name, colour, theme().colour("space", 0.7), 12)
