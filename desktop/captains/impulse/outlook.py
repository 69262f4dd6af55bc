"""How a captain judges each place that it might fly to, against an enemy taken to fly straight."""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

from desktop.captains.impulse.estimates import MISSILE_RANGE, leak, points_to_kill, stand_off_range, wave_at
from desktop.captains.impulse.firepower import CLOSE_RANGE, firepower, loaded
from desktop.captains.impulse.places import refuge
from desktop.captains.impulse.tracks import (
    FROM_BOW,
    FROM_THEIR_BOW,
    OFF_BOW,
    OVERHEAD,
    STRUCK,
    Lookup,
    geometry,
    place_of,
    sight,
    spot_of,
)
from desktop.rules.impulse.gunnery import rounds_left
from desktop.rules.impulse.movement import Helm, move_rank, moves_at, next_move
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import IMPULSES, Flight, Ship, World
from desktop.space.altitude import Place

STEPS_AHEAD = 5
# Where a unit that must survive likes the enemy: out of effective range, but not so far that it has disengaged.
SAFE_RANGE = 28
# An enemy that this much damage would destroy is not one to be next to when it explodes.
DOOMED = 50
# How much the enemy's volley is minded, against the unit's own.
CAUTION = 0.45

# How good a spot and a facing would be at one of the unit's coming moves. A full close volley is worth about 1.
Outlook = Callable[[int, int, int], float]


def bearable(ship: Ship) -> float:
    """The damage that a unit minds as much as it likes landing a full volley."""
    return max(1.0, (ship.sheet.interior + ship.shields_up[0]) / 5)


def outlook(helm: Helm, world: World, ship: Ship, enemy: Ship, keep_clear: bool) -> Outlook:
    book, times = helm.book, [world.now]
    while len(times) < STEPS_AHEAD:
        times.append(next_move(ship, times[-1]) or times[-1])
    fight = _in_the_fight(book, world, ship, enemy, _enemy_spots(book, world, ship, enemy, times), keep_clear)
    missiles, risks = _from_missiles(book, world, ship, times), terrain_risks(helm, ship)
    if missiles is None and risks is None:
        return fight

    def worth(spot: int, facing: int, step: int) -> float:
        harm = (missiles(spot, facing, step) if missiles else 0.0) + (0.0 if risks is None else risks[spot])
        return fight(spot, facing, step) - harm

    return worth


def terrain_risks(helm: Helm, ship: Ship) -> Lookup[int, float] | None:
    minded = bearable(ship)
    return Lookup(lambda spot: helm.risk(Flight(*place_of(spot), 0)) / minded) if helm.dangerous else None


def still_to_move(book: Rulebook, now: int, ship: Ship, enemy: Ship) -> bool:
    """Whether the enemy moves on this impulse, and is no earlier in the order than the unit."""
    return enemy.active and moves_at(enemy, now) and move_rank(book, enemy) >= move_rank(book, ship)


def _enemy_spots(book: Rulebook, world: World, ship: Ship, enemy: Ship, times: list[int]) -> list[int]:
    start = spot_of(enemy.flight)
    ahead = enemy.active * (
        spot_of(Place(enemy.flight.hex.neighbour(enemy.flight.heading), enemy.flight.level)) - start
    )
    spots = [start + ahead * still_to_move(book, world.now, ship, enemy)]
    for last, time in pairwise(times):
        spots.append(spots[-1] + ahead * sum([moves_at(enemy, at) for at in range(last + 1, time + 1)]))
    return spots


def _from_missiles(book: Rulebook, world: World, ship: Ship, times: list[int]) -> Outlook | None:
    """Draw away from those that the phasers cannot stop, and take them on a strong shield."""
    if not (weight := min(1.5, leak(book, world, ship) / bearable(ship))):
        return None
    first, ranges, exposed = wave_at(book, world, ship)[0], geometry(book), exposure(ship)
    missile = spot_of(first.flight)

    def harm(spot: int, facing: int, step: int) -> float:
        distance, way, _ = ranges[missile - spot]
        gap = distance - first.speed * (times[step] - times[0]) / IMPULSES
        return weight * (exposed[FROM_BOW[facing][way]] - 0.5) * min(1.0, max(0.0, 1 - gap / MISSILE_RANGE))

    return harm


