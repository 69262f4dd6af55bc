"""The movement step. Units that tie in the move order choose unseen, then move at once."""

from dataclasses import dataclass

from desktop.battle.copying import replace
from desktop.battle.records import IllegalOrder, Order
from desktop.battle.referee import Question, Step
from desktop.rules.common.hex_space import reaches
from desktop.rules.impulse.course import straight_steps_left
from desktop.rules.impulse.damage import Volley, lose_warp, with_sheet
from desktop.rules.impulse.damage_steps import RollInternal
from desktop.rules.impulse.events import BrokeDown, Moved, MovedAsPlotted, TurnedHard
from desktop.rules.impulse.formation import formation_step
from desktop.rules.impulse.movement import (
    Helm,
    breakdown_modifiers,
    breakdown_rating,
    breaks_down,
    fly,
    het_due,
    move_start,
    moves_at,
)
from desktop.rules.impulse.navigation import step_towards, waypoint_step
from desktop.rules.impulse.orders import Advance, Move, MoveDecision
from desktop.rules.impulse.referee import ImpulseReferee
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.terrain import in_asteroids, live_mines
from desktop.rules.impulse.waypoints import next_waypoint
from desktop.rules.impulse.world import Manoeuvre, Ship, Status, World

BREAKDOWN_STOP = 16
BREAKDOWN_SILENCE = 8
BREAKDOWN_HITS = 2
# A coasting unit is asked this many steps before its last chance to turn away, and again at that chance.
COASTING_WARNING = 3


@dataclass(frozen=True)
class MoveTogether(Step):
    units: tuple[str, ...]

    def run(self, referee: ImpulseReferee) -> None:
        referee.world = replace(referee.world, moves_made=referee.world.moves_made + 1)
        leaders_first = sorted(self.units, key=lambda unit: referee.ship(unit).station is not None)
        referee.then(*map(ChooseMove, leaders_first), *map(TurnHard, self.units), *map(MakeMove, self.units))


def _must_move(referee: ImpulseReferee, ship: Ship) -> bool:
    return ship.active and moves_at(ship, referee.world.now)


def escorted_step(book: Rulebook, world: World, ship: Ship) -> Manoeuvre | None:
    """The step towards the carrier that the unit is to land on, or its place in formation, if it has either."""
    if (carrier := world.target(ship.secrets.landing_on or "")) is not None:
        goal, helm = carrier.place, Helm(book, world, ship)
        return step_towards(helm, move_start(ship, world.now), goal, lambda place: reaches(place, goal))
    return ship.station and formation_step(book, world, ship, ship.station)


def _fly_the_plot(referee: ImpulseReferee, ship: Ship) -> None:
    """A plotted step that has become illegal waits, and the unit flies straight on meanwhile."""
    book, world, course = referee.book, referee.world, ship.secrets.course
    options = Helm(book, world, ship).options(move_start(ship, world.now))
    if course and course[0] in options:
        referee.put(ship.with_secrets(chosen_move=course[0], course=course[1:]))
    else:
        escorted = ship.secrets.plot_follows and not course and escorted_step(book, world, ship)
        guided = None if course else escorted or waypoint_step(book, world, ship)
        referee.put(ship.with_secrets(chosen_move=guided or options[0]))


def _follow_standing_orders(referee: ImpulseReferee, ship: Ship) -> bool:
    """Take the next step of the unit's course, make for its waypoint, or coast, if that is still legal and safe."""
    course = ship.secrets.course
    if not course and next_waypoint(referee.book, ship):
        # Going an impulse at a time is how a player takes the helm of such a unit.
        by_hand = referee.world.until == "next impulse"
        onward = None if by_hand else waypoint_step(referee.book, referee.world, ship)
        referee.put(ship.with_secrets(chosen_move=onward))
        return onward is not None
    if not course and not ship.secrets.coasting and referee.world.until != "turn end":
        return False
    helm, start = Helm(referee.book, referee.world, ship), move_start(ship, referee.world.now)
    step = course[0] if course else Manoeuvre.AHEAD
    if helm.refusal(start, step) or helm.hazard(fly(start, step)):
        return False
    if not course and helm.new_danger(start, fly(start, step)):
        return False
    if not course and straight_steps_left(helm, start, COASTING_WARNING + 1) in (0, COASTING_WARNING):
        return False
    referee.put(ship.with_secrets(chosen_move=step, course=course[1:]))
    return True


@dataclass(frozen=True)
class ChooseMove(Step):
    unit: str

    def run(self, referee: ImpulseReferee) -> None:
        ship = referee.ship(self.unit)
        if not _must_move(referee, ship):
            return
        if ship.secrets.plotted:
            _fly_the_plot(referee, ship)
            return
        if step := escorted_step(referee.book, referee.world, ship):
            referee.put(ship.with_secrets(chosen_move=step))
            return
        # Running to the end of the turn is the wish of those at the table, not of a side that never halts.
        attended = referee.world.pace[ship.side].breaks and not ship.delegated
        has_orders = ship.secrets.course or ship.secrets.coasting or attended
        if not (has_orders and _follow_standing_orders(referee, ship)):
            if ship.secrets.course or ship.secrets.coasting:
                referee.put(ship.with_secrets(course=(), coasting=False))
            referee.then(AskMove(self.unit))


