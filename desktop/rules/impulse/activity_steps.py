"""The activity step: lending, launches, landings, mines and calls for an emergency deceleration.

Orders for it may be given at any time. They wait in the unit's secrets until the step comes.
"""

from dataclasses import dataclass

from desktop.battle.copying import replace
from desktop.battle.records import IllegalOrder, Order
from desktop.battle.referee import Question, Step
from desktop.rules.impulse import bays, seekers
from desktop.rules.impulse.activity_events import MineLaid, OrderLapsed, SeekerLaunched, StopAnnounced
from desktop.rules.impulse.form_lines import sensors
from desktop.rules.impulse.gunnery import discharge
from desktop.rules.impulse.lending import renew_loans
from desktop.rules.impulse.manoeuvres import STOP_NOTICE, stop_refusal, tac_refusal
from desktop.rules.impulse.onlooker import readiness
from desktop.rules.impulse.orders import ActivityDecision, Proceed
from desktop.rules.impulse.referee import ImpulseReferee
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import IMPULSES, SEEKER_PREFIX, LiveMine, Seeker, Ship, Shot, Status, World, time_at
from ship_sheets.systems import System

# A side that never halts is asked about its bays and sensors this often, in impulses.
_ROUTINE = 4


@dataclass(frozen=True)
class ActivityStep(Step):
    def run(self, referee: ImpulseReferee) -> None:
        carry_out_activity(referee)
        referee.then(*(AskActivity(side, delegated) for side, delegated in referee.unattended()))


@dataclass(frozen=True)
class AskActivity(Question):
    side: str
    delegated: bool

    def decision(self, referee: ImpulseReferee) -> ActivityDecision | None:
        units = referee.world.command(self.side, self.delegated)
        asked = any(_might_act(referee.book, referee.world, ship) for ship in units)
        return ActivityDecision(self.side, delegated=self.delegated) if asked else None

    def answer(self, referee: ImpulseReferee, side: str, order: Order) -> None:
        if not isinstance(order, Proceed):
            raise IllegalOrder(f"This is the activity step: {side} may launch, land, lend or proceed.")


def _might_act(book: Rulebook, world: World, ship: Ship) -> bool:
    """From public facts. A unit with none of these chances can still give such orders when it moves or fires."""
    if readiness(book, world.now, ship).racks:
        return True
    if world.time.impulse % _ROUTINE != 1:
        return False
    cannot_move = not ship.design.top_speed or not ship.sheet.warp or world.now < ship.stopped_until
    turns_in_place = cannot_move and ship.sheet.weapons and not tac_refusal(ship, world.now + 1)
    return bool(
        turns_in_place
        or sensors(ship)
        or book.preplotted
        or (ship.sheet.left(System.SHUTTLE) and world.aboard(ship.id))
    )


def carry_out_activity(referee: ImpulseReferee) -> None:
    """Do all that has been ordered and can be done now. No die is rolled."""
    renew_loans(referee)
    for unit, before in referee.world.ships.items():
        secrets = before.secrets
        if not (secrets.launches or secrets.wants_stop or secrets.wants_launch or secrets.landing_on):
            continue
        if secrets.launches or secrets.wants_stop:
            referee.put(referee.ship(unit).with_secrets(launches=(), wants_stop=False))
        for order in secrets.launches if before.active else ():
            _release(referee, referee.ship(unit), order)
        if secrets.wants_stop and before.active:
            _announce_stop(referee, referee.ship(unit))
        if secrets.wants_launch and before.status is Status.DOCKED:
            carrier = referee.ship(before.aboard or "")
            if not bays.bay_refusal(referee.world.now, carrier):
                bays.launch(referee, referee.ship(unit), carrier)
        elif secrets.landing_on and before.active:
            _try_to_land(referee, referee.ship(unit), referee.ship(secrets.landing_on))


def _lapse(referee: ImpulseReferee, ship: Ship, reason: str) -> None:
    referee.report(OrderLapsed(ship.id, reason, secret_of=ship.side))


def _release(referee: ImpulseReferee, ship: Ship, order: Shot) -> None:
    book, now = referee.book, referee.world.now
    if refusal := seekers.launch_refusal(book, referee.world, ship, order, now):
        _lapse(referee, ship, refusal)
        return
    weapon = book.weapon(next(mount for mount in ship.weapons if mount.id == order.mount))
    referee.put(discharge(book, now, ship, order))
    world = referee.world
    if weapon.mine:
        mine = LiveMine(f"laid #{world.mines_laid + 1}", ship.place, weapon.mine, ship.id, armed=False)
        referee.world = replace(world, laid_mines=(*world.laid_mines, mine), mines_laid=world.mines_laid + 1)
        referee.report(MineLaid(ship.id, mine))
    elif weapon.missile:
        number, flight = world.seekers_launched + 1, seekers.launch_flight(book, ship, referee.ship(order.target))
        speed, expires = weapon.missile.speed, now + weapon.missile.turns * IMPULSES
        name = f"{SEEKER_PREFIX}{number}"
        seeker = Seeker(name, ship.side, weapon.id, ship.id, order.target, flight, speed, expires, world.moves_made)
        referee.world = replace(world, seekers={**world.seekers, name: seeker}, seekers_launched=number)
        referee.report(SeekerLaunched(ship.id, seeker, weapon.name))


def _announce_stop(referee: ImpulseReferee, ship: Ship) -> None:
    now = referee.world.now
    if refusal := stop_refusal(ship, now):
        _lapse(referee, ship, refusal)
    else:
        referee.put(replace(ship, stopping_at=now + STOP_NOTICE))
        referee.report(StopAnnounced(ship.id, time_at(now + STOP_NOTICE)))


def _try_to_land(referee: ImpulseReferee, craft: Ship, carrier: Ship) -> None:
    if refusal := bays.berth_refusal(referee.world, craft, carrier):
        referee.put(craft.with_secrets(landing_on=None))
        _lapse(referee, craft, refusal)
    elif bays.can_land(referee.world, craft, carrier):
        bays.land(referee, craft, carrier)
