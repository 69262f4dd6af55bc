"""The movement step. Units that tie in the move order choose unseen, then move at once."""

from dataclasses import dataclass, replace

from desktop.battle.records import IllegalOrder, Order
from desktop.battle.referee import Question, Step
from desktop.rules.impulse.course import straight_steps_left
from desktop.rules.impulse.damage import Volley, lose_warp, with_sheet
from desktop.rules.impulse.damage_steps import RollInternal
from desktop.rules.impulse.events import BrokeDown, Moved, TurnedHard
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
from desktop.rules.impulse.navigation import waypoint_step
from desktop.rules.impulse.orders import Advance, Move, MoveDecision
from desktop.rules.impulse.referee import ImpulseReferee
from desktop.rules.impulse.terrain import in_asteroids, live_mines
from desktop.rules.impulse.waypoints import next_waypoint
from desktop.rules.impulse.world import Manoeuvre, Ship, Status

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
        referee.then(*map(ChooseMove, self.units), *map(TurnHard, self.units), *map(MakeMove, self.units))


def _must_move(referee: ImpulseReferee, ship: Ship) -> bool:
    return ship.active and moves_at(ship, referee.world.now)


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
    helm, start = Helm(referee.book, ship, spent_mines=referee.world.spent_mines), move_start(ship, referee.world.now)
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
        # Running to the end of the turn is the wish of those at the table, not of a side that never halts.
        has_orders = ship.secrets.course or ship.secrets.coasting or referee.world.pace[ship.side].breaks
        if not (has_orders and _follow_standing_orders(referee, ship)):
            if ship.secrets.course or ship.secrets.coasting:
                referee.put(ship.with_secrets(course=(), coasting=False))
            referee.then(AskMove(self.unit))


@dataclass(frozen=True)
class AskMove(Question):
    unit: str

    def decision(self, referee: ImpulseReferee) -> MoveDecision | None:
        ship = referee.ship(self.unit)
        if not _must_move(referee, ship):
            return None
        return MoveDecision(ship.side, ship.id, Helm(referee.book, ship).options(move_start(ship, referee.world.now)))

    def answer(self, referee: ImpulseReferee, side: str, order: Order) -> None:
        ship = referee.ship(self.unit)
        helm, start = Helm(referee.book, ship), move_start(ship, referee.world.now)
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
            silent_until=now + BREAKDOWN_SILENCE,
        ).with_secrets(chosen_move=None, course=(), wants_erratic=False)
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
        referee.report(Moved(ship.id, step, start, end))
        book = referee.book
        if hazard := Helm(book, ship).hazard(end):
            referee.remove(ship, Status.DESTROYED if book.map.body_at(end.place) else Status.DISENGAGED, hazard)
            return
        referee.put_moved(ship)
        world = referee.world
        if end.place != start.place and (
            in_asteroids(book, end.place) or live_mines(book, end.place, world.spent_mines)
        ):
            referee.world = replace(world, in_danger=(*world.in_danger, ship.id))