@dataclass(frozen=True)
class AskMove(Question):
    unit: str

    def decision(self, referee: ImpulseReferee) -> MoveDecision | None:
        ship = referee.ship(self.unit)
        # An order to land or to form up, given while the unit is asked for its move, answers for it.
        if not _must_move(referee, ship) or escorted_step(referee.book, referee.world, ship):
            return None
        options = Helm(referee.book, referee.world, ship).options(move_start(ship, referee.world.now))
        return MoveDecision(ship.side, ship.id, options, delegated=ship.delegated)

    def run(self, referee: ImpulseReferee) -> None:
        if _must_move(referee, referee.ship(self.unit)):
            referee.then(ChooseMove(self.unit))

    def answer(self, referee: ImpulseReferee, side: str, order: Order) -> None:
        ship = referee.ship(self.unit)
        helm, start = Helm(referee.book, referee.world, ship), move_start(ship, referee.world.now)
        if isinstance(order, Move) and order.unit == ship.id:
            if refusal := helm.refusal(start, order.manoeuvre):
                raise IllegalOrder(f"{ship.name}: {refusal}")
            referee.put(ship.with_secrets(chosen_move=order.manoeuvre, course=(), coasting=False))
        elif isinstance(order, Advance):
            course = ship.secrets.course
            step = course[0] if course else waypoint_step(referee.book, referee.world, ship) or Manoeuvre.AHEAD
            if refusal := helm.refusal(start, step):
                raise IllegalOrder(f"{ship.name}: {refusal} Choose its move.")
            if hazard := helm.hazard(fly(start, step)):
                raise IllegalOrder(f"On this course {ship.name} {hazard}. Choose its move.")
            referee.world = replace(referee.world, until=order.until)
            coasting = not course and order.until != "next impulse"
            referee.put(ship.with_secrets(chosen_move=step, course=course[1:], coasting=coasting))
        else:
            raise IllegalOrder(f"It is the move of {ship.name}.")


@dataclass(frozen=True)
class TurnHard(Step):
    unit: str

    def run(self, referee: ImpulseReferee) -> None:
        ship, now = referee.ship(self.unit), referee.world.now
        if not (ship.active and het_due(ship, now)):
            return
        roll = None
        if breaks_down(ship, 6):
            roll = referee.roll(1, ship.side, f"breakdown check for {ship.name}")
        broke_down = roll is not None and breaks_down(ship, roll.total)
        flight = move_start(ship, now)
        modifiers = breakdown_modifiers(ship)
        referee.report(TurnedHard(ship.id, flight.facing, roll, modifiers, breakdown_rating(ship), broke_down))
        turned = replace(ship, flight=flight, hets=ship.hets + 1, last_het=now)
        referee.put(turned.with_secrets(het=None, hets_paid=ship.secrets.hets_paid - 1))
        if broke_down:
            referee.then(BreakDown(ship.id))


@dataclass(frozen=True)
class BreakDown(Step):
    unit: str

    def run(self, referee: ImpulseReferee) -> None:
        ship, now = referee.ship(self.unit), referee.world.now
        if not ship.active:
            return
        roll = referee.roll(1, ship.side, f"facing of {ship.name} after its breakdown (1 is A)")
        facing, warp_lost = roll.total - 1, ship.sheet.warp // 5
        referee.report(BrokeDown(ship.id, roll, facing, warp_lost))
        ship = replace(
            ship,
            flight=ship.flight._replace(facing=facing),
            breakdowns=ship.breakdowns + 1,
            stopped_until=now + BREAKDOWN_STOP,
            stopped_by="breakdown",
            stopping_at=None,
            silent_until=now + BREAKDOWN_SILENCE,
        ).with_secrets(chosen_move=None, course=(), hard_turns=(), wants_erratic=False)
        referee.put_damaged(with_sheet(referee.book, ship, lose_warp(ship.sheet, warp_lost)))
        referee.world = replace(referee.world, struck=(*referee.world.struck, ship.id))
        referee.then(RollInternal(Volley(ship.id, BREAKDOWN_HITS)))


@dataclass(frozen=True)
class MakeMove(Step):
    unit: str

    def run(self, referee: ImpulseReferee) -> None:
        ship = referee.ship(self.unit)
        if not ship.active or (step := ship.secrets.chosen_move) is None:
            return
        start, end = ship.flight, fly(ship.flight, step)
        ship = replace(ship, flight=end, came_from=start.hex, arrival=referee.world.moves_made)
        ship = ship.with_secrets(chosen_move=None)
        referee.report((MovedAsPlotted if ship.secrets.plotted else Moved)(ship.id, step, start, end))
        book = referee.book
        if hazard := Helm(book, referee.world, ship).hazard(end):
            referee.remove(ship, Status.DESTROYED if book.map.body_at(end.place) else Status.DISENGAGED, hazard)
            return
        referee.put_moved(ship)
        world = referee.world
        if end.place != start.place and (in_asteroids(book, end.place) or live_mines(book, world, end.place)):
            referee.world = replace(world, in_danger=(*world.in_danger, ship.id))
