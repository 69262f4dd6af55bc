"""Small turns of phrase that the reasons share."""

from desktop.captains.impulse.missions import FollowRoute, Guard, Leave, Reach, Stay, Voyage, Withdraw
from desktop.phrases import counted
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import Ship


def shield_words(ship: Ship, shield: int) -> str:
    boxes = ship.shields_up[shield - 1]
    return f"shield {shield} ({counted(boxes, 'box', 'boxes') if boxes else 'down'})"


def destination(book: Rulebook, voyage: Voyage) -> str:
    match voyage:
        case FollowRoute():
            return f"the waypoint at {book.map.name(voyage.place)}"
        case Reach():
            area = book.map.plan.area(voyage.zone)
            return ((area and area.name) or "the zone") + ", which you must hold" * isinstance(voyage, Stay)
        case Guard():
            return "the unit that you are guarding"
        case Withdraw(by_edge=True):
            return "the edge, and a cripple that gets away gives the enemy no more points"
        case Leave(by_edge=True):
            return "the edge that you can leave by"
    return "the place to disengage from"
