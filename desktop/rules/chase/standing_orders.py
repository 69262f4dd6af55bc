"""Orders that answer no decision: reactions, conceding, and the game master's overrides."""

from typing import get_args

from desktop.battle.copying import replace
from desktop.battle.records import IllegalOrder, Order
from desktop.battle.table_orders import Concede, Overridden
from desktop.rules.chase import dogfights
from desktop.rules.chase.damage import damage_problems
from desktop.rules.chase.narration import damage_text
from desktop.rules.chase.orders import OverrideDamage, OverrideRange, SetReactions
from desktop.rules.chase.referee import ChaseReferee
from desktop.rules.chase.world import BANDS, Damage, Habit, Ship
from desktop.rules.common.events import Conceded
from desktop.rules.common.fates import Status
from desktop.scenario.scenario import Band


def take_standing_order(referee: ChaseReferee, side: str, order: Order) -> bool:
    match order:
        case SetReactions():
            _set_reactions(referee, side, order)
            return True
        case Concede():
            _concede(referee, side)
        case OverrideRange(unit, enemy, band):
            _set_range(referee, referee.ship_in_play(unit), referee.ship_in_play(enemy), band)
        case OverrideDamage(unit, damage):
            _set_damage(referee, referee.ship_in_play(unit), damage)
        case _:
            return False
    referee.finish_if_over()
    return True


def _set_reactions(referee: ChaseReferee, side: str, order: SetReactions) -> None:
    ships = [ship for ship in referee.world.ships.values() if ship.side == side and order.unit in (None, ship.id)]
    if not ships:
        raise IllegalOrder(f"{side} has no unit “{order.unit}”.")
    if not {order.reactions.evade, order.reactions.shields} <= set(get_args(Habit)):
        raise IllegalOrder("A reaction is set to always, never or ask.")
    for ship in ships:
        referee.put(replace(ship, reactions=order.reactions))


def _concede(referee: ChaseReferee, side: str) -> None:
    world = referee.world
    if side in world.conceded:
        raise IllegalOrder(f"{side} has already conceded.")
    referee.report(Conceded(side))
    referee.world = replace(world, conceded=(*world.conceded, side))
    for ship in (ship for ship in world.ships.values() if ship.side == side and ship.left_on_turn is None):
        referee.remove(ship, Status.DISENGAGED, "withdraws")


def _set_range(referee: ChaseReferee, ship: Ship, enemy: Ship, band: Band | None) -> None:
    world, pair = referee.world, f"{ship.name} and {enemy.name}"
    if not referee.book.scenario.hostile(ship.side, enemy.side):
        raise IllegalOrder(f"{pair} are not enemies, so there is no range between them.")
    if band not in (*BANDS, None):
        raise IllegalOrder("A range is short, medium or long.")
    if band == (before := world.opponents(ship.id).get(enemy.id)):
        raise IllegalOrder(f"{pair} are already {f'at {band} range' if band else 'apart'}.")
    if before or band is None:
        referee.world = dogfights.with_range(world, ship.id, enemy.id, band)
    else:
        mover, target = (ship, enemy) if world.opponents(enemy.id) else (enemy, ship)
        referee.world = dogfights.joined(dogfights.without(world, mover.id), mover.id, target.id, band)
    referee.report(Overridden(f"{pair} are {f'put at {band} range' if band else 'parted'}."))
    if world.segment == "piloting":
        # Whoever now faces other enemies declares afresh.
        for each in world.active():
            if set(world.opponents(each.id)) != set(referee.world.opponents(each.id)):
                referee.put(replace(each, declaration=None))


def _set_damage(referee: ChaseReferee, ship: Ship, damage: Damage) -> None:
    if fault := next(damage_problems(ship.craft, damage), None):
        raise IllegalOrder(f"{fault}.")
    if damage == ship.damage:
        raise IllegalOrder(f"That is the damage that {ship.name} already has.")
    referee.report(Overridden(f"{ship.name} is now {damage_text(ship.craft, damage)}."))
    referee.put(ship := replace(ship, damage=damage))
    if damage.level == "destroyed":
        referee.remove(ship, Status.DESTROYED, "is destroyed")
