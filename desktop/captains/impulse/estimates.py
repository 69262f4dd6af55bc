"""A captain's guesses at what is to come, built on the referee's own odds."""

from collections.abc import Iterable

from desktop.captains.impulse.missions import marked_enemies, wards
from desktop.rules.impulse.geometry import bearing_of
from desktop.rules.impulse.gunnery import armed_modes, best_possible, fired_as, mount_refusal, rounds_left, shot_odds
from desktop.rules.impulse.movement import fly, moves_at
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.scales import MIXED_SCALE_DAMAGE
from desktop.rules.impulse.seekers import guided_by
from desktop.rules.impulse.solutions import solution
from desktop.rules.impulse.world import Flight, Manoeuvre, Seeker, Ship, Status, Target, Tube, World
from ship_sheets.design import Mount
from ship_sheets.systems import System

# Where most weapons are at their best, and so the yardstick for any other shot.
CLOSE_RANGE = 2
# How much farther a captain will go for an enemy that a goal turns on.
MARKED_HEXES = 30
# And how much farther for one that is not a mere shuttle, or that is of its own size.
TENDER_HEXES, SIZE_HEXES = 20, 8
CARRIER_BOXES = 6
# What a phaser does to missiles on average, as some do not bear and others overkill.
PHASER_DEFENCE = 3
# Where a missile ship, a scout and a carrier like the enemy.
MISSILE_RANGE, SUPPORT_RANGE, CARRIER_RANGE = 7, 11, 18


class Firepower:
    """The damage to expect from some of a unit's weapons on one target, by range and bearing."""

    def __init__(self, book: Rulebook, firer: Ship, target: Ship, mounts: Iterable[Mount], as_armed: bool) -> None:
        """`as_armed` counts the weapons' real charge, which only their own side knows."""
        self._book, self._firer, self._target = book, firer, target
        self._mounts, self._as_armed = tuple(mounts), as_armed
        self._reach = max((book.weapon(mount).chart.reach for mount in self._mounts), default=-1)
        self._by_range: dict[int, list[tuple[Mount, float]]] = {}
        self._known: dict[tuple[int, int | None], float] = {}
        self._modes = {mount: armed_modes(book, firer, mount) for mount in self._mounts} if as_armed else {}

    def at(self, distance: int, bearing: int | None) -> float:
        if (distance, bearing) not in self._known:
            if distance not in self._by_range:
                self._by_range[distance] = self._each_weapon(distance)
            bearing_weapons = (damage for mount, damage in self._by_range[distance] if mount.covers(bearing))
            self._known[distance, bearing] = sum(bearing_weapons)
        return self._known[distance, bearing]

    def between(self, start: Flight, end: Flight) -> float:
        return self.at(self._book.range(start.place, end.place), start.hex.bearing(end.hex, start.facing))

    def _each_weapon(self, distance: int) -> list[tuple[Mount, float]]:
        if distance > self._reach:
            return []
        book, found = self._book, solution(self._book, self._firer, self._target, distance)
        if not self._as_armed:
            return [(mount, best_possible(book.weapon(mount), found) / 6) for mount in self._mounts]
        weapons = []
        for mount, modes in self._modes.items():
            overload = self._firer.secrets.tubes.get(mount.id, Tube()).overload
            odds = (shot_odds(fired_as(book, mount, mode), mode, found, overload) for mode in modes)
            weapons.append((mount, max((sum(each.by_face) for each in odds if each), default=0) / 6))
        return weapons


def ready_soon(book: Rulebook, world: World, ship: Ship) -> list[Mount]:
    """The weapons that may fire now or within a few impulses, as far as anyone can tell."""
    times = (world.now, world.now + 4)
    guns = (mount for mount in ship.weapons if book.weapon(mount).direct)
    return [mount for mount in guns if not all(mount_refusal(book, at, ship, mount) for at in times)]


def is_astern(other: Target, ship: Target) -> bool:
    return 7 <= (bearing_of(other, ship) or 0) <= 17


def points_to_kill(book: Rulebook, target: Target) -> float:
    """About how much damage, as the firer's charts give it, destroys a target."""
    if isinstance(target, Seeker):
        missile = book.weapons[target.weapon].missile
        return missile.killed_by - target.damage if missile else 0
    if target.scale == "small":
        return target.sheet.left(System.HULL)
    boxes = target.sheet.interior + target.sheet.left(System.EXCESS, System.ARMOUR) + max(target.shields_up)
    return (boxes + 1) / (MIXED_SCALE_DAMAGE if target.scale == "mixed" else 1)


