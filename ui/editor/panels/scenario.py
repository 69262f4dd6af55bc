"""A scenario's name, briefing, rules and turn limit."""

from dataclasses import replace
from functools import partial
from typing import Any

from desktop.battle.rule_set import RULE_SETS, rule_set
from desktop.scenario.validation import MOST_TURNS
from ui.editor.document import Document
from ui.editor.fields import Fields, Read, Write


class ScenarioPanel(Fields):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.text("Name", *self._bind("name"))
        self.text("Summary", *self._bind("summary"))
        self.paragraph("Briefing", *self._bind("briefing"))
        self.number("Turn limit", *self._bind("turn_limit"), (1, MOST_TURNS))
        self.choice("Rules", *self._bind("rules"), [(name.capitalize(), name) for name in RULE_SETS])
        for rules in RULE_SETS:
            self.when = partial(self._plays, rules)
            for option, words in rule_set(rules).options.items():
                self.flag(option.capitalize(), partial(self._has, option), partial(self._switch, option))
                self.controls[option.capitalize()].setToolTip(words)
        document.changed.connect(self.refresh)
        self.refresh()

    def _bind(self, field: str) -> tuple[Read, Write]:
        def write(value: Any) -> None:
            self._document.edit(
                f"Set {field.replace('_', ' ')}", replace(self._document.scenario, **{field: value}), field
            )

        return lambda: getattr(self._document.scenario, field), write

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
