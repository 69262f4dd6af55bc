"""Beams, torpedoes, damage figures and explosions. `progress` runs from 0 to 1."""

from collections.abc import Mapping
from typing import Literal

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from ui.combat.glow import glow
from ui.render.camera import heading
from ui.render.text import tag
from ui.theme import faded, theme

ShotStyle = Literal["beam", "bolt", "torpedo", "rocket"]


class Effects:
    def __init__(self, painter: QPainter, progress: float, pixels: Mapping[str, QPointF], radius: float) -> None:
        self._painter, self._progress, self._pixels, self._radius = painter, progress, pixels, radius
        self._shots = 0

    def shot(self, unit: str, target: str, hit: bool, style: ShotStyle, colour: QColor) -> None:
        painter, progress, pixels = self._painter, self._progress, self._pixels
        if unit not in pixels or target not in pixels:
            return
        # Each shot of a volley takes a line of its own, and a miss goes wide.
        scatter, self._shots = heading(self._shots * 137.5) * self._radius, self._shots + 1
        line = QLineF(pixels[unit] + scatter * 0.3, pixels[target] + scatter * (0.3 if hit else 1.7))
        reach = min(1.0, progress * 1.7)
        if style in ("torpedo", "rocket"):
            glow(painter, line.pointAt(reach), 11 if style == "torpedo" else 6, colour, 1)
        else:
            tail = 0.0 if style == "beam" else max(0.0, progress * 1.7 - 0.55)
            for width, alpha in ((6, 0.25), (2, 1.0)):
                ink = faded(colour, alpha * min(1, 4 * (1 - progress)))
                painter.setPen(QPen(ink, width, c=Qt.PenCapStyle.RoundCap))
                painter.drawLine(line.pointAt(min(tail, reach)), line.pointAt(reach))
        if hit and reach == 1:
            glow(painter, line.p2(), self._radius, colour, 2 * (1 - progress))

    def explosion(self, centre: QPointF, hex_pixels: float) -> None:
        progress = self._progress
        glow(self._painter, centre, hex_pixels * (0.6 + 1.6 * progress), QColor("#ffd9a0"), 1 - progress**2)

    def loss(self, unit: str) -> None:
        if (pixel := self._pixels.get(unit)) is not None:
            progress = self._progress
            glow(self._painter, pixel, self._radius * (1 + 3 * progress), QColor("#ffb347"), 1 - progress**2)

    def damage(self, unit: str, points: int) -> None:
        if (pixel := self._pixels.get(unit)) is not None:
            glow(self._painter, pixel, self._radius * 2, QColor("#ff6b4a"), 0.8 * (1 - self._progress))
            self.remark(unit, f"−{points}", "danger", 15)

    def remark(self, unit: str, text: str, role: str, size: int = 12) -> None:
        """Words that rise from a counter."""
        if (pixel := self._pixels.get(unit)) is not None:
            above = pixel - QPointF(0, self._radius + 8 + 20 * self._progress)
            tag(self._painter, above, text, theme().colour("window"), theme().colour(role), size)
