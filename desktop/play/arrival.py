"""Finding what is imported a place in the library, never in place of something that is there."""

from collections.abc import Callable, Sequence, Set
from dataclasses import replace
from typing import TypeVar

from desktop.campaign.plan import Plan
from desktop.database.campaign_plans import Plans
from desktop.database.library import Library
from desktop.database.seen import Seen
from desktop.play.table_sets import named_afresh, same_as
from desktop.scenario.ids import fresh_id
from desktop.scenario.maps import Map
from desktop.scenario.scenario import Scenario
from desktop.scenario.tables import TableSet
from ship_sheets.any_design import AnyDesign, SomeDesign

Thing = TypeVar("Thing", AnyDesign, Map, Scenario, Plan)


class Arrival:
    """Finds each thing an id that overwrites nothing, then stores those that are new."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._new: list[AnyDesign | Map | Scenario | TableSet | Plan] = []
        self.warnings: list[str] = []

    def designs(self, designs: Sequence[AnyDesign], mentioned: Set[str]) -> dict[str, AnyDesign]:
        """By the ids that they had in the file."""
        spoken_for, settled = {design.id for design in designs} | set(mentioned), {}
        for design in designs:
            settled[design.id] = self._settle(design, "design", self._design, spoken_for - {design.id})
            spoken_for.add(settled[design.id].id)
        return settled

    def map(self, plan: Map, spoken_for: Set[str]) -> Map:
        return self._settle(plan, "map", self._document, spoken_for)

    def scenario(self, scenario: Scenario) -> Scenario:
        return self._settle(scenario, "scenario", self._document, {scenario.map.id})

    def plan(self, plans: Plans, plan: Plan) -> Plan:
        return self._settle(plan, "campaign", plans.get, set())

    def table_set(self, table_set: TableSet, by_name: bool = False) -> TableSet:
        """A scenario takes any set with the same figures. A file of tables takes only one that an import of it made."""
        library = self._library
        if found := same_as(library, table_set, by_name):
            return found
        settled = named_afresh(library, table_set)
        self._new.append(settled)
        if settled.name != " ".join(table_set.name.split()):
            self.warnings.append(f"The name “{table_set.name}” is taken, so these tables are “{settled.name}” here.")
        return settled

    def store(self) -> None:
        self._library.documents.save(
            [each for each in self._new if isinstance(each, Map)],
            [each for each in self._new if isinstance(each, Scenario)],
            [each for each in self._new if isinstance(each, SomeDesign)],
            [each for each in self._new if isinstance(each, TableSet)],
            over=Seen(),
        )

    def store_with_plan(self, plans: Plans) -> None:
        if plan := next((each for each in self._new if isinstance(each, Plan)), None):
            designs = [each for each in self._new if isinstance(each, SomeDesign)]
            plans.save(plan, designs, [each for each in self._new if isinstance(each, TableSet)], over=Seen())
        else:
            self.store()

    def _settle(self, thing: Thing, noun: str, holder: Callable[[str], object], spoken_for: Set[str]) -> Thing:
        # Each id in turn is compared, so that a file imported twice finds the copy that it made the first time.
        tried, settled = set(spoken_for), thing
        while settled.id in tried or (held := holder(settled.id)) not in (None, settled):
            tried.add(settled.id)
            # The name is numbered like the id, since names are all that the window shows.
            new_id = fresh_id(thing.id, tried)
            number = new_id.rpartition("-")[2]
            name = f"{thing.name} ({number if number.isdecimal() else 'imported'})"
            settled = replace(thing, id=new_id, name=name)
        if held is None:
            self._new.append(settled)
        if settled.id != thing.id:
            self.warnings.append(
                f"The id “{thing.id}” is taken, so this {noun} is “{settled.name}” ({settled.id}) here."
            )
        return settled

    def _design(self, design_id: str) -> AnyDesign | None:
        return self._library.designs.find([design_id]).get(design_id)

    def _document(self, document_id: str) -> Map | Scenario | None:
        return self._library.documents.scenario(document_id) or self._library.documents.map(document_id)
