"""Taking the orders that wait for the activity step, and those that are about several units."""

from desktop.battle.copying import replace
from desktop.battle.records import Decision, IllegalOrder
from desktop.rules.impulse import orders
from desktop.rules.impulse.activity_events import Delegated, ReserveUsed, WarfareChanged
from desktop.rules.impulse.bays import berth_refusal
from desktop.rules.impulse.form_lines import sensors
from desktop.rules.impulse.formation import station_on
from desktop.rules.impulse.manoeuvres import has_tac, stop_refusal, tac_bends_plot, tac_refusal
from desktop.rules.impulse.referee import ImpulseReferee
from desktop.rules.impulse.reserve import reserve_lines, with_reserve
from desktop.rules.impulse.seekers import launch_refusal
from desktop.rules.impulse.world import Ship, Shot, Status, World
from ship_sheets.energy import write_energy


def in_activity_step(decision: Decision | None) -> bool:
    """The halt after movement stands for the activity step as well as the fire step."""
    return isinstance(decision, orders.ActivityDecision) or (
        isinstance(decision, orders.HaltDecision) and decision.fire_step
    )


def activity_time(world: World, decision: Decision | None) -> int:
    """When an order given now is carried out."""
    return world.now + (not in_activity_step(decision) and not isinstance(decision, orders.MoveDecision))


def tac_time(world: World, decision: Decision | None) -> int:
    return world.now + (not isinstance(decision, orders.MoveDecision))


def order_launch(referee: ImpulseReferee, ship: Ship, order: orders.Launch) -> None:
    shot, at = Shot(ship.id, order.mount, order.target), activity_time(referee.world, referee.pending())
    if refusal := launch_refusal(referee.book, referee.world, ship, shot, at):
        raise IllegalOrder(f"{ship.name}, weapon {order.mount}: {refusal}")
    others = (other for other in ship.secrets.launches if other.mount != order.mount)
    referee.put(ship.with_secrets(launches=(*others, shot)))


def order_craft_out(referee: ImpulseReferee, side: str, order: orders.LaunchCraft) -> None:
    for craft in _own(referee, side, order.units):
        if craft.status is not Status.DOCKED:
            raise IllegalOrder(f"{craft.name} is not aboard a ship.")
        referee.put(
            craft.with_secrets(wants_launch=order.on, flight_mates=order.units * (order.on and order.as_flight))
        )


def order_landing(referee: ImpulseReferee, side: str, order: orders.Land) -> None:
    for craft in (referee.ship_in_play(each.id) for each in _own(referee, side, order.units)):
        if order.carrier is None:
            referee.put(craft.with_secrets(landing_on=None))
            continue
        if refusal := berth_refusal(referee.world, craft, referee.ship_in_play(order.carrier)):
            raise IllegalOrder(refusal)
        course = craft.secrets.course if craft.secrets.plotted else ()
        craft = craft.with_secrets(landing_on=order.carrier, course=course, coasting=False, wants_erratic=False)
        referee.put(replace(craft, station=None))


def order_loan(referee: ImpulseReferee, ship: Ship, order: orders.Lend) -> None:
    if order.sensor not in sensors(ship):
        raise IllegalOrder(f"{ship.name} has no special sensor {order.sensor} that works.")
    lending = {sensor: unit for sensor, unit in ship.secrets.lending.items() if sensor != str(order.sensor)}
    if order.to is not None:
        friend = referee.ship_in_play(order.to)
        if friend.id == ship.id or referee.book.scenario.hostile(ship.side, friend.side):
            raise IllegalOrder("A sensor lends to another friendly unit.")
        lending[str(order.sensor)] = friend.id
    referee.put(ship.with_secrets(lending=lending))


def order_stop(referee: ImpulseReferee, ship: Ship, order: orders.EmergencyStop) -> None:
    if refusal := stop_refusal(ship, activity_time(referee.world, referee.pending())):
        raise IllegalOrder(refusal)
    if order.shield not in range(7):
        raise IllegalOrder("The energy goes to shield 1 to 6, or to general reinforcement.")
    referee.put(ship.with_secrets(wants_stop=True, stop_shield=order.shield))


