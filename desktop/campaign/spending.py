"""Orders that cost points: buying, repairing, rearming and recruiting."""

from dataclasses import replace

from desktop.battle.logistics import Wear, tidy
from desktop.battle.records import IllegalOrder
from desktop.campaign import orders, roster
from desktop.campaign.depot import Class, mended
from desktop.campaign.draft import Draft, named, tidy_name
from desktop.campaign.events import LaidDown, Refitted
from desktop.campaign.state import Build, Ship, Work
from desktop.phrases import counted


def _for_sale(draft: Draft, faction: str, design: str) -> Class:
    if design not in draft.charter.factions[faction].may_buy:
        raise IllegalOrder(f"{faction} cannot buy “{design}”.")
    return draft.depot.class_of(design)


def _need_yard(draft: Draft, faction: str, system: str) -> None:
    if not draft.has_yard(faction, system):
        raise IllegalOrder(f"{faction} has no shipyard at {draft.charter.place_name(system)}.")


def buy(draft: Draft, faction: str, order: orders.Buy) -> None:
    kind = _for_sale(draft, faction, order.design)
    if kind.role == "craft":
        raise IllegalOrder(f"A {kind.name} is bought for a ship with room in its bay.")
    place = named(draft.charter.systems, order.system, "system").name
    _need_yard(draft, faction, order.system)
    if sum(build.system == order.system for build in draft.builds.values()) >= draft.figures.yard_slots:
        raise IllegalOrder(f"The shipyard at {place} builds {counted(draft.figures.yard_slots, 'ship')} at a time.")
    draft.pay(faction, kind.price, f"A {kind.name}")
    name = tidy_name(order.name) or roster.new_ship_name(draft, faction, kind.id)
    build_id, _ = draft.issue(faction, "build")
    ready_on = draft.turn + kind.build_turns
    draft.builds[build_id] = Build(build_id, name, faction, kind.id, order.system, ready_on, kind.price)
    draft.report(LaidDown(name, kind.name, place, kind.price), faction)


def cancel_build(draft: Draft, faction: str, order: orders.CancelBuild) -> None:
    if (build := draft.builds.get(order.build)) is None or build.faction != faction:
        raise IllegalOrder(f"{faction} is not building “{order.build}”.")
    del draft.builds[build.id]
    draft.pay(faction, -build.cost)
    design, place = draft.depot.class_of(build.design).name, draft.charter.place_name(build.system)
    draft.report(LaidDown(build.name, design, place, build.cost, cancelled=True), faction)


def need_room(draft: Draft, carrier: Ship) -> None:
    if draft.depot.room(carrier) <= len(draft.carried(carrier)):
        raise IllegalOrder(f"{carrier.name} has no room for another craft.")


def buy_craft(draft: Draft, faction: str, order: orders.BuyCraft) -> None:
    kind, carrier = _for_sale(draft, faction, order.design), draft.own_ship(faction, order.carrier)
    if kind.role != "craft":
        raise IllegalOrder(f"A {kind.name} does not fit in a bay.")
    need_room(draft, carrier)
    _need_yard(draft, faction, draft.where(carrier))
    draft.pay(faction, kind.price, f"A {kind.name}")
    roster.commission(draft, faction, kind.id, roster.new_ship_name(draft, faction, kind.id), carrier.fleet, carrier.id)


def repair(draft: Draft, faction: str, order: orders.Repair) -> None:
    """A fleet that is under orders to move makes field repairs, even as it leaves a shipyard."""
    depot, ship, linked = draft.depot, draft.own_ship(faction, order.ship), draft.charter.linked
    if ship.work:
        raise IllegalOrder(f"The repairs of {ship.name} are ordered already. Cancel them to order others.")
    if not depot.losses(ship, "damage"):
        raise IllegalOrder(f"{ship.name} has no damage.")
    at_yard = draft.has_yard(faction, draft.where(ship)) and not draft.fleets[ship.fleet].route
    limit = depot.repair_limit(ship, at_yard, linked)
    treasury = draft.factions[faction].treasury
    mends = depot.repairs(ship, limit, treasury).mends if order.mends is None else _chosen(draft, ship, order.mends)
    if not mends and depot.repairs(ship, limit).mends:
        raise IllegalOrder(f"{faction} has {counted(treasury, 'point')}, too few for any repair to {ship.name}.")
    if not mends:
        raise IllegalOrder(f"The damage to {ship.name} needs a shipyard.")
    if (boxes := depot.boxes_in(ship, mends)) > limit:
        raise IllegalOrder(f"Only {counted(limit, 'box')} of {ship.name} can be repaired here in a turn.")
    draft.pay(faction, cost := depot.repair_cost(ship, mends), f"This repair to {ship.name}")
    draft.put(replace(ship, work=Work(tidy(mends), cost, not linked and boxes > draft.figures.field_repairs)))


