"""Painting the ships of a dogfight and the move in hand, for one frame."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from desktop.rules.common.fates import Status
from desktop.rules.dogfight import events, movement, orders, terrain
from desktop.rules.dogfight.gunnery import shot_range
from desktop.rules.dogfight.world import Ship
from desktop.space.plane import Pose
from ui.combat.dogfight import overlays, words
from ui.combat.dogfight.bridge import Bridge
from ui.combat.dogfight.draft import Draft
from ui.combat.dogfight.overlays import point_of, square
from ui.combat.dogfight.stage import DogfightStage, flown
from ui.preferences import is_on
from ui.render.camera import Camera, heading
from ui.render.counters import draw_arrow, draw_counter, draw_hull
from ui.render.forces import draw_route
from ui.render.text import level_text, tag, tag_area
from ui.theme import faded, theme

TRAIL_MOVES = 3
# With more ships than this, a name is left out sooner than printed over another.
CROWD = 8
# Ships that are not in play, but have a place on the map.
_MARKED = Status.WAITING, Status.DESTROYED


def card_lines(draft: Draft, target: str | None) -> list[tuple[str, str]]:
    """What is written beside the ghost, each line with the name of its colour."""
    flight, shots, may_fire = draft.forecast
    lines = [
        ("Not allowed", "danger") if flight.refusal else (words.verdict(flight), words.chance_role(flight.chance)),
        (words.path_text(flight.move.path), "text"),
        (words.difficulty_text(flight), "muted"),
    ]
    lines += [(f"It {hazard}.", "danger") for hazard in flight.hazards] + [(flight.refusal or "", "danger")]
    # The best shot, and the one at the chosen target if that is another.
    for shot in [*shots[:1], *(each for each in shots[1:] if each.target == target and may_fire)]:
        odds = f"{words.percent(shot.hit)} to hit" if may_fire else "no action left to fire"
        if may_fire and shot.hit_if_dodged is not None and shot.hit_if_dodged < shot.hit:
            odds += f" ({words.percent(shot.hit_if_dodged)} if it dodges)"
        lines.append((f"{draft.world.ships[shot.target].name} at range {shot.range}: {odds}", "text"))
    return [line for line in lines if line[0]]


class Forces:
    def __init__(self, painter: QPainter, camera: Camera, bridge: Bridge, stage: DogfightStage, radius: float) -> None:
        self._painter, self._camera, self._bridge, self._stage, self._radius = painter, camera, bridge, stage, radius
        self._ships, self._poses = bridge.world.ships, stage.poses()
        self.pixels = {unit: self._pixel(pose) for unit, pose in self._poses.items()}
        self._taken = [square(pixel, radius) for pixel in self.pixels.values()]

    def _pixel(self, pose: Pose) -> QPointF:
        return self._camera.to_screen(point_of(pose))

    def _colour(self, ship: Ship) -> QColor:
        return theme().side(self._bridge.side_index(ship))

    def draw(self, trails: Mapping[str, Sequence[Sequence[Pose]]]) -> None:
        bridge, draft = self._bridge, self._bridge.draft
        shown = self._ships[bridge.selected]
        if not bridge.table.busy and is_on("arcs") and shown.active:
            ghosted = draft and shown.id == draft.ship.id and bridge.intent == "fly"
            pose = draft.forecast.flight.end if draft and ghosted else shown.pose
            overlays.draw_arcs(self._painter, self._camera, bridge.book, shown, pose, self._colour(shown))
        for ship in self._ships.values():
            self._draw_track(ship, trails.get(ship.id, ())) if ship.id in self.pixels else self._draw_absent(ship)
        self._draw_aim()
        path = self._draw_ghost(draft) if draft else []
        for unit in sorted(self.pixels, key=lambda unit: unit == bridge.selected):
            self._draw_ship(self._ships[unit])
        for unit in sorted(self.pixels, key=lambda unit: unit not in (bridge.acting, bridge.selected)):
            self._draw_name(self._ships[unit])
        for ship in self._ships.values():
            if ship.status in _MARKED and ship.id not in self.pixels:
                self._name_absent(ship)
        if draft and bridge.intent == "fly" and self._camera.sees(path[-1], 40):
            lines = card_lines(draft, bridge.volley.target if bridge.volley else None)
            clear = [*path[:: len(path) // 4 + 1], *(area.center() for area in self._taken)]
            overlays.draw_card(self._painter, overlays.card_area(lines, self._camera, path[-1], clear), lines)

    def _draw_track(self, ship: Ship, trail: Sequence[Sequence[Pose]]) -> None:
        book, stage = self._bridge.book, self._stage
        moves = [flown(book, move) for move in stage.moves if move.unit == ship.id]
        moves += [
            flown(book, e, stage.progress) for e in stage.beat if isinstance(e, events.Moved) and e.unit == ship.id
        ]
        kept = 1 if len(self.pixels) > CROWD and ship.id != self._bridge.selected else TRAIL_MOVES
        overlays.draw_trail(self._painter, self._camera, [*trail, *moves][-kept:], self._colour(ship))
        if ahead := book.routes[ship.id][ship.waypoint :]:
            points = [self.pixels[ship.id], *(self._pixel(terrain.pose_at(spot)) for spot in ahead)]
            draw_route(self._painter, points, faded(self._colour(ship), 0.7), theme(), ship.waypoint + 1)

    def _draw_absent(self, ship: Ship) -> None:
        """A wreck, or the place where a ship is due."""
        if ship.status in _MARKED:
            pixel, due = self._pixel(ship.pose), ship.status is Status.WAITING
            colour = faded(self._colour(ship), 0.3) if due else theme().colour("muted", 0.35)
            draw_hull(self._painter, pixel, self._radius * 0.7, ship.pose.heading, ship.craft.outline, colour)

    def _name_absent(self, ship: Ship) -> None:
        """Only where it covers nothing."""
        text = f"{ship.name}, due" if ship.status is Status.WAITING else f"✕ {ship.name}"
        area = tag_area(self._pixel(ship.pose) + QPointF(0, self._radius + 7), text, 10)
        if not any(map(area.intersects, self._taken)):
            self._taken.append(area)
            tag(self._painter, area.center(), text, theme().colour("muted"), theme().colour("space", 0.5), 10)

    def _draw_aim(self) -> None:
        """The shot in hand, or the one that somebody is asked about."""
        bridge, decision = self._bridge, self._bridge.decision
        if bridge.volley and bridge.volley.shots():
            ends = bridge.acting, bridge.volley.target
        elif isinstance(decision, orders.DodgeDecision | orders.PointDecision) and decision.shot:
            ends = decision.shot.unit, decision.shot.target
        else:
            return
        start, end = (self.pixels.get(unit or "") for unit in ends)
        if start is not None and end is not None:
            self._painter.setPen(QPen(theme().colour("danger", 0.7), 1.2, Qt.PenStyle.DashLine))
            self._painter.drawLine(start, end)
            overlays.draw_sights(self._painter, end, self._radius * 1.45, theme().colour("danger"))

    def _draw_ghost(self, draft: Draft) -> list[QPointF]:
        painter, ship, flight = self._painter, draft.ship, draft.forecast.flight
        trail = [
            terrain.on_the_map(draft.book, pose) for pose in movement.trail(draft.book, ship.pose, draft.move.path)
        ]
        line, end = overlays.line_through(self._camera, trail), self._pixel(flight.end)
        doomed = flight.refusal or any(hazard.startswith("crashes") for hazard in flight.hazards)
        colour = theme().colour("danger" if doomed else "text")
        painter.setOpacity(1 if self._bridge.intent == "fly" else 0.4)
        painter.setPen(QPen(colour, 2, Qt.PenStyle.DashLine))
        painter.drawPolyline(line)
        painter.setPen(QPen(colour, 1.4, Qt.PenStyle.DotLine))
        painter.setBrush(theme().colour("space", 0.6))
        painter.drawEllipse(end, self._radius, self._radius)
        draw_hull(
            painter, end, self._radius * 0.78, flight.end.heading, ship.craft.outline, faded(self._colour(ship), 0.7)
        )
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        draw_arrow(painter, end + heading(flight.end.heading) * self._radius * 1.15, 6, flight.end.heading)
        self._draw_level(end, flight.end.level, colour)
        painter.setOpacity(1)
        self._taken.append(square(end, self._radius))
        return [*map(self._pixel, trail), end]

    def _draw_ship(self, ship: Ship) -> None:
        painter, pixel, pose = self._painter, self.pixels[ship.id], self._poses[ship.id]
        radius = self._radius * (1.35 if ship.craft.scale == "capital" else 1)
        if ship.id == self._bridge.selected:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(self._colour(ship), 0.25))
            painter.drawEllipse(pixel, radius * 1.55, radius * 1.55)
        overlays.draw_shield_arcs(painter, pixel, radius * 1.45, ship, pose.heading)
        draw_counter(painter, pixel, radius, pose.heading, ship.craft.outline, self._bridge.side_index(ship), theme())
        self._draw_level(pixel, pose.level, self._colour(ship))

    def _draw_level(self, pixel: QPointF, level: int, colour: QColor) -> None:
        if level:
            at = pixel + QPointF(self._radius + 9, -self._radius)
            self._taken.append(tag_area(at, level_text(level), 10))
            tag(self._painter, at, level_text(level), theme().colour("space"), colour, 10)

    def _draw_name(self, ship: Ship) -> None:
        """Astern of its counter, or wherever else it covers nothing. One that is out of the picture is pointed to."""
        pixel, text = self.pixels[ship.id], words.badge(ship)
        if self._camera.sees(pixel, self._radius):
            astern = 1 if heading(self._poses[ship.id].heading).y() <= 0.01 else -1
            steps = (way * (self._radius * 1.45 + 9 + 16 * step) for step in range(3) for way in (astern, -astern))
            spots = [pixel + QPointF(0, step) for step in steps]
            # Beside it is better than beyond a neighbour, whose name it would seem to be.
            aside = self._radius * 1.45 + tag_area(pixel, text).width() / 2
            spots[2:2] = [pixel + QPointF(way * aside, 0) for way in (-1, 1)]
        else:
            away = pixel - self._camera.frame.center()
            sideways = abs(away.x()) * self._camera.height > abs(away.y()) * self._camera.width
            arrow = "◀▶"[away.x() > 0] if sideways else "↑↓"[away.y() > 0]
            text = f"{arrow} {ship.name}, range {shot_range(self._bridge.book, self._bridge.focus.pose, ship.pose)}"
            spots = [self._inside(pixel, text) + QPointF(0, 17 * step) for step in (0, 1, -1, 2, -2)]
        spots = [self._inside(spot, text) for spot in spots]
        spot = next((at for at in spots if not any(map(tag_area(at, text).intersects, self._taken))), None)
        if spot is not None or len(self.pixels) <= CROWD:
            spot = spots[0] if spot is None else spot
            self._taken.append(tag_area(spot, text))
            tag(self._painter, spot, text, self._colour(ship), theme().colour("space", 0.75))

    def _inside(self, pixel: QPointF, text: str) -> QPointF:
        half = tag_area(pixel, text).width() / 2 + 3
        room: QRectF = self._camera.frame.adjusted(half, 10, -half, -10)
        return QPointF(max(room.left(), min(pixel.x(), room.right())), max(room.top(), min(pixel.y(), room.bottom())))
