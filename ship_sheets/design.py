"""A class of ship or small craft, as built."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import isfinite
from typing import Literal

from ship_sheets.arcs import bearings_in
from ship_sheets.systems import TRACKS, System

Origin = Literal["article", "published", "house"]
Kind = Literal["ship", "fighter", "shuttle"]

SHIELDS = 6
MOST_BOXES = 200
MOST_ROUNDS = 24


@dataclass(frozen=True)
class Mount:
    """One weapon box. `weapon` names a row of the weapons table."""

    id: str
    weapon: str
    arcs: str
    # For a rack that holds fewer or more than its table says.
    rounds: int | None = None

    def __post_init__(self) -> None:
        bearings_in(self.arcs)
        if self.rounds is not None and not 1 <= self.rounds <= MOST_ROUNDS:
            raise ValueError(f"a rack holds 1 to {MOST_ROUNDS} rounds")

    def covers(self, bearing: int | None) -> bool:
        """Whether the weapon bears. Every weapon bears straight up or down, which has no bearing."""
        return bearing is None or bearing in bearings_in(self.arcs)


def weapon_label(weapon_name: str, mount_id: str) -> str:
    """
    >>> weapon_label("Photon", "A"), weapon_label("Phaser-1", "3")
    ('Photon A', 'Phaser-1 #3')
    """
    return f"{weapon_name} {'#' * mount_id.isdigit()}{mount_id}"


@dataclass(frozen=True)
class Design:
    id: str
    name: str
    points: int
    kind: Kind
    movement_cost: Fraction
    turn_category: str
    boxes: Mapping[System, int]
    tracks: Mapping[System, tuple[int, ...]] = field(default_factory=dict)
    weapons: tuple[Mount, ...] = ()
    shields: tuple[int, ...] = (0,) * SHIELDS
    size_class: int = 3
    nimble: bool = False
    breakdown: int = 5
    top_speed: int = 31
    turbo_speed: int = 31
    # A fixed gain in speed a turn, for freighters and the like; None follows the usual rule.
    acceleration: int | None = None
    # The damage that it does to all about it when it is destroyed.
    explosion: int = 0
    # A fighter's edge over another in its own hex, at small and mixed scale.
    dogfight_rating: int = 0
    # Each bay launches or lands one craft at a time. Each shuttle bay box holds one craft.
    bays: int = 1
    shuttles: int = 0
    hts_shuttles: int = 0
    # The starboard half of the hull, bow to stern, as (across, along) from -100 to 100.
    outline: tuple[tuple[int, int], ...] = ((0, -100), (70, 90), (0, 55))
    # Where groups of boxes were put by hand, in boxes: the middle of the group's top edge, as (across from the keel,
    # along from the bow). A key is a system, or “weapon:” and a weapon. The groups left out are placed automatically.
    places: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    # Free words to find it by, such as “Meridian” and “cruiser”.
    fleet: str = ""
    role: str = ""
    description: str = ""
    origin: Origin = "house"

    def __post_init__(self) -> None:
        counts = [*self.boxes.values(), *self.shields, len(self.weapons), *map(len, self.tracks.values())]
        mounts = {mount.id for mount in self.weapons}
        for holds, rule in (
            (len(self.shields) == SHIELDS, "a design lists six shields"),
            (all(0 <= count <= MOST_BOXES for count in counts), f"a group has 0 to {MOST_BOXES} boxes"),
            (self.movement_cost > 0, "the movement cost is above zero"),
            (self.points >= 0, "points cannot be negative"),
            (0 <= self.top_speed <= 31 and 0 <= self.turbo_speed <= 31, "no speed is above 31"),
            (len(mounts) == len(self.weapons), "each weapon needs an id of its own"),
            (not mounts & set(System), "a weapon cannot take the name of a system as its id"),
            (set(self.tracks) <= set(TRACKS), "the tracks are sensor, scanner and damage_control"),
            (not set(self.boxes) & set(TRACKS), "sensor, scanner and damage_control go under tracks"),
            (all(min(track, default=-1) >= 0 for track in self.tracks.values()), "a track lists ratings from 0 up"),
            (0 <= self.explosion <= MOST_BOXES, f"an explosion has a strength of 0 to {MOST_BOXES}"),
            (0 <= self.dogfight_rating <= 9, "a dogfight rating is 0 to 9"),
            (1 <= self.bays <= 9, "a design has 1 to 9 bays"),
            (min(self.shuttles, self.hts_shuttles) >= 0, "the number of shuttles cannot be negative"),
            (self.shuttles + self.hts_shuttles <= self.count(System.SHUTTLE), "each shuttle needs a shuttle bay box"),
            (len(self.outline) >= 2, "an outline needs two points or more"),
            (all(isfinite(n) for place in self.places.values() for n in place), "a place is two ordinary numbers"),
        ):
            if not holds:
                raise ValueError(rule)

    @property
    def small_craft(self) -> bool:
        return self.kind != "ship"

    def count(self, system: System) -> int:
        """Boxes of one system on an undamaged sheet."""
        return len(self.tracks[system]) if system in self.tracks else self.boxes.get(system, 0)

    def mount(self, mount_id: str) -> Mount | None:
        return next((mount for mount in self.weapons if mount.id == mount_id), None)
