"""How a ship could bring its guns to bear with one move, for any bearing and range of its target."""

from functools import lru_cache
from typing import NamedTuple

from desktop.captains.dogfight.firepower import OVERHEAD, Battery, line_between, place_in
from desktop.dice import odds
from desktop.rules.dogfight import movement
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Path, Ship
from desktop.space.plane import Pose
from ship_sheets.dice_code import DiceCode

# Small turns are off the chart, but are what lines a ship up.
ANGLES = (20, 45, 60, 90, 120, 180)


class Flight(NamedTuple):
    """A path, with what its turn adds to the difficulty, and where it ends for a ship at the origin heading up."""

    path: Path
    turning: int
    end: Pose


@lru_cache(maxsize=512)
def flights(book: Rulebook, distance: int, climb: int, rough: bool) -> list[Flight]:
    paths = [Path(distance, climb=climb)]
    for angle in (angle for angle in ANGLES[rough:] if angle <= book.angles[-1]):
        fit = [r for r in book.chart if book.turn(r, angle).move <= distance - abs(climb)]
        # The widest turn is the easiest; a tighter one leaves some of the move to fly on the new heading.
        radii = {fit[-1], *([] if rough or angle < 45 else [fit[len(fit) // 3]])} if fit else ()
        paths += [Path(distance, way * angle, radius, climb) for radius in sorted(radii) for way in (1, -1)]
    return [
        Flight(path, book.turn(path.radius, path.angle).difficulty, movement.pose_along(book, Pose(0, 0), path))
        for path in paths
    ]


@lru_cache(maxsize=1024)
def chance_of(code: DiceCode, difficulty: int) -> float:
    return odds.probability(code, difficulty)


class Approach(NamedTuple):
    # The least difficulty of a move that ends with the guns bearing, 0 if it is free, and the range from there.
    difficulty: int
    range: int


class Approaches(dict[tuple[int, int], Approach | None]):
    """By sector and range, each worked out when it is first asked for. None where no move will do."""

    def __init__(self, moves: list[tuple[int, Pose]], bears: tuple[bool, ...], reach: int) -> None:
        self._moves, self._bears, self._reach = moves, bears, reach
        self.farthest = reach + round(max((abs(complex(end.x, end.y)) for _, end in moves), default=0))

    def __missing__(self, key: tuple[int, int]) -> Approach | None:
        sector, apart = key
        if apart > self.farthest:
            return None
        best = Approach(0, apart) if self._bears[sector] and 0 < apart <= self._reach else None
        target = place_in(sector, apart)
        for difficulty, end in self._moves if sector != OVERHEAD else ():
            if best and difficulty > best.difficulty:
                break
            line = line_between(end, target)
            if self._bears[line.out] and 0 < line.range <= self._reach and not (best and best.range <= line.range):
                best = Approach(difficulty, line.range)
        self[key] = best
        return best


def approaches(book: Rulebook, ship: Ship, battery: Battery, speed: int) -> Approaches:
    """For a ship that starts at a speed level, and changes it by one, or by two with turbos."""
    top = -1 if movement.adrift(ship) else min(speed + 1 + ship.craft.turbos, movement.top_speed(book, ship))
    levels = tuple((level, book.distances(ship.craft, level)) for level in range(max(0, speed - 1), top + 1))
    return _approaches(book, speed, levels, battery.bears, len(battery.hit) - 1)


@lru_cache(maxsize=32)
def _approaches(
    book: Rulebook, speed: int, levels: tuple[tuple[int, range], ...], bears: tuple[bool, ...], reach: int
) -> Approaches:
    moves = []
    for level, allowed in levels:
        by_speed = movement.total(movement.speed_parts(book, speed, level))
        for flight in (each for far in sorted({allowed[0], allowed[-1]}) for each in flights(book, far, 0, False)):
            difficulty = by_speed + flight.turning
            moves.append((0 if difficulty < movement.FREE_BELOW and level <= speed + 1 else difficulty, flight.end))
    return Approaches(sorted(moves), bears, reach)
