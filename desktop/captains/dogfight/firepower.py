"""The referee's odds of a shot, laid out as tables by range and bearing so that many places can be weighed quickly.

Harm is measured as the share of its fighting worth that a ship can expect to lose.
"""

from functools import lru_cache
from math import atan2, degrees, hypot
from typing import NamedTuple

from desktop.dice import odds
from desktop.rules.dogfight import crew, damage, gunnery, movement
from desktop.rules.dogfight.arcs import MIDDLES, arcs_struck, bears
from desktop.rules.dogfight.fire_steps import WORTH_DODGING
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Dodge, Ship, World
from desktop.space.plane import Pose, travel
from ship_sheets.craft import CraftScale, Gun
from ship_sheets.dice_code import DiceCode

# Bearings are taken in sectors of so many degrees, clockwise from the bow. Every arc begins and ends with one.
SECTOR = 5
# The sector past the last is straight above or below, where every gun bears.
OVERHEAD = 360 // SECTOR
# Keeps a bearing that is exactly between two sectors in the same one on every platform.
_NUDGE = 1e-6

_LOSS = {damage.NO_DAMAGE: 0, "shields blown": 0.12, "light": 0.12, "heavy": 0.35, "severe": 0.75, "destroyed": 1}
_AN_ION, _FROZEN, _DEAD_CONTROLS = 0.14, 0.5, 0.9
_LEFT = {"undamaged": 1, "light": 0.95, "heavy": 0.8, "severe": 0.65}


class Line(NamedTuple):
    """How two ships lie."""

    range: int
    # The sector that the other is in from this one's bow, and the sector that this one is in from the other's.
    out: int
    back: int
    cover: int = 0

    @property
    def reversed(self) -> "Line":
        return Line(self.range, self.back, self.out, self.cover)


def line_between(one: Pose, other: Pose, cover: int = 0) -> Line:
    x, y, level, heading = one
    across, up = other.x - x, y - other.y
    apart = flat = hypot(across, up)
    if level != other.level:
        apart = hypot(flat, other.level - level)
        if flat < 0.5:
            return Line(int(apart + 0.5), OVERHEAD, OVERHEAD, cover)
    bearing = degrees(atan2(across, up)) + _NUDGE
    out, back = (bearing - heading) % 360 // SECTOR, (bearing + 180 - other.heading) % 360 // SECTOR
    return Line(int(apart + 0.5 + _NUDGE), int(out), int(back), cover)


def place_in(sector: int, apart: int) -> Pose:
    """In the middle of a sector, seen from a ship at the origin that heads straight up."""
    return travel(Pose(0, 0, 0, (sector + 0.5) * SECTOR), 0, 0, apart)


_STRUCK = tuple(list(MIDDLES).index(arcs_struck(Pose(0, 0), place_in(n, 10))[0]) for n in range(OVERHEAD))


class Arm(NamedTuple):
    """Guns that are alike, with all that the odds take from their ship."""

    gun: Gun
    guns: int
    # Before scale.
    code: DiceCode
    ionizations: int


class Guard(NamedTuple):
    """All that the odds take from a target."""

    scale: CraftScale
    dodge: Dodge | None
    # A dodge that is still to be rolled, and whether it is a full one.
    to_roll: DiceCode | None
    full: bool
    lead: int
    hull: DiceCode
    shields: tuple[DiceCode, ...]
    # What each band of damage would cost it, from ordinary guns and from ion cannon.
    losses: tuple[float, ...]
    ion_losses: tuple[float, ...]


class Battery(NamedTuple):
    arm: Arm
    # By the sector that the target is in; by range; and by the target's sector that is struck.
    bears: tuple[bool, ...]
    hit: tuple[float, ...]
    harm: tuple[float, ...]


def working_guns(ship: Ship) -> list[Gun]:
    return [gun for gun in ship.craft.guns.values() if not ship.condition.gun_fault(gun)]


