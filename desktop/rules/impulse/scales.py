"""The three scales: which units have a sheet and an energy form, and what the others are played as."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from desktop.rules.impulse.rulebook import Rulebook
from desktop.rules.impulse.weapons import FLIGHT_GUNS, POWERED
from desktop.scenario.scenario import Placement, Scale
from ship_sheets.design import SHIELDS, Design, Mount
from ship_sheets.systems import System

# What a fighter with a sheet multiplies its damage by at mixed scale.
MIXED_SCALE_DAMAGE = 7
_SHUTTLE_OUTLINE = ((0, -88), (26, -80), (42, -46), (42, 30), (58, 40), (58, 84), (0, 84))


def scale_of(book: Rulebook, design: Design) -> Scale:
    if not design.small_craft or book.scenario.scale == "large":
        return "large"
    return book.scenario.scale if design.kind == "fighter" else "small"


def as_played(book: Rulebook, design: Design) -> Design:
    """The design itself, or the counter that stands for it. An unarmed shuttle is an HTS."""
    if scale_of(book, design) != "small":
        return design
    return _counter(book, design, design.kind if design.kind == "fighter" or design.weapons else "HTS shuttle")


def _counter(book: Rulebook, design: Design, row: str) -> Design:
    counter, fighter = book.counters[row], design.kind == "fighter"
    fixed = (Mount("1", counter.weapon, "360"),) if counter.weapon else ()
    return replace(
        design,
        boxes={System.HULL: counter.damage_points} | ({System.TURBO: 1} if design.count(System.TURBO) else {}),
        tracks={System.SENSOR: design.tracks.get(System.SENSOR, (0,))[:1]} if fighter else {},
        weapons=design.weapons if fighter else fixed,
        shields=(0,) * SHIELDS,
        top_speed=design.top_speed if counter.speed is None else counter.speed,
    )


def is_lamed(book: Rulebook, design: Design, points_left: int) -> bool:
    return book.cripples_fighters and design.kind == "fighter" and points_left == 1


def flight_guns(book: Rulebook, design: Design) -> tuple[Mount | None, tuple[str, ...]]:
    """The one weapon that stands for a fighter's powered ones when it has no energy form, and their ids."""
    if design.kind != "fighter" or scale_of(book, design) == "large":
        return None, ()
    lasers = [mount for mount in design.weapons if book.weapon(mount).family in POWERED]
    arcs = "+".join(dict.fromkeys(arc for mount in lasers for arc in mount.arcs.split("+")))
    ids = tuple(mount.id for mount in lasers)
    return Mount("+".join(ids), FLIGHT_GUNS, arcs) if lasers else None, ids


def tender_names(unit: Placement, design: Design) -> Iterator[tuple[str, str, str]]:
    """The id, name and kind of counter of each of a ship's own shuttles."""
    rows = ["shuttle"] * design.shuttles + ["HTS shuttle"] * design.hts_shuttles
    for number, row in enumerate(rows, 1):
        yield f"{unit.id}/shuttle {number}", f"{unit.name} {row.split()[0]} {number}", row


def tender_design(book: Rulebook, row: str) -> Design:
    name = row[0].upper() + row[1:]
    bare = Design(row, name, 0, "shuttle", Fraction(1), "Small craft", {}, size_class=5, outline=_SHUTTLE_OUTLINE)
    return _counter(book, replace(bare, origin="published"), row)
