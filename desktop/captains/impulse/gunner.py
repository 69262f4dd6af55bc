"""Choosing when to fire, and at what."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from desktop.captains.impulse.estimates import loaded_racks, points_to_kill
from desktop.captains.impulse.firepower import CLOSE_RANGE, Firepower, firepower, loaded, loadout
from desktop.captains.impulse.missions import marked_enemies
from desktop.captains.impulse.tracks import FROM_BOW, OVERHEAD, geometry, spot_of
from desktop.rules.impulse.geometry import bearing_of
from desktop.rules.impulse.gunnery import Aim, draw, full_volley, legal_aims
from desktop.rules.impulse.movement import moves_at, moves_on
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import IMPULSES, Seeker, Ship, Shot, Target, World
from desktop.space.altitude import Place
from desktop.space.hexes import Hex
from desktop.space.sight import blocker
from ship_sheets.design import Mount

LOOK_AHEAD = 5
# The share of its best that a volley must promise before it is spent, early in a turn and at its end.
EARLY_SHARE, LATE_SHARE = 0.6, 0.25
# What damage is worth on an enemy that a goal turns on, against 1 on any other.
MARKED_WORTH = 3
# A target is left to others once this many times the damage that it can take is on its way.
OVERKILL = 1.4
TARGETS_WEIGHED = 4
# No shot from beyond this range is worth taking until the last impulses of a turn.
LONG_RANGE, LAST_IMPULSES = 15, 2
# A missile this near its target is worth keeping the light phasers for.
WATCH_RANGE = 8
# The share of what a missile can take that makes a likely kill.
LIKELY = 0.85


class _Orders:
    """A side's fire for one impulse, as it is being put together."""

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self.shots: list[Shot] = []
        self._used: set[tuple[str, str]] = set()
        self._drawn: Counter[str] = Counter()
        self._laser_targets: dict[str, str] = {}
        self._coming: dict[str, float] = {}
        self._certain: Counter[str] = Counter()

    def wanting(self, target: Target) -> float:
        """The damage that is still worth sending."""
        return OVERKILL * points_to_kill(self._book, target) - self._coming.get(target.id, 0)

    def kills(self, seeker: Seeker, surely: bool) -> bool:
        points = points_to_kill(self._book, seeker)
        return self._certain[seeker.id] >= points if surely else self._coming.get(seeker.id, 0) >= LIKELY * points

    def free(self, ship: Ship, aimed: Aim) -> bool:
        shot = aimed.shot
        shares = aimed.weapon.family != "laser" or self._laser_targets.get(ship.id, shot.target) == shot.target
        charged = self._drawn[ship.id] + self._twelfths(ship, shot) <= 12 * ship.secrets.capacitor
        return (ship.id, shot.mount) not in self._used and shares and charged

    def used(self, ship: Ship) -> list[Mount]:
        return [mount for mount in ship.weapons if (ship.id, mount.id) in self._used] if self._used else []

    def keep(self, ship: Ship, mount: str) -> None:
        self._used.add((ship.id, mount))

    def add(self, ship: Ship, target: Target, aims: list[Aim]) -> None:
        for aimed in aims:
            if self.wanting(target) > 0 and self.free(ship, aimed):
                self.shots.append(aimed.shot)
                self.keep(ship, aimed.shot.mount)
                self._drawn[ship.id] += self._twelfths(ship, aimed.shot)
                self._coming[target.id] = self._coming.get(target.id, 0) + _expected(self._book, target, [aimed])
                self._certain[target.id] += min(aimed.odds.by_face)
                if aimed.weapon.family == "laser":
                    self._laser_targets[ship.id] = target.id

    def _twelfths(self, ship: Ship, shot: Shot) -> int:
        mount = ship.mount(shot.mount)
        return int(12 * draw(self._book, ship, mount, shot.mode)) if mount else 0


class Chance(NamedTuple):
    """A volley that a unit could fire now."""

    book: Rulebook
    world: World
    ship: Ship
    target: Ship
    power: Firepower
    guns: int
    range: int

    @property
    def damage(self) -> float:
        return self.power.mean[self.guns][self.range]

    @property
    def share(self) -> float:
        """Of what the same guns would do from close in."""
        return self.damage / max(self.power.at(self.guns, CLOSE_RANGE), self.damage, 0.01)

    @property
    def impulses_left(self) -> int:
        return IMPULSES - self.world.time.impulse


