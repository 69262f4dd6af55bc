"""A battle's tables and options, read once into the shapes that the rules look things up in."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeVar

from desktop.errors import Refusal
from desktop.rules.common.fates import Fate, Scoring
from desktop.rules.common.hex_space import ALTITUDE_OPTIONS, mine_zone
from desktop.rules.impulse.weapons import FAMILIES, FLIGHT_GUNS, POWERED, Chart, Missile, Weapon
from desktop.rules.impulse.world import Flight, LiveMine, Manoeuvre
from desktop.scenario.battlefield import HexField
from desktop.scenario.scenario import Setup
from desktop.scenario.tables import Table, read_span
from desktop.space.altitude import Place
from ship_sheets.design import Design, Mount
from ship_sheets.energy import read_energy
from ship_sheets.systems import WARP, System

T = TypeVar("T")

OPTIONS = {
    "altitude": "Altitude",
    **ALTITUDE_OPTIONS,
    "fire under turbos": "Lasers may fire under turbos, at +2",
    "preplotted movement": "Each turn's path is written in secret at allocation, and must be flown",
    "crippled fighters": "At small scale, a fighter on its last point is slower, has no turbos and fires at +2",
    "random damage": "At large scale, the damage to small craft is rolled",
}

# What each cell of a damage chart can strike.
CELL_SYSTEMS: dict[str, tuple[System, ...]] = {
    "Bridge": (System.BRIDGE,),
    "Flag": (System.FLAG,),
    "Aux": (System.AUXILIARY,),
    "Emer": (System.EMERGENCY,),
    "Sensor": (System.SENSOR,),
    "Scanner": (System.SCANNER,),
    "DamCon": (System.DAMAGE_CONTROL,),
    "FHull": (System.FORWARD_HULL, System.CENTRE_HULL, System.HULL),
    "AHull": (System.AFT_HULL, System.CENTRE_HULL, System.HULL),
    "Hull": (System.HULL, System.FORWARD_HULL, System.CENTRE_HULL, System.AFT_HULL),
    "LWarp": (System.LEFT_WARP,),
    "CWarp": (System.CENTRE_WARP, System.ENGINE),
    "RWarp": (System.RIGHT_WARP,),
    "AnyWarp": WARP,
    "Engine": WARP,
    "Impulse": (System.IMPULSE,),
    "Reactor": (System.REACTOR,),
    "Battery": (System.BATTERY,),
    "Trans": (System.TRANSPORTER,),
    "Tractor": (System.TRACTOR,),
    "Shuttle": (System.SHUTTLE,),
    "Lab": (System.LAB,),
    "Probe": (System.PROBE,),
    "Cargo": (System.CARGO,),
    "Control": (System.SENSOR, System.SCANNER, System.SPECIAL_SENSOR),
    "AnyWeapon": (System.SPECIAL_SENSOR,),
    "Crew": (System.CREW,),
    "LG": (System.LANDING_GEAR, System.TURBO),
    "Any": tuple(system for system in System if system is not System.EXCESS),
    "Excess": (System.EXCESS,),
}
CELL_WEAPONS: dict[str, tuple[str, ...]] = {
    "Phaser": ("phaser",),
    "Torp": ("disruptor", "photon"),
    "Drone": ("missile", "rocket", "mine"),
    "AnyWeapon": FAMILIES,
    "Weapon": FAMILIES,
    "Any": FAMILIES,
}


class Counter(NamedTuple):
    """A small craft that has no sheet."""

    damage_points: int
    # None keeps the design's own.
    speed: int | None
    weapon: str | None


class Rulebook:
    @staticmethod
    def of(setup: Setup) -> "Rulebook":
        return setup.derived(Rulebook)

    def __init__(self, setup: Setup) -> None:
        self._tables = setup.tables
        self.scenario = setup.scenario
        self.map = HexField(setup.scenario.map)
        options = setup.scenario.options
        self.altitude = "altitude" in options
        self.slanted_moves = self.altitude and "slanted moves" in options
        self.round_up = "round range up" in options
        self.fire_under_turbos = "fire under turbos" in options
        self.preplotted = "preplotted movement" in options
        self.cripples_fighters = "crippled fighters" in options
        self.rolls_damage = "random damage" in options

        self.weapons = self._read("weapons", self._weapons) | self._read("craft-weapons", self._weapons)
        self.weapons |= self._read("missiles", _missiles) | self._read("craft-missiles", _missiles)
        self.weapons |= self._read("rockets", self._rockets) | self._read("mine-racks", _mine_racks)
        self.weapons[FLIGHT_GUNS] = Weapon(
            FLIGHT_GUNS, "Lasers", "flight", chart=self._read(FLIGHT_GUNS, Chart.read_flight)
        )
        self.counters = self._read("counters", _counters)
        self.random_damage = self._read("random-damage", lambda t: {hit: (int(a), int(b)) for hit, a, b in t.rows})
        self.turn_modes = self._read("turn-modes", _turn_modes)
        self.size_classes = self._read("size-classes", lambda table: _energies(table, 3))
        self.craft_costs = self._read("craft-costs", lambda table: _energies(table, 1))
        self.small_targets = self._read("small-targets", _small_targets)
        self.feedback = self._read("photon-feedback", lambda t: {int(a): int(b) for a, b in t.rows})
        self.ship_chart = self._read("damage-chart", lambda table: _damage_chart(table, range(2, 13)))
        self.craft_chart = self._read("fighter-damage-chart", lambda table: _damage_chart(table, range(1, 7)))
        shares = self._read("victory-shares", lambda t: {a: int(b) for a, b in t.rows})
        levels = self._read("victory-levels", lambda t: tuple((int(a), b) for a, b in t.rows))
        self.scoring = Scoring(shares, levels)
        self.goal_zones = {goal.zone for side in setup.scenario.sides for goal in side.goals if goal.zone}
        # Each unit's fate when the battle was last judged, after the facts that it rests on.
        self.fates: dict[str, tuple[object, Fate]] = {}

        # The units' fates, the sides that had conceded and the goals, when the battle was last found to go on.
        self.going_on: object = None
        # For each unit, the facts that `readiness` last went by, and what it found for each time.
        self.readiness: dict[str, tuple[object, dict[object, Any]]] = {}
        # What captains have worked out from these rules, and may use again.
        self.derived: dict[object, Any] = {}

        # What `Helm` has worked out, for each way of handling.
        self.open_steps: dict[object, tuple[Manoeuvre, ...]] = {}
        self.known_steps: dict[object, dict[Flight, tuple[tuple[Manoeuvre, Flight], ...]]] = {}

        plan = setup.scenario.map
        self.teams = tuple(dict.fromkeys(side.team for side in setup.scenario.sides))
        self.asteroid_fields = tuple(area for area in plan.areas if area.kind == "asteroids")
        self.painted = any(area.kind in ("asteroids", "nebula") for area in plan.areas)
        self.asteroid_damage = self._read("asteroids", _asteroid_damage)
        self.mine_damage = self._read("mines", lambda t: _figures(t, "small", "large"))
        self.terrain_ecm = self._read("terrain-ecm", lambda t: _figures(t, "asteroids", "nebula"))

    @cached_property
    def mines(self) -> dict[str, LiveMine]:
        """The mines that are part of the map."""
        return {mine.id: LiveMine(mine.id, self.map.plan.place(mine.at), mine.size) for mine in self.map.plan.mines}

    @cached_property
    def mine_zones(self) -> dict[Place, list[LiveMine]]:
        """The mines whose zone each place is in."""
        zones: dict[Place, list[LiveMine]] = {}
        for mine in self.mines.values():
            for place in mine_zone(mine.place):
                zones.setdefault(place, []).append(mine)
        return zones

    @cached_property
    def routes(self) -> dict[str, tuple[Place, ...]]:
        """Each unit's waypoints."""
        return {unit.id: tuple(map(self.map.plan.place, unit.waypoints)) for _, unit in self.scenario.placements()}

    def weapon(self, mount: Mount) -> Weapon:
        return self.weapons[mount.weapon]

    def rounds(self, mount: Mount) -> int:
        """What a full rack holds; 0 for a weapon that needs no rounds."""
        full = self.weapons[mount.weapon].rounds
        return full and (mount.rounds or full)

    def range(self, start: Place, end: Place) -> int:
        return start.hex.distance(end.hex) if start.level == end.level else start.range_to(end, self.round_up)

    def life_support(self, design: Design) -> Fraction:
        costs = self.craft_costs[design.kind] if design.small_craft else self.size_classes[str(design.size_class)]
        return costs[0]

    def shield_costs(self, design: Design) -> tuple[Fraction, Fraction]:
        """The energy for full shields, and for minimum shields."""
        _, full, minimum = self.size_classes[str(design.size_class)]
        return full, minimum

    def _read(self, table_id: str, read: Callable[[Table], T]) -> T:
        if table_id not in self._tables:
            raise Refusal(f"The rule table “{table_id}” is missing.")
        try:
            return read(self._tables[table_id])
        except (ValueError, KeyError) as error:
            raise Refusal(f"The rule table “{table_id}” cannot be read: {error}") from error

    def _weapons(self, table: Table) -> dict[str, Weapon]:
        weapons = {}
        for weapon_id, name, family, energy, rank in table.rows:
            if family not in POWERED:
                raise ValueError(f"{name} is of the family {family!r}, not one of {', '.join(POWERED)}")
            chart = self._read(weapon_id, Chart.read)
            weapons[weapon_id] = Weapon(weapon_id, name, family, read_energy(energy), int(rank), chart)
        return weapons

    def _rockets(self, table: Table) -> dict[str, Weapon]:
        return {
            weapon_id: Weapon(weapon_id, name, "rocket", chart=self._read(weapon_id, Chart.read), rounds=int(rounds))
            for weapon_id, name, rounds in table.rows
        }


