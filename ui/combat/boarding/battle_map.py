"""The deck in battle: characters to pick or drag, floor to send them to, and enemies to aim at."""

from dataclasses import replace
from math import dist

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QApplication

from desktop.rules.boarding.world import Phase, World
from desktop.scenario.deck_things import DoorState
from desktop.scenario.ruler import deck_sight
from desktop.space.grid import Point
from ui.combat.boarding import figures
from ui.combat.boarding.bridge import Bridge
from ui.combat.boarding.effects import draw_effects
from ui.combat.boarding.plans import facing_plan
from ui.combat.boarding.stage import BoardingStage
from ui.combat.following import FollowingMap
from ui.preferences import is_on
from ui.render.camera import Camera, extent, length
from ui.render.deck import draw_door, draw_fittings, draw_vehicle, pixel
from ui.render.look import Look
from ui.render.space import draw_space, draw_things
from ui.render.text import tag, tag_area
from ui.theme import theme

Key, Button = Qt.Key, Qt.MouseButton
_ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, -1), Key.Key_Down: (0, 1)}
_ADDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier
# In metres: what the pointer's place is rounded to, and how far round the chosen the camera looks as they move.
_STEP, _AHEAD = 0.25, 10


def door_state(world: World, door: str) -> DoorState:
    return "open" if door in world.open_doors else "locked" if door in world.locked_doors else "shut"


