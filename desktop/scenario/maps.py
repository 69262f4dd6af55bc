"""A map: a document of its own, which any number of scenarios can be fought on."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import isfinite
from typing import Literal, NamedTuple

from desktop.scenario.deck_things import MOST, Cover, DeckThing, Door, Vehicle, Wall
from desktop.scenario.spots import FARTHEST as FARTHEST
from desktop.scenario.spots import Spot as Spot
from desktop.scenario.spots import check_heading as check_heading
from desktop.scenario.spots import check_spot as check_spot
from desktop.space.altitude import HIGHEST_LEVEL, Place
from desktop.space.cells import LARGEST_MAP, Cells
from desktop.space.grid import Cell, Grid, Point
from desktop.space.sight import LARGEST_RADIUS, RADII, BodyKind, body_label

Edge = Literal["top", "right", "bottom", "left"]
EDGES: tuple[Edge, ...] = ("top", "right", "bottom", "left")
MapKind = Literal["hex", "free"]
AreaKind = Literal["asteroids", "nebula", "deployment", "objective"]
ZONES: tuple[AreaKind, ...] = ("deployment", "objective")
Flavour = Literal["open space", "planet", "gas giant", "asteroids", "nebula"]
FLAVOURS: tuple[Flavour, ...] = ("open space", "planet", "gas giant", "asteroids", "nebula")
MOST_HOMES = 6
MOST_INCOME = 10_000
MOST_SYSTEMS = 2_000
MOST_LANES = 10_000
# Positions on a free map are kept to this many decimal places.
FREE_DECIMALS = 2


@dataclass(frozen=True)
class Celestial:
    id: str
    kind: BodyKind
    at: Spot
    name: str = ""
    giant_radius: Fraction = Fraction(7, 2)

    def __post_init__(self) -> None:
        check_spot(self.at)
        if not 0 < self.giant_radius <= LARGEST_RADIUS:
            raise ValueError(f"a gas giant's radius is above 0 and at most {LARGEST_RADIUS}")

    @property
    def label(self) -> str:
        return body_label(self.kind, self.name)

    @property
    def radius(self) -> Fraction:
        return RADII.get(self.kind, self.giant_radius)


@dataclass(frozen=True)
class Mine:
    id: str
    at: Spot
    size: Literal["small", "large"] = "small"

    def __post_init__(self) -> None:
        check_spot(self.at)


@dataclass(frozen=True)
class Label:
    id: str
    at: Spot
    text: str
    # Degrees clockwise from upright.
    heading: int | float = 0

    def __post_init__(self) -> None:
        check_spot(self.at)
        check_heading(self.heading)


@dataclass(frozen=True)
class Area:
    """Painted cells over a span of levels: an asteroid field, a nebula or a zone."""

    id: str
    kind: AreaKind
    cells: Cells
    low: int = -HIGHEST_LEVEL
    high: int = HIGHEST_LEVEL
    name: str = ""

    def __post_init__(self) -> None:
        if not -HIGHEST_LEVEL <= self.low <= self.high <= HIGHEST_LEVEL:
            raise ValueError(f"an area spans from a lower level to a higher, within ±{HIGHEST_LEVEL}")

    def covers(self, cell: Cell, level: int) -> bool:
        return self.low <= level <= self.high and cell in self.cells


@dataclass(frozen=True)
class StarSystem:
    """A place on a campaign's sector map."""

    id: str
    name: str
    at: Spot
    income: int = 15
    shipyard: bool = False
    # What battles here are fought among.
    terrain: Flavour = "open space"
    # The faction that starts here, by its place in the campaign's list, from 1.
    home: int | None = None

    def __post_init__(self) -> None:
        check_spot(self.at)
        if not 0 <= self.income <= MOST_INCOME:
            raise ValueError(f"a system's income is 0 to {MOST_INCOME:,}")
        if self.home is not None and not 1 <= self.home <= MOST_HOMES:
            raise ValueError(f"a system is the home of faction 1 to {MOST_HOMES}, or of none")


class Lane(NamedTuple):
    """The ids of two systems a turn's travel apart, either way."""

    one: str
    other: str


@dataclass(frozen=True)
class Background:
    """A picture under the grid, and the rectangle of the plane that it is stretched over."""

    # A PNG or JPEG file in base64.
    image: str = field(repr=False)
    x: float
    y: float
    width: float
    height: float
    opacity: float = 1.0

    def __post_init__(self) -> None:
        sizes = self.x, self.y, self.width, self.height
        if not all(isfinite(n) and abs(n) <= FARTHEST for n in sizes) or min(self.width, self.height) <= 0:
            raise ValueError(f"a background has a width and a height, and lies within {FARTHEST} of the corner")
        if not 0 <= self.opacity <= 1:
            raise ValueError("opacity runs from 0 to 1")