def _in_the_fight(book: Rulebook, world: World, ship: Ship, enemy: Ship, spots: list[int], keep_clear: bool) -> Outlook:
    ranges, hidden, seen_on = geometry(book), sight(book), FROM_THEIR_BOW[enemy.flight.facing]
    attack, threat = firepower(book, ship, enemy, steady=True), firepower(book, enemy, ship, known=False)
    ours, theirs = loaded(book, world.now, ship), enemy.active and loaded(book, world.now, enemy, known=False)
    best, worst = attack.at(ours, CLOSE_RANGE), max(1.0, threat.at(theirs, CLOSE_RANGE))
    # A part of its guns is not worth the risk that all of them would be.
    caution = CAUTION * min(2.0, attack.at(attack.armament.all, CLOSE_RANGE) / best) if best else CAUTION
    our_arcs, their_arcs, hits, hurts = attack.armament.bearing, threat.armament.bearing, attack.mean, threat.mean
    exposed, their_exposure = exposure(ship), exposure(enemy)
    blast = enemy.design.explosion / bearable(ship) if points_to_kill(book, enemy) <= DOOMED else 0.0
    berth = _berth(book, world, ship, enemy, keep_clear, reloading=not best)

    def worth(spot: int, facing: int, step: int) -> float:
        distance, way, levels = ranges[spots[step] - spot]
        bearing, seen_from = FROM_BOW[facing][way], seen_on[way]
        in_sight = not (hidden and hidden(spot, spots[step]))
        danger = hurts[theirs & their_arcs[seen_from]][distance] / worst * exposed[bearing] if in_sight else 0.0
        if distance <= 1:
            danger += blast
        if berth:
            return berth(spot, distance, OFF_BOW[bearing] / 12, levels) - danger
        shot = hits[ours & our_arcs[bearing]][distance] / best * their_exposure[seen_from] if in_sight else 0.0
        return shot - caution * danger - 0.04 * distance - 0.03 * levels - 0.02 * OFF_BOW[bearing]

    return worth


def _berth(
    book: Rulebook, world: World, ship: Ship, enemy: Ship, keep_clear: bool, reloading: bool
) -> Callable[[int, int, float, int], float] | None:
    """For a unit that is not attacking: how it likes a spot, range, angle off the bow and gap in levels."""
    if keep_clear and (haven := refuge(book, ship, enemy)):
        return lambda spot, distance, *_: 0.01 * min(distance, SAFE_RANGE) - 0.05 * place_of(spot).hex.distance(haven)
    if keep_clear:
        return lambda _, distance, *__: -0.03 * abs(distance - SAFE_RANGE)
    if not ship.sheet.weapons:
        return lambda _, distance, *__: 0.03 * min(distance, 30)
    if stand_off := stand_off_range(book, world, ship):
        # A rack that does not bear all round needs the enemy ahead to launch.
        aims = any(book.weapon(m).missile and not m.covers(12) and rounds_left(book, ship, m) for m in ship.weapons)
        return lambda _, distance, off, levels: -0.05 * abs(distance - stand_off) - 0.03 * levels - 0.15 * off * aims
    if reloading:
        # Near enough to come round again.
        return lambda _, distance, off, levels: -0.04 * abs(distance - 6) - 0.03 * levels - 0.1 * off * (distance > 4)
    return None


def exposure(ship: Ship) -> tuple[float, ...]:
    """By bearing: from 1 behind the unit's strongest shield, up to 2 where it has none left."""
    return _exposure(ship.shields_up, ship.secrets.specific, max(ship.design.shields))


@lru_cache(maxsize=512)
def _exposure(boxes: tuple[int, ...], reinforced: tuple[int, ...], strongest: int) -> tuple[float, ...]:
    if not strongest:
        return (1.0,) * (OVERHEAD + 1)
    return tuple(max(0.5, 2 - max(boxes[s] + reinforced[s] for s in sides) / strongest) for sides in STRUCK)
