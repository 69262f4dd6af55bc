"""The faction's fleets: sending, splitting, merging and naming them."""

from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from desktop.campaign import orders
from desktop.campaign.state import Fleet, Ship
from desktop.phrases import counted
from desktop.scenario.sectors import distances
from ui.campaign.council import Council
from ui.campaign.dialogs import SplitDialog, ask_for_name
from ui.campaign.parts import Page, beside, card
from ui.campaign.words import by_seniority, fleet_strength, heading_for
from ui.widgets import Item, action, allow, button, label, literal, named, row

# With more ships than this, only the chosen fleet lists its own.
_MOST_LISTED = 30
_MOST_DESTINATIONS = 20


class FleetsPage(Page):
    def __init__(self, council: Council) -> None:
        super().__init__(council, "Fleets")

    def build(self) -> list[Item]:
        view = self.council.view
        if not view.fleets:
            return [label("You have no ships.", "muted"), None]
        cards = map(self._force if view.chapter else self._fleet, view.fleets.values())
        idle = [each for each in view.crew.values() if each.ship is None]
        waiting = f"Waiting for a ship: {', '.join(each.full_name for each in idle)}."
        return [*cards, *([label(waiting, "muted")] if idle else ()), None]

    def _force(self, fleet: Fleet) -> QWidget:
        view = self.council.view
        return card(*map(self.ship_row, view.with_craft(by_seniority(view, view.ships_of(fleet.id)))))

    def _fleet(self, fleet: Fleet) -> QWidget:
        council, view = self.council, self.council.view
        chosen, ships = council.picked.get("fleet") == fleet.id, by_seniority(view, view.ships_of(fleet.id))
        points = label(f"{fleet_strength(view, fleet)} points", "muted", wrap=False)
        items: list[Item] = [self.banner(fleet.faction, fleet.name, points)]
        where = label(heading_for(view, fleet), "" if fleet.route else "muted")
        if fleet.route:
            stay = self.order_button("Stay", orders.Move(fleet.id, None), f"Stay: {fleet.name}", "compact")
            items.append(beside(where, stay))
        else:
            items.append(where)
        if chosen or len(view.ships) <= _MOST_LISTED:
            several = view.may_order and len(ships) > 1
            items += [beside(self.ship_row(ship), *([self._detach(ship)] if several else ())) for ship in ships]
            items += [self._controls(fleet)] if view.may_order else []
        else:
            items.append(button(f"Show {counted(len(ships), 'ship')}", lambda: council.pick("fleet", fleet.id)))
        made = card(*items, chosen=chosen)
        if chosen:
            self.highlight = made
        return made

    def _detach(self, ship: Ship) -> QPushButton:
        systems = self.council.view.systems
        here = systems[self.council.view.where(ship)]
        ways: list[tuple[str, orders.Order]] = [
            (f"Alone to {systems[to].name}", orders.Form((ship.id,), to=to)) for to in here.neighbours
        ]
        made = self._menu_button("", [*ways, (f"Stay at {here.name}", orders.Form((ship.id,)))])
        made.setFixedSize(22, 26)
        made.setProperty("tip", f"Detach {ship.name}")
        allow(made, self.council.closed_to_orders())
        return named(made, f"Detach {ship.name}")

    def _controls(self, fleet: Fleet) -> Item:
        council, view = self.council, self.council.view
        others = [each for each in view.fleets.values() if each.at == fleet.at and each is not fleet]
        away = distances(council.game.charter.neighbours, [fleet.at])
        places = {
            f"{view.systems[to].name} ({counted(away[to], 'turn')})": orders.Move(fleet.id, to)
            for to in list(away)[1 : 1 + max(_MOST_DESTINATIONS, len(view.systems[fleet.at].neighbours))]
        }
        move = self._menu_button("Move", list(places.items()))
        merge = self._menu_button("Merge", [(f"Into {each.name}", orders.Merge(fleet.id, each.id)) for each in others])
        split = button("Split…", lambda: SplitDialog(self, council, fleet).open(), tip="Detach ships from this fleet")
        rename = button("Name…", lambda: ask_for_name(self, council, fleet.id, fleet.name))
        closed = council.closed_to_orders()
        allow(move, council.refusal(next(iter(places.values()))))
        allow(merge, closed or (None if others else "No other fleet of yours is here."))
        allow(split, closed or (None if view.ships_of(fleet.id)[1:] else "It has only one ship."))
        allow(rename, closed)
        return row(*(named(each, f"{each.text()}: {fleet.name}") for each in (move, split, merge, rename)), spacing=4)

    def _menu_button(self, text: str, choices: list[tuple[str, orders.Order]]) -> QPushButton:
        made = QPushButton(text)
        made.setMenu(menu := QMenu(made))
        menu.addActions([action(menu, literal(words), partial(self.council.give, order)) for words, order in choices])
        return made
