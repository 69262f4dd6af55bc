"""Finding the unit that an order names."""

from collections.abc import Mapping
from typing import Protocol, TypeVar

from desktop.battle.records import IllegalOrder


class Unit(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def side(self) -> str: ...
    @property
    def status(self) -> str: ...
    @property
    def active(self) -> bool: ...


U = TypeVar("U", bound=Unit)


def unit_named(units: Mapping[str, U], unit: str, side: str | None = None) -> U:
    """It must be of `side`, if one is given."""
    found = units.get(unit)
    if found is None or side not in (None, found.side):
        raise IllegalOrder(f"{side or 'The battle'} has no unit “{unit}”.")
    return found


def unit_in_play(units: Mapping[str, U], unit: str, side: str | None = None) -> U:
    found = unit_named(units, unit, side)
    if not found.active:
        raise IllegalOrder(f"{found.name} is {found.status}.")
    return found
