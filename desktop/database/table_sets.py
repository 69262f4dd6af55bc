"""The players' own sets of rule tables."""

from sqlalchemy import Engine, delete, select
from sqlalchemy.orm import Session

from desktop.database.connection import StorageError, transaction
from desktop.database.models import ScenarioRow, TableSetRow
from desktop.database.seen import Seen
from desktop.exchange.codec import from_json, to_json
from desktop.scenario.tables import TableSet

_SET_ID = ScenarioRow.document["table_set"].as_string()


class TableSets:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def all(self) -> list[TableSet]:
        with transaction(self._engine) as session:
            return sorted(map(_table_set, session.scalars(select(TableSetRow))), key=lambda each: each.name.casefold())

    def get(self, set_id: str) -> TableSet | None:
        with transaction(self._engine) as session:
            row = session.get(TableSetRow, set_id)
            return _table_set(row) if row else None

    def save(self, table_set: TableSet, over: Seen | None = None) -> None:
        with transaction(self._engine) as session:
            store_table_set(session, table_set, over)

    def scenarios_using(self, set_id: str) -> list[str]:
        """The names of the scenarios that are played with a set."""
        with transaction(self._engine) as session:
            return _users(session, set_id)

    def wanted_ids(self) -> set[str]:
        """The ids of the sets that scenarios name, whether or not the library has them."""
        with transaction(self._engine) as session:
            return set(filter(None, session.scalars(select(_SET_ID))))

    def delete(self, set_id: str) -> None:
        """Delete a set that no scenario uses. Battles keep their own copy of its tables."""
        with transaction(self._engine) as session:
            if users := _users(session, set_id):
                raise StorageError(f"These tables are used by {', '.join(f'“{name}”' for name in users)}.")
            session.execute(delete(TableSetRow).where(TableSetRow.id == set_id))


def store_table_set(session: Session, table_set: TableSet, over: Seen | None) -> None:
    if over and (row := session.get(TableSetRow, table_set.id)):
        over.check(_table_set(row), table_set)
    fields = to_json(table_set)
    session.merge(TableSetRow(**{column: fields.pop(column) for column in ("id", "name", "rules")}, document=fields))


def _users(session: Session, set_id: str) -> list[str]:
    return list(session.scalars(select(ScenarioRow.name).where(set_id == _SET_ID).order_by(ScenarioRow.position)))


def _table_set(row: TableSetRow) -> TableSet:
    fields = {"id": row.id, "name": row.name, "rules": row.rules} | row.document
    return from_json(TableSet, fields, f"table set {row.id}")
