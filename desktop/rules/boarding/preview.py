"""Orders drafted for a player or a captain, and what they would come to. Nothing here rolls a die."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import dist
from typing import NamedTuple

from desktop.battle.records import Time
from desktop.rules.boarding import movement
from desktop.rules.boarding.attacks import Scene, chance_of, weapon_of
from desktop.rules.boarding.movement import SPACE, Worked, rounded, work_out
from desktop.rules.boarding.odds import Odds, harms, odds_of
from desktop.rules.boarding.orders import Move
from desktop.rules.boarding.rulebook import Book
from desktop.rules.boarding.targeting import best_attacks
from desktop.rules.boarding.world import SECOND, Attack, Fighter, Gait, Part, Phase, Stance, World
from desktop.scenario.deck_plan import BODY
from desktop.space.grid import Point
from desktop.space.plane import direction
from desktop.space.walls import along, between, gap

# Metres between the members of a squad, and the step by which a move that is refused is shortened.
INTERVAL, _BACK = 1.2, 0.4
_MOST_TRIES = 16


class AttackPreview(NamedTuple):
    # Why it cannot be made now. The rest is filled in all the same, if only the phase stands in its way.
    refusal: str | None
    parts: tuple[Part, ...] = ()
    chance: int = 0
    odds: Odds | None = None


def attack_preview(book: Book, world: World, attack: Attack) -> AttackPreview:
    scene, unit = Scene(book, world), world.units.get(attack.unit)
    refusal, weapon = scene.refusal(attack), weapon_of(book, unit, attack.weapon) if unit else None
    if weapon is None:
        return AttackPreview(refusal)
    its_phase = Time(world.time.turn, Phase.MOVER_FIRES if weapon.ranged else Phase.MELEE)
    if refusal and Scene(book, replace(world, time=its_phase)).refusal(attack):
        return AttackPreview(refusal)
    target, parts = world.units[attack.target], scene.parts(attack)
    results = harms(book.anatomy, weapon, target.trooper.body, target.trooper.armour, attack.aim)
    chance = chance_of(parts)
    return AttackPreview(refusal, parts, chance, odds_of(book.anatomy, results, chance, weapon.shots, target.left))


def best_attack(book: Book, world: World, unit: str, target: str | None = None) -> Attack | None:
    return next(iter(volley(book, world, [unit], target)), None)


def volley(book: Book, world: World, units: Iterable[str], target: str | None = None) -> tuple[Attack, ...]:
    """All who can, at one target or each at its best. In the melee phase these are blows."""
    return best_attacks(Scene(book, world), units, target)


def after_moves(book: Book, world: World, moves: Iterable[Move]) -> World:
    for move in moves:
        world = work_out(book, world, move).world
    return world


def route_to(book: Book, world: World, unit: Fighter, goal: Point, leave: bool = False) -> tuple[Point, ...] | None:
    """The quickest way at a run, to the goal or to the nearest place by it that will take a body."""
    deck, vehicle = book.deck(world), None if leave else world.vehicle(unit.riding)
    girth, pace = vehicle.width / 2 if vehicle else BODY, book.gaits["run"] / (6 * SECOND)
    tolls = book.costs["open or shut a door"] * pace, book.costs["climb"] * pace
    free = (spot for spot in around(goal, 0.5, 4) if movement.on_the_map(book, spot))
    if (end := next((spot for spot in free if not deck.obstacle_at(spot, girth)), None)) is None:
        return None
    # A locked door is forced only if the way round it is longer than the time that takes.
    direct = deck.route(unit.at, end, frozenset(), *tolls, girth, unit.riding)
    locked = direct and world.locked_doors and deck.passage(direct, girth, unit.riding).doors
    if direct and locked and any(door.id in world.locked_doors for door, _ in locked):
        other = deck.route(unit.at, end, frozenset(world.locked_doors), *tolls, girth, unit.riding)
        if other and length_of(other) <= length_of(direct) + book.costs["force a locked door"] * pace:
            return other
    return direct


def length_of(path: Sequence[Point]) -> float:
    return sum(dist(*leg) for leg in pairwise(path))


def cut(path: Sequence[Point], metres: float) -> tuple[Point, ...]:
    """The points after the start, for so many metres."""
    points: list[Point] = []
    for start, end in pairwise(path):
        if (length := dist(start, end)) > metres:
            return (*points, rounded(between(start, end, metres / length)))
        points.append(end)
        metres -= length
    return tuple(points)


def around(centre: Point, step: float, rings: int) -> Iterator[Point]:
    """A point, and then rings of points about it."""
    yield rounded(centre)
    for ring in range(1, rings + 1):
        for n in range(6 * ring):
            x, y = direction(60 * n / ring)
            yield rounded((centre[0] + x * ring * step, centre[1] + y * ring * step))


def follow(book: Book, world: World, move: Move, route: Sequence[Point], spare: int) -> tuple[Move, Worked] | None:
    """The move along as much of a route as is legal, and leaves `spare` tenths of a second."""
    unit = world.units[move.unit]
    pace = movement.speed(book, unit, move.gait, None if move.leave else world.vehicle(unit.riding))
    allowed = movement.time_left(book, unit) - spare
    if unit.riding and not move.leave:
        allowed = min(allowed, book.budget - world.driven.get(unit.riding, 0))
    metres = min(length_of(route), allowed * pace)
    metres = min(metres, _unbarred(book, world, unit, route, metres))
    for tries in range(_MOST_TRIES):
        if metres < 0.1:
            break
        worked = work_out(book, world, attempt := replace(move, path=cut(route, metres + 1e-9)))
        if (over := worked.tenths - allowed) <= 0 and not worked.refusal:
            return attempt, worked
        # Stopping short of a door or a bend may save more than the walk does, so go back by degrees.
        metres -= max(0.02, min(over * pace, max(1.0, metres / 4))) if over > 0 else _BACK * (1 + tries // 4)
    return None


def _unbarred(book: Book, world: World, unit: Fighter, route: Sequence[Point], metres: float) -> float:
    """How far a route goes before an enemy bars it."""
    near = (each for each in world.units.values() if dist(each.at, unit.at) < metres + 1 and each.active)
    foes, walked = [each.at for each in near if book.teams[each.side] != book.teams[unit.side]], 0.0
    for start, end in pairwise(route):
        length = dist(start, end)
        if shares := [s for foe in foes if gap(foe, start, end) < SPACE and (s := along(foe, start, end)) > 0]:
            return walked + min(shares) * length - 1
        walked += length
    return walked


def move_towards(
    book: Book,
    world: World,
    unit: str,
    goal: Point,
    gait: Gait | None = None,
    keep_fire: bool = True,
    stance: Stance | None = None,
    leave: bool = False,
) -> Move | None:
    """As far as the seconds allow. With no gait given: a walk if that gets as far as a run."""
    who = world.units[unit]
    if not who.able or (route := route_to(book, world, who, goal, leave)) is None:
        return None
    spare = book.costs["fire"] if keep_fire and who.guns and not who.turn.fired else 0
    gaits: tuple[Gait, ...] = (gait,) if gait else ("walk", "run")
    found = (follow(book, world, Move(unit, (), each, stance, leave=leave), route, spare) for each in gaits)
    return max((each[0] for each in found if each), key=lambda move: length_of((who.at, *move.path)), default=None)


def squad_moves(
    book: Book,
    world: World,
    units: Iterable[str],
    goal: Point,
    gait: Gait | None = None,
    keep_fire: bool = True,
    stance: Stance | None = None,
) -> tuple[Move, ...]:
    """The squad keeps its shape about the goal. Whoever's place is behind a wall from it closes up instead."""
    squad = sorted((world.units[unit] for unit in units if world.units[unit].able), key=lambda u: dist(u.at, goal))
    if not squad:
        return ()
    middle = [sum(unit.at[axis] for unit in squad) / len(squad) for axis in (0, 1)]
    deck, moves, taken = book.deck(world), [], list[Point]()
    centre = next((spot for spot in around(goal, 0.5, 4) if not deck.obstacle_at(spot)), goal)

    def suits(place: Point) -> bool:
        clear = movement.on_the_map(book, place) and all(dist(place, other) >= SPACE for other in taken)
        return clear and not deck.obstacle_at(place) and deck.sees(centre, place)

    for unit in squad:
        own = rounded((goal[0] + unit.at[0] - middle[0], goal[1] + unit.at[1] - middle[1]))
        near = [own] * (dist(own, goal) <= INTERVAL * len(squad))
        place = next(filter(suits, (*near, *around(centre, INTERVAL, 4))), centre)
        taken.append(place)
        if move := move_towards(book, world, unit.id, place, gait, keep_fire, stance):
            moves.append(move)
            world = work_out(book, world, move).world
    return tuple(moves)
