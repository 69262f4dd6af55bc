"""Choosing when to fire, and at what."""

from collections import Counter
from collections.abc import Iterator

from desktop.captains.impulse.estimates import (
    CLOSE_RANGE,
    Firepower,
    loaded_racks,
    points_to_kill,
    ready_soon,
    straight_on,
)
from desktop.captains.impulse.missions import marked_enemies
from desktop.rules.impulse.geometry import bearing_of
from desktop.rules.impulse.gunnery import Aim, armed_modes, draw, full_volley, legal_aims
from desktop.rules.impulse.movement import moves_on
from desktop.rules.impulse.onlooker import apparent_shots
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import IMPULSES, Seeker, Ship, Shot, Target, World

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


def choose_shots(book: Rulebook, world: World, side: str, delegated: bool = False) -> tuple[Shot, ...]:
    orders, ships = _Orders(book), world.command(side, delegated)
    seekers = world.enemy_seekers(book.scenario, side)
    _defend(book, world, orders, ships, seekers)
    enemies = world.enemies(book.scenario, side)
    # A phaser fired this late is not ready for what is launched as the next turn begins.
    launchers = [(e, racks) for e in enemies if world.time.impulse > IMPULSES - 6 and (racks := loaded_racks(book, e))]
    for ship in ships:
        threats: list[Target] = [
            s for s in seekers if s.target == ship.id and book.range(s.place, ship.place) <= WATCH_RANGE
        ]
        for enemy, racks in launchers:
            threats += [enemy] * racks * (2 < book.range(enemy.place, ship.place) <= WATCH_RANGE)
        bearings = [bearing_of(threat, ship) for threat in threats]
        phasers = (m for m in ship.weapons if book.weapon(m).family == "phaser" and any(map(m.covers, bearings)))
        for mount in sorted(phasers, key=lambda mount: book.weapon(mount).rank)[: len(threats) + 1]:
            orders.keep(ship, mount.id)
    weights = dict.fromkeys(marked_enemies(book, world, side), MARKED_WORTH)
    late = IMPULSES - world.time.impulse <= LAST_IMPULSES
    for ship in ships:
        near = [enemy for enemy in enemies if late or book.range(ship.place, enemy.place) <= LONG_RANGE]
        if not (near and any(armed_modes(book, ship, mount) for mount in ready_soon(book, world, ship))):
            continue
        seen = sorted(apparent_shots(book, world, ship, near), key=lambda s: -s[2] * weights.get(s[0].id, 1))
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
