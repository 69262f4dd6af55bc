"""Painting the units, missiles and plans of an impulse battle, for one frame."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from desktop.rules.impulse.events import Moved
from desktop.rules.impulse.movement import Helm, move_rank, moves_at, planned_flight
from desktop.rules.impulse.orders import MoveDecision
from desktop.rules.impulse.waypoints import waypoints_left
from desktop.rules.impulse.world import Manoeuvre, Ship, Status
from desktop.space.hexes import Hex
from desktop.space.sight import blocker
from ui.combat.impulse import overlays
from ui.combat.impulse.bridge import Bridge
from ui.combat.impulse.stage import ImpulseStage, Pose
from ui.preferences import is_on
from ui.render.camera import Camera, heading
from ui.render.counters import draw_counter, draw_hull, draw_shields
from ui.render.forces import draw_route
from ui.render.space import draw_mine
from ui.render.text import level_text, tag, tag_area
from ui.theme import faded, theme

TRAIL_STEPS = 20
# With more units than this on the map, trails are short and a name is left out sooner than printed over another.
CROWD = 8


class Forces:
    def __init__(
        self,
        painter: QPainter,
        camera: Camera,
        bridge: Bridge,
        stage: ImpulseStage,
        pixels: Mapping[str, QPointF],
        radius: float,
    ) -> None:
        self._painter, self._camera, self._bridge, self._stage = painter, camera, bridge, stage
        self._pixels, self._radius = pixels, radius
        self._units = [unit for unit in pixels if unit in bridge.world.ships]
        self._crowded = len(self._units) > CROWD

    def draw(self, trails: Mapping[str, list[Hex]], ghosts: Sequence[QPointF]) -> None:
        bridge, pixels, poses = self._bridge, self._pixels, self._stage.poses()
        ships, book = bridge.world.ships, bridge.book
        if not self._stage.beat and is_on("arcs") and (shown := ships[bridge.selected]).active:
            guns = tuple(mount for mount in shown.weapons if book.weapon(mount).direct)
            overlays.draw_arcs(
                self._painter, self._camera, shown, guns, book.map, theme().side(bridge.side_index(shown))
            )
        for mine in bridge.world.laid_mines:
            self._painter.setOpacity(1 if mine.armed else 0.5)
            draw_mine(
                self._painter, self._camera.pixel(mine.place.hex), self._camera.scale, mine.size == "large", theme()
            )
        self._painter.setOpacity(1)
        for ship in ships.values():
            if ship.id in pixels:
                self._draw_trail(ship, trails.get(ship.id, []))
            elif ship.status is not Status.DISENGAGED and not ship.aboard:
                self._draw_absent(ship)
        for unit in sorted(self._units, key=lambda unit: unit == bridge.selected):
            self._draw_unit(ships[unit], pixels[unit], poses[unit])
        self._draw_names(poses, ghosts)
        for name, pixel in pixels.items():
            if seeker := self._stage.seeker(name):
                colour = theme().side(bridge.side_index(seeker))
                if seeker.target in pixels and seeker.target == bridge.selected:
                    overlays.draw_link(
                        self._painter, pixel, pixels[seeker.target], faded(colour, 0.5), Qt.PenStyle.DotLine
                    )
                aimed_at = bridge.target is not None and bridge.target.id == name
                overlays.draw_seeker(self._painter, pixel, self._radius * 0.65, poses[name].degrees, colour, aimed_at)

    def _draw_trail(self, ship: Ship, trail: list[Hex]) -> None:
        acted = [
            move.start.hex
            for move in (*self._stage.moves, *self._stage.beat)
            if isinstance(move, Moved) and move.unit == ship.id
        ]
        steps, pixel = (
            TRAIL_STEPS // (4 if self._crowded and ship.id != self._bridge.selected else 1),
            self._pixels[ship.id],
        )
        hexes = [*trail[-steps:], *acted][-steps:]
        overlays.draw_trail(
            self._painter, [*map(self._camera.pixel, hexes), pixel], theme().side(self._bridge.side_index(ship))
        )

    def _draw_absent(self, ship: Ship) -> None:
        """A wreck, or the place where a unit is due."""
        if ship.active:
            return
        pixel, waiting = self._camera.pixel(ship.flight.hex), ship.status is Status.WAITING
        colour = faded(theme().side(self._bridge.side_index(ship)), 0.3) if waiting else theme().colour("muted", 0.35)
        draw_hull(
            self._painter,
            pixel,
            self._radius * 0.7,
            self._camera.degrees(ship.flight.facing),
            ship.design.outline,
            colour,
        )
        if self._crowded and not waiting:
            return
        due = next((unit.arrives for _, unit in self._bridge.book.scenario.placements() if unit.id == ship.id), 0)
        text = f"{ship.name}, turn {due}" if waiting else f"✕ {ship.name}"
        tag(
            self._painter,
            pixel + QPointF(0, self._radius + 7),
            text,
            theme().colour("muted"),
            theme().colour("space", 0.5),
            10,
        )

    def draw_plans(self) -> None:
        bridge, ship = self._bridge, self._bridge.commanded
        if (target := bridge.target) and ship.active:
            blocked = blocker(ship.place, target.place, self._bridge.book.map.bodies)
            self._painter.setPen(QPen(theme().colour("danger" if blocked else "muted", 0.5), 1, Qt.PenStyle.DotLine))
            self._painter.drawLine(self._camera.pixel(ship.flight.hex), self._camera.pixel(target.flight.hex))
        for each in map(bridge.with_helm_orders, bridge.world.active()):
            if each.secrets.course:
                self.draw_course(each, each.secrets.course, theme().side(bridge.side_index(each)))
        for each in bridge.world.active():
            if ahead := waypoints_left(bridge.book, each):
                points = [self._camera.pixel(place.hex) for place in (each.place, *ahead)]
                colour = faded(theme().side(bridge.side_index(each)), 0.7)
                draw_route(self._painter, points, colour, theme(), each.waypoint + 1)
        for each in bridge.world.active():
            here, colour = self._pixels.get(each.id), faded(theme().side(bridge.side_index(each)), 0.45)
            tied = (each.station and each.station.leader, bridge.with_helm_orders(each).secrets.landing_on)
            for other in filter(None, map(self._pixels.get, filter(None, tied))) if here else ():
                overlays.draw_link(self._painter, self._pixels[each.id], other, colour, Qt.PenStyle.SolidLine)
            for other in filter(None, (self._pixels.get(loan.to) for loan in each.loans)) if here else ():
                overlays.draw_link(self._painter, self._pixels[each.id], other, colour, Qt.PenStyle.DashDotLine)
        if plot := bridge.plot:
            colour = theme().side(bridge.side_index(plot.ship))
            overlays.draw_plot(self._painter, self._camera, plot.ship.flight, plot.moves(), len(plot.course), colour)

    def draw_course(self, ship: Ship, course: tuple[Manoeuvre, ...], colour: QColor) -> None:
        start = planned_flight(ship, self._bridge.world.now)
        timed = not self._crowded or ship.id == self._bridge.commanded.id
        overlays.draw_course(
            self._painter, self._camera, ship, start, course, self._done_with(ship) if timed else None, colour
        )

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

    def _draw_unit(self, ship: Ship, pixel: QPointF, pose: Pose) -> None:
        bridge, radius = self._bridge, self._radius * (0.75 if ship.design.small_craft and self._has_ships else 1)
        side = bridge.side_index(ship)
        if ship.id == bridge.selected or (ship.id in bridge.group and bridge.group[1:]):
            self._painter.setPen(Qt.PenStyle.NoPen)
            self._painter.setBrush(faded(theme().side(side), 0.22))
            self._painter.drawEllipse(pixel, radius * 1.6, radius * 1.6)
        if any(ship.design.shields):
            up = ship.shields_up if bridge.world.time.impulse else ship.sheet.shields
            shares = [left / max(1, full) for left, full in zip(up, ship.design.shields, strict=True)]
            draw_shields(self._painter, pixel, radius * 1.42, pose.degrees, shares, theme())
        draw_counter(self._painter, pixel, radius, pose.degrees, ship.design.outline, side, theme())

    @cached_property
    def _has_ships(self) -> bool:
        return not all(design.small_craft for design in self._bridge.table.view.setup.boxed.values())

    def _draw_names(self, poses: dict[str, Pose], ghosts: Sequence[QPointF]) -> None:
        """Each name goes astern of its counter, or wherever else it covers nothing."""
        bridge, radius, pixels = self._bridge, self._radius, self._pixels
        first = bridge.commanded.id, bridge.selected, bridge.enemy and bridge.enemy.id
        taken = [QRectF(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius) for at in pixels.values()]
        taken += [tag_area(ghost, "MM", 16) for ghost in ghosts]
        for unit in sorted(self._units, key=lambda u: (u not in first, -bridge.world.ships[u].design.points)):
            ship, pose, pixel = bridge.world.ships[unit], poses[unit], pixels[unit]
            text = ship.name + (f" {level_text(pose.level)}" if pose.level else "")
            if ship.id == bridge.commanded.id and not bridge.course_refusal() and ship.speed:
                wait = Helm(bridge.book, bridge.world, ship).hexes_until_turn(ship.flight)
                text += f" · turn in {wait}" if wait else ""
            astern = 1 if heading(pose.degrees).y() < 0 else -1
            spots = [
                pixel + QPointF(0, way * (radius * 1.45 + 9 + 16 * step))
                for step in range(1 if self._crowded and unit not in first else 4)
                for way in (astern, -astern)
            ]
            in_view = (at for at in spots if 8 < at.y() < self._camera.frame.height() - 8)
            spot = next((at for at in in_view if not any(map(tag_area(at, text).intersects, taken))), None)
            if self._crowded and unit not in first and (spot is None or ship.station):
                continue
            spot = spot or spots[0]
            taken.append(tag_area(spot, text))
            if spot not in spots[:2]:
                # So far from its counter, it would be read as a neighbour's.
                self._painter.setPen(QPen(faded(theme().side(bridge.side_index(ship)), 0.6), 1))
                down = 1 if spot.y() > pixel.y() else -1
                self._painter.drawLine(pixel + QPointF(0, down * radius), spot - QPointF(0, down * 8))
            tag(self._painter, spot, text, theme().side(bridge.side_index(ship)), theme().colour("space", 0.75))
