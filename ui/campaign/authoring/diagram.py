"""The diagram of a linked campaign. A result is dragged to the mission that it leads to."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QApplication, QWidget

from desktop.campaign.plan import ENDINGS, Chapter
from desktop.play.chain_editing import RESULTS, with_chapter
from ui.campaign.authoring.chain_layout import Port, lay_out
from ui.campaign.authoring.document import PlanDocument
from ui.campaign.authoring.mission import RESULT_WORDS
from ui.render.text import font, tag, write
from ui.theme import faded, legible, over, theme

_INKS = dict(zip(RESULTS, ("accent", "warning", "danger"), strict=True))
_LINES = dict(zip(RESULTS, (Qt.PenStyle.SolidLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashLine), strict=True))
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Left: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_Right: 1}


class ChainDiagram(QWidget):
    # The chosen mission is to be opened, or removed.
    opened = Signal()
    removed = Signal()
    # A drag has reached this pixel, which should be on show.
    dragged_to = Signal(int, int)

    def __init__(self, document: PlanDocument) -> None:
        super().__init__()
        self._document = document
        # The result being dragged, where the button went down, and where the pointer is once it has left there.
        self._held: tuple[Port, QPointF] | None = None
        self._pointer: QPointF | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setAccessibleName("Chain of missions")
        self.refresh()

    def refresh(self) -> None:
        self.chain = lay_out(self._document.plan.chapters)
        self.setMinimumSize(self.chain.size.toSize())
        self.update()

    @property
    def origin(self) -> QPointF:
        return QPointF((self.width() - self.chain.size.width()) // 2, 0)

    def _chapter_at(self, pixel: QPointF) -> str | None:
        return next((chapter for chapter, box in self.chain.boxes.items() if box.contains(pixel - self.origin)), None)

    def _port_at(self, pixel: QPointF) -> Port | None:
        ports = ((chapter, field) for chapter in filter(None, [self._chapter_at(pixel)]) for field in RESULTS)
        return next((port for port in ports if self.chain.port(port).contains(pixel - self.origin)), None)

    def paintEvent(self, event: QPaintEvent) -> None:
        document = self._document
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), theme().colour("space"))
            if not document.plan.chapters:
                write(painter, QRectF(self.rect()), "Add a mission to begin the chain.", theme().colour("muted"), 15)
            painter.translate(self.origin)
            for port, path in self.chain.arrows.items():
                if not (self._held and self._pointer and port == self._held[0]):
                    _draw_arrow(painter, path, port[1])
            faulty = {problem.thing for problem in document.problems()}
            for chapter in document.plan.chapters:
                self._draw_mission(painter, chapter, chapter.id in faulty)
            if self._held and self._pointer:
                path = QPainterPath(self.chain.port(self._held[0]).center())
                path.lineTo(self._pointer - self.origin)
                _draw_arrow(painter, path, self._held[0][1])

    def _draw_mission(self, painter: QPainter, chapter: Chapter, faulty: bool) -> None:
        box, colour, document = self.chain.boxes[chapter.id], theme().colour, self._document
        lit = chapter is document.chapter or (self._pointer and self._chapter_at(self._pointer) == chapter.id)
        painter.setPen(QPen(colour("accent" if lit else "border"), 2 if lit else 1))
        painter.setBrush(ground := colour("raised" if lit else "panel"))
        painter.drawRoundedRect(box, 7, 7)
        repairs = f" · {chapter.repair_points} repair points" * bool(chapter.repair_points)
        name = "⚠ " * faulty + (chapter.name.strip() or "Unnamed")
        _line(painter, box, 7, name, colour("danger" if faulty else "text"), 13, True)
        _line(painter, box, 28, f"As {chapter.side}{repairs}", colour("muted"), 11, False)
        for field, word in RESULT_WORDS.items():
            port, ink = self.chain.port((chapter.id, field)), colour(_INKS[field])
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(ink, 0.16))
            painter.drawRoundedRect(port.adjusted(4, 0, -4, -4), 5, 5)
            ink = legible(ink, over(faded(ink, 0.16), ground))
            write(painter, port.adjusted(0, 0, 0, -4), word, ink, 11, bold=True)
            if (sequel := getattr(chapter, field)) in ENDINGS:
                tag(
                    painter,
                    QPointF(port.center().x(), box.bottom() + 10),
                    f"■ {sequel}",
                    colour("muted"),
                    colour("space"),
                    10,
                )
        if chapter is document.plan.chapters[0]:
            tag(painter, box.topLeft() + QPointF(30, -1), "Start", colour("on_accent"), colour("accent"), 10)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        port = self._port_at(event.position()) if event.button() == Qt.MouseButton.LeftButton else None
        self._held, self._pointer = (port, event.position()) if port else None, None
        if chapter := self._chapter_at(event.position()):
            self._document.choose_chapter(chapter)
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        if self._held and (self._pointer or (at - self._held[1]).manhattanLength() >= QApplication.startDragDistance()):
            self._pointer = at
            self.dragged_to.emit(int(at.x()), int(at.y()))
            self.update()
        self.setCursor(Qt.CursorShape.CrossCursor if self._held or self._port_at(at) else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, dragged, self._held, self._pointer = self._held, self._pointer, None, None
        if held and dragged and self._port_at(event.position()) != held[0]:
            (chapter, field), _ = held
            link = {field: self._chapter_at(event.position()) or RESULTS[field]}
            self._document.edit("Link missions", lambda plan: with_chapter(plan, chapter, **link))
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._chapter_at(event.position()):
            self.opened.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, chosen, boxes = Qt.Key(event.key()), self._document.chapter, self.chain.boxes
        if chosen and key in _STEPS:
            order = sorted(boxes, key=lambda chapter: (boxes[chapter].y(), boxes[chapter].x()))
            self._document.choose_chapter(order[(order.index(chosen.id) + _STEPS[key]) % len(order)])
        elif chosen and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit()
        elif chosen and key == Qt.Key.Key_Delete and not self._held:
            self.removed.emit()
        elif key == Qt.Key.Key_Escape:
            self._held = self._pointer = None
            self.update()
        else:
            super().keyPressEvent(event)


def _line(painter: QPainter, box: QRectF, down: float, text: str, colour: QColor, pixels: int, bold: bool) -> None:
    painter.setFont(font(pixels, bold))
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()) - 14)
    write(painter, QRectF(box.left(), box.top() + down, box.width(), 20), text, colour, pixels, bold)


def _draw_arrow(painter: QPainter, path: QPainterPath, field: str) -> None:
    ink = theme().colour(_INKS[field])
    painter.strokePath(path, QPen(ink, 1.8, _LINES[field]))
    tip = path.currentPosition()
    back = path.pointAtPercent(path.percentAtLength(max(0.0, path.length() - 8))) - tip
    side = QPointF(-back.y(), back.x()) * 0.55
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(ink)
    painter.drawPolygon(QPolygonF([tip, tip + back + side, tip + back - side]))
