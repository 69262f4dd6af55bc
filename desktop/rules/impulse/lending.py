"""Lending electronic warfare with a special sensor."""

from desktop.battle.copying import replace
from desktop.rules.impulse.activity_events import Lent
from desktop.rules.impulse.form_lines import sensor_lines, sensors
from desktop.rules.impulse.referee import ImpulseReferee
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import Loan, Ship, World

LENDING_RANGE = 15


def lending_refusal(book: Rulebook, lender: Ship, friend: Ship) -> str | None:
    """Why a loan would not reach a unit as things stand."""
    if not friend.active or friend.id == lender.id or book.scenario.hostile(lender.side, friend.side):
        return "A sensor lends to another friendly unit that is in play."
    if lender.erratic:
        return "A unit that flies erratically cannot lend."
    if book.range(lender.place, friend.place) > LENDING_RANGE:
        return f"{friend.name} is over {LENDING_RANGE} hexes away."
    return None


def loans_of(book: Rulebook, world: World, lender: Ship) -> tuple[Loan, ...]:
    loans = []
    for sensor in sensors(lender) if lender.active else ():
        friend = world.ships.get(lender.secrets.lending.get(str(sensor), ""))
        _, ecm, eccm = (int(lender.secrets.paid(line)) for line in sensor_lines(sensor))
        if friend and ecm + eccm and not lending_refusal(book, lender, friend):
            loans.append(Loan(friend.id, ecm, eccm))
    return tuple(loans)


def renew_loans(referee: ImpulseReferee) -> None:
    """Start the loans that now reach their units, and end those that do not."""
    for lender in [ship for ship in referee.world.ships.values() if ship.loans or ship.secrets.lending]:
        if (loans := loans_of(referee.book, referee.world, lender)) != lender.loans:
            referee.put(replace(referee.ship(lender.id), loans=loans))
            referee.report(Lent(lender.id, loans))
            referee.total_loans()
