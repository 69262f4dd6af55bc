"""What a deck plan is built of. All sizes are in metres."""

from dataclasses import dataclass
from math import dist
from typing import Literal

from desktop.scenario.spots import Spot, check_heading, check_spot
from desktop.space.grid import Point
from desktop.space.plane import direction

DoorState = Literal["shut", "open", "locked"]
DOOR_STATES: tuple[DoorState, ...] = ("shut", "open", "locked")
Height = Literal["low", "high"]
# By the map's field: how many it may hold, and what they are called.
MOST = {
    "walls": (2_000, "walls"),
    "doors": (500, "doors"),
    "cover": (1_000, "pieces of cover"),
    "vehicles": (50, "vehicles"),
}
LONGEST_WALL = 750
DOOR_WIDTHS = 0.8, 20
COVER_SIZES = 0.2, 50
VEHICLE_SIZES = 0.5, 20
MOST_SEATS = 40
FASTEST_VEHICLE = 300


def _check_size(what: str, size: float, limits: tuple[float, float]) -> None:
    if not limits[0] <= size <= limits[1]:
        raise ValueError(f"{what} is {limits[0]:g} to {limits[1]:g} metres")


def _corners(at: Spot, heading: float, width: float, length: float) -> tuple[Point, ...]:
    """Clockwise from the front left."""
    x, y = direction(heading)
    halves = ((right * width / 2, ahead * length / 2) for right, ahead in ((-1, 1), (1, 1), (1, -1), (-1, -1)))
    return tuple((at.x + ahead * x - right * y, at.y + ahead * y + right * x) for right, ahead in halves)


@dataclass(frozen=True)
class Wall:
    id: str
    at: Spot
    to: Spot

    def __post_init__(self) -> None:
        check_spot(self.at)
        check_spot(self.to)
        if not 0 < dist(*self.ends) <= LONGEST_WALL:
            raise ValueError(f"a wall has two different ends, at most {LONGEST_WALL} metres apart")

    @property
    def ends(self) -> tuple[Point, Point]:
        return (self.at.x, self.at.y), (self.to.x, self.to.y)


@dataclass(frozen=True)
class Door:
    """It makes its own gap in any wall that it lies along."""

    id: str
    # Its middle.
    at: Spot
    # The way through it, clockwise from straight up: 0 in a wall that runs across the map, 90 in one that runs down.
    heading: int | float = 0
    width: float = 1.5
    # As the battle starts.
    state: DoorState = "shut"
    name: str = ""

    def __post_init__(self) -> None:
        check_spot(self.at)
        check_heading(self.heading)
        _check_size("a door's width", self.width, DOOR_WIDTHS)

    @property
    def label(self) -> str:
        return self.name or "Door"

    @property
    def ends(self) -> tuple[Point, Point]:
        left, right, *_ = _corners(self.at, self.heading, self.width, 0)
        return left, right


@dataclass(frozen=True)
class Cover:
    """Low cover can be climbed over, and high cover must be walked round. One who stands can see over both."""

    id: str
    at: Spot
    heading: int | float = 0
    width: float = 2.0
    # Along its heading.
    length: float = 1.0
    height: Height = "low"
    name: str = ""

    def __post_init__(self) -> None:
        check_spot(self.at)
        check_heading(self.heading)
        for size in (self.width, self.length):
            _check_size("a side of a piece of cover", size, COVER_SIZES)

    @property
    def label(self) -> str:
        return self.name or f"{self.height.capitalize()} cover"

    @property
    def corners(self) -> tuple[Point, ...]:
        return _corners(self.at, self.heading, self.width, self.length)


@dataclass(frozen=True)
class Vehicle:
    """It stops movement and sight, and can be boarded and driven."""

    id: str
    at: Spot
    heading: int | float = 0
    width: float = 1.6
    length: float = 3.0
    name: str = ""
    seats: int = 4
    # Metres in six seconds.
    speed: int = 48

    def __post_init__(self) -> None:
        check_spot(self.at)
        check_heading(self.heading)
        for size in (self.width, self.length):
            _check_size("a side of a vehicle", size, VEHICLE_SIZES)
        if not 1 <= self.seats <= MOST_SEATS:
            raise ValueError(f"a vehicle has 1 to {MOST_SEATS} seats")
        if not 0 <= self.speed <= FASTEST_VEHICLE:
            raise ValueError(f"a vehicle's speed is 0 to {FASTEST_VEHICLE} metres a turn")

    @property
    def label(self) -> str:
        return self.name or "Vehicle"

    @property
    def corners(self) -> tuple[Point, ...]:
        return _corners(self.at, self.heading, self.width, self.length)


DeckThing = Wall | Door | Cover | Vehicle
