"""What asteroids, nebulae and mines do."""

from desktop.battle.copying import replace
from desktop.rules.common.hex_space import asteroids_between, reaches
from desktop.rules.impulse.events import Modifier
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import LiveMine, Ship, Target, World
from desktop.space.altitude import Place

MINIMUM_SHIELD = 5


def in_asteroids(book: Rulebook, place: Place) -> bool:
    return bool(book.asteroid_fields) and book.map.painted("asteroids", place)


def asteroid_modifiers(ship: Target) -> tuple[Modifier, ...]:
    return (Modifier("nimble", -1),) * (isinstance(ship, Ship) and ship.nimble)


def asteroid_damage(book: Rulebook, ship: Target, speed: int) -> tuple[int, ...]:
    """The damage from entering one asteroid hex, for each face of the die."""
    row = book.asteroid_damage.get(speed, (0,) * 6)
    shift = sum(modifier.amount for modifier in asteroid_modifiers(ship))
    return tuple(row[max(1, face + shift) - 1] for face in range(1, 7))


def in_nebula(book: Rulebook, place: Place) -> bool:
    return book.map.painted("nebula", place)


def terrain_ecm(book: Rulebook, firer: Place, target: Place, true_range: int) -> tuple[Modifier, ...]:
    """The ECM that terrain gives a target, at the present range or a supposed one."""
    if not book.painted:
        return ()
    hexes = asteroids_between(book.map, firer, target)
    if true_range != book.range(firer, target):
        hexes = min(hexes, true_range + 1)
    return (
        Modifier("asteroids", book.terrain_ecm["asteroids"] * hexes),
        Modifier("nebula", book.terrain_ecm["nebula"] * in_nebula(book, target)),
    )


def shields_with_power(ship: Ship) -> tuple[int, ...]:
    """The boxes of each shield that would be up in open space."""
    shields = zip(ship.shields_up, ship.shields_held, ship.sheet.shields, strict=True)
    return tuple(min(up + held, left) for up, held, left in shields)


def raise_shields(book: Rulebook, ship: Ship, powered: tuple[int, ...]) -> Ship:
    """The unit with these shield boxes up, or as many of them as a nebula allows."""
    up = tuple(min(boxes, MINIMUM_SHIELD) for boxes in powered) if in_nebula(book, ship.place) else powered
    return replace(ship, shields_up=up, shields_held=tuple(map(int.__sub__, powered, up)))


def live_mines(book: Rulebook, world: World, place: Place) -> list[LiveMine]:
    """The armed mines whose zone a place is in."""
    placed = [mine for mine in book.mine_zones.get(place, ()) if mine.id not in world.spent_mines]
    return placed + [mine for mine in world.laid_mines if mine.armed and reaches(place, mine.place)]


def sets_mine_off(speed: int, erratic: bool) -> int:
    """The highest face that sets a mine off: any under the speed, and always a 1.

    >>> [sets_mine_off(speed, erratic=False) for speed in (1, 2, 3, 6, 7, 20)]
    [1, 1, 2, 5, 6, 6]
    """
    return 6 if erratic else min(6, max(1, speed - 1))


def dangers(book: Rulebook, world: World, ship: Ship, speed: int, place: Place) -> dict[str, float]:
    """Each thing that could harm a unit entering a place at this speed, with the damage to expect."""
    found: dict[str, float] = {}
    if in_asteroids(book, place) and (damage := sum(asteroid_damage(book, ship, speed))):
        found["asteroids"] = damage / 6
    for mine in live_mines(book, world, place):
        name = f"the zone of the mine at {book.map.name(mine.place)}"
        found[name] = found.get(name, 0) + book.mine_damage[mine.size] * sets_mine_off(speed, ship.erratic) / 6
    return found
