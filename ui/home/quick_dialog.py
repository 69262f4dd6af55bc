"""Quick battle: a fair fight that is ready to start, and a few ways to have another."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QWidget

from desktop.battle.records import HUMAN
from desktop.dice.dice import fresh_seed
from desktop.errors import Refusal
from desktop.play.quick_battle import COMPUTER, PATTERNS, PLAYER, QuickBattles
from desktop.scenario.rule_facts import facts_of
from desktop.scenario.scenario import Scenario, Setup
from ui.form_dialog import FormDialog
from ui.home.new_battle import forces_and_goals
from ui.home.thumbnail import Thumbnail
from ui.levels import PlayerChoice
from ui.preferences import settings
from ui.widgets import allow, button, column, empty, label, named, row

_RULES = "quick battle/rules"


class QuickBattleDialog(FormDialog):
    def __init__(
        self, parent: QWidget, battles: QuickBattles, start: Callable[[Scenario, dict[str, str]], None]
    ) -> None:
        super().__init__(parent, "Quick battle", "Start", self._start)
        self._battles, self._begin = battles, start
        self.setup: Setup | None = None
        self.setFixedWidth(560)
        self.rules = named(QComboBox(), "Rule set")
        for rules in PATTERNS:
            self.rules.addItem(facts_of(rules).title, rules)
        self.rules.setCurrentIndex(max(0, self.rules.findData(settings().value(_RULES))))
        self.level = PlayerChoice("Opponent", "quick battle", people=False)
        self.another_button = button("&Another", self._draw, tip="Other forces, and another map (Alt+A)")
        self._picture, self._title, self._words = column(), label(role="title"), label()
        self._about = label(role="muted")
        # As much as the longest needs, so that the buttons stay under the pointer.
        self._words.setMinimumHeight(4 * self.fontMetrics().lineSpacing())
        self._words.setAlignment(Qt.AlignmentFlag.AlignTop)
        heading = row(self._title, self.another_button)
        heading.setStretch(0, 1)
        self.fields.setVerticalSpacing(8)
        for part in (self._picture, heading):
            self.fields.addRow(part)
        self.fields.addRow(self._words)
        self.fields.addRow("&Rules", self.rules)
        self.fields.addRow("", self._about)
        self.fields.addRow("&Opponent", self.level)
        self.fields.addRow("", self.level.about_label())
        self.rules.currentIndexChanged.connect(self._draw)
        self._draw()
        self.submit_button.setFocus()

    def _draw(self) -> None:
        facts = facts_of(rules := self.rules.currentData())
        settings().setValue(_RULES, rules)
        self._about.setText(facts.about)
        empty(self._picture)
        try:
            self.setup = setup = self._battles.draw(rules, fresh_seed())
        except Refusal as refusal:
            self.setup = None
            self._title.clear()
            self._words.setText(str(refusal))
        else:
            scenario = setup.scenario
            self._picture.addWidget(Thumbnail(scenario, setup.outlines, 170))
            self._title.setText(scenario.name)
            self._words.setText(
                f"{scenario.briefing} You are {PLAYER}: {forces_and_goals(setup, scenario.side(PLAYER))} "
                f"The limit is {scenario.turn_limit} {facts.turn}s."
            )
        allow(self.submit_button, None if self.setup else self._words.text())

    def _start(self) -> None:
        if self.setup:
            self._begin(self.setup.scenario, {PLAYER: HUMAN, COMPUTER: self.level.currentData()})
