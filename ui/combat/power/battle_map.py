"""The map of a power battle: counters to select, and hexes to move to."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen, QPolygonF

from desktop.rules.common.fates import Status
from desktop.rules.power.events import Moved
from desktop.rules.power.gunnery import unfired
from desktop.rules.power.preview import shields_known
from desktop.rules.power.rulebook import BattleBook
from desktop.rules.power.world import BOW, Flight, Path, Ship
from desktop.space.altitude import Place
from desktop.space.hexes import Hex
from ui.combat.hexes import marks
from ui.combat.hexes.effects import Effects
from ui.combat.hexes.hex_map import HexMap
from ui.combat.hexes.poses import Pose
from ui.combat.power.bridge import Bridge
from ui.combat.power.plot import Plot
from ui.combat.power.stage import PowerStage, draw_effects
from ui.preferences import is_on
from ui.render.camera import centre_of
from ui.render.counters import draw_arrow, draw_counter, draw_shields
from ui.render.forces import draw_route
from ui.render.text import level_text, tag
from ui.theme import faded, theme


def guns_of(book: BattleBook, ship: Ship) -> tuple[marks.Gun, ...]:
    mounts = (ship.design.weapons[n - 1] for n in unfired(ship))
    return tuple(marks.Gun(mount, book.charts[mount.chart].reach) for mount in mounts)


class BattleMap(HexMap):
    # A double click on a hex, which has already plotted the move there.
    move_confirmed = Signal()

    def __init__(self, bridge: Bridge, stage: PowerStage) -> None:
        super().__init__(bridge.book.map, stage, bridge.book.altitude)
        self._bridge, self._stage = bridge, stage
        self._trails: dict[str, list[Hex]] = {}
        self._preview: tuple[Hex, Path] | None = None
        bridge.changed.connect(self._refresh)
        bridge.drafted.connect(self._redraft)

    def poses(self) -> dict[str, Pose]:
        return self._stage.poses()

    def eye_level(self) -> int:
        return self._bridge.commanded.flight.level

    def gone(self) -> frozenset[str]:
        sides = self._bridge.book.scenario.sides
        # Deployment zones have done their work, unless a goal is about one.
        done = {side.zone for side in sides if side.zone} - {goal.zone for side in sides for goal in side.goals}
        return frozenset((*self._bridge.world.spent_mines, *done))

    def action_points(self) -> list[QPointF]:
        points = [pose.point for pose in self.poses().values()]
        return points or [centre_of(self.plan.grid, ship.flight.hex) for ship in self._bridge.world.ships.values()]

    def _refresh(self) -> None:
        self._trails = defaultdict(list)
        for event in self._bridge.table.battle.events:
            if isinstance(event, Moved):
                self._trails[event.unit] += (flight.hex for flight in event.flights[:-1])
        self._preview = None
        self.keep_up()

    def _redraft(self) -> None:
        self._preview = None
        self.update()

    # The mouse

    def _unit_at(self, pixel: QPointF) -> str | None:
        """While a move is plotted, a click on a friend is a click on its hex."""
        unit, bridge = self.thing_at(pixel, ()), self._bridge
        friend = unit and bridge.plot and not bridge.book.hostile(bridge.world.ships[unit], bridge.commanded)
        return None if friend else unit

    def clicked(self, pixel: QPointF) -> None:
        bridge, plot, unit = self._bridge, self._bridge.plot, self._unit_at(pixel)
        hex = self.plan.grid.hex(self.camera.cell_at(pixel))
        if bridge.table.busy:
            self._stage.skip()
        elif unit and not (plot and unit == bridge.selected):
            bridge.select(unit)
        elif plot:
            plot.written = plot.path_towards(bridge.world.ships[unit].flight.hex if unit else hex, bridge.target)
            bridge.drafted.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        plotted = self._bridge.plot and self._bridge.plot.written and not self._unit_at(event.position())
        if plotted and event.button() == Qt.MouseButton.LeftButton:
            self.move_confirmed.emit()
        else:
            self.mousePressEvent(event)

    def pointer_moved(self) -> None:
        free = self.pointer is not None and self._unit_at(self.pointer) is None
        plot, hex = self._bridge.plot, self.pointed_hex if free else None
        if not (plot and hex):
            self._preview = None
        elif not self._preview or self._preview[0] != hex:
            self._preview = hex, plot.path_towards(hex, self._bridge.target)
        self.setCursor(Qt.CursorShape.CrossCursor if free else Qt.CursorShape.PointingHandCursor)
        self.update()

    # Painting

    def draw(self, painter: QPainter) -> None:
        bridge, stage, pixels, poses = self._bridge, self._stage, self.counters(), self.poses()
        ships, still = bridge.world.ships, not stage.beat
        if still:
            self._draw_reach(painter)
        for ship in ships.values():
            self._draw_past(painter, ship, pixels)
        if still:
            self._draw_plans(painter, pixels)
        for unit in sorted(pixels, key=lambda unit: unit == bridge.selected):
            self._draw_ship(painter, ships[unit], pixels[unit], poses[unit])
        ghosts = [self.camera.pixel(bridge.plot.end.hex), self._note_pixel(bridge.plot)] if bridge.plot else []
        names = marks.Names(painter, self.camera, self.counter_radius, pixels.values(), ghosts)
        first = bridge.commanded.id, bridge.selected, bridge.target and bridge.target.id
        for unit in sorted(pixels, key=lambda unit: (unit not in first, -ships[unit].design.points)):
            text = ships[unit].name + f" {level_text(poses[unit].level)}" * bool(poses[unit].level)
            dispensable = len(pixels) > marks.CROWD and unit not in first
            names.draw(text, pixels[unit], poses[unit].degrees, bridge.side_index(ships[unit]), dispensable)
        if bridge.plot:
            self._draw_plot(painter, bridge.plot)
        effects = Effects(painter, stage.progress, pixels, self.counter_radius)
        draw_effects(effects, stage.beat, bridge.world, self.camera)
        if still:
            self.draw_caption(painter, self.caption())

    def _colour(self, ship: Ship) -> QColor:
        return theme().side(self._bridge.side_index(ship))

    def _draw_reach(self, painter: QPainter) -> None:
        """The arcs of the selected ship, from where its move would end, and the hexes in which it could."""
        bridge, plot = self._bridge, self._bridge.plot
        ship = plot.moved if plot and plot.ship.id == bridge.selected else bridge.world.ships[bridge.selected]
        if ship.active and is_on("arcs"):
            guns = guns_of(bridge.book, ship)
            marks.draw_arcs(painter, self.camera, self._field, ship.place, ship.flight.facing, guns, self._colour(ship))
        painter.setPen(QPen(theme().colour("accent", 0.45), 1))
        painter.setBrush(theme().colour("accent", 0.08))
        for hex in plot.ends if plot else ():
            painter.drawPolygon(self.camera.outline(hex))

    def _draw_past(self, painter: QPainter, ship: Ship, pixels: Mapping[str, QPointF]) -> None:
        """A trail, a wreck, or the place where a ship is due."""
        stage, camera, crowded = self._stage, self.camera, len(pixels) > marks.CROWD
        if ship.id in pixels:
            hexes = [*self._trails.get(ship.id, ())[-marks.TRAIL_STEPS :]]
            hexes += (flight.hex for move in stage.moves if move.unit == ship.id for flight in move.flights[:-1])
            for move in (event for event in stage.beat if isinstance(event, Moved) and event.unit == ship.id):
                hexes += (flight.hex for flight in move.flights[: stage.place_in(move)[0] + 1])
            steps = marks.TRAIL_STEPS // (4 if crowded and ship.id != self._bridge.selected else 2)
            marks.draw_trail(painter, [*map(camera.pixel, hexes[-steps:]), pixels[ship.id]], self._colour(ship))
        elif ship.status in (Status.WAITING, Status.DESTROYED):
            placed, due = self._bridge.book.scenario.placement(ship.id), ship.status is Status.WAITING
            text = f"{ship.name}, turn {placed.arrives}" if placed and due else f"✕ {ship.name}" * (not crowded)
            pixel, degrees = camera.pixel(ship.flight.hex), camera.degrees(ship.flight.facing)
            side = self._bridge.side_index(ship) if due else None
            marks.draw_absent(painter, pixel, self.counter_radius, degrees, ship.design.outline, text, side)

    def _draw_plans(self, painter: QPainter, pixels: Mapping[str, QPointF]) -> None:
        bridge = self._bridge
        ship = bridge.plot.moved if bridge.plot else bridge.commanded
        if ship.active and (target := bridge.target):
            marks.draw_sight_line(painter, self.camera, self._field, ship.place, target.place)
        for each in bridge.world.active():
            if ahead := bridge.book.routes[each.id][each.waypoint :]:
                points = [self.camera.pixel(place.hex) for place in (each.place, *ahead)]
                draw_route(painter, points, faded(self._colour(each), 0.7), theme(), each.waypoint + 1)
        for salvo in bridge.volley.salvoes() if bridge.volley else ():
            painter.setPen(QPen(theme().colour("danger", 0.9 if salvo.unit == ship.id else 0.45), 1.6))
            painter.drawLine(pixels[salvo.unit], pixels[salvo.target])

    def _draw_ship(self, painter: QPainter, ship: Ship, pixel: QPointF, pose: Pose) -> None:
        bridge, radius, side = self._bridge, self.counter_radius, self._bridge.side_index(ship)
        if ship.id == bridge.selected:
            marks.draw_halo(painter, pixel, radius, side)
        if ship.filed and bridge.world.time.impulse:
            known = shields_known(bridge.world, bridge.table.viewer, ship).values()
            shares = [left and left / max(1, cap) for left, cap in zip(known, ship.design.shields, strict=True)]
            draw_shields(painter, pixel, radius * 1.42, pose.degrees - 60 * (BOW - 1), shares, theme())
        draw_counter(painter, pixel, radius, pose.degrees, ship.design.outline, side, theme())

    def _draw_plot(self, painter: QPainter, plot: Plot) -> None:
        camera, flights = self.camera, plot.flights(plot.path)
        if self._preview:
            hex, path = self._preview
            marks.draw_pointed_hex(painter, camera, hex, reachable=True)
            self._draw_path(painter, ahead := plot.flights(path), theme().colour("text", 0.6), Qt.PenStyle.DashLine)
            draw_arrow(painter, camera.pixel(ahead[-1].hex), 9, camera.degrees(ahead[-1].facing))
        colour = theme().colour("danger") if plot.leaves or plot.risk else self._colour(plot.ship)
        self._draw_path(painter, flights[: len(plot.written) + 1], colour, Qt.PenStyle.SolidLine)
        self._draw_path(painter, flights[len(plot.written) :], colour, Qt.PenStyle.DotLine)
        end, side = flights[-1], self._bridge.side_index(plot.ship)
        pixel, radius = camera.pixel(end.hex), self.counter_radius
        painter.setOpacity(0.7)
        draw_counter(painter, pixel, radius * 0.85, camera.degrees(end.facing), plot.ship.design.outline, side, theme())
        painter.setOpacity(1)
        words = [level_text(end.level)] * (end.level != plot.ship.flight.level)
        if words := words + [f"{plot.points_left} left"] * bool(plot.written and plot.points_left):
            tag(painter, self._note_pixel(plot), " · ".join(words), colour, theme().colour("space", 0.8), 10)

    def _note_pixel(self, plot: Plot) -> QPointF:
        """By the end of the move, on the side away from the ship."""
        start, end = self.camera.pixel(plot.ship.flight.hex), self.camera.pixel(plot.end.hex)
        return end + QPointF(0, (self.counter_radius + 9) * (1 if end.y() > start.y() else -1))

    def _draw_path(self, painter: QPainter, flights: Sequence[Flight], colour: QColor, style: Qt.PenStyle) -> None:
        points = [self.camera.pixel(flight.hex) for flight in flights]
        painter.setPen(QPen(colour, 2, style))
        painter.drawPolyline(QPolygonF(points))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        for point, flight in zip(points[1:], flights[1:], strict=True):
            painter.drawEllipse(point, *(4.0 if flight.climbed else 2.2,) * 2)

    def caption(self) -> str:
        """The ruler: what the pointer is on, and the range and sight to it."""
        bridge, ship, hex = self._bridge, self._bridge.commanded, self.pointed_hex
        if hex is None or self.pointer is None:
            return ""
        pointed = bridge.world.ships.get(self.thing_at(self.pointer, ()) or "")
        place = pointed.place if pointed else Place(hex, ship.flight.level)
        where = f"{pointed.name}, {self._field.name(place)}" if pointed else self._field.name(place)
        if not ship.active or pointed is ship:
            return where
        beyond = self.sight_and_terrain(ship.place, place, hex)
        return f"{where}: range {bridge.book.range(ship.place, place)} from {ship.name}{beyond}"
