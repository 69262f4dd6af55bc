"""Bolts, missiles, explosions, and the words that rise from a ship."""

from collections.abc import Mapping

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from desktop.rules.dogfight import events
from desktop.rules.dogfight.damage import NO_DAMAGE
from desktop.rules.dogfight.world import World
from ui.combat.dogfight.stage import DogfightStage, call_for
from ui.combat.glow import glow
from ui.render.camera import heading
from ui.render.text import tag
from ui.theme import faded, theme

_COLOURS = {"laser": "#ff4d5e", "ion": "#4f9dff", "missile": "#ffb020", "torpedo": "#ff5ad1"}
_FIRE = "#ffb347"


def draw_effects(
    painter: QPainter, stage: DogfightStage, world: World, pixels: Mapping[str, QPointF], radius: float
) -> None:
    progress = stage.progress
    for event in stage.beat:
        if (at := pixels.get(getattr(event, "unit", ""))) is None:
            continue
        if isinstance(event, events.Hit | events.Missed) and event.target in pixels and (shot := stage.last_shot()):
            gun = world.ships[shot.unit].craft.guns[shot.gun]
            hit = isinstance(event, events.Hit)
            _draw_shot(painter, QLineF(at, pixels[event.target]), gun.weapon.type, hit, progress, radius)
        elif isinstance(event, events.Damaged):
            harmless = event.result == NO_DAMAGE
            glow(painter, at, radius * 2, QColor("#9ad7ff" if harmless else "#ff6b4a"), 0.8 * (1 - progress))
            words = event.result + " damage" * (event.result in ("light", "heavy", "severe"))
            _call(painter, at, words.capitalize(), "muted" if harmless else "danger", progress, radius)
        elif words := call_for(event):
            _call(painter, at, words, "warning", progress, radius)
        elif stage.kind(event) == "blast":
            _draw_blast(painter, at, progress, radius)


def _call(painter: QPainter, at: QPointF, words: str, role: str, progress: float, radius: float) -> None:
    tag(
        painter, at - QPointF(0, radius + 12 + 14 * progress), words, theme().colour("window"), theme().colour(role), 13
    )


def _draw_shot(painter: QPainter, line: QLineF, kind: str, hit: bool, progress: float, radius: float) -> None:
    target, colour, reach = line.p2(), QColor(_COLOURS[kind]), min(1.0, progress * 1.6)
    if not hit:
        line.setP2(target + heading(-line.angle()) * radius * 1.7)
        line.setLength(line.length() + 4 * radius)
    if kind in ("missile", "torpedo"):
        painter.setPen(QPen(faded(colour, 0.4 * (1 - progress)), 2))
        painter.drawLine(line.p1(), line.pointAt(reach))
        glow(painter, line.pointAt(reach), 8, colour, 1)
    else:
        for width, alpha in ((6, 0.25), (2, 1.0)):
            painter.setPen(QPen(faded(colour, alpha * min(1, 4 * (1 - progress))), width, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(line.pointAt(min(reach, max(0.0, progress * 1.6 - 0.5))), line.pointAt(reach))
    if reach == 1 and hit:
        glow(painter, target, radius * 1.3, colour, 2.5 * (1 - progress))
    elif progress > 0.45 and not hit:
        _call(painter, target, "Miss", "muted", progress - 0.45, radius)


def _draw_blast(painter: QPainter, at: QPointF, progress: float, radius: float) -> None:
    glow(painter, at, radius * (1 + 3 * progress), QColor(_FIRE), 1 - progress**2)
    painter.setPen(QPen(faded(QColor(_FIRE), 1 - progress), 2, c=Qt.PenCapStyle.RoundCap))
    for spark in range(14):
        out = heading(spark * 137.5) * radius * (3 + spark % 3) * progress
        painter.drawLine(at + out * 0.75, at + out)
