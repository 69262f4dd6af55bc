"""The impulse chart for the ships present, in move order."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from desktop.rules.impulse.companion.chart import ChartRow, chart
from desktop.rules.impulse.world import IMPULSES
from ui.companion.desk import Desk
from ui.render.counters import draw_base
from ui.render.text import font, write
from ui.theme import faded, theme
from ui.widgets import column

_ROW, _NAME, _FIGURE, _MOST_ROWS = 18, 140, 44, 4
_LEFT = _NAME + 2 * _FIGURE + 8


class _Rows(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.rows: list[ChartRow] = []

    @property
    def pitch(self) -> float:
        return (self.width() - _LEFT) / IMPULSES

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if 0 <= (index := int(event.position().y() // _ROW)) < len(self.rows):
            self._desk.choose(self.rows[index].ship.id)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, now = theme(), self._desk.world.time.impulse
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), colours.colour("panel"))
            for start in (0, 16):
                painter.fillRect(self._cells(start + 1, 0, self.height(), 8), colours.colour("raised", 0.55))
            if now:
                painter.fillRect(self._cells(now, 0, self.height()), colours.colour("accent", 0.3))
            if not self._desk.announced:
                write(painter, QRectF(self.rect()), "The chart waits for every speed.", colours.colour("muted"), 12)
            for index, row in enumerate(self.rows):
                self._draw_row(painter, row, index * _ROW, now)

    def _cells(self, impulse: int, top: float, height: float, count: int = 1) -> QRectF:
        return QRectF(_LEFT + (impulse - 1) * self.pitch, top, count * self.pitch, height)

    def _draw_row(self, painter: QPainter, row: ChartRow, top: int, now: int) -> None:
        colours, side, moving = theme(), self._desk.side_index(row.ship), now in row.moves
        painter.setFont(font(12, moving))
        painter.setPen(colours.colour("accent" if moving else "text"))
        name = painter.fontMetrics().elidedText(row.ship.name, Qt.TextElideMode.ElideRight, _NAME - 8)
        painter.drawText(QRectF(7, top, _NAME, _ROW), Qt.AlignmentFlag.AlignVCenter, name)
        for place, figure in enumerate((row.speed, row.turn_mode)):
            write(painter, QRectF(_NAME + place * _FIGURE, top, _FIGURE, _ROW), str(figure), colours.colour("text"), 12)
        changes = {leg.impulse: leg.speed for leg in row.changes}
        for impulse in sorted(row.moves | set(changes)):
            cell = self._cells(impulse, top, _ROW)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(colours.side(side), 0.35 if impulse < now or impulse in changes else 1))
            if impulse in row.moves:
                draw_base(painter, QPointF(cell.center()), 6.5 if impulse == now or impulse in changes else 4.2, side)
            if impulse in changes:
                write(painter, cell, str(changes[impulse]), colours.colour("text"), 11, True)


class ImpulseChart(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.body = _Rows(desk)
        self._area = QScrollArea(widgetResizable=True)
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._area.setWidget(self.body)
        layout = column(self._area)
        layout.setContentsMargins(0, _ROW, 0, 0)
        self.setLayout(layout)
        self.setAccessibleName("Impulse chart")
        desk.changed.connect(self._refresh)

    def _refresh(self) -> None:
        desk = self._desk
        rows = self.body.rows = chart(desk.book, desk.world, desk.table.battle.events) if desk.announced else []
        self.body.setMinimumHeight(_ROW * len(rows))
        self.setFixedHeight(_ROW * (1 + max(1, min(_MOST_ROWS, len(list(desk.world.active()))))))
        self.setAccessibleDescription(
            "; ".join(f"{r.ship.name}: speed {r.speed}, turn mode {r.turn_mode}" for r in rows)
        )
        if (first := next((n for n, row in enumerate(rows) if desk.world.time.impulse in row.moves), None)) is not None:
            self._area.verticalScrollBar().setValue(first * _ROW)
        self.update()
        self.body.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, now, pitch = theme(), self._desk.world.time.impulse, self.body.pitch
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours.colour("panel"))
            painter.setFont(font(10))
            painter.setPen(colours.colour("muted"))
            painter.drawText(QRectF(7, 0, _NAME, _ROW), Qt.AlignmentFlag.AlignVCenter, "In move order")
            for place, title in enumerate(("Speed", "Turn")):
                write(painter, QRectF(_NAME + place * _FIGURE, 0, _FIGURE, _ROW), title, colours.colour("muted"), 10)
            for impulse in range(1, IMPULSES + 1):
                cell, current = QRectF(_LEFT + (impulse - 1) * pitch, 0, pitch, _ROW), impulse == now
                painter.fillRect(cell, colours.colour("accent", 0.3 * current))
                write(painter, cell, str(impulse), colours.colour("text" if current else "muted"), 10, current)