class BattleMap(FollowingMap):
    margin, closest_scale = 1.5, 30.0
    padding, edge_room = 6, 8

    def __init__(self, bridge: Bridge, stage: BoardingStage) -> None:
        super().__init__(bridge.book.map, stage)
        self._bridge, self._stage = bridge, stage
        # Where the left button went down and on whom, and whether it has since been dragged.
        self._held: tuple[QPointF, str | None] | None = None
        self._dragged = False
        # The keyboard's place on the deck.
        self._cursor: Point | None = None
        self._chosen: list[str] = []
        bridge.changed.connect(self._refresh)
        bridge.drafted.connect(self.update)

    def _refresh(self) -> None:
        bridge = self._bridge
        others, self._chosen = bridge.chosen != self._chosen, bridge.chosen
        if not bridge.able:
            self._held = None
        if self._cursor and (others or not bridge.able):
            # The arrows start again from whoever is now in hand, and Enter does not go to a place that is not shown.
            self._cursor = self.pointer = None
        # The map holds still under a drag.
        self.keep_up() if self._held is None else self.update()

    # What is where

    def action_points(self) -> list[QPointF]:
        world = self._stage.world()
        shown = list(world.active()) or list(world.units.values())
        if self._stage.time.impulse == Phase.MELEE:
            # Those who are toe to toe can be told apart only from close by.
            shown = [unit for unit in shown if self._bridge.scene.contacts(unit)] or shown
        points = [QPointF(*unit.at) for unit in shown]
        for unit in self._bridge.party if self._bridge.moving else ():
            room = QRectF(unit.at[0] - _AHEAD, unit.at[1] - _AHEAD, 2 * _AHEAD, 2 * _AHEAD)
            room = room if self.plan.floating else room.intersected(extent(self.plan).adjusted(1, 1, -1, -1))
            points += [room.topLeft(), room.bottomRight()]
        return points

    @property
    def counter_radius(self) -> float:
        return max(7.0, self.camera.scale * 0.36)

    def counters(self) -> dict[str, QPointF]:
        return figures.pixels_of(self.camera, self._stage.world(), self.counter_radius)

    def _unit_at(self, at: QPointF) -> str | None:
        """One who stands comes before one who has fallen."""
        units, reach = self._bridge.world.units, self.counter_radius + 2
        near = ((not units[unit].active, length(place - at), unit) for unit, place in self.counters().items())
        return next((unit for _, gap, unit in sorted(near) if gap <= reach), None)

    def _point_at(self, at: QPointF) -> Point:
        plane = self.camera.to_plane(at)
        return round(plane.x() / _STEP) * _STEP, round(plane.y() / _STEP) * _STEP

    def _goal_at(self, at: QPointF) -> Point | None:
        """Where a click here would send the chosen: nowhere on a friend, and up to an enemy."""
        unit = self._bridge.world.units.get(self._unit_at(at) or "")
        if unit is None or not unit.active or (self._held and self._dragged and not self._bridge.is_foe(unit.id)):
            return self._point_at(at)
        return unit.at if self._bridge.is_foe(unit.id) else None

    # The mouse and the keys

    def mousePressEvent(self, event: QMouseEvent) -> None:
        bridge, at = self._bridge, event.position()
        if self._held:
            self._held = None
            bridge.point_at(None)
        elif event.button() == Button.LeftButton and bridge.able:
            unit = self._unit_at(at)
            self._held, self._dragged = (at, unit if unit in bridge.able else None), False
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Clicks that hurry the acting along must not give the order that follows it."""
        if event.button() == Button.LeftButton and (unit := self._unit_at(event.position())) in self._bridge.able:
            self._bridge.choose(self._bridge.squad(unit or ""), unit)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._cursor = None
        if self._held is None:
            super().mouseMoveEvent(event)
            return
        (start, unit), self.pointer = self._held, event.position()
        if not self._dragged and (self.pointer - start).manhattanLength() >= QApplication.startDragDistance():
            self._dragged = True
            if unit and unit not in self._bridge.chosen:
                self._bridge.select(unit)
        self.pointer_moved()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        bridge, at, adding = self._bridge, event.position(), bool(event.modifiers() & _ADDING)
        if self._held is None:
            if event.button() == Button.RightButton and self._pressed is not None and not self._dragging:
                self.face(at)
            super().mouseReleaseEvent(event)
            return
        (start, unit), goal, self._held = self._held, self._goal_at(at), None
        if not self._dragged:
            self.clicked(at, adding)
        elif unit is None:
            box = QRectF(start, at).normalized()
            bridge.choose(
                [*bridge.chosen * adding, *(u for u, place in self.counters().items() if box.contains(place))]
            )
        elif bridge.moving:
            bridge.point_at(goal)
            bridge.carry_out(bridge.plan)
        elif (target := self._unit_at(at)) and bridge.is_foe(target):
            bridge.aim_at(target)

    def clicked(self, pixel: QPointF, adding: bool = False) -> None:
        bridge = self._bridge
        if bridge.table.busy:
            self._stage.skip()
        elif bridge.moving and (goal := self._goal_at(pixel)):
            bridge.point_at(goal)
            bridge.carry_out(bridge.plan)
        elif unit := self._unit_at(pixel):
            bridge.select(unit, adding)

    def face(self, at: QPointF | None = None) -> None:
        bridge, at = self._bridge, self.pointer if at is None else at
        if at is not None:
            bridge.carry_out(facing_plan(bridge.book, bridge.world, bridge.party, self._point_at(at)))

    def pointer_moved(self) -> None:
        boxing = self._held and self._dragged and self._held[1] is None
        self._bridge.point_at(None if self.pointer is None or boxing else self._goal_at(self.pointer))
        on_a_unit = self.pointer is not None and self._unit_at(self.pointer)
        self.setCursor(Qt.CursorShape.PointingHandCursor if on_a_unit else Qt.CursorShape.ArrowCursor)
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        bridge, key = self._bridge, event.key()
        if key in (Key.Key_Space, Key.Key_Return, Key.Key_Enter):
            if event.isAutoRepeat():
                return
            if bridge.table.busy:
                self._stage.skip()
            elif key == Key.Key_Space or (bridge.attacking and self._cursor is None):
                bridge.finish()
            elif self.pointer is not None and (self._cursor or bridge.plan):
                self.clicked(self.pointer, bool(event.modifiers() & _ADDING))
        elif way := _ARROWS.get(Key(key)):
            self._move_cursor(way, 4 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 0.5)
        elif key == Key.Key_Escape and (self._held or self._cursor):
            self._held = self._cursor = self.pointer = None
            self.pointer_moved()
        else:
            super().keyPressEvent(event)

    def _move_cursor(self, way: tuple[int, int], metres: float) -> None:
        x, y = self._cursor or self._bridge.focus.at
        self._put_cursor((x + way[0] * metres, y + way[1] * metres))

    def point_to_next(self, enemies: bool, step: int = 1) -> None:
        """An enemy, or else a door or a vehicle, from the nearest outwards."""
        bridge, unit = self._bridge, self._bridge.focus
        things = [door.at[:2] for door in self.plan.doors]
        things += [each.at[:2] for each in bridge.world.vehicles if each.id != unit.riding]
        places = [foe.at for foe in bridge.scene.foes(unit)] if enemies else things
        places = sorted(set(places), key=lambda place: (dist(unit.at, place), place))
        if places:
            now = places.index(self._cursor) if self._cursor and self._cursor in places else -(step > 0)
            self.setFocus()
            self._put_cursor(places[(now + step) % len(places)])

    def look(self, camera: Camera) -> None:
        super().look(camera)
        if self._cursor:
            self.pointer = pixel(camera, self._cursor)

    def _put_cursor(self, point: Point) -> None:
        self._cursor = point
        if not self.camera.sees(pixel(self.camera, self._cursor), -10):
            self.look(replace(self.camera, x=self._cursor[0], y=self._cursor[1]))
            self.moved_by_hand()
        self.pointer = pixel(self.camera, self._cursor)
        self.pointer_moved()

    # Painting

    def _eye(self) -> Point | None:
        focus = self._bridge.focus
        return focus.at if is_on("deck sight") and focus.active and not self._bridge.table.busy else None

    def backdrop_key(self) -> object:
        return (eye := self._eye()), eye and self._bridge.scene.deck

    def draw_backdrop(self, painter: QPainter, look: Look) -> None:
        moving = frozenset(thing.id for thing in self.plan.doors) | {each.id for each in self.plan.vehicles}
        # The rooms' names go on last, or the shadows would dim them.
        look = replace(look, hidden=moving | {each.id for each in self.plan.labels})
        draw_space(painter, self.camera, self.plan, look)
        if eye := self._eye():
            figures.draw_shadows(painter, self.camera, self._bridge.scene.deck, eye)
            draw_fittings(painter, self.camera, self.plan, look)
        draw_things(painter, self.camera, self.plan, replace(look, hidden=moving))

    def draw(self, painter: QPainter) -> None:
        bridge, world, radius, colours = self._bridge, self._stage.world(), self.counter_radius, theme()
        pixels = figures.pixels_of(self.camera, world, radius)
        for door in self.plan.doors:
            draw_door(painter, self.camera, door, door_state(world, door.id), colours)
        for vehicle in world.vehicles:
            draw_vehicle(painter, self.camera, vehicle, colours)
        for unit in sorted(map(world.units.__getitem__, pixels), key=lambda unit: unit.active):
            figures.draw_fighter(painter, pixels[unit.id], radius, unit, bridge.colour_of(unit))
        for each in bridge.able:
            chosen = each in bridge.chosen
            ink = colours.colour("accent", 1 if chosen else 0.55)
            figures.draw_ring(painter, pixels[each], radius + 3, ink, not chosen)
        figures.draw_names(painter, self.camera, bridge, world, pixels, radius)
        if bridge.attacking:
            figures.draw_attacks(painter, bridge, pixels, radius)
        if bridge.plan:
            figures.draw_plan(painter, self.camera, bridge, bridge.plan, radius)
        draw_effects(painter, self._stage, world, pixels, radius)
        self._draw_pointer(painter)

    def _draw_pointer(self, painter: QPainter) -> None:
        if self.pointer is None or self._stage.beat:
            return
        colours = theme()
        if self._cursor:
            figures.draw_ring(painter, self.pointer, 5, colours.colour("text"))
        if self._held and self._dragged and self._held[1] is None:
            painter.setPen(QPen(colours.colour("accent"), 1, Qt.PenStyle.DashLine))
            painter.setBrush(colours.colour("accent", 0.12))
            painter.drawRect(QRectF(self._held[0], self.pointer))
        if text := self.caption():
            centre = QPointF(6 + tag_area(QPointF(), text).width() / 2, self.height() - 14)
            tag(painter, centre, text, colours.colour("text"), colours.colour("raised", 0.92))

    def caption(self) -> str:
        """The ruler: what the pointer is on, and the range, sight and cover from the character in hand."""
        if self.pointer is None:
            return ""
        bridge, eye = self._bridge, self._bridge.focus
        point, what = self._point_at(self.pointer), ""
        if other := bridge.world.units.get(self._unit_at(self.pointer) or ""):
            state = other.stance if other.able else other.state
            point, what = other.at, f"{other.name}, {state}, {other.left} of {other.trooper.damage_factor}"
        elif doors := bridge.scene.deck.doors_near(point, 0.4):
            return f"{doors[0].label}: {door_state(bridge.world, doors[0].id)}"
        if not eye.active or other is eye:
            return what
        sight = deck_sight(bridge.scene.deck, eye.at, point)[1]
        return f"{what}{': ' * bool(what)}{dist(eye.at, point):.1f} m from {eye.name}, {sight}"
