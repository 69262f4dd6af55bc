"""What a unit could fire, and at what, for all that an onlooker knows."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from desktop.rules.impulse.events import Solution
from desktop.rules.impulse.geometry import bearing_of
from desktop.rules.impulse.gunnery import FIRING_DELAY, LAUNCH_SILENCE_FOR_SEEKERS, best_possible, mount_refusal
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.solutions import for_weapon, solution
from desktop.rules.impulse.weapons import Weapon
from desktop.rules.impulse.world import IMPULSES, Ship, Target, World
from desktop.space.sight import blocker
from ship_sheets.design import Mount


class Readiness(NamedTuple):
    """The weapons that may fire, with the longest range among them, and the racks that may launch."""

    guns: tuple[tuple[Mount, Weapon], ...]
    reach: int
    racks: tuple[Mount, ...]


def readiness(book: Rulebook, now: int, ship: Ship) -> Readiness:
    """Asked for on every impulse and seldom changed, so it is kept until what `mount_refusal` reads changes."""
    silences = ship.launched_at, ship.silent_until, ship.turbos, ship.fire_control
    facts = ship.sheet, ship.flight_guns, ship.last_fired, ship.rounds_used, silences
    known = book.readiness.get(ship.id)
    if known is None or known[0] != facts:
        known = book.readiness[ship.id] = facts, {}
    # Within a turn, time matters only through the delays that are still running.
    delays = sum([now < last + FIRING_DELAY for last in ship.last_fired.values()]) + (now < ship.silent_until)
    launching = 0 if ship.launched_at is None else max(0, ship.launched_at + LAUNCH_SILENCE_FOR_SEEKERS - now)
    when = (now - 1) // IMPULSES, delays, launching
    found: Readiness | None = known[1].get(when)
    if found is None:
        ready = [(mount, book.weapon(mount)) for mount in ship.weapons if not mount_refusal(book, now, ship, mount)]
        guns = tuple((mount, weapon) for mount, weapon in ready if weapon.direct)
        reach = max((weapon.chart.reach for _, weapon in guns), default=-1)
        found = known[1][when] = Readiness(guns, reach, tuple(mount for mount, weapon in ready if not weapon.direct))
    return found


def apparent_shots(
    book: Rulebook, world: World, ship: Ship, among: Iterable[Target] | None = None
) -> Iterator[tuple[Target, Solution, int]]:
    """Each enemy that the unit could harm for all an onlooker knows, with a measure of the harm."""
    ready, reach, _ = readiness(book, world.now, ship)
    if not ready:
        return
    here = ship.flight.hex
    for target in world.targets(book.scenario, ship.side) if among is None else among:
        if here.distance(target.flight.hex) > reach:
            continue
        bearing = bearing_of(target, ship)
        if bearing_weapons := [weapon for mount, weapon in ready if mount.covers(bearing)]:
            found = solution(book, ship, target)
            harm = sum(best_possible(weapon, for_weapon(found, weapon, ship, target)) for weapon in bearing_weapons)
            if harm and not blocker(ship.place, target.place, book.map.bodies):
                yield target, found, harm


def might_fire(book: Rulebook, world: World, side: str, delegated: bool = False) -> bool:
    targets, now = None, world.now
    for ship in world.command(side, delegated):
        guns, reach, _ = readiness(book, now, ship)
        if not guns:
            continue
        targets = targets or world.targets(book.scenario, side)
        for target in targets:
            if ship.flight.hex.distance(target.flight.hex) <= reach and _might_harm(book, ship, guns, target):
                return True
    return False


def _might_harm(book: Rulebook, ship: Ship, guns: Iterable[tuple[Mount, Weapon]], target: Target) -> bool:
    """As `apparent_shots` has it, but one weapon is enough."""
    bearing, found = bearing_of(target, ship), None
    for mount, weapon in guns:
        if mount.covers(bearing):
            found = found or solution(book, ship, target)
            if best_possible(weapon, for_weapon(found, weapon, ship, target)):
                return not (book.map.bodies and blocker(ship.place, target.place, book.map.bodies))
    return False
