"""Manoeuvring: the errand comes first, and then the fight, as each level flies it."""

from collections.abc import Callable
from operator import itemgetter
from random import Random
from typing import NamedTuple

from desktop.battle.records import Order
from desktop.captains.impulse.estimates import quarry, stand_off_range
from desktop.captains.impulse.missions import KeepClear, Voyage, mission_of
from desktop.captains.impulse.navigator import voyage_step
from desktop.captains.impulse.outlook import STEPS_AHEAD, Outlook, outlook
from desktop.captains.impulse.tracks import Tracks, spot_of
from desktop.rules.impulse.course import can_stay_clear
from desktop.rules.impulse.movement import Helm, breaks_down, fly, het_refusal, move_start
from desktop.rules.impulse.navigation import step_towards
from desktop.rules.impulse.orders import HighEnergyTurn, Move, MoveDecision
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.sampling import safe_order
from desktop.rules.impulse.world import Flight, Manoeuvre, Ship, World

LINES_KEPT = 5
# Later steps count for less, as the enemy will not really fly straight.
DISCOUNT = 0.85
# How much better a high energy turn must look before it is spent.
HET_GAIN = 1.0
# Beyond this range, finding a way through asteroids and mines matters more than the angle of attack.
APPROACH_RANGE = 10
# Beyond this one, two steps are far enough to look.
FAR = 18
_TOTAL = itemgetter(0)


class Encounter(NamedTuple):
    """A unit that is to move, and the enemy that it has in mind."""

    helm: Helm
    world: World
    ship: Ship
    enemy: Ship
    keep_clear: bool

    @property
    def start(self) -> Flight:
        return move_start(self.ship, self.world.now)

    @property
    def range(self) -> int:
        return self.helm.book.range(self.ship.place, self.enemy.place)


# None if it finds no safe step.
Flying = Callable[[Encounter, Random], Order | None]


def steer(book: Rulebook, world: World, decision: MoveDecision, random: Random, flying: Flying) -> Order:
    ship = world.ships[decision.unit]
    if _holds_its_shield_on(book, world, ship) and Manoeuvre.AHEAD in decision.options:
        return Move(ship.id, Manoeuvre.AHEAD)
    mission = mission_of(book, world, ship)
    if isinstance(mission, Voyage) and (step := voyage_step(book, world, ship, mission)):
        return Move(ship.id, step)
    if (enemy := mission.enemy if isinstance(mission, KeepClear) else quarry(book, world, ship)) is None:
        return safe_order(book, world, decision)
    met = Encounter(Helm(book, world, ship), world, ship, enemy, isinstance(mission, KeepClear))
    if met.helm.dangerous and ship.sheet.weapons and not (met.keep_clear or ship.flight.reverse):
        closing = met.range > APPROACH_RANGE + (stand_off_range(book, world, ship) or 0)
        if closing and (step := step_towards(met.helm, met.start, enemy.place, enemy.place.__eq__)):
            return Move(ship.id, step)
    return flying(met, random) or safe_order(book, world, decision)


def _holds_its_shield_on(book: Rulebook, world: World, ship: Ship) -> bool:
    """A ship that is stopping to reinforce a shield must not turn another to the missiles."""
    if ship.stopping_at is None or not ship.secrets.stop_shield:
        return False
    return can_stay_clear(Helm(book, world, ship), fly(move_start(ship, world.now), Manoeuvre.AHEAD))


def may_turn_hard(ship: Ship, at: int) -> bool:
    """Whether a high energy turn is paid for, allowed, and sure not to break the unit down."""
    return bool(ship.secrets.hets_paid) and not (ship.secrets.het or het_refusal(ship, at) or breaks_down(ship, 6))


def fly_well(met: Encounter, random: Random) -> Order | None:
    """A narrow search over the next few steps."""
    helm, world, ship, enemy, keep_clear = met
    start, worth = met.start, outlook(helm, world, ship, enemy, keep_clear)
    depth = 2 if met.range > FAR and not (keep_clear or helm.dangerous or world.seekers) else STEPS_AHEAD
    best = best_step(helm, worth, start, depth, random)
    if depth == STEPS_AHEAD and may_turn_hard(ship, world.now):
        turned = (start._replace(facing=(start.facing + turn) % 6, straight=0) for turn in (2, 3, 4))
        lines = ((line[0], each.facing) for each in turned if (line := best_step(helm, worth, each, depth, random)))
        gain, facing = max(lines, default=(0.0, None))
        if facing is not None and (best is None or gain > best[0] + HET_GAIN):
            return HighEnergyTurn(ship.id, facing)
    return Move(ship.id, best[1]) if best else None


def best_step(helm: Helm, worth: Outlook, start: Flight, depth: int, random: Random) -> tuple[float, Manoeuvre] | None:
    """The first step of the best line that can be flown on from, and that line's worth."""
    tracks, here = Tracks.of(helm), spot_of(start)
    ends = ((step, here + offset, attitude) for step, offset, attitude in tracks.steps[tracks.attitude(start)])
    # A little noise breaks the ties that would send two like ships round each other for ever.
    firsts = [
        (worth(spot, attitude % 6, 0) + 0.03 * random.random(), step, spot, attitude)
        for step, spot, attitude in ends
        if not tracks.barred[spot]
    ]
    while firsts:
        total, first = _best_line(tracks, worth, sorted(firsts, key=_TOTAL, reverse=True), depth)
        if can_stay_clear(helm, fly(start, first)):
            return total, first
        firsts = [line for line in firsts if line[1] is not first]
    return None


def _best_line(
    tracks: Tracks, worth: Outlook, lines: list[tuple[float, Manoeuvre, int, int]], depth: int
) -> tuple[float, Manoeuvre]:
    steps, barred, weight = tracks.steps, tracks.barred, 1.0
    for number in range(1, depth):
        weight *= DISCOUNT
        longer: dict[tuple[int, int], tuple[float, Manoeuvre, int, int]] = {}
        for total, first, here, attitude in lines:
            for _, offset, after in steps[attitude]:
                # The lines come best first, so the first to reach a place has the best way to it.
                if (key := (spot := here + offset, after)) not in longer and not barred[spot]:
                    longer[key] = total + weight * worth(spot, after % 6, number), first, spot, after
        lines = sorted(longer.values(), key=_TOTAL, reverse=True)[:LINES_KEPT] or lines
    return max(lines, key=_TOTAL)[:2]
