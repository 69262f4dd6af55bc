"""The turn's three phases and their steps, and who moves when."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from desktop.rules.power import orders
from desktop.rules.power.allocation import points_in_phase
from desktop.rules.power.world import PHASES, Ship
from ui.combat.power.bridge import Bridge
from ui.combat.power.stage import PowerStage
from ui.render.counters import draw_base
from ui.render.text import font, write
from ui.theme import faded, theme

STEPS = "Sensors", "Move", "Fire", "Repair"
_ASKED = {orders.SensorDecision: 0, orders.MoveDecision: 1, orders.FireDecision: 2, orders.RepairDecision: 3}
_ACTED = {"sensors": 0, "move": 1, "fire": 2, "damage": 2, "blast": 2, "repair": 3}
_ROW, _TURN, _WIDEST_MOVER = 17, 92, 120


def _brief(ship: Ship) -> str:
    """A bought ship is named for its design: “Mote Gunboat 2” is “Mote 2”."""
    design = ship.design.name
    return design.partition(" ")[0] + ship.name.removeprefix(design) if ship.name.startswith(design) else ship.name


class PhaseStrip(QWidget):
    def __init__(self, bridge: Bridge, stage: PowerStage) -> None:
        super().__init__()
        self._bridge, self._stage = bridge, stage
        self.setFixedHeight(3 * _ROW + 5)
        self.setAccessibleName("Phase strip")
        bridge.changed.connect(self._refresh)
        stage.advanced.connect(self.update)

    @property
    def step(self) -> int | None:
        """Which of `STEPS` is under way, where that can be told."""
        if beat := self._stage.beat:
            return _ACTED.get(self._stage.kind(beat[0]))
        pending = self._bridge.table.battle.pending()
        return _ASKED.get(type(pending)) if pending else None

    def _refresh(self) -> None:
        time, step = self._bridge.world.time, "" if self.step is None else STEPS[self.step]
        self.setAccessibleDescription(
            f"Turn {time.turn}, {f'phase {time.impulse} {step}' if time.impulse else 'power'}"
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        time, step, colours = self._stage.time, self.step, theme()
        width = (self.width() - _TURN - 2) / PHASES
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colours.colour("panel"))
            painter.drawRoundedRect(self.rect(), 5, 5)
            title = f"Turn {time.turn} of {self._bridge.book.scenario.turn_limit}"
            write(painter, QRectF(2, 1, _TURN - 6, _ROW), title, colours.colour("text"), 11, True)
            self._cell(painter, QRectF(3, _ROW + 1, _TURN - 9, _ROW - 1), "Power", not time.impulse)
            for phase in range(1, PHASES + 1):
                left, now, pitch = _TURN + (phase - 1) * width, phase == time.impulse, (width - 5) / len(STEPS)
                ink = colours.colour("text" if now else "muted")
                write(painter, QRectF(left, 1, width - 5, _ROW), f"Phase {phase}", ink, 11, now)
                for index, name in enumerate(STEPS):
                    cell = QRectF(left + index * pitch, _ROW + 1, pitch - 1, _ROW - 1)
                    self._cell(painter, cell, name, now and index == step)
            self._draw_order(painter, QRectF(0, 2 * _ROW + 3, self.width() - 4, _ROW))

    def _cell(self, painter: QPainter, area: QRectF, text: str, now: bool) -> None:
        painter.fillRect(area, theme().colour("accent") if now else theme().colour("raised", 0.7))
        write(painter, area.adjusted(1, 0, -1, 0), text, theme().colour("on_accent" if now else "muted"), 10, now)

    def _draw_order(self, painter: QPainter, area: QRectF) -> None:
        """Each ship with its points in this phase. Those that have moved are faint."""
        world, time, muted = self._bridge.world, self._stage.time, theme().colour("muted")
        if not (time.impulse and time.turn == world.time.turn and world.order):
            write(painter, area, "The ship with more movement points moves later.", muted, 11)
            return
        ships = [ship for ship in map(world.ships.__getitem__, world.order) if ship.active]
        write(painter, QRectF(2, area.top(), _TURN - 6, _ROW), "Moves, in order", muted, 10)
        pitch = min(_WIDEST_MOVER, (area.width() - _TURN) / max(1, len(ships)))
        for index, ship in enumerate(ships):
            points, side = points_in_phase(ship.points, time.impulse), self._bridge.side_index(ship)
            done = not points or (time == world.time and world.order.index(ship.id) < world.moved)
            now = self._bridge.plot is not None and self._bridge.plot.ship.id == ship.id
            cell = QRectF(_TURN + index * pitch, area.top(), pitch - 2, _ROW - 1)
            if now:
                painter.fillRect(cell, theme().colour("accent", 0.3))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(theme().side(side), 0.35 if done else 1))
            draw_base(painter, QPointF(cell.left() + 7, cell.center().y()), 3.6, side)
            painter.setFont(font(10, now))
            painter.setPen(muted if done else theme().colour("text"))
            name = painter.fontMetrics().elidedText(_brief(ship), Qt.TextElideMode.ElideMiddle, int(pitch) - 31)
            text = f"{name}: {points}" if pitch > 55 else str(points) * (pitch > 22)
            painter.drawText(cell.adjusted(14, 0, 2, 0), Qt.AlignmentFlag.AlignVCenter, text)
