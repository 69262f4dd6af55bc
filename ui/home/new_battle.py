"""The briefing, and who plays which side."""

from collections import Counter
from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from desktop.battle.records import HUMAN
from desktop.errors import Refusal
from desktop.scenario.goal_text import describe_goals
from desktop.scenario.rule_facts import facts_of
from desktop.scenario.scenario import Setup, Side
from ui.form_dialog import FormDialog
from ui.home.thumbnail import Thumbnail
from ui.levels import PlayerChoice, side_seat
from ui.widgets import column, label, tooltip


def forces_and_goals(setup: Setup, side: Side) -> str:
    counts = Counter(setup.designs[unit.design].name for unit in side.units)
    force = [f"{count} × {name}" if count > 1 else name for name, count in counts.items()]
    force += [f"{side.budget} points to spend"] * bool(side.budget)
    allies = [other.name for other in setup.scenario.sides if other.team == side.team and other is not side]
    allied = f" Allied with {' and '.join(allies)} as {side.team}." * bool(allies)
    return f"{', '.join(force)}.{allied} {describe_goals(setup.scenario, side)}."


class NewBattleDialog(FormDialog):
    types_first = False

    def __init__(
        self,
        parent: QWidget,
        setup: Setup,
        start: Callable[[dict[str, str], int | None, bool], None],
        players: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(
            parent,
            "New battle",
            "Start",
            lambda: start(self._players(), typed_seed(self.seed.text()), self.own_dice.isChecked()),
        )
        scenario = setup.scenario
        self.setMinimumWidth(560)
        self.fields.setVerticalSpacing(10)
        self.fields.addRow(Thumbnail(scenario, setup.outlines, 130))
        self.fields.addRow(label(scenario.name, "title"))
        self.fields.addRow(
            label(f"{scenario.briefing} The limit is {scenario.turn_limit} {facts_of(scenario.rules).turn}s.".strip())
        )
        self.players: dict[str, QComboBox] = {}
        for index, side in enumerate(scenario.sides):
            choice = self.players[side.name] = PlayerChoice(f"Player of {side.name}", side_seat(index))
            if players and side.name in players:
                choice.choose(players[side.name])
            elif index == 0:
                choice.choose(HUMAN)
            about = label(forces_and_goals(setup, side)), choice.about_label()
            self.fields.addRow(label(side.name, "heading", wrap=False), column(choice, *about, spacing=2))
        self.fields.addRow(label("For hot seat, give two sides to players.", "muted"))
        self.own_dice = QCheckBox("We roll our own &dice")
        self.own_dice.setToolTip(tooltip("The referee asks for the faces of every roll, the computer's too."))
        self.seed = QLineEdit(placeholderText="Blank for fresh dice")
        self.seed.setToolTip(tooltip("The same seed and the same orders give the same battle."))
        self.fields.addRow("&Seed", self.seed)
        self.fields.addRow("", self.own_dice)
        self.submit_button.setFocus()

    def _players(self) -> dict[str, str]:
        return {side: choice.currentData() for side, choice in self.players.items()}


def typed_seed(text: str) -> int | None:
    text = text.strip()
    if text and not (text.isdecimal() and len(text) <= 18):
        raise Refusal("A seed is a whole number of up to 18 digits, or blank.")
    return int(text) if text else None
