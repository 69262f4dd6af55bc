"""A scenario: who fights, where, for how long and for what."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Any, Literal, TypeVar

from desktop.scenario.maps import EDGES, Edge, Map, Spot, check_heading, check_spot
from desktop.scenario.tables import Table
from ship_sheets.any_design import AnyDesign
from ship_sheets.condition import Condition
from ship_sheets.craft import Character, Craft, check_crew
from ship_sheets.design import Design
from ship_sheets.personal.trooper import Trooper
from ship_sheets.personal.wounds import Injuries
from ship_sheets.power_ship import PowerDamage, PowerShip
from ship_sheets.sheet import Damage

Readiness = Literal["cold", "capacitors", "part armed", "armed"]
Scale = Literal["large", "small", "mixed"]
Band = Literal["short", "medium", "long"]
T = TypeVar("T")
GRADES = {-1: "green", 0: "regular", 1: "veteran", 2: "ace"}
COLOURS = 6
# For a unit under rules with no map.
_CORNER = Spot(1, 1)


GoalKind = Literal["points", "destroy", "escort", "escape", "hold", "survive"]
# Whose units each kind of goal is about.
GOAL_SUBJECTS: dict[GoalKind, str] = {
    "points": "an enemy",
    "destroy": "an enemy",
    "escort": "on this side or an ally",
    "escape": "on this side or an ally",
    "hold": "on this side or an ally",
    "survive": "on this side or an ally",
}


@dataclass(frozen=True)
class Placement:
    """A unit as it enters the battle."""

    id: str
    name: str
    design: str
    at: Spot = _CORNER
    # Degrees clockwise from facing A, or on a free map from straight up.
    heading: int | float = 0
    speed: int = 0
    readiness: Readiness = "capacitors"
    arrives: int = 1
    damage: Damage = field(default_factory=Damage)
    # The route of a convoy, which the unit follows unless it is given other orders.
    waypoints: tuple[Spot, ...] = ()
    # The id of the unit in whose bay it starts.
    aboard: str | None = None
    # Under rules with no map: the enemy that it starts against, or None for the least busy, and at what range.
    against: str | None = None
    range: Band = "long"
    # For a D6 craft: who is aboard in place of its design's crew, and the damage that it starts with.
    crew: tuple[Character, ...] = ()
    condition: Condition | None = None
    # What earlier battles have cost a ship besides boxes: rounds, by weapon, and its own shuttles, by number from 1.
    rounds_used: Mapping[str, int] = field(default_factory=dict)
    shuttles_lost: tuple[int, ...] = ()
    # For a ship of the impulse or power rules: a key of `GRADES`, and who leads the crew.
    skill: int = 0
    commander: str = ""
    # The damage that a ship of the power rules starts with.
    power_damage: PowerDamage | None = None
    # For a character: the wounds that it starts with, and the name of its squad, which is given orders together.
    injuries: Injuries | None = None
    squad: str = ""

    def __post_init__(self) -> None:
        if self.skill not in GRADES:
            raise ValueError("a crew's skill is from -1 for green to 2 for ace")
        for spot in (self.at, *self.waypoints):
            check_spot(spot)
        check_heading(self.heading)
        check_crew(self.crew)

    @property
    def facing(self) -> int:
        return int(self.heading // 60)


@dataclass(frozen=True)
class Goal:
    kind: GoalKind
    # How many of the units; None for all of them, or for one when holding. For `points`, a score to reach.
    count: int | None = None
    # Which units; none for every enemy, or every unit of the side.
    units: tuple[str, ...] = ()
    # The id of an area on the map.
    zone: str | None = None
    # By the end of which turn; None for the end of the battle.
    turn: int | None = None


@dataclass(frozen=True)
class Side:
    name: str
    units: tuple[Placement, ...] = ()
    goals: tuple[Goal, ...] = (Goal("points"),)
    # Whether the side wins by meeting all of its goals, or any one.
    needs: Literal["all", "any"] = "all"
    alliance: str = ""
    exit_edges: tuple[Edge, ...] = EDGES
    may_disengage: bool = True
    # Points to spend before the battle on the designs in `may_buy`, which are deployed in the area `zone`.
    budget: int = 0
    zone: str | None = None
    may_buy: tuple[str, ...] = ()
    # Which of the colours, each with its shape of counter, from 1; None for the first that no other side has.
    colour: int | None = None

    def __post_init__(self) -> None:
        if self.colour is not None and not 1 <= self.colour <= COLOURS:
            raise ValueError(f"a side's colour is from 1 to {COLOURS}")

    @property
    def team(self) -> str:
        """The name under which the side wins."""
        return self.alliance or self.name


@dataclass(frozen=True)
class Scenario:
    id: str
    name: str
    rules: str
    map: Map
    sides: tuple[Side, ...]
    turn_limit: int
    # The rule set's switches that are on.
    options: tuple[str, ...] = ()
    # How small craft are played, where the rule set has a choice.
    scale: Scale = "large"
    # The id of a player's copy of the rule tables; None for those that come with Hexwake.
    table_set: str | None = None
    summary: str = ""
    briefing: str = ""
    # Why it is uneven on purpose. Empty for one that is meant to be fair.
    lopsided: str = ""

    def side(self, name: str) -> Side:
        return self._sides[name]

    def hostile(self, one: str, other: str) -> bool:
        return self._sides[one].team != self._sides[other].team

    def placements(self) -> Iterator[tuple[Side, Placement]]:
        return ((side, unit) for side in self.sides for unit in side.units)

    def placement(self, unit_id: str) -> Placement | None:
        return self._placements.get(unit_id)

    @property
    def design_ids(self) -> list[str]:
        return sorted({unit.design for _, unit in self.placements()} | {d for side in self.sides for d in side.may_buy})

    def goal_sides(self, side: Side, goal: Goal) -> list[Side]:
        """The sides whose units a goal is about. An ally's count only where the goal names them."""
        if goal.kind in ("points", "destroy"):
            return [other for other in self.sides if other.team != side.team]
        return [other for other in self.sides if other.team == side.team] if goal.units else [side]

    def may_fly_off(self, side: str) -> bool:
        """Whether a side may disengage by speed or distance. One with named exit edges must use them."""
        known = self._sides[side]
        return known.may_disengage and (self.map.floating or set(known.exit_edges) == set(EDGES))

    def side_index(self, name: str) -> int:
        return list(self._sides).index(name)

    def colour_index(self, name: str) -> int:
        """From 0: the colour and the shape of counter that a side is drawn with."""
        return self.coloured_sides[self.side_index(name)][0]

    @cached_property
    def coloured_sides(self) -> list[tuple[int, Side]]:
        """Each side, in order, after its `colour_index`."""
        taken = {side.colour for side in self.sides}
        free = (colour for colour in count(1) if colour not in taken)
        return [((side.colour or next(free)) - 1, side) for side in self.sides]

    @cached_property
    def _placements(self) -> dict[str, Placement]:
        return {unit.id: unit for _, unit in self.placements()}

    @cached_property
    def _sides(self) -> dict[str, Side]:
        return {side.name: side for side in self.sides}


