"""The pages of the orders dock that every rule set shares: typed-in dice, and the result."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QWidget

from desktop.battle.records import Outcome
from desktop.battle.table_orders import EnterDice, RollDecision, UseOwnDice
from desktop.dice.dice import read_faces
from desktop.errors import Refusal
from ui.combat.table import Table
from ui.widgets import button, column, label, named


class DicePage(QWidget):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table = table
        self._wanted, self._purpose, self.problem = label(role="title"), label(), label(role="problem")
        self.faces = named(QLineEdit(), "Faces rolled")
        self.faces.returnPressed.connect(self._enter)
        self.setFocusProxy(self.faces)
        enter = button("Enter the roll", self._enter, "primary")
        give_up = button("Let the referee roll from now on", lambda: table.give(UseOwnDice(False)))
        self.setLayout(column(self._wanted, self._purpose, self.faces, self.problem, enter, None, give_up, margin=8))

    def ask(self, decision: RollDecision) -> None:
        self._wanted.setText(f"Roll {decision.count}d{decision.sides}")
        self._purpose.setText(f"{decision.side}: {decision.purpose}.")
        self.faces.setPlaceholderText("The face" if decision.count == 1 else "Each face, like 3 5")

    def _enter(self) -> None:
        # Somebody who types ahead does not want to wait for the last roll's animation.
        self._table.hurried.emit()
        if isinstance(decision := self._table.decision, RollDecision):
            try:
                self._table.insist(EnterDice(read_faces(self.faces.text(), decision.sides)), decision.side)
            except (ValueError, Refusal) as problem:
                self.problem.setText(str(problem))
                self.faces.selectAll()
            else:
                self.problem.clear()
                self.faces.clear()


class ResultPage(QWidget):
    def __init__(
        self, replay: Callable[[], object], rematch: Callable[[], object], home: Callable[[], object], way_out: str
    ) -> None:
        super().__init__()
        self.headline, self._reason, self._scores = label(role="title"), label(), label(role="muted")
        again = button("Play again", rematch, "primary")
        buttons = again, button("Watch the replay", replay), button(way_out, home)
        self.setLayout(column(self.headline, self._reason, self._scores, *buttons, None, margin=10, spacing=10))

    def announce(self, outcome: Outcome) -> None:
        self.headline.setText(outcome.headline)
        self._reason.setText(outcome.reason)
        tallies = (
            "\n".join((f"{score.team}: {score.points} victory points", *(f"  • {line}" for line in score.details)))
            for score in outcome.scores
        )
        self._scores.setText("\n\n".join(tallies))
