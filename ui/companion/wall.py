"""The sheets, as many and as large as there is room for."""

from collections.abc import Mapping
from functools import partial
from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from desktop.rules.impulse.companion.forces import tracked
from desktop.rules.impulse.orders import BoxDecision, OverrideDamage, PickBox
from desktop.rules.impulse.weapons import weapon_names
from desktop.rules.impulse.world import Ship
from ship_sheets.design import Mount
from ship_sheets.layout import Box
from ship_sheets.sheet import Sheet
from ui.companion.desk import Desk
from ui.companion.sheet import MarkedSheet
from ui.preferences import is_on
from ui.render.counters import draw_base
from ui.render.text import font, write
from ui.theme import theme
from ui.widgets import column

_HEADING, _GAP, _MARGIN = 28, 6, 16
# In pixels. Sheets scroll rather than have smaller boxes.
_SMALLEST_BOX = 12


class SheetCard(QWidget):
    def __init__(self, desk: Desk, ship: Ship, parent: QWidget) -> None:
        super().__init__(parent)
        self._desk, self.ship = desk, ship
        self.view = MarkedSheet(weapon_names(desk.game.battle.setup.tables))
        self.view.setAccessibleName(f"Sheet of {ship.name}")
        self.view.focused.connect(partial(desk.choose, ship.id))
        layout = column(self.view)
        layout.setContentsMargins(2, _HEADING, 2, 3)
        self.setLayout(layout)

    @property
    def fate(self) -> str:
        return self.ship.status.value if self.ship.gone else "crippled" * self.ship.crippled

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._desk.choose(self.ship.id)

    def paintEvent(self, event: QPaintEvent) -> None:
        ship, colours, side = self.ship, theme(), self._desk.side_index(self.ship)
        chosen, middle = ship.id == self._desk.chosen, Qt.AlignmentFlag.AlignVCenter
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colours.colour("accent"), 2.5) if chosen else QPen(colours.colour("border"), 1))
            painter.setBrush(colours.colour("panel"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5), 7, 7)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colours.side(side))
            draw_base(painter, QRectF(4, 3, 24, _HEADING - 3).center(), 6, side)
            area = QRectF(28, 3, self.width() - 38, _HEADING - 3)
            if self.fate:
                write(
                    painter,
                    area.adjusted(area.width() - 84, 0, 0, 0),
                    self.fate.upper(),
                    colours.colour("danger"),
                    13,
                    True,
                )
                area.adjust(0, 0, -90, 0)
            for text, role, style in ((ship.name, "text", font(16, True)), (ship.design.name, "muted", font(12))):
                painter.setFont(style)
                painter.setPen(colours.colour(role))
                shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, max(0, int(area.width())))
                painter.drawText(area, middle, shown)
                area.adjust(painter.fontMetrics().horizontalAdvance(shown) + 10, 0, 0, 0)


class SheetWall(QScrollArea):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.cards: dict[str, SheetCard] = {}
        self._alone = False
        self._board = QWidget()
        self.setWidget(self._board)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_alone(self, alone: bool) -> None:
        self._alone = alone
        self._arrange()

    def focus_sheet(self) -> None:
        if card := self.cards.get(self._desk.chosen):
            card.view.setFocus()

    def refresh(self, before: Mapping[str, Sheet], flash: bool) -> None:
        """The boxes lost since `before` stand out."""
        ships, old = tracked(self._desk.world), self.cards
        self.cards = {ship.id: old.pop(ship.id) if ship.id in old else self._card(ship) for ship in ships}
        for card in old.values():
            card.hide()
            card.deleteLater()
        for ship in ships:
            card = self.cards[ship.id]
            card.ship, changed = ship, card.view.sheet not in (None, ship.sheet)
            card.view.show_sheet(ship.sheet, self._desk.side_index(ship), before.get(ship.id))
            if flash and changed and card.view.fresh and is_on("animate", True):
                card.view.flashing.stop()
                card.view.flashing.start()
            card.update()
        self._arrange()

    def _card(self, ship: Ship) -> SheetCard:
        card = SheetCard(self._desk, ship, self._board)
        card.view.box_clicked.connect(partial(self._mark, ship.id))
        card.view.pointed_at.connect(self._desk.said)
        return card

    def _mark(self, unit: str, box: Box) -> None:
        desk, decision, part = self._desk, self._desk.table.decision, box.part
        if isinstance(decision, BoxDecision) and decision.unit == unit:
            desk.table.give(PickBox(part.id if isinstance(part, Mount) else str(part)), decision.side)
            return
        desk.choose(unit)
        sheet = desk.world.ships[unit].sheet
        if box.is_lost(marked := box.toggled(sheet)) == box.is_lost(sheet):
            desk.said.emit("A track never loses its last box.")
        else:
            desk.table.give(OverrideDamage(unit, marked.damage))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _arrange(self) -> None:
        chosen = self.cards.get(self._desk.chosen)
        shown = [chosen] if self._alone and chosen else list(self.cards.values())
        for card in self.cards.values():
            card.setVisible(card in shown)
        if not (layouts := [picture.layout for card in shown if (picture := card.view.picture())]):
            return
        across, down = max(each.width for each in layouts), max(each.height for each in layouts)
        width, height = self.width() + _GAP, self.height() + _GAP

        def box_size(columns: int, rows: int) -> float:
            return min((width / columns - _MARGIN - _GAP) / across, (height / rows - _HEADING - _MARGIN) / down)

        columns = max(range(1, len(shown) + 1), key=lambda count: box_size(count, ceil(len(shown) / count)))
        rows = in_sight = ceil(len(shown) / columns)
        if box_size(columns, rows) < min(_SMALLEST_BOX, box_size(1, 1)):
            width -= self.verticalScrollBar().sizeHint().width() + 2
            least = min(_SMALLEST_BOX, box_size(1, 1))
            columns = max(count for count in range(1, len(shown) + 1) if count == 1 or box_size(count, 1) >= least)
            rows = ceil(len(shown) / columns)
            in_sight = max(count for count in range(1, rows + 1) if count == 1 or box_size(1, count) >= least)
        pitch, drop = width // columns, height // in_sight
        self._board.resize(width - _GAP, drop * rows - _GAP)
        for index, card in enumerate(shown):
            card.setGeometry(index % columns * pitch, index // columns * drop, pitch - _GAP, drop - _GAP)
        if chosen:
            self.ensureWidgetVisible(chosen, 0, 0)
