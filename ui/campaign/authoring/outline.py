"""What is true of the whole campaign: its name, briefing, rules and ending, and its figures."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLabel

from desktop.battle.logistics import campaign_rule_sets
from desktop.battle.table_rules import table_rules
from desktop.campaign.figures import FIGURES, Figures
from desktop.campaign.plan import Plan
from desktop.campaign.plan_checks import MOST_TURNS
from desktop.errors import Refusal
from desktop.play.plan_editing import without_ships
from desktop.play.plan_forces import refitted
from desktop.scenario.rule_facts import facts_of
from ui.campaign.authoring.document import PlanDocument
from ui.editor.fields import Fields, Options
from ui.widgets import allow, button, tooltip

# The figures that only a war for a sector uses.
_SECTOR_ONLY = {
    *("upkeep", "desertion", "trade", "yard_slots", "build_small", "build_medium", "build_large"),
    *("yard_repairs", "battle_line", "pursuit_margin", "pursuit_length"),
}


def rule_choices() -> Options:
    return [(facts_of(name).title, name) for name in campaign_rule_sets()]


class OutlinePanel(Fields):
    def __init__(self, document: PlanDocument, edit_tables: Callable[[], object]) -> None:
        super().__init__()
        self._document, bind = document, document.bind
        self.text("Name", *bind("name"))
        self.text("Summary", *bind("summary"))
        self.paragraph("Briefing", *bind("briefing"))
        self.choice("Rules", bind("rules")[0], self._set_rules, rule_choices())
        self.when = lambda: table_rules(document.plan.rules).editable
        self.choice("Tables", *bind("table_set"), self._table_sets)
        self.add("", button("Edit tables…", edit_tables, "compact")).setAccessibleName("Edit tables")
        self.when = lambda: True
        self.number("Turn limit", *bind("turn_limit"), (1, MOST_TURNS))
        if document.plan.sector:
            self.number("Winning share, %", *bind("winning_share"), (51, 100))
            self.note(
                lambda: (
                    f"A faction wins when it holds every home, or {document.plan.winning_share}% of the sector's "
                    f"income, or else if it leads after turn {document.plan.turn_limit}."
                )
            )
        else:
            self.note(lambda: f"A turn is one mission. With no ending after {document.plan.turn_limit}, it is a draw.")

    def _set_rules(self, rules: str) -> None:
        def change(plan: Plan) -> Plan:
            if plan.chapters:
                raise Refusal(f"The missions are under the {plan.rules} rules. Remove them to change the rules.")
            plan = replace(plan, rules=rules, table_set=None)
            if plan.sector:
                return refitted(plan, self._document.workshop.depot(plan))
            bare = without_ships(plan, {ship.id for ship in plan.ships()})
            return replace(bare, factions=tuple(replace(each, may_buy=()) for each in bare.factions))

        if rules != self._document.plan.rules:
            self._document.edit("Change the rules, and the forces with them", change)

    def _table_sets(self) -> Options:
        plan = self._document.plan
        names: dict[str | None, str] = {None: "Stock"}
        names |= {each.id: each.name for each in self._document.workshop.table_sets if each.rules == plan.rules}
        names.setdefault(plan.table_set, f"{plan.table_set} (missing)")
        return [(name, set_id) for set_id, name in names.items()]


class FiguresPanel(Fields):
    def __init__(self, document: PlanDocument) -> None:
        super().__init__()
        self._document, usual = document, Figures()
        self.note(lambda: "These are house figures, and belong to this campaign alone.")
        self.reset = button("Go back to the usual figures", self._reset, "compact")
        self.add("Usual figures", self.reset, self._allow_reset, titled=False)
        for name, words, least, most in FIGURES:
            if document.plan.sector or name not in _SECTOR_ONLY:
                self.number(words, partial(self._read, name), partial(self._write, name), (least, most))
                spin = self.controls[words]
                spin.setToolTip(tooltip(f"Usually {getattr(usual, name)}. From {least} to {most}."))
                spin.setFixedWidth(64)
                # The words are a sentence, so they wrap in the wide column and the number takes the narrow one.
                title = self.rows.labelForField(spin)
                assert isinstance(title, QLabel)
                title.setWordWrap(True)
                self.rows.takeRow(spin)
                self.rows.addRow(spin, title)

    def _read(self, name: str) -> int:
        figure: int = getattr(self._document.plan.figures, name)
        return figure

    def _write(self, name: str, value: int) -> None:
        changes: dict[str, Any] = {name: value}
        self._document.edit(
            "Change a figure", lambda plan: replace(plan, figures=replace(plan.figures, **changes)), name
        )

    def _allow_reset(self) -> None:
        allow(self.reset, "They are the usual ones." if self._document.plan.figures == Figures() else None)

    def _reset(self) -> None:
        self._document.edit("Go back to the usual figures", lambda plan: replace(plan, figures=Figures()))
