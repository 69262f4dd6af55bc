"""Carrying out a voyage: how fast to go this turn, and which step to take."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from desktop.captains.impulse.missions import FollowRoute, Guard, Leave, Reach, Stay, Voyage
from desktop.rules.common.hex_space import reaches
from desktop.rules.impulse.course import can_stay_clear, steps_between
from desktop.rules.impulse.energy import best_speed, warp_to_disengage
from desktop.rules.impulse.movement import Helm, fly, move_start, moves_on
from desktop.rules.impulse.navigation import step_towards, way_to, waypoint_step
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.terrain import asteroid_damage, in_asteroids
from desktop.rules.impulse.waypoints import waypoints_left
from desktop.rules.impulse.world import IMPULSES, Flight, Manoeuvre, Ship, World
from desktop.space.altitude import Place

# Brisk, with energy left over for shields and weapons.
CRUISING_SPEED = 16
# Allowed on top of the shortest way, for turning.
SPARE_STEPS = 4
_MOST_POSITIONS = 600


class Passage(NamedTuple):
    """A turn's part of a voyage."""

    speed: int
    urgent: bool = False
    disengage: bool = False


class _LeavingHelm(Helm):
    """To a unit that means to go, the edge that it may go by is no hazard."""

    zone: str | None = None

    def safe_steps(self, flight: Flight) -> Sequence[tuple[Manoeuvre, Flight]]:
        field = self.book.map
        if field.edge_crossed(flight.hex):
            return [(Manoeuvre.HOLD, flight)]
        if self.zone and not field.in_zone(self.zone, flight.place):
            return super().safe_steps(flight)
        steps = ((step, fly(flight, step)) for step in self.options(flight))
        return [(step, after) for step, after in steps if not field.body_at(after.place)]


def helm_for(book: Rulebook, world: World, ship: Ship, voyage: Voyage | None, speed: int | None = None) -> Helm:
    if not (isinstance(voyage, Leave) and voyage.by_edge):
        return Helm(book, world, ship, speed)
    helm = _LeavingHelm(book, world, ship, speed)
    helm.zone = voyage.zone
    return helm


def prudent_speed(book: Rulebook, world: World, ship: Ship, bound_for: Place) -> int | None:
    """The best speed at which asteroids do no harm, if the unit will be among them this turn."""
    if not book.asteroid_fields:
        return None
    speed = min(CRUISING_SPEED, best_speed(book, ship))
    way = way_to(Helm(book, world, ship, speed), ship.place, bound_for)[:speed]
    if not any(in_asteroids(book, Place(hex, ship.flight.level)) for hex in (ship.flight.hex, *way)):
        return None
    return max((slow for slow in range(1, IMPULSES) if not any(asteroid_damage(book, ship, slow))), default=None)


