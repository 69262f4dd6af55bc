"""A battle's map of hexes: where the counters are, terrain seen from one level, and the ruler."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Protocol, TypeVar

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from desktop.scenario.battlefield import HexField
from desktop.scenario.maps import ZONES
from desktop.space.altitude import Place
from desktop.space.hexes import Hex
from desktop.space.sight import blocker
from ui.combat.following import FollowingMap
from ui.combat.hexes.marks import GHOST_RADIUS
from ui.combat.hexes.poses import Pose
from ui.combat.stage import Stage
from ui.render.camera import heading, length
from ui.render.look import Look
from ui.render.space import draw_space
from ui.render.text import tag, tag_area
from ui.theme import theme


class Placed(Protocol):
    @property
    def pixel(self) -> QPointF: ...


G = TypeVar("G", bound=Placed)


class HexMap(FollowingMap):
    def __init__(self, field: HexField, stage: Stage, altitude: bool) -> None:
        super().__init__(field.plan, stage)
        self._field, self._altitude = field, altitude

    def poses(self) -> dict[str, Pose]:
        raise NotImplementedError

    def eye_level(self) -> int:
        """Terrain that is well off this level is ghosted."""
        raise NotImplementedError

    def gone(self) -> frozenset[str]:
        """What the map began with and has no longer."""
        return frozenset()

    @property
    def counter_radius(self) -> float:
        return max(12.0, self.camera.scale * 0.42)

    def counters(self) -> dict[str, QPointF]:
        """The pixel of each unit's counter. Units in one hex fan out."""
        stacks: dict[tuple[int, int], list[str]] = defaultdict(list)
        poses = self.poses()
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

    def thing_at(self, pixel: QPointF, ghosts: Iterable[G]) -> G | str | None:
        """The ghost, or the id of the unit, under a pixel. The keyboard's cursor is on a hex, and moves have keys."""
        if self.keyed_cell and pixel == self.pointer:
            cells = {unit: self.plan.grid.cell_at((at.point.x(), at.point.y())) for unit, at in self.poses().items()}
            return next((unit for unit in cells if cells[unit] == self.keyed_cell), None)
        things: list[tuple[float, G | str]] = [(length(g.pixel - pixel) / (GHOST_RADIUS + 2), g) for g in ghosts]
        things += [(length(at - pixel) / self.counter_radius, unit) for unit, at in self.counters().items()]
        distance, thing = min(things, key=lambda pair: pair[0], default=(2, None))
        return thing if distance <= 1 else None

    def backdrop_key(self) -> object:
        return self.gone(), self.eye_level()

    def draw_backdrop(self, painter: QPainter, look: Look) -> None:
        level = self.eye_level()
        look = replace(look, opacity=lambda low, high: 1 if low - 1 <= level <= high + 1 else 0.55, hidden=self.gone())
        draw_space(painter, self.camera, self.plan, look)

    def draw_caption(self, painter: QPainter, text: str) -> None:
        if text:
            centre = QPointF(6 + tag_area(QPointF(), text).width() / 2, self.height() - 14)
            tag(painter, centre, text, theme().colour("text"), theme().colour("raised", 0.92))

    def sight_and_terrain(self, start: Place, end: Place, hex: Hex) -> str:
        """How the ruler's words end."""
        body, cell = blocker(start, end, self._field.bodies), self.plan.grid.cell(hex)
        here = (area for area in self.plan.areas if area.kind not in ZONES and cell in area.cells)
        terrain = "".join(f"; {a.kind}" + f" at {a.low:+} to {a.high:+}" * self._altitude for a in here)
        return (f", hidden by {body.label}" if body else "") + terrain
