"""What shots are worth, and which to take."""

from functools import lru_cache

from desktop.captains.dogfight.missions import priorities
from desktop.dice import odds
from desktop.rules.dogfight import gunnery
from desktop.rules.dogfight.orders import Shot
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Ship, World
from ship_sheets.craft import Gun
from ship_sheets.dice_code import DiceCode

# What each band of damage is worth, with a kill as 1.
BAND_WORTH = (0, 0.2, 0.3, 0.55, 0.8, 1)
ION_WORTH = (0, 0.2, 0.3, 0.35, 0.4, 0.9)
# A missile is kept for a better chance than this.
WORTH_A_ROUND = 0.04


@lru_cache(maxsize=4096)
def _harm(floors: tuple[int, ...], damage: DiceCode, hull: DiceCode, ion: bool) -> float:
    chances = odds.bands(damage, hull, floors)
    return sum(float(chance) * worth for chance, worth in zip(chances, ION_WORTH if ion else BAND_WORTH, strict=True))


def shot_worth(book: Rulebook, ship: Ship, gun: Gun, gunner: int, target: Ship) -> float:
    """The harm to be expected, whether or not the gun bears, from a target that dodges if it can."""
    if (solution := gunnery.solve(book, ship, gun, gunner, target)) is None:
        return 0
    difficulty, ion = solution.difficulty, gun.weapon.type == "ion"
    if gunnery.can_react(target):
        dodge = gunnery.reaction_code(target).plus(gunnery.scale_edge(book, gun.scale, target.craft.scale))
        # Short of the average, since a dodge can roll low and a hit then counts in full.
        difficulty += max(0, int(0.85 * dodge.average) - solution.parts[0].amount)
    hull = gunnery.resistance(book, target, gun.scale, None if ion else solution.arcs[0])
    harm = _harm(tuple(book.damage_floors), solution.damage, hull, ion)
    return odds.probability(solution.code, difficulty) * harm


def volley(book: Rulebook, world: World, unit: str, with_pilot: bool = True, at: str | None = None) -> tuple[Shot, ...]:
    """All that a ship should fire in this action, the best shot first. `at` names the only target."""
    ship = world.ships[unit]
    weights, gunner = priorities(book, world, ship.side), gunnery.free_gunner(book, world, ship)
    ranked = []
    for shot in (shot for shot in gunnery.open_shots(book, world, ship) if at in (None, shot.target)):
        gun = ship.craft.guns[shot.gun]
        worth = shot_worth(book, ship, gun, gunner or 0, world.ships[shot.target]) * weights[shot.target]
        if gun.weapon.rounds is None or worth >= WORTH_A_ROUND:
            ranked.append((worth, shot))
    shots = []
    for _, shot in sorted(ranked, key=lambda each: -each[0]):
        if not gunnery.shot_refusal(book, world, shot):
            world, shot = gunnery.after_firing(book, world, shot)
            shots += [shot] * (with_pilot or shot.gunner != ship.pilot)
    return tuple(shots)
