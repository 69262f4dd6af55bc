"""Firing arcs.

A bearing counts 15-degree steps clockwise from the bow. An even bearing lies exactly on a multiple of
30 degrees; an odd one stands for everything between its two neighbours.
"""

from functools import cache

BEARINGS = 24

# The first and last bearing of each arc. A hex on an edge is in both arcs.
ARCS: dict[str, tuple[int, int]] = {
    "RF": (0, 4),
    "R": (4, 8),
    "RR": (8, 12),
    "LR": (12, 16),
    "L": (16, 20),
    "LF": (20, 24),
    "FA": (-4, 4),
    "FX": (-8, 8),
    "RA": (8, 16),
    "RX": (4, 20),
    "LS": (12, 24),
    "RS": (0, 12),
    "FH": (-6, 6),
    "RH": (6, 18),
    "360": (0, 24),
}


@cache
def bearings_in(arcs: str) -> frozenset[int]:
    """Every bearing that arcs such as `FA+L` cover.

    >>> sorted(bearings_in("R"))
    [4, 5, 6, 7, 8]
    """
    covered: set[int] = set()
    for name in arcs.split("+"):
        if name not in ARCS:
            raise ValueError(f"there is no arc called {name!r}; the arcs are {', '.join(ARCS)}")
        first, last = ARCS[name]
        covered.update(bearing % BEARINGS for bearing in range(first, last + 1))
    return frozenset(covered)
