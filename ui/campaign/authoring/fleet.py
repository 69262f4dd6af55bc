"""The ships that the chosen faction starts with, or that make up a linked campaign's force."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QComboBox, QListWidget

from desktop.campaign.plan import Plan, ShipPlan
from desktop.play import plan_editing
from ui.campaign.authoring.document import PlanDocument
from ui.campaign.authoring.factions import design_choices
from ui.editor.fields import Fields, Options, Read, Write, offer
from ui.widgets import allow, button, holder, named, row

_EXPENDABLE, _VITAL, _GROUP = "expendable", "vital", "group"
_LOSSES = [
    ("The campaign goes on", _EXPENDABLE),
    ("The campaign is lost", _VITAL),
    ("Lost with the last of its group", _GROUP),
]


class FleetPanel(Fields):
    def __init__(self, document: PlanDocument) -> None:
        super().__init__()
        self._document, self._chosen, war = document, "", document.plan.sector is not None
        # A group of one is a group only here, until a second ship joins it.
        self._founder = ""
        self.note(self._worth)
        self.list = QListWidget()
        self.list.setFixedHeight(150)
        self.add("Ships", self.list, self._list_ships, titled=False).currentRowChanged.connect(self._choose_row)
        self.design = named(QComboBox(), "Design to add")
        self.design.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.add_button = button("Add", self._add, tip="Add a ship of this design")
        self.remove_button = button("Remove", self._remove, tip="Remove the chosen ship, and its craft")
        adding = row(self.design, self.add_button, self.remove_button)
        adding.setStretch(0, 1)
        self.add("Add or remove", holder(adding), self._offer_designs, titled=False)
        self.when = lambda: self.ships
        self.text("Name", *self._bind("name"))
        self.text("Officer", *self._bind("officer")).setToolTip("Blank for a name drawn at the start")
        self.number("Experience", *self._bind("experience"), (0, 1000), none="A regular's")
        self.when = lambda: self.ships and self.ship.aboard
        self.choice("Aboard", *self._bind("aboard"), self._carriers)
        if war:
            self.when = lambda: self.ships and not self.ship.aboard
            self.choice("Starts at", *self._bind("at"), self._systems)
        else:
            self.when = lambda: self.ships
            self.choice(
                "Joins", lambda: plan_editing.joins_at(document.plan, self.ship.id), self._set_joining, self._chapters
            )
            self.choice("If it is lost", self._loss, self._set_loss, _LOSSES)

    @property
    def ships(self) -> list[ShipPlan]:
        """Each carrier's craft come after it."""
        ships = plan_editing.fellows(self._document.plan, self._document.faction)
        places: dict[str | None, int] = {ship.id: n for n, ship in enumerate(ships)}
        return sorted(ships, key=lambda ship: (places.get(ship.aboard, places[ship.id]), bool(ship.aboard)))

    @property
    def ship(self) -> ShipPlan:
        ships = self.ships
        return next((ship for ship in ships if ship.id == self._chosen), ships[0])

    def show_ship(self, ship_id: str) -> None:
        self._chosen = ship_id
        self.refresh()

    def _choose_row(self, number: int) -> None:
        if number >= 0:
            self.show_ship(self.ships[number].id)

    def _worth(self) -> str:
        depot, ships = self._document.depot, self.ships
        points = sum(depot.class_of(ship.design).price for ship in ships if ship.design in depot.designs)
        if not ships and self._document.plan.sector is None:
            return "No ships yet. Add some, or add a mission: its side becomes the force."
        return f"{len(ships)} ship{'s' * (len(ships) != 1)}, worth {points} points."

    def _list_ships(self) -> None:
        ships, designs = self.ships, self._document.workshop.designs(self._document.plan.design_ids)
        kinds = (designs[ship.design].name if ship.design in designs else ship.design for ship in ships)
        texts = [
            "    " * bool(ship.aboard) + ship.name + f" · {kind}" * (not ship.name.startswith(kind))
            for ship, kind in zip(ships, kinds, strict=True)
        ]
        if texts != [self.list.item(n).text() for n in range(self.list.count())]:
            self.list.clear()
            self.list.addItems(texts)
        self.list.setCurrentRow(ships.index(self.ship) if ships else -1)

    def _offer_designs(self) -> None:
        choices = design_choices(self._document)
        offer(self.design, choices, self.design.currentData())
        self.design.setCurrentIndex(max(0, self.design.currentIndex()))
        allow(self.add_button, None if choices else "The library has no design that these rules can play.")
        allow(self.remove_button, None if self.ships else "There is no ship to remove.")

    def _add(self) -> None:
        document = self._document

        def change(plan: Plan) -> Plan:
            ship = plan_editing.new_ship(plan, document.faction, document.depot, self.design.currentData())
            self._chosen = ship.id
            return plan_editing.enlisted(plan, document.faction, ship)

        document.edit("Add a ship", change)

    def _remove(self) -> None:
        ships, gone = self.ships, self.ship
        self._chosen = ships[max(0, ships.index(gone) - 1)].id
        self._document.edit(f"Remove {gone.name}", lambda plan: plan_editing.without_ships(plan, {gone.id}))

    def _bind(self, field: str) -> tuple[Read, Write]:
        def write(value: Any) -> None:
            ship = self.ship.id
            self._document.edit(
                "Change a ship", lambda plan: plan_editing.with_ship(plan, ship, **{field: value}), (field, ship)
            )

        return lambda: getattr(self.ship, field), write

    def _carriers(self) -> Options:
        free = plan_editing.carriers(self._document.depot, self.ships)
        return [(ship.name, ship.id) for ship in self.ships if ship in free or ship.id == self.ship.aboard]

    def _systems(self) -> Options:
        sector = self._document.plan.sector
        return [("Its home", None), *sorted((system.name, system.id) for system in (sector.systems if sector else ()))]

    def _chapters(self) -> Options:
        return [("At the start", None), *((f"At {each.name}", each.id) for each in self._document.plan.chapters)]

    def _set_joining(self, chapter: str | None) -> None:
        ship = self._chosen = self.ship.id
        if chapter != plan_editing.joins_at(self._document.plan, ship):
            self._document.edit("Change when a ship joins", lambda plan: plan_editing.with_joining(plan, ship, chapter))

    def _loss(self) -> str:
        group = next((group for group in self._document.plan.must_keep if self.ship.id in group), None)
        return _EXPENDABLE if group is None else _GROUP if group[1:] or group[0] == self._founder else _VITAL

    def _set_loss(self, loss: str) -> None:
        if loss == self._loss():
            return
        ship, plan = self.ship.id, self._document.plan
        groups = [rest for group in plan.must_keep if (rest := tuple(each for each in group if each != ship))]
        shared = next((n for n, group in enumerate(groups) if group[1:] or group[0] == self._founder), None)
        if loss == _GROUP and shared is not None:
            groups[shared] += (ship,)
        elif loss != _EXPENDABLE:
            groups.append((ship,))
            self._founder = ship if loss == _GROUP else self._founder * (self._founder != ship)
        self._document.edit("Change what must be kept", lambda plan: replace(plan, must_keep=tuple(groups)))
