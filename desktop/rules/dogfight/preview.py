"""What a move or a shot would come to, for the window and the captains. Nothing here rolls a die."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from desktop.battle.copying import replace
from desktop.dice import odds
from desktop.rules.dogfight import crew, damage, gunnery, movement, terrain
from desktop.rules.dogfight.gunnery import Solution
from desktop.rules.dogfight.orders import Move, Shot
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Part, Path, Ship, World
from desktop.space.grid import Point
from desktop.space.plane import Pose, direction, travel
from ship_sheets.craft import Gun
from ship_sheets.dice_code import DiceCode

MADE, SHORT, MISS = "made", "less change of speed", "miss"
# A point of difficulty, or a unit of straight after a turn, weighs as much as ending this far from the pointer.
# So of two paths that end close together, the easier and smoother is taken.
_EASE = 0.04
# A drag may also take these angles, which are off the chart, if that ends so much nearer to the pointer.
_BETWEEN, _SNAP = (5, 10, 15, 20, 25, 30, 35, 75, 105, 135, 150, 165), 0.6


@dataclass(frozen=True)
class MovePreview:
    move: Move
    # Why the referee would refuse it now.
    refusal: str | None
    end: Pose
    parts: tuple[Part, ...]
    difficulty: int
    free: bool
    code: DiceCode
    # Of flying it as ordered, before any Character Points.
    chance: Fraction
    # The chance of that and of each way of failing. A collision is a spin if there is nothing to hit.
    outcomes: Mapping[str, Fraction]
    # What it would meet, such as “crashes into the moon”.
    hazards: tuple[str, ...]


@dataclass(frozen=True)
class ShotPreview:
    # Why the referee would refuse it now.
    refusal: str | None
    # None if the target is out of range, and then there are no chances either.
    solution: Solution | None
    hit: Fraction = Fraction(0)
    # None if the target cannot make a reaction dodge.
    hit_if_dodged: Fraction | None = None
    # The chance of each result if it hits, from no damage up, allowing for the damage that the target has.
    on_a_hit: tuple[tuple[str, Fraction], ...] = ()

    @property
    def outcomes(self) -> list[tuple[str, Fraction]]:
        """A miss and each result, which add up to one."""
        return self._given(self.hit)

    @property
    def outcomes_if_dodged(self) -> list[tuple[str, Fraction]]:
        return [] if self.hit_if_dodged is None else self._given(self.hit_if_dodged)

    def _given(self, hit: Fraction) -> list[tuple[str, Fraction]]:
        return [(MISS, 1 - hit), *((result, hit * chance) for result, chance in self.on_a_hit)]


class Prospect(NamedTuple):
    target: str
    range: int
    hit: Fraction
    # None if the target cannot make a reaction dodge.
    hit_if_dodged: Fraction | None


def move_towards(
    book: Rulebook,
    ship: Ship,
    point: Point,
    speed: int,
    climb: int = 0,
    angle: int | None = None,
    between: bool = False,
    hardest: float = float("inf"),
) -> Move:
    """The move on the chart that ends nearest to a point.

    `angle` pins the turn, to any whole number of degrees. `between` lets in other angles where the chart leaves a gap.
    `hardest` is the most that the turn may add to the difficulty.
    """
    (x, y), dx, dy = direction(ship.pose.heading), point[0] - ship.pose.x, point[1] - ship.pose.y
    # The point as seen from a ship at the origin that heads straight up.
    right, down = dy * x - dx * y, -(dx * x + dy * y)
    climb, least, most = level_distances(book, ship, speed, climb)
    angles = angles_offered(book) if between else both_ways(book.angles)
    if angle is not None:
        angles = (min(max(angle, -book.angles[-1]), book.angles[-1]),)
    best, found = float("inf"), (least, 0, 0)
    for turn, radius, cost, difficulty, end_x, end_y, ahead_x, ahead_y in turn_ends(book, angles, most):
        miss = _EASE * difficulty + _SNAP * (turn != 0 and abs(turn) not in book.angles)
        # A turn away from the pointer never ends nearer than its mirror image does.
        if miss < best and (difficulty <= hardest or not turn) and (turn * right >= 0 or angle is not None):
            off_x, off_y = right - end_x, down - end_y
            straight = min(max(round(off_x * ahead_x + off_y * ahead_y), least - cost, 0), most - cost)
            miss += abs(complex(off_x - straight * ahead_x, off_y - straight * ahead_y)) + _EASE * straight * bool(turn)
            if miss < best:
                best, found = miss, (cost + straight, turn, radius)
    return Move(ship.id, speed, Path(found[0] + abs(climb), found[1], found[2], climb))


def level_distances(book: Rulebook, ship: Ship, speed: int, climb: int) -> tuple[int, int, int]:
    """As much of a climb as can be made, and the least and the most that it leaves to fly."""
    allowed = movement.distances(book, ship, speed)
    climb = min(max(climb, -(allowed[-1] // 2)), allowed[-1] // 2)
    return climb, max(allowed[0], 2 * abs(climb)) - abs(climb), allowed[-1] - abs(climb)


def both_ways(angles: Iterable[int]) -> tuple[int, ...]:
    return 0, *(way * angle for angle in angles for way in (1, -1))


def angles_offered(book: Rulebook) -> tuple[int, ...]:
    """The chart's, and some between them."""
    return both_ways(sorted({*book.angles, *(angle for angle in _BETWEEN if angle < book.angles[-1])}))


