"""Import a file past each kind of limit, in a process that may use only so much memory and processor time."""

import base64
import io
import json
import re
import resource
import struct
import sys
import zlib
from pathlib import Path

from PIL import Image

from desktop.database.library import Library
from desktop.errors import Refusal
from desktop.play.importing import import_file
from tests.desktop.exchange.tiled_fixtures import layer, tmx

MOST_MEMORY, MOST_SECONDS = 400 * 2**20, 60


def ours(kind, **fields):
    return json.dumps({"format": f"hexwake-{kind}", "version": 1, **fields})


def vast_png():
    """Its header claims ten billion pixels."""
    Image.new("L", (1, 1)).save(content := io.BytesIO(), "PNG")
    header = b"IHDR" + struct.pack(">II", 100_000, 100_000) + content.getvalue()[24:29]
    whole = content.getvalue()[:12] + header + struct.pack(">I", zlib.crc32(header)) + content.getvalue()[33:]
    return {"image": base64.b64encode(whole).decode(), "x": 0, "y": 0, "width": 1, "height": 1}


def gigabyte_of_zeros():
    packer = zlib.compressobj()
    first, block = (packer.compress(bytes(2**20)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return base64.b64encode(first + block * 1023).decode()


def cases(folder):
    """Each is a file's text, or its path, with the limit that it must meet."""
    with (huge := folder / "huge.json").open("wb") as file:
        file.truncate(2**31)
    yield huge, "100 MB"
    yield '{"a":' * 100_000, "nested too deeply"
    yield '{"a":[' + "0," * 10_000_001 + "0]}", "10,000,000 values"
    yield ours("designs", designs=[{}] * 2_001), "limit is 2,000"
    yield ours("scenario", scenario={"sides": [{"units": [{}] * 5_001}]}), "limit is 5,000"
    yield ours("map", map={"walls": [{}] * 2_001}), "limit is 2,000"
    yield ours("campaign-plan", plan={"chapters": [{"scenario": {"sides": [{}] * 7}}]}), "limit is 6"
    yield ours("campaign-plan", plan={"sector": {"systems": [{}] * 2_001}}), "limit is 2,000"
    yield ours("map", map={"columns": 10**9, "rows": 10**9}), "1 to 500"
    yield ours("map", map={"areas": [{"id": "a", "kind": "nebula", "cells": {"runs": [[1, 1, 10**12]]}}]}), "cells"
    yield ours("map", map={"background": vast_png()}), "pixels"
    yield "Table,phaser\n" + "1,2\n" * 600_000, "2,000,000"
    yield "Craft: Wren\n" + "Hull: 3D\n" * 40_000, "300,000"
    yield tmx(folder, layer(gigabyte_of_zeros(), data='encoding="base64" compression="zlib"')), "holds more"
    yield tmx(folder, "", width=10**9, height=10**9), "500"
    yield '<!DOCTYPE map [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><map width="&b;"/>', "entities"


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))
    scratch = Path(sys.argv[1])
    with Library() as library:
        for case, limit in cases(scratch):
            if isinstance(case, str):
                (scratch / "case.txt").write_text(case)
            try:
                import_file(library, case if isinstance(case, Path) else scratch / "case.txt")
            except Refusal as refusal:
                assert re.search(limit, str(refusal)), refusal
            else:
                sys.exit(f"A file past the limit “{limit}” was accepted.")
