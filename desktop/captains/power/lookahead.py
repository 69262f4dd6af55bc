"""The admiral plays the rest of the turn out, with a captain at every helm and each shot at its expected worth."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from desktop.battle.copying import replace
from desktop.captains.power import engineer
from desktop.captains.power.contacts import Contact
from desktop.captains.power.missions import Mission
from desktop.captains.power.pilot import Helm
from desktop.captains.power.situation import Situation
from desktop.rules.power.allocation import movement_points, points_in_phase
from desktop.rules.power.gunnery import shields_towards
from desktop.rules.power.world import PHASES, SHIELD_NUMBERS, Allocation, Flight, Path, Secrets

# The bounds on its work: the moves that it plays out, the enemies that it moves, and the steps searched for each.
MOVES_TRIED = 6
ENEMIES_MOVED = 2
STEPS_SEARCHED = 2
# What is a phase further off is a little less sure.
_SOONER = 0.95
# How far the shields follow what was played out, against the captain's rule of thumb.
_TRUST = 0.6


class Frame(NamedTuple):
    """Where the ships lie when one phase's fire comes."""

    flight: Flight
    enemies: tuple[Contact, ...]


def play_out(
    situation: Situation, me: Contact, enemies: Sequence[Contact], later: Sequence[bool], phase: int, moved: bool
) -> Iterator[Frame]:
    """From a phase to the turn's end. `later` says which enemies move after this ship, which may have `moved`."""
    plot, world, others = situation.plot, situation.world, list(enemies)
    # The enemy steers by what it can guess of this ship, not by the truth.
    seen = plot.guessed(me.ship, world)

    def move(helm: Helm, now: int) -> Flight:
        points = points_in_phase(helm.me.ship.points, now)
        return helm.best_end(world, points, STEPS_SEARCHED) if points else helm.me.flight

    def enemies_move(after_me: bool, now: int) -> None:
        for n, enemy in enumerate(others[:ENEMIES_MOVED]):
            if later[n] == after_me:
                helm = Helm(plot, enemy, [seen._replace(flight=me.flight)], Mission())
                others[n] = enemy._replace(flight=move(helm, now))

    for now in range(phase, PHASES + 1):
        if now > phase or not moved:
            enemies_move(False, now)
            me = me._replace(flight=move(Helm(plot, me, others, situation.mission, situation.wariness), now))
        enemies_move(True, now)
        yield Frame(me.flight, tuple(others))


def worth(situation: Situation, me: Contact, frames: Sequence[Frame]) -> float:
    """Each ship fires once, in the phase that suits it best."""
    dealt, taken = 0.0, [0.0] * len(frames[0].enemies)
    for later, (flight, enemies) in enumerate(frames):
        for n, enemy in enumerate(enemies):
            out, back = situation.plot.exchange(me, flight, enemy)
            dealt, taken[n] = max(dealt, out * _SOONER**later), max(taken[n], back * _SOONER**later)
    flight, enemies = frames[-1]
    helm = Helm(situation.plot, me._replace(flight=flight), enemies, situation.mission, situation.wariness)
    return dealt - helm.fear * sum(taken) + helm.placing(flight)


def _move_later(situation: Situation) -> list[bool]:
    order = situation.world.order
    mine = order.index(situation.ship.id) if situation.ship.id in order else -1
    return [enemy.ship.id in order[mine + 1 :] for enemy in situation.enemies]


def best_path(situation: Situation, points: int) -> Path:
    ranked = situation.helm().ranked(situation.world, points)
    if situation.mission.task != "fight" or not situation.enemies:
        return ranked[0][2].path
    later, phase = _move_later(situation), situation.world.time.impulse

    def played(end: Flight, risk: float) -> float:
        me = situation.me._replace(flight=end)
        frames = list(play_out(situation, me, situation.enemies, later, phase, moved=True))
        return worth(situation, me, frames) - risk * me.worth

    tried = [each for each in ranked if not situation.book.map.edge_crossed(each[1].hex)][:MOVES_TRIED]
    # The captain's own opinion of a move steadies what one imagined turn makes of it.
    return max(tried, key=lambda each: played(each[1], each[2].risk) + 0.3 * each[0])[2].path


