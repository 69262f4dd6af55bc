"""Where everything stands on the range tracks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from PySide6.QtCore import QPointF, QRectF

from desktop.battle.records import Event
from desktop.rules.chase import events
from desktop.rules.chase.dogfights import dogfights
from desktop.rules.chase.world import BANDS, World
from desktop.scenario.scenario import Band

# None is past long range.
COLUMNS: tuple[Band | None, ...] = (*BANDS, None)
HEADING, GAP, LEAST_LANE, MOST_LANE = 22, 6, 58, 104
_LONE, _ESCAPED = 0.29, 0.14


@dataclass(frozen=True)
class Track:
    """A dogfight. With no lone ship, it holds those that are in none."""

    lone: str | None
    lanes: dict[str, Band | None]

    @property
    def rows(self) -> int:
        return len(self.lanes) if self.lone else (len(self.lanes) + 2) // 3


def tracks(world: World, past: Sequence[Event]) -> list[Track]:
    """A ship that has fallen or got away keeps its lane until the next declarations are revealed."""
    recent = takewhile(lambda event: not isinstance(event, events.Declared), reversed(past))
    settled = [event for event in recent if isinstance(event, events.RangeSettled)]
    found: dict[str, dict[str, Band | None]] = {}
    for lone, enemies in dogfights(world):
        # The last two of a dogfight keep their places.
        first = next(iter(enemies))
        if len(enemies) == 1 and any((event.unit, event.enemy) == (first, lone) for event in settled):
            lone, enemies = first, {lone: enemies[first]}
        found[lone] = dict(enemies)
    for event in settled:
        chasing = {unit for lanes in found.values() for unit in lanes}
        if not {event.unit, event.enemy} & chasing and event.enemy not in found:
            found.setdefault(event.unit, {})[event.enemy] = event.after
    placed = {*found, *(unit for lanes in found.values() for unit in lanes)}
    apart = Track(None, {ship.id: None for ship in world.active() if ship.id not in placed})
    fights = [Track(u, {e: found[u][e] for e in world.ships if e in found[u]}) for u in world.ships if u in found]
    return [*fights, apart] if apart.lanes else fights


@dataclass(frozen=True)
class Card:
    """A track's place in the picture."""

    track: Track
    area: QRectF
    lane: float

    @property
    def radius(self) -> float:
        return min(25.0, self.lane * 0.31)

    def column(self, band: Band | None) -> QRectF:
        area, width = self.area, self.area.width()
        each = width * (1 - _LONE - _ESCAPED) / len(BANDS)
        left = area.left() + width * _LONE + COLUMNS.index(band) * each
        return QRectF(left, area.top(), each if band else width * _ESCAPED, area.height())

    def cell(self, unit: str, band: Band | None) -> QRectF:
        """A ship's place at a range, which makes no difference to the lone ship or to those in no dogfight."""
        area, top = self.area, self.area.top() + HEADING
        if unit == self.track.lone:
            return QRectF(area.left(), top, area.width() * _LONE, area.height() - HEADING)
        n, column = list(self.track.lanes).index(unit), self.column(band)
        if self.track.lone is None:
            return QRectF(area.left() + n % 3 * area.width() / 3, top + n // 3 * self.lane, area.width() / 3, self.lane)
        return QRectF(column.left(), top + n * self.lane, column.width(), self.lane)

    def centre(self, unit: str, band: Band | None) -> QPointF:
        cell, inset = self.cell(unit, band), self.radius + 11
        # Near by, room is left for the shots; far off, for the words.
        inset = max(inset, cell.width() * {"short": 0.55, "medium": 0.42}.get(band or "", 0))
        return QPointF(cell.right() - inset if unit == self.track.lone else cell.left() + inset, cell.center().y())

    def ships(self) -> Iterator[tuple[str, Band | None]]:
        yield from [(self.track.lone, None)] if self.track.lone else []
        yield from self.track.lanes.items()

    def ship_at(self, point: QPointF) -> str | None:
        """Anywhere along its lane will do."""
        for unit, _ in self.ships():
            if self.cell(unit, "short").united(self.cell(unit, None)).contains(point):
                return unit
        return None


def lay_out(found: Sequence[Track], width: float, height: float) -> list[Card]:
    """Lanes grow to fill the height, and run over it rather than be squeezed."""
    rows, trim = sum(track.rows for track in found), (HEADING + GAP) * len(found) + GAP
    lane = min(MOST_LANE, max(LEAST_LANE, (height - trim) // max(1, rows)))
    cards, top = [], max(0.0, (height - trim - rows * lane) // 2) + GAP
    for track in found:
        cards.append(Card(track, QRectF(GAP, top, width - 2 * GAP, HEADING + track.rows * lane), lane))
        top = cards[-1].area.bottom() + GAP
    return cards
