"""Orders that form, merge, move and name fleets."""

from collections.abc import Iterable
from dataclasses import replace

from desktop.battle.records import IllegalOrder
from desktop.campaign import orders
from desktop.campaign.draft import Draft, named, tidy_name
from desktop.campaign.state import Ship
from desktop.scenario.sectors import route


def _need_sector(draft: Draft) -> None:
    if draft.charter.linked:
        raise IllegalOrder("The force of a linked campaign stays together, and goes where its story leads.")


def _together(draft: Draft, faction: str, ids: Iterable[str]) -> list[Ship]:
    _need_sector(draft)
    ships = [draft.own_ship(faction, ship) for ship in dict.fromkeys(ids)]
    chosen = {ship.id for ship in ships}
    if craft := next((ship for ship in ships if ship.aboard and ship.aboard not in chosen), None):
        raise IllegalOrder(f"{craft.name} goes where its carrier goes.")
    if not ships:
        raise IllegalOrder("Choose at least one ship.")
    if len(set(map(draft.where, ships))) > 1:
        raise IllegalOrder("The ships of a fleet must be in one system.")
    return [ship for ship in ships if not ship.aboard]


def _need_to_sail(draft: Draft, ships: Iterable[Ship]) -> None:
    for ship in ships:
        if draft.depot.role(ship) == "base":
            raise IllegalOrder(f"{ship.name} is a base, and cannot move. Form a fleet without it.")
        if ship.work and ship.work.docked:
            raise IllegalOrder(f"{ship.name} is in the shipyard this turn. Leave it behind, or cancel its repairs.")


def form(draft: Draft, faction: str, order: orders.Form) -> None:
    fleet = draft.detach(_together(draft, faction, order.ships), tidy_name(order.name))
    move(draft, faction, orders.Move(fleet.id, order.to))


def transfer(draft: Draft, faction: str, order: orders.Transfer) -> None:
    ships, fleet = _together(draft, faction, order.ships), draft.own_fleet(faction, order.fleet)
    if draft.where(ships[0]) != fleet.at:
        raise IllegalOrder(f"{ships[0].name} and {fleet.name} are not in the same system.")
    draft.enlist(ships, fleet.id)
    if fleet.route:
        _need_to_sail(draft, draft.ships_of(fleet.id))


def merge(draft: Draft, faction: str, order: orders.Merge) -> None:
    ships = draft.ships_of(draft.own_fleet(faction, order.fleet).id)
    if order.fleet == order.into:
        raise IllegalOrder("Choose another fleet to merge with.")
    transfer(draft, faction, orders.Transfer(tuple(ship.id for ship in ships), order.into))


def move(draft: Draft, faction: str, order: orders.Move) -> None:
    _need_sector(draft)
    fleet, way = draft.own_fleet(faction, order.fleet), tuple[str, ...]()
    if order.to is not None and order.to != fleet.at:
        named(draft.charter.systems, order.to, "system")
        _need_to_sail(draft, draft.ships_of(fleet.id))
        way = route(draft.charter.neighbours, fleet.at, order.to)
    draft.fleets[fleet.id] = replace(fleet, route=way)


def rename(draft: Draft, faction: str, order: orders.Rename) -> None:
    if not (name := tidy_name(order.name)):
        raise IllegalOrder("A name cannot be blank.")
    if (fleet := draft.fleets.get(order.subject)) and fleet.faction == faction:
        draft.fleets[fleet.id] = replace(fleet, name=name)
    elif (officer := draft.crew.get(order.subject)) and officer.faction == faction:
        draft.crew[officer.id] = replace(officer, name=name)
    else:
        draft.put(replace(draft.own_ship(faction, order.subject), name=name))