def later_shot(situation: Situation) -> float:
    """The best that the ship's weapons would do in the phases still to come."""
    phase, me = situation.world.time.impulse + 1, situation.me
    frames = play_out(situation, me, situation.enemies, _move_later(situation), phase, moved=False)
    return max((situation.plot.exchange(me, f.flight, enemy)[0] for f in frames for enemy in f.enemies), default=0.0)


def best_plan(situation: Situation) -> Allocation:
    """Each of several speeds, played out against each speed that the enemy is likely to choose."""
    if situation.mission.task != "fight" or not situation.enemies:
        return engineer.plan(situation)
    ship, usual = situation.ship, engineer.choose_speed(situation)
    stride, top = max(1, usual // 4), min(engineer.TOP_SPEED, movement_points(ship, ship.power))
    speeds = sorted({max(0, min(top, usual + stride * change)) for change in (-2, -1, 0, 1, 2)})
    return max((_plan_at(situation, speed) for speed in speeds), key=lambda each: each[0])[1]


def _plan_at(situation: Situation, speed: int) -> tuple[float, Allocation]:
    usual = list(engineer.prospects(situation, speed))
    me = _with_plan(situation, speed, engineer.allocate(situation, speed, usual))
    turns = []
    for guess, enemies in enumerate(_enemy_speeds(situation)):
        later = [enemy.ship.points + guess % 2 > speed for enemy in enemies]
        turns.append(list(play_out(situation, me, enemies, later, 1, moved=False)))
    outlook = [_as_played(situation, prospect, n, turns) for n, prospect in enumerate(usual)]
    plan = engineer.allocate(situation, speed, outlook)
    me = _with_plan(situation, speed, plan)
    return sum(worth(situation, me, frames) for frames in turns), plan


def _with_plan(situation: Situation, speed: int, plan: Allocation) -> Contact:
    return situation.plot.own(replace(situation.ship, points=speed, secrets=Secrets(plan)), situation.world.now)


def _enemy_speeds(situation: Situation) -> Iterator[list[Contact]]:
    """The enemies at their usual speed, and at last turn's."""
    ships = [enemy.ship for enemy in situation.enemies]
    for again in (False, True):
        usual = (engineer.usual_speed(ship, engineer.CRUISING) for ship in ships)
        speeds = (
            min(ship.points_last_turn, engineer.usual_speed(ship, engineer.DASHING))
            if again and ship.points_last_turn
            else speed
            for ship, speed in zip(ships, usual, strict=True)
        )
        yield [situation.contact(replace(ship, points=speed)) for ship, speed in zip(ships, speeds, strict=True)]


def _as_played(situation: Situation, usual: engineer.Prospect, n: int, turns: list[list[Frame]]) -> engineer.Prospect:
    """Where one enemy lay in the imagined turns, the closest phases counting most."""
    sides, ranges = dict.fromkeys(SHIELD_NUMBERS, 0.0), []
    for frames in turns:
        gaps = [situation.book.range(frame.flight.place, frame.enemies[n].flight.place) for frame in frames]
        ranges.append(max(1, min(gaps)))
        for (flight, enemies), gap in zip(frames, gaps, strict=True):
            for shield in (shields := shields_towards(flight, enemies[n].flight.hex)):
                sides[shield] += 1 / len(shields) / (3 + gap) ** 2
    total = sum(sides.values())
    mixed = [_TRUST * sides[k] / total + (1 - _TRUST) * usual.sides[k - 1] for k in SHIELD_NUMBERS]
    return engineer.Prospect(usual.enemy, min(ranges), mixed)
