"""The ship database."""

import unicodedata
from collections.abc import Iterable

from sqlalchemy import Engine, delete, select
from sqlalchemy.orm import Session

from desktop.database.connection import transaction
from desktop.database.models import DesignRow, SystemRow, WeaponRow
from desktop.exchange.codec import from_json, to_json
from ship_sheets.design import Design

_COLUMNS = ("id", "name", "kind", "points")


def searchable(text: str) -> str:
    """
    >>> searchable("Épée")
    'epee'
    """
    return "".join(
        c for c in unicodedata.normalize("NFKD", text.casefold()) if unicodedata.category(c) not in ("Mn", "Cs")
    )


class Designs:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def search(self, text: str = "") -> list[Design]:
        """The designs whose id, name or kind holds every word of the text, whatever the case and accents."""
        words = (DesignRow.search_text.contains(word, autoescape=True) for word in searchable(text).split())
        with transaction(self._engine) as session:
            rows = session.scalars(select(DesignRow).where(*words).order_by(DesignRow.search_text))
            return list(map(_design, rows))

    def find(self, ids: Iterable[str]) -> dict[str, Design]:
        """Those of the designs that exist."""
        with transaction(self._engine) as session:
            rows = session.scalars(select(DesignRow).where(DesignRow.id.in_(ids)).order_by(DesignRow.id))
            return {row.id: _design(row) for row in rows}

    def save(self, design: Design) -> None:
        with transaction(self._engine) as session:
            store_design(session, design, stock=False)

    def delete(self, design_id: str) -> None:
        with transaction(self._engine) as session:
            session.execute(delete(DesignRow).where(DesignRow.id == design_id))


def store_design(session: Session, design: Design, stock: bool) -> None:
    fields = to_json(design)
    boxes, weapons = fields.pop("boxes"), fields.pop("weapons")
    session.execute(delete(DesignRow).where(DesignRow.id == design.id))
    session.add(
        DesignRow(
            **{column: fields.pop(column) for column in _COLUMNS},
            search_text=searchable(f"{design.name} {design.id} {design.kind}"),
            stock=stock,
            details=fields,
            systems=[SystemRow(position=n, system=name, boxes=count) for n, (name, count) in enumerate(boxes.items())],
            weapons=[WeaponRow(position=n, mount=weapon.pop("id"), **weapon) for n, weapon in enumerate(weapons)],
        )
    )


def _design(row: DesignRow) -> Design:
    fields = {column: getattr(row, column) for column in _COLUMNS} | row.details
    fields["boxes"] = {system.system: system.boxes for system in row.systems}
    fields["weapons"] = [{"id": w.mount, "weapon": w.weapon, "arcs": w.arcs, "rounds": w.rounds} for w in row.weapons]
    return from_json(Design, fields, f"design {row.id}")
