"""The home screen: battles to continue, scenarios to play or edit, and maps."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from ui.widgets import button, column, empty, holder, label, row, scrolling, set_role

if TYPE_CHECKING:
    from desktop.database.battles import BattleSummary
    from ui.home.cards import BattleCard, DocumentCard
    from ui.home.commands import Shelves

_CARD_WIDTH, _LIST_WIDTH = 290, 340
_BATTLES_A_PAGE = 20


class HomeScreen(QWidget):
    scenario_chosen = Signal(str)
    edit_chosen = Signal(str)
    document_deleted = Signal(str, str)
    battle_chosen = Signal(int)
    battle_deleted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.scenario_cards: list[DocumentCard] = []
        self.map_cards: list[DocumentCard] = []
        self.battle_cards: list[BattleCard] = []
        self.status = label("Opening your library…", "muted")
        self._tools = row()
        self._scenarios, self._maps = QGridLayout(), QGridLayout()
        self._columns = 0
        self._battles = column(spacing=8)
        self._body = row(spacing=24)
        name = column(
            label("Hexwake", "logo"), label("A referee for tabletop starship combat", "muted", False), spacing=0
        )
        layout = column(row(name, None, self._tools), self.status, self._body, margin=22, spacing=14)
        layout.setStretchFactor(self._body, 1)
        self.setLayout(layout)

    def offer(self, actions: Sequence[QAction]) -> None:
        for each in actions:
            tool = button(each.text().replace("&", ""), each.trigger)
            each.enabledChanged.connect(tool.setEnabled)
            self._tools.addWidget(tool)

    def show_problem(self, problem: str) -> None:
        advice = "To start afresh, move that file away, or name another with --database, and open Hexwake again."
        self.status.setText(f"{problem}\n\n{advice}")
        set_role(self.status, "problem")

    def show_shelves(self, shelves: "Shelves") -> None:
        from ui.home.cards import map_card, scenario_card

        if self._body.isEmpty():
            self._build_body()
        for grid in (self._scenarios, self._maps):
            empty(grid)
        self.scenario_cards = [scenario_card(setup, setup.scenario.id in shelves.stock) for setup in shelves.scenarios]
        self.map_cards = [map_card(plan) for plan in shelves.maps if plan.id not in shelves.stock]
        for card in (*self.scenario_cards, *self.map_cards):
            opened = self.scenario_chosen if card in self.scenario_cards else self.edit_chosen
            card.chosen.connect(partial(opened.emit, card.document_id))
            card.edited.connect(partial(self.edit_chosen.emit, card.document_id))
            card.deleted.connect(partial(self.document_deleted.emit, card.document_id, card.accessibleName()))
        self._maps_title.setVisible(bool(self.map_cards))
        self._columns = 0
        self._arrange()
        self._show_battles(shelves.battles)

    def _build_body(self) -> None:
        self.status.hide()
        battles = scrolling(holder(column(self._battles, None)))
        battles.setFixedWidth(_LIST_WIDTH)
        self._maps_title = label("Your maps", "title")
        documents = scrolling(holder(column(self._scenarios, self._maps_title, self._maps, None, spacing=14)))
        self._body.addLayout(column(label("Continue", "title"), battles))
        self._body.addLayout(column(label("Scenarios", "title"), documents), 1)

    def _show_battles(self, battles: "Sequence[BattleSummary]", count: int = _BATTLES_A_PAGE) -> None:
        from ui.home.cards import BattleCard

        empty(self._battles)
        self.battle_cards = [BattleCard(battle) for battle in battles[:count]]
        for battle, card in zip(battles, self.battle_cards, strict=False):
            card.chosen.connect(partial(self.battle_chosen.emit, battle.id))
            card.deleted.connect(partial(self.battle_deleted.emit, battle))
            self._battles.addWidget(card)
        if len(battles) > count:
            self._battles.addWidget(button("Show older battles", lambda: self._show_battles(battles, count * 3)))
        if not battles:
            self._battles.addWidget(
                label("No battles yet. Pick a scenario: every order is saved as you give it.", "muted")
            )
        if cards := [*self.battle_cards, *self.scenario_cards]:
            cards[0].setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        columns = max(1, (self.width() - _LIST_WIDTH - 90) // _CARD_WIDTH)
        if columns == self._columns:
            return
        self._columns = columns
        for grid, cards in ((self._scenarios, self.scenario_cards), (self._maps, self.map_cards)):
            grid.setSpacing(14)
            for index in range(max(columns, grid.columnCount())):
                grid.setColumnStretch(index, int(index < columns))
            for index, card in enumerate(cards):
                grid.addWidget(card, *divmod(index, columns))
