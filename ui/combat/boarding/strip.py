"""The nine phases of a turn, each with the side that acts in it."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from desktop.rules.boarding.events import InitiativeRolled, RolesChosen, TurnBegan
from desktop.rules.boarding.world import Phase
from ui.combat.boarding.bridge import Bridge
from ui.combat.boarding.stage import BoardingStage
from ui.render.counters import draw_base
from ui.render.text import write
from ui.theme import theme
from ui.widgets import tooltip

_TURN, _ROW = 78, 20
_WORDS = "Initiative", "Move", "Cover", "Fire", "Move", "Cover", "Fire", "Melee", "Wounds"
_MOVERS = Phase.MOVER_MOVES, Phase.MOVER_FIRES, Phase.MOVER_COVERS
_COUNTER_MOVERS = Phase.COUNTER_COVERS, Phase.COUNTER_MOVES, Phase.COUNTER_FIRES


class PhaseStrip(QWidget):
    def __init__(self, bridge: Bridge, stage: BoardingStage) -> None:
        super().__init__()
        self._bridge, self._stage = bridge, stage
        self.setFixedHeight(2 * _ROW)
        self.setAccessibleName("Phase strip")
        bridge.changed.connect(self._refresh)
        stage.advanced.connect(self.update)

    @property
    def phase(self) -> Phase:
        return Phase(max(1, self._stage.time.impulse))

    def roles(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The movers and the counter-movers; neither while the acting is ahead of the view, or they are not chosen."""
        world, past = self._bridge.world, reversed(self._bridge.table.battle.events)
        last = next((e for e in past if isinstance(e, TurnBegan | InitiativeRolled | RolesChosen)), None)
        known = isinstance(last, RolesChosen) and self._stage.time.turn == world.time.turn
        return (world.movers, world.counter_movers) if known else ((), ())

    def summary(self) -> str:
        movers, others = self.roles()
        roles = f"    Mover: {', '.join(movers)}    Counter-mover: {', '.join(others)}" * bool(movers)
        return f"{self.phase.numeral}. {self.phase.title}{roles}"

    def _refresh(self) -> None:
        self.setAccessibleDescription(self.summary())
        self.update()

    def _cell(self, phase: Phase) -> QRectF:
        pitch = (self.width() - _TURN - 2) / len(Phase)
        return QRectF(_TURN + (phase - 1) * pitch, 2, pitch - 2, _ROW)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            under = (f"{p.numeral}. {p.title}" for p in Phase if self._cell(p).contains(QPointF(event.pos())))
            QToolTip.showText(event.globalPos(), tooltip(next(under, "")), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, scenario, (movers, others) = theme(), self._bridge.book.scenario, self.roles()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colours.colour("panel"))
            painter.drawRoundedRect(self.rect(), 5, 5)
            title = f"Turn {self._stage.time.turn} of {scenario.turn_limit}"
            write(painter, QRectF(3, 0, _TURN - 6, self.height()), title, colours.colour("text"), 11, True)
            for phase, word in zip(Phase, _WORDS, strict=True):
                cell, now = self._cell(phase), phase is self.phase
                painter.fillRect(cell, colours.colour("accent", 0.3) if now else colours.colour("raised", 0.55))
                for side in (movers if phase in _MOVERS else others if phase in _COUNTER_MOVERS else ())[:1]:
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(colours.side(scenario.colour_index(side)))
                    draw_base(painter, QPointF(cell.left() + 7, cell.center().y()), 4, scenario.colour_index(side))
                    cell.setLeft(cell.left() + 12)
                write(painter, cell, f"{phase.numeral} {word}", colours.colour("text" if now else "muted"), 11, now)
            below = QRectF(_TURN, _ROW + 2, self.width() - _TURN - 4, _ROW - 2)
            write(painter, below, self.summary(), colours.colour("muted"), 11)
