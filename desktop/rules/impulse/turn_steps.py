"""The sequence of a turn: allocation, announcements, lock-on, 32 impulses, repairs and records."""

from dataclasses import dataclass

from desktop.battle.copying import replace
from desktop.battle.records import IllegalOrder, Order, Time
from desktop.battle.referee import Question, Step
from desktop.rules.impulse import bays, energy
from desktop.rules.impulse.activity_steps import ActivityStep
from desktop.rules.impulse.crews import crew_note
from desktop.rules.impulse.events import (
    Announced,
    Arrived,
    DisengagementFailed,
    ErraticChanged,
    FormFiled,
    LockOnTried,
    ShieldMended,
    TurnBegan,
)
from desktop.rules.impulse.form_lines import MENDING_COST, form_lines
from desktop.rules.impulse.halts import FireStep, HaltAfterFire, HaltToPlan
from desktop.rules.impulse.manoeuvres import AfterMoves, begin_impulse
from desktop.rules.impulse.move_steps import MoveTogether
from desktop.rules.impulse.movement import het_due, move_order, moves_at
from desktop.rules.impulse.orders import Allocate, EnergyDecision
from desktop.rules.impulse.plotting import trace
from desktop.rules.impulse.referee import ImpulseReferee
from desktop.rules.impulse.seeker_steps import MoveSeekers
from desktop.rules.impulse.terrain_steps import TerrainStep
from desktop.rules.impulse.world import IMPULSES, Ship, Status
from ship_sheets.systems import System

SEPARATION = 50


@dataclass(frozen=True)
class BeginTurn(Step):
    leads_on = True

    def run(self, referee: ImpulseReferee) -> None:
        turn, scenario = referee.world.time.turn + 1, referee.setup.scenario
        referee.world = replace(referee.world, time=Time(turn, 0), until="needed")
        referee.report(TurnBegan())
        for _, placement in scenario.placements():
            ship = referee.ship(placement.id)
            if ship.status is Status.WAITING and placement.arrives <= turn:
                referee.report(Arrived(ship.id, ship.flight))
                referee.put_moved(replace(ship, status=Status.ACTIVE))
        forms = (AskEnergy(s.name, tuple(ship.id for ship in referee.world.active(s.name))) for s in scenario.sides)
        referee.then(*forms, Announce(), HaltToPlan(), BeginImpulse())


@dataclass(frozen=True)
class AskEnergy(Question):
    side: str
    units: tuple[str, ...]

    def decision(self, referee: ImpulseReferee) -> EnergyDecision | None:
        ships = [ship for ship in map(referee.ship, self.units) if ship.active]
        # The computer's forms come first, so that a player who fills in the rest is not handed the screen twice.
        delegated = any(ship.delegated for ship in ships)
        units = tuple(ship.id for ship in ships if ship.delegated == delegated)
        return EnergyDecision(self.side, units, delegated=delegated) if units else None

    def answer(self, referee: ImpulseReferee, side: str, order: Order) -> None:
        if not isinstance(order, Allocate):
            raise IllegalOrder(f"The turn begins with energy allocation: {side} has a form to fill in.")
        ship = referee.ship_in_play(order.unit, side)
        if ship.id not in self.units:
            raise IllegalOrder(f"{ship.name} has filed its form for this turn.")
        lines = form_lines(referee.book, ship)
        if problems := energy.review(referee.book, ship, order.form, lines).problems:
            raise IllegalOrder(f"{ship.name}: " + " ".join(dict.fromkeys(problems.values())))
        form = {line.id: order.form[line.id] for line in lines if order.form.get(line.id)}
        referee.put(_with_plot(referee, ship, energy.file_form(referee.book, ship, form), order))
        referee.report(FormFiled(ship.id, form, secret_of=side))
        referee.then(AskEnergy(side, tuple(unit for unit in self.units if unit != ship.id)))


def _with_plot(referee: ImpulseReferee, ship: Ship, filed: Ship, order: Allocate) -> Ship:
    if not referee.book.preplotted:
        if order.course or order.hard_turns:
            raise IllegalOrder("Movement is not preplotted in this scenario: courses are set during the impulses.")
        return filed
    try:
        list(trace(referee.book, referee.world, ship, order.form, order.course, order.hard_turns))
    except IllegalOrder as refusal:
        raise IllegalOrder(f"{ship.name}: {refusal}") from None
    follows = bool(ship.station or ship.secrets.landing_on)
    return filed.with_secrets(plotted=True, plot_follows=follows, course=order.course, hard_turns=order.hard_turns)


@dataclass(frozen=True)
class Announce(Step):
    def run(self, referee: ImpulseReferee) -> None:
        for before in referee.world.active():
            ship = energy.announce(referee.book, before)
            referee.put(ship)
            referee.report(Announced(ship.id, ship.speed, ship.turbos, ship.ecm, ship.eccm, _notes(referee, ship)))
            if ship.erratic != before.erratic:
                referee.report(ErraticChanged(ship.id, ship.erratic))
        referee.then(*(LockOn(ship.id) for ship in referee.world.active() if ship.fire_control))


