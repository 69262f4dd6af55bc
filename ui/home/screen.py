"""The home screen: battles to continue, scenarios to play or edit, and maps."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal, SignalInstance
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QPushButton, QWidget

from ui.widgets import button, column, empty, holder, label, row, scrolling, set_role

if TYPE_CHECKING:
    from desktop.database.battles import BattleSummary
    from desktop.scenario.scenario import Scenario
    from ui.home.cards import BattleCard, DocumentCard
    from ui.home.commands import Shelves

_CARD_WIDTH, _LIST_WIDTH = 290, 340
_BATTLES_A_PAGE = 20
_CARDS_AT_ONCE = 9


class HomeScreen(QWidget):
    scenario_chosen = Signal(str)
    edit_chosen = Signal(str)
    document_deleted = Signal(str, str)
    battle_chosen = Signal(int)
    battle_deleted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        # The rule set whose scenarios are on show, or None for all.
        self.rules: str | None = None
        self.filters: dict[str | None, QPushButton] = {}
        self._cards: list[DocumentCard] = []
        # A screenful of cards is built at once, and the rest in idle moments.
        self._unbuilt: list[Scenario] = []
        self._builder = QTimer(self, interval=10)
        self._builder.timeout.connect(self._build_cards)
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

    @property
    def scenario_cards(self) -> "list[DocumentCard]":
        while self._unbuilt:
            self._build_cards()
        return self._cards

    def show_shelves(self, shelves: "Shelves") -> None:
        from ui.home.cards import map_card

        if self._body.isEmpty():
            self._build_body()
        self._shelves = shelves
        empty(self._maps)
        self.map_cards = [self._wired(map_card(plan), self.edit_chosen) for plan in shelves.maps]
        self._maps_title.setVisible(bool(self.map_cards))
        self.show_rules(self.rules)
        self._show_battles(shelves.battles)

    def show_rules(self, rules: str | None) -> None:
        from desktop.scenario.rule_facts import facts_of

        if rules != self.rules:
            self._documents.verticalScrollBar().setValue(0)
        # Coming back from a battle, the list must be as long as it was if it is to keep its place.
        self.rules, count = rules, len(self._cards) if rules == self.rules else 0
        self.filters[rules].setChecked(True)
        self._about.setText(facts_of(rules).about if rules else "")
        empty(self._scenarios)
        self._cards, self._unbuilt = [], [each for each in self._shelves.scenarios if rules in (None, each.rules)]
        self._build_cards(count + _CARDS_AT_ONCE)

    def _build_cards(self, count: int = _CARDS_AT_ONCE) -> None:
        from ui.home.cards import scenario_card

        now, self._unbuilt = self._unbuilt[:count], self._unbuilt[count:]
        self._cards += [self._wired(scenario_card(each, self._shelves), self.scenario_chosen) for each in now]
        self._builder.start() if self._unbuilt else self._builder.stop()
        self._columns = 0
        self._arrange()

    def _wired(self, card: "DocumentCard", opened: SignalInstance) -> "DocumentCard":
        card.chosen.connect(partial(opened.emit, card.document_id))
        card.edited.connect(partial(self.edit_chosen.emit, card.document_id))
        card.deleted.connect(partial(self.document_deleted.emit, card.document_id, card.accessibleName()))
        return card

    def _build_body(self) -> None:
        from desktop.scenario.rule_facts import RULE_FACTS

        self.status.hide()
        battles = scrolling(holder(column(self._battles, None)))
        battles.setFixedWidth(_LIST_WIDTH)
        self._maps_title = label("Your maps", "title")
        documents = scrolling(holder(column(self._scenarios, self._maps_title, self._maps, None, spacing=14)))
        self._body.addLayout(column(label("Continue", "title"), battles))
        self._documents, self._about, group = documents, label(role="muted"), QButtonGroup(self)
        titles: dict[str | None, str] = {None: "All", **{rules: facts.title for rules, facts in RULE_FACTS.items()}}
        for rules, title in titles.items():
            self.filters[rules] = each = button(title, partial(self.show_rules, rules))
            each.setAccessibleName(f"{title} scenarios")
            each.setCheckable(True)
            group.addButton(each)
        heading = row(
            label("Scenarios", "title", wrap=False), row(*self.filters.values(), spacing=4), self._about, spacing=14
        )
        heading.setStretch(2, 1)
        self._body.addLayout(column(heading, documents), 1)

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
        if cards := [*self.battle_cards, *self._cards]:
            cards[0].setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        columns = max(1, (self.width() - _LIST_WIDTH - 90) // _CARD_WIDTH)
        if columns == self._columns:
            return
        self._columns = columns
        for grid, cards in ((self._scenarios, self._cards), (self._maps, self.map_cards)):
            grid.setSpacing(14)
            for index in range(max(columns, grid.columnCount())):
                grid.setColumnStretch(index, int(index < columns))
            for index, card in enumerate(cards):
                grid.addWidget(card, *divmod(index, columns))
                card.show()
