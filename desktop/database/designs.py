"""The ship database."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple, TypeVar

from sqlalchemy import Engine, delete, insert, select
from sqlalchemy.orm import Session

from desktop.database.connection import StorageError, transaction
from desktop.database.design_search import (
    PAGE,
    Page,
    Query,
    Summary,
    find_page,
    fragments,
    matching,
    searchable,
    summaries_of,
    tags,
)
from desktop.database.models import DesignRow, FragmentRow, SystemRow, WeaponRow
from desktop.database.seen import Seen
from desktop.exchange.codec import from_json, to_json
from desktop.scenario.ids import fresh_id
from ship_sheets.any_design import FAMILIES, AnyDesign, Family, family_of
from ship_sheets.craft import Craft
from ship_sheets.design import Design

D = TypeVar("D", bound=AnyDesign)
# What is put before a weapon's name in the rows that find a design by it. Impulse weapons go by their bare ids.
WEAPON_PREFIXES: dict[Family, str] = {"craft": "D6 ", "power": "Power ", "character": "Personal "}
_COLUMNS = ("id", "name", "kind", "fleet", "role", "points", "outline")


class Facets(NamedTuple):
    """What there is to filter by."""

    kinds: list[str]
    fleets: list[str]
    roles: list[str]
    weapons: list[str]


class Designs:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def search(self, text: str = "") -> list[AnyDesign]:
        """Every design that holds each word of the text, whole. For a list, `page` is far quicker."""
        with transaction(self._engine) as session:
            return list(map(_design, session.scalars(matching(Query(text), DesignRow))))

    def page(self, query: Query, start: int = 0, size: int = PAGE) -> Page:
        with transaction(self._engine) as session:
            return find_page(session, query, start, size)

    def summaries(self, ids: Iterable[str]) -> list[Summary]:
        with transaction(self._engine) as session:
            return summaries_of(session, list(ids))

    def facets(self) -> Facets:
        columns = DesignRow.kind, DesignRow.fleet, DesignRow.role, WeaponRow.weapon
        with transaction(self._engine) as session:
            found = (session.scalars(select(column).distinct().where(column != "")) for column in columns)
            return Facets(*(sorted(values, key=searchable) for values in found))

    def names(self, beginning: str, besides: str = "") -> set[str]:
        """The names that begin so, whatever the case and accents, of every design but one."""
        start = searchable(beginning)
        begins = DesignRow.search_text.between(start, start + chr(0x10FFFF))
        with transaction(self._engine) as session:
            return set(session.scalars(select(DesignRow.name).where(begins, DesignRow.id != besides)))

    def find(self, ids: Iterable[str]) -> dict[str, AnyDesign]:
        """Those of the designs that exist."""
        with transaction(self._engine) as session:
            rows = session.scalars(select(DesignRow).where(DesignRow.id.in_(ids)).order_by(DesignRow.id))
            return {row.id: _design(row) for row in rows}

    def add(self, design: D, instead_of: str | None = None, avoid: Iterable[str] = (), over: Seen | None = None) -> D:
        """Store a design under a free id made from its name, so that it can overwrite nothing."""
        with transaction(self._engine) as session:
            if over and instead_of is not None:
                over.check(stored_design(session, instead_of))
            _remove_own(session, [] if instead_of is None else [instead_of])
            stem = fresh_id(design.name, ())
            taken: Iterable[str] = session.scalars(select(DesignRow.id).where(DesignRow.id.between(stem, f"{stem}.")))
            design = replace(design, id=fresh_id(design.name, {*taken, *avoid}))
            store_design(session, design, stock=False)
        return design

    def update(self, design: AnyDesign, over: Seen | None = None) -> None:
        """Store a change to one of the player's own designs."""
        with transaction(self._engine) as session:
            if over:
                over.check(stored_design(session, design.id), design)
            _remove_own(session, [design.id])
            store_design(session, design, stock=False)

    def remove(self, ids: Iterable[str]) -> None:
        """Delete all of these, or none if one is stock."""
        with transaction(self._engine) as session:
            _remove_own(session, list(ids))

    def save(self, design: AnyDesign) -> None:
        """Store a design in place of whatever has its id. What players do goes through `add` and `update`."""
        with transaction(self._engine) as session:
            store_design(session, design, stock=False)

    def delete(self, design_id: str) -> None:
        """Delete a design, even a stock one. What players do goes through `remove`."""
        with transaction(self._engine) as session:
            session.execute(delete(DesignRow).where(DesignRow.id == design_id))


def _remove_own(session: Session, ids: list[str]) -> None:
    # Writing first takes the lock, so that two windows queue instead of failing.
    session.execute(delete(DesignRow).where(DesignRow.id.in_(ids), ~DesignRow.stock))
    if stock := session.scalar(select(DesignRow.name).where(DesignRow.id.in_(ids))):
        raise StorageError(f"“{stock}” comes with Hexwake, and cannot be changed or deleted. Edit a copy.")


def stored_design(session: Session, design_id: str) -> AnyDesign | None:
    row = session.scalar(select(DesignRow).where(DesignRow.id == design_id))
    return _design(row) if row else None


def store_design(session: Session, design: AnyDesign, stock: bool) -> None:
    fields = to_json(design)
    if isinstance(design, Design):
        boxes, weapons = fields.pop("boxes"), fields.pop("weapons")
    else:
        # Its weapons stay among its details. These rows only find it by them.
        names = [w.type for w in design.weapons] if isinstance(design, Craft) else [w.name for w in design.weapons]
        prefix = WEAPON_PREFIXES[family_of(design.kind)]
        boxes, weapons = {}, [{"id": "", "weapon": prefix + name, "arcs": "", "rounds": None} for name in names]
    session.execute(delete(DesignRow).where(DesignRow.id == design.id))
    # A line break sorts before any letter, so that “Raider” comes before “Raider 2”.
    traits = [getattr(design, trait) for trait in ("scale", "species") if hasattr(design, trait)]
    text = searchable("\n".join((design.name, design.id, design.fleet, design.role, design.kind, *traits)))
    columns = {column: fields.pop(column) for column in _COLUMNS} | {"search_text": text, "stock": stock}
    number = session.connection().execute(insert(DesignRow), columns | {"details": fields}).lastrowid
    indexed = fragments(text) | (tags(design) if isinstance(design, Craft) else set())
    owned = {"design_id": design.id}
    for table, rows in (
        (SystemRow, [owned | {"position": n, "system": s, "boxes": boxes[s]} for n, s in enumerate(boxes)]),
        (WeaponRow, [owned | {"position": n, "mount": w.pop("id")} | w for n, w in enumerate(weapons)]),
        (FragmentRow, [{"fragment": fragment, "number": number} for fragment in indexed]),
    ):
        if rows:
            session.connection().execute(insert(table), rows)


def _design(row: DesignRow) -> AnyDesign:
    fields = {column: getattr(row, column) for column in _COLUMNS} | row.details
    if (family := family_of(row.kind)) == "boxed":
        fields["boxes"] = {system.system: system.boxes for system in row.systems}
        fields["weapons"] = [
            {"id": w.mount, "weapon": w.weapon, "arcs": w.arcs, "rounds": w.rounds} for w in row.weapons
        ]
    return from_json(FAMILIES[family].design, fields, f"design {row.id}")
