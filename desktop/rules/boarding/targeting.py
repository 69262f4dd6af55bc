"""The best attack that a character has, by the harm that it can be expected to do."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import dist
from typing import NamedTuple

from desktop.rules.boarding.attacks import Scene, band_of, melee_weapons
from desktop.rules.boarding.bodies import Anatomy
from desktop.rules.boarding.odds import harms, toll
from desktop.rules.boarding.world import Attack, Fighter, Phase
from ship_sheets.personal.gear import BANDS, Armour, PersonalWeapon
from ship_sheets.personal.trooper import Body

# Only so many of the nearest enemies are weighed, so that a large battle costs no more a head than a small.
MOST_TARGETS = 8


class Option(NamedTuple):
    # The share of what the target has left that the attack takes, on average.
    share: float
    attack: Attack


@lru_cache(maxsize=4096)
def aims(
    anatomy: Anatomy, weapon: PersonalWeapon, body: Body, armour: Armour, left: int
) -> tuple[tuple[str | None, int, float], ...]:
    """No aim, and each aim that does more harm than all easier ones: with its modifier and the toll of a hit."""
    found: list[tuple[str | None, int, float]] = []
    places = sorted(anatomy.aims(body).values(), key=lambda each: -each.aim)
    for name, modifier in ((None, 0), *((each.name, each.aim) for each in places)):
        harm = toll(anatomy, harms(anatomy, weapon, body, armour, name), left)
        if not found or harm > found[-1][2]:
            found.append((name, modifier, harm))
    return tuple(found)


def best_against(scene: Scene, unit: Fighter, target: Fighter, melee: bool) -> Option | None:
    """The weapon and the aim. It takes sight, reach and time for granted."""
    best, metres, victim = None, dist(unit.at, target.at), target.trooper
    for weapon in melee_weapons(scene.book, unit) if melee else unit.guns:
        if melee or band_of(weapon, metres) < len(BANDS):
            chance = sum(part.amount for part in scene.unaimed(unit, target, weapon))
            for aim, modifier, harm in aims(scene.book.anatomy, weapon, victim.body, victim.armour, target.left):
                share = 1 - (1 - max(1, min(99, chance + modifier)) / 100 * harm) ** weapon.shots
                if best is None or share > best[0]:
                    best = share, weapon.name, aim
    return Option(best[0], Attack(unit.id, target.id, best[1], best[2])) if best else None


def options(scene: Scene, unit: Fighter, target: str | None = None) -> Iterator[Option]:
    """Its best attack on each target that it has in this phase."""
    targets = (each for each in scene.targets(unit, None if target else MOST_TARGETS) if target in (None, each.id))
    for each in targets:
        if option := best_against(scene, unit, each, scene.world.phase is Phase.MELEE):
            yield option


def best_attacks(scene: Scene, units: Iterable[str], target: str | None = None) -> tuple[Attack, ...]:
    """Each takes the target that it hurts most, allowing for what those before it will have done."""
    chosen, standing = [], dict[str, float]()

    def worth(option: Option) -> float:
        victim = scene.world.units[option.attack.target]
        return option.share * standing.get(victim.id, 1) * max(1, victim.trooper.points)

    for unit in units:
        if best := max(options(scene, scene.world.units[unit], target), key=worth, default=None):
            standing[best.attack.target] = standing.get(best.attack.target, 1) * (1 - best.share)
            chosen.append(best.attack)
    return tuple(chosen)
