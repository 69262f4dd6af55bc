"""One object of a map in Tiled's JSON shape, whose fields are checked as they are read."""

import re
from dataclasses import dataclass
from functools import cached_property

from desktop.exchange.codec import Json, Malformed
from desktop.exchange.tiled.limits import FARTHEST_PIXEL

# Where the XML reader notes an element's line.
LINE = "#line"


def quoted(value: object) -> str:
    text = str(value)
    return f"“{text[:80]}{'…' * (len(text) > 80)}”"


@dataclass(frozen=True)
class Node:
    fields: dict[str, Json]
    path: str = ""

    @property
    def place(self) -> str:
        where = f"line {self.fields[LINE]}" if LINE in self.fields else self.path or "top level"
        return where + (f" ({quoted(name)})" if (name := self.fields.get("name")) else "")

    def fault(self, key: str, cause: str) -> Malformed:
        return Malformed(f"{self.place}, {key}: {cause}")

    def has(self, key: str) -> bool:
        return self.fields.get(key) is not None

    def text(self, key: str, default: str = "") -> str:
        value = self.fields.get(key)
        if isinstance(value, dict | list):
            raise self.fault(key, "text is expected")
        # JSON can spell half a character, which could never be stored.
        return default if value is None else str(value).encode(errors="replace").decode()

    def choice(self, key: str, *choices: str) -> str:
        """The first choice is the default."""
        value = self.text(key).strip().lower() or choices[0]
        if value not in choices:
            raise self.fault(key, f"{' or '.join(filter(None, choices))} is expected, not {quoted(value)}")
        return value

    def number(
        self, key: str, default: float | None = 0, low: float = -FARTHEST_PIXEL, high: float = FARTHEST_PIXEL
    ) -> float:
        """With no default, the field must be there."""
        if not self.has(key):
            if default is None:
                raise self.fault(key, "it is missing")
            return default
        try:
            value = float(self.text(key).replace("−", "-"))
        except ValueError:
            raise self.fault(key, f"a number is expected, not {quoted(self.fields[key])}") from None
        if not low <= value <= high:
            raise self.fault(key, f"{quoted(self.fields[key])} is outside the limits of {low:,} to {high:,}")
        return value

    def whole(self, key: str, default: int | None = 0, low: int = -FARTHEST_PIXEL, high: int = FARTHEST_PIXEL) -> int:
        value = self.number(key, default, low, high)
        if value != int(value):
            raise self.fault(key, f"a whole number is expected, not {value}")
        return int(value)

    def flag(self, key: str, default: bool = False) -> bool:
        return self.choice(key, "", "true", "false", "1", "0") in ("true", "1") if self.has(key) else default

    def colour(self, key: str) -> tuple[int, int, int, int] | None:
        """Red, green, blue and alpha, from Tiled's #RRGGBB or #AARRGGBB."""
        if not (text := self.text(key).strip().removeprefix("#")):
            return None
        if not re.fullmatch(r"([0-9a-fA-F]{2}){3,4}", text):
            raise self.fault(key, f"a colour such as #ff8800 is expected, not {quoted(text)}")
        alpha, red, green, blue = bytes.fromhex(text.rjust(8, "f"))
        return red, green, blue, alpha

    def child(self, key: str) -> "Node":
        return self._inner(self.fields[key] if self.has(key) else {}, key)

    def children(self, key: str) -> list["Node"]:
        items = self.fields.get(key) or []
        if not isinstance(items, list):
            raise self.fault(key, "a list [ … ] is expected")
        return [self._inner(item, f"{key}[{index}]") for index, item in enumerate(items)]

    @cached_property
    def properties(self) -> "Node":
        """Custom properties, by their names in lower case. Before Tiled 1.2 they were one object, not a list."""
        given = self.fields.get("properties")
        if not isinstance(given, dict):
            given = {each.text("name"): each.fields.get("value") for each in self.children("properties")}
        plain = {name.strip().lower(): value for name, value in given.items() if not isinstance(value, dict | list)}
        return Node({name: value for name, value in plain.items() if value != ""}, f"{self.place}, properties")

    @property
    def classes(self) -> tuple[str, ...]:
        """What this says it is, the most particular first. Tiled has called the class both `type` and `class`."""
        kind = self.text("type")
        if kind in ("tilelayer", "objectgroup", "imagelayer", "group", "tileset"):
            kind = ""
        return tuple(filter(None, map(str.strip, (self.properties.text("terrain"), self.text("class"), kind))))

    def _inner(self, value: Json, key: str) -> "Node":
        if not isinstance(value, dict):
            raise self.fault(key, "an object { … } is expected")
        return Node(value, f"{self.path}.{key}".lstrip("."))
