"""How a map is to be drawn."""

from collections.abc import Callable
from dataclasses import dataclass

from ui.theme import Theme


def _solid(low: int, high: int) -> float:
    return 1.0


@dataclass(frozen=True)
class Look:
    theme: Theme
    # Only lines and shapes, for SVG and paper. The screen stamps small pictures instead, which is far quicker.
    vector: bool = False
    stars: bool = True
    # Hex numbers cannot be read while the map moves, so they wait until it stops.
    numbers: bool = True
    names: bool = True
    # The opacity of a thing that spans these levels; 0 hides it.
    opacity: Callable[[int, int], float] = _solid
    # The ids of things to leave out.
    hidden: frozenset[str] = frozenset()
