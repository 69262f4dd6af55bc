"""Where Advance stops. Every reason is drawn from public facts, so a stop gives nothing away."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from desktop.battle.records import IllegalOrder, Order
from desktop.battle.referee import Question, Step
from desktop.rules.impulse.fire_steps import AskFire, RevealFire, seal_shots
from desktop.rules.impulse.gunnery import apparent_shots
from desktop.rules.impulse.orders import Advance, CallFire, Fire, HaltDecision
from desktop.rules.impulse.referee import ImpulseReferee
from desktop.rules.impulse.world import IMPULSES, Breaks


def _at_the_table(referee: ImpulseReferee) -> Iterator[tuple[str, Breaks]]:
    """The sides that halt, with their break conditions."""
    for side, pace in referee.world.pace.items():
        if pace.breaks is not None and any(referee.world.active(side)):
            yield side, pace.breaks


def _fire_round(referee: ImpulseReferee, called: bool = False, answered: str | None = None) -> None:
    """Sides that halt hold their fire unless one of them calls a round. The others are always asked."""
    sides = [side for side, pace in referee.world.pace.items() if side != answered and (called or not pace.breaks)]
    referee.world = replace(referee.world, fire_called=called)
    referee.then(*map(AskFire, sides), RevealFire())


@dataclass(frozen=True)
class AskHalt(Question):
    side: str
    reasons: tuple[str, ...]
    fire_step: bool = False

    def decision(self, referee: ImpulseReferee) -> HaltDecision | None:
        sides = [side for side, _ in _at_the_table(referee)]
        if not sides:
            return None
        return HaltDecision(self.side if self.side in sides else sides[0], self.reasons, self.fire_step)

    def run(self, referee: ImpulseReferee) -> None:
        if self.fire_step:
            _fire_round(referee)

    def answer(self, referee: ImpulseReferee, side: str, order: Order) -> None:
        referee.world = replace(referee.world, until=order.until if isinstance(order, Advance) else "needed")
        if isinstance(order, Advance):
            self.run(referee)
        elif not isinstance(order, CallFire | Fire):
            raise IllegalOrder("The battle is halted: advance" + (", or fire." if self.fire_step else "."))
        elif not self.fire_step:
            raise IllegalOrder("Fire comes after an impulse's movement.")
        elif isinstance(order, Fire):
            seal_shots(referee, side, order.shots)
            _fire_round(referee, called=True, answered=side)
        else:
            _fire_round(referee, called=True)


@dataclass(frozen=True)
class HaltToPlan(Step):
    def run(self, referee: ImpulseReferee) -> None:
        for side, _ in _at_the_table(referee):
            referee.set_pace(side, replace(referee.world.pace[side], best_shots={}))
        if first := next(_at_the_table(referee), None):
            referee.then(AskHalt(first[0], ("Speeds are announced.",)))


@dataclass(frozen=True)
class HaltAfterFire(Step):
    def run(self, referee: ImpulseReferee) -> None:
        watching = [side for side, breaks in _at_the_table(referee) if breaks.damage]
        struck = [ship for ship in map(referee.ship, dict.fromkeys(referee.world.struck)) if ship.side in watching]
        if struck and referee.world.until != "turn end":
            referee.then(AskHalt(struck[0].side, tuple(f"{ship.name} took damage." for ship in struck)))
        elif referee.world.fire_called and (first := next(_at_the_table(referee), None)):
            referee.then(AskHalt(first[0], ("The fire is resolved.",)))


@dataclass(frozen=True)
class FireStep(Step):
    def run(self, referee: ImpulseReferee) -> None:
        if referee.finish_if_over():
            return
        reasons = {side: _watch(referee, side, breaks) for side, breaks in _at_the_table(referee)}
        until = referee.world.until
        if until != "next impulse":
            reasons = {side: found for side, found in reasons.items() if found and until != "turn end"}
        if reasons:
            referee.then(AskHalt(next(iter(reasons)), sum(reasons.values(), ()), fire_step=True))
        else:
            _fire_round(referee)


def _watch(referee: ImpulseReferee, side: str, breaks: Breaks) -> tuple[str, ...]:
    """The break conditions that have newly come to hold, and a note of them for the next impulse."""
    book, world = referee.book, referee.world
    pace, reasons = world.pace[side], []
    enemies = world.enemies(book.scenario, side)
    nearest = min((book.range(ship.place, e.place) for ship in world.active(side) for e in enemies), default=None)
    was_outside = breaks.within is not None and (pace.nearest_enemy is None or pace.nearest_enemy > breaks.within)
    if was_outside and nearest is not None and nearest <= (breaks.within or 0):
        reasons.append(f"An enemy of {side} is at range {nearest}.")
    best_shots = {}
    for ship in world.active(side) if breaks.in_arc is not None else ():
        shots = [shot for shot in apparent_shots(book, world, ship) if shot[1].range <= (breaks.in_arc or 0)]
        if shots:
            target, found, best_shots[ship.id] = max(shots, key=lambda shot: shot[2])
            if best_shots[ship.id] > pace.best_shots.get(ship.id, 0):
                reasons.append(f"{ship.name} has {target.name} in arc at range {found.range}.")
            elif world.time.impulse == IMPULSES:
                reasons.append(f"Last chance this turn for {ship.name} to fire at {target.name}.")
    referee.set_pace(side, replace(pace, nearest_enemy=nearest, best_shots=best_shots))
    return tuple(reasons)
