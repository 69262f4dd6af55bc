"""A battle's tables and options, read once into the shapes that the rules look things up in."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple, TypeVar

from desktop.errors import Refusal
from desktop.rules.common.fates import Scoring
from desktop.rules.dogfight.world import ALL_OUT
from desktop.scenario.scenario import Setup
from desktop.scenario.tables import Table, read_span
from ship_sheets.craft import LARGEST_CODE, Craft
from ship_sheets.dice_code import DiceCode

K = TypeVar("K")
T = TypeVar("T")

# Every switch is off unless a scenario lists it, so one that undoes a default is named for the undoing.
OPTIONS = {
    "altitude": "Altitude",
    "round range up": "Round slant ranges up",
    "rolled initiative": "Roll Perception for initiative",
    "points on hull": "Character Points may add to hull rolls",
    "old level difficulty": "A change of speed uses the old level's difficulty",
    "free pursuers": "An overshoot does not make pursuers fly past",
    "steady gunners": "A full dodge costs the gunners nothing",
    "narrow guns": "Fixed guns cover a narrow arc",
}

FAILURES = ("slight slip", "slip", "spin", "collision")
RESULTS = ("shields blown", "light", "heavy", "severe", "destroyed")
# What each cell of the damage table does, and how much of it.
EFFECTS = {
    "Maneuver -1D": ("maneuver", 1),
    "Maneuver -2D": ("maneuver", 2),
    "Shields -1D": ("shields", 1),
    "Shields -2D": ("shields", 2),
    "A lost move": ("moves", 1),
    "Two lost moves": ("moves", 2),
    "A weapon disabled": ("disabled", 1),
    "A weapon destroyed": ("destroyed", 1),
    "A weapon type in one arc disabled": ("disabled", 2),
    "A weapon type in one arc destroyed": ("destroyed", 2),
    "Hyperdrive slowed": ("hyperdrive", 1),
    "Hyperdrive damaged": ("hyperdrive", 2),
    "Hyperdrives out": ("hyperdrive", 3),
    "Adrift": ("adrift", 1),
    "All weapons off": ("weapons", 1),
    "Explodes in 1D rounds unless shut down": ("explodes", 1),
    "Breaks up in 1D rounds": ("breaks up", 1),
    "Destroyed": ("lost", 1),
}
FACES = range(1, 7)


class Level(NamedTuple):
    name: str
    difficulty: int
    moves: Fraction


class Turn(NamedTuple):
    move: int
    difficulty: int


class Failure(NamedTuple):
    result: str
    # How much of the move is flown.
    share: float
    dice_now: int
    dice_next: int
    collision_dice: int


class Rulebook:
    @staticmethod
    def of(setup: Setup) -> "Rulebook":
        return setup.derived(Rulebook)

    def __init__(self, setup: Setup) -> None:
        self._tables = setup.tables
        self.scenario, self.map = setup.scenario, setup.scenario.map
        options = setup.scenario.options
        self.altitude = "altitude" in options
        self.round_up = "round range up" in options
        self.rolled_initiative = "rolled initiative" in options
        self.points_on_hull = "points on hull" in options
        self.old_level_difficulty = "old level difficulty" in options
        self.pursuers_fly_past = "free pursuers" not in options
        self.dodge_shakes_gunners = "steady gunners" not in options
        self.narrow_guns = "narrow guns" in options
        self.routes = {unit.id: unit.waypoints for _, unit in setup.scenario.placements()}

        self.levels = self._read("speed-levels", _levels)
        self.chart = self._read("turn-chart", _turn_chart)
        self.angles = sorted(self.chart[0])
        self.jumps = self._spans("speed-changes", range(2, ALL_OUT + 1), int)
        self.density = self._spans("terrain", range(5), int)
        self.terrain = self._named("terrain-kinds", ("asteroids", "nebula"), lambda a, b: (int(a), int(b)))
        self.failures = self._spans("movement-failures", range(1, 1000), _failure)
        self.drift = self._spans("drift", FACES, _drift)
        self.collision_damage = self._read("collisions", _collisions)
        self.collision_angles = self._named("collision-angles", ("head-on", "side", "from behind", "glancing"), _dice)
        self.ranges = self._spans("ranges", range(1, 26), int)
        self.range_bands = self._named("range-bands", ("short", "medium", "long"), lambda a, b: (int(a), int(b)))
        self.shield_difficulty = self._spans("shields", range(1, 5), int)
        self.missiles = self._spans("missiles", range(1000), int)
        self.scales = self._named("scales", ("starfighter", "capital"), _dice)
        self.mines = self._named("mines", ("small", "large"), lambda code: DiceCode(_dice(code)))
        self.damage_floors = self._read("damage-bands", _damage_floors)
        self.effects = self._spans("damage-results", FACES, _effects)
        self.top_speeds = self._spans("lost-moves", range(1, 5), self._level_named)
        shares = self._read("victory-shares", lambda table: {result: int(share) for result, share in table.rows})
        levels = self._read("victory-levels", lambda table: sorted((int(n), name) for n, name in table.rows))
        self.scoring = Scoring(shares, tuple(reversed(levels)))

    def full_distance(self, craft: Craft, speed: int) -> int:
        moves = self.levels[speed].moves
        return -(-(craft.space or 0) * moves.numerator // moves.denominator)

    def distances(self, craft: Craft, speed: int) -> range:
        """From half of the level's distance to all of it."""
        full = self.full_distance(craft, speed)
        return range((full + 1) // 2, full + 1)

    def turn(self, radius: int, angle: int) -> Turn:
        """An angle between two columns is as hard as the larger, and takes its share of that column's move."""
        if not angle:
            return Turn(0, 0)
        column = self.angles[min(bisect_left(self.angles, abs(angle)), len(self.angles) - 1)]
        move, difficulty = self.chart[radius][column]
        return Turn(-(-move * abs(angle) // column), difficulty)

    def failure(self, missed_by: int) -> Failure:
        return self.failures[min(missed_by, 999)]

    @property
    def spin(self) -> Failure:
        return next((each for each in self.failures.values() if each.result == "spin"), Failure("spin", 0.25, 0, 0, 0))

    def _level_named(self, name: str) -> int:
        names = [level.name for level in self.levels]
        return 0 if name == "adrift" else names.index(_one_of(name, names))

    def _spans(self, table_id: str, needed: range, read: Callable[..., T]) -> dict[int, T]:
        def rows(table: Table) -> dict[int, T]:
            parsed = [(read_span(span), read(*cells)) for span, *cells in table.rows]
            return {n: value for span, value in parsed for n in needed if n in span}

        return self._read(table_id, lambda table: _covering(rows(table), needed))

    def _named(self, table_id: str, needed: Iterable[str], read: Callable[..., T]) -> dict[str, T]:
        return self._read(table_id, lambda table: _covering({row[0]: read(*row[1:]) for row in table.rows}, needed))

    def _read(self, table_id: str, read: Callable[[Table], T]) -> T:
        if table_id not in self._tables:
            raise Refusal(f"The rule table “{table_id}” is missing.")
        try:
            return read(self._tables[table_id])
        except TypeError as error:
            raise Refusal(f"The rule table “{table_id}” has the wrong number of columns.") from error
        except (ValueError, LookupError, ArithmeticError) as error:
            raise Refusal(f"The rule table “{table_id}” cannot be read: {error}") from error


def _covering(rows: dict[K, T], needed: Iterable[K]) -> dict[K, T]:
    for key in needed:
        if key not in rows:
            raise ValueError(f"it has no row for {key}")
    return rows


def _one_of(text: str, known: Iterable[str]) -> str:
    if text not in known:
        raise ValueError(f"“{text}” is not one of: {', '.join(known)}")
    return text


def _dice(text: str) -> int:
    """Whole dice with a sign, such as `-3D`."""
    if abs(dice := int(text.upper().removesuffix("D"))) > LARGEST_CODE.dice:
        raise ValueError(f"{text} is over {LARGEST_CODE.dice} dice")
    return dice


def _levels(table: Table) -> list[Level]:
    levels = [Level(name, int(difficulty), Fraction(moves)) for name, difficulty, moves in table.rows]
    if len(levels) != ALL_OUT + 1 or not all(0 <= level.moves <= 10 for level in levels):
        raise ValueError("it needs five levels, each of 0 to 10 moves")
    return levels


def _collisions(table: Table) -> dict[int, int]:
    return _covering({speed: _dice(code) for speed, (_, code) in enumerate(table.rows)}, range(ALL_OUT + 1))


def _turn_chart(table: Table) -> Mapping[int, Mapping[int, Turn]]:
    angles = [int(heading.partition("°")[0]) for heading in table.columns[1::2]]
    chart = {
        int(row[0]): {a: Turn(int(m), int(d)) for a, m, d in zip(angles, row[1::2], row[2::2], strict=True)}
        for row in table.rows
    }
    if not angles or min(angles) < 1 or any(turn.move < 0 for row in chart.values() for turn in row.values()):
        raise ValueError("it needs angles above 0, and moves of 0 or more")
    return _covering(chart, range(max(1, len(chart))))


def _failure(result: str, share: str, now: str, later: str, collision: str) -> Failure:
    if not 0 <= (part := float(Fraction(share))) <= 1:
        raise ValueError(f"a ship cannot fly {share} of its move")
    return Failure(_one_of(result, FAILURES), part, abs(_dice(now)), abs(_dice(later)), _dice(collision or "0"))


def _drift(turn: str) -> int:
    degrees, _, way = turn.partition("° ")
    return 0 if turn == "straight" else int(degrees) * (1 if _one_of(way, ("left", "right")) == "right" else -1)


def _damage_floors(table: Table) -> list[int]:
    floors = [read_span(margin).start for margin, _ in table.rows]
    if tuple(result for _, result in table.rows) != RESULTS or floors != sorted(floors):
        raise ValueError(f"its rows must rise through {', '.join(RESULTS)}")
    return floors


def _effects(light: str, heavy: str, severe: str) -> dict[str, tuple[str, int]]:
    cells = {"light": light, "heavy": heavy, "severe": severe}
    return {level: EFFECTS[_one_of(cell, EFFECTS)] for level, cell in cells.items()}
