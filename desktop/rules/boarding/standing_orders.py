"""Orders that answer no decision: habits, conceding, and the game master's overrides."""

from math import isfinite

from desktop.battle.copying import replace
from desktop.battle.records import IllegalOrder, Order
from desktop.battle.table_orders import Concede, Overridden
from desktop.rules.boarding import movement
from desktop.rules.boarding.deployment import strange_wounds
from desktop.rules.boarding.orders import OverrideDoor, OverridePosition, OverrideWounds, SetHabits
from desktop.rules.boarding.referee import BoardingReferee
from desktop.rules.boarding.turn_steps import brought_on
from desktop.rules.boarding.world import STANCES, Fighter
from desktop.rules.common.events import Conceded
from desktop.rules.common.fates import Status
from desktop.rules.common.units import unit_named
from desktop.scenario.deck_things import DOOR_STATES
from desktop.scenario.maps import Spot


def take_standing_order(referee: BoardingReferee, side: str, order: Order) -> bool:
    match order:
        case SetHabits(habits):
            if habits.initiative not in ("ask", "mover", "counter-mover"):
                raise IllegalOrder("The habit for the initiative is to ask, to be mover or to be counter-mover.")
            if {habits.fire, habits.melee} - {"ask", "at will"}:
                raise IllegalOrder("The habit for fire, and for melee, is “ask” or “at will”.")
            referee.world = replace(referee.world, habits={**referee.world.habits, side: habits})
            return True
        case Concede():
            _concede(referee, side)
        case OverridePosition():
            _place(referee, unit_named(referee.world.units, order.unit), order)
        case OverrideWounds():
            _set_wounds(referee, unit_named(referee.world.units, order.unit), order)
        case OverrideDoor():
            _set_door(referee, order)
        case _:
            return False
    referee.finish_if_over()
    return True


def _concede(referee: BoardingReferee, side: str) -> None:
    if side in referee.world.conceded:
        raise IllegalOrder(f"{side} has conceded already.")
    referee.world = replace(referee.world, conceded=(*referee.world.conceded, side))
    referee.report(Conceded(side))
    for unit in referee.world.units.values():
        if unit.side == side and unit.left_on_turn is None:
            referee.remove(unit, Status.DISENGAGED, "gives up the fight")


def _place(referee: BoardingReferee, unit: Fighter, order: OverridePosition) -> None:
    book, heading = referee.book, unit.heading if order.heading is None else order.heading
    if not unit.active:
        raise IllegalOrder(f"{unit.name} is {unit.state}.")
    if not isfinite(heading) or order.stance not in (None, *STANCES):
        raise IllegalOrder(f"A heading is a number of degrees, and the stances are {', '.join(STANCES)}.")
    if not movement.on_the_map(book, order.at):
        raise IllegalOrder(f"{unit.name} cannot be put off the map.")
    at = movement.rounded(order.at)
    where = book.map.spot_name(Spot(*at))
    if thing := book.deck(referee.world).obstacle_at(at):
        raise IllegalOrder(f"{getattr(thing, 'label', 'A wall')} is at {where}.")
    if other := movement.in_the_way(referee.world, at, unit.id):
        raise IllegalOrder(f"{other.name} is at {where}.")
    unit = replace(unit, at=at, heading=round(float(heading), 1) % 360, stance=order.stance or unit.stance, riding=None)
    referee.put(unit)
    referee.report(Overridden(f"{unit.name} is put at {where}, {unit.stance}, facing {unit.heading:g}°."))


def _set_wounds(referee: BoardingReferee, unit: Fighter, order: OverrideWounds) -> None:
    revived = unit.status is Status.DESTROYED and not order.injuries.out_of_action(unit.trooper)
    if not unit.active and not (revived and unit.side not in referee.world.conceded):
        raise IllegalOrder(f"{unit.name} is {unit.state}.")
    if fault := next(strange_wounds(referee.book, unit.trooper, order.injuries), None):
        raise IllegalOrder(f"{unit.name}: {fault}.")
    changed = replace(unit, injuries=order.injuries)
    changed = replace(changed, shocked=False, disarmed=False) if order.steady else changed
    if changed == unit:
        raise IllegalOrder(f"Those are the wounds that {unit.name} already has.")
    wounds = ", ".join(f"{each.level} to the {each.location}" for each in order.injuries.wounds) or "none"
    steadied = " It is steadied." * ((unit.shocked or unit.disarmed) and order.steady)
    referee.report(Overridden(f"the wounds of {unit.name} are now: {wounds}; {changed.left} points left.{steadied}"))
    referee.put_wounded(brought_on(referee, changed) if revived else changed)


def _set_door(referee: BoardingReferee, order: OverrideDoor) -> None:
    if (door := referee.book.doors.get(order.door)) is None:
        raise IllegalOrder(f"The map has no door “{order.door}”.")
    if order.state not in DOOR_STATES:
        raise IllegalOrder(f"A door is one of: {', '.join(DOOR_STATES)}.")
    if (world := movement.with_door(referee.world, door.id, order.state)) == referee.world:
        raise IllegalOrder(f"{door.label} is {order.state} already.")
    if order.state != "open" and (other := movement.in_the_doorway(world, door)):
        raise IllegalOrder(f"{door.label} cannot be shut on {other.name or 'a vehicle'}.")
    referee.world = world
    referee.report(Overridden(f"{door.label} is now {order.state}."))