def plan_passage(book: Rulebook, world: World, ship: Ship, voyage: Voyage) -> Passage:
    helm, best = Helm(book, world, ship), best_speed(book, ship)
    stops = waypoints_left(book, ship) if isinstance(voyage, FollowRoute) else (voyage.place,)
    steps = sum(steps_between(helm, *leg) for leg in pairwise((ship.place, *stops)))
    slow = prudent_speed(book, world, ship, voyage.place)
    if isinstance(voyage, Guard):
        wanted = steps + voyage.ward_speed if voyage.ward_speed or steps > SPARE_STEPS else 0
        return Passage(min(best, wanted, slow or CRUISING_SPEED + SPARE_STEPS))
    turns = max(1, voyage.by_turn - world.time.turn + 1)
    needed = ceil((steps + SPARE_STEPS) / turns)
    if isinstance(voyage, Leave) and (passage := _declare(book, world, ship, voyage, too_far=needed > best)):
        return passage
    # A convoy keeps the speed that the scenario gave it, unless that would make it late.
    cruising = (isinstance(voyage, FollowRoute) and _starting_speed(book, ship)) or CRUISING_SPEED
    speed = min(best, steps + SPARE_STEPS, max(cruising, needed + needed // 4))
    if slow and needed <= slow:
        speed = min(speed, slow)
    if steps <= speed:
        speeds = range(steps, min(best, speed + SPARE_STEPS) + 1)
        speed = next((each for each in speeds if _stops_there(book, world, ship, voyage, each)), speed)
    return Passage(speed, urgent=needed > min(best, CRUISING_SPEED) or turns == 1)


def _stops_there(book: Rulebook, world: World, ship: Ship, voyage: Voyage, speed: int) -> bool:
    """Whether a turn at this speed can end in the zone, on a voyage that should."""
    match voyage:
        case Stay(zone=zone) | Leave(zone=str(zone), by_edge=False):
            if not speed:
                return book.map.in_zone(zone, ship.place)
            helm = Helm(book, world, ship, speed)
            return _step_to_end_in(helm, ship.flight, speed, zone, voyage.place) is not None
    return False


def _starting_speed(book: Rulebook, ship: Ship) -> int:
    return next(unit.speed for unit in book.scenario.side(ship.side).units if unit.id == ship.id)


def _declare(book: Rulebook, world: World, ship: Ship, voyage: Leave, too_far: bool) -> Passage | None:
    """A turn at best speed that ends in disengaging, where no edge will serve."""
    best = best_speed(book, ship)
    if (voyage.by_edge and not too_far) or ship.sheet.warp < warp_to_disengage(ship):
        return None
    helm = Helm(book, world, ship, best)
    if voyage.zone and not _step_to_end_in(helm, ship.flight, best, voyage.zone, voyage.place):
        return None
    return Passage(best, urgent=True, disengage=True)


def voyage_step(book: Rulebook, world: World, ship: Ship, voyage: Voyage) -> Manoeuvre | None:
    helm, start = helm_for(book, world, ship, voyage), move_start(ship, world.now)
    match voyage:
        case FollowRoute():
            return waypoint_step(book, world, ship)
        case Leave(by_edge=True) if not (ship.disengaging and voyage.zone):
            return step_towards(helm, start, voyage.place, lambda place: bool(book.map.edge_crossed(place.hex)))
        case Leave(zone=str(zone)) | Stay(zone=zone):
            moves = sum(moves_on(ship.speed, impulse) for impulse in range(world.time.impulse, IMPULSES + 1))
            timed = _step_to_end_in(helm, start, moves, zone, voyage.place)
            return timed or step_towards(helm, start, voyage.place, partial(book.map.in_zone, zone))
        case Reach():
            return step_towards(helm, start, voyage.place, partial(book.map.in_zone, voyage.zone))
        case Guard():
            return step_towards(helm, start, voyage.place, partial(reaches, voyage.place))
    # It is disengaging in open space, and any safe way will do.
    ahead = Place(start.hex.neighbour(start.facing, SPARE_STEPS), start.level)
    return step_towards(helm, start, ahead, partial(reaches, ahead))


def _step_to_end_in(helm: Helm, start: Flight, moves: int, zone: str, near: Place) -> Manoeuvre | None:
    """The first step of a way, clear of danger, that is in the zone after exactly this many moves."""
    tried: set[tuple[Flight, int]] = set()

    def gap(flight: Flight) -> int:
        return 0 if helm.book.map.in_zone(zone, flight.place) else steps_between(helm, flight.place, near)

    def works(flight: Flight, left: int) -> bool:
        key = flight._replace(straight=min(flight.straight, helm.turn_mode)), left
        if gap(flight) > left or helm.risk(flight) or key in tried or len(tried) >= _MOST_POSITIONS:
            return False
        tried.add(key)
        return first_step(flight, left) is not None if left else can_stay_clear(helm, flight)

    def first_step(flight: Flight, left: int) -> Manoeuvre | None:
        steps = sorted(helm.safe_steps(flight), key=lambda step: gap(step[1]))
        return next((step for step, after in steps if works(after, left - 1)), None)

    return first_step(start, moves) if moves else None