# Which of a chance's guns to fire now.
Timing = Callable[[Chance], int]


def time_well(chance: Chance) -> int:
    """Fire near the best range, or when the shot will get no better if both fly straight on."""
    left, share = chance.impulses_left, chance.share
    if share >= 0.9 and (_under_the_guns(chance) or chance.damage >= 0.97 * _best_later(chance)):
        return chance.guns
    if (
        share >= LATE_SHARE + (EARLY_SHARE - LATE_SHARE) * min(1, left / 12)
        and _best_later(chance) <= 1.1 * chance.damage
    ):
        return chance.guns
    return last_shots(chance)


def _under_the_guns(chance: Chance) -> bool:
    book, world, ship = chance[:3]
    return bool(loaded(book, world.now, chance.target, known=False) or world.enemies(book.scenario, ship.side)[1:])


def last_shots(chance: Chance) -> int:
    """The guns whose energy is about to be lost, if there is time to recover before the range closes."""
    if chance.impulses_left or chance.range <= 5:
        return 0
    return chance.guns & chance.power.armament.of_family("disruptor", "laser", "flight")


def _best_later(chance: Chance) -> float:
    book, world, ship, target, power, guns, _ = chance
    offset, best, ranges = spot_of(target.flight) - spot_of(ship.flight), 0.0, geometry(book)
    ours, theirs = (spot_of(Place(Hex(0, 0).neighbour(unit.flight.heading))) for unit in (ship, target))
    for at in range(world.now + 1, world.now + 1 + min(LOOK_AHEAD, chance.impulses_left)):
        offset += theirs * moves_at(target, at) - ours * moves_at(ship, at)
        distance, way, _ = ranges[offset]
        best = max(best, power.at(guns, distance, FROM_BOW[ship.flight.facing][way]))
    return best


def choose_shots(
    book: Rulebook, world: World, side: str, delegated: bool = False, timing: Timing = time_well
) -> tuple[Shot, ...]:
    orders, ships = _Orders(book), world.command(side, delegated)
    seekers, enemies = world.enemy_seekers(book.scenario, side), world.enemies(book.scenario, side)
    if seekers:
        _defend(book, world, orders, ships, seekers)
    _keep_phasers(book, world, orders, ships, seekers, enemies)
    weights = dict.fromkeys(marked_enemies(book, world, side) if enemies[1:] else (), MARKED_WORTH)
    for ship in ships:
        chances = list(_chances(book, world, orders, ship, enemies))
        if chances[1:]:
            chances.sort(key=lambda chance: -_worth(orders, chance) * weights.get(chance.target.id, 1))
        for chance in chances[:TARGETS_WEIGHED]:
            armament = chance.power.armament
            chance = chance._replace(guns=chance.guns & ~armament.among(orders.used(ship)))
            if not chance.guns or orders.wanting(chance.target) <= 0:
                continue
            if firing := {mount.id for mount in armament.mounts(timing(chance))}:
                aims = [aimed for aimed in full_volley(book, world, ship, chance.target) if aimed.shot.mount in firing]
                orders.add(ship, chance.target, sorted(aims, key=lambda aimed: aimed.weapon.family != "phaser"))
            if orders.wanting(chance.target) > 0:
                break
    return tuple(orders.shots)


def _chances(book: Rulebook, world: World, orders: _Orders, ship: Ship, enemies: list[Ship]) -> Iterator[Chance]:
    late = IMPULSES - world.time.impulse <= LAST_IMPULSES
    ranges = ((enemy, book.range(ship.place, enemy.place)) for enemy in enemies)
    if not (near := [(enemy, distance) for enemy, distance in ranges if late or distance <= LONG_RANGE]):
        return
    armament, armed = loadout(book, ship)
    ready = armed and armed & armament.ready(book, world.now, ship) & ~armament.among(orders.used(ship))
    for enemy, distance in near if ready else ():
        bearing = bearing_of(enemy, ship)
        guns = ready & armament.bearing[OVERHEAD if bearing is None else bearing]
        if guns and not (book.map.bodies and blocker(ship.place, enemy.place, book.map.bodies)):
            power = firepower(book, ship, enemy)
            if guns := guns & power.reaching[distance]:
                yield Chance(book, world, ship, enemy, power, guns, distance)


