"""What a place and a stance are worth to one character, by this turn's exchange with the enemy as it stands."""

from heapq import nsmallest
from math import dist
from typing import NamedTuple

from desktop.captains.boarding.estimates import Estimates, Posture
from desktop.rules.boarding.attacks import REACH, Scene
from desktop.rules.boarding.world import Fighter

# How many of the nearest enemies are weighed.
_NEAR = 4


class Threat(NamedTuple):
    foe: Fighter
    now: Posture


class Outlook:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.estimates = scene, Estimates(scene)

    def threats(self, unit: Fighter) -> list[Threat]:
        near = nsmallest(_NEAR, self.scene.foes(unit), key=lambda foe: dist(foe.at, unit.at))
        return [Threat(foe, Posture.of(foe)) for foe in near]

    def exchange(self, unit: Fighter, own: Posture, fires: bool, threats: list[Threat]) -> tuple[float, float]:
        """The most that it can do to any one, and what all of them can do to it."""
        guess, sees = self.estimates, self.scene.deck.sees
        seen = [each for each in threats if sees(own.at, each.now.at)]
        engaged = any(dist(own.at, theirs.at) <= REACH for _, theirs in seen)
        dealt = taken = 0.0
        for foe, theirs in seen:
            if close := dist(own.at, theirs.at) <= REACH:
                dealt = max(dealt, guess.blow(unit, foe) * (0.6 if own.stance == "prone" else 1))
                taken += guess.blow(foe, unit) * (1.5 if own.stance == "prone" else 1) * foe.able
            elif fires and not engaged:
                dealt = max(dealt, guess.shot(unit, own, foe, theirs))
            # One who is within reach fires only at a charge.
            if foe.able and (own.gait or not close):
                taken += guess.shot(foe, theirs, unit, own, engaged and not close)
        return dealt, taken