@dataclass(frozen=True)
class Map:
    id: str = "map"
    name: str = "Map"
    # On a free map, its width and height in units.
    columns: int = 42
    rows: int = 30
    grid: Grid = field(default_factory=Grid)
    # A floating map has no edges: its size is only where the battle starts.
    floating: bool = False
    # How far apart neighbouring hexes are on paper, or how long one unit is.
    millimetres: float = 16.0
    # For a free map: what its unit is called, the spacing of its grid (0 for none), and whether things snap to it.
    unit: str = "cm"
    grid_spacing: float = 5.0
    snap: bool = False
    bodies: tuple[Celestial, ...] = ()
    mines: tuple[Mine, ...] = ()
    labels: tuple[Label, ...] = ()
    areas: tuple[Area, ...] = ()
    background: Background | None = None
    # A free map that has these is a sector, on which a campaign can be fought.
    systems: tuple[StarSystem, ...] = ()
    lanes: tuple[Lane, ...] = ()
    # A deck plan is a free map in metres, inside a ship. Any free map that has one of the things below is one too.
    indoors: bool = False
    walls: tuple[Wall, ...] = ()
    doors: tuple[Door, ...] = ()
    cover: tuple[Cover, ...] = ()
    vehicles: tuple[Vehicle, ...] = ()

    def __post_init__(self) -> None:
        for kind, (most, called) in MOST.items():
            if len(getattr(self, kind)) > most:
                raise ValueError(f"a map has at most {most:,} {called}")
        if self.is_deck and self.kind != "free":
            raise ValueError("walls, doors, cover and vehicles need a free map, not hexes")
        if len(self.systems) > MOST_SYSTEMS or len(self.lanes) > MOST_LANES:
            raise ValueError(f"a map has at most {MOST_SYSTEMS:,} systems and {MOST_LANES:,} lanes")
        if not (1 <= self.columns <= LARGEST_MAP and 1 <= self.rows <= LARGEST_MAP):
            raise ValueError(f"a map has 1 to {LARGEST_MAP} columns and rows")
        if not 1 <= self.millimetres <= 200:
            raise ValueError("on paper a hex or unit is 1 to 200 millimetres")
        if not (self.grid_spacing == 0 or 0.25 <= self.grid_spacing <= LARGEST_MAP):
            raise ValueError(f"the grid's spacing is 0 for none, or 0.25 to {LARGEST_MAP}")

    @property
    def kind(self) -> MapKind:
        return "free" if self.grid.shape == "square" else "hex"

    @property
    def is_deck(self) -> bool:
        return self.indoors or bool(self.walls or self.doors or self.cover or self.vehicles)

    @property
    def deck_things(self) -> tuple[DeckThing, ...]:
        return (*self.cover, *self.walls, *self.doors, *self.vehicles)

    @property
    def size(self) -> Point:
        return self.grid.size(self.columns, self.rows)

    @property
    def things(self) -> tuple[Celestial | Mine | Label | Area | DeckThing, ...]:
        return (*self.areas, *self.deck_things, *self.bodies, *self.mines, *self.labels)

    def area(self, area_id: str | None) -> Area | None:
        return next((area for area in self.areas if area.id == area_id), None)

    def has_cell(self, cell: Cell) -> bool:
        return 1 <= cell[0] <= self.columns and 1 <= cell[1] <= self.rows

    def cell(self, spot: Spot) -> Cell:
        return self.grid.cell_at((spot.x, spot.y)) if self.kind == "free" else (round(spot.x), round(spot.y))

    def point(self, spot: Spot) -> Point:
        """Where a spot lies on the plane."""
        return (spot.x, spot.y) if self.kind == "free" else self.grid.centre((round(spot.x), round(spot.y)))

    def spot_at(self, point: Point, level: int = 0) -> Spot:
        """The nearest spot that a thing can stand on."""
        if self.kind == "hex":
            return Spot(*self.grid.cell_at(point), level)
        # Walls keep to a deck's grid, so all else may stand between its lines too.
        step = self.grid_spacing / (1 + self.is_deck) if self.snap else 0
        x, y = (round(round(along / step) * step if step else along, FREE_DECIMALS) for along in point)
        return Spot(x, y, level)

    def place(self, spot: Spot) -> Place:
        """A spot on a hex map, as the rules see it."""
        return Place(self.grid.hex(self.cell(spot)), spot.level)

    def spot_name(self, spot: Spot) -> str:
        where = self.grid.cell_name(self.cell(spot)) if self.kind == "hex" else f"{spot.x:g}, {spot.y:g} {self.unit}"
        return where + (f"@{spot.level:+}" if spot.level else "")
