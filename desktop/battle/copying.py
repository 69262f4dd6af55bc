"""`dataclasses.replace` at a tenth of the cost, for the large frozen values that change with every step."""

from dataclasses import fields
from dataclasses import replace as _by_constructor
from functools import cache
from typing import TYPE_CHECKING

__all__ = ["replace"]


@cache
def _plain_fields(kind: type) -> frozenset[str] | None:
    """The names of a dataclass's fields, if its constructor does nothing but store them."""
    plain = all(field.init for field in fields(kind)) and not hasattr(kind, "__post_init__")
    return frozenset(field.name for field in fields(kind)) if plain else None


if TYPE_CHECKING:
    # So that mypy checks each field's name and type, as it does for the original.
    from dataclasses import replace
else:

    def replace(value, /, **changes):
        names = _plain_fields(kind := type(value))
        if names is None or not names.issuperset(changes):
            return _by_constructor(value, **changes)
        values = value.__dict__ | changes
        if len(values) > len(names):
            # What was worked out from the old value and kept does not hold for the new one.
            for name in values.keys() - names:
                del values[name]
        copy = object.__new__(kind)
        object.__setattr__(copy, "__dict__", values)
        return copy
