"""Painting the units, missiles and plans of an impulse battle, for one frame."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter

from desktop.rules.impulse.events import Moved
from desktop.rules.impulse.movement import Helm, move_rank, moves_at, planned_flight
from desktop.rules.impulse.orders import MoveDecision
from desktop.rules.impulse.waypoints import waypoints_left
from desktop.rules.impulse.world import Manoeuvre, Ship, Status
from desktop.space.hexes import Hex
from ui.combat.hexes import marks
from ui.combat.hexes.poses import Pose
from ui.combat.impulse import overlays
from ui.combat.impulse.bridge import Bridge
from ui.combat.impulse.stage import ImpulseStage
from ui.preferences import is_on
from ui.render.camera import Camera
from ui.render.counters import draw_counter, draw_shields
from ui.render.forces import draw_route
from ui.render.space import draw_mine
from ui.render.text import level_text
from ui.theme import faded, theme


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
        self._crowded = len(self._units) > marks.CROWD

    def draw(self, trails: Mapping[str, list[Hex]], ghosts: Sequence[QPointF]) -> None:
        bridge, pixels, poses = self._bridge, self._pixels, self._stage.poses()
        ships, book = bridge.world.ships, bridge.book
        if not self._stage.beat and is_on("arcs") and (shown := ships[bridge.selected]).active:
            weapons = {mount: book.weapon(mount) for mount in shown.weapons}
            guns = tuple(marks.Gun(mount, weapon.chart.reach) for mount, weapon in weapons.items() if weapon.direct)
            colour = theme().side(bridge.side_index(shown))
            marks.draw_arcs(self._painter, self._camera, book.map, shown.place, shown.flight.facing, guns, colour)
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
                    marks.draw_link(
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
            marks.TRAIL_STEPS // (4 if self._crowded and ship.id != self._bridge.selected else 1),
            self._pixels[ship.id],
        )
        hexes = [*trail[-steps:], *acted][-steps:]
        marks.draw_trail(
            self._painter, [*map(self._camera.pixel, hexes), pixel], theme().side(self._bridge.side_index(ship))
        )

    def _draw_absent(self, ship: Ship) -> None:
        """A wreck, or the place where a unit is due."""
        if ship.active:
            return
        pixel, waiting = self._camera.pixel(ship.flight.hex), ship.status is Status.WAITING
        due = next((unit.arrives for _, unit in self._bridge.book.scenario.placements() if unit.id == ship.id), 0)
        text = f"{ship.name}, turn {due}" if waiting else f"✕ {ship.name}" * (not self._crowded)
        degrees, side = self._camera.degrees(ship.flight.facing), self._bridge.side_index(ship) if waiting else None
        marks.draw_absent(self._painter, pixel, self._radius, degrees, ship.design.outline, text, side)

    def draw_plans(self) -> None:
        bridge, ship = self._bridge, self._bridge.commanded
        if (target := bridge.target) and ship.active:
            marks.draw_sight_line(self._painter, self._camera, bridge.book.map, ship.place, target.place)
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
                marks.draw_link(self._painter, self._pixels[each.id], other, colour, Qt.PenStyle.SolidLine)
            for other in filter(None, (self._pixels.get(loan.to) for loan in each.loans)) if here else ():
                marks.draw_link(self._painter, self._pixels[each.id], other, colour, Qt.PenStyle.DashDotLine)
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
            marks.draw_halo(self._painter, pixel, radius, side)
        if any(ship.design.shields):
            up = ship.shields_up if bridge.world.time.impulse else ship.sheet.shields
            shares = [left / max(1, full) for left, full in zip(up, ship.design.shields, strict=True)]
            draw_shields(self._painter, pixel, radius * 1.42, pose.degrees, shares, theme())
        draw_counter(self._painter, pixel, radius, pose.degrees, ship.design.outline, side, theme())

    @cached_property
    def _has_ships(self) -> bool:
        return not all(design.small_craft for design in self._bridge.table.view.setup.boxed.values())

    def _draw_names(self, poses: dict[str, Pose], ghosts: Sequence[QPointF]) -> None:
        bridge, pixels = self._bridge, self._pixels
        first = bridge.commanded.id, bridge.selected, bridge.enemy and bridge.enemy.id
        names = marks.Names(self._painter, self._camera, self._radius, pixels.values(), ghosts)
        for unit in sorted(self._units, key=lambda u: (u not in first, -bridge.world.ships[u].design.points)):
            ship, pose, pixel = bridge.world.ships[unit], poses[unit], pixels[unit]
            text = ship.name + (f" {level_text(pose.level)}" if pose.level else "")
            if ship.id == bridge.commanded.id and not bridge.course_refusal() and ship.speed:
                wait = Helm(bridge.book, bridge.world, ship).hexes_until_turn(ship.flight)
                text += f" · turn in {wait}" if wait else ""
            dispensable = self._crowded and unit not in first
            if not (dispensable and ship.station):
                names.draw(text, pixel, pose.degrees, bridge.side_index(ship), dispensable)
