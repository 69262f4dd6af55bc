"""The tile ids of a layer, in each of Tiled's encodings."""

import base64
import struct
import zlib
from array import array
from collections.abc import Iterator, Sequence
from itertools import compress

from desktop.exchange.tiled import limits
from desktop.exchange.tiled.node import Node, quoted
from desktop.space.cells import LARGEST_MAP

# The top four bits of an id.
FLIP_ACROSS, FLIP_DOWN, TURN_60, TURN_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28
TILE_BITS = TURN_120 - 1
LARGEST_ID = 2**32 - 1
_LARGEST_WINDOW = 2**27


class Placed:
    """A layer's non-empty cells, as Tiled numbers them."""

    def __init__(self) -> None:
        self.xs, self.ys, self.ids = array("i"), array("i"), array("I")

    def __iter__(self) -> Iterator[tuple[int, int, int]]:
        return zip(self.xs, self.ys, self.ids, strict=True)


class TileData:
    def __init__(self) -> None:
        self._unpacked = limits.Allowance(limits.MOST_UNPACKED_BYTES, "bytes of unpacked layers")
        self._tiles = limits.Allowance(limits.MOST_TILES, "placed tiles")

    def read(self, layer: Node, whole_map: Node) -> Placed:
        placed = Placed()
        chunks = layer.children("chunks")
        if not chunks and whole_map.flag("infinite") and not str(layer.fields.get("data") or "").strip():
            return placed
        for block in chunks or [layer]:
            width, height = (
                block.whole(side, None if chunks else whole_map.whole(side), 0, LARGEST_MAP)
                for side in ("width", "height")
            )
            left, top = block.whole("x"), block.whole("y")
            self._unpacked.spend(4 * width * height, block.place)
            ids = _ids(layer, block, width * height)
            used = [index for index in compress(range(len(ids)), ids) if ids[index] & TILE_BITS]
            self._tiles.spend(len(used), block.place)
            placed.xs.extend(left + index % width for index in used)
            placed.ys.extend(top + index // width for index in used)
            placed.ids.extend(ids[index] for index in used)
        return placed


def _ids(layer: Node, block: Node, count: int) -> Sequence[int]:
    data = block.fields.get("data")
    if isinstance(data, str) and layer.choice("encoding", "csv", "base64") == "base64":
        raw = _unpacked(layer, block, data, 4 * count)
        if len(raw) != 4 * count:
            raise block.fault("data", _miscount(len(raw) // 4 + (len(raw) > 4 * count), count))
        return struct.unpack(f"<{count}I", raw)
    if isinstance(data, str):
        data = data.replace(",", " ").split(None, count)
    if not isinstance(data, list):
        raise block.fault("data", "the layer's tile ids are missing")
    if len(data) != count:
        raise block.fault("data", _miscount(len(data), count))
    return [_id(block, value, index) for index, value in enumerate(data)]


def _id(block: Node, value: object, index: int) -> int:
    if isinstance(value, str) and value.isdecimal() and len(value) <= 10:
        value = int(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is not int or not 0 <= value <= LARGEST_ID:
        raise block.fault("data", f"cell {index + 1} holds {quoted(value)}, which is not a tile id")
    return value


def _miscount(found: int, count: int) -> str:
    return f"its size calls for {count} cells, and it holds {'more' if found > count else found}"


def _unpacked(layer: Node, block: Node, text: str, size: int) -> bytes:
    """Never more than one byte over the size, however much the data would unpack to."""
    try:
        packed = base64.b64decode("".join(text.split()), validate=True)
    except ValueError:
        raise block.fault("data", "it is not valid base64") from None
    method = layer.choice("compression", "", "zlib", "gzip", "zstd")
    if method == "zstd":
        import zstandard

        try:
            return zstandard.ZstdDecompressor(max_window_size=_LARGEST_WINDOW).stream_reader(packed).read(size + 1)
        except zstandard.ZstdError as error:
            raise block.fault("data", f"the zstd data is damaged ({error})") from None
    if not method:
        return packed
    # Like Tiled, this takes either header, whichever is named.
    unpacker = zlib.decompressobj(32 + zlib.MAX_WBITS)
    try:
        raw = unpacker.decompress(packed, size + 1)
    except zlib.error as error:
        raise block.fault("data", f"the {method} data is damaged ({error})") from None
    if len(raw) <= size and not unpacker.eof:
        raise block.fault("data", f"the {method} data is cut short")
    return raw
