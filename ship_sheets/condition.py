"""The lasting state of a D6 craft: what a scenario or a campaign carries into a battle, and out of it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from ship_sheets.craft import Craft, Gun

# “Dead in space” is first edition's alone.
DamageLevel = Literal["undamaged", "light", "heavy", "severe", "dead in space", "destroyed"]
Hyperdrive = Literal["working", "slowed", "damaged", "out"]
CraftSystem = Literal["drives", "navigation", "shields", "thrusters", "weapons"]

DAMAGE_LEVELS: tuple[DamageLevel, ...] = ("undamaged", "light", "heavy", "severe", "dead in space", "destroyed")
HYPERDRIVE_STATES: tuple[Hyperdrive, ...] = ("working", "slowed", "damaged", "out")
MOST_LOST_MOVES = 5


@dataclass(frozen=True)
class Condition:
    level: DamageLevel = "undamaged"
    lost_moves: int = 0
    # Whole dice lost from each code.
    maneuver_lost: int = 0
    shields_lost: int = 0
    speed_lost: int = 0
    fire_control_lost: int = 0
    # The ids of guns.
    disabled: tuple[str, ...] = ()
    destroyed: tuple[str, ...] = ()
    hyperdrive: Hyperdrive = "working"
    systems_out: tuple[CraftSystem, ...] = ()
    # Rounds fired, under the id of each gun that has a limit.
    fired: Mapping[str, int] = field(default_factory=dict)
    # Character Points spent, under each character's place in the crew.
    spent: Mapping[int, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not 0 <= self.lost_moves <= MOST_LOST_MOVES:
            raise ValueError(f"a craft has lost 0 to {MOST_LOST_MOVES} moves")
        lost = self.maneuver_lost, self.shields_lost, self.speed_lost, self.fire_control_lost
        if min(*lost, *self.fired.values(), *self.spent.values()) < 0:
            raise ValueError("dice lost, rounds fired and points spent cannot be negative")

    def rounds_left(self, gun: Gun) -> int | None:
        """None for a gun with no limit."""
        return None if gun.weapon.rounds is None else gun.weapon.rounds - self.fired.get(gun.id, 0)

    def gun_fault(self, gun: Gun) -> str | None:
        """Why a gun cannot fire, to follow “is”."""
        if gun.id in self.destroyed:
            return "destroyed"
        if gun.id in self.disabled or "weapons" in self.systems_out:
            return "disabled"
        return "out of rounds" if self.rounds_left(gun) == 0 else None

    def points_left(self, craft: Craft, character: int) -> int:
        return craft.characters[character].character_points - self.spent.get(character, 0)

    def problems(self, craft: Craft) -> Iterator[str]:
        """Why this cannot be the condition of that craft."""
        for gun_id in dict.fromkeys((*self.disabled, *self.destroyed, *self.fired)):
            if gun_id not in craft.guns:
                yield f"{craft.name} has no gun “{gun_id}”"
            elif (self.rounds_left(gun := craft.guns[gun_id]) or 0) < 0:
                yield f"{gun.name} has fired more than its {gun.weapon.rounds} rounds"
        for character in self.spent:
            if not 0 <= character < len(craft.characters):
                yield f"{craft.name} has no character {character}"
            elif self.points_left(craft, character) < 0:
                yield f"{craft.characters[character].name} has spent more Character Points than there were"
