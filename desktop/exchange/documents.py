"""Hexwake's files: JSON with a `format` and a `version`, read forgivingly and written atomically."""

import json
import os
import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate
from pathlib import Path

from desktop.errors import Refusal
from desktop.exchange.codec import Json, Malformed

VERSION = 1
MOST_BYTES = 100 * 2**20
MOST_DEPTH = 64
MOST_VALUES = 10_000_000
# The same JSON, under the ending that the desktop opens with Hexwake.
OWN_ENDING = ".hexwake"
_PREFIX = "hexwake-"
_LINE_WIDTH = 100
# The closing quote is optional, so that text that never ends is scanned once.
_TEXT = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?')
# Every escape is matched in turn. The group is a surrogate without its partner.
_ESCAPE = re.compile(r"\\(?:ud[89ab]..\\ud[c-f]..|(ud[89a-f]..)|.)", re.IGNORECASE)
_STEPS = {"[": 1, "{": 1, "]": -1, "}": -1, "\n": 0}


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put a file's name in front of any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(f"{path}: {refusal}") from None


def either(words: Sequence[str]) -> str:
    """
    >>> either([".png", ".svg", ".pdf"]), either([".json"])
    ('.png, .svg or .pdf', '.json')
    """
    return " or ".join(filter(None, (", ".join(words[:-1]), words[-1])))


def read_document(path: Path, *kinds: str) -> tuple[str, dict[str, Json]]:
    """A file's kind, which must be one of `kinds`, and its fields besides `format` and `version`."""
    return parse_document(read_text(path), *kinds)


def parse_document(text: str, *kinds: str) -> tuple[str, dict[str, Json]]:
    document = _parse(text)
    written = document.get("format") if isinstance(document, dict) else None
    if not isinstance(written, str) or not written.startswith(_PREFIX):
        raise Malformed("this is not a Hexwake file: it has no Hexwake “format”")
    if (kind := written.removeprefix(_PREFIX)) not in kinds:
        raise Malformed(f"this is a {kind} file, and a {either(kinds)} file is needed")
    version = document.get("version")
    # Tools that rewrite JSON spell 1 as 1.0 or "1", and every other number is read that way too.
    if whole := re.fullmatch(r"([0-9]{1,9})(\.0)?", str(version)):
        version = int(whole[1])
    if type(version) is not int or version < 1:
        raise Malformed(f"version: a whole number from 1 up is expected, not {version!r}")
    if version > VERSION:
        raise Malformed(f"it is of format version {version}, from a newer Hexwake; this one reads up to {VERSION}")
    return kind, {key: value for key, value in document.items() if key not in ("format", "version")}


def write_document(path: Path, kind: str, fields: dict[str, Json], readable: bool = False) -> None:
    document = {"format": _PREFIX + kind, "version": VERSION, **fields}
    text = _laid_out(document) if readable else json.dumps(document, ensure_ascii=False, separators=(",", ":"))
    write_atomically(path, (text + "\n").encode())


def _laid_out(value: Json, indent: str = "", lead: int = 0) -> str:
    """JSON for a person to read: what fits on a line stays on one, and rows of numbers fill their lines."""
    flat, inner = json.dumps(value, ensure_ascii=False), indent + "  "
    if not value or not isinstance(value, dict | list) or len(indent) + lead + len(flat) < _LINE_WIDTH:
        return flat
    lines: list[str] = []
    if isinstance(value, dict):
        for key, each in value.items():
            name = json.dumps(key, ensure_ascii=False) + ": "
            lines.append(name + _laid_out(each, inner, len(name)))
    else:
        for each in value:
            text = _laid_out(each, inner)
            if lines and not isinstance(each, dict) and len(inner) + len(lines[-1]) + len(text) + 2 < _LINE_WIDTH:
                lines[-1] += ", " + text
            else:
                lines.append(text)
    return f"{flat[0]}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{flat[-1]}"


def ending_of(path: Path) -> str:
    """The kind of file that a name asks for.

    >>> ending_of(Path("Map.PNG")), ending_of(Path("duel.hexwake"))
    ('.png', '.json')
    """
    return ".json" if (ending := path.suffix.lower()) == OWN_ENDING else ending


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


def read_text(path: Path) -> str:
    content = _read_bytes(path)
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        # What Notepad calls ANSI, in the languages that Hexwake is likely to meet.
        text = content.decode("cp1252", errors="replace")
    if not text.strip():
        raise Malformed("the file is empty")
    return text


def _parse(text: str) -> Json:
    _check_shape(text)
    if half := next((escape for escape in _ESCAPE.finditer(text) if escape[1]), None):
        line = text.count("\n", 0, half.start()) + 1
        raise Malformed(f"line {line}: {half[0]} is only half of a character")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise Malformed(f"line {error.lineno}, column {error.colno}: not valid JSON ({error.msg})") from None
    except ValueError:
        raise Malformed("it holds a number too long to read") from None


def _check_shape(text: str) -> None:
    """Measure the text before it is parsed, since values take far more memory than their spelling."""
    bare = _TEXT.sub("", text)
    if sum(map(bare.count, ",[{")) > MOST_VALUES:
        raise Malformed(f"it is over the limit of {MOST_VALUES:,} values")
    marks = re.sub(r"[^][{}\n]+", "", bare)
    for at, depth in enumerate(accumulate(map(_STEPS.__getitem__, marks))):
        if depth > MOST_DEPTH:
            line = marks.count("\n", 0, at) + 1
            raise Malformed(f"line {line}: it is nested too deeply; the limit is {MOST_DEPTH} levels")


def _without_repeats(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    fields: dict[str, Json] = {}
    for key, value in pairs:
        if key in fields:
            raise Malformed(f"“{key}” is given twice in one object")
        fields[key] = value
    return fields
