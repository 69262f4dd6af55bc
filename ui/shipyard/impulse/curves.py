"""The firepower of impulse designs."""

from desktop.play.design_review import damage_by_bearing, damage_by_range
from ui.shipyard.damage_curves import DamageCurves

_FARTHEST = 30
_ABOUT = (
    "The mean damage of one volley of direct fire, with lock-on and no electronic warfare. "
    "Missiles and mines are left out. By range, it is at the best bearing, even a line between two arcs."
)


class Curves(DamageCurves):
    def __init__(self) -> None:
        super().__init__(damage_by_range, damage_by_bearing, _FARTHEST, "Overloads", _ABOUT)