def _missiles(table: Table) -> dict[str, Weapon]:
    weapons = {}
    for weapon_id, name, rounds, *figures in table.rows:
        if len(figures) != len(Missile._fields):
            raise ValueError(f"it needs {len(Missile._fields) + 3} columns")
        missile = Missile(*map(int, figures))
        if min(missile) < 1 or missile.speed > 32:
            raise ValueError(f"the figures of {name} must be 1 or more, and its speed at most 32")
        weapons[weapon_id] = Weapon(
            weapon_id, name, "missile", rank=missile.warhead, rounds=int(rounds), missile=missile
        )
    return weapons


def _mine_racks(table: Table) -> dict[str, Weapon]:
    weapons = {}
    for weapon_id, name, rounds, size in table.rows:
        if size not in ("small", "large"):
            raise ValueError(f"{name} lays a mine that is small or large, not {size!r}")
        mine: Literal["small", "large"] = "small" if size == "small" else "large"
        weapons[weapon_id] = Weapon(weapon_id, name, "mine", rounds=int(rounds), mine=mine)
    return weapons


def _counters(table: Table) -> dict[str, Counter]:
    rows = {name: table.by_row()[name] for name in ("fighter", "shuttle", "HTS shuttle")}
    return {
        name: Counter(int(points), None if speed == "-" else int(speed), None if weapon == "-" else weapon)
        for name, (points, speed, weapon) in rows.items()
    }


