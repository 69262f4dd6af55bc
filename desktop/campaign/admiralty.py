"""A computer faction. It chooses from its own view alone, and keeps no memory."""

from random import Random

from desktop.campaign import orders
from desktop.campaign.manoeuvres import movements
from desktop.campaign.orders import Order
from desktop.campaign.quartermaster import spending
from desktop.campaign.state import Boarding, Hand
from desktop.campaign.view import KnownEncounter, View
from desktop.dice.dice import derive

# It declines battle against an enemy of more than this many percent of its own strength; at home, twice that.
_ODDS_REFUSED = 140
# The defenders have the cover, so boarders need this many percent of their strength.
ODDS_TO_BOARD = 135
# What each post is worth in a boarding, before a point for each grade.
_WORTH = {"sergeant": 12, "trooper": 10, "officer": 5, "crew": 4}


def choose(view: View, seed: int) -> list[Order]:
    """All that it has to say now: the turn's orders, or its choice in each encounter."""
    if view.phase == "battles":
        return [_stance(view, each) for each in _meetings(view)] + prize_orders(view)
    random = Random(derive(seed, view.faction, view.turn))
    spent, docked = spending(view, random)
    return [*spent, *(movements(view, docked, random) if view.systems else ()), orders.EndOrders()]


def safe_orders(view: View) -> list[Order]:
    """Legal whatever the position."""
    undecided = (each for each in view.encounters.values() if each.to_choose)
    return [(orders.LetGo if each.boarding else orders.Fight)(each.id) for each in undecided] or [orders.EndOrders()]


def stand_and_fight(view: View) -> list[Order]:
    """For a player who leaves the rest of the turn to the captains."""
    return [*(orders.Fight(each.id) for each in _meetings(view)), *prize_orders(view)]


def prize_orders(view: View) -> list[Order]:
    """After each battle it boards the dearest ship that it is strong enough for, and then looks again."""
    given, busy = list[Order](), set[str]()
    for each in view.encounters.values():
        if each.to_choose and each.boarding and each.boarding.after not in busy:
            worth_it = odds(each.boarding) >= ODDS_TO_BOARD
            given.append((orders.Board if worth_it else orders.LetGo)(each.id))
            busy |= {each.boarding.after} if worth_it else set()
    return given


def odds(boarding: Boarding) -> int:
    """The boarders' strength, in percent of the defenders'."""

    def strength(hands: tuple[Hand, ...]) -> int:
        return sum(_WORTH[hand.post] + hand.skill for hand in hands)

    return 100 * strength(boarding.attackers) // strength(boarding.defenders)


def _meetings(view: View) -> list[KnownEncounter]:
    return [each for each in view.encounters.values() if each.to_choose and not each.boarding]


def _stance(view: View, encounter: KnownEncounter) -> Order:
    assert encounter.own is not None
    depot, line = view.depot, view.depot.figures.battle_line
    ships = [ship for fleet in encounter.own.fleets for ship in view.ships_of(fleet) if depot.role(ship) == "warship"]
    own = sum(sorted(depot.strength(view.with_craft([ship])) for ship in ships)[-line:])
    theirs = max(view.threat(contact) for contact in encounter.contacts)
    at_home = not encounter.towards and view.systems[encounter.system].home_of == view.faction
    outmatched = theirs * 100 > own * _ODDS_REFUSED * (2 if at_home else 1)
    return orders.Retreat(encounter.id) if outmatched else orders.Fight(encounter.id)
