"""Manoeuvring: a narrow search over the next few steps, against an enemy taken to fly straight."""

from dataclasses import replace
from random import Random

from desktop.battle.records import Order
from desktop.captains.impulse.estimates import (
    CLOSE_RANGE,
    MISSILE_RANGE,
    Firepower,
    leak,
    points_to_kill,
    quarry,
    ready_soon,
    stand_off_range,
    straight_on,
    wave_at,
)
from desktop.captains.impulse.missions import KeepClear, Voyage, mission_of
from desktop.captains.impulse.navigator import voyage_step
from desktop.captains.impulse.places import refuge
from desktop.rules.impulse.course import can_stay_clear
from desktop.rules.impulse.gunnery import armed_modes, rounds_left
from desktop.rules.impulse.movement import Helm, breaks_down, het_refusal, move_rank, move_start, moves_at, next_move
from desktop.rules.impulse.navigation import step_towards
from desktop.rules.impulse.orders import HighEnergyTurn, Move, MoveDecision, SetErratic
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.sampling import safe_order
from desktop.rules.impulse.seekers import guided_by
from desktop.rules.impulse.standing_orders import erratic_refusal
from desktop.rules.impulse.world import IMPULSES, Flight, Manoeuvre, Ship, World
from desktop.space.hexes import Hex, sides_facing

STEPS_AHEAD = 5
LINES_KEPT = 5
# Later steps count for less, as the enemy will not really fly straight.
DISCOUNT = 0.85
# How much better a high energy turn must look before it is spent.
HET_GAIN = 1.0
# Beyond this range, finding a way through asteroids and mines matters more than the angle of attack.
APPROACH_RANGE = 10
# Where a unit that must survive likes the enemy: out of effective range, but not so far that it has disengaged.
SAFE_RANGE = 28
# An enemy that this much damage would destroy is not one to be next to when it explodes.
DOOMED = 50


class _Outlook:
    """How good each place would be at each of the unit's coming moves. A full close volley is worth about 1."""

    def __init__(self, book: Rulebook, world: World, ship: Ship, enemy: Ship, keep_clear: bool) -> None:
        self._book, self._ship, self._enemy, self._keep_clear = book, ship, enemy, keep_clear
        self._refuge = refuge(book, ship, enemy) if keep_clear else None
        self._stand_off = stand_off_range(book, world, ship)
        # A rack that does not bear all round needs the enemy ahead to launch.
        self._aims_racks = any(
            book.weapon(m).missile and not m.covers(12) and rounds_left(book, ship, m) for m in ship.weapons
        )
        self._blast = enemy.design.explosion if points_to_kill(book, enemy) <= DOOMED else 0
        # The damage that this unit minds as much as it likes landing a full volley.
        self.bearable = max(1.0, (ship.sheet.interior + ship.shields_up[0]) / 5)
        times = [world.now]
        while len(times) < STEPS_AHEAD:
            times.append(next_move(ship, times[-1]) or times[-1])
        # The enemy's move on this impulse is still to come unless it is earlier in the order.
        to_move = moves_at(enemy, world.now) and move_rank(book, enemy) >= move_rank(book, ship)
        course = straight_on(
            enemy if enemy.active else replace(enemy, speed=0), world.now - to_move, times[-1] - world.now + 1
        )
        self._enemy_at = [course[time - world.now + to_move] for time in times]
        self._attack = Firepower(book, ship, enemy, ready_soon(book, world, ship), as_armed=True)
        self._threat = Firepower(book, enemy, ship, ready_soon(book, world, enemy) if enemy.active else (), False)
        self._wave, self._wave_weight = wave_at(book, world, ship), leak(book, world, ship) / self.bearable
        self._impulses = [time - world.now for time in times]
        self._best_attack = self._attack.at(CLOSE_RANGE, None)
        self._worst_threat = max(1.0, self._threat.at(CLOSE_RANGE, None))

    def worth(self, flight: Flight, step: int) -> float:
        return self._in_the_fight(flight, step) - self._from_missiles(flight, step)

    def _from_missiles(self, flight: Flight, step: int) -> float:
        """Draw away from those that the phasers cannot stop, and take them on a strong shield."""
        if not self._wave_weight:
            return 0.0
        first = self._wave[0]
        gap = self._book.range(flight.place, first.place) - first.speed * self._impulses[step] / IMPULSES
        exposure = _exposure(self._ship, flight.hex.bearing(first.flight.hex, flight.facing))
        return min(1.5, self._wave_weight) * (exposure - 0.5) * min(1.0, max(0.0, 1 - gap / MISSILE_RANGE))

    def _in_the_fight(self, flight: Flight, step: int) -> float:
        enemy = self._enemy_at[step]
        distance = self._book.range(flight.place, enemy.place)
        bearing, seen_from = (flight.hex.bearing(enemy.hex, flight.facing), enemy.hex.bearing(flight.hex, enemy.facing))
        off_bow = min(bearing or 0, 24 - (bearing or 0)) / 12
        threat = self._threat.at(distance, seen_from) / self._worst_threat * _exposure(self._ship, bearing)
        if self._refuge:
            return 0.01 * min(distance, SAFE_RANGE) - 0.05 * flight.hex.distance(self._refuge) - threat
        if self._keep_clear:
            return -0.03 * abs(distance - SAFE_RANGE) - threat
        if not self._ship.sheet.weapons:
            return 0.03 * min(distance, 30) - threat
        climb = 0.03 * abs(flight.level - enemy.level)
        if distance <= 1:
            threat += self._blast / self.bearable
        if self._stand_off:
            return -threat - 0.05 * abs(distance - self._stand_off) - climb - 0.15 * off_bow * self._aims_racks
        if not self._best_attack:
            # While reloading, keep near enough to come round again.
            return -threat - 0.04 * abs(distance - 6) - climb - 0.1 * off_bow * (distance > 4)
        attack = self._attack.at(distance, bearing) / self._best_attack * _exposure(self._enemy, seen_from)
        return attack - 0.45 * threat - 0.04 * distance - climb - 0.25 * off_bow


