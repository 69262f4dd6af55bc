"""A battle's tables and options, read once into the shapes that the rules look things up in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TypeVar

from desktop.errors import Refusal
from desktop.scenario.battlefield import HexField
from desktop.scenario.maps import Mine
from desktop.scenario.scenario import Setup
from desktop.scenario.tables import Table, read_span
from desktop.space.altitude import Place
from ship_sheets.design import Design, Mount
from ship_sheets.energy import read_energy
from ship_sheets.systems import WARP, System

T = TypeVar("T")

OPTIONS = {
    "altitude": "Altitude",
    "slanted moves": "Slanted moves: a hex ahead and a level for one point",
    "round range up": "Round slant ranges up",
    "fire under turbos": "Lasers may fire under turbos, at +2",
}
FAMILIES = ("phaser", "disruptor", "photon", "laser")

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
    "Control": (System.SENSOR, System.SCANNER),
    "Crew": (System.CREW,),
    "LG": (System.LANDING_GEAR, System.TURBO),
    "Any": tuple(system for system in System if system is not System.EXCESS),
    "Excess": (System.EXCESS,),
}
CELL_WEAPONS: dict[str, tuple[str, ...]] = {
    "Phaser": ("phaser",),
    "Torp": ("disruptor", "photon"),
    "Drone": (),
    "AnyWeapon": FAMILIES,
    "Weapon": FAMILIES,
    "Any": FAMILIES,
}


@dataclass(frozen=True, eq=False)
class Chart:
    """Figures by row and range. A dash, or a range past the last column, is None."""

    spans: tuple[range, ...]
    rows: Mapping[str, tuple[int | None, ...]]

    @classmethod
    def read(cls, table: Table) -> "Chart":
        rows = {name: tuple(None if c == "-" else int(c) for c in cells) for name, cells in table.by_row().items()}
        return cls(tuple(map(read_span, table.columns[1:])), rows)

    @cached_property
    def _columns(self) -> dict[int, int]:
        return {distance: column for column, span in enumerate(self.spans) for distance in span}

    def figure(self, row: str, distance: int, columns_right: int = 0) -> int | None:
        column = self._columns.get(distance, len(self.spans)) + columns_right
        return self.rows[row][column] if row in self.rows and column < len(self.spans) else None


@dataclass(frozen=True, eq=False)
class Weapon:
    id: str
    name: str
    family: str
    energy: Fraction
    rank: int
    chart: Chart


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

        self.weapons = self._read("weapons", self._weapons) | self._read("craft-weapons", self._weapons)
        self.turn_modes = self._read("turn-modes", _turn_modes)
        self.size_classes = self._read("size-classes", lambda table: _energies(table, 3))
        self.craft_costs = self._read("craft-costs", lambda table: _energies(table, 1))
        self.small_targets = self._read("small-targets", lambda t: tuple(map(int, t.by_row()["nimble ship"])))
        self.feedback = self._read("photon-feedback", lambda t: {int(a): int(b) for a, b in t.rows})
        self.ship_chart = self._read("damage-chart", lambda table: _damage_chart(table, range(2, 13)))
        self.craft_chart = self._read("fighter-damage-chart", lambda table: _damage_chart(table, range(1, 7)))
        self.victory_shares = self._read("victory-shares", lambda t: {a: int(b) for a, b in t.rows})
        self.victory_levels = self._read("victory-levels", lambda t: [(int(a), b) for a, b in t.rows])

        plan = setup.scenario.map
        self.teams = tuple(dict.fromkeys(side.team for side in setup.scenario.sides))
        self.asteroid_fields = tuple(area for area in plan.areas if area.kind == "asteroids")
        self.dangerous = bool(self.asteroid_fields or plan.mines)
        # A battle keeps the tables that it began with, and one in open space need not have these.
        self.asteroid_damage = self._read("asteroids", _asteroid_damage) if self.asteroid_fields else {}
        self.mine_damage = self._read("mines", lambda t: _figures(t, "small", "large")) if plan.mines else {}
        painted = any(area.kind in ("asteroids", "nebula") for area in plan.areas)
        self.terrain_ecm = self._read("terrain-ecm", lambda t: _figures(t, "asteroids", "nebula")) if painted else {}

    @cached_property
    def mines(self) -> dict[str, Mine]:
        return {mine.id: mine for mine in self.map.plan.mines}

    @cached_property
    def mine_zones(self) -> dict[Place, list[Mine]]:
        """The mines whose zone each place is in."""
        zones: dict[Place, list[Mine]] = {}
        for mine in self.map.plan.mines:
            for place in mine_zone(self.map.plan.place(mine.at)):
                zones.setdefault(place, []).append(mine)
        return zones

    @cached_property
    def routes(self) -> dict[str, tuple[Place, ...]]:
        """Each unit's waypoints."""
        return {unit.id: tuple(map(self.map.plan.place, unit.waypoints)) for _, unit in self.scenario.placements()}

    def weapon(self, mount: Mount) -> Weapon:
        return self.weapons[mount.weapon]

    def range(self, start: Place, end: Place) -> int:
        return start.range_to(end, self.round_up)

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
            if family not in FAMILIES:
                raise ValueError(f"{name} is of the family {family!r}, not one of {', '.join(FAMILIES)}")
            chart = self._read(weapon_id, Chart.read)
            weapons[weapon_id] = Weapon(weapon_id, name, family, read_energy(energy), int(rank), chart)
        return weapons


def mine_zone(mine: Place) -> list[Place]:
    """The mine's hex and the six around it, at its level and one up and down."""
    hexes = (mine.hex, *map(mine.hex.neighbour, range(6)))
    return [Place(hex, mine.level + rise) for hex in hexes for rise in (-1, 0, 1)]


def weapon_names(tables: Mapping[str, Table]) -> dict[str, str]:
    return {row[0]: row[1] for name in ("weapons", "craft-weapons") for row in tables[name].rows}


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
