"""Expected damage by range and by bearing, for one design or several."""

from collections.abc import Callable, Sequence
from math import cos, radians, sin
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QPen, QShowEvent
from PySide6.QtWidgets import QCheckBox, QGraphicsPathItem, QSpinBox, QWidget

from ui.theme import faded, theme
from ui.widgets import column, label, named, row, tooltip

# Each design of a comparison has a dash of its own as well as a colour. The marks stand for them in text.
_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)
MARKS = ("———", "– – –", "· · · · ·", "– · – ·")
_NEAREST_END = 8
_WEDGE = 30
# From a rulebook, a design, a range and whether the option is ticked.
Damages = Callable[[Any, Any, int, bool], list[float]]


class DamageCurves(QWidget):
    def __init__(self, by_range: Damages, by_bearing: Damages, farthest: int, option: str, about: str) -> None:
        super().__init__()
        self._by_range, self._by_bearing, self._farthest = by_range, by_bearing, farthest
        self._designs: Sequence[tuple[object, object]] = ()
        self.by_range: list[list[float]] = []
        self.by_bearing: list[list[float]] = []
        self.option = QCheckBox(option)
        self.distance = named(QSpinBox(maximum=75, value=4), "Range for the plot by bearing")
        self.setToolTip(tooltip(about))
        self._plots: list[Any] = []
        self._column = column(
            row(label("Damage by range", "heading", wrap=False), None, self.option),
            row(label("By bearing, at range", "heading", wrap=False), self.distance, None),
            spacing=3,
        )
        self.setLayout(self._column)
        # After the change itself is on the screen.
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._plot)
        self.option.toggled.connect(self.redraw)
        self.distance.valueChanged.connect(self.redraw)

    def show_designs(self, designs: Sequence[tuple[object, object]]) -> None:
        self._designs = designs
        self.redraw()

    def redraw(self) -> None:
        self._timer.start()

    def showEvent(self, event: QShowEvent) -> None:
        self.redraw()

    def _plot(self) -> None:
        if not self.isVisible():
            return
        # Slow to import, so it waits until a plot is first wanted.
        import pyqtgraph as pg

        if not self._plots:
            self._build(pg)
        ticked, colours = self.option.isChecked(), theme()
        curves = [self._by_range(*each, self._farthest, ticked) for each in self._designs]
        reach = max((at for curve in curves for at, damage in enumerate(curve) if damage), default=0)
        self.by_range = [curve[: max(_NEAREST_END, reach + 1) + 1] for curve in curves]
        self.by_bearing = [self._by_bearing(*each, self.distance.value(), ticked) for each in self._designs]
        for plot in self._plots:
            plot.clear()
            plot.setBackground(colours.colour("space"))
        self._plot_ranges(pg, self._plots[0])
        self._plot_bearings(pg, self._plots[1])

    def _build(self, pg: Any) -> None:
        for position, name in ((1, "Expected damage by range"), (3, "Expected damage by bearing")):
            plot = named(pg.PlotWidget(enableMenu=False), name)
            plot.setMouseEnabled(False, False)
            plot.hideButtons()
            plot.setMinimumHeight(90)
            plot.setAntialiasing(True)
            self._plots.append(plot)
            self._column.insertWidget(position, plot, 1)
        for axis in ("left", "bottom"):
            self._plots[1].hideAxis(axis)
        self._plots[1].setAspectLocked(True)

    def _plot_ranges(self, pg: Any, plot: Any) -> None:
        for name in ("left", "bottom"):
            plot.getAxis(name).setPen(theme().colour("border"))
            plot.getAxis(name).setTextPen(theme().colour("muted"))
        plot.addItem(pg.InfiniteLine(self.distance.value(), pen=theme().colour("border")), ignoreBounds=True)
        for n, curve in enumerate(self.by_range):
            plot.addItem(pg.PlotCurveItem(curve, pen=pen_of(n), antialias=True))
        highest = max([1, *(damage for curve in self.by_range for damage in curve)])
        plot.setRange(xRange=(0, max(map(len, self.by_range), default=2) - 1), yRange=(0, highest), padding=0.05)

    def _plot_bearings(self, pg: Any, plot: Any) -> None:
        """The bow is up, and the outer ring is the most damage in any direction."""
        colours, highest = theme(), max((damage for each in self.by_bearing for damage in each), default=0)
        lines = [[_at(angle, ring) for angle in range(0, 361, 6)] for ring in (0.5, 1)]
        for points in (*lines, *([_at(angle, 1), _at(angle + 180, 1)] for angle in (0, 60, 120))):
            plot.addItem(
                pg.PlotCurveItem(*map(list, zip(*points, strict=True)), pen=colours.colour("grid"), antialias=True)
            )
        for n, wedges in enumerate(self.by_bearing if highest else ()):
            edge = [_at(_WEDGE * w + step, each / highest) for w, each in enumerate(wedges) for step in range(0, 31, 6)]
            curve = pg.PlotCurveItem(*map(list, zip(*edge, edge[0], strict=True)))
            shape = QGraphicsPathItem(curve.getPath())
            shape.setPen(pen_of(n))
            shape.setBrush(faded(colours.side(n), 0.15))
            plot.addItem(shape)
        scale = f"{highest:.1f}" if highest else "none"
        for words, place, anchor in (("bow", (0, 1), (0.5, 0.85)), (scale, _at(60, 1), (0, 0.7))):
            text = pg.TextItem(words, colours.colour("muted"), anchor=anchor)
            text.setPos(*place)
            plot.addItem(text)
        plot.setRange(xRange=(-1.1, 1.1), yRange=(-1.05, 1.3), padding=0)


def _at(degrees: float, reach: float) -> tuple[float, float]:
    return reach * sin(radians(degrees)), reach * cos(radians(degrees))


def pen_of(index: int) -> QPen:
    pen = QPen(theme().side(index), 2, _DASHES[index])
    pen.setCosmetic(True)
    return pen
