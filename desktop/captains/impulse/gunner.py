"""Choosing when to fire, and at what."""

from collections import Counter

from desktop.captains.impulse.estimates import CLOSE_RANGE, Firepower, points_to_kill, straight_on
from desktop.captains.impulse.missions import marked_enemies
from desktop.rules.impulse.gunnery import Aim, apparent_shots, draw, full_volley, legal_aims
from desktop.rules.impulse.movement import moves_on
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import IMPULSES, Seeker, Ship, Shot, Target, World

LOOK_AHEAD = 5
# The share of its best that a volley must promise before it is spent, early in a turn and at its end.
EARLY_SHARE, LATE_SHARE = 0.6, 0.25
# What damage is worth on an enemy that a goal turns on, against 1 on any other.
MARKED_WORTH = 3
# A target is left to others once this many times the damage that it can take is on its way.
OVERKILL = 1.4
TARGETS_WEIGHED = 5
# A missile this near its target is worth keeping the light phasers for.
WATCH_RANGE = 8


class _Orders:
    """A side's fire for one impulse, as it is being put together."""

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self.shots: list[Shot] = []
        self._used: set[tuple[str, str]] = set()
        self._drawn: Counter[str] = Counter()
        self._laser_targets: dict[str, str] = {}
        self._coming: dict[str, float] = {}

    def wanting(self, target: Target) -> float:
        """The damage that is still worth sending."""
        return OVERKILL * points_to_kill(self._book, target) - self._coming.get(target.id, 0)

    def free(self, ship: Ship, aimed: Aim) -> bool:
        shot = aimed.shot
        shares = aimed.weapon.family != "laser" or self._laser_targets.get(ship.id, shot.target) == shot.target
        charged = self._drawn[ship.id] + self._twelfths(ship, shot) <= 12 * ship.secrets.capacitor
        return (ship.id, shot.mount) not in self._used and shares and charged

    def keep(self, ship: Ship, mount: str) -> None:
        self._used.add((ship.id, mount))

    def add(self, ship: Ship, target: Target, aims: list[Aim]) -> None:
        for aimed in aims:
            if self.wanting(target) > 0 and self.free(ship, aimed):
                self.shots.append(aimed.shot)
                self.keep(ship, aimed.shot.mount)
                self._drawn[ship.id] += self._twelfths(ship, aimed.shot)
                self._coming[target.id] = self._coming.get(target.id, 0) + _expected(self._book, target, [aimed])
                if aimed.weapon.family == "laser":
                    self._laser_targets[ship.id] = target.id

    def _twelfths(self, ship: Ship, shot: Shot) -> int:
        mount = ship.mount(shot.mount)
        return int(12 * draw(self._book, ship, mount, shot.mode)) if mount else 0


def choose_shots(book: Rulebook, world: World, side: str, delegated: bool = False) -> tuple[Shot, ...]:
    orders, ships = _Orders(book), world.command(side, delegated)
    seekers = world.enemy_seekers(book.scenario, side)
    for seeker in seekers:
        _defend(book, world, orders, ships, seeker)
    for ship in ships:
        homing = sum(s.target == ship.id and book.range(s.place, ship.place) <= WATCH_RANGE for s in seekers)
        phasers = (mount for mount in ship.weapons if book.weapon(mount).family == "phaser")
        for mount in sorted(phasers, key=lambda mount: book.weapon(mount).rank)[: homing + bool(homing)]:
            orders.keep(ship, mount.id)
    enemies, weights = (
        world.enemies(book.scenario, side),
        dict.fromkeys(marked_enemies(book, world, side), MARKED_WORTH),
    )
    for ship in ships:
        seen = sorted(apparent_shots(book, world, ship, enemies), key=lambda s: -s[2] * weights.get(s[0].id, 1))
        targets = [world.ships[target.id] for target, _, _ in seen[:TARGETS_WEIGHED]]
        volleys = [(target, full_volley(book, world, ship, target)) for target in targets]
        volleys.sort(key=lambda volley: -_worth(book, orders, *volley) * weights.get(volley[0].id, 1))
        for target, aims in volleys:
            aims = [aimed for aimed in aims if orders.free(ship, aimed)]
            if aims and orders.wanting(target) > 0:
                firing = _worth_firing(book, world, ship, target, aims)
                orders.add(ship, target, sorted(firing, key=lambda aimed: aimed.weapon.family != "phaser"))
                if orders.wanting(target) > 0:
                    break
    return tuple(orders.shots)


def _defend(book: Rulebook, world: World, orders: _Orders, ships: list[Ship], seeker: Seeker) -> None:
    """Shoot at a missile at the last moment, or as it passes, with the lightest weapons that will do."""
    prey, next_impulse = world.ships[seeker.target], world.time.impulse % IMPULSES + 1
    distance = book.range(seeker.place, prey.place)
    closing = moves_on(seeker.speed, next_impulse) + moves_on(prey.speed, next_impulse)
    last_chance = distance <= (2 if next_impulse == 1 else closing)
    for ship in sorted(ships, key=lambda ship: book.range(ship.place, seeker.place)):
        gap = book.range(ship.place, seeker.place)
        if (last_chance and gap <= 3) or (gap <= 1 and ship is not prey):
            aims = [aimed for mount in ship.weapons for aimed in legal_aims(book, world, ship, mount, seeker)]
            aims = [
                aimed
                for aimed in aims
                if aimed.weapon.family in ("phaser", "laser", "flight") and aimed.odds.expected >= 1
            ]
            orders.add(ship, seeker, sorted(aims, key=lambda aimed: (aimed.weapon.energy, _rank(book, ship, aimed))))


def _rank(book: Rulebook, ship: Ship, aimed: Aim) -> int:
    mount = ship.mount(aimed.shot.mount)
    return book.weapon(mount).rank if mount else 0


def _expected(book: Rulebook, target: Target, aims: list[Aim]) -> float:
    whole = points_to_kill(book, target)
    return sum(float(aimed.odds.chance) * whole if aimed.fatal else sum(aimed.odds.by_face) / 6 for aimed in aims)


def _worth(book: Rulebook, orders: _Orders, target: Ship, aims: list[Aim]) -> float:
    """Damage counts for more on an enemy that is nearly finished, or that is worth much for what it can take."""
    sheet, whole = target.sheet, points_to_kill(book, target)
    damage = min(_expected(book, target, aims), max(0.0, orders.wanting(target)))
    return damage * (2 - sheet.interior / max(1, sheet.original_interior)) * (target.design.points + 1) / (whole + 5)


def _worth_firing(book: Rulebook, world: World, ship: Ship, target: Ship, aims: list[Aim]) -> list[Aim]:
    firing = {aimed.shot.mount for aimed in aims}
    power = Firepower(book, ship, target, (mount for mount in ship.weapons if mount.id in firing), True)
    now, left = sum(sum(aimed.odds.by_face) for aimed in aims) / 6, IMPULSES - world.time.impulse
    courses = (straight_on(unit, world.now, min(LOOK_AHEAD, left))[1:] for unit in (ship, target))
    later = max(map(power.between, *courses), default=0.0)
    share = now / max(power.at(CLOSE_RANGE, None), now, 0.01)
    if share >= 0.9 or (later <= 1.1 * now and share >= LATE_SHARE + (EARLY_SHARE - LATE_SHARE) * min(1, left / 12)):
        return aims
    if not left and book.range(ship.place, target.place) > 5:
        # Their energy is about to be lost, and there is time to recover before the range closes.
        return [aimed for aimed in aims if aimed.weapon.family in ("disruptor", "laser", "flight")]
    return []
