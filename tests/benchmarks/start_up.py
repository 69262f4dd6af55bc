"""From the start of the process to the first paint, and to a usable home screen, against an empty window."""

import time
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.child import run

RUNS = 11
EMPTY = """
import os, time
from PySide6.QtWidgets import QApplication, QMainWindow
class Empty(QMainWindow):
    def paintEvent(self, event):
        print(time.time(), flush=True)
        os._exit(0)
application = QApplication([])
window = Empty()
window.show()
application.exec()
"""
# The real entry point. The home screen is usable once it is painted with its cards in place.
HEXWAKE = """
import os, time
from ui.home.screen import HomeScreen
times = []
def painted(self, event):
    times.append(time.time())
    if self.window().ready:
        from PySide6.QtCore import QTimer
        QTimer.singleShot(0, lambda: (print(times[0], time.time(), flush=True), os._exit(0)))
HomeScreen.paintEvent = painted
from ui.launch import main
main()
"""


def timed(script, folder):
    began = time.time()
    return [1000 * (moment - began) for moment in run(script, folder)]


def main():
    with TemporaryDirectory() as folder:
        first = timed(HEXWAKE, folder)
        runs = [(*timed(EMPTY, folder), *timed(HEXWAKE, folder)) for _ in range(RUNS)]
    empty, paint, usable = map(median, zip(*runs, strict=True))
    print(f"empty window  {empty:5.0f} ms")
    print(f"first paint   {paint:5.0f} ms  {paint / empty:.2f}x (target 2x)")
    print(f"home usable   {usable:5.0f} ms  {usable / empty:.2f}x (target 6x)")
    print(f"home usable on the very first start, which creates the library  {first[1]:.0f} ms  {first[1] / empty:.2f}x")
