"""What a captain does besides steering and firing: missiles, mines, bays, sensors, batteries and stopping."""

from collections.abc import Iterator
from fractions import Fraction

from desktop.battle.records import Decision, Order
from desktop.captains.impulse.estimates import (
    MISSILE_RANGE,
    SUPPORT_RANGE,
    air_wing,
    is_astern,
    is_spent,
    leak,
    phaser_defence,
    points_to_kill,
    quarry,
    wave_at,
)
from desktop.captains.impulse.firepower import CLOSE_RANGE, firepower, loaded
from desktop.captains.impulse.missions import marked_enemies
from desktop.rules.impulse import orders
from desktop.rules.impulse.activity_orders import activity_time, tac_time
from desktop.rules.impulse.bays import berth_refusal, room_aboard
from desktop.rules.impulse.course import can_stay_clear
from desktop.rules.impulse.form_lines import sensor_lines, sensors
from desktop.rules.impulse.geometry import bearing_of
from desktop.rules.impulse.gunnery import FIRING_DELAY
from desktop.rules.impulse.lending import lending_refusal
from desktop.rules.impulse.manoeuvres import has_tac, stop_refusal, tac_refusal
from desktop.rules.impulse.movement import Helm
from desktop.rules.impulse.onlooker import readiness
from desktop.rules.impulse.reserve import reserve_lines
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.seekers import guided_by, launch_refusal
from desktop.rules.impulse.solutions import ecm_shift, solution
from desktop.rules.impulse.weapons import Missile
from desktop.rules.impulse.world import IMPULSES, LiveMine, Ship, Shot, World
from desktop.space.hexes import sides_facing

# Fighters leave their carrier when an enemy is this near, and a slow ship's own shuttles when one is this near.
SCRAMBLE_RANGE, SHUTTLE_RANGE = 40, 5
# A mine is laid for a pursuer within this range, unless a friend is following too.
MINE_RANGE = 6
# Heavier missiles than this are kept for ships.
LIGHT_WARHEAD = 12
# A rack that launches by this impulse is ready again as the next turn begins.
LAST_LAUNCH = IMPULSES - FIRING_DELAY


def duties(book: Rulebook, world: World, ship: Ship, decision: Decision, patient: bool) -> Iterator[Order]:
    """The orders that a unit wants to give in the activity step, and has not given yet."""
    enemies = sorted(world.enemies(book.scenario, ship.side), key=lambda enemy: book.range(ship.place, enemy.place))
    if not enemies:
        return
    yield from _ordnance(book, world, ship, enemies, activity_time(world, decision), patient)
    yield from _scramble(book, world, ship, book.range(ship.place, enemies[0].place))
    yield from _loans(book, world, ship, enemies)
    yield from helm_duties(book, world, ship, decision)


def helm_duties(book: Rulebook, world: World, ship: Ship, decision: Decision) -> Iterator[Order]:
    """Those that a unit also thinks of whenever it moves or may fire."""
    yield from _turn_in_place(book, world, ship, tac_time(world, decision))
    if ship.design.small_craft and not ship.secrets.landing_on and _wants_to_land(book, world, ship):
        carriers = (each for each in world.active(ship.side) if _has_berth(world, ship, each))
        if carrier := min(carriers, key=lambda each: book.range(ship.place, each.place), default=None):
            yield orders.Land((ship.id,), carrier.id)
    threatened = world.seekers or book.map.bodies
    if threatened and not ship.secrets.wants_stop and not stop_refusal(ship, activity_time(world, decision)):
        if shield := _shield_about_to_fall(book, world, ship):
            yield orders.EmergencyStop(ship.id, shield)
        elif not (ship.disengaging or ship.secrets.plotted) and _bound_to_crash(book, world, ship):
            yield orders.EmergencyStop(ship.id)


def _ordnance(book: Rulebook, world: World, ship: Ship, enemies: list[Ship], at: int, patient: bool) -> Iterator[Order]:
    ordered = {order.mount for order in ship.secrets.launches}
    for mount in (mount for mount in readiness(book, at, ship).racks if mount.id not in ordered):
        if missile := book.weapon(mount).missile:
            marked = marked_enemies(book, world, ship.side)
            choices = [enemy for enemy in enemies if _worth_a_missile(book, world, ship, enemy, missile)]
            choices = [enemy for enemy in choices if not (patient and wave_to_come(book, world, ship, enemy, at))]
            if ship.design.small_craft and any(enemy.id in marked for enemy in enemies):
                # A fighter has only the one strike.
                choices = [enemy for enemy in choices if enemy.id in marked]
            targets = [enemy.id for enemy in sorted(choices, key=lambda e: (e.id not in marked, e.design.small_craft))]
        else:
            targets = [""] * _worth_a_mine(book, world, ship, enemies)
        legal = (
            target for target in targets if not launch_refusal(book, world, ship, Shot(ship.id, mount.id, target), at)
        )
        if (target := next(legal, None)) is not None:
            yield orders.Launch(ship.id, mount.id, target)


