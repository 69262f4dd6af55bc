"""The map seen from its bottom edge, where things are dragged up and down."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from desktop.scenario import editing
from desktop.scenario.editing import Thing
from desktop.scenario.maps import ZONES, Area, Celestial, Mine
from desktop.scenario.scenario import Placement
from desktop.space.altitude import HIGHEST_LEVEL
from ui.editor.document import Document
from ui.render.counters import draw_base
from ui.render.space import BODY_COLOURS
from ui.render.terrain import area_colour
from ui.render.text import write
from ui.theme import theme
from ui.widgets import tooltip

_GUTTER, _LEAST_REACH = 30, 6


class Elevation(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        # While dragging: the level where it began, and the reach, which holds still so that the pointer is followed.
        self._drag: tuple[float, int] | None = None
        self._raised: list[Thing] = []
        self.setMinimumSize(160, 70)
        self.setAccessibleName("Side elevation")
        self.setToolTip(tooltip("Drag things up and down. Click elsewhere to work on that level."))
        document.view_changed.connect(self.update)

    def sizeHint(self) -> QSize:
        return QSize(420, 140)

    def _things(self) -> list[Thing]:
        layers = self._document.layers
        shown = editing.things(self._document.shown).values()
        return [
            t
            for t in shown
            if layers.opacity(*editing.levels(t)) and not (isinstance(t, Area) and (t.kind in ZONES or not t.cells))
        ]

    def _reach(self) -> int:
        """How many levels are shown above and below 0."""
        if self._drag:
            return self._drag[1]
        used = (
            abs(level)
            for t in self._things()
            for level in editing.levels(t)
            if abs(level) < HIGHEST_LEVEL or not isinstance(t, Area)
        )
        return min(
            HIGHEST_LEVEL + 2, max(_LEAST_REACH, abs(self._document.layers.current) + 2, max(used, default=0) + 2)
        )

    def y_of(self, level: float, reach: int | None = None) -> float:
        return self.height() / 2 - level * self.height() / (2 * (reach or self._reach()) + 2)

    def _level_at(self, y: float) -> float:
        return (self.height() / 2 - y) * (2 * self._reach() + 2) / self.height()

    def area_of(self, thing: Thing, reach: int | None = None) -> QRectF:
        plan, (low, high) = self._document.scenario.map, editing.levels(thing)
        scale = (self.width() - _GUTTER - 12) / plan.size[0]
        if isinstance(thing, Area):
            ends = min(run[1] for run in thing.cells.runs), max(run[2] for run in thing.cells.runs)
            left, right = (_GUTTER + 4 + plan.grid.centre((column, 1))[0] * scale for column in ends)
            return QRectF(
                QPointF(left - scale / 2, self.y_of(high + 0.5, reach)),
                QPointF(right + scale / 2, self.y_of(low - 0.5, reach)),
            )
        radius = float(thing.radius) if isinstance(thing, Celestial) else 0
        area = QRectF(0, 0, max(11, 2 * radius * scale), max(11, self.y_of(-radius, reach) - self.y_of(radius, reach)))
        area.moveCenter(QPointF(_GUTTER + 4 + plan.point(thing.at)[0] * scale, self.y_of(low, reach)))
        return area

    def paintEvent(self, event: QPaintEvent) -> None:
        document, reach = self._document, self._reach()
        sides = {unit.id: colour for colour, side in document.shown.coloured_sides for unit in side.units}
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme().colour("space"))
            top, bottom = (self.y_of(document.layers.current + half, reach) for half in (0.5, -0.5))
            painter.fillRect(QRectF(0, top, self.width(), bottom - top), theme().colour("accent", 0.2))
            last = min(reach, HIGHEST_LEVEL)
            step = next((each for each in (1, 2, 5, 10) if each * (bottom - top) >= 14), 25)
            for level in range(-(last // step) * step, last + 1, step):
                y = self.y_of(level, reach)
                painter.setPen(theme().colour("grid" if level else "border"))
                painter.drawLine(QPointF(_GUTTER, y), QPointF(self.width(), y))
                write(
                    painter, QRectF(0, y - 7, _GUTTER, 14), f"{level:+}" if level else "0", theme().colour("muted"), 10
                )
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            chosen = set(document.selection)
            for thing in sorted(self._things(), key=lambda t: not isinstance(t, Area) and 1 + (t.id in chosen)):
                painter.setPen(QPen(theme().colour("text"), 1.6) if thing.id in chosen else Qt.PenStyle.NoPen)
                painter.setBrush(self._colour(thing, sides))
                area = self.area_of(thing, reach)
                if isinstance(thing, Placement):
                    draw_base(painter, area.center(), 5, sides[thing.id])
                elif isinstance(thing, Area):
                    painter.drawRoundedRect(area, 3, 3)
                else:
                    painter.drawEllipse(area if isinstance(thing, Celestial) else area.adjusted(2, 2, -2, -2))

    def _colour(self, thing: Thing, sides: dict[str, int]) -> QColor:
        if isinstance(thing, Area | Celestial):
            return area_colour(thing.kind, 0.3) if isinstance(thing, Area) else QColor(BODY_COLOURS[thing.kind])
        return (
            theme().side(sides[thing.id])
            if thing.id in sides
            else theme().colour("danger" if isinstance(thing, Mine) else "muted")
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        document, at, reach = self._document, event.position(), self._reach()
        under = [
            t
            for t in self._things()
            if document.layers.may_change(t) and self.area_of(t, reach).adjusted(-2, -2, 2, 2).contains(at)
        ]
        thing = max(reversed(under), key=lambda t: (not isinstance(t, Area), t.id in document.selection), default=None)
        if thing is None:
            document.set_layers(current=max(-HIGHEST_LEVEL, min(HIGHEST_LEVEL, round(self._level_at(at.y())))))
            return
        if thing.id not in document.selection:
            document.select([thing.id])
        self._drag, self._raised = (self._level_at(at.y()), reach), []

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            by = round(self._level_at(event.position().y()) - self._drag[0])
            if (raised := editing.raised(self._document.selected, by)) != self._raised:
                self._raised = raised
                self._document.show_preview(editing.with_things(self._document.scenario, raised))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            self._drag = None
            self._document.show_preview(None)
            self._document.put("Change level", self._raised)
