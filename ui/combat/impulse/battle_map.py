"""The map of an impulse battle: counters to select, ghosts to move to, and hexes to plot a course to."""

from collections import defaultdict
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF, QResizeEvent

from desktop.rules.impulse.events import Moved
from desktop.rules.impulse.movement import Helm, move_rank, moves_at, planned_flight
from desktop.rules.impulse.orders import MoveDecision, SetCourse
from desktop.rules.impulse.waypoints import waypoints_left
from desktop.rules.impulse.world import Manoeuvre, Ship, Status
from desktop.scenario.maps import ZONES
from desktop.space.hexes import Hex
from desktop.space.sight import blocker
from ui.combat.impulse import overlays
from ui.combat.impulse.bridge import Bridge
from ui.combat.impulse.effects import draw_effects
from ui.combat.impulse.overlays import Ghost
from ui.combat.impulse.stage import Pose, Stage
from ui.map.canvas import MapCanvas
from ui.preferences import is_on
from ui.render.camera import Camera, centre_of, heading, length
from ui.render.counters import draw_counter, draw_hull, draw_shields
from ui.render.forces import draw_route
from ui.render.look import Look
from ui.render.space import draw_space
from ui.render.text import level_text, tag, tag_area
from ui.theme import faded, theme

TRAIL_STEPS = 20
_MARGIN_HEXES, _CLOSEST_SCALE = 5, 40


