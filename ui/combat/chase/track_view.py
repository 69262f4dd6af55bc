"""The range tracks, one for each dogfight."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from PySide6.QtCore import QEasingCurve, QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from desktop.battle.records import Event
from desktop.rules.chase import events
from desktop.rules.chase.forecast import range_chances
from desktop.rules.chase.narration import declaration_text
from ui.combat.chase import effects, painting
from ui.combat.chase.bridge import Bridge
from ui.combat.chase.lanes import GAP, HEADING, Card, lay_out, tracks
from ui.combat.chase.stage import ChaseStage
from ui.combat.chase.words import hurts
from ui.theme import theme
from ui.widgets import tooltip

# The tracks are drawn about this wide, and scaled to the window.
_WIDTH = 690
_SLIDE = QEasingCurve(QEasingCurve.Type.InOutCubic)


class TrackView(QAbstractScrollArea):
    def __init__(self, bridge: Bridge, stage: ChaseStage) -> None:
        super().__init__()
        self._bridge, self._stage = bridge, stage
        self.cards: list[Card] = []
        self._notes: dict[str, str] = {}
        self._zoom = 1.0
        self._followed: object = None
        self.setAccessibleName("Range tracks")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(24)
        bridge.changed.connect(self._refresh)
        stage.turned.connect(self._refresh)
        stage.advanced.connect(self.viewport().update)

    def pixel(self, unit: str) -> QPointF:
        """Where a ship's counter is in the viewport."""
        return self._centres()[unit] * self._zoom - QPointF(0, self.verticalScrollBar().value())

    def _refresh(self) -> None:
        past, beat = self._stage.past, self._stage.beat
        self._notes = _rolls(past)
        self._lay_out()
        self.setAccessibleDescription(" ".join(self._describe(unit) for unit in self._centres()))
        # The view follows the action or the selection, but stays where the player scrolls it in between.
        focus = next(_actors(beat), self._bridge.selected), len(past)
        if focus != self._followed:
            self._followed = focus
            self._bring_into_view(focus[0])

    def _lay_out(self) -> None:
        size = self.viewport().size()
        self._zoom = zoom = max(0.6, min(1.7, self.width() / _WIDTH))
        self.cards = lay_out(tracks(self._stage.world, self._stage.past), size.width() / zoom, size.height() / zoom)
        bottom = (self.cards[-1].area.bottom() + GAP) * zoom if self.cards else 0
        self.verticalScrollBar().setRange(0, max(0, int(bottom) - size.height()))
        self.verticalScrollBar().setPageStep(size.height())
        self.viewport().update()

    def _bring_into_view(self, unit: str) -> None:
        bar, height = self.verticalScrollBar(), self.viewport().height() / self._zoom
        for card in (card for card in self.cards if unit in dict(card.ships())):
            y = self._centres()[unit].y()
            whole = card.area.height() + 2 * GAP <= height
            top, bottom = (card.area.top(), card.area.bottom()) if whole else (y - card.lane - HEADING, y + card.lane)
            bar.setValue(round(self._zoom * min(top - GAP, max(bottom + GAP - height, bar.value() / self._zoom))))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def _centres(self) -> dict[str, QPointF]:
        centres, share = {}, _SLIDE.valueForProgress(min(1.0, 1.3 * self._stage.progress))
        slides = [event for event in self._stage.beat if isinstance(event, events.RangeSettled)]
        for card in self.cards:
            for unit, band in card.ships():
                start = card.centre(unit, band)
                ends = (card.centre(unit, e.after) for e in slides if {e.unit, e.enemy} == {unit, card.track.lone})
                centres[unit] = start + (next(ends, start) - start) * share
        return centres

    def paintEvent(self, event: QPaintEvent) -> None:
        centres, scrolled = self._centres(), self.verticalScrollBar().value()
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.viewport().rect(), theme().colour("space"))
            painter.translate(0, -scrolled)
            painter.scale(self._zoom, self._zoom)
            seen = painter.transform().inverted()[0].mapRect(QRectF(self.viewport().rect()))
            for card in (card for card in self.cards if card.area.intersects(seen)):
                self._draw_card(painter, card, centres)
            for each in self._stage.beat if self.cards else ():
                radius = self.cards[0].radius
                effects.draw_effect(painter, self._stage.world, each, self._stage.progress, centres, radius)

    def _draw_card(self, painter: QPainter, card: Card, centres: dict[str, QPointF]) -> None:
        bridge, world, lone = self._bridge, self._stage.world, card.track.lone
        painting.draw_bands(painter, bridge.book, card)
        engaged = world.opponents(lone) if lone else {}
        for unit, band in engaged.items():
            slid = centres[unit] - card.centre(unit, band)
            painting.draw_cell(painter, card.cell(unit, band).translated(slid), bridge.side_index(world.ships[unit]))
        here = dict(card.ships())
        for unit, target in dict.fromkeys(self._aims()):
            if unit in here and target in here:
                colour = theme().side(bridge.side_index(world.ships[unit]))
                effects.draw_aim(painter, centres[unit], centres[target], card.radius, colour)
        for unit in here:
            ship, draft = world.ships[unit], bridge.drafts.get(unit)
            selected = unit in bridge.group and not self._stage.beat
            looks = draft or ship.declaration, draft is not None, selected, self._notes.get(unit, "")
            painting.draw_ship(painter, card, painting.Counter(ship, bridge.side_index(ship), centres[unit], *looks))
        if lone and all(bridge.knows(world.ships[unit]) for unit in (lone, *engaged)) and bridge.drafts:
            for unit in engaged:
                painting.draw_chances(painter, card, unit, range_chances(bridge.book, bridge.foreseen, lone, unit))

    def _aims(self) -> Iterator[tuple[str, str]]:
        bridge = self._bridge
        if not self._stage.beat and not bridge.table.battle.outcome:
            yield from ((attack.unit, attack.target) for attack in self._stage.world.attacks)
        yield from ((unit, shot.target) for unit in bridge.chosen() for shot in bridge.drafts[unit].shots)

    def _ship_at(self, pixel: QPointF) -> str | None:
        point = (pixel + QPointF(0, self.verticalScrollBar().value())) / self._zoom
        return next(filter(None, (card.ship_at(point) for card in self.cards)), None)

    def _describe(self, unit: str) -> str:
        world, setup = self._stage.world, self._bridge.table.view.setup
        ship = world.ships[unit]
        lines = [f"{ship.name}, {ship.craft.name} of {ship.side}: {', '.join(hurts(ship)) or 'undamaged'}."]
        lines += [f"At {band} range from {world.ships[enemy].name}." for enemy, band in world.opponents(unit).items()]
        if declaration := self._bridge.drafts.get(unit, ship.declaration):
            lines.append(f"It {declaration_text(setup, unit, declaration)}.")
        return "\n".join(lines)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            unit = self._ship_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), tooltip(self._describe(unit)) if unit else "", self)
            return True
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._stage.waiting:
            self._stage.go_on()
        elif self._stage.beat:
            self._bridge.table.hurried.emit()
        elif unit := self._ship_at(event.position()):
            several = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier)
            self._bridge.toggle(unit) if several else self._bridge.select(unit)


def _rolls(past: Sequence[Event]) -> dict[str, str]:
    """The Speed and evasion rolls that stand in this segment."""
    notes = {}
    for event in takewhile(lambda e: not isinstance(e, events.RoundBegan | events.SegmentBegan), reversed(past)):
        if isinstance(event, events.SpeedRolled | events.Evaded):
            notes[event.unit] = f"{'evades' if isinstance(event, events.Evaded) else 'Speed'} {event.roll.total}"
    return notes


def _actors(beat: Sequence[Event]) -> Iterator[str]:
    for event in beat:
        if attack := getattr(event, "attack", None):
            yield attack.target
        elif (unit := getattr(event, "unit", None)) and not isinstance(event, events.Declared):
            yield unit
