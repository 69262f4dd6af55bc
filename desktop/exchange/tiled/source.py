"""Tiled's files: telling them from others, finding those that a map names, and parsing them within limits."""

import json
import re
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from desktop.errors import Refusal
from desktop.exchange.codec import Malformed
from desktop.exchange.images import read_regular_file
from desktop.exchange.tiled import limits
from desktop.exchange.tiled.node import Node
from desktop.exchange.tiled.xml_reader import parse_xml

_XML_ROOT = re.compile(r"(?:\s|<\?.*?\?>|<!--.*?-->)*+<(?:!DOCTYPE\s+)?(?:map|tileset)(?![\w:-])", re.DOTALL)
_TILED_KEY = re.compile(r'"(?:tiledversion|tilesets|tilewidth|hexsidelength|compressionlevel|staggeraxis|layers)"\s*:')
_OUR_FORMAT = re.compile(r'"format"\s*:\s*"hexwake-')
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|([\[{])|([\]}])', re.DOTALL)


def is_tiled(path: Path) -> bool:
    """Whether a file is Tiled's, even if it is broken or not a hex map. Only a blank one is judged by its ending."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            text = _decoded(file.read(min(path.stat().st_size, limits.MOST_BYTES))).lstrip()
    except (OSError, ValueError):
        return False
    if text.startswith("{"):
        return not _OUR_FORMAT.search(text) and bool(_TILED_KEY.search(text))
    return bool(_XML_ROOT.match(text)) if text else path.suffix.lower() in (".tmx", ".tmj")


class Sources:
    """The files of one map, and the warnings that reading them gives."""

    def __init__(self) -> None:
        self._bytes = limits.Allowance(limits.MOST_BYTES_IN_ALL, "bytes with its tilesets and templates")
        self._warnings: dict[str, None] = {}

    def warn(self, text: str) -> None:
        self._warnings[text] = None

    @property
    def warnings(self) -> tuple[str, ...]:
        more = len(self._warnings) - limits.MOST_WARNINGS
        return tuple(self._warnings)[: limits.MOST_WARNINGS] + (f"There are {more} more warnings.",) * (more > 0)

    def document(self, path: Path) -> Node:
        content = read_regular_file(path, limits.MOST_BYTES)
        self._bytes.spend(len(content))
        text = _decoded(content)
        if not (start := text.lstrip()[:1]):
            raise Malformed("the file is empty")
        if start not in "<{":
            raise Malformed("line 1: this is not a Tiled file, which is XML or a JSON object")
        return parse_xml(text) if start == "<" else _parse_json(text)


def locate(folder: Path, written: str) -> Path:
    """The local file that a map means, though the map was saved on another system."""
    name = written.replace("\\", "/")
    if name.lower().startswith("file:///"):
        name = name[len("file://") :]
    # On Windows, merely looking at //host/share connects to the host.
    if name.startswith("//") or re.match(r"[A-Za-z][\w+.-]+:/", name):
        raise Refusal("only local files are read")
    path = folder / name
    with suppress(OSError, ValueError):
        if path.exists():
            return path
        if name.startswith("/") or PureWindowsPath(name).drive:
            return folder / path.name
        # Windows and macOS do not mind the case of a name.
        path = folder
        for part in Path(name).parts:
            alike = (each for each in path.iterdir() if each.name.casefold() == part.casefold())
            path = path / part if (path / part).exists() else next(alike, path / part)
    return path


def _decoded(content: bytes) -> str:
    encoding = json.detect_encoding(content)
    if encoding != "utf-8":
        return content.decode(encoding, errors="replace").lstrip("\ufeff")
    declared = re.match(rb"\s*<\?xml[^>]*encoding=[\"']([\w-]+)", content)
    # Editors change a file's encoding and leave its declaration, so that is tried second.
    for attempt in ("utf-8", declared[1].decode() if declared else "cp1252"):
        with suppress(UnicodeError, LookupError):
            if not attempt.lower().startswith(("utf-16", "utf-32")):
                return content.decode(attempt)
    return content.decode("cp1252", errors="replace")


def _parse_json(text: str) -> Node:
    depth = elements = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += bool(token[1]) - bool(token[2])
        elements += bool(token[1])
        if depth > limits.DEEPEST_NESTING or elements > limits.MOST_ELEMENTS:
            line = text.count("\n", 0, token.start()) + 1
            if depth > limits.DEEPEST_NESTING:
                raise Malformed(f"line {line}: it is nested deeper than the limit of {limits.DEEPEST_NESTING}")
            raise Malformed(f"line {line}: it is over the limit of {limits.MOST_ELEMENTS:,} elements")
    try:
        return Node(json.loads(text))
    except json.JSONDecodeError as error:
        raise Malformed(f"line {error.lineno}, column {error.colno}: not valid JSON ({error.msg})") from None
    except ValueError:
        raise Malformed("it holds a number too long to read") from None
