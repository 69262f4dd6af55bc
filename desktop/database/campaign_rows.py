"""A campaign's state and journal as rows. Only what has changed is written."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, insert, select

from desktop.campaign.events import Tally
from desktop.campaign.state import COLLECTIONS, State
from desktop.database import campaign_models as rows
from desktop.exchange.campaign_file import pack_state
from desktop.exchange.codec import Json, to_json

_TABLES: dict[str, type[rows.Part]] = {
    "factions": rows.FactionRow,
    "holdings": rows.HoldingRow,
    "fleets": rows.FleetRow,
    "ships": rows.ShipRow,
    "crew": rows.OfficerRow,
    "builds": rows.BuildRow,
    "sightings": rows.SightingRow,
    "encounters": rows.EncounterRow,
}
_EVENT_COLUMNS = ("turn", "type", "ship")


def _columns(table: type[rows.Part]) -> list[str]:
    return [column.name for column in table.__table__.columns if column.name not in ("campaign_id", "key", "details")]


def progress(state: State) -> dict[str, object]:
    """The columns of the campaign's own row."""
    details = {each.name: getattr(state, each.name) for each in fields(state) if each.name not in COLLECTIONS}
    result = state.ending.headline if state.ending else None
    return {"turn": state.turn, "result": result, "played_at": datetime.now(UTC), "details": to_json(details)}


def add_rows(
    connection: Connection, table: type[rows.Owned], campaign_id: int, new: Iterable[Mapping[str, Any]]
) -> None:
    if values := [{"campaign_id": campaign_id, **row} for row in new]:
        connection.execute(insert(table), values)


def write_state(connection: Connection, campaign_id: int, before: State, after: State) -> None:
    for name, table in _TABLES.items():
        old, new, columns = getattr(before, name), getattr(after, name), _columns(table)
        if stale := [{"stale": key} for key, thing in old.items() if new.get(key) is not thing]:
            connection.execute(
                delete(table).where(table.campaign_id == campaign_id, table.key == bindparam("stale")), stale
            )
        changed = to_json({key: thing for key, thing in new.items() if old.get(key) is not thing})
        add_rows(
            connection, table, campaign_id, (_split(each, columns) | {"key": key} for key, each in changed.items())
        )


def _split(thing: Json, columns: Iterable[str]) -> dict[str, Any]:
    details = dict(thing)
    return {column: details.pop(column) for column in columns} | {"details": details}


def read_state(connection: Connection, campaign_id: int) -> Json:
    """The collections of a state."""
    state = {}
    for name, table in _TABLES.items():
        found = connection.execute(select(table).where(table.campaign_id == campaign_id)).mappings()
        columns = _columns(table)
        state[name] = {row["key"]: row["details"] | {column: row[column] for column in columns} for row in found}
    return state


def add_events(connection: Connection, campaign_id: int, events: list[Json]) -> int:
    """Gives the length of the journal."""
    last = connection.scalar(select(func.max(rows.EventRow.sequence)).where(rows.EventRow.campaign_id == campaign_id))
    numbered = enumerate(events, first := 0 if last is None else last + 1)
    add_rows(connection, rows.EventRow, campaign_id, (_split(e, _EVENT_COLUMNS) | {"sequence": n} for n, e in numbered))
    return first + len(events)


def read_events(connection: Connection, campaign_id: int, *tests: Any) -> list[Json]:
    wanted = select(rows.EventRow).where(rows.EventRow.campaign_id == campaign_id, *tests)
    # Sorted here, or SQLite would walk the whole journal by its key to save itself the sorting.
    found = sorted(connection.execute(wanted).mappings(), key=lambda row: row["sequence"])
    return [row["details"] | {column: row[column] for column in _EVENT_COLUMNS} for row in found]


def add_tallies(connection: Connection, campaign_id: int, tallies: Iterable[Tally]) -> None:
    add_rows(connection, rows.TallyRow, campaign_id, (tally._asdict() for tally in tallies))


def add_snapshot(connection: Connection, campaign_id: int, state: State, events: int) -> None:
    add_rows(
        connection, rows.SnapshotRow, campaign_id, [{"turn": state.turn, "events": events, "packed": pack_state(state)}]
    )