def hardest_turn(book: Rulebook, world: World, ship: Ship, speed: int) -> float:
    """The most that a turn may add in clear space: anything, unless the move has to be free."""
    if movement.may_roll(book, world, ship):
        return float("inf")
    return movement.free_limit(ship) - movement.total(movement.speed_parts(book, ship.speed, speed))


def chart_turns(book: Rulebook) -> list[tuple[int, int]]:
    """Straight on, and every angle and radius of the chart, to either side."""
    return [(0, 0), *((way * angle, radius) for angle in book.angles for radius in book.chart for way in (1, -1))]


@lru_cache(maxsize=32)
def turn_ends(
    book: Rulebook, angles: tuple[int, ...], most: int
) -> list[tuple[int, int, int, int, float, float, float, float]]:
    """Of the turns that take no more than so much of a move."""
    turns = ((angle, radius) for angle in angles for radius in (book.chart if angle else [0]))
    ends = ((angle, r, travel(Pose(0, 0), r, angle, 0)) for angle, r in turns if book.turn(r, angle).move <= most)
    return [(angle, radius, *book.turn(radius, angle), end.x, end.y, *direction(angle)) for angle, radius, end in ends]


def preview_move(book: Rulebook, world: World, move: Move) -> MovePreview:
    """For any speed level and any turn on the chart, legal now or not."""
    ship = world.ships[move.unit]
    parts, code = movement.difficulty_parts(book, ship, move), crew.piloting(ship)
    difficulty = movement.total(parts)
    free = movement.is_free(ship, move.speed, difficulty)
    extra = difficulty - movement.total(movement.speed_parts(book, ship.speed, move.speed))
    overshoot = move.overshoot is not None
    outcomes = {MADE: Fraction(1)} if free else move_outcomes(book, code, ship.speed, move.speed, extra, overshoot)
    end = movement.pose_along(book, ship.pose, move.path)
    hazards = _hazards(book, world, ship, move.path, end)
    end = terrain.on_the_map(book, end._replace(heading=end.heading + (move.overshoot or 0)).rounded())
    refusal = movement.move_refusal(book, world, ship, move)
    return MovePreview(move, refusal, end, parts, difficulty, free, code, outcomes[MADE], outcomes, hazards)


@lru_cache(maxsize=4096)
def move_outcomes(
    book: Rulebook, code: DiceCode, start: int, speed: int, extra: int, overshoot: bool
) -> Mapping[str, Fraction]:
    """Every total that falls short is put through the referee's own ruling, with and without a wild 1."""
    difficulty = movement.total(movement.speed_parts(book, start, speed)) + extra
    chances = {MADE: odds.at_least(code, difficulty)}
    for total in reversed(range(difficulty)):
        exactly = odds.at_least(code, total) - odds.at_least(code, total + 1)
        with_mishap = odds.mishap_below(code, total + 1) - odds.mishap_below(code, total)
        for mishap, chance in ((False, exactly - with_mishap), (True, with_mishap)):
            if chance:
                landing = movement.landing(book, start, speed, extra, overshoot, total, mishap)
                name = "collision" if landing.rammed else landing.failure.result if landing.failure else SHORT
                chances[name] = chances.get(name, 0) + chance
    return chances


