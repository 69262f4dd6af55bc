"""A reaction that the player has asked to be asked about, with the odds either way."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QWidget

from desktop.dice.words import percent
from desktop.rules.chase import codes
from desktop.rules.chase.crew import reacting, shield_operator, skill_code
from desktop.rules.chase.forecast import Forecast, reaction_forecasts
from desktop.rules.chase.orders import EvadeDecision, React, SetReactions, ShieldDecision
from ui.combat.chase.bridge import Bridge
from ui.combat.chase.controls import keyed, press_ringed_or, space_presses
from ui.combat.chase.odds_plot import OddsPlot
from ui.widgets import bind, column, holder, label, row, scrolling


class ReactPage(QWidget):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.question, self.cost, self.chances = label(role="title"), label(), label()
        self.advice = label(role="muted")
        self.captions = {use: label(role="heading") for use in (True, False)}
        self.plots = {use: OddsPlot(self) for use in (True, False)}
        self.yes_button = keyed(self, "", "Y", lambda: self._answer(True), "Yes", "primary")
        self.no_button = keyed(self, "Do not", "N", lambda: self._answer(False), "No")
        self.for_good = QCheckBox("And stop asking for this ship", self)
        self.for_good.setToolTip("The answer becomes its standing order (A)")
        bind(self, "Return", lambda: press_ringed_or(self.yes_button))
        space_presses(self.yes_button, self)
        bind(self, "A", self.for_good.click)
        plots = (each for use in (True, False) for each in (self.captions[use], self.plots[use]))
        body = scrolling(holder(column(self.cost, self.chances, *plots, self.advice, None, spacing=8)))
        self.setLayout(column(self.question, body, self.for_good, row(self.yes_button, self.no_button), margin=8))

    def refresh(self, asked: EvadeDecision | ShieldDecision) -> None:
        bridge, evading = self._bridge, isinstance(asked, EvadeDecision)
        ship = bridge.world.ships[asked.unit]
        yes, no = (reaction_forecasts(bridge.book, bridge.world, asked, use) for use in (True, False))
        hand = ship.craft.pilot if evading else shield_operator(ship)
        name = ship.craft.characters[hand].name
        if evading:
            piloting = skill_code(reacting(ship, hand), hand, "piloting")
            does = f"{name} adds piloting {piloting} to Maneuverability {codes.maneuver_code(ship)}."
            lines = [
                f"{self._shot(a)}: {percent(a.odds.hit)} to hit, or {percent(b.odds.hit)} without."
                for a, b in zip(yes, no, strict=True)
            ]
        else:
            difficulty, torpedo = bridge.book.ranges[yes[0].attack.range].shields, yes[0].station.torpedo
            gain = "stop the torpedo" if torpedo else f"add {codes.shield_code(ship)} to Hull"
            chance = percent(yes[0].odds.shields)
            does = f"{name} rolls {codes.shield_pool(ship)} against {difficulty}: {chance} to {gain}."
            lines = [f"{self._shot(no[0])}: {percent(no[0].odds.hit)} to hit."]
        self.question.setText(f"{ship.name} is under fire")
        self.cost.setText(f"{does} Their later rolls this round lose 1D.")
        self.chances.setText("\n\n".join(lines))
        self.yes_button.setText("Evade" if evading else "Angle the shields")
        worst = max(range(len(no)), key=lambda n: no[n].odds.hit - no[n].odds.results["no effect"])
        which = "The worst shot" if no[1:] else "The shot"
        for use, forecasts in ((True, yes), (False, no)):
            self.captions[use].setText(
                f"{which}, {'with' if use else 'without'} {'piloting' if evading else 'shields'}"
            )
            self.plots[use].show_odds(forecasts[worst].odds, yes[worst].odds, no[worst].odds)
        advised = self.yes_button if bridge.advice(asked) == React(ship.id, True) else self.no_button
        self.advice.setText(f"Suggested: {advised.text().lower()}.")

    def _shot(self, forecast: Forecast) -> str:
        return f"{forecast.station.name} of {forecast.ship.name}, at {forecast.attack.range} range"

    def _answer(self, use: bool) -> None:
        table, asked = self._bridge.table, self._bridge.decision
        if not isinstance(asked, EvadeDecision | ShieldDecision):
            return
        if not self.for_good.isChecked():
            table.give(React(asked.unit, use), asked.side)
            return
        self.for_good.setChecked(False)
        # In hot seat this is the shared screen, whose view has no side's standing orders.
        habits = table.battle.view(asked.side).world.ships[asked.unit].reactions
        change = {"evade" if isinstance(asked, EvadeDecision) else "shields": "always" if use else "never"}
        table.give(SetReactions(replace(habits, **change), asked.unit), asked.side)