def strength(ship: Ship) -> float:
    """How much of a fighting ship is left."""
    guns = len(working_guns(ship))
    left = _LEFT.get(ship.condition.level, 0.5) * (0.5 + 0.5 * guns / len(ship.craft.guns) if guns else 0.1)
    hampered = ship.freeze > 0 or ship.spin > 1, movement.adrift(ship), ship.doom is not None
    return left * 0.6 ** sum(hampered)


def arms_of(book: Rulebook, ship: Ship) -> tuple[Arm, ...]:
    alike: dict[object, list[Gun]] = {}
    for gun in working_guns(ship):
        alike.setdefault((gun.id.partition(".")[0], gun.arcs), []).append(gun)
    return tuple(arm_of(book, ship, guns[0], crew.best_gunner(ship), len(guns)) for guns in alike.values())


def arm_of(book: Rulebook, ship: Ship, gun: Gun, gunner: int, guns: int = 1) -> Arm:
    return Arm(gun, guns, crew.gunnery(book, ship, gunner, gun), ship.ionizations)


def guard_of(book: Rulebook, ship: Ship) -> Guard:
    full = ship.round.plan.full_dodge and not ship.round.dodge
    to_roll = crew.piloting(ship) if full else gunnery.reaction_code(ship) if gunnery.can_react(ship) else None
    shields = tuple(gunnery.shield_cover(ship, arc) for arc in MIDDLES) if ship.round.shields_up else ()
    to_freeze = max(1, ship.sound_maneuver.dice) - ship.ionizations if not ship.freeze else 9
    results = tuple(damage.result_of(ship, band, False) for band in range(len(book.damage_floors) + 1))
    losses = _losses(book, results, len(working_guns(ship)), to_freeze)
    who = ship.craft.scale, ship.round.dodge
    return Guard(*who, to_roll, full, book.missiles[ship.flown], ship.craft.hull, shields, *losses)


@lru_cache(maxsize=256)
def _losses(
    book: Rulebook, results: tuple[str, ...], guns: int, to_freeze: int
) -> tuple[tuple[float, ...], tuple[float, ...]]:
    def ionized(count: int) -> float:
        return _FROZEN if count >= to_freeze else min(_FROZEN, _AN_ION * count)

    def loss(result: str) -> float:
        if result == damage.IONIZED:
            return ionized(1)
        effects = [row[result][0] for row in book.effects.values() if result in row]
        disarms = sum(effect in ("disabled", "destroyed") for effect in effects) / max(1, len(effects))
        return _LOSS[result] + (1 - _LOSS[result]) * (0.9 * disarms / guns if guns else 0)

    return tuple(map(loss, results)), (0, *map(ionized, range(1, len(results) - 1)), _DEAD_CONTROLS)


@lru_cache(maxsize=1024)
def batteries(book: Rulebook, arms: tuple[Arm, ...], guard: Guard, cover: int = 0) -> tuple[Battery, ...]:
    """A ship's guns against one target, the most dangerous first."""
    made = (_battery(book, arm, guard, cover) for arm in arms if arm.gun.weapon.range)
    return tuple(sorted(made, key=lambda each: -max(each.hit) * each.harm[OVERHEAD]))


def _battery(book: Rulebook, arm: Arm, guard: Guard, cover: int) -> Battery:
    gun, weapon = arm.gun, arm.gun.weapon
    larger, smaller = gunnery.scale_edge(book, gun.scale, guard.scale), gunnery.scale_edge(book, guard.scale, gun.scale)
    added = cover + guard.lead * (weapon.type in gunnery.SLOW_WEAPONS)
    added += guard.dodge.against(larger) if guard.dodge else 0
    by_range = not guard.dodge or guard.dodge.full
    hit = _hits(book, weapon.range, arm.code.plus(smaller), added, by_range, guard.to_roll, guard.full, larger)
    ion, hull = weapon.type == "ion", guard.hull.plus(smaller)
    hulls = tuple(hull + each for each in guard.shields) if guard.shields and not ion else (hull,) * len(MIDDLES)
    blow = weapon.damage.plus(larger).less(arm.ionizations)
    return Battery(
        arm, sectors_of(book, gun), hit, _harms(book, blow, hulls, guard.ion_losses if ion else guard.losses)
    )


