"""One system: what is known of it, who is there, and its shipyard."""

from functools import partial

from PySide6.QtWidgets import QWidget

from desktop.campaign import orders
from desktop.campaign.depot import Class
from desktop.campaign.state import GAME_MASTER
from desktop.campaign.view import KnownSystem
from desktop.phrases import counted
from ui.campaign.council import Council
from ui.campaign.parts import Page, ShipRow, beside, card
from ui.campaign.sheets import show_class
from ui.campaign.words import about_system, classes, fleet_strength
from ui.widgets import Item, button, label, named

_ROLES = {"merchant": "trade +{}", "base": "cannot move"}


class SystemPage(Page):
    def __init__(self, council: Council) -> None:
        super().__init__(council, "System")

    def build(self) -> list[Item]:
        council, view = self.council, self.council.view
        home = next((each for each in view.systems.values() if each.home_of == view.faction), None)
        if not (system := view.systems.get(council.picked.get("system", ""), home)):
            return [label("Click a system on the map.", "muted"), None]
        items: list[Item] = [label(system.name, "title"), label(" ".join(about_system(view, system)))]
        for contact in system.contacts if view.faction != GAME_MASTER else ():
            points = label(f"{view.points(contact)} points", "muted", wrap=False)
            items.append(card(self.banner(contact.faction, contact.faction, points), label(classes(view, contact))))
        if system.shipyard and (system.owner == view.faction or view.faction == GAME_MASTER):
            items.append(self._shipyard(system))
        for fleet in (each for each in view.fleets.values() if each.at == system.id):
            select = named(button("Select", partial(council.pick, "fleet", fleet.id)), f"Select {fleet.name}")
            items.append(
                card(self.banner(fleet.faction, f"{fleet.name}, {fleet_strength(view, fleet)} points", select))
            )
        return [*items, None]

    def _shipyard(self, system: KnownSystem) -> QWidget:
        view = self.council.view
        builds = [each for each in view.builds.values() if each.system == system.id]
        slips = label(f"{len(builds)} of {view.depot.figures.yard_slots} slips in use", "muted", wrap=False)
        items: list[Item] = [beside(label("Shipyard", "heading"), slips)]
        for build in builds:
            order, tip = orders.CancelBuild(build.id), f"{build.cost} points come back"
            words = label(f"{build.name} ({view.depot.class_of(build.design).name}) is ready on turn {build.ready_on}.")
            items.append(beside(words, self.order_button("Cancel", order, f"Cancel {build.name}", tip=tip)))
        for kind in sorted((each for each in view.for_sale if each.role != "craft"), key=lambda each: each.price):
            buy = self.order_button(f"Buy · {kind.price}", orders.Buy(kind.id, system.id), f"Buy {kind.name}")
            buy.setFixedWidth(84)
            items.append(beside(self._offer(kind), buy))
        return card(*items)

    def _offer(self, kind: Class) -> ShipRow:
        view = self.council.view
        figures, side = view.depot.figures, self.council.side(view.faction)
        facts = [counted(kind.build_turns, "turn"), f"upkeep {kind.price * figures.upkeep / 100:.0f}"]
        facts += [_ROLES[kind.role].format(figures.trade)] if kind.role in _ROLES else []
        outline = view.depot.designs[kind.id].outline
        made = ShipRow(kind.name, " · ".join(facts), outline, lambda: show_class(self, view.depot, kind.id, side))
        made.side = side
        return made
