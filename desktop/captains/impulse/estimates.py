"""A captain's guesses at what is to come, built on the referee's own odds."""

from desktop.captains.impulse.firepower import loadout
from desktop.captains.impulse.missions import marked_enemies, wards
from desktop.rules.impulse.geometry import bearing_of
from desktop.rules.impulse.gunnery import rounds_left
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.scales import MIXED_SCALE_DAMAGE
from desktop.rules.impulse.seekers import guided_by
from desktop.rules.impulse.world import Seeker, Ship, Status, Target, World
from ship_sheets.design import Mount
from ship_sheets.systems import System

# How much farther a captain will go for an enemy that a goal turns on.
MARKED_HEXES = 30
# And how much farther for one that is not a mere shuttle, or that is of its own size.
TENDER_HEXES, SIZE_HEXES = 20, 8
CARRIER_BOXES = 6
# What a phaser does to missiles on average, as some do not bear and others overkill.
PHASER_DEFENCE = 3
# Where a missile ship, a scout and a carrier like the enemy.
MISSILE_RANGE, SUPPORT_RANGE, CARRIER_RANGE = 7, 11, 18


def ready_soon(book: Rulebook, world: World, ship: Ship) -> list[Mount]:
    """The weapons that may fire now or within a few impulses, as far as anyone can tell."""
    armament = loadout(book, ship, known=False).armament
    return armament.mounts(armament.ready_soon(book, world.now, ship))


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
    return sum([bool(rounds_left(book, ship, m)) for m in ship.sheet.weapons if book.weapons[m.weapon].missile])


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
    if not ship.design.count(System.SPECIAL_SENSOR):
        return None
    others = (friend for friend in world.active(ship.side) if friend.id != ship.id and not friend.tender)
    return SUPPORT_RANGE if ship.sheet.left(System.SPECIAL_SENSOR) and any(f.sheet.weapons for f in others) else None


def wave_at(book: Rulebook, world: World, ship: Ship) -> list[Seeker]:
    """The missiles that are closing on a unit, the nearest first."""
    if not world.seekers:
        return []
    homing = (seeker for seeker in world.seekers.values() if seeker.target == ship.id)
    by_range = sorted(homing, key=lambda seeker: book.range(seeker.place, ship.place))
    return [seeker for seeker in by_range if book.range(seeker.place, ship.place) <= SUPPORT_RANGE]


def phaser_defence(book: Rulebook, world: World, ship: Ship) -> int:
    """About how much damage a unit's ready phasers can do to missiles."""
    return PHASER_DEFENCE * sum(book.weapon(mount).family == "phaser" for mount in ready_soon(book, world, ship))


def leak(book: Rulebook, world: World, ship: Ship) -> int:
    """The damage that those missiles will do when its ready phasers have shot down what they can."""
    if not (wave := wave_at(book, world, ship)):
        return 0
    defence, damage = phaser_defence(book, world, ship), 0
    for missile in filter(None, (book.weapons[seeker.weapon].missile for seeker in wave)):
        defence -= missile.killed_by
        damage += missile.warhead * (defence < 0)
    return damage


def quarry(book: Rulebook, world: World, ship: Ship) -> Ship | None:
    """The enemy to go for: one that a goal turns on, a near one, a hurt one; failing those, one yet to arrive."""
    enemies = [
        other
        for other in world.ships.values()
        if book.scenario.hostile(ship.side, other.side) and other.status in (Status.ACTIVE, Status.WAITING)
    ]
    if len(enemies) <= 1:
        return enemies[0] if enemies else None
    marked, guarded = marked_enemies(book, world, ship.side), wards(book, world, ship)
    hunts_craft = ship.design.small_craft and not loaded_racks(book, ship)

    def cost(enemy: Ship) -> tuple[bool, float]:
        whole = enemy.sheet.interior / max(1, enemy.sheet.original_interior)
        # To a guard, an enemy is as near as it is to what is guarded.
        distance = min(book.range(unit.place, enemy.place) for unit in guarded or [ship])
        distance += TENDER_HEXES * enemy.tender + SIZE_HEXES * (enemy.design.small_craft != hunts_craft)
        return enemy.status is Status.WAITING, distance + 8 * whole - MARKED_HEXES * (enemy.id in marked)

    return min(enemies, key=cost, default=None)