def _hazards(book: Rulebook, world: World, ship: Ship, path: Path, end: Pose) -> tuple[str, ...]:
    hazards = []
    if (book.map.bodies or book.map.mines) and path.distance:
        trail = [terrain.on_the_map(book, pose) for pose in movement.trail(book, ship.pose, path)]
        if crash := terrain.body_near(book, trail):
            return (f"crashes into {crash[1].label}",)
        hazards += [f"sets off a {mine.size} mine" for mine in terrain.mines_along(book, trail, world.spent_mines)]
    if edge := terrain.exit_taken(book, ship.side, end):
        hazards.append(f"leaves the battle by the {edge} edge")
    elif terrain.edges_crossed(book, end):
        hazards.append("is held at the edge")
    return tuple(hazards)


def preview_shot(book: Rulebook, world: World, shot: Shot) -> ShotPreview:
    """For any gun and target, legal now or not. For a shot from a ghost, pass `world.with_ship(...)`."""
    ship, target = world.ships[shot.unit], world.ships[shot.target]
    gun, refusal = ship.craft.guns[shot.gun], gunnery.shot_refusal(book, world, shot)
    if (solution := gunnery.solve(book, ship, gun, gunnery.gunner_for(book, world, shot), target)) is None:
        return ShotPreview(refusal, None)
    results: dict[str, Fraction] = {}
    for band, chance in enumerate(damage_chances(book, solution, gun, target)):
        result = damage.result_of(target, band, gun.weapon.type == "ion")
        results[result] = results.get(result, 0) + chance
    dodged = gunnery.hit_chance_if_dodged(book, solution, gun, target) if gunnery.can_react(target) else None
    return ShotPreview(refusal, solution, gunnery.hit_chance(solution), dodged, tuple(results.items()))


def shots_from(book: Rulebook, world: World, ship: Ship, pose: Pose) -> list[Prospect]:
    """The best chance of hitting each enemy that a gun would bear on, the likeliest first."""
    guns = {(gun.weapon, gun.arcs): gun for gun in ship.craft.guns.values() if not ship.condition.gun_fault(gun)}
    prospects, moved, gunner = [], replace(ship, pose=pose), crew.best_gunner(ship)
    for enemy in world.enemies(book.scenario, ship.side):
        bearing = (gun for gun in guns.values() if not gunnery.line_refusal(book, pose, gun, enemy))
        if solutions := [(each, gun) for gun in bearing if (each := gunnery.solve(book, moved, gun, gunner, enemy))]:
            best, gun = max(solutions, key=lambda each: gunnery.hit_chance(each[0]))
            dodged = gunnery.hit_chance_if_dodged(book, best, gun, enemy) if gunnery.can_react(enemy) else None
            prospects.append(Prospect(enemy.id, best.range, gunnery.hit_chance(best), dodged))
    return sorted(prospects, key=lambda prospect: -prospect.hit)


def may_fire_after(world: World, flight: MovePreview) -> bool:
    """Whether anybody aboard would have an action left in the round, once the move is made."""
    ship = world.ships[flight.move.unit]
    return any(
        crew.actions(ship, n) > world.action
        or (crew.is_free(ship, n, world.action) and (n != ship.pilot or flight.free))
        for n in range(len(ship.craft.characters))
    )


def hit_past_dodge(book: Rulebook, world: World, shot: Shot, dodge: int, points: int) -> Fraction:
    """The chance that a shot which has been fired beats a reaction dodge, with points still to be added to that."""
    ship, target = world.ships[shot.unit], world.ships[shot.target]
    gun = ship.craft.guns[shot.gun]
    solution = gunnery.solve(book, ship, gun, gunnery.gunner_for(book, world, shot), target)
    return gunnery.hit_chance_past(book, solution, gun, target, dodge, points) if solution else Fraction(0)


def damage_chances(book: Rulebook, solution: Solution, gun: Gun, target: Ship) -> list[Fraction]:
    """The chance of each band, from no damage up, if the shot hits."""
    ion = gun.weapon.type == "ion"
    hulls = (gunnery.resistance(book, target, gun.scale, None if ion else arc) for arc in solution.arcs)
    by_arc = [odds.bands(solution.damage, hull, book.damage_floors) for hull in hulls]
    return [sum(chances, Fraction(0)) / len(by_arc) for chances in zip(*by_arc, strict=True)]
