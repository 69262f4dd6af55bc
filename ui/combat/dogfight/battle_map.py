"""The map of a dogfight: counters to pick, and a ghost to drag."""

from collections import defaultdict
from dataclasses import replace

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from desktop.rules.dogfight import events, terrain
from desktop.rules.dogfight.gunnery import shot_range
from desktop.space.plane import Pose, travel, within
from ui.combat.dogfight import words
from ui.combat.dogfight.bridge import Bridge
from ui.combat.dogfight.draft import Draft
from ui.combat.dogfight.effects import draw_effects
from ui.combat.dogfight.fan import Fan, draw_key
from ui.combat.dogfight.forces import TRAIL_MOVES, Forces
from ui.combat.dogfight.overlays import point_of
from ui.combat.dogfight.stage import DogfightStage, flown
from ui.combat.following import FollowingMap
from ui.preferences import is_on
from ui.render.camera import length
from ui.render.look import Look
from ui.render.space import draw_space
from ui.render.text import tag, tag_area
from ui.theme import theme

Key = Qt.Key
# While a ship acts, the camera keeps to it, to what lies ahead, and to what is within this range of its move.
NEARBY = 16


class BattleMap(FollowingMap):
    margin, closest_scale = 1.0, 22.0
    padding, edge_room = 44, 20

    def __init__(self, bridge: Bridge, stage: DogfightStage) -> None:
        super().__init__(bridge.book.scenario.map, stage)
        self._bridge, self._stage = bridge, stage
        self._trails: dict[str, list[list[Pose]]] = {}
        zones = (self.plan.area(goal.zone) for side in bridge.book.scenario.sides for goal in side.goals)
        self._goals = [Pose(*self.plan.grid.centre(zone.cells.middle)) for zone in zones if zone and zone.cells]
        self._fan: Fan | None = None
        # From the pointer to the middle of the ghost, while the ghost is held.
        self._grip: QPointF | None = None
        # What was in hand at the first click of a double click.
        self._clicked_on: object = None
        bridge.changed.connect(self._refresh)
        bridge.drafted.connect(self._redraft)

    def _refresh(self) -> None:
        moves: dict[str, list[events.Moved]] = defaultdict(list)
        for event in self._bridge.table.battle.events:
            if isinstance(event, events.Moved):
                moves[event.unit].append(event)
        book = self._bridge.book
        self._trails = {unit: [flown(book, move) for move in each[-TRAIL_MOVES:]] for unit, each in moves.items()}
        self._redraft()

    def _redraft(self) -> None:
        if (draft := self._bridge.draft) is None:
            self._fan = self._grip = None
        elif self._fan is None or self._fan.key != Fan.key_for(draft):
            self._fan = Fan(draft)
        # The map holds still under a drag.
        self.keep_up() if self._grip is None else self.update()

    # What is where

    def action_points(self) -> list[QPointF]:
        bridge, poses = self._bridge, self._stage.poses()
        actors = [getattr(event, role, None) for event in self._stage.beat for role in ("unit", "target")]
        ends = [event.end for event in self._stage.beat if isinstance(event, events.Moved)]
        if bridge.volley:
            ship, move = bridge.ship, bridge.draft.distances[-1] if bridge.draft else 0
            shown = [pose for pose in poses.values() if within(ship.pose, pose, NEARBY + 1.5 * move)]
            shown += [travel(ship.pose, 0, 0, 1.7 * move)]
            shown += [poses[shot.target] for shot in bridge.volley.open if shot.target == bridge.volley.target]
        elif bridge.table.busy:
            shown = [poses[unit] for unit in actors if unit in poses] + ends
            shown += [pose for pose in poses.values() if self.well_in_view(point_of(pose))]
        else:
            shown = [*poses.values(), *self._goals]
        shown = shown or list(poses.values()) or [ship.pose for ship in bridge.world.ships.values()]
        return [*map(point_of, shown), *(self._fan.corners if self._fan else ())]

    @property
    def counter_radius(self) -> float:
        return min(24.0, max(10.0, self.camera.scale * 0.62))

    def counters(self) -> dict[str, QPointF]:
        return {unit: self.camera.to_screen(point_of(pose)) for unit, pose in self._stage.poses().items()}

    def ghost(self) -> QPointF | None:
        draft = self._bridge.draft
        return self.camera.to_screen(point_of(draft.forecast.flight.end)) if draft else None

    def _on_ghost(self, pixel: QPointF) -> bool:
        return (ghost := self.ghost()) is not None and length(ghost - pixel) <= self.counter_radius + 2

    def _unit_at(self, pixel: QPointF) -> str | None:
        gap, unit = min(((length(at - pixel), unit) for unit, at in self.counters().items()), default=(0.0, None))
        return unit if gap <= self.counter_radius + 2 else None

    def _grabs(self, pixel: QPointF) -> bool:
        """Whether a press here takes hold of the ghost, and not of the map or another ship."""
        unit = self._unit_at(pixel)
        in_fan = self._fan is not None and self._fan.covers(self.camera.to_plane(pixel))
        return (
            self._bridge.draft is not None and (self._on_ghost(pixel) or in_fan) and unit in (None, self._bridge.acting)
        )

    # The mouse and the keys

    def _steer_to(self, pixel: QPointF) -> None:
        if draft := self._bridge.draft:
            point, before = self.camera.to_plane(pixel), draft.move
            draft.towards((point.x(), point.y()))
            if draft.move != before or self._bridge.intent != "fly":
                self._bridge.intend("fly")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        bridge, pixel, left = self._bridge, event.position(), event.button() == Qt.MouseButton.LeftButton
        if left and (unit := self._unit_at(pixel)) in bridge.able() and not self._on_ghost(pixel):
            # A ship may be dragged too, and its ghost comes with the pointer.
            self._grip = QPointF()
            bridge.select(unit or "")
        elif left and self._grabs(pixel) and (ghost := self.ghost()) is not None:
            self._grip = ghost - pixel if self._on_ghost(pixel) else QPointF()
            bridge.intend("fly") if self._on_ghost(pixel) else self._steer_to(pixel)
        else:
            super().mousePressEvent(event)
        self._clicked_on = bridge.volley

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is None:
            super().mouseMoveEvent(event)
        else:
            self.pointer = None
            self._steer_to(event.position() + self._grip)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip = None
        super().mouseReleaseEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        bridge, pixel = self._bridge, event.position()
        # Clicks that hurry the acting along must not give the order that follows it.
        if event.button() != Qt.MouseButton.LeftButton or not bridge.volley or bridge.volley is not self._clicked_on:
            super().mousePressEvent(event)
        elif (unit := self._unit_at(pixel)) and unit == bridge.volley.target:
            bridge.act("fire")
        elif self._grabs(pixel) and (unit is None or self._on_ghost(pixel)):
            bridge.act("fly")

    def clicked(self, pixel: QPointF) -> None:
        if self._bridge.table.busy:
            self._stage.skip()
        elif unit := self._unit_at(pixel):
            self._bridge.select(unit)
        else:
            self._steer_to(pixel)

    def pointer_moved(self) -> None:
        shape = Qt.CursorShape.ArrowCursor
        if self.pointer is not None and self._grabs(self.pointer):
            shape = Qt.CursorShape.OpenHandCursor if self._on_ghost(self.pointer) else Qt.CursorShape.CrossCursor
        elif self.pointer is not None and self._unit_at(self.pointer):
            shape = Qt.CursorShape.PointingHandCursor
        self.setCursor(shape)
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        bridge, key = self._bridge, event.key()
        if key in (Key.Key_Space, Key.Key_Return, Key.Key_Enter) and (bridge.table.busy or bridge.volley):
            if not event.isAutoRepeat():
                self._stage.skip() if bridge.table.busy else bridge.act(bridge.intent)
        elif bridge.draft and self._steer_by_key(bridge.draft, key):
            bridge.intend("fly")
        else:
            super().keyPressEvent(event)

    def _steer_by_key(self, draft: Draft, key: int) -> bool:
        path, way = (
            draft.move.path,
            1 if key in (Key.Key_Right, Key.Key_Up, Key.Key_E, Key.Key_W, Key.Key_PageUp) else -1,
        )
        if key in (Key.Key_Left, Key.Key_Right):
            draft.step_angle(way)
        elif key in (Key.Key_Up, Key.Key_Down):
            draft.set_distance(path.distance + way)
        elif key in (Key.Key_Q, Key.Key_E):
            draft.set_radius(path.radius + way)
        elif key in (Key.Key_PageUp, Key.Key_PageDown):
            draft.set_climb(path.climb + way)
        elif key in (Key.Key_W, Key.Key_S) and 0 <= (speed := draft.move.speed + way) < len(draft.book.levels):
            self._bridge.table.refused.emit(why) if (why := draft.speed_refusal(speed)) else draft.set_speed(speed)
        else:
            return False
        return True

    # Painting

    def backdrop_key(self) -> object:
        fan = self._fan.key if self._fan and is_on("fan") else None
        return self._bridge.world.spent_mines, self._bridge.focus.pose.level, fan

    def draw_backdrop(self, painter: QPainter, look: Look) -> None:
        """Terrain that is well off the ship's level is ghosted."""
        level, spent = self._bridge.focus.pose.level, frozenset(self._bridge.world.spent_mines)
        look = replace(look, opacity=lambda low, high: 1 if low - 1 <= level <= high + 1 else 0.55, hidden=spent)
        draw_space(painter, self.camera, self.plan, look)
        if self._fan and is_on("fan"):
            self._fan.draw(painter, self.camera)
            draw_key(painter, self.camera)

    def draw(self, painter: QPainter) -> None:
        forces = Forces(painter, self.camera, self._bridge, self._stage, self.counter_radius)
        forces.draw(self._trails)
        draw_effects(painter, self._stage, self._bridge.world, forces.pixels, self.counter_radius)
        if not self._stage.beat and (text := self.caption()):
            centre = QPointF(6 + tag_area(QPointF(), text).width() / 2, self.height() - 14)
            tag(painter, centre, text, theme().colour("text"), theme().colour("raised", 0.92))

    def caption(self) -> str:
        """The ruler: what the pointer is on, and the range and sight to it."""
        if self.pointer is None:
            return ""
        book, ship, point = self._bridge.book, self._bridge.focus, self.camera.to_plane(self.pointer)
        pose = Pose(point.x(), point.y(), ship.pose.level).rounded()
        where = book.map.spot_name(terrain.spot_at(pose))
        if other := self._bridge.world.ships.get(self._unit_at(self.pointer) or ""):
            pose, where = other.pose, f"{other.name}, {words.short_level(book, other.speed)}, {words.state(other)}"
        if not ship.active or other is ship:
            return where
        body = terrain.blocker(book, ship.pose, pose)
        areas = "".join(f"; {area.name or area.kind}" for area in terrain.areas_at(book, pose))
        sight = f", hidden by {body.label}" if body else ""
        return f"{where}: range {shot_range(book, ship.pose, pose)} from {ship.name}{sight}{areas}"
