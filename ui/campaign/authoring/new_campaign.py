"""The briefing of a campaign, who plays each faction, and for a war its sector and rules."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from desktop.battle.records import HUMAN
from desktop.campaign.draft import LONGEST_NAME
from desktop.campaign.plan import Charter, FactionPlan, Plan
from desktop.campaign.plan_checks import check_charter
from desktop.errors import Refusal
from desktop.play.plan_drafts import Workshop
from desktop.play.plan_forces import on_sector, refitted
from ui.campaign.authoring.outline import rule_choices
from ui.campaign.authoring.sector_choice import SectorChoice
from ui.editor.fields import offer
from ui.form_dialog import FormDialog
from ui.home.new_battle import typed_seed
from ui.home.thumbnail import Thumbnail
from ui.levels import PlayerChoice, side_seat
from ui.theme import theme
from ui.widgets import allow, column, empty, holder, label, row, scrolling, tooltip

# The charter, who plays each faction, the seed and the name.
Start = Callable[[Charter, dict[str, str], int | None, str], object]
# In place of a briefing that is about another sector or other ships.
_ANY_WAR = "Take systems for their income, build ships at your shipyards, and keep your home."


class NewCampaignDialog(FormDialog):
    types_first = False

    def __init__(self, parent: QWidget, workshop: Workshop, plan: Plan, start: Start) -> None:
        super().__init__(parent, "New campaign", "Start", self._start)
        self._workshop, self._given, self.plan, self._on_start = workshop, plan, plan, start
        self.name = QLineEdit(placeholderText=plan.name, text=plan.name[:LONGEST_NAME], maxLength=LONGEST_NAME)
        self.seed = QLineEdit(placeholderText="Blank for fresh dice")
        self.seed.setToolTip(tooltip("The same seed and the same orders give the same campaign."))
        self.players: list[QComboBox] = []
        self._factions, self._ending, form = column(spacing=8), label(role="muted"), QFormLayout()
        form.addRow("&Name", self.name)
        if plan.sector:
            self.sectors, self.rules = SectorChoice(workshop, plan.sector, 340), QComboBox()
            offer(self.rules, rule_choices(), plan.rules)
            form.addRow("&Rules", self.rules)
            self.sectors.changed.connect(self._fit)
            self.rules.activated.connect(self._fit)
        form.addRow("&Seed", self.seed)
        self._briefing = label()
        words = column(self._briefing, self._ending, self._factions, None, spacing=10)
        story = scrolling(holder(words))
        story.setMinimumSize(470, 380 if plan.sector else 250)
        body = column(story, form, spacing=10)
        self.fields.addRow(label(plan.name, "title"))
        if plan.sector:
            self.fields.addRow(row(self.sectors, body, spacing=18))
        else:
            for first in plan.chapters[:1]:
                self.fields.addRow(Thumbnail(first.scenario, workshop.setup(plan, first.scenario).outlines, 130))
            self.fields.addRow(body)
            self.setMinimumWidth(600)
        self._fit()
        self.submit_button.setFocus()

    def _fit(self) -> None:
        """Make the plan that the choices stand for, and say at once if it cannot be played."""
        plan, workshop, refusal = self._given, self._workshop, ""
        try:
            if plan.sector and not self.sectors.is_own:
                plan = on_sector(plan, workshop.depot(plan), self.sectors.sector)
            if plan.sector and self.rules.currentData() not in (None, plan.rules):
                plan = replace(plan, rules=self.rules.currentData(), table_set=None)
                plan = refitted(plan, workshop.depot(plan))
            if plan is not self._given:
                plan = replace(plan, briefing=_ANY_WAR)
            check_charter(workshop.charter(plan))
        except Refusal as error:
            refusal = str(error)
        self.plan = plan
        if plan.sector:
            # Other rules scale its incomes.
            self.sectors.picture.show_sector(plan.sector)
        self.show_problem(refusal)
        allow(self.submit_button, refusal)
        self._briefing.setText(plan.briefing or plan.summary)
        self._ending.setText(_ending(plan))
        self._show_factions()

    def _show_factions(self) -> None:
        chosen = [choice.currentData() for choice in self.players] or [HUMAN]
        empty(self._factions)
        self.players = []
        for index, faction in enumerate(self.plan.factions):
            choice = PlayerChoice(f"Player of {faction.name}", side_seat(index))
            if index < len(chosen):
                choice.choose(chosen[index])
            self.players.append(choice)
            name = label(faction.name, "heading")
            name.setStyleSheet(f"color: {theme().side(index % 6).name()}")
            heading = row(name, choice)
            heading.setStretch(0, 1)
            about = label(self._about(faction), "muted"), choice.about_label()
            self._factions.addWidget(holder(column(heading, *about, spacing=2)))

    def _about(self, faction: FactionPlan) -> str:
        designs = self._workshop.designs(self.plan.design_ids)
        counts = Counter(designs[ship.design].name if ship.design in designs else ship.design for ship in faction.ships)
        force = ", ".join(f"{count} × {name}" if count > 1 else name for name, count in counts.items()) or "No ships"
        return f"{faction.description} {force}{f', and {faction.treasury} points' * bool(faction.treasury)}.".strip()

    def _start(self) -> None:
        players = {
            faction.name: each.currentData() for faction, each in zip(self.plan.factions, self.players, strict=True)
        }
        self._on_start(self._workshop.charter(self.plan), players, typed_seed(self.seed.text()), self.name.text())


def _ending(plan: Plan) -> str:
    if plan.sector:
        return f"To win, hold every home or {plan.winning_share}% of the income, or lead after turn {plan.turn_limit}."
    names = {ship.id: ship.name for ship in plan.ships()}
    kept = [
        ("one of " if group[1:] else "") + ", ".join(names.get(ship, ship) for ship in group)
        for group in plan.must_keep
    ]
    missions = f"{len(plan.chapters)} mission{'s' * (len(plan.chapters) != 1)}"
    return f"{missions}. Damage and losses carry over." + f" You must keep {'; and '.join(kept)}." * bool(kept)
