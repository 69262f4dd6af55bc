"""The map of an impulse battle: counters to select, ghosts to move to, and hexes to plot a course to."""

from collections import defaultdict

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen

from desktop.rules.impulse.events import Moved
from desktop.rules.impulse.movement import Helm
from desktop.rules.impulse.orders import MoveDecision, SetCourse
from desktop.rules.impulse.standing_orders import takes_helm_orders
from desktop.rules.impulse.world import Manoeuvre, Seeker
from desktop.space.hexes import Hex
from ui.combat.hexes import marks
from ui.combat.hexes.effects import Effects
from ui.combat.hexes.hex_map import HexMap
from ui.combat.hexes.poses import Pose
from ui.combat.impulse import overlays
from ui.combat.impulse.bridge import Bridge
from ui.combat.impulse.effects import draw_effects
from ui.combat.impulse.fleet import courses_alongside
from ui.combat.impulse.forces import Forces
from ui.combat.impulse.overlays import Ghost
from ui.combat.impulse.stage import ImpulseStage
from ui.render.camera import centre_of
from ui.theme import theme

Key = Qt.Key


class BattleMap(HexMap):
    move_wanted = Signal(object)
    level_wanted = Signal(int)

    def __init__(self, bridge: Bridge, stage: ImpulseStage) -> None:
        super().__init__(bridge.book.map, stage, bridge.book.altitude)
        self._bridge, self._stage = bridge, stage
        self._trails: dict[str, list[Hex]] = {}
        self._preview: tuple[Hex | None, tuple[Manoeuvre, ...] | None] = (None, None)
        self._lasso: QRectF | None = None
        self._adding = False
        bridge.changed.connect(self._refresh)
        bridge.plot_changed.connect(lambda: self.update())

    def action_points(self) -> list[QPointF]:
        points = [pose.point for pose in self._stage.poses().values()]
        return points or [centre_of(self.plan.grid, ship.flight.hex) for ship in self._bridge.world.ships.values()]

    def _refresh(self) -> None:
        trails: dict[str, list[Hex]] = defaultdict(list)
        for event in self._bridge.table.battle.events:
            if isinstance(event, Moved):
                trails[event.unit].append(event.start.hex)
        self._trails, self._preview = trails, (None, None)
        if self.keyed_cell and self._bridge.table.busy:
            # The next course starts from wherever the unit is by then.
            self.drop_cursor()
        self.keep_up()
        if self.keyed_cell:
            self.pointer_moved()

    # What is where

    def poses(self) -> dict[str, Pose]:
        return self._stage.poses()

    def ghosts(self) -> list[Ghost]:
        bridge, decision = self._bridge, self._bridge.decision
        if not isinstance(decision, MoveDecision) or decision.unit != bridge.commanded.id:
            return []
        ship = bridge.commanded
        return overlays.ghosts(
            self.camera, Helm(bridge.book, bridge.world, ship), ship, bridge.world.now, decision.options
        )

    def _thing_at(self, pixel: QPointF) -> Ghost | str | None:
        return self.thing_at(pixel, self.ghosts())

    # The keys

    def cursor_start(self) -> QPointF:
        plot = self._bridge.plot
        written = plot.moves()[: len(plot.course)] if plot else []
        return self.camera.pixel(written[-1].after.hex if written else self._bridge.commanded.flight.hex)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        bridge, key = self._bridge, event.key()
        if key in (Key.Key_Home, Key.Key_End):
            unit = bridge.commanded if key == Key.Key_Home else bridge.target or bridge.commanded
            self.put_cursor(self.plan.grid.cell(unit.flight.hex))
        elif key in (Key.Key_PageUp, Key.Key_PageDown):
            self.level_wanted.emit(1 if key == Key.Key_PageUp else -1)
        elif key in (Key.Key_Return, Key.Key_Enter):
            self._adding = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            super().keyPressEvent(event)
            self._adding = False
        elif key == Key.Key_Escape:
            bridge.gunners.interrupt()
            self.drop_cursor()
            event.ignore()
        else:
            super().keyPressEvent(event)

    # The mouse

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._adding = bool(
            event.modifiers() & (Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier)
        )
        self._lasso = QRectF(event.position(), event.position()) if self._adding else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._lasso is None:
            super().mouseMoveEvent(event)
        else:
            self._lasso.setBottomRight(event.position())
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        lasso, self._lasso = None if self._lasso is None else self._lasso.normalized(), None
        if lasso is not None and lasso.width() + lasso.height() > self.counter_radius:
            self._bridge.select_many(unit for unit, pixel in self.counters().items() if lasso.contains(pixel))
        else:
            super().mouseReleaseEvent(event)
        self._adding = False

    def clicked(self, pixel: QPointF) -> None:
        bridge = self._bridge
        if bridge.table.busy:
            self._stage.skip()
        elif isinstance(thing := self._thing_at(pixel), Ghost):
            self.move_wanted.emit(thing.manoeuvre)
        elif thing:
            (bridge.toggle if self._adding else bridge.select)(thing)
        elif not self._adding:
            self._plot_to(self.plan.grid.hex(self.camera.cell_at(pixel)))

    def _plot_to(self, hex: Hex) -> None:
        bridge, ship, goal = self._bridge, self._bridge.commanded, self._bridge.destination(hex)
        if bridge.plot and (longer := bridge.plot.extended_to(goal)):
            bridge.show_plot(longer)
        elif bridge.plot and not bridge.plot.next_move():
            bridge.table.refused.emit("Every move of the turn is written. Step back, or raise the speed.")
        elif not bridge.course_refusal() and (course := bridge.course_to(hex)):
            bridge.table.give_all([SetCourse(ship.id, course), *courses_alongside(bridge, goal)], ship.side)
        elif bridge.plot or not bridge.course_refusal():
            bridge.table.refused.emit(f"No safe course takes {ship.name} to {self._field.name(goal)}.")
        elif (ship.delegated or ship.secrets.plotted) and takes_helm_orders(bridge.decision):
            bridge.table.refused.emit(bridge.course_refusal())

    def pointer_moved(self) -> None:
        free = self.pointer is not None and self._thing_at(self.pointer) is None
        hex = self.pointed_hex if free and not self._bridge.course_refusal() else None
        if hex != self._preview[0]:
            self._preview = hex, hex and self._bridge.course_to(hex)
        self.setCursor(Qt.CursorShape.CrossCursor if free else Qt.CursorShape.PointingHandCursor)
        self.update()

    # Painting

    def eye_level(self) -> int:
        return self._bridge.commanded.flight.level

    def gone(self) -> frozenset[str]:
        return frozenset(self._bridge.world.spent_mines)

    def draw(self, painter: QPainter) -> None:
        bridge, stage, pixels = self._bridge, self._stage, self.counters()
        forces = Forces(painter, self.camera, bridge, stage, pixels, self.counter_radius)
        forces.draw(self._trails, [ghost.pixel for ghost in self.ghosts()])
        if not stage.beat:
            forces.draw_plans()
            self._draw_preview(painter, forces)
        pointed = self._thing_at(self.pointer) if self.pointer is not None else None
        for ghost in self.ghosts():
            colour = theme().side(bridge.side_index(bridge.commanded))
            overlays.draw_ghost(painter, ghost, bridge.commanded, colour, ghost == pointed)
        draw_effects(Effects(painter, stage.progress, pixels, self.counter_radius), stage.beat, self.camera)
        if self._lasso is not None:
            painter.setPen(QPen(theme().colour("accent"), 1, Qt.PenStyle.DashLine))
            painter.setBrush(theme().colour("accent", 0.1))
            painter.drawRect(self._lasso.normalized())
        if not stage.beat:
            self.draw_caption(painter, self.caption(pointed))

    def _draw_preview(self, painter: QPainter, forces: Forces) -> None:
        hex, course = self._preview
        if hex is not None:
            marks.draw_pointed_hex(painter, self.camera, hex, bool(course))
        if course:
            forces.draw_course(self._bridge.commanded, course, theme().colour("text", 0.7))

    def caption(self, pointed: Ghost | str | None) -> str:
        """The ruler: what the pointer is on, and the range and sight to it."""
        bridge, ship = self._bridge, self._bridge.commanded
        if isinstance(pointed, Ghost):
            return f"{pointed.manoeuvre.capitalize()} to {self._field.name(pointed.after.place)}" + (
                f": {pointed.hazard}" * bool(pointed.hazard)
            )
        if (hex := self.pointed_hex) is None:
            return ""
        thing = bridge.world.target(pointed or "")
        place = thing.place if thing else bridge.destination(hex)
        where = self._field.name(place)
        if isinstance(thing, Seeker):
            where = f"{thing.name}, speed {thing.speed}, homing on {bridge.world.ships[thing.target].name}, {where}"
        elif thing:
            where = f"{thing.name}, {where}"
        if not ship.active or pointed == ship.id:
            return where
        beyond = self.sight_and_terrain(ship.place, place, hex)
        return f"{where}: range {bridge.book.range(ship.place, place)} from {ship.name}{beyond}"
