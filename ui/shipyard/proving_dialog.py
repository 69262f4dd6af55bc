"""Choosing whom a design meets on its test flight."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QComboBox, QSpinBox

from desktop.battle.records import HUMAN
from desktop.database.design_search import Summary
from desktop.errors import Refusal
from desktop.play.game import Game
from desktop.play.papers.marks import one_line
from desktop.play.proving import MOST_OPPONENTS, even_match, opponents, proving_setup, rules_that_play
from desktop.scenario.rule_facts import facts_of
from ship_sheets.any_design import AnyDesign
from ui.editor.fields import offer
from ui.form_dialog import FormDialog
from ui.levels import PlayerChoice, side_seat
from ui.widgets import label, named

if TYPE_CHECKING:
    from ui.main_window import MainWindow


def offer_test_flight(window: "MainWindow", title: str, design: AnyDesign, table_set: str | None) -> None:
    window.work(
        lambda: {rules: opponents(window.library, design, rules) for rules in rules_that_play(design)},
        lambda found: ProvingDialog(window, title, design, table_set, found).open(),
    )


class ProvingDialog(FormDialog):
    types_first = False

    def __init__(
        self,
        window: "MainWindow",
        title: str,
        design: AnyDesign,
        table_set: str | None,
        found: Mapping[str, Sequence[Summary]],
    ) -> None:
        super().__init__(window, title, "Start", self._start)
        self._window, self._design, self._table_set, self._found = window, design, table_set, found
        self.rules, self.opponent = named(QComboBox(self), "Rules"), named(QComboBox(self), "Opponent")
        self.opponent.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.count = named(QSpinBox(self, minimum=1, maximum=MOST_OPPONENTS), "How many")
        offer(self.rules, [(facts_of(rules).title, rules) for rules in found], next(iter(found), None))
        about = f"You play this design of {design.points} points against the computer, on an empty map."
        self.fields.addRow(label(about, "muted"))
        for name, control in (("&Rules", self.rules), ("&Opponent", self.opponent), ("How &many", self.count)):
            self.fields.addRow(name, control)
        self.level = PlayerChoice("Level", side_seat(1), people=False)
        self.fields.addRow("&Level", self.level)
        self.fields.addRow("", self.level.about_label())
        self.fields.setRowVisible(self.rules, len(found) > 1)
        self.rules.activated.connect(self._list_opponents)
        self.opponent.activated.connect(self._even_up)
        self._list_opponents()

    @property
    def _offered(self) -> Sequence[Summary]:
        return self._found.get(self.rules.currentData(), ())

    def _list_opponents(self) -> None:
        options = [(f"{one_line(each.name)} ({each.points})", each.id) for each in self._offered]
        offer(self.opponent, options, options[0][1] if options else None)
        self._even_up()

    def _even_up(self) -> None:
        if self._offered:
            self.count.setValue(even_match(self._design.points, self._offered[self.opponent.currentIndex()].points))

    def _start(self) -> None:
        if not self._offered:
            raise Refusal("The library has no design for it to meet.")
        library, choices = self._window.library, (self.rules.currentData(), self.opponent.currentData())
        setup = proving_setup(library, self._design, *choices, self.count.value(), self._table_set)
        players = dict(
            zip((side.name for side in setup.scenario.sides), (HUMAN, self.level.currentData()), strict=True)
        )
        self._window.commands.open_game(lambda: Game.start(library.battles, setup, players, None, False))
