"""A computer faction. It chooses from its own view alone, and keeps no memory."""

from random import Random

from desktop.campaign import orders
from desktop.campaign.manoeuvres import movements
from desktop.campaign.orders import Order
from desktop.campaign.quartermaster import spending
from desktop.campaign.view import KnownEncounter, View
from desktop.dice.dice import derive

# It declines battle against an enemy of more than this many percent of its own strength; at home, twice that.
_ODDS_REFUSED = 140


def choose(view: View, seed: int) -> list[Order]:
    """All that it has to say now: the turn's orders, or its choice in each encounter."""
    if view.phase == "battles":
        return [_stance(view, each) for each in view.encounters.values() if each.own and each.own.stance == "undecided"]
    random = Random(derive(seed, view.faction, view.turn))
    spent, docked = spending(view, random)
    return [*spent, *(movements(view, docked, random) if view.systems else ()), orders.EndOrders()]


def safe_orders(view: View) -> list[Order]:
    """Legal whatever the position."""
    undecided = (each.id for each in view.encounters.values() if each.own and each.own.stance == "undecided")
    return [*map(orders.Fight, undecided)] or [orders.EndOrders()]


def _stance(view: View, encounter: KnownEncounter) -> Order:
    assert encounter.own is not None
    depot, line = view.depot, view.depot.figures.battle_line
    ships = [ship for fleet in encounter.own.fleets for ship in view.ships_of(fleet) if depot.role(ship) == "warship"]
    own = sum(sorted(depot.strength(view.with_craft([ship])) for ship in ships)[-line:])
    theirs = max(view.threat(contact) for contact in encounter.contacts)
    at_home = not encounter.towards and view.systems[encounter.system].home_of == view.faction
    outmatched = theirs * 100 > own * _ODDS_REFUSED * (2 if at_home else 1)
    return orders.Retreat(encounter.id) if outmatched else orders.Fight(encounter.id)
