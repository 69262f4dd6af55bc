"""The briefing, and who plays which side."""

from collections import Counter
from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QSizePolicy, QWidget

from desktop.battle.records import HUMAN
from desktop.errors import Refusal
from desktop.scenario.goal_text import describe_goals
from desktop.scenario.rule_facts import facts_of
from desktop.scenario.scenario import Setup, Side
from ui.form_dialog import FormDialog
from ui.home.thumbnail import Thumbnail
from ui.levels import PlayerChoice, side_seat
from ui.widgets import column, holder, label, row, scrolling, tooltip

_WIDTH = 620
# The margins, and a scroll bar.
_SIDES = 48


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
        self.setMinimumWidth(_WIDTH)
        # A long briefing with six sides is more than a small screen holds.
        self._page = holder(page := QFormLayout())
        page.setContentsMargins(0, 0, 0, 0)
        page.setVerticalSpacing(10)
        self._scroller = scrolling(self._page)
        self._scroller.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.fields.addRow(self._scroller)
        page.addRow(Thumbnail(scenario, setup.outlines, 130))
        heading = row(label(scenario.name, "title"), label(f"{facts_of(scenario.rules).title} rules", "muted", False))
        heading.setStretch(0, 1)
        page.addRow(heading)
        page.addRow(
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
            page.addRow(label(side.name, "heading", wrap=False), column(choice, *about, spacing=2))
        page.addRow(label("For hot seat, give two sides to players.", "muted"))
        self.own_dice = QCheckBox("We roll our own &dice")
        self.own_dice.setToolTip(tooltip("The referee asks for the faces of every roll, the computer's too."))
        self.seed = QLineEdit(placeholderText="Blank for fresh dice")
        self.seed.setToolTip(tooltip("The same seed and the same orders give the same battle."))
        page.addRow("&Seed", self.seed)
        page.addRow("", self.own_dice)
        self.submit_button.setFocus()

    def height_needed(self) -> int:
        rim = max(super().height_needed(), self.sizeHint().height()) - self._scroller.sizeHint().height()
        return rim + self._page.heightForWidth(self.width() - _SIDES)

    def _players(self) -> dict[str, str]:
        return {side: choice.currentData() for side, choice in self.players.items()}


def typed_seed(text: str) -> int | None:
    text = text.strip()
    if text and not (text.isdecimal() and len(text) <= 18):
        raise Refusal("A seed is a whole number of up to 18 digits, or blank.")
    return int(text) if text else None
