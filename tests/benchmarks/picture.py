"""A 1600-pixel PNG of 200x200 hexes with terrain and 500 counters, against Tiled's `tmxrasterizer`.

Each turn is a fresh process on both sides, and covers reading the map, drawing it and writing the file. Start-up is set
aside with a 16-pixel picture of a 1x1 map: ours makes one before the clock starts, and Tiled's time for one is
subtracted. Tiled draws no counters, since a TMX file holds none.
"""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from desktop.database.library import Library
from desktop.play.exporting import export_data
from desktop.scenario.maps import Map
from tests.benchmarks import child
from tests.benchmarks.big_map import big_setup

WIDTH, TURNS = 1600, 7
OURS = """
import sys
from pathlib import Path
from time import perf_counter
from PySide6.QtGui import QGuiApplication
from desktop.database.library import Library
from desktop.play.exporting import find
from ui.render.pictures import export_picture

application = QGuiApplication([])
scenario, file, width = sys.argv[1:]
with Library() as library:
    export_picture(find(library, "one-hex"), Path(file), width=16)
    began = perf_counter()
    export_picture(find(library, scenario), Path(file), width=int(width))
    print(perf_counter() - began)
"""


def rasterizer_seconds(tmx, size):
    command = ["tmxrasterizer", "--size", str(size), tmx, tmx.with_suffix(".png")]
    began = perf_counter()
    subprocess.run(command, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}, check=True, capture_output=True)
    return perf_counter() - began


def main():
    if not shutil.which("tmxrasterizer"):
        print("Not measured: this needs tmxrasterizer, which comes with Tiled.")
        return
    setup, one_hex = big_setup(200, 200, 500), Map("one-hex", columns=1, rows=1)
    with TemporaryDirectory() as folder:
        big, small, png = (Path(folder, name) for name in ("big.tmx", "small.tmx", "ours.png"))
        with Library(Path(folder, "hexwake.sqlite")) as library:
            library.documents.save([setup.scenario.map, one_hex], [setup.scenario], setup.designs.values())
        export_data(setup, big)
        export_data(one_hex, small)
        turns = [
            (
                *child.run(OURS, folder, setup.scenario.id, png, WIDTH),
                rasterizer_seconds(big, WIDTH),
                rasterizer_seconds(small, 16),
            )
            for _ in range(TURNS)
        ]
    # Other work on the machine only ever adds time, so the best of each is the fairest.
    ours, whole, start_up = (1000 * min(times) for times in zip(*turns, strict=True))
    print(f"tmxrasterizer {whole - start_up:4.0f} ms, without {start_up:.0f} ms of start-up")
    print(f"Hexwake       {ours:4.0f} ms  {ours / (whole - start_up):.2f}x (target 1x or less)")
