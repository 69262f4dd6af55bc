"""A character's lasting hurts: what a scenario or a campaign carries into a battle, and out of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ship_sheets.personal.gear import check
from ship_sheets.personal.trooper import Trooper

WoundLevel = Literal["very light", "light", "moderate", "serious", "critical"]
# Shock and a dropped weapon pass. The others last as long as the wound.
Effect = Literal["shock", "dropped weapon", "slowed", "unconscious", "death"]

WOUND_LEVELS: tuple[WoundLevel, ...] = ("very light", "light", "moderate", "serious", "critical")
EFFECTS: tuple[Effect, ...] = ("shock", "dropped weapon", "slowed", "unconscious", "death")
MOST_POINTS = 999


@dataclass(frozen=True)
class Wound:
    # A row of the body's table of hit locations; “body” where it has none.
    location: str
    level: WoundLevel
    points: int
    effects: tuple[Effect, ...] = ()

    def __post_init__(self) -> None:
        check(
            (bool(self.location.strip()), "a wound needs a location"),
            (self.level in WOUND_LEVELS, f"a wound is one of: {', '.join(WOUND_LEVELS)}"),
            (0 <= self.points <= MOST_POINTS, f"a wound is 0 to {MOST_POINTS} points"),
            (set(self.effects) <= set(EFFECTS), f"a wound's effects are among: {', '.join(EFFECTS)}"),
        )


@dataclass(frozen=True)
class Injuries:
    wounds: tuple[Wound, ...] = ()

    @cached_property
    def points(self) -> int:
        return sum(wound.points for wound in self.wounds)

    @cached_property
    def effects(self) -> frozenset[Effect]:
        return frozenset(effect for wound in self.wounds for effect in wound.effects)

    def left(self, trooper: Trooper) -> int:
        """What remains of the Damage Factor."""
        return max(0, trooper.damage_factor - self.points)

    def dead(self, trooper: Trooper) -> bool:
        """By a mortal wound, or by half as many points again as the Damage Factor."""
        return "death" in self.effects or 2 * self.points >= 3 * trooper.damage_factor

    def out_of_action(self, trooper: Trooper) -> bool:
        return not self.left(trooper) or not self.effects.isdisjoint(("unconscious", "death"))

    def worst_at(self, location: str) -> WoundLevel | None:
        levels = [wound.level for wound in self.wounds if wound.location == location]
        return max(levels, key=WOUND_LEVELS.index) if levels else None

    def problems(self, trooper: Trooper) -> Iterator[str]:
        """Why a character with these cannot start a battle."""
        if self.out_of_action(trooper):
            yield f"its wounds leave it {'dead' if self.dead(trooper) else 'out of action'}"
