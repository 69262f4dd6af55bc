"""What ties a rule set to the manual. Each has a module in `guides` that holds `GUIDE`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module

from ui.help.topics import TABLE, Topic


@dataclass(frozen=True)
class Guide:
    """Names are listed under their topic, with spaces between. A topic that starts with # is on the guide's page."""

    page: str
    # The classes of events, orders and decisions. `LeftPlay.disengaged` is for those with that status, or skill.
    records: Mapping[str, str] = field(default_factory=dict)
    # Modules, and classes or functions in them, by how their dotted names end: those that refuse, and the panels.
    places: Mapping[str, str] = field(default_factory=dict)
    # A pattern for the words on a line, a button, a sheet or the map. The first that matches counts.
    words: Mapping[str, str] = field(default_factory=dict)
    # The ids of the rule tables that are shown with each section.
    tables: Mapping[str, str] = field(default_factory=dict)
    # The section for a table that a player has added.
    other_tables: str = ""
    # Where the text gives a table's stock figures, by the table's id. They are struck out once it is edited.
    # The mark is the words, with … for any run of them; or | and the heading of a column.
    quotes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # Tables that the text gives whole, with the first heading of that copy. The live table takes its place.
    copies: Mapping[str, str] = field(default_factory=dict)

    def topic(self, address: str) -> Topic:
        return Topic.read(self.page * address.startswith("#") + address)

    def listed(self, names: Mapping[str, str]) -> dict[str, Topic]:
        return {name: self.topic(address) for address, each in names.items() for name in each.split()}

    def table_topic(self, table_id: str) -> Topic:
        home = self.listed(self.tables).get(table_id) or self.topic(self.other_tables)
        return home._replace(mark=TABLE + table_id)


@cache
def guide(name: str) -> Guide:
    found: Guide = import_module(f"ui.help.guides.{name}").GUIDE
    return found


def guides(name: str) -> Iterator[Guide]:
    """Those that answer for a rule set, the most particular first."""
    yield guide(name)
    if name == "companion":
        yield guide("impulse")
    if name != "campaign":
        yield guide("common")


def record_topic(name: str, kind: type, sort: str = "") -> Topic | None:
    for each in guides(name):
        listed = each.listed(each.records)
        if topic := listed.get(f"{kind.__name__}.{sort}") or listed.get(kind.__name__):
            return topic
    return None


def place_topic(name: str, module: str, inside: str) -> Topic | None:
    """For a class or a function, by its module and its qualified name; or else for what holds it."""
    path = [module, *inside.split(".")]
    for dotted in (".".join(path[:end]) for end in range(len(path), 0, -1)):
        for each in guides(name):
            for place, topic in each.listed(each.places).items():
                if dotted.endswith(f".{place}"):
                    return topic
    return None


def words_topic(name: str, texts: Iterable[str]) -> Topic | None:
    for text in texts:
        for each in guides(name):
            for address, pattern in each.words.items():
                if re.search(rf"(?<!\w)(?:{pattern})", text, re.IGNORECASE):
                    return each.topic(address)
    return None
