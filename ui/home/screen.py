"""The home screen: battles to continue, and scenarios to start."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from ui.widgets import button, column, empty, holder, label, row, scrolling, set_role

if TYPE_CHECKING:
    from desktop.database.battles import BattleSummary
    from desktop.scenario.scenario import Setup
    from ui.home.cards import BattleCard, ScenarioCard

_CARD_WIDTH, _LIST_WIDTH = 290, 340
_BATTLES_A_PAGE = 20


class HomeScreen(QWidget):
    scenario_chosen = Signal(object)
    battle_chosen = Signal(int)
    battle_deleted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.scenario_cards: list[ScenarioCard] = []
        self.battle_cards: list[BattleCard] = []
        self.status = label("Opening your library…", "muted")
        self._tools = row()
        self._grid = QGridLayout()
        self._grid.setSpacing(14)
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

    def show_scenarios(self, setups: "Sequence[Setup]") -> None:
        from ui.home.cards import ScenarioCard

        self.status.hide()
        battles = scrolling(holder(column(self._battles, None)))
        battles.setFixedWidth(_LIST_WIDTH)
        self._body.addLayout(column(label("Continue", "title"), battles))
        self._body.addLayout(column(label("New battle", "title"), scrolling(holder(column(self._grid, None)))), 1)
        for setup in setups:
            card = ScenarioCard(setup)
            card.chosen.connect(lambda setup=setup: self.scenario_chosen.emit(setup))
            self.scenario_cards.append(card)
        self._arrange()

    def show_battles(self, battles: "Sequence[BattleSummary]", count: int = _BATTLES_A_PAGE) -> None:
        from ui.home.cards import BattleCard

        empty(self._battles)
        self.battle_cards = [BattleCard(battle) for battle in battles[:count]]
        for battle, card in zip(battles, self.battle_cards, strict=False):
            card.chosen.connect(lambda battle=battle: self.battle_chosen.emit(battle.id))
            card.deleted.connect(lambda battle=battle: self.battle_deleted.emit(battle))
            self._battles.addWidget(card)
        if len(battles) > count:
            self._battles.addWidget(button("Show older battles", lambda: self.show_battles(battles, count * 3)))
        if not battles:
            self._battles.addWidget(
                label("No battles yet. Pick a scenario to begin: every order is saved as you give it.", "muted")
            )
        if cards := [*self.battle_cards, *self.scenario_cards]:
            cards[0].setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        columns = max(1, (self.width() - _LIST_WIDTH - 90) // _CARD_WIDTH)
        if columns == self._columns or not self.scenario_cards:
            return
        for index in range(max(columns, self._columns)):
            self._grid.setColumnStretch(index, int(index < columns))
        self._columns = columns
        for index, card in enumerate(self.scenario_cards):
            self._grid.addWidget(card, *divmod(index, columns))
