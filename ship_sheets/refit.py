"""Changed copies of a design. Each raises `ValueError` if the result is no design."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import count, product
from string import ascii_uppercase
from typing import Any

from ship_sheets.arc_names import mirrored
from ship_sheets.design import SHIELDS, Design, Mount
from ship_sheets.layout import Layout
from ship_sheets.systems import System

_TWINS = {System.LEFT_WARP: System.RIGHT_WARP, System.RIGHT_WARP: System.LEFT_WARP}


def with_boxes(design: Design, system: System, boxes: int, mirror: bool = False) -> Design:
    """With `mirror`, one side's warp engine changes with the other's. Shuttles that lose their boxes go too."""
    counts = {**design.boxes, system: boxes, _TWINS.get(system, system) if mirror else system: boxes}
    room = max(0, counts.get(System.SHUTTLE, 0))
    shuttles = min(design.shuttles, room)
    return replace(
        design,
        boxes={each: number for each, number in counts.items() if number},
        shuttles=shuttles,
        hts_shuttles=min(design.hts_shuttles, room - shuttles),
    )


def with_shield(design: Design, shield: int, boxes: int, mirror: bool = False) -> Design:
    changed = {shield - 1, -(shield - 1) % SHIELDS if mirror else shield - 1}
    return replace(design, shields=tuple(boxes if n in changed else old for n, old in enumerate(design.shields)))


def is_symmetric(design: Design) -> bool:
    engines = design.count(System.LEFT_WARP) == design.count(System.RIGHT_WARP)
    return engines and design.shields[1:] == design.shields[:0:-1]


def read_track(text: str) -> tuple[int, ...]:
    """
    >>> read_track("6-6, 5 3-")
    (6, 6, 5, 3)
    """
    return tuple(map(int, re.findall(r"\d{1,9}", text)))


def with_track(design: Design, track: System, ratings: tuple[int, ...]) -> Design:
    return replace(design, tracks={name: each for name, each in {**design.tracks, track: ratings}.items() if each})


def with_weapon(design: Design, weapon: str, arcs: str, lettered: bool, rounds: int | None = None) -> Design:
    """A new weapon, last in the list, with the first free letter or number."""
    ids = _letters() if lettered else map(str, count(1))
    mount = Mount(next(each for each in ids if design.mount(each) is None), weapon, arcs, rounds)
    return replace(design, weapons=(*design.weapons, mount))


def _letters() -> Iterator[str]:
    return ("".join(letters) for length in count(1) for letters in product(ascii_uppercase, repeat=length))


def with_copies(design: Design, mounts: Collection[str], mirror: bool) -> Design:
    for mount in [mount for mount in design.weapons if mount.id in mounts]:
        arcs = mirrored(mount.arcs) if mirror else mount.arcs
        design = with_weapon(design, mount.weapon, arcs, mount.id.isalpha(), mount.rounds)
    return design


def with_mounts_changed(design: Design, mounts: Collection[str], **changes: Any) -> Design:
    return replace(design, weapons=tuple(replace(m, **changes) if m.id in mounts else m for m in design.weapons))


def without_mounts(design: Design, mounts: Collection[str]) -> Design:
    return replace(design, weapons=tuple(mount for mount in design.weapons if mount.id not in mounts))


def with_group_at(design: Design, layout: Layout, key: str, place: tuple[float, float]) -> Design:
    """One group moved, and first in the contest for room. The others are pinned where `layout` has them."""
    return replace(design, places={key: place} | {k: at for k, at in layout.places().items() if k != key})
