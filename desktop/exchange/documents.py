"""Hexwake's files: JSON with a `format` and a `version`, read forgivingly and written atomically."""

import json
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from desktop.errors import Refusal
from desktop.exchange.codec import Json, Malformed

VERSION = 1
MOST_BYTES = 100 * 2**20
_PREFIX = "hexwake-"


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put a file's name in front of any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(f"{path}: {refusal}") from None


def read_document(path: Path, *kinds: str) -> tuple[str, dict[str, Json]]:
    """A file's kind, which must be one of `kinds`, and its fields besides `format` and `version`."""
    document = _parse(_read_bytes(path))
    written = document.get("format") if isinstance(document, dict) else None
    if not isinstance(written, str) or not written.startswith(_PREFIX):
        raise Malformed("this is not a Hexwake file: it has no Hexwake “format”")
    if (kind := written.removeprefix(_PREFIX)) not in kinds:
        raise Malformed(f"this is a {kind} file, and a {' or '.join(kinds)} file is needed")
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise Malformed(f"version: a whole number from 1 up is expected, not {version!r}")
    if version > VERSION:
        raise Malformed(f"it is of format version {version}, from a newer Hexwake; this one reads up to {VERSION}")
    return kind, {key: value for key, value in document.items() if key not in ("format", "version")}


def write_document(path: Path, kind: str, fields: dict[str, Json]) -> None:
    document = {"format": _PREFIX + kind, "version": VERSION, **fields}
    write_atomically(path, (json.dumps(document, ensure_ascii=False, separators=(",", ":")) + "\n").encode())


def file_name(name: str, ending: str) -> str:
    """A name that a player chose, made safe as a file's on every platform.

    >>> file_name('../Épée: "1/2"', ".json")
    'Épée 1 2.json'
    """
    safe = " ".join(re.sub(r'[<>:"/\\|?*\x00-\x1f]', " ", name).split())[:60].strip(". ") or "battle"
    return ("_" if re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", safe) else "") + safe + ending


def refuse_to_overwrite(path: Path, *precious: Path) -> None:
    for other in precious:
        if path.exists() and other.exists() and path.samefile(other):
            raise Refusal(f"{path}: this file is in use, and would be overwritten. Choose another name.")


def write_atomically(path: Path, content: bytes) -> None:
    """The file ends up whole, or as it was."""
    draft = path.parent / f".hexwake-{secrets.token_hex(4)}.part"
    try:
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"{path}: cannot be written: {error.strerror}") from None


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1) if path.stat().st_size <= MOST_BYTES else None
    except OSError as error:
        raise Refusal(f"cannot be read: {error.strerror}") from None
    if content is None or len(content) > MOST_BYTES:
        raise Malformed(f"it is over the limit of {MOST_BYTES // 2**20} MB")
    return content


def _parse(content: bytes) -> Json:
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        # What Notepad calls ANSI, in the languages that Hexwake is likely to meet.
        text = content.decode("cp1252", errors="replace")
    if not text.strip():
        raise Malformed("the file is empty")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise Malformed(f"line {error.lineno}, column {error.colno}: not valid JSON ({error.msg})") from None
    except (RecursionError, ValueError):
        raise Malformed("it is nested too deeply, or holds a number too long to read") from None


def _without_repeats(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    fields: dict[str, Json] = {}
    for key, value in pairs:
        if key in fields:
            raise Malformed(f"“{key}” is given twice in one object")
        fields[key] = value
    return fields
