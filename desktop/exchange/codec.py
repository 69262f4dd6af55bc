"""Values to JSON and back. All that is read is checked against its type."""

import re
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import cache
from itertools import compress
from operator import is_not
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from desktop.battle.records import Record
from desktop.errors import Refusal
from ship_sheets.any_design import FAMILY_TAGS

Json = Any
# Each pair is a path of keys and the value now found there.
Change = list[tuple[list[str], Json]]
T = TypeVar("T")
R = TypeVar("R", bound=Record)

_MOST_PROBLEMS = 5


class Malformed(Refusal):
    """Stored data is not what it should be. The message names the place and the cause."""


def to_json(value: object) -> Json:
    return to_jsonable_python(value, fallback=str)


def from_json(kind: type[T], data: Json, place: str = "") -> T:
    try:
        value: T = _adapter(kind).validate_python(data, extra="forbid")  # type: ignore[arg-type]
    except ValidationError as error:
        problems = [f"{_path(place, each['loc'])}: {_cause(each['type'], each['msg'])}" for each in error.errors()]
        more = len(problems) - _MOST_PROBLEMS
        raise Malformed("; ".join(problems[:_MOST_PROBLEMS]) + (f"; and {more} more" if more > 0 else "")) from None
    except (ArithmeticError, TypeError) as error:
        raise Malformed(f"{_path(place, ())}: a number cannot be read ({error})") from None
    return value


def record_to_json(record: Record) -> Json:
    return {"type": record.tag, **to_json(record)}


def record_from_json(base: type[R], data: Json, place: str) -> R:
    tag = data.get("type") if isinstance(data, dict) else None
    kind = Record.by_tag.get(tag) if isinstance(tag, str) else None
    if kind is None or not issubclass(kind, base):
        raise Malformed(f"{place}: there is no {base.__name__.lower()} of type {tag!r}")
    return from_json(kind, {key: value for key, value in data.items() if key != "type"}, place)


def differences(old: object, new: object, path: list[str]) -> Iterator[tuple[list[str], Json]]:
    """What changed between two immutable values. Parts that they share are passed over unread."""
    if old is new:
        return
    if is_dataclass(new) and type(old) is type(new):
        for field in fields(new):
            if (before := getattr(old, field.name)) is not (after := getattr(new, field.name)):
                yield from differences(before, after, [*path, field.name])
    elif isinstance(old, dict) and isinstance(new, dict) and list(old) == list(new):
        for key in compress(new, map(is_not, old.values(), new.values())):
            yield from differences(old[key], new[key], [*path, str(key)])
    elif old != new or isinstance(new, dict):
        yield path, to_json(new)


def patched(document: Json, path: list[str], value: Json) -> Json:
    """A copy of the document with one value replaced, or in a list all from a number on. The original is kept."""
    if not path:
        return value
    if isinstance(document, list) and isinstance(value, list) and not path[1:]:
        start = int(path[0]) if re.fullmatch("[0-9]{1,9}", path[0]) else -1
        if 0 <= start <= len(document):
            return document[:start] + value
    if not isinstance(document, dict) or path[0] not in document:
        raise Malformed(f"a stored change names “{path[0]}”, which the battle does not have")
    return {**document, path[0]: patched(document[path[0]], path[1:], value)}


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _path(place: str, keys: tuple[int | str, ...]) -> str:
    path = place + "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in keys if key not in FAMILY_TAGS)
    return path.lstrip(".") or "top level"


def _cause(kind: str, message: str) -> str:
    if kind in ("unexpected_keyword_argument", "extra_forbidden"):
        return "no such field is known"
    if kind == "dataclass_type":
        return "an object { … } is expected here"
    return message.removeprefix("Value error, ")