def order_tac(referee: ImpulseReferee, ship: Ship, order: orders.Tactical) -> None:
    at = tac_time(referee.world, referee.pending())
    if order.turn not in (-1, 0, 1):
        raise IllegalOrder("A tactical manoeuvre turns 60 degrees, left or right.")
    if order.turn and (refusal := tac_refusal(ship, at)):
        raise IllegalOrder(refusal)
    if order.turn and not has_tac(ship, referee.world.now, at):
        raise IllegalOrder(f"{ship.name} has no tactical manoeuvre paid for and earned.")
    if order.turn and tac_bends_plot(ship, at):
        raise IllegalOrder("Movement is preplotted: the ship cannot turn in place before it has flown its path.")
    referee.put(ship.with_secrets(tac=order.turn))


def use_reserve(referee: ImpulseReferee, ship: Ship, order: orders.UseReserve) -> None:
    lines = {line.id: line for line in reserve_lines(referee.book, referee.world.now, ship)}
    held = f"The batteries of {ship.name} hold {write_energy(ship.secrets.batteries)}"
    if order.line not in lines:
        raise IllegalOrder(f"{held}, and can pay for {', '.join(line.label for line in lines.values()) or 'nothing'}.")
    if order.amount not in (line := lines[order.line]).allowed:
        raise IllegalOrder(f"{held}. {line.label} can take {', '.join(map(write_energy, line.allowed))}.")
    referee.put(after := with_reserve(referee.book, ship, order.line, order.amount))
    referee.report(ReserveUsed(ship.id, order.line, order.amount, secret_of=ship.side))
    if (after.ecm, after.eccm) != (ship.ecm, ship.eccm):
        referee.report(WarfareChanged(ship.id, after.ecm, after.eccm))


def form_up(referee: ImpulseReferee, side: str, order: orders.FormUp) -> None:
    leader = None if order.leader is None else referee.ship_in_play(order.leader, side)
    followers = [referee.ship_in_play(ship.id) for ship in _own(referee, side, order.units) if ship.id != order.leader]
    if leader is None:
        for ship in followers:
            referee.put(replace(ship, station=None))
        return
    if not followers:
        raise IllegalOrder("A formation needs a leader and at least one other unit.")
    # Those who followed a follower now follow its leader, so that no formation is a chain or a ring.
    ids = {ship.id for ship in followers}
    followers += (s for s in referee.world.active(side) if s.station and s.station.leader in ids and s is not leader)
    referee.put(replace(leader, station=None))
    for ship in followers:
        course = ship.secrets.course if ship.secrets.plotted else ()
        ship = ship.with_secrets(course=course, coasting=False, landing_on=None)
        referee.put(replace(ship, station=station_on(leader, ship)))


def delegate(referee: ImpulseReferee, side: str, order: orders.Delegate) -> None:
    if not isinstance(referee.pending(), orders.EnergyDecision | orders.MoveDecision | orders.HaltDecision):
        raise IllegalOrder("Units change hands at allocation, or between moves.")
    ships = _own(referee, side, order.units)
    if gone := [ship for ship in ships if ship.gone]:
        raise IllegalOrder(f"{gone[0].name} is {gone[0].status}.")
    # A ship's own shuttles go with it while they are aboard.
    ships += (craft for ship in list(ships) for craft in referee.world.aboard(ship.id) if craft.tender)
    for ship in ships:
        course = ship.secrets.course if ship.secrets.plotted else ()
        referee.put(replace(ship, delegated=order.on, station=None).with_secrets(course=course, coasting=False))
    referee.report(Delegated(order.units, order.on))


def _own(referee: ImpulseReferee, side: str, units: tuple[str, ...]) -> list[Ship]:
    if not units:
        raise IllegalOrder("The order names no unit.")
    return [referee.unit_of(unit, side) for unit in dict.fromkeys(units)]
