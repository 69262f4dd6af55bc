"""Arcs as a designer picks them: a sector at a time, or mirrored, and then named as briefly as can be."""

from functools import cache
from itertools import combinations

from ship_sheets.arcs import ARCS, BEARINGS, bearings_in

SECTORS = ("RF", "R", "RR", "LR", "L", "LF")
_MIRRORS = {"RF": "LF", "R": "L", "RR": "LR", "RS": "LS"}
_MIRRORS |= {left: right for right, left in _MIRRORS.items()}


def wedges(arcs: str) -> frozenset[int]:
    """The 30-degree wedges that arcs cover, each by the bearing of its middle."""
    return bearings_in(arcs) & frozenset(range(1, BEARINGS, 2))


def mirrored(arcs: str) -> str:
    """
    >>> mirrored("FA+L")
    'FA+R'
    """
    return "+".join(_MIRRORS.get(name, name) for name in arcs.split("+"))


def toggled(arcs: str, sector: str) -> str:
    """The arcs with one sector added, or taken away if they have it all.

    >>> toggled("FA", "L"), toggled("FA+L", "R"), toggled("360", "RR"), toggled("FH", "L")
    ('FA+L', 'FX', 'FX+LR', 'FH+L')
    """
    covered, picked = wedges(arcs), wedges(sector)
    covered = covered - picked if picked <= covered else covered | picked
    if not covered:
        raise ValueError("a weapon needs at least one sector")
    # Half a sector has a name only as part of FH or RH. Left alone, it is filled out.
    whole = frozenset().union(*(wedges(each) for each in SECTORS if wedges(each) & covered))
    return _names().get(covered) or _names()[whole]


@cache
def _names() -> dict[frozenset[int], str]:
    """The name with the fewest parts, and of those the least overlap, for all that can be named."""
    widest_first = sorted(ARCS, key=lambda name: (-len(wedges(name)), not name.startswith("F")))
    names: dict[frozenset[int], str] = {}
    for parts in range(1, 5):
        for each in sorted(combinations(widest_first, parts), key=lambda each: sum(len(wedges(n)) for n in each)):
            names.setdefault(wedges("+".join(each)), "+".join(each))
    return names
