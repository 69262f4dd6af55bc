"""A scenario: who fights, where, for how long and for what."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, TypeVar

from desktop.scenario.maps import EDGES, Edge, HexMap
from desktop.scenario.tables import Table
from desktop.space.altitude import Place
from ship_sheets.design import Design
from ship_sheets.sheet import Damage

Readiness = Literal["cold", "capacitors", "part armed", "armed"]
T = TypeVar("T")


@dataclass(frozen=True)
class Placement:
    """A unit as it enters the battle."""

    id: str
    name: str
    design: str
    place: Place
    facing: int = 0
    speed: int = 0
    readiness: Readiness = "capacitors"
    arrives: int = 1
    damage: Damage = field(default_factory=Damage)


@dataclass(frozen=True)
class Goal:
    """`points`: lead on victory points at the end. `destroy`: destroy `count` enemies (None for all)."""

    kind: Literal["points", "destroy"]
    count: int | None = None

    def __str__(self) -> str:
        if self.kind == "points":
            return "Lead on victory points at the end"
        return f"Destroy {self.count} of the enemy" if self.count else "Destroy every enemy"


@dataclass(frozen=True)
class Side:
    name: str
    units: tuple[Placement, ...]
    # A side wins by meeting all of its goals.
    goals: tuple[Goal, ...] = (Goal("points"),)
    alliance: str = ""
    exit_edges: tuple[Edge, ...] = EDGES
    may_disengage: bool = True

    @property
    def team(self) -> str:
        """The name under which the side wins."""
        return self.alliance or self.name


@dataclass(frozen=True)
class Scenario:
    id: str
    name: str
    rules: str
    map: HexMap
    sides: tuple[Side, ...]
    turn_limit: int
    # The rule set's switches that are on.
    options: tuple[str, ...] = ()
    summary: str = ""
    briefing: str = ""

    def side(self, name: str) -> Side:
        return self._sides[name]

    def hostile(self, one: str, other: str) -> bool:
        return self._sides[one].team != self._sides[other].team

    def placements(self) -> Iterator[tuple[Side, Placement]]:
        return ((side, unit) for side in self.sides for unit in side.units)

    @property
    def design_ids(self) -> list[str]:
        return sorted({unit.design for _, unit in self.placements()})

    def side_index(self, name: str) -> int:
        return list(self._sides).index(name)

    @cached_property
    def _sides(self) -> dict[str, Side]:
        return {side.name: side for side in self.sides}


@dataclass(frozen=True)
class Setup:
    """A scenario with the designs and tables that it uses. A battle keeps the one that it began with."""

    scenario: Scenario
    designs: Mapping[str, Design]
    tables: Mapping[str, Table]

    def derived(self, make: "Callable[[Setup], T]") -> T:
        """`make(self)`, worked out once."""
        if make not in self._derived:
            self._derived[make] = make(self)
        made: T = self._derived[make]
        return made

    @cached_property
    def unit_names(self) -> dict[str, str]:
        return {unit.id: unit.name for _, unit in self.scenario.placements()}

    @cached_property
    def _derived(self) -> dict[object, Any]:
        return {}
