"""Orders that answer no decision: habits, conceding, and the game master's overrides."""

from collections.abc import Iterator
from dataclasses import fields
from math import isfinite

from desktop.battle.copying import replace
from desktop.battle.records import IllegalOrder, Order
from desktop.battle.table_orders import Concede, Overridden
from desktop.rules.common.events import Conceded
from desktop.rules.common.fates import Status
from desktop.rules.dogfight import movement, terrain
from desktop.rules.dogfight.orders import OverrideDamage, OverridePosition, SetHabits
from desktop.rules.dogfight.referee import DogfightReferee
from desktop.rules.dogfight.world import Ship
from desktop.scenario.maps import check_spot
from ship_sheets.condition import Condition


def take_standing_order(referee: DogfightReferee, side: str, order: Order) -> bool:
    match order:
        case SetHabits(habits):
            referee.world = replace(referee.world, habits={**referee.world.habits, side: habits})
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


def _concede(referee: DogfightReferee, side: str) -> None:
    if side in referee.world.conceded:
        raise IllegalOrder(f"{side} has conceded already.")
    referee.world = replace(referee.world, conceded=(*referee.world.conceded, side))
    referee.report(Conceded(side))
    for ship in referee.world.ships.values():
        if ship.side == side and ship.left_on_turn is None:
            referee.remove(ship, Status.DISENGAGED, "withdraws")


def _place(referee: DogfightReferee, ship: Ship, order: OverridePosition) -> None:
    book, speed = referee.book, ship.speed if order.speed is None else order.speed
    try:
        check_spot(terrain.spot_at(order.pose))
        if not isfinite(order.pose.heading):
            raise ValueError("a heading is a number of degrees")
    except ValueError as error:
        raise IllegalOrder(f"{ship.name} cannot be put there: {error}.") from None
    pose = order.pose._replace(heading=order.pose.heading % 360).rounded()
    where = book.map.spot_name(terrain.spot_at(pose))
    if terrain.edges_crossed(book, pose):
        raise IllegalOrder(f"{where} is off the map.")
    if inside := terrain.body_near(book, [pose]):
        raise IllegalOrder(f"{where} is inside {inside[1].label}.")
    if pose.level and not book.altitude:
        raise IllegalOrder("This scenario has no altitude.")
    if not 0 <= speed <= (top := movement.top_speed(book, ship)):
        raise IllegalOrder(f"{ship.name} can fly no faster than {book.levels[top].name}.")
    flown = ship.flown if speed == ship.speed else book.full_distance(ship.craft, speed)
    referee.put(replace(ship, pose=pose, speed=speed, flown=flown))
    referee.report(Overridden(f"{ship.name} is put at {where}, heading {pose.heading:g}°, {book.levels[speed].name}."))


def _set_damage(referee: DogfightReferee, ship: Ship, order: OverrideDamage) -> None:
    if fault := next(order.condition.problems(ship.craft), None):
        raise IllegalOrder(f"{fault}.")
    changed = replace(ship, condition=order.condition, doom=ship.doom if order.condition.level == "severe" else None)
    changes = list(_changes(ship.condition, order.condition))
    if order.steady:
        steadied = replace(changed, spin=0, must_recover=False, freeze=0)
        steadied = steadied.with_round(ions=0, old_ions=0, slip=0, next_slip=0, frozen=False)
        changes += ["its controls are restored"] * (steadied != changed)
        changed = steadied
    if not changes:
        raise IllegalOrder(f"That is the damage that {ship.name} already has.")
    referee.report(Overridden(f"the sheet of {ship.name} is changed: {', '.join(changes)}."))
    referee.put_damaged(changed)


def _changes(old: Condition, new: Condition) -> Iterator[str]:
    def words(value: object) -> str:
        if isinstance(value, dict):
            return str(sum(value.values()))
        return " ".join(value) or "none" if isinstance(value, tuple) else str(value)

    for field in fields(Condition):
        if (before := getattr(old, field.name)) != (after := getattr(new, field.name)):
            yield f"{field.name.replace('_', ' ')} from {words(before)} to {words(after)}"
