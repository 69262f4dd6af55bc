"""What a place and a stance are worth to one character: now, and for the admiral a turn ahead."""

from math import dist
from typing import NamedTuple

from desktop.captains.boarding.estimates import Estimates, Posture
from desktop.rules.boarding import preview
from desktop.rules.boarding.attacks import REACH, Scene
from desktop.rules.boarding.world import Fighter, Phase
from desktop.space.grid import Point

# How many of the nearest enemies are weighed, and the metres that one of them is expected to come on in a turn.
_NEAR, _ADVANCE = 4, 8


class Threat(NamedTuple):
    foe: Fighter
    now: Posture
    # Where it will be if it comes on. None if it has no reason to move.
    coming: Posture | None


class Outlook:
    """The captain weighs this turn's exchange with the enemy as it stands."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.estimates = scene, Estimates(scene)

    def threats(self, unit: Fighter) -> list[Threat]:
        near = sorted(self.scene.foes(unit), key=lambda foe: dist(foe.at, unit.at))[:_NEAR]
        return [Threat(foe, Posture.of(foe), None) for foe in near]

    def worth(self, unit: Fighter, own: Posture, fires: bool, threats: list[Threat], caution: float) -> float:
        """`caution` is how much the harm that it may take counts against the harm that it does."""
        dealt, taken = self.exchange(unit, own, fires, [(each.foe, each.now, True) for each in threats])
        return dealt - caution * taken

    def exchange(
        self, unit: Fighter, own: Posture, fires: bool, foes: list[tuple[Fighter, Posture, bool]]
    ) -> tuple[float, float]:
        """The most that it can do to any one, and what all of them can do to it. Each has whether it can fire."""
        guess, sees = self.estimates, self.scene.deck.sees
        seen = [each for each in foes if sees(own.at, each[1].at)]
        engaged = any(dist(own.at, theirs.at) <= REACH for _, theirs, _ in seen)
        dealt = taken = 0.0
        for foe, theirs, firing in seen:
            if dist(own.at, theirs.at) <= REACH:
                dealt = max(dealt, guess.blow(unit, foe) * (0.6 if own.stance == "prone" else 1))
                taken += guess.blow(foe, unit) * (1.5 if own.stance == "prone" else 1) * foe.able
                firing = firing and own.gait is not None
            elif fires and not engaged:
                dealt = max(dealt, guess.shot(unit, own, foe, theirs))
            if firing and foe.able:
                taken += guess.shot(foe, theirs, unit, own, engaged and dist(own.at, theirs.at) > REACH)
        return dealt, taken


class Foresight(Outlook):
    """The admiral plays the phases out: who has yet to fire, where the enemy will go, and the turn after."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._coming: dict[str, Posture | None] = {}
        self._replies = scene.world.phase is Phase.MOVER_MOVES

    def threats(self, unit: Fighter) -> list[Threat]:
        return [each._replace(coming=self._advance(each.foe)) for each in super().threats(unit)]

    def _advance(self, foe: Fighter) -> Posture | None:
        """One who sees nobody comes on towards the nearest, until it does."""
        if foe.id not in self._coming:
            scene, found = self.scene, None
            if foe.able and not any(scene.in_sight(foe)):
                goal = min((each.at for each in scene.foes(foe)), key=lambda at: dist(at, foe.at))
                if route := scene.deck.route(foe.at, goal, riding=foe.riding):
                    found = Posture(_first_sight(scene, route), "kneeling", "walk", "moving")
            self._coming[foe.id] = found
        return self._coming[foe.id]

    def worth(self, unit: Fighter, own: Posture, fires: bool, threats: list[Threat], caution: float) -> float:
        now = [(each.foe, each.now, not each.foe.turn.fired) for each in threats]
        dealt, taken = self.exchange(unit, own, fires, now)
        settled = Posture(
            own.at, "prone" if own.stance == "prone" or not self._in_melee(own.at, threats) else own.stance
        )
        later = [(each.foe, each.coming or Posture(each.now.at, each.now.stance), True) for each in threats]
        next_dealt, next_taken = self.exchange(unit, settled, True, later)
        if self._replies and any(each.coming for each in threats):
            met = self.exchange(unit, own, fires, later)
            dealt, taken = (dealt + met[0]) / 2, (taken + met[1]) / 2
        return dealt + next_dealt - caution * (taken + next_taken)

    def _in_melee(self, at: Point, threats: list[Threat]) -> bool:
        return any(dist(at, each.now.at) <= REACH for each in threats)


def _first_sight(scene: Scene, route: tuple[Point, ...]) -> Point:
    """The first bend of a route from which its end is seen, within a turn's advance."""
    path = preview.cut(route, min(_ADVANCE, max(0.1, preview.length_of(route) - 3)))
    return next((point for point in path if scene.deck.sees(point, route[-1])), path[-1])
