"""Finding a page of designs without reading them all.

Each word and filter of a query has an index. If one of them picks out few designs, only those are tested. If none
does, matches are likely to be common, so designs are tested in the order of the list until the page is full.
"""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Select, func, literal, select
from sqlalchemy.orm import Session

from desktop.database.models import DesignRow, FragmentRow, WeaponRow
from ship_sheets.any_design import FAMILIES, Family
from ship_sheets.craft import Craft, CraftScale

PAGE = 50
_FRAGMENT = 6
_FEW = 600
_MOST_WORDS = 40
_LAST_CHARACTER = chr(0x10FFFF)


@dataclass(frozen=True)
class Query:
    """Every word of the text must be found, in any part of a word. A filter of None lets everything through."""

    text: str = ""
    kind: str | None = None
    fleet: str | None = None
    role: str | None = None
    weapon: str | None = None
    stock: bool | None = None
    least_points: int | None = None
    most_points: int | None = None
    family: Family | None = None
    # A figure that a craft must have. With Space, it must also have a range for every weapon.
    moves_by: Literal["space", "speed"] | None = None
    scale: CraftScale | None = None


@dataclass(frozen=True)
class Summary:
    """What a list shows of a design."""

    id: str
    name: str
    fleet: str
    role: str
    kind: str
    points: int
    stock: bool
    outline: tuple[tuple[int, int], ...]


_SUMMARY = tuple(getattr(DesignRow, name) for name in Summary.__annotations__)


class Page(NamedTuple):
    designs: list[Summary]
    more: bool


def searchable(text: str) -> str:
    """
    >>> searchable("Épée"), searchable("Øresund Łódź")
    ('epee', 'oresund lodz')
    """
    plain = unicodedata.normalize("NFKD", text).casefold().translate(_UNMARKED)
    return "".join(c for c in plain if unicodedata.category(c) not in ("Mn", "Cs") and c != "\0")


# Letters whose mark Unicode does not take apart, and the apostrophe that word processors put in.
_UNMARKED = str.maketrans("øłđħ\N{LATIN SMALL LETTER DOTLESS I}’", "oldhi'") | str.maketrans({"æ": "ae", "œ": "oe"})


def fragments(search_text: str) -> set[str]:
    """Any part of a word begins one of these, or begins with one.

    >>> sorted(fragments("asp"))
    ['asp', 'p', 'sp']
    """
    return {word[start : start + _FRAGMENT] for word in search_text.split() for start in range(len(word))}


def tags(craft: Craft) -> set[str]:
    """Its entries in the index of fragments for each scale and edition that it can be asked for by."""
    ranged = craft.space is not None and all(weapon.range for weapon in craft.weapons)
    figures = [None, *["space"] * ranged, *["speed"] * (craft.speed is not None)]
    return {_tag(scale, figure) for scale in (None, craft.scale) for figure in figures} - {""}


def _tag(*traits: str | None) -> str:
    """It begins with a space, so no word can find it."""
    return "".join(f" {trait}" for trait in traits if trait)


def matching(query: Query, *columns: Any) -> Select[Any]:
    """The designs that a query finds, in the order of the list."""
    tests = [func.instr(DesignRow.search_text, word) > 0 for word in _words(query)]
    # Wrapping a test in a function keeps SQLite, which has no statistics here, from choosing its index.
    tests += [func.coalesce(test, False) == literal(True) for test in _filters(query)]
    if query.weapon is not None:
        tests.append(select(WeaponRow).filter_by(weapon=query.weapon, design_id=DesignRow.id).exists())
    if tag := _tag(query.scale, query.moves_by):
        tests.append(select(FragmentRow).filter_by(fragment=tag, number=DesignRow.number).exists())
    return select(*columns).where(*tests).order_by(DesignRow.search_text)


def find_page(session: Session, query: Query, start: int, size: int) -> Page:
    found = matching(query, *_SUMMARY)
    if sources := list(_sources(query)):
        counts = (select(func.count()).select_from(each.limit(_FEW).subquery()).scalar_subquery() for each in sources)
        fewest, index = min((count, n) for n, count in enumerate(session.execute(select(*counts)).one()))
        if fewest < _FEW:
            found = found.where(DesignRow.number.in_(sources[index]))
    rows = _summaries(session, found.offset(start).limit(size + 1))
    return Page(rows[:size], len(rows) > size)


def summaries_of(session: Session, ids: list[str]) -> list[Summary]:
    return _summaries(session, matching(Query(), *_SUMMARY).where(DesignRow.id.in_(ids)))


def _summaries(session: Session, found: Select[Any]) -> list[Summary]:
    rows: list[dict[str, Any]] = [dict(row) for row in session.execute(found).mappings()]
    for row in rows:
        row["outline"] = tuple(map(tuple, row["outline"]))
    return [Summary(**row) for row in rows]


def _words(query: Query) -> list[str]:
    """SQLite takes only so many tests at once, so a pasted essay is cut short."""
    return list(dict.fromkeys(searchable(query.text).split()))[:_MOST_WORDS]


def _filters(query: Query) -> Iterator[ColumnElement[bool]]:
    for name in ("kind", "fleet", "role", "stock"):
        if (wanted := getattr(query, name)) is not None:
            yield getattr(DesignRow, name) == wanted
    if query.family is not None:
        yield DesignRow.kind.in_(FAMILIES[query.family].kinds)
    if query.most_points is not None:
        yield DesignRow.points.between(query.least_points or 0, query.most_points)
    elif query.least_points is not None:
        yield DesignRow.points >= query.least_points


def _sources(query: Query) -> Iterator[Select[Any]]:
    """For each word and filter, the numbers of the designs that could pass it, straight from an index."""
    for word in _words(query):
        for part in dict.fromkeys((word[:_FRAGMENT], word[-_FRAGMENT:])):
            yield select(FragmentRow.number).where(FragmentRow.fragment.between(part, part + _LAST_CHARACTER))
    if tag := _tag(query.scale, query.moves_by):
        yield select(FragmentRow.number).where(FragmentRow.fragment == tag)
    for test in _filters(query):
        yield select(DesignRow.number).where(test).correlate(None)
    if query.weapon is not None:
        yield select(DesignRow.number).join(WeaponRow).where(WeaponRow.weapon == query.weapon).correlate(None)
