"""When to fly erratically, which spoils the unit's own aim as much as the enemy's."""

from collections.abc import Iterator

from desktop.battle.copying import replace
from desktop.captains.impulse.estimates import loaded_racks
from desktop.captains.impulse.firepower import loaded, loadout
from desktop.rules.impulse.course import can_stay_clear
from desktop.rules.impulse.movement import Helm, fly
from desktop.rules.impulse.orders import SetErratic
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.seekers import guided_by
from desktop.rules.impulse.standing_orders import erratic_refusal
from desktop.rules.impulse.world import Manoeuvre, Ship, Shot, World

# A unit weaves in towards an enemy with loaded guns from this range.
WEAVING_RANGE = 14
# It does not start to from this near, where it is about to shoot.
STEADY_RANGE = 3


def dodge(book: Rulebook, world: World, ship: Ship, shots: tuple[Shot, ...] = ()) -> Iterator[SetErratic]:
    """Dodge with no shot left after these, and otherwise fly steadily."""
    if _may_choose(world, ship):
        yield from _order(book, world, ship, _is_idle(book, world, ship, shots))


def weave(book: Rulebook, world: World, ship: Ship) -> Iterator[SetErratic]:
    """At a move: dodge on the way in as well, while the enemy has a shot to waste."""
    if not _may_choose(world, ship):
        return
    ranges = ((enemy, book.range(ship.place, enemy.place)) for enemy in world.enemies(book.scenario, ship.side))
    near = [(enemy, distance) for enemy, distance in ranges if distance <= WEAVING_RANGE]
    armed = [distance for enemy, distance in near if loaded(book, world.now, enemy, known=False)]
    if _has_other_work(world, ship) or loaded_racks(book, ship) or (near and not armed):
        yield from dodge(book, world, ship)
    elif armed and (min(armed) > STEADY_RANGE or _is_idle(book, world, ship, ())):
        yield from _order(book, world, ship, True)


def _order(book: Rulebook, world: World, ship: Ship, erratic: bool) -> Iterator[SetErratic]:
    if erratic == ship.secrets.wants_erratic:
        return
    # A unit that is not nimble turns more widely while it dodges, and needs the room for that.
    if not erratic or ship.nimble or _has_room(Helm(book, world, replace(ship, erratic=True)), ship):
        yield SetErratic(ship.id, erratic)


def _has_room(helm: Helm, ship: Ship) -> bool:
    return all(can_stay_clear(helm, flight) for flight in (ship.flight, fly(ship.flight, Manoeuvre.AHEAD)))


def steadied(world: World, ships: list[Ship]) -> World:
    """The world as it would be if these units stopped dodging."""
    steady = {ship.id: replace(ship, erratic=False) for ship in ships if ship.erratic}
    return replace(world, ships={**world.ships, **steady}) if steady else world


def _may_choose(world: World, ship: Ship) -> bool:
    return bool(ship.secrets.paid("erratic")) and not (ship.secrets.landing_on or erratic_refusal(world, ship))


def _has_other_work(world: World, ship: Ship) -> bool:
    return bool(guided_by(world, ship) or ship.secrets.lending)


def _is_idle(book: Rulebook, world: World, ship: Ship, shots: tuple[Shot, ...]) -> bool:
    firing = {shot.mount for shot in shots if shot.unit == ship.id}
    left = loadout(book, ship).armament.mounts(loaded(book, world.now, ship))
    return all(mount.id in firing for mount in left) and not _has_other_work(world, ship)
