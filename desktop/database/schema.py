"""Creating, checking and migrating the library's file. A file that fails a check is never opened for writing."""

import os
import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

from desktop.database.connection import StorageError, connect, transaction
from desktop.database.location import backups_folder, beside

# Oldest first. Listed here so that an ordinary start need not import Alembic.
REVISIONS = ("0001", "0002")
MIGRATIONS = Path(__file__).parent / "migrations"

_SQLITE_MAGIC = b"SQLite format 3\0"
_APPLICATION_ID = b"HXWK"
_APPLICATION_ID_AT = slice(68, 72)


def prepare(path: Path) -> None:
    """Leave a sound library of today's schema at `path`, or raise `StorageError`."""
    try:
        # An empty file is a place for a new library, unless backups show that it once held one.
        if not path.exists() or (path.is_file() and not path.stat().st_size and not backups_folder(path).exists()):
            _create(path)
        elif (revision := inspect(path)) != REVISIONS[-1]:
            _back_up(path, revision)
            _migrate(path)
    except OSError as error:
        raise StorageError(f"{path}: the library cannot be opened: {error.strerror}.") from error


def _create(path: Path) -> None:
    """Build the file beside its place and move it in, so that no start ever finds half a library."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = beside(path, f".{secrets.token_hex(4)}.part")
    try:
        draft.touch()
        with closing(sqlite3.connect(draft)) as connection:
            connection.execute(f"PRAGMA application_id={int.from_bytes(_APPLICATION_ID)}")
        _migrate(draft)
        if path.exists() and path.stat().st_size:
            return
        # A log left by a library that was moved away would be replayed into the new one.
        if (log := beside(path, "-wal")).exists():
            log.replace(beside(path, "-wal.orphaned"))
        try:
            # Unlike a rename, a link fails if another copy of Hexwake got there first.
            os.link(draft, path)
        except OSError:
            if not (path.exists() and path.stat().st_size):
                draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def inspect(path: Path) -> str:
    """The schema's revision, if the file is a sound library that this version can read."""
    untouched = "It was left untouched."
    with path.open("rb") as file:
        header = file.read(100)
    if not header.startswith(_SQLITE_MAGIC):
        raise StorageError(f"{path}: this is not a Hexwake library, or its header is damaged. {untouched}")
    if len(header) == 100 and header[_APPLICATION_ID_AT] != _APPLICATION_ID:
        raise StorageError(f"{path}: this database belongs to another program, not to Hexwake. {untouched}")
    # With no log to read, `immutable` keeps SQLite from leaving files beside it.
    mode = "mode=ro" if beside(path, "-wal").exists() else "immutable=1"
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?{mode}", uri=True)) as connection:
            verdict = connection.execute("PRAGMA quick_check(1)").fetchone()[0]
            row = connection.execute("SELECT version_num FROM alembic_version").fetchone() if verdict == "ok" else None
    except sqlite3.Error as error:
        verdict, row = str(error), None
    if row is None:
        cause = "it has no schema version" if verdict == "ok" else " ".join(verdict.split())
        raise StorageError(f"{path}: the library is damaged ({cause}). {untouched}")
    if row[0] not in REVISIONS:
        raise StorageError(
            f"{path}: the library is from a newer Hexwake (schema {row[0]}). Update Hexwake. {untouched}"
        )
    return str(row[0])


def _back_up(path: Path, revision: str) -> None:
    try:
        with closing(sqlite3.connect(path)) as source:  # noqa: SIM117
            with closing(sqlite3.connect(beside(path, f".schema-{revision}.backup"))) as copy:
                source.backup(copy)
    except sqlite3.Error as error:
        raise StorageError(f"{path}: no backup could be made before updating the library: {error}.") from error


def _migrate(path: Path) -> None:
    from alembic import command
    from alembic.config import Config

    # Altering a table in SQLite drops and remakes it, which foreign keys would answer by emptying others.
    engine = connect(path, foreign_keys=False)
    try:
        with transaction(engine) as session:
            config = Config(attributes={"connection": session.connection()})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, "head")
    finally:
        engine.dispose()
