"""Connections and transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from json import JSONDecodeError
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from desktop.errors import Refusal


class StorageError(Refusal):
    """The library could not be opened, read or written. What it held before is unchanged."""


def connect(path: Path, foreign_keys: bool = True) -> Engine:
    engine = create_engine(URL.create("sqlite", database=str(path)))

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        # The driver's own transactions leave out schema changes, so SQLAlchemy begins them instead.
        connection.isolation_level = None
        for pragma in ("journal_mode=WAL", "synchronous=FULL", f"foreign_keys={int(foreign_keys)}"):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN")

    return engine


@contextmanager
def transaction(engine: Engine) -> Iterator[Session]:
    """All that is done inside is stored, or none of it."""
    try:
        with Session(engine) as session, session.begin():
            yield session
    except (DBAPIError, sqlite3.Error, JSONDecodeError) as error:
        cause = getattr(error, "orig", error)
        damaged = getattr(cause, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        advice = " File › Backups can restore an earlier copy." * damaged
        raise StorageError(
            f"{engine.url.database}: the library cannot be used: {cause}. Nothing was changed.{advice}"
        ) from error
