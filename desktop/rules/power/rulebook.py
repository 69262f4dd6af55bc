"""A battle's tables and options, read once into the shapes that the rules look things up in."""

from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from typing import Generic, NamedTuple, TypeVar, cast

from desktop.errors import Refusal
from desktop.rules.common.fates import Scoring
from desktop.rules.common.hex_space import ALTITUDE_OPTIONS, mine_zone
from desktop.rules.power.world import DIE, Flight, Location, Manoeuvre, Ship, World
from desktop.scenario.battlefield import HexField
from desktop.scenario.maps import Edge, Mine
from desktop.scenario.scenario import GRADES, Setup
from desktop.scenario.table_cells import DASH
from desktop.scenario.tables import Table, read_span
from desktop.space.altitude import Place
from desktop.space.hexes import Hex
from desktop.space.sight import Body, blocker

T = TypeVar("T")
Rows = Mapping[str, tuple[str, ...]]

OPTIONS = {"no altitude": "No altitude: every ship keeps to level 0", **ALTITUDE_OPTIONS}


class Chart(NamedTuple):
    """A firing chart: the number to hit at each range, from 0."""

    numbers: tuple[int, ...]

    @property
    def reach(self) -> int:
        return len(self.numbers) - 1

    def to_hit(self, distance: int) -> int:
        """0 beyond its reach."""
        return self.numbers[distance] if distance < len(self.numbers) else 0

    def needed(self, distance: int, modifier: int) -> int:
        """The number with its modifiers. None of them stretches the chart's reach."""
        return (number := self.to_hit(distance)) and max(0, min(DIE, number + modifier))


class Effect(NamedTuple):
    superstructure_percent: int
    crew_percent: int


class Danger(NamedTuple):
    strikes_on: int
    damage: int


class Skill(NamedTuple):
    sensors_and_repairs: int
    to_hit: int


class Spans(Generic[T]):
    """A table whose rows each cover a span of numbers. The last also stands for all above it."""

    def __init__(self, rows: Rows, read: Callable[..., T]) -> None:
        self._rows = [(read_span(span).stop, read(*map(int, row))) for span, row in rows.items()]

    def __getitem__(self, number: int) -> T:
        return next((value for stop, value in self._rows if number < stop), self._rows[-1][1])


class Rulebook:
    """The tables by themselves, as the shipyard needs them."""

    def __init__(self, tables: Mapping[str, Table]) -> None:
        self._tables = tables
        self.charts = self._read("firing_charts", lambda rows: {name: _chart(row) for name, row in rows.items()})
        # By the face of the die, and then by shield less one.
        self.locations = self._read(
            "locations", lambda rows: {n: cast(tuple[Location, ...], rows[str(n)]) for n in range(1, DIE + 1)}
        )
        self.effects = self._named("effects", Effect)
        self.casualties = self._read("casualties", lambda rows: Spans(rows, int))
        self.repairs = self._read("repairs", lambda rows: Spans(rows, int))
        self.explosions = self._read("explosions", lambda rows: Spans(rows, int))
        self.asteroids = self._read("asteroids", lambda rows: Spans(rows, Danger))
        self.mines = self._named("mines", Danger)
        self.figures = self._named("figures", int) | self._named("altitude", int)
        crews = self._named("crews", Skill)
        self.skills = {skill: crews[grade] for skill, grade in GRADES.items()}
        levels = self._read("victory-levels", lambda rows: [(int(least), row[0]) for least, row in rows.items()])
        self.scoring = Scoring(self._named("victory-shares", int), tuple(sorted(levels, reverse=True)))

    def _named(self, table_id: str, read: Callable[..., T]) -> dict[str, T]:
        return self._read(table_id, lambda rows: {name: read(*map(int, row)) for name, row in rows.items()})

    def _read(self, table_id: str, read: Callable[[Rows], T]) -> T:
        try:
            return read(self._tables[table_id].by_row())
        except (ValueError, LookupError, TypeError) as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else error
            raise Refusal(f"The table “{table_id}” cannot be read: {cause}.") from None


class BattleBook(Rulebook):
    """The tables, with one scenario's map and options."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup.tables)
        self.scenario = scenario = setup.scenario
        self.map = HexField(scenario.map)
        self.altitude = "no altitude" not in scenario.options
        self.highest = self.figures["highest level"] * self.altitude
        self.slanted_moves = self.altitude and "slanted moves" in scenario.options
        self.round_up = "round range up" in scenario.options
        self.painted = {area.kind for area in scenario.map.areas} & {"asteroids", "nebula"}
        self.teams = {side.name: side.team for side in scenario.sides}
        self.goal_zones = sorted({goal.zone for side in scenario.sides for goal in side.goals if goal.zone})
        self.routes = {unit.id: tuple(map(scenario.map.place, unit.waypoints)) for _, unit in scenario.placements()}
        # The legal steps that `movement` has worked out, by side.
        self.known_steps: dict[tuple[str, Flight], dict[Manoeuvre, Flight]] = {}
        self.survey = lru_cache(maxsize=4096)(self._survey)

    @classmethod
    def of(cls, setup: Setup) -> "BattleBook":
        return setup.derived(cls)

    def range(self, start: Place, end: Place) -> int:
        return start.range_to(end, self.round_up)

    def blocker(self, start: Place, end: Place) -> Body | None:
        return blocker(start, end, self.map.bodies) if self.map.bodies else None

    def _survey(self, hex: Hex) -> tuple[Edge | None, bool]:
        """The edge that a hex lies beyond, and whether a body fills it at any level."""
        return self.map.edge_crossed(hex), any(self.map.body_at(Place(hex, b.place.level)) for b in self.map.bodies)

    def last_on_map(self, flight: Flight) -> Place:
        """Where a ship is. One that has flown off the map counts as in the hex on it that is most nearly astern."""
        if not self.map.edge_crossed(flight.hex):
            return flight.place
        astern = (flight.hex.neighbour(flight.facing + turn) for turn in (3, 2, 4))
        return Place(next((hex for hex in astern if not self.map.edge_crossed(hex)), flight.hex), flight.level)

    def hostile(self, one: Ship, other: Ship) -> bool:
        return self.teams[one.side] != self.teams[other.side]

    def enemies(self, world: World, ship: Ship) -> list[Ship]:
        team = self.teams[ship.side]
        return [other for other in world.active() if self.teams[other.side] != team]

    @cached_property
    def mine_zones(self) -> dict[Place, list[Mine]]:
        """The mines whose zone each place is in."""
        zones: dict[Place, list[Mine]] = {}
        for mine in self.scenario.map.mines:
            for place in mine_zone(self.scenario.map.place(mine.at)):
                zones.setdefault(place, []).append(mine)
        return zones


def _chart(last_ranges: tuple[str, ...]) -> Chart:
    """
    >>> _chart(("1", "-", "3")).numbers
    (10, 10, 8, 8)
    """
    numbers: list[int] = []
    for number, last in zip(range(DIE, 0, -1), last_ranges, strict=False):
        if last != DASH:
            numbers += [number] * (int(last) + 1 - len(numbers))
    return Chart(tuple(numbers))
