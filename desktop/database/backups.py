"""Rotating copies of the library, and putting one back."""

import os
import secrets
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from desktop.database.connection import StorageError
from desktop.database.location import backups_folder, beside
from desktop.database.schema import inspect

LATEST, DAYS, MONTHS = 4, 5, 3
_STAMP = "%Y-%m-%dT%H-%M-%S-%fZ"


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime

    @property
    def name(self) -> str:
        return self.path.stem

    def contents(self) -> str:
        """What it holds, in words."""
        try:
            with closing(sqlite3.connect(f"{self.path.as_uri()}?immutable=1", uri=True)) as copy:
                counts = {
                    noun: copy.execute(f"SELECT count(*) FROM {noun}s {which}").fetchone()[0]
                    for noun, which in (("battle", ""), ("campaign", ""), ("scenario", _OWN), ("design", _OWN))
                }
        except sqlite3.Error:
            return "It cannot be read"
        return ", ".join(f"{n:,} {noun}{'s' * (n > 1)}" for noun, n in counts.items() if n) or "Nothing of your own"


_OWN = "WHERE NOT stock"


def backups(library: Path) -> list[Backup]:
    """The newest first."""
    found = []
    for path in backups_folder(library).glob("*.sqlite"):
        with suppress(ValueError):
            found.append(Backup(path, datetime.strptime(path.stem, _STAMP).replace(tzinfo=UTC)))
    return sorted(found, key=lambda each: each.made, reverse=True)


def worth_keeping(newest_first: Sequence[Backup]) -> set[Backup]:
    """The latest few, and the last of each of the latest days and months that have one."""
    kept = set(newest_first[:LATEST])
    for period, count in (("%Y-%m-%d", DAYS), ("%Y-%m", MONTHS)):
        last_of = {each.made.strftime(period): each for each in reversed(newest_first)}
        kept.update(list(last_of.values())[-count:])
    return kept


def back_up(library: Path) -> Backup:
    """Old backups go only once the new one has proved sound."""
    backup = _copy(library)
    every = backups(library)
    # A clock that was set back must not cost the copy just made.
    for old in set(every) - worth_keeping(every) - {backup}:
        with suppress(OSError):
            old.path.unlink()
    return backup


def back_up_if_changed(library: Path) -> Backup | None:
    if last := backups(library):
        with suppress(OSError):
            files = [path.stat() for path in (library, beside(library, "-wal")) if path.exists()]
            if all(file.st_mtime < last[0].made.timestamp() <= _now().timestamp() for file in files if file.st_size):
                return None
    return back_up(library)


def restore(library: Path, backup: Backup) -> Path | None:
    """Put a backup in place of the library, which must be closed. Gives where the old one was kept."""
    inspect(backup.path)
    with _draft(library, "the backup could not be restored") as draft:
        shutil.copyfile(backup.path, draft)
        _flush(draft)
        _refuse_if_open(library)
        kept = _keep(library) if library.exists() else None
        # A log left by the old library would be replayed into this one.
        for ending in ("-wal", "-shm"):
            beside(library, ending).unlink(missing_ok=True)
        draft.replace(library)
    return kept


def _now() -> datetime:
    return datetime.now(UTC)


def _copy(library: Path) -> Backup:
    made, folder = _now(), backups_folder(library)
    path = folder / f"{made.strftime(_STAMP)}.sqlite"
    with _draft(path, "no backup could be made") as draft:
        folder.mkdir(exist_ok=True)
        with (
            closing(sqlite3.connect(f"{library.as_uri()}?mode=rw", uri=True)) as source,
            closing(sqlite3.connect(draft)) as copy,
        ):
            source.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        try:
            inspect(draft)
        except StorageError:
            raise StorageError(f"{library}: the library is damaged, so no backup was made of it.") from None
        _flush(draft)
        draft.replace(path)
    return Backup(path, made)


def _keep(library: Path) -> Path:
    """As a backup, so that restoring can be undone; or, if it cannot be read, as it is."""
    try:
        inspect(library)
    except StorageError:
        aside = beside(library, f".{_now().strftime(_STAMP)}.replaced")
        for ending in ("", "-wal"):
            if beside(library, ending).exists():
                shutil.copyfile(beside(library, ending), beside(aside, ending))
        return aside
    return _copy(library).path


def _refuse_if_open(library: Path) -> None:
    """SQLite leaves its write-ahead log only when no other connection has the file."""
    with suppress(StorageError, FileNotFoundError):
        inspect(library)
        with closing(sqlite3.connect(library, timeout=0)) as connection:
            try:
                connection.execute("PRAGMA journal_mode=DELETE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    raise BlockingIOError(0, "another copy of Hexwake has the library open. Close it first") from None
                raise


def _flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


@contextmanager
def _draft(path: Path, failure: str) -> Iterator[Path]:
    draft = beside(path, f".{secrets.token_hex(4)}.part")
    try:
        yield draft
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"{path}: {failure}: {getattr(error, 'strerror', None) or error}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