def _exposure(ship: Ship, bearing: int | None) -> float:
    """From 1 behind the unit's strongest shield, up to 1.6 where it has none left."""
    strongest = max(ship.design.shields)
    if not strongest or bearing is None:
        return 1.0
    return 1.6 - 0.6 * max(ship.shields_up[side - 1] for side in sides_facing(bearing)) / strongest


def _best_step(helm: Helm, outlook: _Outlook, start: Flight, random: Random) -> tuple[float, Manoeuvre] | None:
    known: dict[tuple[Hex, int, int, int], float] = {}

    def worth_of(flight: Flight, depth: int) -> float:
        if (worth := known.get(key := (flight.hex, flight.level, flight.facing, depth))) is None:
            worth = known[key] = outlook.worth(flight, depth) - helm.risk(flight) / outlook.bearable
        return worth

    # A little noise breaks the ties that would send two like ships round each other for ever.
    lines = [
        (worth_of(after, 0) + 0.03 * random.random(), step, after)
        for step, after in helm.safe_steps(start)
        if can_stay_clear(helm, after)
    ]
    for depth in range(1, STEPS_AHEAD):
        longer: dict[Flight, tuple[float, Manoeuvre, Flight]] = {}
        for worth, first, flight in lines:
            for _, after in helm.safe_steps(flight):
                total = worth + DISCOUNT**depth * worth_of(after, depth)
                if after not in longer or total > longer[after][0]:
                    longer[after] = total, first, after
        lines = sorted(longer.values(), key=lambda line: -line[0])[:LINES_KEPT] or lines
    return max(((worth, first) for worth, first, _ in lines), key=lambda line: line[0], default=None)


def steer(book: Rulebook, world: World, decision: MoveDecision, random: Random) -> Order:
    ship = world.ships[decision.unit]
    mission = mission_of(book, world, ship)
    if isinstance(mission, Voyage) and (step := voyage_step(book, world, ship, mission)):
        return Move(ship.id, step)
    keep_clear = isinstance(mission, KeepClear)
    if (enemy := mission.enemy if isinstance(mission, KeepClear) else quarry(book, world, ship)) is None:
        return safe_order(book, world, decision)
    # Erratic manoeuvres spoil the unit's own aim too, so they are for when it cannot shoot.
    dodge = not any(armed_modes(book, ship, mount) for mount in ready_soon(book, world, ship))
    dodge = dodge and not guided_by(world, ship) and not ship.secrets.lending
    if ship.secrets.paid("erratic") and dodge != ship.secrets.wants_erratic and not erratic_refusal(world, ship):
        return SetErratic(ship.id, dodge)
    helm, start = Helm(book, world, ship), move_start(ship, world.now)
    approach = APPROACH_RANGE + (stand_off_range(book, world, ship) or 0)
    closing = ship.sheet.weapons and not keep_clear and book.range(ship.place, enemy.place) > approach
    if (
        helm.dangerous
        and not ship.flight.reverse
        and closing
        and (step := step_towards(helm, start, enemy.place, enemy.place.__eq__))
    ):
        return Move(ship.id, step)
    outlook = _Outlook(book, world, ship, enemy, keep_clear)
    best = _best_step(helm, outlook, start, random)
    may_turn_hard = ship.secrets.hets_paid and not ship.secrets.het and not het_refusal(ship, world.now)
    if may_turn_hard and not breaks_down(ship, 6):
        facings = ((start.facing + turn) % 6 for turn in (2, 3, 4))
        tried = {
            facing: _best_step(helm, outlook, start._replace(facing=facing, straight=0), random) for facing in facings
        }
        worth, facing = max(((line[0], facing) for facing, line in tried.items() if line), default=(0.0, None))
        if facing is not None and (best is None or worth > best[0] + HET_GAIN):
            return HighEnergyTurn(ship.id, facing)
    return Move(ship.id, best[1]) if best else safe_order(book, world, decision)