class BattleMap(MapCanvas):
    move_wanted = Signal(object)
    following_changed = Signal(bool)

    def __init__(self, bridge: Bridge, stage: Stage) -> None:
        super().__init__(bridge.book.scenario.map)
        self._field = bridge.book.map
        self._bridge, self._stage = bridge, stage
        self._following = True
        self._trails: dict[str, list[Hex]] = {}
        self._preview: tuple[Hex | None, tuple[Manoeuvre, ...] | None] = (None, None)
        self._glide_ends = self.camera, self.camera
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=260)
        self._glide.valueChanged.connect(self._glide_on)
        self.setSizePolicy(self.sizePolicy().Policy.Expanding, self.sizePolicy().Policy.Expanding)
        bridge.changed.connect(self._refresh)
        stage.advanced.connect(self._follow_the_acting)

    # The camera

    def follow(self, on: bool = True) -> None:
        self._following = on
        self.following_changed.emit(on)
        self._frame(force=True)

    def moved_by_hand(self) -> None:
        self._glide.stop()
        self._following = False
        self.following_changed.emit(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._glide.stop()
        if self._following:
            self.look(self._framing())

    def _framing(self) -> Camera:
        points = [pose.point for pose in self._stage.poses().values()]
        points = points or [centre_of(self.plan.grid, ship.flight.hex) for ship in self._bridge.world.ships.values()]
        area = (
            QPolygonF(points)
            .boundingRect()
            .adjusted(-_MARGIN_HEXES, -_MARGIN_HEXES * 0.8, _MARGIN_HEXES, _MARGIN_HEXES * 0.8)
        )
        return self.camera.showing(area, _CLOSEST_SCALE)

    def _frame(self, force: bool = False) -> None:
        """Move the camera only when it must, since a map that keeps shifting is hard to click on."""
        if not self._following or self._glide.state() == QVariantAnimation.State.Running:
            return
        wanted, inside = self._framing(), self.camera.frame.adjusted(45, 45, -45, -45)
        in_view = all(inside.contains(self.camera.to_screen(pose.point)) for pose in self._stage.poses().values())
        if force or not in_view or (wanted.scale > 1.35 * self.camera.scale and not self._stage.beat):
            if is_on("animate"):
                self._glide_ends = self.camera, wanted
                self._glide.start()
            else:
                self.look(wanted)

    def _glide_on(self, share: float) -> None:
        self.look(self._glide_ends[0].towards(self._glide_ends[1], share * (2 - share)))

    def _follow_the_acting(self) -> None:
        self._frame()
        self.update()

    def _refresh(self) -> None:
        trails: dict[str, list[Hex]] = defaultdict(list)
        for event in self._bridge.table.battle.events:
            if isinstance(event, Moved):
                trails[event.unit].append(event.start.hex)
        self._trails, self._preview = trails, (None, None)
        self._follow_the_acting()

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
            spread = self.counter_radius * (0.5 + 0.25 * len(stack)) * (len(stack) > 1)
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

    def clicked(self, pixel: QPointF) -> None:
        bridge = self._bridge
        if bridge.table.busy:
            self._stage.skip()
        elif isinstance(thing := self._thing_at(pixel), Ghost):
            self.move_wanted.emit(thing.manoeuvre)
        elif thing:
            bridge.select(thing)
        elif not bridge.helm_refusal():
            hex, ship = self.plan.grid.hex(self.camera.cell_at(pixel)), bridge.commanded
            if course := bridge.course_to(hex):
                bridge.table.give(SetCourse(ship.id, course), ship.side)
            else:
                bridge.table.refused.emit(
                    f"No safe course takes {ship.name} to {self._field.name(bridge.destination(hex))}."
                )

    def pointer_moved(self) -> None:
        free = self.pointer is not None and self._thing_at(self.pointer) is None
        hex = self.pointed_hex if free and not self._bridge.helm_refusal() else None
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
        ships, still, poses = bridge.world.ships, not stage.beat, stage.poses()
        if still and is_on("arcs") and ships[bridge.selected].active:
            shown = ships[bridge.selected]
            overlays.draw_arcs(painter, self.camera, shown, self._field, theme().side(bridge.side_index(shown)))
        for ship in ships.values():
            if ship.id in pixels:
                self._draw_trail(painter, ship, pixels[ship.id])
            elif ship.status is not Status.DISENGAGED:
                self._draw_absent(painter, ship)
        for unit in sorted(pixels, key=lambda unit: unit == bridge.selected):
            self._draw_unit(painter, ships[unit], pixels[unit], poses[unit])
        self._draw_names(painter, pixels, poses)
        if still:
            self._draw_plans(painter)
        pointed = self._thing_at(self.pointer) if self.pointer is not None else None
        for ghost in self.ghosts():
            colour = theme().side(bridge.side_index(bridge.commanded))
            overlays.draw_ghost(painter, ghost, bridge.commanded, colour, ghost == pointed)
        draw_effects(painter, stage.beat, stage.progress, pixels, self.counter_radius)
        if still and (text := self.caption(pointed)):
            area = tag_area(QPointF(), text)
            centre = QPointF(6 + area.width() / 2, self.height() - 14)
            tag(painter, centre, text, theme().colour("text"), theme().colour("raised", 0.92))

    def caption(self, pointed: Ghost | str | None) -> str:
        """The ruler: what the pointer is on, and the range and sight to it."""
        bridge, ship = self._bridge, self._bridge.commanded
        if isinstance(pointed, Ghost):
            return f"{pointed.manoeuvre.capitalize()} to {self._field.name(pointed.after.place)}" + (
                f": {pointed.hazard}" * bool(pointed.hazard)
            )
        if (hex := self.pointed_hex) is None:
            return ""
        place = bridge.world.ships[pointed].place if pointed else bridge.destination(hex)
        if not ship.active or pointed == ship.id:
            return self._field.name(place)
        body = blocker(ship.place, place, self._field.bodies)
        sight = f", hidden by {body.label}" if body else ""
        here = (area for area in self.plan.areas if area.kind not in ZONES and self.plan.grid.cell(hex) in area.cells)
        terrain = "".join(f"; {a.kind}" + f" at {a.low:+} to {a.high:+}" * bridge.book.altitude for a in here)
        return (
            f"{self._field.name(place)}: range {bridge.book.range(ship.place, place)} from {ship.name}{sight}{terrain}"
        )

    def _draw_trail(self, painter: QPainter, ship: Ship, pixel: QPointF) -> None:
        acted = [
            move.start.hex
            for move in (*self._stage.moves, *self._stage.beat)
            if isinstance(move, Moved) and move.unit == ship.id
        ]
        hexes = [*self._trails.get(ship.id, ())[-TRAIL_STEPS:], *acted][-TRAIL_STEPS:]
        overlays.draw_trail(
            painter, [*map(self.camera.pixel, hexes), pixel], theme().side(self._bridge.side_index(ship))
        )

    def _draw_absent(self, painter: QPainter, ship: Ship) -> None:
        """A wreck, or the place where a unit is due."""
        if ship.active:
            return
        pixel, waiting = self.camera.pixel(ship.flight.hex), ship.status is Status.WAITING
        colour = faded(theme().side(self._bridge.side_index(ship)), 0.3) if waiting else theme().colour("muted", 0.35)
        draw_hull(
            painter,
            pixel,
            self.counter_radius * 0.7,
            self.camera.degrees(ship.flight.facing),
            ship.design.outline,
            colour,
        )
        due = next(unit.arrives for _, unit in self._bridge.book.scenario.placements() if unit.id == ship.id)
        text = f"{ship.name}, turn {due}" if waiting else f"✕ {ship.name}"
        tag(
            painter,
            pixel + QPointF(0, self.counter_radius + 7),
            text,
            theme().colour("muted"),
            theme().colour("space", 0.5),
            10,
        )

    def _draw_plans(self, painter: QPainter) -> None:
        bridge, ship = self._bridge, self._bridge.commanded
        if (target := bridge.target) and ship.active:
            blocked = blocker(ship.place, target.place, self._field.bodies)
            painter.setPen(QPen(theme().colour("danger" if blocked else "muted", 0.5), 1, Qt.PenStyle.DotLine))
            painter.drawLine(self.camera.pixel(ship.flight.hex), self.camera.pixel(target.flight.hex))
        for each in map(bridge.with_helm_orders, bridge.world.active()):
            if each.secrets.course:
                self._draw_course(painter, each, each.secrets.course, theme().side(bridge.side_index(each)))
        for each in bridge.world.active():
            if ahead := waypoints_left(bridge.book, each):
                points = [self.camera.pixel(place.hex) for place in (each.place, *ahead)]
                colour = faded(theme().side(bridge.side_index(each)), 0.7)
                draw_route(painter, points, colour, theme(), each.waypoint + 1)
        hex, course = self._preview
        if hex is not None:
            painter.setPen(QPen(theme().colour("text" if course else "danger", 0.7), 1.2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawPolygon(self.camera.outline(hex))
        if course:
            self._draw_course(painter, ship, course, theme().colour("text", 0.7))

    def _draw_course(self, painter: QPainter, ship: Ship, course: tuple[Manoeuvre, ...], colour: QColor) -> None:
        start = planned_flight(ship, self._bridge.world.now)
        overlays.draw_course(painter, self.camera, ship, start, course, self._done_with(ship), colour)

    def _done_with(self, ship: Ship) -> int:
        """The latest impulse on which the unit has no move left to make."""
        bridge, now = self._bridge, self._bridge.world.now
        if (
            isinstance(decision := bridge.decision, MoveDecision)
            and moves_at(ship, now)
            and not ship.secrets.chosen_move
        ):
            return now - (move_rank(bridge.book, ship) >= move_rank(bridge.book, bridge.world.ships[decision.unit]))
        return now

    def _draw_unit(self, painter: QPainter, ship: Ship, pixel: QPointF, pose: Pose) -> None:
        bridge, radius = self._bridge, self.counter_radius
        side = bridge.side_index(ship)
        if ship.id == bridge.selected:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(theme().side(side), 0.22))
            painter.drawEllipse(pixel, radius * 1.6, radius * 1.6)
        if any(ship.design.shields):
            up = ship.shields_up if bridge.world.time.impulse else ship.sheet.shields
            shares = [left / max(1, full) for left, full in zip(up, ship.design.shields, strict=True)]
            draw_shields(painter, pixel, radius * 1.42, pose.degrees, shares, theme())
        draw_counter(painter, pixel, radius, pose.degrees, ship.design.outline, side, theme())

    def _draw_names(self, painter: QPainter, pixels: dict[str, QPointF], poses: dict[str, Pose]) -> None:
        """Each name goes astern of its counter, or wherever else it covers nothing."""
        bridge, radius = self._bridge, self.counter_radius
        taken = [QRectF(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius) for at in pixels.values()]
        taken += [tag_area(ghost.pixel, "MM", 16) for ghost in self.ghosts()]
        for unit, pixel in pixels.items():
            ship, pose = bridge.world.ships[unit], poses[unit]
            text = ship.name + (f" {level_text(pose.level)}" if pose.level else "")
            if ship.id == bridge.commanded.id and not bridge.helm_refusal() and ship.speed:
                wait = Helm(bridge.book, bridge.world, ship).hexes_until_turn(ship.flight)
                text += f" · turn in {wait}" if wait else ""
            astern = 1 if heading(pose.degrees).y() < 0 else -1
            spots = [
                pixel + QPointF(0, way * (radius * 1.45 + 9 + 16 * step))
                for step in range(4)
                for way in (astern, -astern)
            ]
            spot = next((at for at in spots if not any(map(tag_area(at, text).intersects, taken))), spots[0])
            taken.append(tag_area(spot, text))
            tag(painter, spot, text, theme().side(bridge.side_index(ship)), theme().colour("space", 0.75))
