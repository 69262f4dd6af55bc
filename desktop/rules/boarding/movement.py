"""What a move costs in seconds, whether it is legal, and where it leaves things."""

from itertools import pairwise
from math import ceil, dist, isfinite
from typing import NamedTuple

from desktop.battle.copying import replace
from desktop.battle.records import Event, IllegalOrder
from desktop.rules.boarding import events
from desktop.rules.boarding.attacks import QUARTER_TURN, REACH, Scene, bearing
from desktop.rules.boarding.orders import Move
from desktop.rules.boarding.rulebook import TURN_SECONDS, Book
from desktop.rules.boarding.world import GAITS, SECOND, STANCES, Fighter, Gait, Part, Stance, World
from desktop.rules.common.fates import Status
from desktop.scenario.deck import Deck
from desktop.scenario.deck_plan import BODY
from desktop.scenario.deck_things import Door, Vehicle
from desktop.scenario.maps import FARTHEST, Edge, Spot
from desktop.space.grid import Point
from desktop.space.plane import direction
from desktop.space.walls import between, gap, inside, sides

# In metres: the least between two who stand, the run that makes a fast target, and the walk that ends a turn.
SPACE, FAST, STRIDE = 0.6, 10, 1
MOST_POINTS = 500


class Worked(NamedTuple):
    refusal: str | None
    costs: tuple[Part, ...]
    # As it was, if the move is refused.
    world: World
    events: tuple[Event, ...] = ()

    @property
    def tenths(self) -> int:
        return sum(cost.amount for cost in self.costs)


def seconds(tenths: int) -> str:
    return f"{tenths / SECOND:g} s"


def rounded(point: Point) -> Point:
    return round(float(point[0]), 2), round(float(point[1]), 2)


def time_left(book: Book, unit: Fighter) -> int:
    return book.budget - unit.turn.spent


def speed(book: Book, unit: Fighter, gait: Gait, vehicle: Vehicle | None = None) -> float:
    """Metres in a tenth of a second."""
    return (vehicle.speed if vehicle else book.gaits[gait] / (1 + unit.slowed)) / (TURN_SECONDS * SECOND)


def on_the_map(book: Book, point: Point) -> bool:
    if book.map.floating:
        return abs(point[0]) <= FARTHEST and abs(point[1]) <= FARTHEST
    return 0 <= point[0] <= book.map.columns and 0 <= point[1] <= book.map.rows


def exit_near(book: Book, side: str, at: Point) -> Edge | None:
    known, (x, y) = book.scenario.side(side), at
    away = {"left": x, "top": y, "right": book.map.columns - x, "bottom": book.map.rows - y}
    return next((edge for edge in known.exit_edges if known.may_disengage and away[edge] <= REACH), None)


def from_hull(at: Point, vehicle: Vehicle) -> float:
    corners = vehicle.corners
    return 0 if inside(at, corners) else min(gap(at, *side) for side in sides(corners))


def in_the_way(world: World, at: Point, unit: str) -> Fighter | None:
    """Somebody else who stands there."""
    return next((u for u in world.units.values() if dist(u.at, at) < SPACE and u.active and u.id != unit), None)


def in_the_doorway(world: World, door: Door) -> Fighter | Vehicle | None:
    ends = door.ends
    standing = (unit for unit in world.active() if gap(unit.at, *ends) < BODY + 0.1)
    parked = (each for each in world.vehicles if gap(each.at[:2], *ends) < each.length / 2)
    return next(standing, None) or next(parked, None)


def within_reach(deck: Deck, at: Point, door: Door) -> bool:
    """Near enough for a hand, and not behind a wall."""
    x, y = direction(door.heading)
    leaf = (between(*door.ends, share) for share in (0.5, 0.1, 0.9))
    faces = ((across + x * step, down + y * step) for across, down in leaf for step in (-BODY, BODY))
    return gap(at, *door.ends) <= REACH and any(deck.sees(at, face) for face in faces)


def with_door(world: World, door: str, state: str) -> World:
    opened = sorted({*world.open_doors} - {door} | ({door} if state == "open" else set()))
    locked = sorted({*world.locked_doors} - {door} | ({door} if state == "locked" else set()))
    return replace(world, open_doors=tuple(opened), locked_doors=tuple(locked))


def work_out(book: Book, world: World, move: Move) -> Worked:
    if (unit := world.units.get(move.unit)) is None:
        return Worked(f"The battle has no unit “{move.unit}”.", (), world)
    mover = _Mover(book, world, unit)
    try:
        mover.make(move)
    except IllegalOrder as refusal:
        return Worked(str(refusal), mover.parts, world)
    return Worked(None, mover.parts, mover.world, tuple(mover.events))


