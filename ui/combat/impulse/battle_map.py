"""The map of an impulse battle: counters to select, ghosts to move to, and hexes to plot a course to."""

from collections import defaultdict
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPen

from desktop.rules.impulse.events import Moved
from desktop.rules.impulse.movement import Helm
from desktop.rules.impulse.orders import MoveDecision, SetCourse
from desktop.rules.impulse.standing_orders import takes_helm_orders
from desktop.rules.impulse.world import Manoeuvre, Seeker
from desktop.scenario.maps import ZONES
from desktop.space.hexes import Hex
from desktop.space.sight import blocker
from ui.combat.following import FollowingMap
from ui.combat.impulse import overlays
from ui.combat.impulse.bridge import Bridge
from ui.combat.impulse.effects import draw_effects
from ui.combat.impulse.fleet import courses_alongside
from ui.combat.impulse.forces import Forces
from ui.combat.impulse.overlays import Ghost
from ui.combat.impulse.stage import ImpulseStage
from ui.render.camera import centre_of, heading, length
from ui.render.look import Look
from ui.render.space import draw_space
from ui.render.text import tag, tag_area
from ui.theme import theme


class BattleMap(FollowingMap):
    move_wanted = Signal(object)

    def __init__(self, bridge: Bridge, stage: ImpulseStage) -> None:
        super().__init__(bridge.book.scenario.map, stage)
        self._field = bridge.book.map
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
        self.keep_up()

    # What is where

    @property
    def counter_radius(self) -> float:
        return max(12.0, self.camera.scale * 0.42)

    def counters(self) -> dict[str, QPointF]:
        """The pixel of each unit's counter. Units in one hex fan out."""
        stacks: dict[tuple[int, int], list[str]] = defaultdict(list)
        poses = self._stage.poses()
        for unit, pose in poses.items():
            stacks[round(pose.point.x() * 8), round(pose.point.y() * 8)].append(unit)
        pixels = {}
        for stack in stacks.values():
            spread = self.counter_radius * min(1.9, 0.5 + 0.25 * len(stack)) * (len(stack) > 1)
            for index, unit in enumerate(stack):
                pixels[unit] = (
                    self.camera.to_screen(poses[unit].point) + heading(270 + 360 * index / len(stack)) * spread
                )
        return pixels

    def ghosts(self) -> list[Ghost]:
        bridge, decision = self._bridge, self._bridge.decision
        if not isinstance(decision, MoveDecision) or decision.unit != bridge.commanded.id:
            return []
        ship = bridge.commanded
        return overlays.ghosts(
            self.camera, Helm(bridge.book, bridge.world, ship), ship, bridge.world.now, decision.options
        )

    def _thing_at(self, pixel: QPointF) -> Ghost | str | None:
        """The ghost, or the id of the unit, under a pixel."""
        things: list[tuple[float, Ghost | str]] = [
            (length(g.pixel - pixel) / (overlays.GHOST_RADIUS + 2), g) for g in self.ghosts()
        ]
        things += [(length(at - pixel) / self.counter_radius, unit) for unit, at in self.counters().items()]
        distance, thing = min(things, key=lambda pair: pair[0], default=(2, None))
        return thing if distance <= 1 else None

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

    def backdrop_key(self) -> object:
        return self._bridge.world.spent_mines, self._bridge.commanded.flight.level

    def draw_backdrop(self, painter: QPainter, look: Look) -> None:
        """Terrain that is well off the commanded unit's level is ghosted."""
        level, spent = self._bridge.commanded.flight.level, frozenset(self._bridge.world.spent_mines)
        look = replace(look, opacity=lambda low, high: 1 if low - 1 <= level <= high + 1 else 0.55, hidden=spent)
        draw_space(painter, self.camera, self.plan, look)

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
        draw_effects(painter, stage.beat, stage.progress, pixels, self.counter_radius, self.camera)
        if self._lasso is not None:
            painter.setPen(QPen(theme().colour("accent"), 1, Qt.PenStyle.DashLine))
            painter.setBrush(theme().colour("accent", 0.1))
            painter.drawRect(self._lasso.normalized())
        if not stage.beat and (text := self.caption(pointed)):
            area = tag_area(QPointF(), text)
            centre = QPointF(6 + area.width() / 2, self.height() - 14)
            tag(painter, centre, text, theme().colour("text"), theme().colour("raised", 0.92))

    def _draw_preview(self, painter: QPainter, forces: Forces) -> None:
        hex, course = self._preview
        if hex is not None:
            painter.setPen(QPen(theme().colour("text" if course else "danger", 0.7), 1.2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawPolygon(self.camera.outline(hex))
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
        body = blocker(ship.place, place, self._field.bodies)
        sight = f", hidden by {body.label}" if body else ""
        here = (area for area in self.plan.areas if area.kind not in ZONES and self.plan.grid.cell(hex) in area.cells)
        terrain = "".join(f"; {a.kind}" + f" at {a.low:+} to {a.high:+}" * bridge.book.altitude for a in here)
        return f"{where}: range {bridge.book.range(ship.place, place)} from {ship.name}{sight}{terrain}"
