"""What the campaign editor and the new-campaign dialog open, and all that they need of the library."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from random import randrange

from desktop.battle.logistics import logistics
from desktop.battle.table_rules import table_rules
from desktop.campaign.depot import Depot
from desktop.campaign.figures import Figures
from desktop.campaign.plan import Charter, FactionPlan, Plan
from desktop.database.campaign_plans import Plans
from desktop.database.library import Library
from desktop.database.seen import Seen
from desktop.errors import Refusal
from desktop.play.drafts import SIDE_NAMES
from desktop.play.plan_editing import with_own_ids
from desktop.play.plan_forces import refitted
from desktop.scenario.editing import numbered
from desktop.scenario.ids import fresh_id
from desktop.scenario.scenario import Scenario, Setup
from desktop.scenario.sector_generator import SectorRecipe, generate_sector
from desktop.scenario.tables import Table
from ship_sheets.any_design import AnyDesign

_FORCE = "Task force"


@dataclass(frozen=True)
class CampaignShelf:
    """The plans, as the home screen shows them."""

    plans: list[Plan]
    stock: set[str]
    # By the ids of the designs in each chain's first mission.
    outlines: Mapping[str, tuple[tuple[int, int], ...]]

    @classmethod
    def of(cls, library: Library) -> "CampaignShelf":
        stored = Plans(library)
        plans = stored.all()
        shown = {name for plan in plans for first in plan.chapters[:1] for name in first.scenario.design_ids}
        outlines = {design.id: design.outline for design in library.designs.summaries(shown)}
        return cls(plans, stored.ids(stock_only=True), outlines)


class Workshop:
    """The library as it was at the last `reload`, so that checking an edit is quick."""

    def __init__(self, library: Library) -> None:
        # The plan being edited, as the library has it.
        self.seen = Seen()
        self.library, self.plans = library, Plans(library)
        self.reload()

    def reload(self) -> None:
        library = self.library
        self._designs: dict[str, AnyDesign] = {}
        self.table_sets = library.table_sets.all()
        self.scenarios = library.documents.scenarios()
        self.sectors = [plan for plan in library.documents.maps() if plan.systems]
        self._tables: dict[tuple[str, str | None], dict[str, Table]] = {}
        self._depots: dict[tuple[str, str | None], Depot] = {}

    def designs(self, ids: Collection[str]) -> dict[str, AnyDesign]:
        """Those of them that exist."""
        if unread := [name for name in ids if name not in self._designs]:
            self._designs |= self.library.designs.find(unread)
        return {name: self._designs[name] for name in ids if name in self._designs}

    def tables(self, plan: Plan) -> dict[str, Table]:
        if (key := (plan.rules, plan.table_set)) not in self._tables:
            self._tables[key] = dict(self.plans.charter(plan).tables)
        return self._tables[key]

    def charter(self, plan: Plan) -> Charter:
        return Charter(plan, self.designs(plan.design_ids), self.tables(plan), self.plans.barracks)

    def setup(self, plan: Plan, scenario: Scenario) -> Setup:
        return Setup(scenario, self.designs(scenario.design_ids), self.tables(plan))

    def depot(self, plan: Plan) -> Depot:
        """With every design that can serve under a plan's rules: under the stock tables, if its own cannot be used."""
        if (key := (plan.rules, plan.table_set)) not in self._depots:
            tables = self.tables(plan)
            if not tables or table_rules(plan.rules).problems(tables):
                tables = self.library.tables(plan.rules)
            rules = logistics(plan.rules, tables)
            fit = {design.id: design for design in self.library.designs.search() if not any(rules.problems(design))}
            self._depots[key] = Depot(plan.rules, fit, tables, Figures())
        return self._depots[key]

    def plan(self, plan_id: str) -> Plan:
        if (plan := self.plans.get(plan_id)) is None:
            raise Refusal(f"“{plan_id}” is no longer in the library.")
        return plan

    def draft(self, plan_id: str) -> Plan:
        """A plan to edit. One that comes with Hexwake opens as a copy."""
        self.seen.note(plan := self.plan(plan_id))
        # Refused here if no campaign can be fought under its rules.
        self.depot(plan)
        plan = replace(plan, factions=plan.factions or (FactionPlan(_FORCE),))
        plan = plan if plan.sector else with_own_ids(plan)
        return self._as_new(plan, f"{plan.name} (copy)") if plan_id in self.plans.ids(stock_only=True) else plan

    def new_conquest(self) -> Plan:
        """One that can be played as it stands."""
        sector = generate_sector(SectorRecipe(randrange(10_000), 2))
        plan = Plan("", "", "impulse", tuple(map(FactionPlan, SIDE_NAMES[:2])), sector=sector)
        return self._as_new(refitted(plan, self.depot(plan)), "New conquest")

    def new_chain(self) -> Plan:
        return self._as_new(Plan("", "", "impulse", (FactionPlan(_FORCE),)), "New linked campaign")

    def _as_new(self, plan: Plan, name: str) -> Plan:
        name = numbered(name, {each.name for each in self.plans.all()})
        return replace(plan, id=fresh_id(name, self.plans.ids()), name=name)
