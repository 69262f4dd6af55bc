"""Ships whose energy forms are on paper. They count as paying for full shields, fire control and what they announce."""

from dataclasses import replace
from fractions import Fraction

from desktop.battle.records import IllegalOrder
from desktop.rules.impulse.companion.records import Call, CallNewSpeed
from desktop.rules.impulse.companion.referee import TableReferee
from desktop.rules.impulse.form_lines import ONE
from desktop.rules.impulse.movement import stopped_reason
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.speeds import MOST_CHANGES, Leg, speed_plot, top_speed, with_plot
from desktop.rules.impulse.world import IMPULSES, Ship
from ship_sheets.systems import System


def with_call(book: Rulebook, ship: Ship, call: Call) -> Ship:
    """The ship with a form that says what it announces. Its charges and batteries are left as they are."""
    _check_speed(ship, call.speed)
    if call.turbos and not ship.has_turbos:
        raise IllegalOrder(f"{ship.name} has no turbos.")
    rating = ship.has_form * ship.sheet.rating(System.SENSOR)
    if min(call.ecm, call.eccm) < 0 or call.ecm + call.eccm > rating:
        raise IllegalOrder(f"{ship.name}: ECM and ECCM together are 0 to {rating}.")
    form = {
        "movement" if ship.has_form else "speed": call.speed * (ship.design.movement_cost if ship.has_form else ONE),
        "shields": book.shield_costs(ship.design)[0] * any(ship.design.shields),
        "fire control": ONE,
        "erratic": ONE,
        "turbos": Fraction(call.turbos),
        "ecm": Fraction(call.ecm),
        "eccm": Fraction(call.eccm),
    }
    return ship.with_secrets(form=form, wants_erratic=ship.erratic and call.speed > 0)


def change_refusal(impulse: int, ship: Ship) -> str | None:
    """Why a ship whose form is on paper cannot change speed after this impulse."""
    if not ship.has_form:
        return "A counter keeps one speed for the turn."
    if not 0 < impulse < IMPULSES:
        return "Speeds change between the first impulse and the last."
    return None


def change_speed(referee: TableReferee, order: CallNewSpeed) -> None:
    ship, world = referee.ship_in_play(order.unit), referee.world
    if ship.id not in world.on_paper:
        raise IllegalOrder(f"The speed changes of {ship.name} are planned on its form.")
    if refusal := change_refusal(world.time.impulse, ship):
        raise IllegalOrder(refusal)
    if world.now < ship.stopped_until:
        raise IllegalOrder(stopped_reason(ship))
    _check_speed(ship, order.speed)
    form = ship.secrets.form or {}
    flown = [leg for leg in speed_plot(ship, form) if leg.impulse <= world.time.impulse]
    if len(flown) > MOST_CHANGES:
        raise IllegalOrder(f"A ship changes speed at most {MOST_CHANGES} times a turn.")
    plot = (*flown, Leg(world.time.impulse + 1, order.speed))
    referee.put(replace(ship, secrets=replace(ship.secrets, form=with_plot(ship, form, plot))))


def _check_speed(ship: Ship, speed: int) -> None:
    if not 0 <= speed <= top_speed(ship):
        raise IllegalOrder(f"{ship.name}: its speed is 0 to {top_speed(ship)}, not {speed}.")
