"""The sector as one faction knows it, with its fleets, their orders, and the enemy as last seen."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from math import atan2, degrees
from typing import NamedTuple

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPen, QResizeEvent
from PySide6.QtWidgets import QToolTip

from desktop.campaign.orders import Move
from desktop.campaign.state import GAME_MASTER
from desktop.phrases import counted
from desktop.scenario.maps import Map
from desktop.scenario.sectors import route
from ui.campaign.council import Council
from ui.campaign.words import about_system, classes, fleet_strength, heading_for
from ui.map.canvas import MapCanvas
from ui.render.camera import heading, length
from ui.render.counters import draw_arrow, draw_base, draw_hull
from ui.render.look import Look
from ui.render.sector import Claim, draw_sector, sector_extent, system_at, system_radius
from ui.render.space import draw_space
from ui.render.text import tag
from ui.theme import faded, theme
from ui.widgets import tooltip

_LARGEST_SCALE = 16
_LABEL_HEIGHT = 38


class Token(NamedTuple):
    """A fleet's counter, or a contact's, which has no fleet."""

    fleet: str | None
    faction: str
    system: str
    designs: tuple[str, ...]
    centre: QPointF


class SectorMap(MapCanvas):
    def __init__(self, council: Council, plan: Map) -> None:
        super().__init__(plan)
        self._council = council
        self._sky = replace(plan, floating=True, systems=(), lanes=())
        self._carried: str | None = None
        self._fitted = True
        self.setAccessibleName("Sector map")
        council.changed.connect(self.update)

    @property
    def _chosen(self) -> str | None:
        fleet = self._council.picked.get("fleet")
        return fleet if fleet in self._council.view.fleets else None

    @property
    def _token_radius(self) -> float:
        return max(6.0, min(15.0, system_radius(self.camera) * 0.72))

    def pixel(self, system: str) -> QPointF:
        at = self._council.view.systems[system].at
        return self.camera.to_screen(QPointF(at.x, at.y))

    def tokens(self) -> list[Token]:
        """The viewer's fleets lie to the right of their system, and the others' to the left."""
        view, radius, found = self._council.view, self._token_radius, []
        counts = Counter[tuple[str, int]]()

        def berth(system: str, way: int) -> QPointF:
            across, down = divmod(counts[system, way], 2)
            counts[system, way] += 1
            reach = system_radius(self.camera) * 1.15 + radius * (1.3 + 2.4 * across)
            return self.pixel(system) + QPointF(way * reach, -radius * (0.35 + 2.4 * down))

        for fleet in view.fleets.values():
            designs = tuple(ship.design for ship in view.ships_of(fleet.id))
            found.append(Token(fleet.id, fleet.faction, fleet.at, designs, berth(fleet.at, 1)))
        for system in view.systems.values() if view.faction != GAME_MASTER else ():
            found += [Token(None, c.faction, system.id, c.designs, berth(system.id, -1)) for c in system.contacts]
        return found

    def _token_at(self, pixel: QPointF) -> Token | None:
        return next((each for each in self.tokens() if length(each.centre - pixel) <= self._token_radius + 2), None)

    def _system_at(self, pixel: QPointF | None) -> str | None:
        if pixel is None:
            return None
        if token := self._token_at(pixel):
            return token.system
        return system.id if (system := system_at(self.camera, self.plan, pixel)) else None

    # Drawing

    def _claims(self) -> dict[str, Claim]:
        view, side = self._council.view, self._council.side
        return {
            each.id: Claim(side(each.owner) if each.owner else None, True, seen if seen < view.turn else None)
            for each in view.systems.values()
            if (seen := each.seen_on) is not None
        }

    def backdrop_key(self) -> object:
        return self._council.view.turn, self._council.view.systems

    def draw_backdrop(self, painter: QPainter, look: Look) -> None:
        draw_space(painter, self.camera, self._sky, look)
        draw_sector(painter, self.camera, self.plan, look, self._claims())

    def draw(self, painter: QPainter) -> None:
        council, view, colours, chosen = self._council, self._council.view, theme(), self._chosen
        tokens = self.tokens()
        for token in tokens:
            if token.fleet and (way := view.fleets[token.fleet].route):
                self._draw_way(painter, token, way, colours.side(council.side(token.faction)))
        if chosen and view.may_order:
            self._draw_choices(painter, next(token for token in tokens if token.fleet == chosen))
        elif (system := council.picked.get("system")) in view.systems:
            self._ring(painter, self.pixel(system or ""), colours.colour("text", 0.55), Qt.PenStyle.DotLine)
        for each in view.encounters.values():
            self._draw_clash(painter, (self.pixel(each.system) + self.pixel(each.towards or each.system)) / 2)
        for token in tokens:
            if self.camera.sees(token.centre, 30):
                self._draw_token(painter, token, bool(chosen) and token.fleet == chosen)

    def _ring(self, painter: QPainter, centre: QPointF, colour: QColor, style: Qt.PenStyle, width: float = 1.5) -> None:
        """Open at the bottom, where the name is."""
        radius = system_radius(self.camera) * 1.2 + 3
        painter.setPen(QPen(colour, width, style))
        painter.drawArc(QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius), -35 * 16, 250 * 16)

    def _draw_choices(self, painter: QPainter, token: Token) -> None:
        systems, accent = self._council.view.systems, theme().colour("accent")
        for near in systems[token.system].neighbours:
            self._ring(painter, self.pixel(near), accent, Qt.PenStyle.DashLine, 2)
        if (target := self._system_at(self.pointer)) and target != token.system:
            way = route(self._council.game.charter.neighbours, token.system, target)
            self._draw_way(painter, token, way, faded(accent, 0.85))
            above = self.pixel(target) - QPointF(0, system_radius(self.camera) * 1.2 + 22)
            tag(painter, above, counted(len(way), "turn"), theme().colour("on_accent"), accent)
        elif self._carried and self.pointer is not None:
            painter.setPen(QPen(accent, 2, Qt.PenStyle.DotLine))
            painter.drawLine(token.centre, self.pointer)

    def _draw_way(self, painter: QPainter, token: Token, way: tuple[str, ...], colour: QColor) -> None:
        """This turn's lane is solid, and later ones are dashed."""
        clear = system_radius(self.camera) * 1.2 + 9
        for leg, (start, end) in enumerate(pairwise((token.centre, *map(self.pixel, way)))):
            line = QLineF(start, end)
            line.setLength(max(1.0, line.length() - clear))
            if leg:
                # One that leads straight down starts below the system's name and income.
                skipped = clear - 9 + _LABEL_HEIGHT * (line.dy() > 2 * abs(line.dx()))
                line.setP1(line.pointAt(min(0.9, skipped / line.length())))
            painter.setPen(QPen(colour, 2 if leg else 3.5, Qt.PenStyle.DashLine if leg else Qt.PenStyle.SolidLine))
            painter.drawLine(line)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour)
            draw_arrow(painter, line.p2(), 11, degrees(atan2(line.dx(), -line.dy())))

    def _draw_clash(self, painter: QPainter, centre: QPointF) -> None:
        danger, size = theme().colour("danger"), max(10.0, system_radius(self.camera))
        painter.setPen(QPen(danger, 2))
        painter.setBrush(faded(danger, 0.3))
        painter.drawPolygon([centre + heading(22.5 * n) * size * (0.8 if n % 2 else 1.25) for n in range(16)])

    def _draw_token(self, painter: QPainter, token: Token, chosen: bool) -> None:
        view, radius, side = self._council.view, self._token_radius, self._council.side(token.faction)
        colour, space = theme().side(side), theme().colour("space")
        stale = token.fleet is None and view.systems[token.system].seen_on != view.turn
        painter.setOpacity(0.5 if stale else 1)
        if chosen:
            painter.setPen(QPen(theme().colour("text"), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            draw_base(painter, token.centre, radius + 4, side)
        painter.setPen(QPen(colour, 1.5, Qt.PenStyle.DashLine if stale else Qt.PenStyle.SolidLine))
        painter.setBrush(colour if token.fleet else space)
        draw_base(painter, token.centre, radius, side)
        flagship = max(token.designs, key=lambda design: view.depot.class_of(design).price)
        outline = view.depot.designs[flagship].outline
        draw_hull(painter, token.centre, radius * 0.72, 0, outline, space if token.fleet else colour)
        if len(token.designs) > 1 and radius > 8:
            corner = token.centre + QPointF(0.85, 0.8) * radius
            tag(painter, corner, str(len(token.designs)), space, theme().colour("text"), 10)
        painter.setOpacity(1)

    # Pointing

    def clicked(self, pixel: QPointF) -> None:
        council, token, system, chosen = self._council, self._token_at(pixel), self._system_at(pixel), self._chosen
        clashes = council.view.encounters.values()
        ends = {each.id: (self.pixel(each.system) + self.pixel(each.towards or each.system)) / 2 for each in clashes}
        if clash := next((key for key, at in ends.items() if length(at - pixel) <= system_radius(self.camera)), None):
            council.pick("battle", clash)
        elif token and token.fleet:
            council.pick("fleet", "" if token.fleet == chosen else token.fleet)
        elif system and chosen and council.view.may_order and system != council.view.fleets[chosen].at:
            self._send(chosen, system)
        elif system:
            council.picked.pop("fleet", None)
            council.pick("system", system)
        else:
            self._let_go()

    def _send(self, fleet: str, system: str | None) -> None:
        self._council.picked.pop("fleet", None)
        if not self._council.give(Move(fleet, system)):
            self._council.picked["fleet"] = fleet

    def _let_go(self) -> None:
        self._carried = None
        self._council.picked.pop("fleet", None)
        self._council.changed.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        token = self._token_at(event.position())
        fleet = token.fleet if token and self._council.view.may_order else None
        if event.button() == Qt.MouseButton.RightButton and (fleet or self._chosen):
            self._send(fleet, None) if fleet else self._let_go()
        elif event.button() == Qt.MouseButton.LeftButton and fleet:
            self._carried = fleet
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if self._carried and self._carried != self._chosen and not self._token_at(event.position()):
            self._council.pick("fleet", self._carried)
        over = self._system_at(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor) if over else self.unsetCursor()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        fleet, self._carried = self._carried, None
        token = self._token_at(event.position())
        if fleet is None:
            super().mouseReleaseEvent(event)
        elif token and token.fleet == fleet:
            self.clicked(event.position())
        elif system := self._system_at(event.position()):
            self._send(fleet, system)
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._let_go() if event.key() == Qt.Key.Key_Escape else super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), tooltip(self.describe(event.pos().toPointF())), self)
            return True
        return super().event(event)

    def describe(self, pixel: QPointF) -> str:
        view, token, system_id = self._council.view, self._token_at(pixel), self._system_at(pixel)
        if token and token.fleet:
            fleet = view.fleets[token.fleet]
            ships = ", ".join(ship.name for ship in view.ships_of(fleet.id))
            return f"{fleet.name}, {fleet_strength(view, fleet)} points\n{heading_for(view, fleet)}\n{ships}"
        if system_id is None:
            return ""
        system = view.systems[system_id]
        seen = (f"{each.faction}: {classes(view, each)} ({view.points(each)} points)" for each in system.contacts)
        return "\n".join((system.name, *about_system(view, system), *seen))

    # The camera

    def show_whole_map(self) -> None:
        self._fitted = True
        # With room on the right for a second column of the viewer's counters.
        self.look(self.camera.showing(sector_extent(self.plan, 5.5).adjusted(0, 0, 1.5, 0), _LARGEST_SCALE))

    def moved_by_hand(self) -> None:
        self._fitted = False

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._fitted:
            self.show_whole_map()

    def bring_into_view(self, system: str) -> None:
        if not self.camera.sees(self.pixel(system), -30):
            self.look(self.camera.panned(self.camera.frame.center() - self.pixel(system)))
