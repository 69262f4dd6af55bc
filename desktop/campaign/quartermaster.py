"""How a computer faction spends its points."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from desktop.campaign import orders
from desktop.campaign.depot import CARRIER, Class
from desktop.campaign.orders import Order
from desktop.campaign.state import Ship
from desktop.campaign.view import View

# In percent. With less damage a ship makes do with field repairs, and stays in the war.
WORTH_DOCKING = 20
_WORTH_RECRUITING = 10
# It builds no more once upkeep takes this many percent of its income.
_MOST_UPKEEP = 60
_WARSHIPS_A_MERCHANT = 4
_AIR_GROUP = 6


class _Purse:
    def __init__(self, points: int) -> None:
        self.points = points

    def pays(self, cost: int) -> bool:
        if affordable := cost <= self.points:
            self.points -= cost
        return affordable


def spending(view: View, random: Random) -> tuple[list[Order], set[str]]:
    """The orders, and the ships that they keep in a shipyard."""
    purse, depot, docked = _Purse(view.treasury), view.depot, set()
    # Routes that a person left behind would decide which repairs are allowed.
    given: list[Order] = [orders.Move(fleet.id, None) for fleet in view.fleets.values() if fleet.route]
    ships = sorted(view.ships.values(), key=lambda ship: -depot.price(ship))
    for ship in ships:
        if ship.work:
            docked |= {ship.aboard or ship.id} if ship.work.docked else set()
        elif ship.wear:
            docks = view.at_yard(ship) and not ship.aboard and depot.damage(ship) >= WORTH_DOCKING
            limit = depot.repair_limit(ship, docks or view.chapter is not None, view.chapter is not None)
            # In a linked campaign points are too scarce for one ship to have them all.
            offer = depot.repairs(ship, limit, purse.points // 2 if view.chapter else purse.points)
            if offer.mends and purse.pays(offer.cost):
                given.append(orders.Repair(ship.id, offer.mends))
                docked |= {ship.id} if docks else set()
    for ship in ships:
        given += _supplies(view, ship, purse, random)
    return given + list(_builds(view, purse, random)), docked


def _supplies(view: View, ship: Ship, purse: _Purse, random: Random) -> Iterator[Order]:
    depot, carried = view.depot, len(view.carried(ship))
    rearms = ship.wear and view.in_port(ship) and (offer := depot.stores(ship, carried, purse.points)).mends
    if rearms and purse.pays(offer.cost):
        yield orders.Rearm(ship.id)
        ship = depot.after(ship, offer.mends)
    if not view.at_yard(ship):
        return
    wanting = (offer := depot.recruits(ship)).mends or ship.troops_lost or ship.casualties >= _WORTH_RECRUITING
    if wanting and purse.pays(offer.cost):
        yield orders.Recruit(ship.id)
    craft = [kind for kind in view.for_sale if kind.role == "craft"]
    # Only a true carrier is worth filling: a lone fighter is a gift to the enemy.
    room = depot.room(ship)
    for _ in range(min(room, _AIR_GROUP) - carried if craft and room >= CARRIER else 0):
        if purse.pays((kind := random.choice(craft)).price):
            yield orders.BuyCraft(kind.id, ship.id)


def _builds(view: View, purse: _Purse, random: Random) -> Iterator[Order]:
    depot, books = view.depot, view.accounts
    building = Counter(build.system for build in view.builds.values())
    roles = Counter(depot.class_of(each.design).role for each in view.ships.values())
    roles += Counter(depot.class_of(each.design).role for each in view.builds.values())
    guards = Counter[str]()
    for ship in (ship for ship in view.ships.values() if depot.role(ship) != "merchant"):
        guards[view.where(ship)] += depot.strength([ship])
    upkeep = books.upkeep + sum(build.cost for build in view.builds.values()) * depot.figures.upkeep // 100
    for system in (each for each in view.systems.values() if each.owner == view.faction and each.shipyard):
        # What is on the slips is lost with the system, so a yard at the front needs a guard to match the enemy.
        near = (contact for each in (system.id, *system.neighbours) for contact in view.systems[each].contacts)
        exposed = max((view.threat(contact, "warship") for contact in near), default=0) > guards[system.id]
        for _ in range(0 if exposed and not system.home_of else depot.figures.yard_slots - building[system.id]):
            if upkeep * 100 > books.income * _MOST_UPKEEP and roles["warship"]:
                return
            wanted = min(books.systems - 1, roles["warship"] // _WARSHIPS_A_MERCHANT) > roles["merchant"]
            kind = (wanted and _pick(view, "merchant", purse.points, random)) or _pick(
                view, "warship", purse.points, random, saving=books.income - upkeep if roles["warship"] > 3 else 0
            )
            if not kind or not purse.pays(kind.price):
                return
            roles[kind.role] += 1
            upkeep += kind.price * depot.figures.upkeep // 100
            yield orders.Buy(kind.id, system.id)


def _pick(view: View, role: str, points: int, random: Random, saving: int = 0) -> Class | None:
    """Few ships fit in a battle line, so dearer ones are likelier, even those that it must save a turn for."""
    within = [
        kind
        for kind in view.for_sale
        if kind.role == role
        and kind.price <= points + max(0, saving)
        and view.turn + kind.build_turns <= view.turn_limit
    ]
    return random.choices(within, [kind.price + 1 for kind in within])[0] if within else None
