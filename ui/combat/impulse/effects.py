"""What each event of an impulse battle looks like."""

from collections.abc import Sequence

from PySide6.QtGui import QColor

from desktop.battle.records import Event
from desktop.rules.impulse import activity_events, events
from ui.combat.hexes.effects import Effects, ShotStyle
from ui.render.camera import Camera

_SHOTS: dict[str, tuple[ShotStyle, str]] = {
    "phaser": ("beam", "#ff9d3c"),
    "laser": ("bolt", "#ff4d5e"),
    "flight": ("bolt", "#ff4d5e"),
    "disruptor": ("bolt", "#3fd96b"),
    "photon": ("torpedo", "#ff5ad1"),
    "rocket": ("rocket", "#ffd166"),
}


def draw_effects(effects: Effects, beat: Sequence[Event], camera: Camera) -> None:
    damage: dict[str, int] = {}
    for event in beat:
        if isinstance(event, events.Fired):
            style, colour = _SHOTS[event.family]
            effects.shot(event.shot.unit, event.shot.target, bool(event.damage), style, QColor(colour))
        elif isinstance(event, events.VolleyLanded):
            damage[event.unit] = damage.get(event.unit, 0) + event.damage * event.multiplier
        elif isinstance(event, activity_events.SeekerHit):
            damage[event.unit] = event.damage
        elif isinstance(event, events.Exploded | events.MineExploded):
            place = event.place if isinstance(event, events.Exploded) else event.mine.place
            effects.explosion(camera.pixel(place.hex), camera.scale)
        elif isinstance(event, events.LeftPlay):
            effects.loss(event.unit)
    for unit, points in damage.items():
        effects.damage(unit, points)
