"""What remains to be done for a faction this turn."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from desktop.campaign import orders
from desktop.campaign.depot import CARRIER
from desktop.campaign.state import Ship
from desktop.campaign.view import View
from desktop.phrases import counted, listed

TaskKind = Literal[
    "repair", "rearm", "recruit", "craft", "buy", "threat", "move", "end orders", "choose", "battle", "wait"
]


@dataclass(frozen=True)
class Task:
    kind: TaskKind
    text: str
    # The id of the ship, system, fleet or encounter that it is about.
    subject: str = ""
    # Whether the turn waits for it. The others are advice.
    required: bool = False
    # The order that does it, if there is nothing more to choose.
    order: orders.Order | None = None


def to_do(view: View) -> list[Task]:
    """Empty only once the campaign is over."""
    if view.may_order:
        last = f"Go into “{view.chapter.name}”." if view.chapter else "End your orders."
        advice = [task for ship in view.ships.values() for task in _refits(view, ship)]
        return [
            *advice,
            *_purchases(view),
            *_threats(view),
            *_moves(view),
            Task("end orders", last, "", True, orders.EndOrders()),
        ]
    if view.phase == "orders":
        slow = [each.name for each in view.factions if not (each.ready or each.out)]
        return [Task("wait", f"Waiting for the orders of {listed(slow)}.")]
    if view.phase == "battles":
        return list(_battles(view)) or [Task("wait", "Waiting for battles elsewhere to be settled.")]
    return []


def _refits(view: View, ship: Ship) -> Iterator[Task]:
    depot = view.depot
    if ship.wear and not ship.work and (offer := view.repairs(ship)).mends:
        boxes = counted(int(depot.boxes_in(ship, offer.mends)), "box")
        text = f"{ship.name} is {depot.damage(ship)}% damaged: repair {boxes} for {offer.cost}."
        yield Task("repair", text, ship.id, order=orders.Repair(ship.id))
    if ship.wear and view.in_port(ship) and (offer := view.stores(ship)).mends:
        yield Task("rearm", f"{ship.name} can rearm for {offer.cost}.", ship.id, order=orders.Rearm(ship.id))
    if not view.at_yard(ship):
        return
    if depot.short_of_hands(ship) and (offer := depot.recruits(ship)).cost <= view.treasury:
        text = f"{ship.name} can replace its casualties for {offer.cost}."
        yield Task("recruit", text, ship.id, order=orders.Recruit(ship.id))
    affordable = any(kind.role == "craft" and kind.price <= view.treasury for kind in view.for_sale)
    # A spare box in a cruiser's bay is not worth a reminder every turn.
    if affordable and depot.room(ship) >= CARRIER and (room := depot.room(ship) - len(view.carried(ship))) > 0:
        yield Task("craft", f"{ship.name} has room for {room} more craft.", ship.id)


def _purchases(view: View) -> Iterator[Task]:
    if any(kind.role != "craft" and kind.price <= view.treasury for kind in view.for_sale):
        for system in view.systems.values():
            if system.owner == view.faction and system.shipyard:
                building = sum(build.system == system.id for build in view.builds.values())
                if building < view.depot.figures.yard_slots:
                    text = f"The shipyard at {system.name} can build, and you have {view.treasury} to spend."
                    yield Task("buy", text, system.id)


def _threats(view: View) -> Iterator[Task]:
    """Enemy warships in sight that are in a held system, or a lane from one that today's orders leave unguarded."""
    fighters = ("warship", "base")
    armed = {ship.fleet for ship in view.ships.values() if view.depot.role(ship) in fighters}
    guarded = {(*view.fleets[fleet].route, view.fleets[fleet].at)[0] for fleet in armed}
    held = {system.id for system in view.systems.values() if system.owner == view.faction}
    for system in (each for each in view.systems.values() if each.seen_on == view.turn):
        open_to = [view.systems[near].name for near in system.neighbours if near in held and near not in guarded]
        for contact in system.contacts:
            if any(view.depot.class_of(design).role == "warship" for design in contact.designs):
                enemy = f"{contact.faction} has {view.points(contact)} points of ships at {system.name}"
                if system.id in held:
                    yield Task("threat", f"{enemy}, which you hold.", system.id)
                elif open_to:
                    yield Task("threat", f"{enemy}, a lane from unguarded {listed(open_to)}.", system.id)


def _moves(view: View) -> Iterator[Task]:
    for fleet in view.fleets.values() if view.systems else ():
        ships, system = view.ships_of(fleet.id), view.systems[fleet.at]
        roles = set(map(view.depot.role, ships))
        trading = roles == {"merchant"} and system.owner == view.faction and not system.home_of
        if not (fleet.route or trading or "base" in roles or any(ship.work and ship.work.docked for ship in ships)):
            yield Task("move", f"{fleet.name} at {system.name} has no orders to move.", fleet.id)


def _battles(view: View) -> Iterator[Task]:
    for each in view.encounters.values():
        if each.joined:
            yield Task("battle", f"{each.title}: fight it, hand it to the captains or enter its result.", each.id, True)
        elif each.to_choose and each.boarding:
            yield Task("choose", f"{each.boarding.prize.name} lies crippled: board it, or let it go.", each.id, True)
        elif each.to_choose:
            yield Task("choose", f"{each.title}: fight, or retreat.", each.id, True)
        elif each.held_up:
            yield Task("wait", f"{each.title}: waiting for the troops to come back.", each.id)
        else:
            yield Task("wait", f"{each.title}: waiting for the others to choose.", each.id)