@dataclass(frozen=True)
class Setup:
    """A scenario with the designs and tables that it uses. A battle keeps the one that it began with."""

    scenario: Scenario
    designs: Mapping[str, AnyDesign]
    tables: Mapping[str, Table]

    def derived(self, make: "Callable[[Setup], T]") -> T:
        """`make(self)`, worked out once."""
        if make not in self._derived:
            self._derived[make] = make(self)
        made: T = self._derived[make]
        return made

    @cached_property
    def boxed(self) -> dict[str, Design]:
        """Those of the designs that have a sheet of boxes."""
        return self._designs_of(Design)

    @cached_property
    def craft(self) -> dict[str, Craft]:
        """Those of the designs that have dice codes."""
        return self._designs_of(Craft)

    @cached_property
    def powered(self) -> dict[str, PowerShip]:
        """Those of the designs that are ships of the power rules."""
        return self._designs_of(PowerShip)

    @cached_property
    def troopers(self) -> dict[str, Trooper]:
        """Those of the designs that are characters."""
        return self._designs_of(Trooper)

    def _designs_of(self, family: type[T]) -> dict[str, T]:
        return {name: design for name, design in self.designs.items() if isinstance(design, family)}

    @cached_property
    def outlines(self) -> dict[str, tuple[tuple[int, int], ...]]:
        return {name: design.outline for name, design in self.designs.items()}

    def craft_of(self, unit: Placement) -> Craft:
        """A unit's craft, with the crew that the scenario gives it."""
        return replace(self.craft[unit.design], crew=unit.crew) if unit.crew else self.craft[unit.design]

    @cached_property
    def unit_names(self) -> dict[str, str]:
        return {unit.id: unit.name for _, unit in self.scenario.placements()}

    @cached_property
    def _derived(self) -> dict[object, Any]:
        return {}
