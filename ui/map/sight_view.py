"""A side view along a line of sight. With a body on the line it is the sight plot, which has the body at the origin."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, sin, tau
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QWidget

from desktop.scenario.maps import Map, Spot
from desktop.scenario.ruler import measure
from ui.theme import theme
from ui.widgets import column, label

_SYMBOLS = ("o", "d", "s", "p", "star", "h")
_CIRCLE = [(cos(tau * step / 40), sin(tau * step / 40)) for step in range(41)]


@dataclass(frozen=True)
class Marker:
    at: Spot
    colour: QColor
    name: str = ""
    side: int = 0


class SightView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.verdict = label(role="muted", wrap=False)
        self.verdict.setMinimumWidth(120)
        self.plot: Any = None
        self._column = column(self.verdict, spacing=1)
        self.setLayout(self._column)
        self.setAccessibleName("Side view")

    def sizeHint(self) -> QSize:
        return QSize(260, 130)

    def clear(self, words: str = "") -> None:
        # Slow to import, so it waits until a plot is first wanted.
        import pyqtgraph as pg

        if self.plot is None:
            self.plot = pg.PlotWidget(enableMenu=False)
            self.plot.setMinimumHeight(40)
            self.plot.setMouseEnabled(False, False)
            self.plot.hideButtons()
            self.plot.setAspectLocked(True)
            self._column.addWidget(self.plot, 1)
        self.verdict.setText(words)
        self.plot.clear()
        self.plot.setBackground(theme().colour("space"))
        for name in ("left", "bottom"):
            self.plot.getAxis(name).setPen(theme().colour("border"))
            self.plot.getAxis(name).setTextPen(theme().colour("muted"))
        self.plot.addItem(pg.InfiniteLine(0, angle=0, pen=theme().colour("grid")), ignoreBounds=True)

    def show_line(
        self, plan: Map, start: Marker, end: Marker, others: Sequence[Marker] = (), round_up: bool = False
    ) -> None:
        import pyqtgraph as pg

        found = measure(plan, start.at, end.at, round_up)
        plots, blocker = sorted(found.plots, key=lambda pair: not pair[1].blocked), found.blocker
        sight = f"blocked by {blocker.label}" if blocker else f"clear past {plots[0][0].label}" if plots else "clear"
        self.clear(f"Range {found.range:g}, sight {sight}")
        origin = plots[0][1].start[0] if plots else 0.0
        (x0, y0), (x1, y1) = plan.point(start.at), plan.point(end.at)

        def along(spot: Spot) -> float:
            x, y = plan.point(spot)
            return origin + (((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / found.length if found.length else x - x0)

        for body, plot in plots:
            x, radius = origin - plot.start[0], float(body.radius)
            outline = [x + radius * dx for dx, _ in _CIRCLE], [body.at.level + radius * dy for _, dy in _CIRCLE]
            self.plot.plot(
                *outline, pen=theme().colour("text"), fillLevel="enclosed", brush=theme().colour("muted", 0.5)
            )
        across, heights = [origin, origin + found.length], [start.at.level, end.at.level]
        pen = pg.mkPen(theme().colour("danger" if blocker else "accent"), width=1.5, dash=[3, 3] if blocker else None)
        self.plot.plot(across, heights, pen=pen)
        markers = *others, start, end
        # One item for them all, as each takes some milliseconds to make.
        spots = [{"pos": (along(m.at), m.at.level), "symbol": _SYMBOLS[m.side], "brush": m.colour} for m in markers]
        self.plot.addItem(pg.ScatterPlotItem(spots, size=9, pen=None))
        for marker in markers:
            x, y = along(marker.at), marker.at.level
            if marker.name:
                above = y > min(heights) or (heights[0] == heights[1] and marker is start)
                name = pg.TextItem(
                    f"{marker.name} {y:+}", marker.colour, anchor=(0.1 if marker is start else 0.9, int(above))
                )
                name.setPos(x, y)
                self.plot.addItem(name, ignoreBounds=True)
        middle, half = sum(heights) / 2, abs(heights[0] - heights[1]) / 2
        self.plot.setRange(xRange=(across[0] - 2, across[1] + 2), yRange=(middle - 2 * half - 2, middle + 2 * half + 2))
