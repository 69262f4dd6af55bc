"""Fire arcs, read from above."""

from desktop.rules.dogfight.rulebook import Rulebook
from desktop.space.plane import Pose, in_sector, range_between
from ship_sheets.craft import Arc, Gun

ARC_WIDTH, NARROW_WIDTH = 90, 30
# Degrees clockwise from the bow to the middle of each. A shot along an edge strikes the earlier of the two.
MIDDLES: dict[Arc, int] = {"front": 0, "back": 180, "left": 270, "right": 90}
# The arc that each face of a die picks, for a shot from straight above or below.
OVERHEAD: tuple[Arc, ...] = ("front", "front", "left", "right", "back", "back")


def in_arc(pose: Pose, other: Pose, arc: Arc) -> bool:
    """A ship on the edge between two arcs is in both."""
    return in_sector(pose, other, MIDDLES[arc], ARC_WIDTH)


def overhead(pose: Pose, other: Pose) -> bool:
    return pose.level != other.level and range_between(pose, other._replace(level=pose.level)) == 0


def arc_width(book: Rulebook, gun: Gun) -> int:
    """A fixed gun is one with a single arc."""
    return NARROW_WIDTH if book.narrow_guns and len(gun.arcs) == 1 else ARC_WIDTH


def bears(book: Rulebook, gun: Gun, pose: Pose, target: Pose) -> bool:
    width = arc_width(book, gun)
    in_any = any(arc == "turret" or in_sector(pose, target, MIDDLES[arc], width) for arc in gun.arcs)
    return in_any or overhead(pose, target)


def arcs_struck(target: Pose, source: Pose) -> tuple[Arc, ...]:
    """One arc, or six for a die to pick from."""
    if overhead(target, source):
        return OVERHEAD
    return (next(arc for arc in MIDDLES if in_arc(target, source, arc)),)
