"""The combat window, for a battle that belongs to a campaign."""

from collections.abc import Callable

from desktop.play.game import Game
from ui.combat.screen import CombatScreen
from ui.widgets import action, allow, button, confirm, set_role

_WAY_OUT = "Back to the campaign"


class BattleScreen(CombatScreen):
    """With no `hand_over`, the battle is settled already, and this is its replay."""

    def __init__(self, game: Game, hand_over: Callable[[], object] | None) -> None:
        super().__init__(game, "Campaign")
        self._hand_over = hand_over
        self.result_page.again_button.hide()
        self.result_page.way_out_button.setText(_WAY_OUT if hand_over is None else "Take the result to the campaign")
        set_role(self.result_page.way_out_button, "primary")
        if hand_over:
            self.captains_action = action(self, "Hand the battle to the ca&ptains…", self._ask_to_hand_over)
            self.menus["&Battle"].insert(0, self.captains_action)
            tip = "The computer fights the rest of this battle for every side"
            self.captains_button = button("Captains…", self.captains_action.trigger, tip=tip)
            self.top_row.insertWidget(self.top_row.indexOf(self.undo_button) + 1, self.captains_button)
            self.table.changed.connect(self._allow)
            allow(self.timeline.branch_button, "Only this battle counts in the campaign. Its replay can be branched.")

    def begin(self) -> None:
        if self._hand_over:
            super().begin()
            return
        # Straight to the timeline: a battle whose result was typed in may be unfinished, and must not run on.
        self.restore_layout()
        self.timeline.closed.disconnect()
        self.timeline.closed.connect(self.home_wanted)
        self.timeline.close_button.setText(_WAY_OUT)
        allow(self.timeline_action, "This is a replay.")
        self._watch_replay()

    def _allow(self) -> None:
        for each in (self.captains_action, self.captains_button):
            allow(each, "The battle is over." if self.table.game.battle.outcome else None)

    def _ask_to_hand_over(self) -> None:
        assert self._hand_over is not None
        question = "The captains fight the rest of this battle for every side, and its result stands."
        confirm(self, question, "Hand it over", self._hand_over)
