"""Shots and blows, and the words that rise from those whom they fall on."""

from collections.abc import Mapping

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from desktop.rules.boarding import events
from desktop.rules.boarding.world import World
from desktop.rules.common.fates import Status
from ui.combat.boarding.stage import LANDS, Blow, BoardingStage
from ui.combat.glow import glow
from ui.render.camera import heading
from ui.render.text import tag
from ui.theme import faded, theme

_COLOURS = {"energy": "#ff4d5e", "missile": "#ffb020", "melee": "#9ad7ff"}


def draw_effects(
    painter: QPainter, stage: BoardingStage, world: World, pixels: Mapping[str, QPointF], radius: float
) -> None:
    calls: dict[str, tuple[str, str, float]] = {}
    for blow, share in stage.blows():
        if not 0 <= share <= 1:
            continue
        if (rolled := blow.attacked) and {rolled.attack.unit, rolled.attack.target} <= set(pixels):
            weapon = world.units[rolled.attack.unit].trooper.weapon(rolled.attack.weapon)
            line = QLineF(pixels[rolled.attack.unit], pixels[rolled.attack.target])
            _draw_attack(painter, line, QColor(_COLOURS[weapon.attack if weapon else "melee"]), rolled, share, radius)
        if share > LANDS and (said := _outcome(blow, world)):
            calls[said[0]] = *said[1:], share
    for event in stage.beat:
        if isinstance(event, events.ShockRolled):
            calls[event.unit] = "Recovers" if event.roll.total <= event.needs else "In shock", "warning", stage.progress
        elif isinstance(event, events.Arrived):
            calls[event.unit] = "Arrives", "warning", stage.progress
    for unit, (words, role, share) in calls.items():
        if unit in pixels:
            above = pixels[unit] - QPointF(0, radius + 10 + 14 * share)
            tag(painter, above, words, theme().colour("window"), theme().colour(role), 12)


def _outcome(blow: Blow, world: World) -> tuple[str, str, str] | None:
    """Over whom, the words, and their colour."""
    match blow.results[-1] if blow.results else blow.attacked:
        case events.LeftPlay(unit, status):
            return unit, world.units[unit].state.capitalize(), "danger" if status is Status.DESTROYED else "warning"
        case events.Wounded(unit, wound):
            return unit, f"{wound.level.capitalize()}: {wound.location}", "danger"
        case events.Struck(unit, penetrated=through):
            return unit, "Through" if through else "Armour holds", "warning"
        case events.Attacked(attack) as rolled:
            return attack.target, "Hit" if rolled.hit else "Miss", "muted"
    return None


def _draw_attack(
    painter: QPainter, line: QLineF, colour: QColor, rolled: events.Attacked, share: float, radius: float
) -> None:
    target, reach = line.p2(), min(1.0, share / LANDS)
    if not rolled.hit:
        line.setP2(target + heading(-line.angle()) * radius * 1.4)
    for width, alpha in ((6, 0.25), (3 if rolled.melee else 2, 1.0)):
        painter.setPen(QPen(faded(colour, alpha * 2 * (0.7 - share)), width, c=Qt.PenCapStyle.RoundCap))
        painter.drawLine(line.pointAt(min(reach, max(0.0, share / LANDS - 1))), line.pointAt(reach))
    if rolled.hit and reach == 1:
        glow(painter, target, radius * 1.8, colour, 1.4 * (1 - share))