def _small_targets(table: Table) -> dict[str, tuple[int, ...]]:
    return {name: tuple(map(int, table.by_row()[name])) for name in ("fighter", "seeker", "shuttle", "nimble ship")}


def _turn_modes(table: Table) -> dict[str, dict[int, int]]:
    """Hexes of straight flight, by category and speed."""
    return {
        category: {speed: int(row[0]) for row in table.rows if row[column] for speed in read_span(row[column], 32)}
        for column, category in enumerate(table.columns)
        if column
    }


def _asteroid_damage(table: Table) -> dict[int, tuple[int, ...]]:
    """The damage for each face of the die, by speed."""
    if len(table.columns) != 7:
        raise ValueError("it needs a column for each face of the die")
    return {speed: tuple(map(int, row)) for span, row in table.by_row().items() for speed in read_span(span, 32)}


def _figures(table: Table, *names: str) -> dict[str, int]:
    figures = {name: int(figure) for name, figure in table.rows}
    return {name: figures[name] for name in names}


def _energies(table: Table, count: int) -> dict[str, tuple[Fraction, ...]]:
    if len(table.columns) != count + 1:
        raise ValueError(f"it needs {count + 1} columns")
    return {name: tuple(map(read_energy, cells)) for name, cells in table.by_row().items()}


def _damage_chart(table: Table, rolls: range) -> dict[int, tuple[str, ...]]:
    rows = {roll: (*table.by_row()[str(roll)], "Excess") for roll in rolls}
    for cell in (cell.rstrip("*") for row in rows.values() for cell in row):
        if cell not in CELL_SYSTEMS and cell not in CELL_WEAPONS:
            raise ValueError(f"no box is called {cell!r}")
    return rows
