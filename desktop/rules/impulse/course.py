"""Plotting a legal course to a place."""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from itertools import accumulate

from desktop.rules.impulse.movement import Helm, fly
from desktop.rules.impulse.world import Flight, Manoeuvre
from desktop.space.altitude import Place

# Among equally short courses, prefer the plainest: few sideslips and few turns.
_STEP_COST = 100
_FUSS = {Manoeuvre.SLIP_LEFT: 3, Manoeuvre.SLIP_RIGHT: 3, Manoeuvre.TURN_LEFT: 2, Manoeuvre.TURN_RIGHT: 2}
# Bounds the search, so that a click on an unreachable hex is answered at once.
_MOST_POSITIONS = 6000
LONGEST_COURSE = 200
# How many steps out of the way it is worth going to save a point of damage.
STEPS_A_POINT = 2


def track(flight: Flight, course: Iterable[Manoeuvre]) -> list[Flight]:
    """Where each step of a course leads."""
    return list(accumulate(course, fly, initial=flight))[1:]


def steps_between(helm: Helm, start: Place, end: Place) -> int:
    """The fewest steps from one place to another, if the unit never had to turn."""
    hexes, levels = start.hex.distance(end.hex), abs(start.level - end.level)
    return max(hexes, levels) if helm.book.slanted_moves else max(hexes + levels, 2 * levels - 1)


def plot_course(helm: Helm, start: Flight, goal: Place) -> tuple[Manoeuvre, ...] | None:
    """A short course to `goal` that stays on the map and clear of bodies; None if none is found.

    It goes round asteroids and mines where a way round is found that is worth the extra steps.
    """
    if helm.hazard(Flight(goal.hex, goal.level, 0)):
        return None
    direct = _search(helm, start, goal, lambda _: 0.0, _STEP_COST + 4)
    if direct is None or not any(map(helm.risk, track(start, direct)[:-1])):
        return direct
    # A way round is longer, so this search presses on harder.
    careful = _search(helm, start, goal, helm.risk, 2 * _STEP_COST) or direct

    def cost(course: tuple[Manoeuvre, ...]) -> float:
        return len(course) + STEPS_A_POINT * sum(map(helm.risk, track(start, course)))

    return min(direct, careful, key=cost)


def _search(
    helm: Helm, start: Flight, goal: Place, risk: Callable[[Flight], float], step_to_go: int
) -> tuple[Manoeuvre, ...] | None:
    """Steps still to go are priced too high, so that the search follows one good course, not all equal ones."""

    heading = start.hex.bearing(goal.hex)

    def awkwardness(end: Flight) -> int:
        """A course should end facing the way that it has come, and with room to go on."""
        off = 0 if heading is None else abs((heading - 4 * end.heading + 12) % 24 - 12)
        return 8 * off + 8 * _STEP_COST * (not can_stay_clear(helm, end))

    queue: list[tuple[int, int, tuple[Manoeuvre, ...], Flight]] = [(0, 0, (), start)]
    seen: set[Flight] = set()
    while queue and len(seen) < _MOST_POSITIONS:
        _, cost, course, flight = heappop(queue)
        if course and flight.place == goal:
            return course
        if flight in seen or len(course) >= LONGEST_COURSE:
            continue
        seen.add(flight)
        for step, after in helm.safe_steps(flight):
            strays = abs(after.level - goal.level) > abs(flight.level - goal.level)
            if strays and not (_near_a_body(helm, flight) or any(map(risk, track(flight, (Manoeuvre.AHEAD,) * 3)))):
                continue
            after = after._replace(straight=min(after.straight, helm.turn_mode))
            total = cost + _STEP_COST + _FUSS.get(step, 0)
            total += awkwardness(after) if after.place == goal else round(_STEP_COST * STEPS_A_POINT * risk(after))
            estimate = total + step_to_go * steps_between(helm, after.place, goal)
            heappush(queue, (estimate, total, (*course, step), after))
    return next((course for _, _, course, flight in sorted(queue) if flight.place == goal), None)


def _near_a_body(helm: Helm, flight: Flight) -> bool:
    return any(flight.hex.distance(body.place.hex) <= int(body.radius) + 3 for body in helm.book.map.bodies)


def can_stay_clear(helm: Helm, flight: Flight) -> bool:
    """Whether the unit can go on from here without being forced off the map or into a body."""
    hex_map, mode = helm.book.map, max(1, helm.turn_mode)
    # With this much room on every side, a unit can fly in a circle for ever.
    room = 2 * mode + 2
    seen: set[tuple[Flight, int]] = set()

    def in_the_open(at: Flight) -> bool:
        near = (at.hex.distance(body.place.hex) <= int(body.radius) + mode + 1 for body in hex_map.bodies)
        return (hex_map.floating or hex_map.margin(at.hex) >= room) and not any(near)

    def survives(at: Flight, steps: int) -> bool:
        if not steps or in_the_open(at):
            return True
        if (key := (at._replace(straight=min(at.straight, mode)), steps)) in seen:
            return False
        seen.add(key)
        # A climb can clear a body but only puts an edge off, so it does not count as a step survived.
        onward = (after for _, after in helm.safe_steps(at) if after.level == at.level or _near_a_body(helm, at))
        return any(survives(after, steps - (not after.climbed)) for after in onward)

    return survives(flight, 3 * mode + 3)


def straight_steps_left(helm: Helm, flight: Flight, most: int) -> int:
    """How far, up to `most`, the unit can fly straight and still stay clear."""
    for steps, after in enumerate(track(flight, (Manoeuvre.AHEAD,) * most)):
        if helm.hazard(after) or not can_stay_clear(helm, after):
            return steps
    return most
