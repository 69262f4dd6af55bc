"""Which altitude levels are on show and open to change. This is how the designer looks, not part of the document."""

from dataclasses import dataclass

from desktop.scenario.editing import Thing, levels
from desktop.scenario.maps import ZONES, Area

GHOSTED = 0.5


@dataclass(frozen=True)
class Layers:
    current: int = 0
    hidden: frozenset[int] = frozenset()
    locked: frozenset[int] = frozenset()
    # Only the current level is on show.
    solo: bool = False

    def shows(self, level: int) -> bool:
        return level == self.current if self.solo else level not in self.hidden

    def opacity(self, low: int, high: int) -> float:
        if low <= self.current <= high and self.shows(self.current):
            return 1.0
        return GHOSTED if any(map(self.shows, range(low, high + 1))) else 0.0

    def may_change(self, thing: Thing) -> bool:
        """A zone belongs to no level, so no lock holds it."""
        low, high = levels(thing)
        is_zone = isinstance(thing, Area) and thing.kind in ZONES
        return bool(self.opacity(low, high)) and (is_zone or not any(low <= level <= high for level in self.locked))

    def work_refusal(self) -> str | None:
        """Why nothing may be painted or erased on the current level."""
        state = "locked" if self.current in self.locked else None if self.shows(self.current) else "hidden"
        return state and f"Level {self.current:+} is {state}."

    def refusal(self, thing: Thing) -> str | None:
        """Why a thing may not be put where it is."""
        if self.may_change(thing):
            return None
        low, high = levels(thing)
        locked = [level for level in self.locked if low <= level <= high]
        return f"Level {locked[0]:+} is locked." if locked else f"Level {low:+} is hidden."
