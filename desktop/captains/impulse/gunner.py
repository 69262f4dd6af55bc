"""Choosing when to fire, and at what."""

from desktop.captains.impulse.estimates import CLOSE_RANGE, Firepower, straight_on
from desktop.captains.impulse.missions import marked_enemies
from desktop.rules.impulse.gunnery import Aim, apparent_shots, full_volley
from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.world import IMPULSES, Ship, Shot, World

LOOK_AHEAD = 5
# The share of its best that a volley must promise before it is spent, early in a turn and at its end.
EARLY_SHARE, LATE_SHARE = 0.6, 0.25
# What damage is worth on an enemy that a goal turns on, against 1 on any other.
MARKED_WORTH = 3


def choose_shots(book: Rulebook, world: World, side: str) -> tuple[Shot, ...]:
    shots: list[Shot] = []
    weights = dict.fromkeys(marked_enemies(book, world, side), MARKED_WORTH)
    for ship in world.active(side):
        volleys = [
            (target, full_volley(book, world, ship, target)) for target, _, _ in apparent_shots(book, world, ship)
        ]
        if volleys:
            target, aims = max(volleys, key=lambda volley: _worth(*volley) * weights.get(volley[0].id, 1))
            shots += [aimed.shot for aimed in _worth_firing(book, world, ship, target, aims)]
    return tuple(shots)


def _expected(aims: list[Aim]) -> float:
    return sum(sum(aimed.odds.by_face) for aimed in aims) / 6


def _worth(target: Ship, aims: list[Aim]) -> float:
    """Damage counts for more on an enemy that is nearly finished."""
    return _expected(aims) * (2 - target.sheet.interior / max(1, target.sheet.original_interior))


def _worth_firing(book: Rulebook, world: World, ship: Ship, target: Ship, aims: list[Aim]) -> list[Aim]:
    firing = {aimed.shot.mount for aimed in aims}
    power = Firepower(book, ship, target, (mount for mount in ship.sheet.weapons if mount.id in firing), True)
    now, left = _expected(aims), IMPULSES - world.time.impulse
    courses = (straight_on(unit, world.now, min(LOOK_AHEAD, left))[1:] for unit in (ship, target))
    later = max(map(power.between, *courses), default=0.0)
    share = now / max(power.at(CLOSE_RANGE, None), now, 0.01)
    if share >= 0.9 or (later <= 1.1 * now and share >= LATE_SHARE + (EARLY_SHARE - LATE_SHARE) * min(1, left / 12)):
        return aims
    if not left and book.range(ship.place, target.place) > 5:
        # Their energy is about to be lost, and there is time to recover before the range closes.
        return [aimed for aimed in aims if aimed.weapon.family in ("disruptor", "laser")]
    return []
