"""Stored battles. Each write is one transaction, against the revision that its writer last saw."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from sqlalchemy import Engine, delete, insert, select, update
from sqlalchemy.orm import Session

from desktop.battle.records import Outcome, Time
from desktop.database.connection import StorageError, transaction
from desktop.database.models import BattleRow, OrderRow, SetupRow
from desktop.exchange.codec import Json, Malformed, to_json

if TYPE_CHECKING:
    # Listing battles is part of start-up, and should not wait for all that plays them.
    from desktop.exchange.battle_file import SavedBattle
    from desktop.exchange.journal import Entry

_ENTRY_COLUMNS = ("side", "order", "events", "final", "change", "snapshot")


@dataclass(frozen=True)
class BattleSummary:
    id: int
    name: str
    players: Mapping[str, str]
    time: Time
    result: str | None
    played_at: datetime


class Battles:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def summaries(self) -> list[BattleSummary]:
        """The last played first."""
        with transaction(self._engine) as session:
            return [
                BattleSummary(
                    row.id,
                    row.name,
                    row.players,
                    Time(row.turn, row.impulse),
                    row.result,
                    row.played_at.replace(tzinfo=UTC),
                )
                for row in session.scalars(select(BattleRow).order_by(BattleRow.played_at.desc()))
            ]

    def add(self, saved: SavedBattle) -> int:
        """Store a battle at revision 0, and give its id."""
        journal = saved.journal
        progress = _progress(journal.entries[-1].time, journal.battle_after().outcome)
        with transaction(self._engine) as session:
            row = BattleRow(name=saved.name, players=dict(saved.players), revision=0, **progress)
            session.add(row)
            session.flush()
            session.add(SetupRow(battle_id=row.id, document=to_json(journal.setup)))
            _insert(session, row.id, 0, journal.entries)
            return row.id

    def load(self, battle_id: int) -> tuple[SavedBattle, int]:
        """A battle and its revision."""
        from desktop.exchange.battle_file import battle_from_json

        with transaction(self._engine) as session:
            row, setup = session.get(BattleRow, battle_id), session.get(SetupRow, battle_id)
            if row is None or setup is None:
                raise StorageError("That battle is no longer in the library.")
            orders = session.scalars(
                select(OrderRow).where(OrderRow.battle_id == battle_id).order_by(OrderRow.sequence)
            )
            fields = {"name": row.name, "players": row.players, "setup": setup.document}
            try:
                return battle_from_json(fields | {"entries": list(map(_entry_json, orders))}), row.revision
            except Malformed as error:
                raise StorageError(f"The stored battle “{row.name}” is damaged: {error}") from None

    def write(
        self, battle_id: int, revision: int, keep: int, entries: Sequence[Entry], time: Time, outcome: Outcome | None
    ) -> int:
        """Keep the first `keep` entries and put these after them. Gives the new revision."""
        with transaction(self._engine) as session:
            current = update(BattleRow).where(BattleRow.id == battle_id, BattleRow.revision == revision)
            connection = session.connection()
            if not connection.execute(current.values(revision=revision + 1, **_progress(time, outcome))).rowcount:
                raise StorageError("This battle was changed or deleted in another window. Open it again from Home.")
            connection.execute(delete(OrderRow).where(OrderRow.battle_id == battle_id, OrderRow.sequence >= keep))
            _insert(session, battle_id, keep, entries)
        return revision + 1

    def delete(self, battle_id: int) -> None:
        with transaction(self._engine) as session:
            session.execute(delete(BattleRow).where(BattleRow.id == battle_id))


def _progress(time: Time, outcome: Outcome | None) -> dict[str, object]:
    result = outcome.headline if outcome else None
    return {"turn": time.turn, "impulse": time.impulse, "result": result, "played_at": datetime.now(UTC)}


def _insert(session: Session, battle_id: int, first: int, entries: Sequence[Entry]) -> None:
    rows = []
    for sequence, entry in enumerate(entries, first):
        stored = entry.to_json()
        rows.append({"battle_id": battle_id, "sequence": sequence, **entry.time._asdict()})
        rows[-1] |= {column: stored[column] for column in _ENTRY_COLUMNS}
    if rows:
        session.connection().execute(insert(OrderRow), rows)


def _entry_json(row: OrderRow) -> Json:
    return {"time": [row.turn, row.impulse]} | {column: getattr(row, column) for column in _ENTRY_COLUMNS}
