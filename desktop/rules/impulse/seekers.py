"""Missiles: launching and guiding them, and how they home in."""

from heapq import heappop, heappush

from desktop.rules.impulse.crews import crew_eccm
from desktop.rules.impulse.geometry import bearing_of
from desktop.rules.impulse.gunnery import mount_refusal
from desktop.rules.impulse.movement import fly
from desktop.rules.impulse.navigation import crow_flies
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.solutions import conditions, solve
from desktop.rules.impulse.world import Flight, Manoeuvre, Seeker, Ship, Shot, World
from desktop.space.altitude import HIGHEST_LEVEL, Place
from desktop.space.sight import blocker
from ship_sheets.systems import System

GUIDANCE_RANGE = 35
# With fewer hexes than this to turn in, a missile looks ahead, through a bounded number of positions.
_ROOM = 3
_MOST_POSITIONS = 1500
_LEVEL_STEPS = (Manoeuvre.AHEAD, Manoeuvre.TURN_LEFT, Manoeuvre.TURN_RIGHT, Manoeuvre.SLIP_LEFT, Manoeuvre.SLIP_RIGHT)


def guided_by(world: World, ship: Ship) -> list[Seeker]:
    return [seeker for seeker in world.seekers.values() if seeker.guide == ship.id]


def guidance_refusal(book: Rulebook, guide: Ship, target: Ship) -> str | None:
    """Why a unit cannot guide a missile to a target."""
    if not guide.active:
        return f"{guide.name} is {guide.status}."
    if guide.erratic:
        return "A unit that flies erratically cannot guide missiles."
    if guide.sheet.uncontrolled:
        return "A ship with no control box left cannot guide missiles."
    if not guide.lock_on:
        return "Missiles need lock-on."
    if book.range(guide.place, target.place) > GUIDANCE_RANGE:
        return f"The target is over {GUIDANCE_RANGE} hexes away."
    if body := blocker(guide.place, target.place, book.map.bodies):
        return f"Lock-on is broken by {body.label}."
    return None


def launch_refusal(book: Rulebook, world: World, ship: Ship, order: Shot, at: int) -> str | None:
    """Why a rack may not launch its missile or lay its mine at a time. All of it is public."""
    mount = ship.mount(order.mount)
    if mount is None or book.weapon(mount).direct:
        return f"{ship.name} has no missile or mine rack “{order.mount}”."
    if refusal := mount_refusal(book, at, ship, mount):
        return refusal
    if ship.erratic:
        return "A unit that flies erratically cannot launch."
    if book.weapon(mount).mine:
        return "A mine takes no target." if order.target else None
    target = world.ships.get(order.target)
    if not (target and target.active and book.scenario.hostile(ship.side, target.side)):
        return "The target must be an enemy unit in play."
    if not mount.covers(bearing_of(target, ship)):
        return f"The target is outside its {mount.arcs} arc."
    if len(guided_by(world, ship)) >= (rating := ship.sheet.rating(System.SENSOR)):
        return f"A unit guides as many missiles as its sensor rating, {rating}."
    return guidance_refusal(book, ship, target)


def lost_cause(book: Rulebook, world: World, seeker: Seeker) -> str | None:
    """Why a missile can go no further, as words that follow its name."""
    guide, target = world.ships[seeker.guide], world.ships[seeker.target]
    if world.now > seeker.expires:
        return "runs out of fuel"
    if not target.active:
        return "has no target left"
    refusal = guidance_refusal(book, guide, target)
    if not refusal and book.range(guide.place, seeker.place) > GUIDANCE_RANGE:
        refusal = f"It is over {GUIDANCE_RANGE} hexes from {guide.name}."
    if not refusal and guided_by(world, guide).index(seeker) >= guide.sheet.rating(System.SENSOR):
        refusal = f"The sensors of {guide.name} can no longer hold it."
    return refusal and f"loses its guidance ({refusal.rstrip('.')})"


def launch_flight(book: Rulebook, ship: Ship, target: Ship) -> Flight:
    """In the launcher's hex, with the target in its front arc and, if it can be, a clear hex ahead."""

    def unfitness(facing: int) -> tuple[bool, bool, int, bool]:
        off_bow = _off_bow(Flight(*ship.place, facing), target.place)
        blocked = _blocked(book, Place(ship.flight.hex.neighbour(facing), ship.flight.level))
        return off_bow > 4, blocked, off_bow, facing != ship.flight.facing

    return Flight(*ship.place, min(range(6), key=unfitness))


