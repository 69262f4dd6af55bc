"""The admiral's fire: at whoever would do most harm in return, until that one is likely to be down."""

from desktop.captains.boarding.estimates import Estimates, Posture
from desktop.rules.boarding.attacks import Scene
from desktop.rules.boarding.targeting import Option, options
from desktop.rules.boarding.world import Attack, Fighter

# A target's points count as so many turns of the harm that it can do from where it is.
_TURNS = 3


def planned_fire(scene: Scene, units: tuple[str, ...]) -> tuple[Attack, ...]:
    world, guess = scene.world, Estimates(scene)
    choices = {unit: list(options(scene, world.units[unit])) for unit in units}
    menace: dict[str, float] = {}
    for attack in (option.attack for each in choices.values() for option in each):
        harm = _reply(guess, world.units[attack.target], world.units[attack.unit])
        menace[attack.target] = max(menace.get(attack.target, 0), harm)
    taken, chosen = dict.fromkeys(menace, 0.0), []

    def worth(option: Option) -> float:
        target = world.units[option.attack.target]
        # Wounds add up, so a second shot is wasted only once the first is likely to be enough.
        needed = max(0.05, 1 - taken[target.id] ** 2)
        return option.share * needed * (max(1, target.trooper.points) + _TURNS * menace[target.id])

    # Those with fewest targets choose first, and the rest fill in round them.
    for own in sorted(filter(None, choices.values()), key=len):
        best = max(own, key=worth)
        taken[best.attack.target] += best.share
        chosen.append(best.attack)
    return tuple(chosen)


def _reply(guess: Estimates, foe: Fighter, unit: Fighter) -> float:
    """One who has yet to fire this turn is the more pressing, and one in shock the less."""
    harm = guess.shot(foe, Posture(foe.at, foe.stance), unit, Posture(unit.at, unit.stance))
    return harm * (0.5 if foe.shocked else 1 if foe.turn.fired else 1.5)
