"""Stored campaigns. Each write is one transaction, against the revision that its writer last saw."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from sqlalchemy import Connection, Engine, insert, literal, select, update
from sqlalchemy.orm import Session

from desktop.campaign.campaign import Ruling
from desktop.campaign.events import Event, Tally
from desktop.campaign.plan import Charter
from desktop.campaign.state import State
from desktop.database import campaign_rows as rows
from desktop.database.battles import Battles, add_battle, load_battle, write_battle
from desktop.database.campaign_models import CampaignRow, CharterRow, EventRow, FoughtRow, SnapshotRow, TallyRow
from desktop.database.connection import StorageError, transaction
from desktop.database.models import BattleRow
from desktop.errors import Refusal
from desktop.exchange import campaign_file as file
from desktop.exchange.battle_file import SavedBattle
from desktop.exchange.codec import Malformed, from_json, record_from_json, record_to_json, to_json

_NOTHING = State(0)
_GONE = "That campaign is no longer in the library."


class Opened(NamedTuple):
    name: str
    charter: Charter
    state: State
    revision: int


@dataclass(frozen=True)
class Settlement:
    """What becomes of an encounter's battle as its result goes into the campaign."""

    encounter: str
    # The stored battle's revision that the result follows from; None if it follows from no stored battle.
    revision: int | None = None
    # The battle as the captains finished it, and how many of its entries were stored already.
    fought: SavedBattle | None = None
    stored: int = 0


class Campaigns:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def add(self, name: str, charter: Charter, opening: Ruling) -> int:
        """Store a campaign at revision 0, and give its id."""
        with transaction(self._engine) as session:
            campaign_id = _create(session, name, charter, opening.state)
            _append(session.connection(), campaign_id, opening, new_turn=True)
            return campaign_id

    def load(self, campaign_id: int) -> Opened:
        """The present alone, however long the past."""
        with transaction(self._engine) as session:
            return _load(session, campaign_id)

    def write(
        self, campaign_id: int, revision: int, before: State, ruling: Ruling, settled: Sequence[Settlement] = ()
    ) -> int:
        """Gives the new revision."""
        with transaction(self._engine) as session:
            connection = session.connection()
            _claim(connection, campaign_id, revision, revision=revision + 1, **rows.progress(ruling.state))
            rows.write_state(connection, campaign_id, before, ruling.state)
            _append(connection, campaign_id, ruling, new_turn=ruling.state.turn != before.turn)
            for settlement in settled:
                _settle(session, campaign_id, before.turn, settlement)
        return revision + 1

    def battle_of(self, campaign_id: int, encounter: str) -> int | None:
        with transaction(self._engine) as session:
            link = session.get(FoughtRow, (campaign_id, encounter))
            return link.battle_id if link else None

    def battles(self, campaign_id: int) -> dict[str, int]:
        """The id of each stored battle, by its encounter."""
        with transaction(self._engine) as session:
            links = select(FoughtRow).where(FoughtRow.campaign_id == campaign_id)
            return {link.encounter: link.battle_id for link in session.scalars(links)}

    def events(
        self, campaign_id: int, turns: range | None = None, ship: str | None = None, kind: type[Event] | None = None
    ) -> list[Event]:
        """Every faction's, the oldest first: all of them, or those of some turns, of one ship or of one kind."""
        tests: list[Any] = [] if turns is None else [EventRow.turn.between(turns.start, turns.stop - 1)]
        tests += [] if ship is None else [EventRow.ship == ship]
        tests += [] if kind is None else [EventRow.type == kind.tag]
        with transaction(self._engine) as session:
            found = rows.read_events(session.connection(), campaign_id, *tests)
        return [record_from_json(Event, event, "the campaign's journal") for event in found]

    def history(self, campaign_id: int) -> list[Tally]:
        with transaction(self._engine) as session:
            return _history(session, campaign_id)

    def snapshot(self, campaign_id: int, charter: Charter, turn: int) -> State:
        """The start of a turn."""
        with transaction(self._engine) as session:
            return file.unpack_state(charter, _snapshot(session, campaign_id, turn).packed)

    def branch(self, campaign_id: int, name: str, charter: Charter, ruling: Ruling) -> int:
        """A new campaign with this one's past, which goes on from a ruling made at the start of one of its turns."""
        turn = ruling.state.turn
        with transaction(self._engine) as session:
            branch_id, connection = _create(session, name, charter, ruling.state), session.connection()
            for table, past in (
                (EventRow, EventRow.sequence < _snapshot(session, campaign_id, turn).events),
                (TallyRow, TallyRow.turn <= turn),
                (SnapshotRow, SnapshotRow.turn <= turn),
                (FoughtRow, FoughtRow.turn < turn),
            ):
                columns = [column for column in table.__table__.columns if column.name != "campaign_id"]
                copied = select(literal(branch_id), *columns).where(table.campaign_id == campaign_id, past)
                connection.execute(insert(table).from_select(["campaign_id", *(c.name for c in columns)], copied))
            _append(connection, branch_id, ruling, new_turn=False)
            return branch_id

    def saved(self, campaign_id: int) -> file.SavedCampaign:
        """All of a campaign, as of one moment."""
        with transaction(self._engine) as session:
            name, charter, state, _ = _load(session, campaign_id)
            snapshots = select(SnapshotRow).where(SnapshotRow.campaign_id == campaign_id).order_by(SnapshotRow.turn)
            links = list(session.scalars(select(FoughtRow).where(FoughtRow.campaign_id == campaign_id)))
            return file.SavedCampaign(
                name,
                charter,
                state,
                rows.read_events(session.connection(), campaign_id),
                _history(session, campaign_id),
                [file.Snapshot(row.turn, row.events, row.packed) for row in session.scalars(snapshots)],
                [
                    file.PackedBattle(
                        link.encounter, link.turn, file.pack_battle(load_battle(session, link.battle_id)[0])
                    )
                    for link in links
                ],
            )

    def restore(self, saved: file.SavedCampaign) -> int:
        """Store a campaign from a file as a new one, or nothing if one of its battles is broken."""
        with transaction(self._engine) as session:
            campaign_id, connection = _create(session, saved.name, saved.charter, saved.state), session.connection()
            rows.add_events(connection, campaign_id, saved.journal)
            rows.add_tallies(connection, campaign_id, saved.history)
            rows.add_rows(connection, SnapshotRow, campaign_id, map(asdict, saved.snapshots))
            for n, each in enumerate(saved.battles):
                try:
                    battle = file.unpack_battle(each.packed)
                except Refusal as refusal:
                    raise Malformed(f"battles[{n}]: {refusal}") from None
                link = _link(session, campaign_id, each.turn, each.encounter, battle)
                link.settled = each.encounter not in saved.state.encounters
            return campaign_id


