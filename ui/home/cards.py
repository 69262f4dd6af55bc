"""The cards of the home screen."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QFrame, QWidget

from desktop.battle.records import HUMAN
from desktop.database.battles import BattleSummary
from desktop.scenario.maps import Map
from desktop.scenario.scenario import Setup
from ui.render.camera import Camera, extent
from ui.render.forces import draw_forces
from ui.render.look import Look
from ui.render.space import draw_body, draw_space
from ui.render.terrain import draw_areas
from ui.theme import theme
from ui.widgets import button, column, label, row


class Card(QFrame):
    chosen = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setProperty("clickable", True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(name)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            self.chosen.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.chosen.emit()
        else:
            super().keyPressEvent(event)


class Thumbnail(QWidget):
    def __init__(self, setup: Setup, height: int = 150) -> None:
        super().__init__()
        self._setup = setup
        self.setFixedHeight(height)

    def paintEvent(self, event: QPaintEvent) -> None:
        setup, plan = self._setup, self._setup.scenario.map
        points = [QPointF(*plan.point(unit.at)) for _, unit in setup.scenario.placements()]
        area = QPolygonF(points).boundingRect().adjusted(-4, -4, 4, 4) if points[1:] else extent(plan)
        camera = Camera(self.width(), self.height(), grid=plan.grid).showing(area, largest=8.9)
        corners = QPainterPath()
        corners.addRoundedRect(QRectF(self.rect()), 5, 5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipPath(corners)
            # A sketch, not a chart: a grid large enough to see, and no edges.
            look = Look(theme())
            draw_space(painter, replace(camera, scale=22), Map(grid=plan.grid, floating=True, grid_spacing=1), look)
            draw_areas(painter, camera, plan, look)
            for body in plan.bodies:
                radius = max(5, float(body.radius) * camera.scale * 1.5)
                draw_body(painter, camera.to_screen(QPointF(*plan.point(body.at))), radius, body.kind)
            draw_forces(painter, camera, setup, look, names=False)


class ScenarioCard(Card):
    def __init__(self, setup: Setup) -> None:
        scenario = setup.scenario
        super().__init__(scenario.name)
        self.scenario_id = scenario.id
        forces = " against ".join(str(len(side.units)) for side in scenario.sides)
        facts = " · ".join((forces, f"{scenario.turn_limit} turns", *scenario.options))
        words = label(scenario.name, "heading"), label(scenario.summary), None, label(facts, "muted")
        self.setLayout(column(Thumbnail(setup), *words, margin=9, spacing=5))


class BattleCard(Card):
    deleted = Signal()

    def __init__(self, battle: BattleSummary) -> None:
        super().__init__(battle.name)
        humans = [side for side, player in battle.players.items() if player == HUMAN]
        who = "Hot seat" if humans[1:] else f"You are {humans[0]}" if humans else "Computer captains"
        stage = f"impulse {battle.time.impulse}" if battle.time.impulse else "start"
        state = battle.result or f"Turn {battle.time.turn}, {stage}"
        when = battle.played_at.astimezone().strftime("%d %b %Y, %H:%M")
        words = column(label(battle.name, "heading"), label(state), label(f"{who} · {when}", "muted"), spacing=2)
        self.delete_button = button("✕", self.deleted.emit, "compact", "Delete this battle")
        self.delete_button.setAccessibleName(f"Delete {battle.name}")
        self.delete_button.setFixedWidth(28)
        self.setLayout(row(words, column(self.delete_button, None), margin=10))
