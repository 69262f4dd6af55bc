"""Where Advance stops. Every reason is drawn from public facts, so a stop gives nothing away."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from desktop.battle.copying import replace
from desktop.battle.records import IllegalOrder, Order
from desktop.battle.referee import Question, Step
from desktop.rules.impulse.fire_steps import AskFire, RevealFire, seal_shots
from desktop.rules.impulse.gunnery import apparent_shots
from desktop.rules.impulse.neighbourhood import Neighbourhood
from desktop.rules.impulse.orders import Advance, CallFire, Fire, HaltDecision
from desktop.rules.impulse.referee import ImpulseReferee
from desktop.rules.impulse.world import IMPULSES, Breaks

# A unit's best shot is looked for among this many of the nearest targets that it has in arc.
_TARGETS_WEIGHED = 3
# A missile halts its target's side when it is launched, and as it closes within this range.
_SEEKER_ALARM = 2


def _at_the_table(referee: ImpulseReferee) -> Iterator[tuple[str, Breaks]]:
    """The sides that halt, with their break conditions."""
    for side, pace in referee.world.pace.items():
        if pace.breaks is not None and any(referee.world.active(side)):
            yield side, pace.breaks


def _fire_round(referee: ImpulseReferee, called: bool = False, answered: str | None = None) -> None:
    """Sides that halt hold their fire unless one of them calls a round. The others are always asked."""
    asked = {*referee.unattended(), *((side, False) for side in referee.world.pace if called)} - {(answered, False)}
    in_order = ((side, delegated) for side in referee.world.pace for delegated in (False, True))
    referee.world = replace(referee.world, fire_called=called)
    referee.then(*(AskFire(*who) for who in in_order if who in asked), RevealFire())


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
        struck = list(map(referee.ship, dict.fromkeys(referee.world.struck)))
        struck = [ship for ship in struck if ship.side in watching and not ship.delegated]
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
    pace, reasons, own = world.pace[side], [], world.command(side, delegated=False)
    enemies = Neighbourhood(world.enemies(book.scenario, side))
    nearest = None
    if breaks.within is not None:
        ranges = (book.range(ship.place, e.place) for ship in own for e in enemies.nearest(ship, breaks.within))
        nearest = min((found for found in ranges if found <= breaks.within), default=None)
        if nearest is not None and pace.nearest_enemy is None:
            reasons.append(f"An enemy of {side} is at range {nearest}.")
    best_shots = {}
    for ship in own if breaks.in_arc is not None else ():
        within = apparent_shots(book, world, ship, enemies.nearest(ship, breaks.in_arc or 0))
        if shots := list(islice((shot for shot in within if shot[1].range <= (breaks.in_arc or 0)), _TARGETS_WEIGHED)):
            target, found, best_shots[ship.id] = max(shots, key=lambda shot: shot[2])
            if best_shots[ship.id] > pace.best_shots.get(ship.id, 0):
                reasons.append(f"{ship.name} has {target.name} in arc at range {found.range}.")
            elif world.time.impulse == IMPULSES:
                reasons.append(f"Last chance this turn for {ship.name} to fire at {target.name}.")
    seeker_ranges = {}
    for seeker in world.enemy_seekers(book.scenario, side) if breaks.seekers and own else ():
        if (prey := world.ships[seeker.target]).side == side and not prey.delegated:
            distance = seeker_ranges[seeker.id] = book.range(seeker.place, prey.place)
            before = pace.seeker_ranges.get(seeker.id)
            if before is None or distance < min(before, _SEEKER_ALARM + 1):
                reasons.append(f"{seeker.name} is homing on {prey.name}, at range {distance}.")
    referee.set_pace(side, replace(pace, nearest_enemy=nearest, best_shots=best_shots, seeker_ranges=seeker_ranges))
    return tuple(reasons)
