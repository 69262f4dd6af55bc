"""The chosen faction, or a linked campaign's force: its name, home and funds, and what it may buy."""

from dataclasses import replace
from typing import Any

from desktop.campaign.master import MOST_POINTS
from desktop.campaign.plan import FactionPlan, Plan
from desktop.play import plan_editing
from desktop.play.plan_forces import with_another_faction
from desktop.scenario.maps import MOST_HOMES
from desktop.scenario.sectors import distances, neighbours, with_systems
from ui.campaign.authoring.document import PlanDocument
from ui.editor.fields import Fields, Options, Read, Write
from ui.widgets import allow, button, holder, row


def design_choices(document: PlanDocument, *also: str, craft_only: bool = False) -> Options:
    """The designs that fit the rules, after any of `also` that do not."""
    depot = document.depot
    kinds = sorted(map(depot.class_of, depot.designs), key=lambda kind: (kind.role == "craft", kind.name.casefold()))
    fit = {
        kind.id: f"{kind.name} ({kind.price}{'' if kind.role == 'warship' else ', ' + kind.role})"
        for kind in kinds
        if kind.role == "craft" or not craft_only
    }
    unfit = {name: f"{name} (cannot serve)" for name in also if name not in fit}
    return [(words, name) for name, words in (unfit | fit).items()]


class FactionPanel(Fields):
    def __init__(self, document: PlanDocument) -> None:
        super().__init__()
        self._document, war = document, document.plan.sector is not None
        self.text("Name", *self._bind("name"))
        self.text("Description", *self._bind("description"))
        if war:
            self.choice(
                "Home", lambda: plan_editing.home_of(document.plan, document.faction), self._set_home, self._systems
            )
            self.controls["Home"].setPlaceholderText("None yet")
        self.number("Funds" if war else "Repair points", *self._bind("treasury"), (0, MOST_POINTS))
        self.note(lambda: "It may buy:" if war else "It may replace lost craft with:")
        self.ticks(
            "May buy",
            *self._bind("may_buy"),
            lambda: design_choices(document, *self.faction.may_buy, craft_only=not war),
            9,
            titled=False,
        )
        if war:
            self._names = self.text("Ship names", self._read_names, self._write_names)
            self.note(lambda: "Names for the ships that it builds, with commas between them.")

    @property
    def faction(self) -> FactionPlan:
        return self._document.plan.factions[self._document.faction]

    def _bind(self, field: str) -> tuple[Read, Write]:
        def write(value: Any) -> None:
            index = self._document.faction
            self._document.edit(
                f"Set {field.replace('_', ' ')}",
                lambda plan: plan_editing.with_faction(plan, index, **{field: value}),
                (field, index),
            )

        return lambda: getattr(self.faction, field), write

    def _read_names(self) -> str:
        """What is being typed stays as it is, with its last comma."""
        typed, names = self._names.text(), self.faction.ship_names
        return typed if _split(typed) == names else ", ".join(names)

    def _write_names(self, text: str) -> None:
        self._bind("ship_names")[1](_split(text))

    def _systems(self) -> Options:
        sector = self._document.plan.sector
        return sorted((system.name, system.id) for system in (sector.systems if sector else ()))

    def _set_home(self, system: str) -> None:
        self._document.edit("Set the home", lambda plan: plan_editing.with_home(plan, self._document.faction, system))


def _split(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(","))))


class FactionChooser(Fields):
    def __init__(self, document: PlanDocument) -> None:
        super().__init__()
        self._document = document
        self.choice(
            "Faction",
            lambda: document.faction,
            document.choose_faction,
            lambda: [(f"{n + 1}. {faction.name}", n) for n, faction in enumerate(document.plan.factions)],
        )
        self.add_button = button("Add a faction", self._add)
        self.remove_button = button("Remove this faction", self._remove)
        self.add("Add or remove", holder(row(self.add_button, self.remove_button)), self._allow, titled=False)

    def _allow(self) -> None:
        count = len(self._document.plan.factions)
        allow(self.add_button, f"A sector takes at most {MOST_HOMES} factions." if count >= MOST_HOMES else None)
        allow(self.remove_button, "A war needs two factions." if count <= 2 else None)

    def _add(self) -> None:
        document = self._document
        if document.edit("Add a faction", lambda plan: _housed(with_another_faction(plan, document.depot))):
            document.choose_faction(len(document.plan.factions) - 1)

    def _remove(self) -> None:
        self._document.edit("Remove a faction", lambda plan: plan_editing.without_faction(plan, self._document.faction))


def _housed(plan: Plan) -> Plan:
    """The last faction, if the sector has no home for it, gets a shipyard in the system farthest from the others."""
    assert plan.sector is not None
    index, systems = len(plan.factions) - 1, plan.sector.systems
    homes = [system for system in systems if system.home is not None]
    away = distances(neighbours(plan.sector), [home.id for home in homes])
    held = {ship.at for ship in plan.ships()}
    free = [system for system in systems if system.home is None and system.id not in held]
    if plan_editing.home_of(plan, index) or not free:
        return plan
    chosen = max(free, key=lambda system: away.get(system.id, 0))
    income = max(system.income for system in (chosen, *homes[:1]))
    return replace(
        plan, sector=with_systems(plan.sector, [replace(chosen, home=index + 1, shipyard=True, income=income)])
    )
