"""Sending one immutable value after another to a worker, with what they share sent only once.

Whatever has not changed is then the very same object on the far side, and keeps all that was worked out from it.
Parcels pass only between our own processes, and are never stored.
"""

import copyreg
import pickle
from dataclasses import fields, is_dataclass
from functools import cache
from io import BytesIO
from typing import Any

# Both ends hold on to all that has been sent, so they start afresh after this many bytes.
_BYTES_REMEMBERED = 2_000_000
_AFRESH, _AS_BEFORE = b"\1", b"\0"


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind)) if is_dataclass(kind) else ()


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """Without what a dataclass has cached, which may be large, and may hold only for this process's hashes."""
        names = _field_names(kind := value.__class__)
        if names and hasattr(value, "__dict__"):
            return copyreg.__newobj__, (kind,), {name: getattr(value, name) for name in names}  # type: ignore[attr-defined]
        return NotImplemented


class Packer:
    """Every parcel must be unpacked, in order, by one `Unpacker`."""

    def __init__(self) -> None:
        self._buffer = BytesIO()
        self._pickler = _Pickler(self._buffer, pickle.HIGHEST_PROTOCOL)
        self._sent = 0

    def pack(self, value: object) -> bytes:
        if afresh := self._sent > _BYTES_REMEMBERED:
            self._pickler, self._sent = _Pickler(self._buffer, pickle.HIGHEST_PROTOCOL), 0
        _refill(self._buffer, b"")
        self._pickler.dump(value)
        self._sent += self._buffer.tell()
        return (_AFRESH if afresh else _AS_BEFORE) + self._buffer.getvalue()


class Unpacker:
    def __init__(self) -> None:
        self._buffer = BytesIO()
        self._unpickler = pickle.Unpickler(self._buffer)

    def unpack(self, parcel: bytes) -> Any:
        _refill(self._buffer, parcel[1:])
        if parcel.startswith(_AFRESH):
            self._unpickler = pickle.Unpickler(self._buffer)
        return self._unpickler.load()


def _refill(buffer: BytesIO, content: bytes) -> None:
    buffer.seek(0)
    buffer.truncate()
    buffer.write(content)
    buffer.seek(0)
