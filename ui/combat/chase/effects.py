"""Shots, shields, hits and explosions on a range track."""

from collections.abc import Mapping

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QRadialGradient

from desktop.battle.records import Event
from desktop.rules.chase import events
from desktop.rules.chase.crew import stations
from desktop.rules.chase.world import RESULTS, World
from desktop.rules.common.fates import Status
from ui.render.camera import heading
from ui.render.text import tag
from ui.theme import faded, theme

_BOLT, _TORPEDO, _FIRE = QColor("#ff4d5e"), QColor("#ff5ad1"), QColor("#ff9d3c")


def draw_aim(painter: QPainter, start: QPointF, end: QPointF, radius: float, colour: QColor) -> None:
    """A shot that is yet to be rolled."""
    line = QLineF(start, end)
    clear = min(0.45, (radius + 9) / max(1.0, line.length()))
    painter.setPen(QPen(faded(colour, 0.75), 1.5, Qt.PenStyle.DashLine))
    painter.drawLine(line.pointAt(clear), line.pointAt(1 - clear))


def draw_effect(
    painter: QPainter, world: World, event: Event, progress: float, centres: Mapping[str, QPointF], radius: float
) -> None:
    attack = getattr(event, "attack", None)
    if attack and not {attack.unit, attack.target} <= set(centres):
        return
    match event:
        case events.ShieldsRolled(attack) if attack.shielded:
            _shield(painter, centres[attack.target], centres[attack.unit], radius, progress)
        case events.Fired(attack) | events.TorpedoStopped(attack):
            line = QLineF(centres[attack.unit], centres[attack.target])
            if isinstance(event, events.TorpedoStopped):
                line.setLength(line.length() - radius - 8)
            elif not attack.hit:
                line.setP2(line.p2() - QPointF(0, 1.6 * radius))
                line.setLength(line.length() + 2 * radius)
            if attack.shielded:
                _shield(painter, centres[attack.target], centres[attack.unit], radius, 1)
            ship = world.ships[attack.unit]
            _shot(painter, line, stations(ship.craft)[attack.gun].torpedo, ship.capital, progress)
            if progress > 0.55:
                said = "hit" if attack.hit else "miss" if isinstance(event, events.Fired) else "stopped"
                _shout(painter, centres[attack.target], said, "warning" if attack.hit else "muted", radius)
        case events.Struck(attack):
            force, centre = RESULTS.index(event.result), centres[attack.target]
            _glow(painter, centre, radius * (1 + 0.5 * force), _FIRE, 1 - progress)
            _shout(painter, centre, event.result, ("muted", "warning", "danger")[min(2, force)], radius)
        case events.SystemLost() if event.unit in centres:
            _shout(painter, centres[event.unit], f"{event.system} out", "danger", radius)
        case events.LeftPlay(status=Status.DESTROYED) if event.unit in centres:
            _explosion(painter, centres[event.unit], radius, progress)


def _shout(painter: QPainter, centre: QPointF, text: str, colour: str, radius: float) -> None:
    tag(painter, centre + QPointF(0, radius), text.upper(), theme().colour("window"), theme().colour(colour), 15)


def _shield(painter: QPainter, centre: QPointF, towards: QPointF, radius: float, share: float) -> None:
    reach, facing, sweep = radius + 10, QLineF(centre, towards).angle(), 60 * min(1.0, 2 * share)
    ring = QRectF(centre.x() - reach, centre.y() - reach, 2 * reach, 2 * reach)
    for width, alpha in ((9, 0.3), (3, 1.0)):
        painter.setPen(QPen(theme().colour("accent", alpha), width, c=Qt.PenCapStyle.RoundCap))
        painter.drawArc(ring, round(16 * (facing - sweep)), round(32 * sweep))


def _shot(painter: QPainter, line: QLineF, torpedo: bool, broadside: bool, progress: float) -> None:
    head = min(1.0, progress * 1.8)
    if torpedo:
        _glow(painter, line.pointAt(head), 13, _TORPEDO, 1)
        return
    # A trace stays, for a narrator who has stopped the action here.
    painter.setPen(QPen(faded(_BOLT, 0.35), 1.5))
    painter.drawLine(line.p1(), line.pointAt(head))
    for offset in (-9, -3, 3, 9) if broadside else (-3, 3):
        bolt = line.translated(0, offset)
        for width, alpha in ((6, 0.25), (2, 1.0)):
            painter.setPen(QPen(faded(_BOLT, alpha), width, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(bolt.pointAt(max(0.0, head - 0.25)), bolt.pointAt(head))


def _explosion(painter: QPainter, centre: QPointF, radius: float, progress: float) -> None:
    _glow(painter, centre, radius * (1.2 + 2.6 * progress), _FIRE, 1.2 - progress**2)
    painter.setPen(QPen(faded(_FIRE, 1.2 - progress), 2.5, c=Qt.PenCapStyle.RoundCap))
    for n in range(14):
        way = heading(n * 137.5) * radius * (1.6 + n % 4 * 0.5) * progress
        painter.drawLine(centre + way * 0.8, centre + way)


def _glow(painter: QPainter, centre: QPointF, radius: float, colour: QColor, strength: float) -> None:
    glow = QRadialGradient(centre, radius)
    glow.setStops([(0, faded(QColor("white"), strength)), (0.4, faded(colour, strength)), (1, faded(colour, 0))])
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(glow)
    painter.drawEllipse(centre, radius, radius)
