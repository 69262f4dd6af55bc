"""A ship sheet: a design, and the boxes crossed off it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from ship_sheets.design import SHIELDS, Design, Mount
from ship_sheets.systems import CONTROL, INTERIOR, TRACKS, WARP, System


@dataclass(frozen=True)
class Damage:
    boxes: Mapping[System, int] = field(default_factory=dict)
    weapons: tuple[str, ...] = ()
    shields: tuple[int, ...] = (0,) * SHIELDS


@dataclass(frozen=True)
class Sheet:
    design: Design
    damage: Damage = field(default_factory=Damage)

    def __post_init__(self) -> None:
        design, damage = self.design, self.damage
        for system, lost in damage.boxes.items():
            most = self.can_lose(system)
            if not 0 <= lost <= most:
                raise ValueError(f"{design.name} can lose 0 to {most} {system.label} boxes, not {lost}")
        if len(damage.shields) != SHIELDS:
            raise ValueError("shield damage lists six shields")
        for number, (lost, boxes) in enumerate(zip(damage.shields, design.shields, strict=True), 1):
            if not 0 <= lost <= boxes:
                raise ValueError(f"shield {number} of {design.name} can lose 0 to {boxes} boxes, not {lost}")
        for mount_id in damage.weapons:
            if design.mount(mount_id) is None:
                raise ValueError(f"{design.name} has no weapon {mount_id!r}")

    def can_lose(self, system: System) -> int:
        """How many boxes of a system can ever be hit: a track never loses its last."""
        return max(0, self.design.count(system) - (system in TRACKS))

    def lost(self, system: System) -> int:
        return self.damage.boxes.get(system, 0)

    def left(self, *systems: System) -> int:
        return sum(self.design.count(system) - self.lost(system) for system in systems)

    def can_be_hit(self, system: System) -> bool:
        return self.lost(system) < self.can_lose(system)

    def rating(self, track: System) -> int:
        """The best box left on a track."""
        ratings = self.design.tracks.get(track)
        return ratings[self.lost(track)] if ratings else 0

    @cached_property
    def weapons(self) -> tuple[Mount, ...]:
        """The weapons still intact."""
        return tuple(mount for mount in self.design.weapons if mount.id not in self.damage.weapons)

    @cached_property
    def shields(self) -> tuple[int, ...]:
        """The boxes left on shields 1 to 6."""
        return tuple(full - lost for full, lost in zip(self.design.shields, self.damage.shields, strict=True))

    @cached_property
    def warp(self) -> int:
        return self.left(*WARP)

    @cached_property
    def original_warp(self) -> int:
        return sum(map(self.design.count, WARP))

    @cached_property
    def interior(self) -> int:
        return self.left(*INTERIOR) + len(self.weapons)

    @cached_property
    def original_interior(self) -> int:
        return sum(map(self.design.count, INTERIOR)) + len(self.design.weapons)

    @cached_property
    def uncontrolled(self) -> bool:
        return any(map(self.design.count, CONTROL)) and not self.left(*CONTROL)

    @property
    def internally_damaged(self) -> bool:
        inside = (lost for system, lost in self.damage.boxes.items() if system is not System.ARMOUR)
        return bool(self.damage.weapons) or any(inside)

    @cached_property
    def crippled(self) -> bool:
        """A ship is never crippled by the lack of something that it was built without."""
        return (
            (self.original_warp > 0 and self.warp * 10 <= self.original_warp)
            or (self.original_interior > 0 and self.interior * 2 <= self.original_interior)
            or self.lost(System.EXCESS) > 0
            or self.uncontrolled
            or (bool(self.design.weapons) and not self.weapons)
        )

    def hit(self, system: System, boxes: int = 1) -> "Sheet":
        lost = {**self.damage.boxes, system: self.lost(system) + boxes}
        return Sheet(self.design, replace(self.damage, boxes=lost))

    def hit_weapon(self, mount_id: str) -> "Sheet":
        return Sheet(self.design, replace(self.damage, weapons=(*self.damage.weapons, mount_id)))

    def hit_shield(self, shield: int, boxes: int) -> "Sheet":
        """Cross boxes off shield 1 to 6. A negative number mends them."""
        return Sheet(self.design, replace(self.damage, shields=add_to_shield(self.damage.shields, shield, boxes)))


def add_to_shield(values: tuple[int, ...], shield: int, amount: int) -> tuple[int, ...]:
    """A figure for each of the six shields, with the one for `shield` (1 to 6) changed."""
    return tuple(value + amount * (number == shield) for number, value in enumerate(values, 1))