def _keep_phasers(
    book: Rulebook, world: World, orders: _Orders, ships: list[Ship], seekers: list[Seeker], enemies: list[Ship]
) -> None:
    """Hold the lightest back for missiles that are near."""
    # A phaser fired this late is not ready for what is launched as the next turn begins.
    launchers = [(e, racks) for e in enemies if world.time.impulse > IMPULSES - 6 and (racks := loaded_racks(book, e))]
    for ship in ships if seekers or launchers else ():
        threats: list[Target] = [
            s for s in seekers if s.target == ship.id and book.range(s.place, ship.place) <= WATCH_RANGE
        ]
        for enemy, racks in launchers:
            threats += [enemy] * racks * (2 < book.range(enemy.place, ship.place) <= WATCH_RANGE)
        bearings = [bearing_of(threat, ship) for threat in threats]
        phasers = (m for m in ship.weapons if book.weapon(m).family == "phaser" and any(map(m.covers, bearings)))
        for mount in sorted(phasers, key=lambda mount: book.weapon(mount).rank)[: len(threats) + 1]:
            orders.keep(ship, mount.id)


def _defend(book: Rulebook, world: World, orders: _Orders, ships: list[Ship], seekers: list[Seeker]) -> None:
    """Give each missile a likely kill, and make sure of it only if no more are coming."""
    chances = [(seeker, list(_defenders(book, world, ships, seeker))) for seeker in seekers]
    hunted = {s.target for s, chance in chances if not chance and _gap(book, world, s) <= WATCH_RANGE}
    for making_sure in (False, True):
        for seeker, defenders in chances:
            free = {(ship.id, a.shot.mount): a.odds.expected for ship, a in reversed(defenders) if orders.free(ship, a)}
            if not making_sure and sum(free.values()) < LIKELY * points_to_kill(book, seeker):
                continue
            for ship, aimed in defenders:
                if not (orders.kills(seeker, making_sure) or (making_sure and hunted & {ship.id, seeker.target})):
                    orders.add(ship, seeker, [aimed])


def _gap(book: Rulebook, world: World, seeker: Seeker) -> int:
    return book.range(seeker.place, world.ships[seeker.target].place)


def _defenders(book: Rulebook, world: World, ships: list[Ship], seeker: Seeker) -> Iterator[tuple[Ship, Aim]]:
    """The shots to take at a missile at the last moment, or as it passes: the lightest weapons first."""
    prey, next_impulse = world.ships[seeker.target], world.time.impulse % IMPULSES + 1
    closing = moves_on(seeker.speed, next_impulse) + moves_on(prey.speed, next_impulse)
    last_chance = _gap(book, world, seeker) <= (2 if next_impulse == 1 else closing)
    for ship in sorted(ships, key=lambda ship: book.range(ship.place, seeker.place)):
        gap = book.range(ship.place, seeker.place)
        if (last_chance and gap <= 3) or (gap <= 1 and ship is not prey):
            guns = (mount for mount in ship.weapons if book.weapon(mount).family in ("phaser", "laser", "flight"))
            for mount in sorted(guns, key=lambda mount: book.weapon(mount).rank):
                # A weapon fires once a turn, so low power is only for a capacitor that is running down.
                aims = sorted(legal_aims(book, world, ship, mount, seeker), key=lambda aimed: -aimed.odds.expected)
                yield from ((ship, aimed) for aimed in aims if aimed.odds.expected >= 1)


def _expected(book: Rulebook, target: Target, aims: list[Aim]) -> float:
    whole = points_to_kill(book, target)
    return sum(float(aimed.odds.chance) * whole if aimed.fatal else sum(aimed.odds.by_face) / 6 for aimed in aims)


def _worth(orders: _Orders, chance: Chance) -> float:
    """Damage counts for more on an enemy that is nearly finished, or that is worth much for what it can take."""
    target = chance.target
    sheet, whole = target.sheet, points_to_kill(chance.book, target)
    damage = min(chance.damage, max(0.0, orders.wanting(target)))
    return damage * (2 - sheet.interior / max(1, sheet.original_interior)) * (target.design.points + 1) / (whole + 5)
