"""Orders that answer no decision: courses, planned manoeuvres, break conditions, conceding and overrides."""

from desktop.battle.copying import replace
from desktop.battle.records import Decision, IllegalOrder, Order
from desktop.battle.table_orders import Concede
from desktop.rules.common.events import Conceded
from desktop.rules.impulse import activity_orders, orders
from desktop.rules.impulse.activity_steps import carry_out_activity
from desktop.rules.impulse.course import LONGEST_COURSE
from desktop.rules.impulse.movement import Helm, fly, het_due, het_refusal, planned_flight
from desktop.rules.impulse.orders import (
    FireDecision,
    HaltDecision,
    HighEnergyTurn,
    MoveDecision,
    OverrideDamage,
    OverridePosition,
    PickOwnDamage,
    SetBreaks,
    SetCourse,
    SetErratic,
)
from desktop.rules.impulse.overrides import override_damage, override_position
from desktop.rules.impulse.referee import ImpulseReferee
from desktop.rules.impulse.reserve import pays_for_erratic
from desktop.rules.impulse.world import PlannedHet, Ship, Status, World


def take_standing_order(referee: ImpulseReferee, side: str, order: Order) -> bool:
    match order:
        case SetCourse():
            _set_course(referee, _under_way(referee, side, order.unit), order)
        case HighEnergyTurn():
            _plan_het(referee, _under_way(referee, side, order.unit), order.facing)
        case SetErratic():
            _set_erratic(referee, _under_way(referee, side, order.unit), order.on)
        case orders.Tactical():
            activity_orders.order_tac(referee, _under_way(referee, side, order.unit), order)
        case orders.UseReserve():
            activity_orders.use_reserve(referee, _under_way(referee, side, order.unit), order)
        case orders.Launch() | orders.LaunchCraft() | orders.Land() | orders.Lend() | orders.EmergencyStop():
            _order_activity(referee, side, order)
        case orders.FormUp():
            activity_orders.form_up(referee, side, order)
        case orders.Delegate():
            activity_orders.delegate(referee, side, order)
        case SetBreaks(breaks):
            if breaks and min(breaks.within or 0, breaks.in_arc or 0) < 0:
                raise IllegalOrder("A range cannot be negative.")
            referee.set_pace(side, replace(referee.world.pace[side], breaks=breaks, nearest_enemy=None))
        case PickOwnDamage(on):
            referee.set_pace(side, replace(referee.world.pace[side], picks_damage=on))
        case Concede():
            _concede(referee, side)
        case OverridePosition():
            override_position(referee, order)
        case OverrideDamage():
            override_damage(referee, order)
        case _:
            return False
    return True


def _order_activity(referee: ImpulseReferee, side: str, order: Order) -> None:
    at_once = activity_orders.in_activity_step(referee.pending())
    match order:
        case orders.Launch():
            activity_orders.order_launch(referee, _under_way(referee, side, order.unit), order)
        case orders.EmergencyStop():
            activity_orders.order_stop(referee, _under_way(referee, side, order.unit), order)
        case orders.Lend():
            activity_orders.order_loan(referee, referee.ship_in_play(order.unit, side), order)
        case orders.LaunchCraft():
            activity_orders.order_craft_out(referee, side, order)
        case orders.Land():
            activity_orders.order_landing(referee, side, order)
    if at_once:
        carry_out_activity(referee)


def takes_helm_orders(decision: Decision | None) -> bool:
    return isinstance(decision, MoveDecision | HaltDecision | FireDecision | orders.ActivityDecision)


def het_time(world: World, decision: Decision | None, unit: str) -> int:
    """When a high energy turn ordered now is made: at once on the unit's own move, otherwise next impulse."""
    return world.now + (not (isinstance(decision, MoveDecision) and decision.unit == unit))


def _under_way(referee: ImpulseReferee, side: str, unit: str) -> Ship:
    if not takes_helm_orders(referee.pending()):
        raise IllegalOrder("Helm orders are given during the impulses, between moves.")
    return referee.ship_in_play(unit, side)


def _set_course(referee: ImpulseReferee, ship: Ship, order: SetCourse) -> None:
    _require_free_helm(ship)
    if len(order.course) > LONGEST_COURSE:
        raise IllegalOrder(f"A course has at most {LONGEST_COURSE} steps.")
    helm, flight = Helm(referee.book, referee.world, ship), planned_flight(ship, referee.world.now)
    for number, step in enumerate(order.course, 1):
        if refusal := helm.refusal(flight, step):
            raise IllegalOrder(f"{ship.name}, step {number}: {refusal}")
        flight = fly(flight, step)
        if hazard := helm.hazard(flight):
            raise IllegalOrder(f"On step {number} {ship.name} {hazard}. Such a move must be made by hand.")
    referee.put(replace(ship, station=None).with_secrets(course=order.course, coasting=False, landing_on=None))


def _require_free_helm(ship: Ship) -> None:
    if ship.secrets.plotted:
        raise IllegalOrder("Movement is preplotted: the path that was written at allocation must be flown.")


def _plan_het(referee: ImpulseReferee, ship: Ship, facing: int | None) -> None:
    _require_free_helm(ship)
    if ship.secrets.chosen_move and het_due(ship, referee.world.now):
        raise IllegalOrder(f"{ship.name} has chosen this impulse's move, with its high energy turn.")
    het = None
    if facing is not None:
        het = PlannedHet(facing, het_time(referee.world, referee.pending(), ship.id))
        if refusal := het_refusal(ship, het.at):
            raise IllegalOrder(refusal)
        if not ship.secrets.hets_paid:
            raise IllegalOrder(f"{ship.name} has no energy set aside for a high energy turn.")
        if facing not in range(6) or facing == ship.flight.facing:
            raise IllegalOrder("A high energy turn is to one of the five other facings.")
    referee.put(ship.with_secrets(het=het, course=(), coasting=False))


def erratic_refusal(world: World, ship: Ship) -> str | None:
    """Why erratic manoeuvres plainly cannot start. Whether they are paid for is a secret."""
    if not ship.erratic and ship.erratic_started == world.time.turn:
        return "Erratic manoeuvres can start only once a turn."
    if not ship.speed_at(world.now):
        return "A unit must be moving to fly erratically."
    if ship.lone_crew == "straight":
        return "The last of the crew chose to fly straight this turn."
    return None


def _set_erratic(referee: ImpulseReferee, ship: Ship, on: bool) -> None:
    if on and (refusal := erratic_refusal(referee.world, ship)):
        raise IllegalOrder(refusal)
    if on and not pays_for_erratic(ship):
        raise IllegalOrder(f"{ship.name} has no energy set aside for erratic manoeuvres.")
    referee.put(ship.with_secrets(wants_erratic=on))


def _concede(referee: ImpulseReferee, side: str) -> None:
    if side in referee.world.conceded:
        raise IllegalOrder(f"{side} has conceded already.")
    referee.world = replace(referee.world, conceded=(*referee.world.conceded, side))
    referee.report(Conceded(side))
    for ship in map(referee.ship, referee.world.ships):
        if ship.side == side and not ship.gone and ship.status is not Status.DOCKED:
            referee.remove(ship, Status.DISENGAGED, "withdraws")
    referee.finish_if_over()
