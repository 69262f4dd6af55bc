"""Keeping two windows from overwriting each other's designs, maps, scenarios, tables and campaign plans."""

from typing import Protocol

from desktop.database.connection import StorageError
from desktop.exchange.codec import from_json, to_json


class Named(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


class Seen:
    """What one writer last read or wrote. It may replace that, and nothing else."""

    def __init__(self, *things: Named) -> None:
        self._things: dict[tuple[type, str], Named] = {}
        self.note(*things)

    def note(self, *things: Named) -> None:
        self._things |= {(type(thing), thing.id): thing for thing in things}

    def check(self, stored: Named | None, new: Named | None = None) -> None:
        """Call it in the transaction that writes `new`, which fails if another has written since it began."""
        if stored is None or stored == new:
            return
        seen = self._things.get((type(stored), stored.id))
        # Storing may tidy a value, so a difference counts only if it outlasts that.
        if seen is None or (stored != seen and stored != from_json(type(seen), to_json(seen), seen.id)):
            raise StorageError(
                f"“{stored.name}” was changed in another window, and is not overwritten. "
                "To keep both, export your version and import it."
            )