def loaded_racks(book: Rulebook, ship: Ship) -> int:
    return sum(bool(book.weapon(mount).missile and rounds_left(book, ship, mount)) for mount in ship.weapons)


def is_spent(book: Rulebook, craft: Ship) -> bool:
    """Whether a small craft has fired all the ordnance that it carries."""
    racks = [left for mount in craft.weapons if (left := rounds_left(book, craft, mount)) is not None]
    return craft.design.small_craft and bool(racks) and not any(racks)


def air_wing(world: World, ship: Ship) -> list[Ship]:
    """The fighters that look to a carrier, in flight or aboard. Any other ship has none."""
    if ship.design.count(System.SHUTTLE) < CARRIER_BOXES:
        return []
    fighters = (other for other in world.ships.values() if other.side == ship.side and other.design.kind == "fighter")
    return [fighter for fighter in fighters if fighter.active or (fighter.aboard == ship.id and not fighter.gone)]


def stand_off_range(book: Rulebook, world: World, ship: Ship) -> int | None:
    """Where a unit likes the enemy, if it does more good with its bays, sensors or missiles than with its guns."""
    if ship.design.small_craft:
        # Its missiles are lost with it.
        return SUPPORT_RANGE if guided_by(world, ship) and is_spent(book, ship) else None
    if air_wing(world, ship):
        return CARRIER_RANGE
    if 3 * loaded_racks(book, ship) >= len(ship.weapons) > 0:
        return MISSILE_RANGE
    others = (friend for friend in world.active(ship.side) if friend.id != ship.id and not friend.tender)
    return SUPPORT_RANGE if ship.sheet.left(System.SPECIAL_SENSOR) and any(f.sheet.weapons for f in others) else None


def wave_at(book: Rulebook, world: World, ship: Ship) -> list[Seeker]:
    """The missiles that are closing on a unit, the nearest first."""
    homing = (seeker for seeker in world.seekers.values() if seeker.target == ship.id)
    by_range = sorted(homing, key=lambda seeker: book.range(seeker.place, ship.place))
    return [seeker for seeker in by_range if book.range(seeker.place, ship.place) <= SUPPORT_RANGE]


def leak(book: Rulebook, world: World, ship: Ship) -> int:
    """The damage that those missiles will do when its ready phasers have shot down what they can."""
    if not (wave := wave_at(book, world, ship)):
        return 0
    defence = PHASER_DEFENCE * sum(book.weapon(mount).family == "phaser" for mount in ready_soon(book, world, ship))
    damage = 0
    for missile in filter(None, (book.weapons[seeker.weapon].missile for seeker in wave)):
        defence -= missile.killed_by
        damage += missile.warhead * (defence < 0)
    return damage


def straight_on(ship: Ship, now: int, impulses: int) -> list[Flight]:
    """Where a unit will be after each coming impulse if it flies straight; the first entry is where it is."""
    flights = [ship.flight]
    for later in range(now + 1, now + impulses + 1):
        flights.append(fly(flights[-1], Manoeuvre.AHEAD) if moves_at(ship, later) else flights[-1])
    return flights


def quarry(book: Rulebook, world: World, ship: Ship) -> Ship | None:
    """The enemy to go for: one that a goal turns on, a near one, a hurt one; failing those, one yet to arrive."""
    marked, guarded = marked_enemies(book, world, ship.side), wards(book, world, ship)
    enemies = [
        other
        for other in world.ships.values()
        if book.scenario.hostile(ship.side, other.side) and other.status in (Status.ACTIVE, Status.WAITING)
    ]

    hunts_craft = ship.design.small_craft and not loaded_racks(book, ship)

    def cost(enemy: Ship) -> tuple[bool, float]:
        whole = enemy.sheet.interior / max(1, enemy.sheet.original_interior)
        # To a guard, an enemy is as near as it is to what is guarded.
        distance = min(book.range(unit.place, enemy.place) for unit in guarded or [ship])
        distance += TENDER_HEXES * enemy.tender + SIZE_HEXES * (enemy.design.small_craft != hunts_craft)
        return enemy.status is Status.WAITING, distance + 8 * whole - MARKED_HEXES * (enemy.id in marked)

    return min(enemies, key=cost, default=None)