def _chosen(draft: Draft, ship: Ship, mends: Wear) -> Wear:
    damage = {track.key: lost for track, lost in draft.depot.losses(ship, "damage")}
    for key, count in mends.items():
        if not 0 <= count <= damage.get(key, 0):
            raise IllegalOrder(f"{ship.name} has {damage.get(key, 0)} of “{key}” to repair, not {count}.")
    if not any(mends.values()):
        raise IllegalOrder("Choose something to repair.")
    return tidy(mends)


def cancel_repair(draft: Draft, faction: str, order: orders.CancelRepair) -> None:
    ship = draft.own_ship(faction, order.ship)
    if ship.work is None:
        raise IllegalOrder(f"No repairs to {ship.name} are ordered.")
    draft.pay(faction, -ship.work.cost)
    draft.put(replace(ship, work=None))


def finish_repairs(draft: Draft) -> None:
    for ship in list(draft.ships.values()):
        if work := ship.work:
            draft.put(replace(ship, wear=mended(ship.wear, work.mends), work=None))
            what = f"has {counted(int(draft.depot.boxes_in(ship, work.mends)), 'box')} repaired"
            draft.report(Refitted(ship.name, what, work.cost, ship=ship.id), ship.faction)


def rearm(draft: Draft, faction: str, order: orders.Rearm) -> None:
    ship = draft.own_ship(faction, order.ship)
    carried, treasury = len(draft.carried(ship)), draft.factions[faction].treasury
    if not draft.depot.stores(ship, carried).mends:
        raise IllegalOrder(f"{ship.name} has all the stores that it has room for.")
    if not draft.charter.linked and draft.owner(draft.where(ship)) != faction:
        raise IllegalOrder(f"{ship.name} can rearm only in a system that {faction} holds.")
    mends, cost = draft.depot.stores(ship, carried, treasury)
    if not mends:
        raise IllegalOrder(f"{faction} has {counted(treasury, 'point')}, too few for any stores for {ship.name}.")
    draft.pay(faction, cost)
    draft.put(replace(ship, wear=mended(ship.wear, mends)))
    draft.report(Refitted(ship.name, "takes on stores", cost, ship=ship.id), faction)


def recruit(draft: Draft, faction: str, order: orders.Recruit) -> None:
    ship = draft.own_ship(faction, order.ship)
    mends, cost = draft.depot.recruits(ship)
    if not draft.depot.short_of_hands(ship):
        raise IllegalOrder(f"{ship.name} has a full crew.")
    _need_yard(draft, faction, draft.where(ship))
    draft.pay(faction, cost, f"Filling the crew of {ship.name}")
    draft.put(replace(ship, wear=mended(ship.wear, mends), casualties=0, troops_lost=0))
    draft.report(Refitted(ship.name, "replaces its casualties", cost, ship=ship.id), faction)


def hire(draft: Draft, faction: str, order: orders.Hire) -> None:
    ship, cost = draft.own_ship(faction, order.ship), draft.figures.officer_price
    if draft.depot.rank(old := draft.crew[ship.officer]) >= 0:
        raise IllegalOrder(f"{old.full_name} is as good as any officer who can be hired.")
    _need_yard(draft, faction, draft.where(ship))
    draft.pay(faction, cost, "A regular officer")
    del draft.crew[old.id]
    roster.appoint(draft, ship, officer := roster.new_officer(draft, ship, draft.figures.regular))
    draft.report(Refitted(ship.name, f"passes to {officer.full_name}", cost, ship=ship.id), faction)


def scrap(draft: Draft, faction: str, order: orders.Scrap) -> None:
    ship = draft.own_ship(faction, order.ship)
    if draft.charter.linked and not ship.aboard:
        raise IllegalOrder("The force of a linked campaign pays no upkeep, and keeps its ships.")
    draft.pay(faction, -ship.work.cost if ship.work else 0)
    roster.strike_off(draft, ship, "is paid off")
    roster.stow_craft(draft, [ship.fleet])
