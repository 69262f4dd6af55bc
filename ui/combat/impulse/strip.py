"""The impulse strip: who moves when."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from desktop.rules.impulse.movement import move_rank, moves_at
from desktop.rules.impulse.orders import EnergyDecision
from desktop.rules.impulse.speeds import speed_on, speed_plot, with_turbos
from desktop.rules.impulse.world import IMPULSES, Ship
from ui.combat.impulse.bridge import Bridge
from ui.combat.impulse.stage import ImpulseStage
from ui.render.counters import draw_base
from ui.render.text import font, write
from ui.theme import faded, theme

_ROW, _HEADING, _NAMES = 14, 17, 128
_MOST_ROWS = 4


def _as_it_flies(ship: Ship, impulse: int, now: int) -> Ship:
    """At the speed that it had on an impulse, or that the viewer knows it will have."""
    speed = next((speed for last, speed in ship.earlier_speeds if impulse <= last), None)
    plot = speed_plot(ship, ship.secrets.form or {})
    if (
        speed is None
        and any(now < leg.impulse <= impulse for leg in plot[1:])
        and ship.paid_speed == speed_on(plot, now)
    ):
        speed = speed_on(plot, impulse)
    return ship if speed is None else replace(ship, speed=with_turbos(ship, speed, ship.turbos), stopped_until=0)


class ImpulseStrip(QWidget):
    def __init__(self, bridge: Bridge, stage: ImpulseStage) -> None:
        super().__init__()
        self._bridge, self._stage = bridge, stage
        self._rows = min(_MOST_ROWS, sum(not ship.tender for ship in bridge.world.ships.values()))
        self.setFixedHeight(_HEADING + _ROW * self._rows + 4)
        self.setAccessibleName("Impulse strip")
        bridge.changed.connect(self.update)
        stage.advanced.connect(self.update)

    def _ships(self) -> list[Ship]:
        """In move order. When they do not all fit: the commanded unit, its target and those nearest."""
        bridge, focus = self._bridge, self._bridge.commanded
        first = focus.id, bridge.enemy.id if bridge.enemy else ""
        nearest = sorted(
            bridge.world.active(), key=lambda s: (s.id not in first, bridge.book.range(focus.place, s.place))
        )
        shown = {ship.id for ship in nearest[: self._rows]}
        return sorted((s for s in bridge.world.active() if s.id in shown), key=lambda s: move_rank(bridge.book, s))

    def paintEvent(self, event: QPaintEvent) -> None:
        time, pitch, colours = self._stage.time, (self.width() - _NAMES - 4) / IMPULSES, theme()
        world_time = self._bridge.world.time
        announced = time.turn == world_time.turn and not isinstance(self._bridge.table.battle.pending(), EnergyDecision)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colours.colour("panel"))
            painter.drawRoundedRect(self.rect(), 5, 5)
            limit = self._bridge.book.scenario.turn_limit
            self._name(painter, 1, f"Turn {time.turn} of {limit}", "", True)
            for impulse in range(1, IMPULSES + 1):
                cell = QRectF(_NAMES + (impulse - 1) * pitch, 0, pitch, self.height())
                now = impulse == time.impulse
                if now or (impulse - 1) // 8 % 2 == 0:
                    painter.fillRect(cell, colours.colour("accent", 0.3) if now else colours.colour("raised", 0.55))
                if pitch >= 13 or now or impulse % 4 == 0:
                    cell.setHeight(_HEADING)
                    write(
                        painter,
                        cell.adjusted(-4, 0, 4, 0),
                        str(impulse),
                        colours.colour("text" if now else "muted"),
                        9,
                        now,
                    )
            if not announced:
                area = QRectF(_NAMES, _HEADING, pitch * IMPULSES, _ROW * self._rows)
                write(painter, area, "Speeds are announced once every form is in.", colours.colour("muted"), 11)
                return
            for index, ship in enumerate(self._ships()):
                self._draw_row(painter, ship, _HEADING + index * _ROW, pitch, time.impulse)

    def _draw_row(self, painter: QPainter, ship: Ship, top: float, pitch: float, current: int) -> None:
        world, side = self._bridge.world, self._bridge.side_index(ship)
        self._name(painter, top, ship.name, str(ship.speed), False)
        painter.setPen(Qt.PenStyle.NoPen)
        for impulse in range(1, IMPULSES + 1):
            if moves_at(_as_it_flies(ship, impulse, world.time.impulse), world.now - world.time.impulse + impulse):
                painter.setBrush(faded(theme().side(side), 0.35 if impulse < current else 1))
                draw_base(painter, QPointF(_NAMES + (impulse - 0.5) * pitch, top + _ROW / 2), 3.6, side)

    def _name(self, painter: QPainter, top: float, name: str, speed: str, bold: bool) -> None:
        area, middle = QRectF(7, top, _NAMES - 13, _ROW), Qt.AlignmentFlag.AlignVCenter
        painter.setFont(font(11, bold))
        painter.setPen(theme().colour("text"))
        painter.drawText(area, middle, painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, _NAMES - 32))
        painter.drawText(area, middle | Qt.AlignmentFlag.AlignRight, speed)
