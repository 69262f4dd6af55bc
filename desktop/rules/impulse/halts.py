"""Where Advance stops. Every reason is drawn from public facts, so a stop gives nothing away."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, starmap
from typing import NamedTuple

from desktop.battle.copying import replace
from desktop.battle.records import IllegalOrder, Order
from desktop.battle.referee import Question, Step
from desktop.rules.impulse.fire_steps import AskFire, RevealFire, seal_shots
from desktop.rules.impulse.movement import moves_at, moves_on
from desktop.rules.impulse.neighbourhood import Neighbourhood
from desktop.rules.impulse.onlooker import apparent_shots
from desktop.rules.impulse.orders import Advance, CallFire, Fire, HaltDecision
from desktop.rules.impulse.referee import ImpulseReferee
from desktop.rules.impulse.world import IMPULSES, Breaks, Seeker, Ship, World

# A unit's best shot is looked for among this many of the nearest targets that it has in arc.
_TARGETS_WEIGHED = 3
# A missile halts its target's side when it is launched, as it closes within this range, and just before it can strike.
_SEEKER_ALARM = 2


class _Reason(NamedTuple):
    words: str
    routine: bool = True


def _at_the_table(referee: ImpulseReferee) -> Iterator[tuple[str, Breaks]]:
    """The sides that halt, with their break conditions."""
    for side, pace in referee.world.pace.items():
        if pace.breaks is not None and any(referee.world.active(side)):
            yield side, pace.breaks


def _fire_round(referee: ImpulseReferee, called: bool = False, answered: str | None = None) -> None:
    """Sides that halt hold their fire unless one of them calls a round. The others are always asked."""
    asked = list(referee.unattended())
    if called:
        in_order = ((side, delegated) for side in referee.world.pace for delegated in (False, True))
        asked = [who for who in in_order if (who in asked or not who[1]) and who != (answered, False)]
    if called != referee.world.fire_called:
        referee.world = replace(referee.world, fire_called=called)
    referee.then(*starmap(AskFire, asked), RevealFire())


@dataclass(frozen=True)
class AskHalt(Question):
    side: str
    reasons: tuple[str, ...]
    fire_step: bool = False
    routine: bool = False

    def decision(self, referee: ImpulseReferee) -> HaltDecision | None:
        sides = [side for side, _ in _at_the_table(referee)]
        if not sides:
            return None
        return HaltDecision(self.side if self.side in sides else sides[0], self.reasons, self.fire_step, self.routine)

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
        if not (referee.world.struck or referee.world.fire_called):
            return
        watching = [side for side, breaks in _at_the_table(referee) if breaks.damage]
        struck = list(map(referee.ship, dict.fromkeys(referee.world.struck)))
        struck = [ship for ship in struck if ship.side in watching and not ship.delegated]
        if struck and referee.world.until != "turn end":
            struck.sort(key=lambda ship: not ship.gone)
            reasons = tuple(f"{ship.name} {f'is {ship.status}' if ship.gone else 'took damage'}." for ship in struck)
            referee.then(AskHalt(struck[0].side, reasons, routine=not struck[0].gone))
        elif referee.world.fire_called and (first := next(_at_the_table(referee), None)):
            referee.then(AskHalt(first[0], ("The fire is resolved.",), routine=True))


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
            every = sum(reasons.values(), ())
            words, routine = tuple(each.words for each in every), all(each.routine for each in every)
            referee.then(AskHalt(next(iter(reasons)), words, fire_step=True, routine=routine))
        else:
            _fire_round(referee)


def _may_strike_next(world: World, seeker: Seeker, prey: Ship, distance: int) -> bool:
    if world.time.impulse == IMPULSES:
        # Next turn's speeds are not known yet.
        return distance <= _SEEKER_ALARM
    return 0 < distance <= moves_on(seeker.speed, world.time.impulse + 1) + moves_at(prey, world.now + 1)


def _watch(referee: ImpulseReferee, side: str, breaks: Breaks) -> tuple[_Reason, ...]:
    """The break conditions that have newly come to hold, and a note of them for the next impulse."""
    book, world = referee.book, referee.world
    pace, reasons, own = world.pace[side], [], world.command(side, delegated=False)
    enemies = Neighbourhood(world.enemies(book.scenario, side))
    nearest = None
    if breaks.within is not None:
        ranges = (book.range(ship.place, e.place) for ship in own for e in enemies.nearest(ship, breaks.within))
        nearest = min((found for found in ranges if found <= breaks.within), default=None)
        if nearest is not None and pace.nearest_enemy is None:
            reasons.append(_Reason(f"An enemy of {side} is at range {nearest}.", routine=False))
    best_shots = {}
    for ship in own if breaks.in_arc is not None else ():
        within = apparent_shots(book, world, ship, enemies.nearest(ship, breaks.in_arc or 0))
        if shots := list(islice((shot for shot in within if shot[1].range <= (breaks.in_arc or 0)), _TARGETS_WEIGHED)):
            target, found, best_shots[ship.id] = max(shots, key=lambda shot: shot[2])
            if best_shots[ship.id] > pace.best_shots.get(ship.id, 0):
                reasons.append(_Reason(f"{ship.name} has {target.name} in arc at range {found.range}."))
            elif world.time.impulse == IMPULSES:
                reasons.append(_Reason(f"Last chance this turn for {ship.name} to fire at {target.name}."))
    seeker_ranges, alarms = {}, []
    for seeker in world.enemy_seekers(book.scenario, side) if breaks.seekers and own else ():
        if (prey := world.ships[seeker.target]).side == side and not prey.delegated:
            distance = seeker_ranges[seeker.id] = book.range(seeker.place, prey.place)
            before = pace.seeker_ranges.get(seeker.id)
            if _may_strike_next(world, seeker, prey, distance):
                words = f"{seeker.name} may strike {prey.name} next impulse, from range {distance}."
                alarms.append((distance, _Reason(words, routine=before is not None)))
            elif before is None or distance < min(before, _SEEKER_ALARM + 1):
                words = f"{seeker.name} is homing on {prey.name}, at range {distance}."
                alarms.append((distance, _Reason(words, routine=before is not None)))
    referee.set_pace(side, replace(pace, nearest_enemy=nearest, best_shots=best_shots, seeker_ranges=seeker_ranges))
    # The window has room for few reasons, so the nearest missiles come first.
    return (*(alarm for _, alarm in sorted(alarms)), *reasons)
