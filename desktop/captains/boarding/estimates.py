"""What an exchange of fire or blows would be worth, in points, from places where nobody stands yet."""

from functools import lru_cache
from math import dist
from typing import NamedTuple

from desktop.rules.boarding.attacks import Scene, band_of, fire_modifiers, gait_of
from desktop.rules.boarding.targeting import aims, best_against
from desktop.rules.boarding.world import Fighter, Gait, Stance
from desktop.scenario.deck import Deck
from desktop.scenario.deck_plan import DeckPlan
from desktop.space.grid import Point
from desktop.space.plane import direction
from desktop.space.walls import between, sides
from ship_sheets.personal.gear import BANDS


class Posture(NamedTuple):
    at: Point
    stance: Stance
    # How it got there this turn, and how that looks to those who fire at it.
    gait: Gait | None = None
    pace: str = "still"

    @classmethod
    def of(cls, unit: Fighter) -> "Posture":
        return cls(unit.at, unit.stance, gait_of(unit), unit.pace)


@lru_cache(maxsize=20_000)
def _cover(deck: Deck, shooter: Point, target: Point) -> str:
    return deck.cover(shooter, target)


@lru_cache(maxsize=8)
def posts(plan: DeckPlan) -> list[Point]:
    """Places worth fighting from: behind each side of a piece of cover, and at the jambs of each door."""
    found = []
    for piece in plan.cover:
        for side in sides(piece.corners):
            middle = between(*side, 0.5)
            found.append(between(piece.at[:2], middle, 1 + 0.6 / dist(piece.at[:2], middle)))
    for door in plan.doors.values():
        x, y = direction(door.heading)
        for end in (between(*door.ends, 0.2), between(*door.ends, 0.8)):
            found += [(end[0] + x * step, end[1] + y * step) for step in (-0.6, 0.6)]
    return [(round(x, 2), round(y, 2)) for x, y in found]


class Estimates:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.book = scene, scene.book
        self._shots: dict[tuple[object, ...], float] = {}
        self._blows: dict[tuple[str, str], float] = {}

    def shot(self, unit: Fighter, source: Posture, target: Fighter, mark: Posture, in_melee: bool = False) -> float:
        return self.share(unit, source, target, mark, in_melee) * max(1, target.trooper.points)

    def share(self, unit: Fighter, source: Posture, target: Fighter, mark: Posture, in_melee: bool = False) -> float:
        """How much of what the target has left a shot takes, for two who are in sight of each other."""
        metres, best = dist(source.at, mark.at), 0.0
        cover = _cover(self.scene.deck, source.at, mark.at)
        for gun in unit.guns:
            if (band := band_of(gun, metres)) < len(BANDS):
                terms = band, source.gait, mark.pace, mark.stance, cover, in_melee
                key = unit.id, target.id, gun.name, source.stance, terms
                if (share := self._shots.get(key)) is None:
                    named = fire_modifiers(*terms) + ["badly wounded"] * unit.badly_wounded
                    chance = self.book.chance_to_hit(unit.trooper, source.stance, band)
                    chance += sum(self.book.modifiers[name] for name in named)
                    ways = aims(self.book.anatomy, gun, target.trooper.body, target.trooper.armour, target.left)
                    hit = max(max(1, min(99, chance + modifier)) * harm for _, modifier, harm in ways) / 100
                    share = self._shots[key] = 1 - (1 - hit) ** gun.shots
                best = max(best, share)
        return best

    def blow(self, unit: Fighter, target: Fighter) -> float:
        return self.blow_share(unit, target) * max(1, target.trooper.points)

    def blow_share(self, unit: Fighter, target: Fighter) -> float:
        if (key := (unit.id, target.id)) not in self._blows:
            option = best_against(self.scene, unit, target, melee=True)
            self._blows[key] = option.share if option else 0
        return self._blows[key]
