"""Making for a far place a step at a time, with no course stored.

A way is found hex by hex, as if the unit could turn freely; then legal steps are found to a mark a little way along.
"""

from collections.abc import Callable
from heapq import heappop, heappush

from desktop.rules.common.hex_space import reaches
from desktop.rules.impulse.course import STEPS_A_POINT, can_stay_clear, steps_between
from desktop.rules.impulse.movement import Helm, move_start
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.waypoints import next_waypoint
from desktop.rules.impulse.world import Flight, Manoeuvre, Ship, World
from desktop.space.altitude import Place
from desktop.space.hexes import Hex

_MARK_HEXES = 10
_MARK_LEVELS = 4
# Both searches are bounded, as they run for every move. One that is cut short makes for the nearest that it got.
_MOST_HEXES = 1500
_MOST_POSITIONS = 400
# Steps still to go are priced a little high, so that a search follows one good way instead of all equal ones.
_HASTE = 1.3


def waypoint_step(book: Rulebook, world: World, ship: Ship) -> Manoeuvre | None:
    """The unit's step towards its next waypoint; None if it has none left, or no safe step."""
    if (waypoint := next_waypoint(book, ship)) is None:
        return None
    helm = Helm(book, world, ship)
    return step_towards(helm, move_start(ship, world.now), waypoint, lambda place: reaches(place, waypoint))


def step_towards(helm: Helm, start: Flight, goal: Place, arrived: Callable[[Place], bool]) -> Manoeuvre | None:
    """The first step of a good way to `goal`, or to any place that will do instead. None if no step is safe."""
    way = way_to(helm, start.place, goal)
    if len(way) <= _MARK_HEXES:
        return _first_step(helm, start, goal, arrived)
    rise = max(-_MARK_LEVELS, min(_MARK_LEVELS, goal.level - start.level))
    mark = Place(way[_MARK_HEXES - 1], start.level + rise)
    return _first_step(helm, start, mark, lambda place: arrived(place) or reaches(place, mark))


def way_to(helm: Helm, start: Place, goal: Place) -> list[Hex]:
    """The hexes after `start`, at its level, that lead round bodies and danger to the goal's hex or near it."""
    came_from: dict[Hex, Hex] = {}
    queue = [(0.0, 0, 0.0, start.hex, start.hex)]
    while queue and len(came_from) < _MOST_HEXES:
        _, _, cost, hex, before = heappop(queue)
        if hex in came_from:
            continue
        came_from[hex] = before
        if hex == goal.hex:
            break
        for after in map(hex.neighbour, range(6)):
            flight = Flight(after, start.level, 0)
            if after not in came_from and (after == goal.hex or not helm.hazard(flight)):
                total = cost + 1 + STEPS_A_POINT * helm.risk(flight) * (after != goal.hex)
                heappush(
                    queue, (total + _HASTE * after.distance(goal.hex), crow_flies(after, goal.hex), total, after, hex)
                )
    way = [min(came_from, key=lambda hex: crow_flies(hex, goal.hex))]
    while way[-1] != start.hex:
        way.append(came_from[way[-1]])
    return way[-2::-1]


def crow_flies(start: Hex, end: Hex) -> int:
    """The square of the straight-line distance, which tells the straightest of equally short ways."""
    q, r = end.q - start.q, end.r - start.r
    return q * q + q * r + r * r


def _first_step(helm: Helm, start: Flight, goal: Place, arrived: Callable[[Place], bool]) -> Manoeuvre | None:
    queue: list[tuple[float, int, float, Manoeuvre, Flight]] = []

    def consider(first: Manoeuvre, step: Manoeuvre, after: Flight, cost: float) -> None:
        cost += 1 + STEPS_A_POINT * helm.risk(after) + 0.05 * (step is not Manoeuvre.AHEAD)
        to_go = 0 if arrived(after.place) else steps_between(helm, after.place, goal)
        after = after._replace(straight=min(after.straight, helm.turn_mode))
        heappush(queue, (cost + _HASTE * to_go, crow_flies(after.hex, goal.hex), cost, first, after))

    steps = helm.safe_steps(start)
    for step, after in [(step, after) for step, after in steps if can_stay_clear(helm, after)] or steps:
        consider(step, step, after, 0)
    seen: dict[Flight, tuple[float, Manoeuvre]] = {}
    while queue and len(seen) < _MOST_POSITIONS:
        _, _, cost, first, flight = heappop(queue)
        if flight in seen:
            continue
        if arrived(flight.place) and can_stay_clear(helm, flight):
            return first
        seen[flight] = cost, first
        for step, after in helm.safe_steps(flight):
            consider(first, step, after, cost)
    # Positions not yet tried count too, or a unit would wait for ever outside a field that it has to cross.
    ends = [*((at, *found) for at, found in seen.items()), *((at, cost, first) for _, _, cost, first, at in queue)]
    return min(ends, key=lambda end: (steps_between(helm, end[0].place, goal), end[1]))[2] if ends else None