def _worth_a_missile(book: Rulebook, world: World, ship: Ship, enemy: Ship, missile: Missile) -> bool:
    """It must get there within half a turn, unless the enemy cannot outrun it, and not be one too many."""
    closing = missile.speed + (-enemy.speed if is_astern(ship, enemy) else enemy.speed // 2)
    reach = max(2, closing // 2, min(SUPPORT_RANGE, 3 * (missile.speed - enemy.design.top_speed) // 2))
    if enemy.tender or (distance := book.range(ship.place, enemy.place)) > reach:
        return False
    kinds = (book.weapons[seeker.weapon].missile for seeker in world.seekers.values() if seeker.target == enemy.id)
    ordered = (ship.mount(order.mount) for order in ship.secrets.launches if order.target == enemy.id)
    coming = sum(kind.warhead for kind in (*kinds, *(book.weapon(m).missile for m in ordered if m)) if kind)
    if not enemy.design.small_craft:
        # About half will be shot down.
        return coming < 2 * points_to_kill(book, enemy)
    ships_about = any(not other.design.small_craft for other in world.enemies(book.scenario, ship.side))
    in_defence = not ship.design.small_craft and distance <= MISSILE_RANGE and missile.warhead <= LIGHT_WARHEAD
    return coming < points_to_kill(book, enemy) and (in_defence or not ships_about)


def wave_to_come(book: Rulebook, world: World, ship: Ship, enemy: Ship, at: int) -> bool:
    """Whether the enemy's phasers would stop all that can be launched now, and more racks are about to be ready."""
    if enemy.design.small_craft or book.range(ship.place, enemy.place) <= 3 or world.time.impulse > LAST_LAUNCH:
        return False
    near = [each for each in world.active(ship.side) if book.range(each.place, enemy.place) <= SUPPORT_RANGE]

    def racks(time: int) -> list[Missile]:
        ready = (book.weapon(mount).missile for each in near for mount in readiness(book, time, each).racks)
        return [missile for missile in ready if missile]

    wave = [*racks(at), *(book.weapons[seeker.weapon].missile for seeker in wave_at(book, world, enemy))]
    stopped = sum(missile.killed_by for missile in wave if missile) <= phaser_defence(book, world, enemy)
    return stopped and len(racks(at + FIRING_DELAY)) > len(racks(at))


def _worth_a_mine(book: Rulebook, world: World, ship: Ship, enemies: list[Ship]) -> bool:
    """An enemy is on its tail and coming its way, no friend is at risk, and no mine is here already."""

    def within(other: Ship | LiveMine, hexes: int) -> bool:
        return book.range(ship.place, other.place) <= hexes

    def follows(other: Ship) -> bool:
        near = other.speed and within(other, MINE_RANGE)
        return bool(near) and is_astern(other, ship) and (bearing_of(ship, other) or 0) not in range(5, 20)

    if not ship.speed or ship.flight.reverse or not any(follows(enemy) for enemy in enemies if not enemy.tender):
        return False
    friends = (other for other in world.active() if other.id != ship.id and other not in enemies)
    mined = any(not order.target for order in ship.secrets.launches) or any(within(m, 2) for m in world.laid_mines)
    return not mined and not any(follows(friend) or within(friend, 2) for friend in friends)


def _scramble(book: Rulebook, world: World, ship: Ship, nearest: int) -> Iterator[Order]:
    def wanted(craft: Ship) -> bool:
        fit = craft.sheet.weapons and not (craft.crippled or craft.rounds_used or craft.secrets.wants_launch)
        if craft.design.kind == "shuttle":
            return bool(fit) and nearest <= SHUTTLE_RANGE and ship.speed <= 2 * craft.design.top_speed
        return bool(fit) and nearest <= SCRAMBLE_RANGE

    crafts = (craft for craft in world.aboard(ship.id) if craft.delegated == ship.delegated)
    if units := tuple(craft.id for craft in crafts if wanted(craft)):
        yield orders.LaunchCraft(units)


def _wants_to_land(book: Rulebook, world: World, craft: Ship) -> bool:
    """Crippled, or with empty racks, no missile left to guide, and the time to rearm and strike again."""
    in_time = book.scenario.turn_limit - world.time.turn >= 3
    return craft.crippled or (in_time and is_spent(book, craft) and not guided_by(world, craft))


def _has_berth(world: World, craft: Ship, carrier: Ship) -> bool:
    if berth_refusal(world, craft, carrier):
        return False
    # A carrier will slow down for its fighters. Another ship will not.
    if carrier.speed > craft.speed and not air_wing(world, carrier):
        return False
    bound_there = sum(other.secrets.landing_on == carrier.id for other in world.active(craft.side))
    return room_aboard(world, carrier) > bound_there


def _loans(book: Rulebook, world: World, ship: Ship, enemies: list[Ship]) -> Iterator[Order]:
    """Each sensor goes to another of the friends that are nearest the enemy."""
    paid = [sensor for sensor in sensors(ship) if ship.secrets.paid(sensor_lines(sensor)[0])]
    friends = (
        [f for f in world.active(ship.side) if not f.tender and not lending_refusal(book, ship, f)] if paid else []
    )

    def safety(friend: Ship) -> float:
        # One that has a loan keeps it until another is clearly more in need.
        kept = 3 * (friend.id in ship.secrets.lending.values())
        return min(book.range(friend.place, enemy.place) for enemy in enemies) - friend.design.points / 20 - kept

    friends.sort(key=safety)
    wanted = [friend.id for friend in friends[: len(paid)]]
    unserved = [friend for friend in wanted if friend not in (ship.secrets.lending.get(str(each)) for each in paid)]
    spare = [sensor for sensor in paid if ship.secrets.lending.get(str(sensor)) not in wanted]
    yield from (orders.Lend(ship.id, sensor, friend) for sensor, friend in zip(spare, unserved, strict=False))


def _turn_in_place(book: Rulebook, world: World, ship: Ship, at: int) -> Iterator[Order]:
    """Bring the best shield round to meet missiles; otherwise the most guns to the enemy, and a good shield."""
    if ship.speed_at(at) or ship.secrets.tac or tac_refusal(ship, at) or not has_tac(ship, world.now, at):
        return
    enemy = quarry(book, world, ship)
    missile = next(iter(wave_at(book, world, ship)), None)
    if enemy is None or (bearing := bearing_of(missile or enemy, ship)) is None:
        return
    power, ready = firepower(book, ship, enemy), loaded(book, world.now, ship)

    def worth(turn: int) -> float:
        turned = (bearing - 4 * turn) % 24
        shield = min(ship.shields_up[side - 1] for side in sides_facing(turned))
        guns = 0 if missile else power.at(ready, CLOSE_RANGE, turned)
        return guns + 0.5 * shield - 0.1 * min(turned, 24 - turned) - 0.2 * abs(turn)

    if turn := max((0, -1, 1), key=worth):
        yield orders.Tactical(ship.id, turn)


def _shield_about_to_fall(book: Rulebook, world: World, ship: Ship) -> int:
    """The shield that a wave of missiles will break, if stopping would free enough energy to matter; else 0."""
    spare = ship.secrets.paid("movement") * (IMPULSES - world.time.impulse - 2) / IMPULSES / 2
    wave = wave_at(book, world, ship)
    if spare < 5 or len(wave) < 3 or is_astern(wave[0], ship) or not 3 <= book.range(wave[0].place, ship.place) <= 5:
        return 0
    shield = sides_facing(bearing_of(wave[0], ship) or 0)[0]
    boxes = ship.shields_up[shield - 1]
    # To sit still under a wave that gets well through anyway would only invite the next.
    return shield if 0 < boxes < leak(book, world, ship) <= boxes + 2 * spare else 0


def _bound_to_crash(book: Rulebook, world: World, ship: Ship) -> bool:
    near = any(ship.flight.hex.distance(body.place.hex) <= body.radius + 4 for body in book.map.bodies)
    return near and not ship.design.small_craft and not can_stay_clear(Helm(book, world, ship), ship.flight)


def sharpen_aim(book: Rulebook, world: World, shots: tuple[Shot, ...]) -> Iterator[Order]:
    """Battery ECCM, where a point or two takes 1 off the dice of a large volley."""
    for unit, target in dict.fromkeys((shot.unit, shot.target) for shot in shots):
        ship, enemy = world.ships[unit], world.ships.get(target)
        if enemy and ship.secrets.batteries >= 1 and sum((s.unit, s.target) == (unit, target) for s in shots) >= 3:
            found = solution(book, ship, enemy)
            ecm = sum(modifier.amount for modifier in found.ecm)
            allowed = next((line.allowed for line in reserve_lines(book, world.now, ship) if line.id == "eccm"), ())
            helps = (more for more in allowed[:2] if ecm_shift(ecm, found.eccm + int(more)) < found.shift)
            yield from (orders.UseReserve(unit, "eccm", Fraction(more)) for more in helps)
