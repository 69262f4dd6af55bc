"""Stored battles. Each write is one transaction, against the revision that its writer last saw."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from sqlalchemy import Engine, delete, func, insert, select, update
from sqlalchemy.orm import Session

from desktop.battle.records import Outcome, Time
from desktop.database.campaign_columns import CAMPAIGNS, FOUGHT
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
    # The campaign that it was fought in, which may hold it secret from some of the people at the table.
    campaign: int | None = None
    rules: str = "impulse"


class Battles:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def summaries(self) -> list[BattleSummary]:
        """The last played first."""
        first = select(func.min(FOUGHT.c.campaign_id)).where(FOUGHT.c.battle_id == BattleRow.id).scalar_subquery()
        with transaction(self._engine) as session:
            return [
                BattleSummary(
                    row.id,
                    row.name,
                    row.players,
                    Time(row.turn, row.impulse),
                    row.result,
                    row.played_at.replace(tzinfo=UTC),
                    campaign,
                    row.rules,
                )
                for row, campaign in session.execute(select(BattleRow, first).order_by(BattleRow.played_at.desc()))
            ]

    def add(self, saved: SavedBattle) -> int:
        """Store a battle at revision 0, and give its id."""
        with transaction(self._engine) as session:
            return add_battle(session, saved)

    def load(self, battle_id: int) -> tuple[SavedBattle, int]:
        """A battle and its revision."""
        with transaction(self._engine) as session:
            return load_battle(session, battle_id)

    def write(
        self, battle_id: int, revision: int, keep: int, entries: Sequence[Entry], time: Time, outcome: Outcome | None
    ) -> int:
        """Keep the first `keep` entries and put these after them. Gives the new revision."""
        with transaction(self._engine) as session:
            write_battle(session, battle_id, revision, keep, entries, time, outcome)
        return revision + 1

    def delete(self, battle_id: int) -> None:
        with transaction(self._engine) as session:
            if name := session.scalar(
                select(CAMPAIGNS.c.name)
                .join(FOUGHT, FOUGHT.c.campaign_id == CAMPAIGNS.c.id)
                .where(FOUGHT.c.battle_id == battle_id)
            ):
                raise StorageError(f"This battle is part of the campaign “{name}”, and is deleted only with it.")
            session.execute(delete(BattleRow).where(BattleRow.id == battle_id))


def add_battle(session: Session, saved: SavedBattle) -> int:
    journal = saved.journal
    progress = _progress(journal.entries[-1].time, journal.battle_after().outcome)
    row = BattleRow(
        name=saved.name, rules=journal.setup.scenario.rules, players=dict(saved.players), revision=0, **progress
    )
    session.add(row)
    session.flush()
    session.add(SetupRow(battle_id=row.id, document=to_json(journal.setup)))
    _insert(session, row.id, 0, journal.entries)
    return row.id


def load_battle(session: Session, battle_id: int) -> tuple[SavedBattle, int]:
    from desktop.exchange.battle_file import battle_from_json

    row, setup = session.get(BattleRow, battle_id), session.get(SetupRow, battle_id)
    if row is None or setup is None:
        raise StorageError("That battle is no longer in the library.")
    orders = session.scalars(select(OrderRow).where(OrderRow.battle_id == battle_id).order_by(OrderRow.sequence))
    fields = {"name": row.name, "players": row.players, "setup": setup.document}
    try:
        return battle_from_json(fields | {"entries": list(map(_entry_json, orders))}), row.revision
    except Malformed as error:
        raise StorageError(f"The stored battle “{row.name}” is damaged: {error}") from None


def write_battle(
    session: Session,
    battle_id: int,
    revision: int,
    keep: int,
    entries: Sequence[Entry],
    time: Time,
    outcome: Outcome | None,
) -> None:
    settled = select(FOUGHT).where(FOUGHT.c.battle_id == battle_id, FOUGHT.c.settled).exists()
    current = update(BattleRow).where(BattleRow.id == battle_id, BattleRow.revision == revision, ~settled)
    connection = session.connection()
    if not connection.execute(current.values(revision=revision + 1, **_progress(time, outcome))).rowcount:
        if connection.scalar(select(settled)):
            raise StorageError("This battle's result is in its campaign, so it can be replayed but not changed.")
        raise StorageError("This battle was changed or deleted in another window. Open it again from Home.")
    connection.execute(delete(OrderRow).where(OrderRow.battle_id == battle_id, OrderRow.sequence >= keep))
    _insert(session, battle_id, keep, entries)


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
