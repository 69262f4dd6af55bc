"""Orders that answer no decision: routines, conceding, and the game master's overrides."""

from collections.abc import Iterator
from dataclasses import replace

from desktop.battle.records import IllegalOrder, Order
from desktop.battle.table_orders import Concede, Overridden
from desktop.rules.common.events import Conceded
from desktop.rules.common.fates import Status
from desktop.rules.power.orders import OverrideDamage, OverridePosition, SetRoutine
from desktop.rules.power.referee import PowerReferee
from desktop.rules.power.world import Flight, Ship
from desktop.space.hexes import FACINGS
from ship_sheets.power_ship import ENGINE_NAMES, PowerDamage


def take_standing_order(referee: PowerReferee, side: str, order: Order) -> bool:
    match order:
        case SetRoutine(routine):
            referee.world = replace(referee.world, routines={**referee.world.routines, side: routine})
            return True
        case Concede():
            _concede(referee, side)
        case OverridePosition():
            _place(referee, referee.ship_in_play(order.unit), order)
        case OverrideDamage():
            _set_damage(referee, referee.ship_in_play(order.unit), order)
        case _:
            return False
    referee.finish_if_over()
    return True


def _concede(referee: PowerReferee, side: str) -> None:
    if side in referee.world.conceded:
        raise IllegalOrder(f"{side} has conceded already.")
    referee.world = replace(referee.world, conceded=(*referee.world.conceded, side))
    referee.report(Conceded(side))
    for ship in referee.world.ships.values():
        if ship.side == side and ship.left_on_turn is None:
            lost = ship.wrecked
            referee.remove(ship, Status.DESTROYED if lost else Status.DISENGAGED, "is lost" if lost else "withdraws")


def _place(referee: PowerReferee, ship: Ship, order: OverridePosition) -> None:
    book, place = referee.book, order.place
    if order.facing not in range(6):
        raise IllegalOrder("A facing is one of A to F.")
    if abs(place.level) > book.highest:
        levels = f"Levels run from -{book.highest} to +{book.highest}."
        raise IllegalOrder(levels if book.altitude else "This scenario has no altitude.")
    if book.map.edge_crossed(place.hex):
        raise IllegalOrder(f"{book.map.name(place)} is off the map.")
    if body := book.map.body_at(place):
        raise IllegalOrder(f"{book.map.name(place)} is inside {body.label}.")
    referee.put(replace(ship, flight=Flight(*place, order.facing)))
    referee.report(Overridden(f"{ship.name} is put at {book.map.name(place)}, facing {FACINGS[order.facing]}."))


def _set_damage(referee: PowerReferee, ship: Ship, order: OverrideDamage) -> None:
    if fault := next(order.damage.problems(ship.design), None):
        raise IllegalOrder(f"{fault[0].upper()}{fault[1:]}.")
    changed, changes = replace(ship, damage=order.damage), list(_changes(ship, order.damage))
    if order.steady and max(ship.shaken_until, ship.shields_down_until) >= referee.world.now:
        changed = replace(changed, shaken_until=0, shields_down_until=0)
        changes.append("its bridge and engineering are restored")
    if not changes:
        raise IllegalOrder(f"That is the damage that {ship.name} already has.")
    referee.report(Overridden(f"the sheet of {ship.name} is changed: {', '.join(changes)}."))
    referee.put(changed)
    if changed.wrecked:
        referee.remove(changed, Status.DESTROYED, "is destroyed")


def _changes(ship: Ship, new: PowerDamage) -> Iterator[str]:
    old, systems = ship.damage, ship.design.systems
    counts = [
        *zip((f"{name.lower()} damage" for name in ENGINE_NAMES), old.engines, new.engines, strict=True),
        ("superstructure damage", old.superstructure, new.superstructure),
        ("casualties", old.casualties, new.casualties),
        *((f"repairs to {name}", old.repairs.get(key, 0), new.repairs.get(key, 0)) for key, name in systems.items()),
    ]
    yield from (f"{what} from {before} to {after}" for what, before, after in counts if before != after)
    for key, name in systems.items():
        if (key in old.out) != (key in new.out):
            yield f"{name} {'out' if key in new.out else 'working'}"
