"""Lending electronic warfare with a special sensor."""

from dataclasses import replace

from desktop.rules.impulse.activity_events import Lent
from desktop.rules.impulse.form_lines import MOST_LENT, sensor_lines, sensors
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
    changed = False
    for lender in referee.world.ships.values():
        if (lender.loans or lender.secrets.lending) and (
            loans := loans_of(referee.book, referee.world, lender)
        ) != lender.loans:
            referee.put(replace(lender, loans=loans))
            referee.report(Lent(lender.id, loans))
            changed = True
    loans = tuple(loan for lender in referee.world.ships.values() for loan in lender.loans) if changed else ()
    for ship in referee.world.ships.values() if changed else ():
        ecm, eccm = (
            min(MOST_LENT, sum(getattr(x, kind) for x in loans if x.to == ship.id)) for kind in ("ecm", "eccm")
        )
        if (ecm, eccm) != (ship.lent_ecm, ship.lent_eccm):
            referee.put(replace(ship, lent_ecm=ecm, lent_eccm=eccm))
