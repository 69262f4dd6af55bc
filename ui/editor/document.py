"""The scenario being edited, with its undo stack and selection. Every step is stored as soon as it is made."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack

from desktop.battle.battle import setup_problems
from desktop.database.design_search import Summary, searchable
from desktop.database.documents import apart_from_its_map
from desktop.database.library import Library
from desktop.database.seen import Seen
from desktop.errors import Refusal
from desktop.scenario import editing
from desktop.scenario.editing import Thing
from desktop.scenario.maps import StarSystem
from desktop.scenario.rule_facts import RuleFacts, facts_of
from desktop.scenario.scenario import Scenario, Setup
from desktop.scenario.sectors import sector_problems
from desktop.scenario.tables import Table
from desktop.scenario.validation import Problem, map_problems
from ship_sheets.any_design import AnyDesign
from ui.editor.layers import Layers
from ui.undo import Step

# Stores an edit somewhere other than the library, and gives the reason if it cannot.
Keep = Callable[[Scenario], str | None]


class Document(QObject):
    # The scenario changed; the selection, the layers or a preview changed; something is to be said.
    changed = Signal()
    view_changed = Signal()
    refused = Signal(str)
    # Other designs are on offer.
    listed_changed = Signal()

    def __init__(self, library: Library, scenario: Scenario, parent: QObject, keep: Keep | None = None) -> None:
        super().__init__(parent)
        self.library = library
        self.scenario = scenario
        self.map_only = not scenario.id
        self.is_sector = self.map_only and bool(scenario.map.systems or keep)
        # What belongs to a campaign is stored in its plan, under the campaign's rules and tables.
        self._keep, self.in_campaign = keep, keep is not None
        self._list_things()
        # Designs are read when they are first needed. None stands for one that the library lacks.
        self._designs: dict[str, AnyDesign | None] = {}
        # What the list of ships shows.
        self.listed: list[Summary] = []
        self._tables: dict[tuple[str, str | None], dict[str, Table]] = {}
        self.table_sets = library.table_sets.all()
        self._setup: Setup | None = None
        self.undo_stack = QUndoStack(self)
        self.layers = Layers()
        self.selection: list[str] = []
        # What a drag in progress would make of the scenario.
        self.preview: Scenario | None = None
        # A new document, or a copy of a stock one, is first stored when it is first changed.
        self._stored: Scenario | None = None
        self._seen = Seen(scenario.map, apart_from_its_map(scenario))
        self.save_problem: str | None = None

    @property
    def shown(self) -> Scenario:
        return self.preview or self.scenario

    @property
    def selected(self) -> list[Thing]:
        return [self.things[thing] for thing in self.selection if thing in self.things]

    @property
    def selected_systems(self) -> list[StarSystem]:
        return [self.systems[system] for system in self.selection if system in self.systems]

    @property
    def facts(self) -> RuleFacts:
        return facts_of(self.scenario.rules)

    def designs(self, ids: Collection[str]) -> dict[str, AnyDesign]:
        """Those of them that exist."""
        if unread := [name for name in ids if name not in self._designs]:
            self._designs |= dict.fromkeys(unread) | self.library.designs.find(unread)
        return {name: design for name in ids if (design := self._designs[name])}

    def design(self, design_id: str) -> AnyDesign | None:
        return self.designs([design_id]).get(design_id)

    def on_offer(self) -> list[AnyDesign | Summary]:
        """The designs to choose among: those that the scenario uses, and those in the list of ships."""
        every: dict[str, AnyDesign | Summary] = {**{each.id: each for each in self.listed}, **self.setup().designs}
        return sorted(every.values(), key=lambda each: searchable(each.name))

    def setup(self, scenario: Scenario | None = None) -> Setup:
        scenario = scenario or self.scenario
        if self._setup is None or self._setup.scenario is not scenario:
            designs = self.designs(scenario.design_ids)
            if (choice := (scenario.rules, scenario.table_set)) not in self._tables:
                self._tables[choice] = self.library.tables_for(scenario)
            self._setup = Setup(scenario, designs, self._tables[choice])
        return self._setup

    def reload_tables(self) -> None:
        """Take in what the table editor or an import has stored."""
        if (table_sets := self.library.table_sets.all()) != self.table_sets:
            self.table_sets, self._tables, self._setup = table_sets, {}, None
            self.changed.emit()

    def problems(self) -> list[Problem]:
        if self.is_sector:
            return [*sector_problems(self.scenario.map), *map_problems(self.scenario.map)]
        return list(map_problems(self.scenario.map)) if self.map_only else setup_problems(self.setup())

    def edit(self, text: str, change: Scenario | Callable[[], Scenario], run: object = None) -> bool:
        """Make one step that can be undone. Steps of one `run`, such as the letters of a name, merge."""
        self.preview = None
        try:
            after = change() if callable(change) else change
        except (ValueError, Refusal) as error:
            self.changed.emit()
            self.refuse(f"{str(error)[0].upper()}{str(error)[1:].rstrip('.')}.")
            return False
        if after == self.scenario:
            self.view_changed.emit()
            return False
        self.undo_stack.push(Step(text, self.scenario, after, self._show, run))
        return True

    def put(
        self, text: str, things: Iterable[Thing], sides: Mapping[str, int] | None = None, run: object = None
    ) -> bool:
        """Add or replace things, unless that would put one on a locked level."""

        def change() -> Scenario:
            listed = list(things)
            for thing in listed:
                is_new = thing.id not in self.things
                # Raising a thing onto a level that is out of sight is fine; making one there unseen is not.
                layers = self.layers if is_new else Layers(locked=self.layers.locked)
                if refusal := layers.refusal(thing):
                    raise Refusal(refusal)
            return editing.with_things(self.scenario, listed, sides)

        return self.edit(text, change, run)

    def refuse(self, reason: str) -> None:
        self.refused.emit(reason)

    def show_preview(self, scenario: Scenario | None) -> None:
        self.preview = scenario
        self.view_changed.emit()

    def select(self, ids: Iterable[str]) -> None:
        self.selection = [
            each
            for each in dict.fromkeys(ids)
            if each in self.systems or (each in self.things and self.layers.may_change(self.things[each]))
        ]
        self.view_changed.emit()

    def set_layers(self, **changes: Any) -> None:
        self.layers = replace(self.layers, **changes)
        self.select(self.selection)

    def save(self) -> None:
        scenario = self.scenario
        if self._keep:
            self.save_problem = self._keep(scenario)
            return
        maps = [] if self._stored and self._stored.map is scenario.map else [scenario.map]
        try:
            self.library.documents.save(maps, [] if self.map_only else [scenario], over=self._seen)
        except Refusal as failure:
            self.save_problem = str(failure)
        else:
            self._stored, self.save_problem = scenario, None
            self._seen.note(scenario.map, apart_from_its_map(scenario))

    def _list_things(self) -> None:
        self.things = editing.things(self.scenario)
        self.systems = {system.id: system for system in self.scenario.map.systems if self.is_sector}

    def _show(self, scenario: Scenario) -> None:
        self.scenario, self.preview = scenario, None
        self._list_things()
        self.selection = [each for each in self.selection if each in self.things or each in self.systems]
        self.layers = self.layers if self.facts.map_kind and not scenario.map.is_deck else Layers()
        self.save()
        self.changed.emit()
        self.view_changed.emit()
