"""A companion's setup and world. It is stored as a scenario whose units all stand in one hex of an empty map."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from desktop.battle.rule_set import COMPANION, COMPANION_TITLE
from desktop.errors import Refusal
from desktop.rules.impulse.deployment import deploy
from desktop.rules.impulse.world import Ship, Status, World
from desktop.scenario.ids import fresh_id
from desktop.scenario.maps import Map, Spot
from desktop.scenario.scenario import Placement, Readiness, Scale, Scenario, Setup, Side
from desktop.scenario.table_cells import folded
from desktop.scenario.tables import Table
from desktop.scenario.validation import MOST_TURNS
from ship_sheets.design import Design
from ship_sheets.systems import System

PAPER_FORMS = "paper forms"
# The rules' options that matter without a map.
MAPLESS_OPTIONS = ("fire under turbos", "crippled fighters", "random damage")
# The unit that stands for whatever has no sheet here. It is never in play, and a lone side has it as its enemy.
UNTRACKED = "(untracked)"
_STAND_IN = Design(UNTRACKED, "Untracked", 0, "ship", Fraction(1), "D", {System.HULL: 1})
_HERE = Spot(1, 1)


@dataclass(frozen=True)
class TableWorld(World):
    # The units whose energy forms are on paper.
    on_paper: tuple[str, ...] = ()


@dataclass(frozen=True)
class Recruit:
    """A ship as the players list it."""

    side: str
    design: Design
    unit: Placement

    @classmethod
    def of(cls, side: str, design: Design, name: str, speed: int = 0, readiness: Readiness = "capacitors") -> "Recruit":
        return cls(side, design, Placement("", name, design.id, _HERE, speed=speed, readiness=readiness))


@dataclass(frozen=True)
class Muster:
    """All that the players choose before they start."""

    recruits: tuple[Recruit, ...]
    name: str = ""
    scale: Scale = "large"
    options: tuple[str, ...] = ()
    table_set: str | None = None
    alliances: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, setup: Setup) -> "Muster":
        """A scenario's forces, without what its sides have yet to buy."""
        scenario = setup.scenario
        known = ((side, unit) for side, unit in scenario.placements() if unit.design in setup.boxed)
        return cls(
            tuple(Recruit(side.name, setup.boxed[unit.design], unit) for side, unit in known),
            scenario.name,
            scenario.scale,
            tuple(option for option in scenario.options if option in MAPLESS_OPTIONS),
            scenario.table_set,
            {side.name: side.alliance for side in scenario.sides},
        )

    def setup(self, tables: Mapping[str, Table]) -> Setup:
        if not self.recruits:
            raise Refusal("Add at least one ship.")
        forces: dict[str, list[Placement]] = {}
        spelling: dict[str, str] = {}
        listed = {recruit.unit.id for recruit in self.recruits}
        units: list[Placement] = []
        for recruit in self.recruits:
            side = spelling.setdefault(folded(recruit.side), recruit.side.strip())
            unit = _placed(recruit.unit, units, listed)
            units.append(unit if unit.aboard in listed else replace(unit, aboard=None))
            forces.setdefault(side, []).append(units[-1])
        sides = [Side(name, tuple(own), alliance=self.alliances.get(name, "")) for name, own in forces.items()]
        if len({side.team for side in sides}) == 1:
            taken = {*forces, sides[0].team}
            names = ("Opponent", *(f"Opponent {number}" for number in range(2, len(taken) + 2)))
            sides.append(Side(next(name for name in names if name not in taken)))
        stand_in = Placement(UNTRACKED, "its target", UNTRACKED, _HERE)
        sides[-1] = replace(sides[-1], units=(*sides[-1].units, stand_in))
        name = self.name.strip() or " v ".join(own[0].name for own in forces.values())
        scenario = Scenario(
            COMPANION,
            COMPANION_TITLE + name.removeprefix(COMPANION_TITLE),
            COMPANION,
            Map(floating=True),
            tuple(sides),
            MOST_TURNS,
            self.options,
            self.scale,
            self.table_set,
        )
        designs = {recruit.design.id: recruit.design for recruit in self.recruits}
        return Setup(scenario, designs | {UNTRACKED: _STAND_IN}, tables)


def _placed(unit: Placement, others: Iterable[Placement], ids: Iterable[str] = ()) -> Placement:
    """Damage is entered by name, so no two may be alike."""
    name, others = " ".join(unit.name.split()), list(others)
    if not name:
        raise Refusal("Each ship needs a name.")
    if any(folded(other.name) == folded(name) for other in others):
        raise Refusal(f"Two ships are called “{name}”. Each needs a name of its own.")
    unit_id = unit.id or fresh_id(name, {*ids, *(other.id for other in others)})
    return replace(unit, id=unit_id, name=name, at=_HERE, heading=0, waypoints=())


def with_reserve_ship(setup: Setup, recruit: Recruit) -> tuple[Setup, str]:
    """The setup with one more ship, which waits to be brought in; and its id."""
    scenario, design = setup.scenario, recruit.design
    if all(side.name != recruit.side for side in scenario.sides):
        raise Refusal(f"There is no side “{recruit.side}” in this game.")
    if setup.designs.get(design.id, design) != design:
        # It was edited since the game began, and the ships that have it must stay as they are.
        design = replace(design, id=fresh_id(design.name, setup.designs))
    unit = _placed(replace(recruit.unit, design=design.id, arrives=MOST_TURNS), (u for _, u in scenario.placements()))
    sides = tuple(replace(s, units=(*s.units, unit)) if s.name == recruit.side else s for s in scenario.sides)
    return Setup(replace(scenario, sides=sides), {**setup.designs, design.id: design}, setup.tables), unit.id


def opening_world(setup: Setup) -> TableWorld:
    world = deploy(setup)
    ships = dict(world.ships)
    if UNTRACKED in ships:
        ships[UNTRACKED] = replace(ships[UNTRACKED], status=Status.DISENGAGED, tender=True)
    on_paper = tuple(ships) if PAPER_FORMS in setup.scenario.options else ()
    return TableWorld(world.time, ships, world.pace, on_paper=on_paper)


def with_reserves(setup: Setup, world: TableWorld) -> TableWorld:
    """The world with any ships that were added to the setup after it was stored."""
    every = setup.derived(opening_world).ships
    return replace(world, ships={**every, **world.ships}) if len(world.ships) < len(every) else world


def tracked(world: World) -> list[Ship]:
    """The units that have a sheet to show: those that are or were in play, less a ship's own lost shuttles."""
    return [ship for ship in world.ships.values() if ship.active or (ship.gone and not ship.tender)]


def reserves(world: World) -> list[Ship]:
    """The units that can be brought in."""
    ships = world.ships
    return [
        s for s in ships.values() if s.status is Status.WAITING or (s.aboard and ships[s.aboard].active and not s.gone)
    ]