def homing_step(book: Rulebook, flight: Flight, goal: Place) -> Manoeuvre | None:
    """One hex straight, and from then on whichever step closes most. None if there is nowhere to go."""

    def distance(step: Manoeuvre) -> tuple[bool, int, int, int]:
        after = fly(flight, step)
        hexes, levels, off_bow = after.hex.distance(goal.hex), abs(after.level - goal.level), _off_bow(after, goal)
        # To climb away from the target's level would put off a turn that has to be made.
        strays = levels > abs(flight.level - goal.level)
        return strays, hexes + levels, off_bow // 3, crow_flies(after.hex, goal.hex) + levels**2

    steps = sorted(_open_steps(book, flight), key=distance)
    if steps[1:] and (flight.hex.distance(goal.hex) <= _ROOM or _hemmed_in(book, flight.place)):
        return _way_round(book, flight, goal, steps) or steps[0]
    return steps[0] if steps else None


def _open_steps(book: Rulebook, flight: Flight) -> list[Manoeuvre]:
    steps = list(_LEVEL_STEPS[: 3 if flight.slipped else 5]) if flight.straight else [Manoeuvre.AHEAD]
    if flight.straight and book.altitude:
        steps += (Manoeuvre.CLIMB, Manoeuvre.DIVE, *(Manoeuvre.SLANT_UP, Manoeuvre.SLANT_DOWN) * book.slanted_moves)
    return [step for step in steps if not _blocked(book, fly(flight, step).place)]


def _hemmed_in(book: Rulebook, place: Place) -> bool:
    near_a_body = (place.hex.distance(body.place.hex) <= body.radius + _ROOM for body in book.map.bodies)
    return any(near_a_body) or (not book.map.floating and book.map.margin(place.hex) < _ROOM)


def _way_round(book: Rulebook, start: Flight, goal: Place, steps: list[Manoeuvre]) -> Manoeuvre | None:
    """The first step of a shortest way. The step that closes most can lead to a dead end, or round and round."""
    queue: list[tuple[int, int, int, Flight]] = []

    def consider(before: Flight, step: Manoeuvre, flown: int, first: int) -> None:
        after = fly(before, step)._replace(straight=1, climbed=False)
        hexes, levels = after.hex.distance(goal.hex), abs(after.level - goal.level)
        if levels <= abs(before.level - goal.level):
            to_go = max(hexes, levels) if book.slanted_moves else hexes + levels
            heappush(queue, (flown + to_go, to_go, first, after))

    for first, step in enumerate(steps):
        consider(start, step, 1, first)
    seen: set[Flight] = set()
    while queue and len(seen) < _MOST_POSITIONS:
        length, to_go, first, flight = heappop(queue)
        if not to_go:
            return steps[first]
        for step in () if flight in seen else _open_steps(book, flight):
            consider(flight, step, length - to_go + 1, first)
        seen.add(flight)
    return None


def _off_bow(flight: Flight, goal: Place) -> int:
    bearing = flight.hex.bearing(goal.hex, flight.facing) or 0
    return min(bearing, 24 - bearing)


def _blocked(book: Rulebook, place: Place) -> bool:
    return bool(book.map.body_at(place) or book.map.edge_crossed(place.hex) or abs(place.level) > HIGHEST_LEVEL)


def has_struck(seeker: Seeker, target: Ship) -> bool:
    """Whether one has entered the other's hex. To be launched there is not to enter it."""
    return seeker.place == target.place and (seeker.came_from is not None or target.arrival > seeker.arrival)


def impact_shift(book: Rulebook, guide: Ship, target: Ship) -> int:
    """The target is seen from its own hex, and only the guide's ECCM counts."""
    seen = conditions(book, target, target, 0)
    eccm = guide.eccm + guide.lent_eccm + crew_eccm(guide.skill)
    return solve(seen._replace(scanner=0, eccm=eccm, firer_erratic=False), 0).shift


def impact_damage(warhead: int, total: int) -> int:
    """
    >>> [impact_damage(12, total) for total in (6, 7, 8, 9, 10, 11)]
    [12, 6, 6, 3, 3, 0]
    """
    return warhead if total <= 6 else warhead // 2 if total <= 8 else warhead // 4 if total <= 10 else 0
