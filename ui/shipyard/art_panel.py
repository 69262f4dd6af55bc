"""Counter art: a gallery of hulls, and the outline's points to drag. The port side mirrors the starboard."""

from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QGridLayout, QWidget

from ship_sheets.hulls import HULLS, Outline
from ui.render.counters import draw_counter, silhouette
from ui.shipyard.document import Document
from ui.shipyard.listing import hull_icon
from ui.theme import faded, theme
from ui.widgets import button, column, label, named

_REACH = 10
_EDGE = 100
_ARROWS: dict[int, QPointF] = {
    Qt.Key.Key_Left: QPointF(-2, 0),
    Qt.Key.Key_Right: QPointF(2, 0),
    Qt.Key.Key_Up: QPointF(0, -2),
    Qt.Key.Key_Down: QPointF(0, 2),
}


class OutlineEditor(QWidget):
    def __init__(self, document: Document[Any]) -> None:
        super().__init__()
        self._document = document
        self._point: int | None = None
        self._dragged: Outline | None = None
        self.setMinimumHeight(220)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Hull outline")

    @property
    def _outline(self) -> Outline:
        outline: Outline = self._document.design.outline
        return self._dragged or outline

    @property
    def _square(self) -> QRectF:
        side = min(self.width(), self.height()) - 2 * _REACH
        return QRectF((self.width() - side) / 2, (self.height() - side) / 2, side, side)

    def pixel(self, point: tuple[int, int]) -> QPointF:
        """A point that a file put beyond the edge is shown on it, where it can be reached."""
        return self._square.center() + QPointF(*map(_within, point)) * self._square.width() / (2 * _EDGE)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, square = theme(), self._square
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), colours.colour("space"))
            painter.setPen(QPen(colours.colour("grid"), 1))
            painter.drawRect(square)
            painter.drawLine(self.pixel((0, -_EDGE)), self.pixel((0, _EDGE)))
            painter.setPen(QPen(colours.side(0), 1.5))
            painter.setBrush(faded(colours.side(0), 0.25))
            painter.drawPolygon(silhouette(self._outline, square))
            draw_counter(painter, QPointF(26, 32), 18, 0, self._outline, 0, colours)
            for n, point in enumerate(self._outline):
                painter.setPen(QPen(colours.colour("text"), 1.2))
                painter.setBrush(colours.colour("accent" if n == self._point else "window"))
                painter.drawEllipse(self.pixel(point), *(6 if n == self._point else 4,) * 2)

    def _point_at(self, pixel: QPointF) -> tuple[int, int]:
        offset = (pixel - self._square.center()) * 2 * _EDGE / self._square.width()
        return abs(_within(offset.x())), _within(offset.y())

    def _with_point(self, index: int, *points: tuple[int, int]) -> Outline:
        return (*self._outline[:index], *points, *self._outline[index + 1 :])

    def _store(self, text: str, outline: Outline, run: object = None) -> None:
        self._dragged = None
        self._document.edit(text, lambda design: replace(design, outline=outline), run)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A press on either side takes hold of the nearest point, or makes one on the nearest edge."""
        outline, at = self._outline, self._point_at(event.position())
        pressed, pixels = self.pixel(at), list(map(self.pixel, outline))
        distance, index = min((QLineF(pressed, each).length(), n) for n, each in enumerate(pixels))
        self._point = index if distance <= _REACH else None
        if event.button() == Qt.MouseButton.RightButton:
            self._remove()
        elif self._point is not None:
            self._dragged = outline
        else:
            distance, index = min((_distance(pressed, *ends), n) for n, ends in enumerate(pairwise(pixels)))
            if distance <= _REACH:
                self._point, self._dragged = index + 1, self._with_point(index, outline[index], at)
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragged and self._point is not None:
            self._dragged = self._with_point(self._point, self._point_at(event.position()))
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._dragged:
            self._store("Change the outline", self._dragged)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, index, outline = event.key(), self._point, self._outline
        if key == Qt.Key.Key_Space:
            self._point = 0 if index is None else (index + 1) % len(outline)
            self.update()
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._remove()
        elif key in _ARROWS and index is not None and index < len(outline):
            moved = QPointF(*outline[index]) + _ARROWS[key]
            point = max(0, _within(moved.x())), _within(moved.y())
            self._store("Change the outline", self._with_point(index, point), ("point", index))
        else:
            super().keyPressEvent(event)

    def _remove(self) -> None:
        index, self._point = self._point, None
        if index is not None:
            self._store("Remove a point", self._with_point(index))


def _within(figure: float) -> int:
    return round(max(-_EDGE, min(_EDGE, figure)))


def _distance(point: QPointF, start: QPointF, end: QPointF) -> float:
    """From a point to the nearest part of a line."""
    along = end - start
    share = QPointF.dotProduct(point - start, along) / (QPointF.dotProduct(along, along) or 1)
    return QLineF(point, start + along * max(0, min(1, share))).length()


class ArtPanel(QWidget):
    def __init__(self, document: Document[Any]) -> None:
        super().__init__()
        self._document = document
        self.editor = OutlineEditor(document)
        self.hulls = {name: named(button("", partial(self._choose, name), "compact", name), name) for name in HULLS}
        grid = QGridLayout()
        grid.setSpacing(4)
        for n, each in enumerate(self.hulls.values()):
            each.setCheckable(True)
            each.setIconSize(QSize(36, 36))
            grid.addWidget(each, *divmod(n, 6))
        advice = label("Drag a point. Press on an edge to add one, and right-click to remove one.", "muted")
        whole = column(grid, self.editor, advice, margin=6)
        whole.setStretchFactor(self.editor, 1)
        self.setLayout(whole)

    def _choose(self, name: str) -> None:
        self._document.edit("Choose a hull", lambda design: replace(design, outline=HULLS[name]))
        self.refresh()

    def refresh(self) -> None:
        for name, each in self.hulls.items():
            each.setChecked(HULLS[name] == self._document.design.outline)
            each.setIcon(hull_icon(HULLS[name], theme().side(0)))
        self.editor.update()
