"""Which shots to take."""

from desktop.captains.dogfight.firepower import (
    OVERHEAD,
    arm_of,
    arms_of,
    batteries,
    guard_of,
    hands_left,
    line_between,
    volley_harm,
)
from desktop.captains.dogfight.missions import priorities
from desktop.captains.levels import Level
from desktop.rules.dogfight import gunnery, movement, terrain
from desktop.rules.dogfight.fire_steps import worth_dodging
from desktop.rules.dogfight.orders import Shot
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Ship, World
from ship_sheets.craft import Gun

# A missile is kept for more harm than this.
WORTH_A_ROUND = 0.04


def shot_worth(book: Rulebook, ship: Ship, gun: Gun, gunner: int, target: Ship) -> float:
    """The harm to be expected of a shot that is in range, from a target that dodges if that helps."""
    cover = terrain.cover(book, ship.pose, target.pose) if book.map.areas else 0
    (battery,) = batteries(book, (arm_of(book, ship, gun, gunner),), guard_of(book, target), cover)
    struck = line_between(ship.pose, target.pose).back
    return battery.hit[gunnery.shot_range(book, ship.pose, target.pose)] * battery.harm[struck]


def _spoiled(book: Rulebook, world: World, ship: Ship, gun: Gun, target: Ship, harm: float) -> float:
    """What a shot would take from the fire that its target has still to come: by harming it, and by making it dodge."""
    hands = hands_left(world, target, ship.side)
    line, guard = line_between(target.pose, ship.pose), guard_of(book, ship)

    def fire(shooter: Ship) -> float:
        guns = batteries(book, arms_of(book, shooter), guard)
        out = OVERHEAD if movement.can_move(target, world.action) else line.out
        return volley_harm(guns, line.range, out, line.back, hands.most) * sum(hands.shares)

    if not hands.most:
        return 0
    dodges = gunnery.can_react(target) and worth_dodging(book, world, Shot(ship.id, gun.id, target.id))
    return fire(target) - (1 - harm) * fire(target.with_round(reacted=True) if dodges else target)


def volley(
    book: Rulebook, world: World, unit: str, with_pilot: bool = True, at: str | None = None, level: Level = "captain"
) -> tuple[Shot, ...]:
    """All that a ship should fire in this action, the best shot first. `at` names the only target.

    A cadet fires at the nearest enemy that a goal names, or else the nearest. The others fire where it does most harm,
    and an admiral counts the fire that it would spoil.
    """
    ship = world.ships[unit]
    weights, gunner = priorities(book, world, ship.side, level), gunnery.free_gunner(book, world, ship)
    ranked = []
    for shot in (shot for shot in gunnery.open_shots(book, world, ship) if at in (None, shot.target)):
        gun, target = ship.craft.guns[shot.gun], world.ships[shot.target]
        worth = shot_worth(book, ship, gun, gunner or 0, target)
        if gun.weapon.rounds is None or worth * max(1, weights[target.id]) >= WORTH_A_ROUND:
            gain = worth * weights[target.id]
            gain += _spoiled(book, world, ship, gun, target, worth) if level == "admiral" else 0
            nearest = -weights[target.id], ship.remoteness(target), -worth
            ranked.append((nearest if level == "cadet" else (-gain,), shot))
    shots = []
    for _, shot in sorted(ranked, key=lambda each: each[0]):
        if not gunnery.shot_refusal(book, world, shot):
            world, shot = gunnery.after_firing(book, world, shot)
            shots += [shot] * (with_pilot or shot.gunner != ship.pilot)
    return tuple(shots)
