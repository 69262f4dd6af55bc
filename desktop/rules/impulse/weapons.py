"""Weapons, as the rule tables describe them."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from desktop.scenario.tables import Table, read_span
from ship_sheets.energy import NONE

# Weapons that draw energy, which the tables of ship and small craft weapons may list.
POWERED = ("phaser", "disruptor", "photon", "laser")
# Weapons that carry rounds instead.
ORDNANCE = ("missile", "rocket", "mine")
# What a fighter at small or mixed scale fires in place of its lasers.
FLIGHT_GUNS = "fighter-flight"
FAMILIES = (*POWERED, *ORDNANCE, "flight")
WEAPON_LISTS = ("weapons", "craft-weapons", "missiles", "craft-missiles", "rockets", "mine-racks")


@dataclass(frozen=True, eq=False)
class Chart:
    """Figures by row and range. A dash, or a range past the last column, is None."""

    spans: tuple[range, ...]
    rows: Mapping[str, tuple[int | None, ...]]

    @classmethod
    def read(cls, table: Table) -> "Chart":
        rows = {name: tuple(None if c == "-" else int(c) for c in cells) for name, cells in table.by_row().items()}
        return cls(tuple(map(read_span, table.columns[1:])), rows)

    @classmethod
    def read_flight(cls, table: Table, fighters: int = 1) -> "Chart":
        """One flight size's column of the Fighter Flight table, turned to read like a phaser's chart."""
        column = table.columns.index(str(fighters))
        damage = {(row[0], int(row[1])): int(row[column]) for row in table.rows}
        spans, dice = (tuple(dict.fromkeys(key[part] for key in damage)) for part in (0, 1))
        rows = {str(die): tuple(damage[str(span), int(die)] for span in spans) for die in dice}
        return cls(tuple(read_span(str(span)) for span in spans), rows)

    @cached_property
    def _columns(self) -> dict[int, int]:
        return {distance: column for column, span in enumerate(self.spans) for distance in span}

    @cached_property
    def reach(self) -> int:
        """The longest range that has a column; -1 with none."""
        return max(self._columns, default=-1)

    def figure(self, row: str, distance: int, columns_right: int = 0) -> int | None:
        column = self._columns.get(distance, len(self.spans)) + columns_right
        return self.rows[row][column] if row in self.rows and column < len(self.spans) else None


NO_CHART = Chart((), {})


class Missile(NamedTuple):
    speed: int
    turns: int
    warhead: int
    killed_by: int


@dataclass(frozen=True, eq=False)
class Weapon:
    id: str
    name: str
    family: str
    energy: Fraction = NONE
    rank: int = 1
    chart: Chart = NO_CHART
    rounds: int = 0
    missile: Missile | None = None
    mine: Literal["small", "large"] | None = None

    @property
    def direct(self) -> bool:
        """Whether it is fired in the fire step, not launched or laid."""
        return self.family not in ("missile", "mine")


def weapon_names(tables: Mapping[str, Table]) -> dict[str, str]:
    return {row[0]: row[1] for name in WEAPON_LISTS for row in tables[name].rows} | {FLIGHT_GUNS: "Lasers"}