class EncounterBattles(Battles):
    """A store in which the battle that is added becomes an encounter's, unless that has one by then."""

    def __init__(self, engine: Engine, campaign_id: int, revision: int, turn: int, encounter: str) -> None:
        super().__init__(engine)
        self._campaign, self._revision, self._turn, self._encounter = campaign_id, revision, turn, encounter

    def add(self, saved: SavedBattle) -> int:
        with transaction(self._engine) as session:
            _claim(session.connection(), self._campaign, self._revision, revision=self._revision)
            link = session.get(FoughtRow, (self._campaign, self._encounter))
            return (link or _link(session, self._campaign, self._turn, self._encounter, saved)).battle_id


def _create(session: Session, name: str, charter: Charter, state: State) -> int:
    row = CampaignRow(name=name, revision=0, **rows.progress(state))
    session.add(row)
    session.flush()
    rows.add_rows(session.connection(), CharterRow, row.id, [{"document": to_json(charter)}])
    rows.write_state(session.connection(), row.id, _NOTHING, state)
    return row.id


def _load(session: Session, campaign_id: int) -> Opened:
    row, stored = session.get(CampaignRow, campaign_id), session.get(CharterRow, campaign_id)
    if row is None or stored is None:
        raise StorageError(_GONE)
    try:
        charter = from_json(Charter, stored.document, "charter")
        state = from_json(State, row.details | rows.read_state(session.connection(), campaign_id), "state")
        return Opened(row.name, charter, file.checked_state(charter, state), row.revision)
    except Malformed as error:
        raise StorageError(f"The stored campaign “{row.name}” is damaged: {error}") from None


def _claim(connection: Connection, campaign_id: int, seen: int, **values: object) -> None:
    current = update(CampaignRow).where(CampaignRow.id == campaign_id, CampaignRow.revision == seen)
    if not connection.execute(current.values(**values)).rowcount:
        raise StorageError("This campaign was changed or deleted in another window. Open it again from Home.")


def _append(connection: Connection, campaign_id: int, ruling: Ruling, new_turn: bool) -> None:
    length = rows.add_events(connection, campaign_id, list(map(record_to_json, ruling.events)))
    rows.add_tallies(connection, campaign_id, ruling.tallies)
    if new_turn:
        rows.add_snapshot(connection, campaign_id, ruling.state, length)


def _link(session: Session, campaign_id: int, turn: int, encounter: str, saved: SavedBattle) -> FoughtRow:
    battle_id = add_battle(session, saved)
    session.add(
        link := FoughtRow(campaign_id=campaign_id, encounter=encounter, turn=turn, battle_id=battle_id, settled=False)
    )
    return link


def _settle(session: Session, campaign_id: int, turn: int, settlement: Settlement) -> None:
    link, fought = session.get(FoughtRow, (campaign_id, settlement.encounter)), settlement.fought
    revision = session.get_one(BattleRow, link.battle_id).revision if link else None
    if revision != settlement.revision and (fought or settlement.revision is not None):
        raise StorageError("The battle has gone on since this result was worked out. Nothing was changed.")
    if fought and link and revision is not None:
        end, entries = fought.journal.battle_after(), fought.journal.entries[settlement.stored :]
        write_battle(session, link.battle_id, revision, settlement.stored, entries, end.time, end.outcome)
    elif fought:
        link = _link(session, campaign_id, turn, settlement.encounter, fought)
    if link:
        link.settled = True


def _snapshot(session: Session, campaign_id: int, turn: int) -> SnapshotRow:
    if not 0 <= turn < 2**62 or (row := session.get(SnapshotRow, (campaign_id, turn))) is None:
        raise StorageError(f"This campaign has no turn {turn}.")
    return row


def _history(session: Session, campaign_id: int) -> list[Tally]:
    columns = (getattr(TallyRow, name) for name in Tally._fields)
    wanted = select(*columns).where(TallyRow.campaign_id == campaign_id).order_by(TallyRow.turn, TallyRow.faction)
    return [Tally(*row) for row in session.execute(wanted)]