@lru_cache(maxsize=256)
def sectors_of(book: Rulebook, gun: Gun) -> tuple[bool, ...]:
    return *(bears(book, gun, Pose(0, 0), place_in(sector, 10)) for sector in range(OVERHEAD)), True


@lru_cache(maxsize=1024)
def _hits(
    book: Rulebook,
    reach: tuple[int, int, int, int],
    code: DiceCode,
    added: int,
    by_range: bool,
    dodge: DiceCode | None,
    full: bool,
    larger: int,
) -> tuple[float, ...]:
    def chance(difficulty: int) -> float:
        if dodge is not None and full:
            return float(gunnery.past_a_dodge(code, dodge, difficulty + added, larger))
        plain = odds.probability(code, difficulty * by_range + added)
        dodged = plain if dodge is None else float(gunnery.past_a_dodge(code, dodge, added, larger))
        return dodged if plain - dodged >= WORTH_DODGING else plain

    difficulties = [gunnery.range_difficulty(book, reach, apart) for apart in range(reach[-1] + 1)]
    chances = {difficulty: 0.0 if difficulty is None else chance(difficulty) for difficulty in set(difficulties)}
    return tuple(chances[difficulty] for difficulty in difficulties)


@lru_cache(maxsize=512)
def _harms(book: Rulebook, blow: DiceCode, hulls: tuple[DiceCode, ...], losses: tuple[float, ...]) -> tuple[float, ...]:
    def harm(hull: DiceCode) -> float:
        chances = odds.bands(blow, hull, book.damage_floors)
        return sum(float(chance) * loss for chance, loss in zip(chances, losses, strict=True))

    by_hull = {hull: harm(hull) for hull in set(hulls)}
    by_arc = [by_hull[hull] for hull in hulls]
    return *(by_arc[arc] for arc in _STRUCK), sum(by_arc) / len(by_arc)


def volley_harm(guns: tuple[Battery, ...], apart: int, out: int, back: int, hands: int) -> float:
    """Of one action's fire along a line. With `out` as `OVERHEAD`, every gun is taken to bear."""
    total = 0.0
    for arm, bearing, hit, harm in guns:
        if bearing[out] and apart < len(hit):
            if hands <= arm.guns:
                return total + hands * hit[apart] * harm[back]
            total, hands = total + arm.guns * hit[apart] * harm[back], hands - arm.guns
    return total


class Hands(NamedTuple):
    """Who is left to fire this round."""

    # How many can fire in the best of the actions, and each action's fire as a share of that.
    most: int
    shares: tuple[float, ...]
    # What is lost of the first of those shares if the pilot must roll to fly.
    for_a_roll: float


def hands_of(ship: Ship, first: int, busy: tuple[int, ...]) -> Hands:
    """From one action on, in which some of the crew are busy already."""
    guns, everyone = len(working_guns(ship)), range(len(ship.craft.characters))
    last = max(ship.round.plan.pilot, ship.round.plan.gunners)
    free = [
        [n for n in everyone if action <= crew.actions(ship, n) and not (action == first and n in busy)]
        for action in range(first, last + 1)
    ]
    counts = [min(guns, len(each)) for each in free]
    if not ship.under_control or not (most := max(counts, default=0)):
        return Hands(0, (0,), 0)
    lost = counts[0] - min(guns, len(free[0]) - (ship.pilot in free[0]))
    return Hands(most, tuple(count / most for count in counts), lost / most)


def goes_before(world: World, side: str, other: str) -> bool:
    """Whether one side declares and acts before another this round."""
    return side in world.order and other in world.order and world.order.index(side) < world.order.index(other)


def hands_left(world: World, enemy: Ship, side: str) -> Hands:
    """An enemy's, while a side is acting."""
    done = goes_before(world, enemy.side, side)
    return hands_of(enemy, world.action + done, () if done else enemy.round.acted)
