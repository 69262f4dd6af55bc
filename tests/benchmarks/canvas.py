"""Frames of the editor's canvas on a large map, against a scene with one graphics item a hex."""

import os
import sys
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QBrush, QMouseEvent, QPainter, QPen, QPolygonF, QTransform
from PySide6.QtWidgets import QApplication, QGraphicsScene, QGraphicsView, QWidget

from desktop.database.library import Library
from tests.benchmarks.big_map import big_setup
from tests.benchmarks.child import run
from ui.editor.canvas import EditorCanvas
from ui.editor.document import Document
from ui.editor.palette import Palette
from ui.editor.tools.painting import BrushTool
from ui.render.terrain import area_colour
from ui.theme import theme

SIZE, FRAMES, ROUNDS = (1600, 1000), 21, 3
# Pixels between hexes, after the whole-map zoom.
ZOOMS = (8, 12, 20, 40, 80, 140)
LEFT, NONE = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def frame_time(change, widget, frames=FRAMES):
    times = []
    for frame in range(frames):
        began = perf_counter()
        change(frame)
        QApplication.processEvents()
        times.append(1000 * (perf_counter() - began))
    assert widget.isVisible()
    return median(times)


def best_of(*contenders):
    """Taking turns, and keeping each one's best round, evens out a machine whose speed drifts."""
    rounds = [[times() for times in contenders] for _ in range(ROUNDS)]
    return [list(map(min, zip(*own, strict=True))) for own in zip(*rounds, strict=True)]


def shown(widget):
    widget.setFixedSize(*SIZE)
    widget.show()
    QApplication.processEvents()
    return widget


class Ours:
    def __init__(self, library, setup):
        self.keeper = QWidget()
        document = Document(library, setup.scenario, self.keeper)
        self.canvas = shown(EditorCanvas(document, Palette(document)))
        self.whole_map = self.canvas.camera.scale

    def times(self, scale):
        canvas = self.canvas
        canvas.fit()
        canvas.zoom(scale / canvas.camera.scale)
        pan = frame_time(lambda n: canvas.look(canvas.camera.panned(QPointF(7, 5) * (-1) ** n)), canvas)
        zoom = frame_time(lambda n: canvas.zoom(1.03 if n % 2 else 0.971), canvas)
        canvas.use(BrushTool(canvas))
        canvas.paints.brush.setValue(2)
        self.mouse(QEvent.Type.MouseButtonPress, 0)
        paint = frame_time(partial(self.mouse, QEvent.Type.MouseMove), canvas)
        canvas.use(canvas.tool)
        return pan, zoom, paint

    def mouse(self, kind, step):
        at = QPointF(500 + step * 12 % 600, 100 + step * 12 // 600 * 25 % 800)
        QApplication.sendEvent(self.canvas, QMouseEvent(kind, at, at, LEFT, LEFT, NONE))


class Baseline:
    """The plain way: a polygon item for each hex, coloured by its terrain, and one for each counter."""

    def __init__(self, setup):
        plan, self.scene, self.hexes = setup.scenario.map, QGraphicsScene(), {}
        outline, pen = QPolygonF([QPointF(*corner) for corner in plan.grid.corners]), QPen(theme().colour("grid"), 0)
        for cell in ((column, row) for column in range(1, plan.columns + 1) for row in range(1, plan.rows + 1)):
            kinds = [area.kind for area in plan.areas if cell in area.cells]
            self.hexes[cell] = self.scene.addPolygon(
                outline, pen, QBrush(area_colour(kinds[0], 0.4)) if kinds else QBrush()
            )
            self.hexes[cell].setPos(*plan.grid.centre(cell))
        for _, unit in setup.scenario.placements():
            self.scene.addEllipse(-0.4, -0.4, 0.8, 0.8, pen, theme().side(0)).setPos(*plan.point(unit.at))
        self.view = QGraphicsView(self.scene)
        self.view.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.view.setBackgroundBrush(theme().colour("space"))
        self.view.setSceneRect(-900, -900, 2000, 2000)
        self.middle, self.plan = QPointF(*plan.size) / 2, plan
        shown(self.view)

    def look(self, scale, shift=0):
        self.view.setTransform(QTransform.fromScale(scale, scale))
        self.view.centerOn(self.middle + QPointF(7, 5) * shift / scale)
        self.view.viewport().update()

    def times(self, scale):
        def paint(step):
            self.hexes[100 + step % 5, 100 + step // 5].setBrush(area_colour("nebula", 0.4))
            self.view.viewport().update()

        pan = frame_time(lambda n: self.look(scale, n % 2), self.view, 9)
        zoom = frame_time(lambda n: self.look(scale * (1 + 0.03 * (n % 2))), self.view, 9)
        return pan, zoom, frame_time(paint, self.view, 9)


PEAK = """
import resource, sys
from tests.benchmarks.canvas import *
application = QApplication([])
ours = Ours(Library(), big_setup(200, 200, 500))
for scale in (ours.whole_map, *ZOOMS):
    ours.times(scale)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2 ** (20 if sys.platform == "darwin" else 10))
"""


def main():
    with TemporaryDirectory() as folder:
        print(f"peak memory  {run(PEAK, folder)[0]:.0f} MB (target 400)")
        if sys.platform == "linux":
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        application = QApplication.instance() or QApplication([])
        with Library(Path(folder, "hexwake.sqlite")) as library:
            compare(library)
        application.closeAllWindows()


def compare(library):
    setup = big_setup(200, 200, 500)
    ours, baseline = Ours(library, setup), Baseline(setup)
    print("pixels a hex   pan, zoom and paint in ms: ours / baseline (times faster)")
    for scale in (ours.whole_map, *ZOOMS):
        pairs = zip(*best_of(partial(ours.times, scale), partial(baseline.times, scale)), strict=True)
        print(f"{scale:6.1f}  " + "  ".join(f"{a:5.1f} /{b:6.1f} ({b / a:4.1f}x)" for a, b in pairs))
    small, large = (Ours(library, big_setup(side, side, 500)) for side in (158, 500))
    ratios = (
        b / a for a, b in zip(*best_of(*(partial(each.times, each.whole_map) for each in (small, large))), strict=True)
    )
    print("500x500 against 158x158, ten times the hexes: " + ", ".join(f"{ratio:.2f}x" for ratio in ratios))

    canvas = large.canvas
    canvas.use(BrushTool(canvas))
    large.mouse(QEvent.Type.MouseButtonPress, 0)
    stretches = [
        frame_time(lambda n, at=at: large.mouse(QEvent.Type.MouseMove, at + n), canvas, 100)
        for at in range(0, 1000, 100)
    ]
    print(f"the last hundred moves of a 1,000-move stroke against the first: {stretches[-1] / stretches[0]:.2f}x")