def _notes(referee: ImpulseReferee, ship: Ship) -> tuple[str, ...]:
    paid, shielded = ship.secrets.paid("shields"), any(ship.design.shields)
    notes = {
        "in reverse": ship.flight.reverse,
        "disengaging": ship.disengaging,
        "no fire control": not ship.fire_control,
        "shields off": shielded and not paid,
        "minimum shields": shielded and 0 < paid < referee.book.shield_costs(ship.design)[0],
        f"lone crew {'flying ' * (ship.lone_crew == 'straight')}{ship.lone_crew}": ship.lone_crew,
        crew_note(ship.design, ship.skill, ship.commander): ship.skill or ship.commander,
    }
    return tuple(note for note, holds in notes.items() if holds)


@dataclass(frozen=True)
class LockOn(Step):
    unit: str

    def run(self, referee: ImpulseReferee) -> None:
        ship = referee.ship(self.unit)
        if not ship.active or not (ship.design.weapons or ship.design.count(System.SHUTTLE)):
            return
        if not ship.has_form:
            referee.put(replace(ship, lock_on=True))
            return
        rating = ship.sheet.rating(System.SENSOR)
        roll = referee.roll(1, ship.side, f"lock-on for {ship.name}, {rating} or under") if 0 < rating < 6 else None
        locked = roll.total <= rating if roll else rating > 0
        referee.put(replace(ship, lock_on=locked))
        referee.report(LockOnTried(ship.id, rating, roll, locked))


@dataclass(frozen=True)
class BeginImpulse(Step):
    leads_on = True

    def run(self, referee: ImpulseReferee) -> None:
        turn, impulse = referee.world.time
        referee.world = replace(referee.world, time=Time(turn, impulse + 1), struck=(), fire_called=False)
        for ship in referee.world.active():
            begin_impulse(referee, ship)
        now = referee.world.now
        movers = [ship for ship in referee.world.active() if moves_at(ship, now) or het_due(ship, now)]
        referee.then(*map(MoveTogether, move_order(referee.book, movers) if movers else ()), *_AFTER_MOVEMENT)


@dataclass(frozen=True)
class EndImpulse(Step):
    leads_on = True

    def run(self, referee: ImpulseReferee) -> None:
        if referee.finish_if_over():
            return
        time = referee.world.time
        for ship in referee.world.active():
            if (wanted := ship.secrets.wants_erratic) != ship.erratic:
                referee.put(
                    replace(ship, erratic=wanted, erratic_started=time.turn if wanted else ship.erratic_started)
                )
                referee.report(ErraticChanged(ship.id, wanted))
        if time.impulse < IMPULSES:
            referee.then(HaltAfterFire(), BeginImpulse())
        else:
            referee.then(EndTurn())


_AFTER_MOVEMENT = AfterMoves(), MoveSeekers(), TerrainStep(), ActivityStep(), FireStep(), EndImpulse()


@dataclass(frozen=True)
class EndTurn(Step):
    leads_on = True

    def run(self, referee: ImpulseReferee) -> None:
        world = referee.world
        enemies = {side: world.enemies(referee.setup.scenario, side) for side in world.pace}
        for unit in [ship.id for ship in world.active()]:
            ship = referee.ship(unit)
            far_off = _separated(referee, ship, enemies[ship.side])
            ship = energy.spend_turn(referee.book, _mend_shields(referee, ship))
            if world.now + 1 < ship.stopped_until:
                ship = replace(ship, paid_speed=0)
            referee.put(ship)
            if far_off:
                referee.remove(ship, Status.DISENGAGED, f"is over {SEPARATION} hexes from every enemy")
            elif ship.disengaging:
                _try_to_disengage(referee, ship)
        bays.rearm(referee)
        if not referee.finish_if_over(turn_over=True):
            referee.then(BeginTurn())


def _separated(referee: ImpulseReferee, ship: Ship, enemies: list[Ship]) -> bool:
    allowed = referee.setup.scenario.may_fly_off(ship.side) and bool(enemies)
    return allowed and all(referee.book.range(ship.place, enemy.place) > SEPARATION for enemy in enemies)


def _try_to_disengage(referee: ImpulseReferee, ship: Ship) -> None:
    needed = energy.warp_to_disengage(ship)
    stopped = ship.stopped_until > referee.world.now - IMPULSES + 1
    if ship.sheet.warp >= needed and not stopped:
        referee.remove(ship, Status.DISENGAGED, "accelerates away")
    else:
        referee.report(DisengagementFailed(ship.id, ship.sheet.warp, needed))


def _mend_shields(referee: ImpulseReferee, ship: Ship) -> Ship:
    sheet, chosen = ship.sheet, int(ship.secrets.paid("mend"))
    for _ in range(ship.secrets.paid("damage control") // MENDING_COST):
        lost = sheet.damage.shields
        if any(lost):
            sheet = sheet.hit_shield(chosen if chosen and lost[chosen - 1] else lost.index(max(lost)) + 1, -1)
    for shield, (before, after) in enumerate(zip(ship.sheet.shields, sheet.shields, strict=True), 1):
        if after > before:
            referee.report(ShieldMended(ship.id, shield, after - before))
    return replace(ship, sheet=sheet)
