"""The home screen: battles and campaigns to continue, those to start or edit, and maps."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from math import ceil
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal, SignalInstance
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QMenu, QPushButton, QStackedWidget, QTabBar, QWidget

from desktop.play.asides import is_lesson, is_trial
from ui.home.first_steps import FirstSteps
from ui.widgets import button, column, empty, holder, label, row, scrolling, set_role

if TYPE_CHECKING:
    from desktop.play.plan_drafts import CampaignShelf
    from desktop.scenario.scenario import Scenario
    from ui.home.cards import BattleCard, CampaignCard, DocumentCard
    from ui.home.commands import Shelves

_CARD_WIDTH, _LIST_WIDTH = 290, 340
_BATTLES_A_PAGE = 20
_CARDS_AT_ONCE = 9
_TIPS = {
    "Companion": "Keep the sheets and forms of a game that you play with miniatures",
    "Import…": "Open a battle, campaign, scenario, map or design from a file",
    "Shipyard": "Look at the ships and characters, and design your own",
    "Balance lab": "Have the computer fight a scenario many times, to see if it is fair",
    "Rule tables": "Read the charts of each rule set, or change a copy",
}
_TABS = ("Scenarios", "Campaigns")


class HomeScreen(QWidget):
    scenario_chosen = Signal(str)
    edit_chosen = Signal(str)
    document_deleted = Signal(str, str)
    battle_chosen = Signal(int)
    battle_deleted = Signal(object)
    plans_wanted = Signal()
    plan_chosen = Signal(str)
    plan_edited = Signal(str)
    plan_deleted = Signal(str, str)
    campaign_chosen = Signal(int)
    campaign_deleted = Signal(object)
    backups_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        # The rule set whose scenarios are on show, or None for all.
        self.rules: str | None = None
        self.filters: dict[str | None, QPushButton] = {}
        self._cards: list[DocumentCard] = []
        # A screenful of cards is built at once, and the rest in idle moments.
        self._unbuilt: list[Scenario] = []
        # The heading that stands above a card, for the first of each group.
        self._headings: dict[QWidget, QWidget] = {}
        self._last_group: str | None = None
        self._builder = QTimer(self, interval=10)
        self._builder.timeout.connect(self._build_cards)
        self.map_cards: list[DocumentCard] = []
        self.battle_cards: list[BattleCard] = []
        self.campaign_cards: list[CampaignCard] = []
        self.plan_cards: list[DocumentCard] = []
        self.sector_cards: list[DocumentCard] = []
        self.status = label("Opening your library…", "muted")
        self.restore_button = button("Restore a backup…", self.backups_wanted.emit, "primary")
        self.restore_button.hide()
        self._tools = row()
        self._scenarios, self._maps, self._plans, self._sectors = (QGridLayout() for _ in range(4))
        self._columns = 0
        self._trials_shown = False
        self._battles = column(spacing=8)
        self._body = row(spacing=24)
        name = column(
            label("Hexwake", "logo"), label("A referee for tabletop starship combat", "muted", False), spacing=0
        )
        layout = column(
            row(name, None, self._tools), self.status, row(self.restore_button, None), self._body, margin=22, spacing=14
        )
        layout.setStretchFactor(self._body, 1)
        self.setLayout(layout)

    def offer_campaigns(self, new_campaign: Sequence[QAction], new_sector: QAction) -> None:
        self._new_campaign, self._new_sector = new_campaign, new_sector

    def offer_first_steps(self, tutorial: QAction, quick_battle: QAction) -> None:
        self._first_actions = tutorial, quick_battle

    def offer(self, actions: Sequence[QAction]) -> None:
        """The ways to make something new come first, with the maps in one menu, and then the other places to go."""
        words = {each: each.text().replace("&", "") for each in actions}
        new = [each for each in actions if words[each].startswith("New")]
        maps = dict.fromkeys([*(each for each in new if words[each].endswith("map")), self._new_sector])
        made = [button(words[each], each.trigger) for each in new if each not in (*maps, *self._new_campaign)]
        made += [self._menu_button("New campaign", self._new_campaign), self._menu_button("New map", list(maps))]
        places = [button(words[x], x.trigger, tip=_TIPS.get(words[x], "")) for x in actions if x not in new]
        self._tools.addLayout(row(row(*made), row(*places), spacing=26))
        # They all wait for the library.
        for tool in (*made, *places):
            actions[0].enabledChanged.connect(tool.setEnabled)

    def _menu_button(self, text: str, actions: Sequence[QAction]) -> QPushButton:
        made = QPushButton(text, self)
        made.setStyleSheet(
            "QPushButton { padding-right: 22px; }"
            "QPushButton::menu-indicator { right: 7px; subcontrol-position: right center; }"
        )
        made.setMenu(QMenu(made))
        made.menu().addActions(actions)
        return made

    def show_problem(self, problem: str, has_backups: bool) -> None:
        advice = "To start afresh, move that file away, or name another with --database, and open Hexwake again."
        self.status.setText(f"{problem}\n\n{'There are backups of it. ' * has_backups}{advice}")
        set_role(self.status, "problem")
        self.status.show()
        self.restore_button.setVisible(has_backups)
        self.restore_button.setFocus()

    @property
    def scenario_cards(self) -> "list[DocumentCard]":
        while self._unbuilt:
            self._build_cards()
        return self._cards

    def show_shelves(self, shelves: "Shelves") -> None:
        from ui.home.cards import map_card

        if self._body.isEmpty():
            self._build_body()
        self.status.hide()
        self.restore_button.hide()
        self._shelves = shelves
        empty(self._maps)
        self.map_cards = [self._wired(map_card(plan), self.edit_chosen) for plan in shelves.maps if not plan.systems]
        self._maps_title.setVisible(bool(self.map_cards))
        self.show_rules(self.rules)
        self._show_games()
        self._follow_the_tab()

    def show_tab(self, title: str) -> None:
        self.tabs.setCurrentIndex(_TABS.index(title))

    def _follow_the_tab(self) -> None:
        """The plans are read only while they are on show, so that start-up does not wait for the campaign rules."""
        campaigns = _TABS[self.tabs.currentIndex()] == "Campaigns"
        self._pages.setCurrentIndex(self.tabs.currentIndex())
        self._filter_bar.setVisible(not campaigns)
        if campaigns:
            self.plans_wanted.emit()

    def show_plans(self, shelf: "CampaignShelf") -> None:
        from ui.home.campaign_shelf import plan_card, sector_card

        for grid in (self._plans, self._sectors):
            empty(grid)
        self.plan_cards = [plan_card(plan, shelf) for plan in shelf.plans]
        for card in self.plan_cards:
            card.chosen.connect(partial(self.plan_chosen.emit, card.document_id))
            card.edited.connect(partial(self.plan_edited.emit, card.document_id))
            card.deleted.connect(partial(self.plan_deleted.emit, card.document_id, card.accessibleName()))
        sectors = (plan for plan in self._shelves.maps if plan.systems)
        self.sector_cards = [self._wired(sector_card(plan), self.edit_chosen) for plan in sectors]
        self._sectors_title.setVisible(bool(self.sector_cards))
        self._columns = 0
        self._arrange()

    def show_rules(self, rules: str | None) -> None:
        from desktop.scenario.rule_facts import RULE_FACTS

        if rules != self.rules:
            self._documents.verticalScrollBar().setValue(0)
        # Coming back from a battle, the list must be as long as it was if it is to keep its place.
        self.rules, count = rules, len(self._cards) if rules == self.rules else 0
        self.filters[rules].setChecked(True)
        empty(self._scenarios)
        shown, groups = (each for each in self._shelves.scenarios if rules in (None, each.rules)), [None, *RULE_FACTS]
        self._cards, self._headings = [], {}
        self._unbuilt = sorted(shown, key=lambda each: groups.index(self._group_of(each)))
        self._build_cards(count + _CARDS_AT_ONCE)

    def _group_of(self, scenario: "Scenario") -> str | None:
        """None for the player's own, which come first. The rest go by their rules."""
        return scenario.rules if scenario.id in self._shelves.stock else None

    def _build_cards(self, count: int = _CARDS_AT_ONCE) -> None:
        from ui.home.cards import group_heading, scenario_card

        now, self._unbuilt = self._unbuilt[:count], self._unbuilt[count:]
        for scenario in now:
            card, group = scenario_card(scenario, self._shelves), self._group_of(scenario)
            if not self._cards or group != self._last_group:
                self._headings[card], self._last_group = group_heading(group), group
            self._cards.append(self._wired(card, self.scenario_chosen))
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

        battles = scrolling(holder(column(self._battles, None)))
        battles.setFixedWidth(_LIST_WIDTH)
        self._maps_title = label("Your maps", "title")
        shelf = column(self._scenarios, self._maps_title, self._maps, None, spacing=14)
        shelf.setContentsMargins(0, 4, 8, 0)
        documents = scrolling(holder(shelf))
        self.first_steps = FirstSteps(*self._first_actions)
        self.first_steps.setFixedWidth(_LIST_WIDTH)
        self._body.addLayout(column(self.first_steps, column(label("Continue", "title"), battles), spacing=16))
        self._documents, group = documents, QButtonGroup(self)
        titles: dict[str | None, str] = {None: "All", **{rules: facts.title for rules, facts in RULE_FACTS.items()}}
        for rules, title in titles.items():
            about = RULE_FACTS[rules].about if rules else "The scenarios of every rule set"
            self.filters[rules] = each = button(title, partial(self.show_rules, rules), tip=about)
            each.setAccessibleName(f"{title} scenarios")
            each.setCheckable(True)
            group.addButton(each)
        filters = row(*self.filters.values(), None, spacing=4)
        self._filter_bar, self._sectors_title = holder(filters), label("Your sector maps", "title")
        campaigns = scrolling(holder(column(self._plans, self._sectors_title, self._sectors, None, spacing=14)))
        self._sectors_title.hide()
        self.tabs, self._pages = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False), QStackedWidget()
        self.tabs.setStyleSheet("QTabBar { font-size: 13pt; font-weight: 700; } QTabBar::tab { padding: 3px 10px; }")
        self.tabs.setAccessibleName("Scenarios or campaigns")
        for title, page in zip(_TABS, (documents, campaigns), strict=True):
            self.tabs.addTab(title)
            self._pages.addWidget(page)
        self.tabs.currentChanged.connect(self._follow_the_tab)
        heading = row(self.tabs, self._filter_bar, None, spacing=14)
        heading.setStretch(1, 100)
        self._body.addLayout(column(heading, self._pages), 1)

    def _show_games(self, count: int = _BATTLES_A_PAGE) -> None:
        """The last played first."""
        from ui.home.cards import BattleCard, CampaignCard

        empty(self._battles)
        stored, campaigns = self._shelves.battles, self._shelves.campaigns
        self.first_steps.refresh(begun=any(is_lesson(battle.name) for battle in stored))
        fought = [battle for battle in stored if not (is_trial(battle.name) or is_lesson(battle.name))]
        trials = [battle for battle in stored if is_trial(battle.name)]
        battles = trials if self._trials_shown and trials else fought
        campaigns = [] if battles is trials else campaigns
        self.battle_cards = [BattleCard(battle) for battle in battles[:count]]
        self.campaign_cards = [CampaignCard(campaign) for campaign in campaigns[:count]]
        played: dict[QWidget, datetime] = {}
        for campaign, war in zip(campaigns, self.campaign_cards, strict=False):
            war.chosen.connect(partial(self.campaign_chosen.emit, campaign.id))
            war.deleted.connect(partial(self.campaign_deleted.emit, campaign))
            played[war] = campaign.played_at
        for battle, card in zip(battles, self.battle_cards, strict=False):
            card.chosen.connect(partial(self.battle_chosen.emit, battle.id))
            card.deleted.connect(partial(self.battle_deleted.emit, battle))
            played[card] = battle.played_at
        games = sorted(played, key=played.__getitem__, reverse=True)
        if trials:
            words = "Back to your battles" if battles is trials else f"Play tests and lab replays ({len(trials)})"
            self.trials_button = button(words, partial(self._show_trials, battles is not trials))
            self._battles.addWidget(self.trials_button)
        for game in games:
            self._battles.addWidget(game)
        if battles[count:] or campaigns[count:]:
            self._battles.addWidget(button("Show older battles", lambda: self._show_games(count * 3)))
        if not games:
            self._battles.addWidget(
                label("No battles yet. Pick a scenario or a campaign: every order is saved as you give it.", "muted")
            )
        (games[0] if games else self.first_steps).setFocus()

    def _show_trials(self, shown: bool) -> None:
        self._trials_shown = shown
        self._show_games()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        columns = max(1, (self.width() - _LIST_WIDTH - 90) // _CARD_WIDTH)
        if columns == self._columns:
            return
        self._columns = columns
        for grid, cards in (
            (self._scenarios, self._cards),
            (self._maps, self.map_cards),
            (self._plans, self.plan_cards),
            (self._sectors, self.sector_cards),
        ):
            grid.setSpacing(14)
            for index in range(max(columns, grid.columnCount())):
                grid.setColumnStretch(index, int(index < columns))
            place = 0
            for card in cards:
                if heading := self._headings.get(card):
                    line = ceil(place / columns)
                    grid.addWidget(heading, line, 0, 1, columns)
                    heading.show()
                    place = (line + 1) * columns
                grid.addWidget(card, *divmod(place, columns))
                card.show()
                place += 1
