"""Drawing a range track: its bands, and each ship with what it means to do and what it has suffered."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from desktop.dice.words import percent
from desktop.rules.chase.rulebook import Rulebook
from desktop.rules.chase.world import Declaration, Ship
from desktop.scenario.scenario import Band
from ui.combat.chase.lanes import COLUMNS, HEADING, Card
from ui.combat.chase.words import hurts, intent
from ui.render.counters import draw_counter
from ui.render.text import font, tag, wrapped, write
from ui.theme import faded, theme

_TINTS = {"short": 0.17, "medium": 0.1, "long": 0.045, None: 0.0}
_WIDEST_WORDS = 200
# The size of a name that takes two lines.
_WRAPPED = 13


@dataclass(frozen=True)
class Counter:
    """A ship as it is to be drawn."""

    ship: Ship
    side: int
    centre: QPointF
    declaration: Declaration | None
    # Whether the declaration is still only a draft.
    draft: bool
    selected: bool
    # Its latest roll.
    note: str


def draw_bands(painter: QPainter, book: Rulebook, card: Card) -> None:
    colours, outline = theme(), QPainterPath()
    outline.addRoundedRect(card.area, 8, 8)
    painter.fillPath(outline, colours.colour("panel", 0.8))
    if card.track.lone is None:
        _line(painter, card.area.adjusted(12, 0, 0, HEADING - card.area.height()), "IN NO DOGFIGHT", "muted", 12, True)
    for band in COLUMNS if card.track.lone else ():
        column = card.column(band)
        painter.fillRect(column, colours.colour("accent", _TINTS[band]))
        painter.setPen(QPen(colours.colour("border"), 1, Qt.PenStyle.SolidLine if band else Qt.PenStyle.DashLine))
        painter.drawLine(column.topLeft(), column.bottomLeft())
        column.setHeight(HEADING)
        title = f"{band.upper()} · {book.ranges[band].gunnery}" if band else "ESCAPED"
        write(painter, column.adjusted(4, 2, -4, 0), title, colours.colour("accent" if band else "muted"), 12, True)
    painter.strokePath(outline, QPen(colours.colour("border"), 1))


def draw_cell(painter: QPainter, cell: QRectF, side: int) -> None:
    """Marks the band that a ship is in, as its name may run over into the next."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded(theme().side(side), 0.13))
    painter.drawRect(cell.adjusted(1, 2, 0, -2))
    painter.fillRect(QRectF(cell.left() + 1, cell.bottom() - 4, cell.width() - 1, 2), faded(theme().side(side), 0.8))


def draw_chances(painter: QPainter, card: Card, unit: str, chances: Mapping[Band | None, Fraction]) -> None:
    """Along the foot of a lane, where the speed segment may leave its ship."""
    for band, chance in chances.items():
        cell = card.cell(unit, band)
        bar = QRectF(cell.left() + 1, cell.bottom() - 7, (cell.width() - 1) * float(chance), 5)
        painter.fillRect(bar, theme().colour("accent"))
        if chance >= 0.01 and (band != card.track.lanes[unit] or card.lane > 80):
            at = QPointF(cell.right() - 22, cell.bottom() - 16)
            tag(painter, at, percent(chance), theme().colour("on_accent"), theme().colour("accent"), 11)


def draw_ship(painter: QPainter, card: Card, counter: Counter) -> None:
    ship, centre, radius, colours = counter.ship, counter.centre, card.radius, theme()
    lone = ship.id == card.track.lone
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if counter.selected:
        painter.setPen(QPen(colours.colour("text"), 2))
        painter.drawEllipse(centre, radius + 7, radius + 7)
    if ship.active and (ship.damage.ionized or ship.damage.ionized_next):
        painter.setPen(QPen(colours.colour("override"), 2.5, Qt.PenStyle.DotLine))
        painter.drawEllipse(centre, radius + 4, radius + 4)
    course = counter.declaration.course if counter.declaration else "hold" if ship.active else "flee"
    degrees = {"close": 90, "hold": 0, "flee": -90}[course] * (1 if lone else -1)
    painter.setOpacity(1 if ship.active else 0.4)
    draw_counter(painter, centre, radius, degrees, ship.craft.outline, counter.side, colours)
    painter.setOpacity(1)
    if ship.damage.level == "destroyed":
        painter.setPen(QPen(colours.colour("danger"), 3, c=Qt.PenCapStyle.RoundCap))
        for arm in (QPointF(radius, radius) * 0.7, QPointF(radius, -radius) * 0.7):
            painter.drawLine(centre - arm, centre + arm)
    _draw_words(painter, card, counter)
    if counter.note and ship.active:
        tag(
            painter, centre - QPointF(0, radius + 3), counter.note, colours.colour("window"), colours.colour("text"), 12
        )


def _draw_words(painter: QPainter, card: Card, counter: Counter) -> None:
    ship, centre, reach = counter.ship, counter.centre, card.radius + 11
    room = card.area.right() - 4 - centre.x() - reach
    # The lone ship's words are behind it, clear of the shots. So are those of a ship with no room ahead.
    behind = ship.id == card.track.lone or room < 80
    width = min(_WIDEST_WORDS, centre.x() - reach - card.area.left() - 6 if behind else room)
    width = width if card.track.lone else min(width, card.area.width() / 3 - 2 * reach)
    # Against several, it has the height to put them beneath it, across its whole column.
    beneath = ship.id == card.track.lone and card.area.height() > 200
    large, small = (19, 14) if card.lane > 72 else (16, 13)
    if beneath:
        width = centre.x() + card.radius - card.area.left() - 6
    name = wrapped(ship.name, width, font(_WRAPPED, True))
    its_colour = theme().side(counter.side) if ship.active else "muted"
    lines: list[tuple[str, str | QColor, int, bool]] = [
        (part, its_colour, _WRAPPED if name[1:] else large, True) for part in name
    ]
    if counter.declaration:
        lines.append((intent(ship, counter.declaration), "muted" if counter.draft else "text", small, False))
    if found := hurts(ship):
        grave = ship.damage.level not in ("undamaged", "heavy")
        roomy = card.cell(ship.id, None).height() > (250 if beneath else 72) or not counter.declaration
        parts = (found[:1], found[1:]) if found[1:] and roomy else (found,)
        ink = "danger" if grave else "warning" if ship.active else "muted"
        lines += [(", ".join(part), ink, small, True) for part in parts]
    left = centre.x() - reach - width if behind else centre.x() + reach
    top = centre.y() - sum(size + 3 for _, _, size, _ in lines) / 2 - 1
    if beneath:
        left, top = card.area.left() + 6, centre.y() + reach
    for text, colour, size, bold in lines:
        _line(painter, QRectF(left, top, width, size + 3), text, colour, size, bold, behind)
        top += size + 3


def _line(
    painter: QPainter, area: QRectF, text: str, colour: str | QColor, size: int, bold: bool, right: bool = False
) -> None:
    """Text that shrinks a little before it is cut short."""
    for pixels in range(size, max(9, size - 7), -1):
        painter.setFont(font(pixels, bold))
        if painter.fontMetrics().horizontalAdvance(text) <= area.width():
            break
    painter.setPen(theme().colour(colour) if isinstance(colour, str) else colour)
    across = Qt.AlignmentFlag.AlignRight if right else Qt.AlignmentFlag.AlignLeft
    text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(area.width()) + 1)
    painter.drawText(area, across | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, text)
