"""A ship sheet. A lost box is crossed out as well as darkened, so that it shows in black and white."""

from collections.abc import Collection

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from desktop.play.papers.diagram import box_kind
from ship_sheets.design import Mount
from ship_sheets.layout import LABEL_HEIGHT, Box, Layout, Rect
from ship_sheets.sheet import Sheet
from ui.render.counters import silhouette
from ui.render.text import write
from ui.theme import Theme, faded

_LARGEST_BOX = 26.0


class SheetPicture:
    """A layout fitted to an area."""

    def __init__(self, layout: Layout, area: QRectF) -> None:
        self.layout = layout
        self.size = max(1.0, min(area.width() / layout.width, area.height() / layout.height, _LARGEST_BOX))
        self._origin = QPointF(area.center().x() - layout.width * self.size / 2, area.top())

    def area_of(self, rect: Rect) -> QRectF:
        return QRectF(*(figure * self.size for figure in rect)).translated(self._origin)

    def box_area(self, box: Box) -> QRectF:
        return self.area_of(Rect(box.x, box.y, 1, 1))

    def box_at(self, point: QPointF) -> Box | None:
        def reach(box: Box) -> QRectF:
            return self.box_area(box).adjusted(0, 0, 0, 1.5 * self.size * isinstance(box.part, Mount))

        return next((box for box in self.layout.boxes() if reach(box).contains(point)), None)

    def draw(
        self,
        painter: QPainter,
        sheet: Sheet,
        colour: QColor,
        theme: Theme,
        fresh: Collection[Box] = (),
        not_yet: Collection[Box] = (),
    ) -> None:
        """Boxes just lost stand out if they are `fresh`, and still look whole if they are `not_yet` shown."""
        painter.setPen(QPen(faded(colour, 0.35), 1.2))
        painter.setBrush(faded(colour, 0.09))
        painter.drawPolygon(silhouette(sheet.design.outline, self.area_of(self.layout.hull)))
        for group in self.layout.groups:
            heading = self.area_of(group.area._replace(height=LABEL_HEIGHT)).adjusted(-2, 0, 2, 0)
            write(painter, heading, group.label, theme.colour("muted"), min(12, self.size * 0.74))
            for box in group.boxes:
                self._draw_box(painter, box, box.is_lost(sheet) and box not in not_yet, box in fresh, theme)

    def _draw_box(self, painter: QPainter, box: Box, lost: bool, fresh: bool, theme: Theme) -> None:
        area = self.box_area(box).adjusted(0.7, 0.7, -0.7, -0.7)
        painter.setPen(QPen(theme.colour("muted", 0.3 if lost else 0.6), 0.8))
        painter.setBrush(
            theme.colour("danger") if fresh else theme.colour("window") if lost else theme.box(box_kind(box))
        )
        painter.drawRoundedRect(area, 1.5, 1.5)
        if lost:
            cross = area.adjusted(*(self.size * share for share in (0.15, 0.15, -0.15, -0.15)))
            painter.setPen(QPen(theme.colour("window" if fresh else "danger"), max(1.2, self.size / 11)))
            painter.drawLine(cross.topLeft(), cross.bottomRight())
            painter.drawLine(cross.topRight(), cross.bottomLeft())
        elif box.text:
            write(painter, area, box.text, theme.colour("text"), self.size * 0.7, bold=True)
        if isinstance(box.part, Mount):
            self._draw_arcs(painter, box, box.part, lost, theme)

    def _draw_arcs(self, painter: QPainter, box: Box, mount: Mount, lost: bool, theme: Theme) -> None:
        rose = self.area_of(Rect(box.x - 0.13, box.y + 1.14, 1.26, 1.26))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.colour("muted", 0.2))
        painter.drawEllipse(rose)
        painter.setBrush(theme.colour("muted", 0.3) if lost else theme.colour("accent"))
        for bearing in filter(mount.covers, range(1, 24, 2)):
            painter.drawPie(rose, (90 - 15 * bearing - 16) * 16, 32 * 16)
