"""Beams, torpedoes, damage figures and explosions."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from desktop.battle.records import Event
from desktop.rules.impulse import activity_events, events
from ui.combat.glow import glow
from ui.render.camera import Camera, heading
from ui.render.text import tag
from ui.theme import faded, theme

_COLOURS = {"phaser": "#ff9d3c", "laser": "#ff4d5e", "disruptor": "#3fd96b", "photon": "#ff5ad1"}
_COLOURS |= {"flight": _COLOURS["laser"], "rocket": "#ffd166"}


def draw_effects(
    painter: QPainter,
    beat: Sequence[Event],
    progress: float,
    pixels: Mapping[str, QPointF],
    radius: float,
    camera: Camera,
) -> None:
    damage: dict[str, int] = {}
    for index, event in enumerate(beat):
        if isinstance(event, events.Fired) and {event.shot.unit, event.shot.target} <= set(pixels):
            _draw_shot(painter, event, index, progress, pixels, radius)
        elif isinstance(event, events.VolleyLanded):
            damage[event.unit] = damage.get(event.unit, 0) + event.damage * event.multiplier
        elif isinstance(event, activity_events.SeekerHit):
            damage[event.unit] = event.damage
        elif isinstance(event, events.Exploded | events.MineExploded):
            place = event.place if isinstance(event, events.Exploded) else event.mine.place
            glow(
                painter,
                camera.pixel(place.hex),
                camera.scale * (0.6 + 1.6 * progress),
                QColor("#ffd9a0"),
                1 - progress**2,
            )
        elif isinstance(event, events.LeftPlay) and event.unit in pixels:
            glow(painter, pixels[event.unit], radius * (1 + 3 * progress), QColor("#ffb347"), 1 - progress**2)
    for unit, points in damage.items():
        if unit in pixels:
            glow(painter, pixels[unit], radius * 2, QColor("#ff6b4a"), 0.8 * (1 - progress))
            above = pixels[unit] - QPointF(0, radius + 8 + 20 * progress)
            tag(painter, above, f"−{points}", theme().colour("window"), theme().colour("danger"), 15)


def _draw_shot(
    painter: QPainter, event: events.Fired, index: int, progress: float, pixels: Mapping[str, QPointF], radius: float
) -> None:
    # Each shot of a volley takes a line of its own, and a miss goes wide.
    scatter = heading(index * 137.5) * radius
    line = QLineF(
        pixels[event.shot.unit] + scatter * 0.3, pixels[event.shot.target] + scatter * (0.3 if event.damage else 1.7)
    )
    colour, reach = QColor(_COLOURS[event.family]), min(1.0, progress * 1.7)
    if event.family in ("photon", "rocket"):
        glow(painter, line.pointAt(reach), 11 if event.family == "photon" else 6, colour, 1)
    else:
        tail = 0.0 if event.family == "phaser" else max(0.0, progress * 1.7 - 0.55)
        for width, alpha in ((6, 0.25), (2, 1.0)):
            painter.setPen(QPen(faded(colour, alpha * min(1, 4 * (1 - progress))), width, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(line.pointAt(min(tail, reach)), line.pointAt(reach))
    if event.damage and reach == 1:
        glow(painter, line.p2(), radius, colour, 2 * (1 - progress))
