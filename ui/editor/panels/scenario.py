"""A scenario's name, briefing, turn limit, rules and tables."""

from dataclasses import replace
from functools import partial
from typing import Any

from desktop.battle.rule_set import RULE_SETS, rule_set
from desktop.battle.table_rules import table_rules
from desktop.play.drafts import with_rules
from desktop.scenario.rule_facts import TURN_WORDS, facts_of
from desktop.scenario.validation import MOST_TURNS
from ui.editor.document import Document
from ui.editor.fields import Fields, Options, Read, Write
from ui.widgets import button

_SCALES = {
    "large": "Every craft has a sheet and an energy form.",
    "small": "Small craft are a counter each, with no energy.",
    "mixed": "Fighters fly as counters and take damage on sheets, times 7.",
}


class ScenarioPanel(Fields):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.when = lambda: not document.in_campaign
        self.choice("Rules", self._bind("rules")[0], self._set_rules, [(facts_of(r).title, r) for r in RULE_SETS])
        self.note(lambda: document.facts.about)
        self.when = lambda: document.in_campaign
        self.note(lambda: "This is the campaign's own copy, under the campaign's rules and tables.")
        self.when = lambda: True
        self.text("Name", *self._bind("name"))
        self.text("Summary", *self._bind("summary"))
        self.paragraph("Briefing", *self._bind("briefing"))
        self.text("Lopsided", *self._bind("lopsided"))
        self.note(lambda: "If it is uneven on purpose, say why.")
        for turn in TURN_WORDS:
            self.when = partial(lambda word: document.facts.turn == word, turn)
            self.number(f"{turn.capitalize()} limit", *self._bind("turn_limit"), (1, MOST_TURNS))
        self.when = lambda: table_rules(document.scenario.rules).editable and not document.in_campaign
        self.choice("Tables", *self._bind("table_set"), self._table_sets)
        self.add("", button("Edit tables…", self._edit_tables, "compact")).setAccessibleName("Edit tables")
        self.when = partial(self._plays, "impulse")
        self.choice("Scale", *self._bind("scale"), [(scale.capitalize(), scale) for scale in _SCALES])
        self.note(lambda: _SCALES[document.scenario.scale])
        for option in dict.fromkeys(option for rules in RULE_SETS for option in rule_set(rules).options):
            self.when = partial(self._offers, option)
            self.flag(option.capitalize(), partial(self._has, option), partial(self._switch, option))
        document.changed.connect(self.refresh)
        self.refresh()

    def _bind(self, field: str) -> tuple[Read, Write]:
        def write(value: Any) -> None:
            self._document.edit(
                f"Set {field.replace('_', ' ')}", replace(self._document.scenario, **{field: value}), field
            )

        return lambda: getattr(self._document.scenario, field), write

    def _set_rules(self, rules: str) -> None:
        document, before = self._document, self._document.scenario
        if rules != before.rules and document.edit("Set rules", lambda: with_rules(document.library, before, rules)):
            lost = len(list(before.placements())) - len(list(document.scenario.placements()))
            notes = [f"{lost} unit{'s' * (lost > 1)} that these rules cannot play went."] * bool(lost)
            notes += ["The old map stays in the library."] * (document.scenario.map.id != before.map.id)
            if notes:
                document.refuse(" ".join([*notes, "Undo brings everything back."]))

    def _offers(self, option: str) -> bool:
        words = rule_set(self._document.scenario.rules).options.get(option, "")
        self.controls[option.capitalize()].setToolTip(words)
        return bool(words)

    def _table_sets(self) -> Options:
        scenario = self._document.scenario
        names: dict[str | None, str] = {None: "Stock"}
        names |= {each.id: each.name for each in self._document.table_sets if each.rules == scenario.rules}
        names.setdefault(scenario.table_set, f"{scenario.table_set} (missing)")
        return [(name, set_id) for set_id, name in names.items()]

    def _edit_tables(self) -> None:
        from ui.shipyard_tables.editor import TableEditor

        TableEditor(
            self.window(), self._document.library, self._document.scenario.table_set, self._document.scenario.rules
        ).show()

    def _plays(self, rules: str) -> bool:
        return self._document.scenario.rules == rules

    def _has(self, option: str) -> bool:
        return option in self._document.scenario.options

    def _switch(self, option: str, on: bool) -> None:
        scenario = self._document.scenario
        options = tuple(
            each for each in rule_set(scenario.rules).options if (on if each == option else self._has(each))
        )
        self._document.edit("Set an option", replace(scenario, options=options))
