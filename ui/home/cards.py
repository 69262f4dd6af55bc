"""The cards of the home screen."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QFrame, QWidget

from desktop.battle.records import HUMAN
from desktop.battle.rule_set import COMPANION_TITLE
from desktop.database.battles import BattleSummary
from desktop.scenario.maps import Map
from desktop.scenario.scenario import Scenario, Setup
from ui.render.camera import Camera, extent
from ui.render.forces import draw_forces
from ui.render.look import Look
from ui.render.space import draw_body, draw_space
from ui.render.terrain import draw_areas
from ui.theme import theme
from ui.widgets import button, column, label, named, row


class Card(QFrame):
    chosen = Signal()
    deleted = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setProperty("clickable", True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(name)
        self.delete_button = named(button("✕", self.deleted.emit, "compact", "Delete"), f"Delete {name}")
        self.delete_button.setFixedWidth(28)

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
            look = Look(theme(), names=False)
            draw_space(painter, replace(camera, scale=22), Map(grid=plan.grid, floating=True, grid_spacing=1), look)
            draw_areas(painter, camera, plan, look)
            for body in plan.bodies:
                radius = max(5, float(body.radius) * camera.scale * 1.5)
                draw_body(painter, camera.to_screen(QPointF(*plan.point(body.at))), radius, body.kind)
            draw_forces(painter, camera, setup, look)


class DocumentCard(Card):
    """A scenario or a map."""

    edited = Signal()

    def __init__(self, document_id: str, name: str, picture: Thumbnail, about: str, facts: str, stock: bool) -> None:
        super().__init__(name)
        self.document_id = document_id
        self.edit_button = button("Edit a copy" if stock else "Edit", self.edited.emit, "compact")
        # Hidden and not left out: a widget with no parent is freed by whichever thread next collects garbage.
        footing = row(label(facts, "muted"), self.edit_button, self.delete_button)
        if stock:
            self.delete_button.hide()
        footing.setStretch(0, 100)
        self.setLayout(column(picture, label(name, "heading"), label(about), None, footing, margin=9, spacing=4))


def scenario_card(setup: Setup, stock: bool) -> DocumentCard:
    scenario = setup.scenario
    teams: dict[str, list[str]] = {}
    for side in scenario.sides:
        teams.setdefault(side.team, []).append(f"{side.budget} points" if side.budget else str(len(side.units)))
    forces = " v ".join(map("+".join, teams.values()))
    facts = " · ".join((forces, f"{scenario.turn_limit} turns", *["altitude"] * ("altitude" in scenario.options)))
    return DocumentCard(scenario.id, scenario.name, Thumbnail(setup, 136), scenario.summary, facts, stock)


def map_card(plan: Map) -> DocumentCard:
    picture = Thumbnail(Setup(Scenario("", "", "", plan, (), 1), {}, {}), 110)
    facts = f"{plan.columns} × {plan.rows} {'hexes' if plan.kind == 'hex' else plan.unit}"
    return DocumentCard(plan.id, plan.name, picture, "", facts, stock=False)


class BattleCard(Card):
    def __init__(self, battle: BattleSummary) -> None:
        super().__init__(battle.name)
        humans = [side for side, player in battle.players.items() if player == HUMAN]
        who = "Hot seat" if humans[1:] else f"You are {humans[0]}" if humans else "Computer captains"
        who = "At the table" if battle.name.startswith(COMPANION_TITLE) else who
        stage = f"impulse {battle.time.impulse}" if battle.time.impulse else "start"
        state = battle.result or f"Turn {battle.time.turn}, {stage}"
        when = battle.played_at.astimezone().strftime("%d %b %Y, %H:%M")
        words = column(label(battle.name, "heading"), label(state), label(f"{who} · {when}", "muted"), spacing=2)
        self.setLayout(row(words, column(self.delete_button, None), margin=10))