class _Mover:
    def __init__(self, book: Book, world: World, unit: Fighter) -> None:
        self.book, self.world, self.unit = book, world, unit
        self.costs: dict[str, int] = {}
        self.events: list[Event] = []

    @property
    def parts(self) -> tuple[Part, ...]:
        return tuple(Part(name, tenths) for name, tenths in self.costs.items() if tenths)

    def make(self, move: Move) -> None:
        self._check(move)
        start = self.unit
        path = start.at, *(b for a, b in pairwise((start.at, *map(rounded, move.path))) if a != b)
        vehicle = None if move.leave or not path[1:] else self.world.vehicle(start.riding)
        if move.leave:
            self._leave(path)
        if vehicle:
            self._drive(vehicle, path)
        elif path[1:]:
            self._walk(move.gait, path, start.riding)
        if move.stance:
            self._take(move.stance)
        if move.face is not None:
            self._face(round(move.face, 1) % 360)
        for door in move.doors:
            self._work(door)
        if move.enter is not None:
            self._enter(move.enter)
        if move.withdraw:
            self._break_off()
        if (needed := sum(self.costs.values())) > (left := time_left(self.book, start)):
            raise IllegalOrder(f"That takes {seconds(needed)}, and {start.name} has {seconds(left)} left.")
        unit = self.unit.with_turn(spent=start.turn.spent + needed)
        if unit == start and not (move.withdraw or move.doors):
            raise IllegalOrder(f"That leaves {start.name} as it is.")
        others = tuple(each.id for each in self.world.riders(vehicle.id) if each.id != unit.id) if vehicle else ()
        driven = vehicle.id if vehicle else None
        self.events.insert(0, events.Moved(unit.id, move, path, unit.heading, unit.stance, self.parts, driven, others))
        self.world = self.world.with_units(self._withdrawn(unit) if move.withdraw else unit)

    def _check(self, move: Move) -> None:
        unit = self.unit
        if not unit.able:
            raise IllegalOrder(f"{unit.name} is {unit.state}.")
        if move.gait not in GAITS or move.stance not in (None, *STANCES):
            raise IllegalOrder(f"The gaits are {', '.join(GAITS)}, and the stances {', '.join(STANCES)}.")
        if len(move.path) > MOST_POINTS:
            raise IllegalOrder(f"A path has at most {MOST_POINTS} points.")
        if not all(on_the_map(self.book, point) for point in move.path):
            raise IllegalOrder(f"The path of {unit.name} leaves the map.")
        if not isfinite(move.face or 0):
            raise IllegalOrder("A heading is a number of degrees.")

    def _pay(self, function: str, tenths: int | None = None) -> None:
        self.costs[function] = self.costs.get(function, 0) + (self.book.costs[function] if tenths is None else tenths)

    def _break_off(self) -> None:
        if "break off" not in self.costs and Scene(self.book, self.world).engaged(self.unit):
            self._pay("break off")

    def _take(self, stance: Stance) -> None:
        if stance == (old := self.unit.stance):
            return
        if self.unit.riding:
            raise IllegalOrder(f"{self.unit.name} cannot get down in a vehicle.")
        self._pay("get down" if STANCES.index(stance) > STANCES.index(old) else f"rise from {old}")
        self.unit = replace(self.unit, stance=stance)

    def _face(self, heading: float) -> None:
        swing = round(self.unit.turn.swing + (heading - self.unit.heading + 180) % 360 - 180, 1)
        if abs(swing) >= QUARTER_TURN:
            self._pay("turn")
            swing = 0.0
        self.unit = replace(self.unit, heading=float(heading), turn=replace(self.unit.turn, swing=swing))

    def _follow(self, path: tuple[Point, ...], girth: float, riding: str | None) -> float:
        passage = self.book.deck(self.world).passage(path, girth, riding)
        if thing := passage.obstacle:
            raise IllegalOrder(f"{getattr(thing, 'label', 'A wall')} is in the way of {self.unit.name}.")
        for door, _ in passage.doors:
            if door.id not in self.world.open_doors:
                self._open(door.id)
        self._pay("climb", self.book.costs["climb"] * len(passage.cover))
        for start, end in pairwise(path):
            self._face(bearing(start, end))
            if self.unit.turn.swing and dist(start, end) >= STRIDE:
                self.unit = self.unit.with_turn(swing=0.0)
        return passage.length

    def _passed(self, path: tuple[Point, ...], length: float, room: float) -> list[Fighter]:
        """Those on foot whom a path comes too near. One may always move away."""
        near = ((unit, dist(unit.at, path[0])) for unit in self.world.units.values())
        return [
            unit
            for unit, now in near
            if now < length + room and unit.active and not unit.riding and unit.id != self.unit.id
            if any(gap(unit.at, *leg) < min(room, now) - 1e-6 for leg in pairwise(path))
        ]

    def _walk(self, gait: Gait, path: tuple[Point, ...], left: str | None) -> None:
        book, unit = self.book, self.unit
        if not left:
            self._break_off()
        self._take("prone" if gait == "crawl" else "standing")
        length = self._follow(path, BODY, left)
        self._pay(gait, ceil(length / speed(book, unit, gait) - 1e-6))
        for other in self._passed(path, length, SPACE):
            if book.teams[other.side] != book.teams[unit.side]:
                raise IllegalOrder(f"{other.name} bars the way of {unit.name}.")
        if there := in_the_way(self.world, path[-1], unit.id):
            raise IllegalOrder(f"{there.name} is standing where {unit.name} would stop.")
        self.unit = _carried(self.unit, path[-1], length, gait == "run")

    def _drive(self, vehicle: Vehicle, path: tuple[Point, ...]) -> None:
        if not vehicle.speed:
            raise IllegalOrder(f"{vehicle.label} cannot be driven.")
        self.unit = replace(self.unit, heading=float(vehicle.heading))
        length = self._follow(path, vehicle.width / 2, vehicle.id)
        self._pay("drive", ceil(length / speed(self.book, self.unit, "run", vehicle) - 1e-6))
        moved = replace(vehicle, at=Spot(*path[-1]), heading=self.unit.heading)
        near = (u for u in self.world.active() if not u.riding and dist(u.at, path[-1]) < moved.length + moved.width)
        under = [unit for unit in near if from_hull(unit.at, moved) < BODY]
        for other in self._passed(path, length, vehicle.width / 2 + BODY) + under:
            raise IllegalOrder(f"{other.name} is in the way of {vehicle.label}.")
        before = self.world.driven.get(vehicle.id, 0)
        if (driven := before + sum(self.costs.values())) > self.book.budget and before:
            raise IllegalOrder(f"{vehicle.label} has {seconds(self.book.budget - before)} of driving left this turn.")
        self.unit = _carried(self.unit, path[-1], length, True)
        self.world = replace(
            self.world.with_units(*(_carried(each, path[-1], length, True) for each in self.world.riders(vehicle.id))),
            vehicles=tuple(moved if each is vehicle else each for each in self.world.vehicles),
            driven={**self.world.driven, vehicle.id: driven},
        )

    def _leave(self, path: tuple[Point, ...]) -> None:
        if (vehicle := self.world.vehicle(self.unit.riding)) is None:
            raise IllegalOrder(f"{self.unit.name} is in no vehicle.")
        self._pay("leave a vehicle")
        if from_hull(path[-1], vehicle) < BODY:
            raise IllegalOrder(f"{self.unit.name} must step clear of {vehicle.label}.")
        self.unit = replace(self.unit, riding=None)

    def _enter(self, vehicle_id: str) -> None:
        unit, teams = self.unit, self.book.teams
        if (vehicle := self.world.vehicle(vehicle_id)) is None:
            raise IllegalOrder(f"The map has no vehicle “{vehicle_id}”.")
        if unit.riding:
            raise IllegalOrder(f"{unit.name} is in a vehicle already.")
        seat, riders = rounded(vehicle.at[:2]), self.world.riders(vehicle_id)
        if from_hull(unit.at, vehicle) > REACH or not self.book.deck(self.world).sees(unit.at, seat):
            raise IllegalOrder(f"{vehicle.label} is out of the reach of {unit.name}.")
        if any(teams[each.side] != teams[unit.side] for each in riders):
            raise IllegalOrder(f"The enemy holds {vehicle.label}.")
        if sum(each.id != unit.id for each in riders) >= vehicle.seats:
            raise IllegalOrder(f"{vehicle.label} is full.")
        self._break_off()
        self._take("standing")
        self._pay("enter a vehicle")
        self.unit = replace(self.unit, at=seat, heading=float(vehicle.heading), riding=vehicle_id)

    def _open(self, door: str) -> None:
        forced = door in self.world.locked_doors
        self._pay("force a locked door" if forced else "open or shut a door")
        self.world = with_door(self.world, door, "open")
        self.events.append(events.DoorMoved(self.unit.id, door, True, forced))

    def _work(self, door_id: str) -> None:
        if (door := self.book.doors.get(door_id)) is None:
            raise IllegalOrder(f"The map has no door “{door_id}”.")
        if not within_reach(self.book.deck(self.world), self.unit.at, door):
            raise IllegalOrder(f"{door.label} is out of the reach of {self.unit.name}.")
        if door_id not in self.world.open_doors:
            self._open(door_id)
        elif other := in_the_doorway(self.world.with_units(self.unit), door):
            raise IllegalOrder(f"{door.label} cannot be shut on {other.name or 'a vehicle'}.")
        else:
            self._pay("open or shut a door")
            self.world = with_door(self.world, door_id, "shut")
            self.events.append(events.DoorMoved(self.unit.id, door_id, False))

    def _withdrawn(self, unit: Fighter) -> Fighter:
        if (edge := exit_near(self.book, unit.side, unit.at)) is None:
            raise IllegalOrder(f"{unit.name} is not within {REACH} m of an edge by which {unit.side} may leave.")
        self.events.append(events.LeftPlay(unit.id, Status.DISENGAGED, f"withdraws by the {edge} edge"))
        return replace(unit, status=Status.DISENGAGED, riding=None, left_on_turn=self.world.time.turn)


def _carried(unit: Fighter, to: Point, metres: float, quickly: bool) -> Fighter:
    turn = replace(unit.turn, moved=round(unit.turn.moved + metres, 2), ran=round(unit.turn.ran + metres * quickly, 2))
    return replace(unit, at=to, turn=turn, pace="fast" if turn.ran >= FAST else "moving")
