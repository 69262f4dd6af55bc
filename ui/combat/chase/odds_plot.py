"""The chance of each result of a shot, as bars."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from desktop.dice.words import percent
from desktop.rules.chase.odds import ShotOdds
from desktop.rules.chase.world import RESULTS
from ui.render.text import font
from ui.theme import theme
from ui.widgets import column

_COLOURS = ("muted", "accent", "warning", "danger", "danger")


class OddsPlot(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.chances: Sequence[Fraction] = ()
        self._top = 1.0
        self.bars: Any = None
        self._plot: Any = None
        self._figures: list[Any] = []
        self._column = column()
        self.setLayout(self._column)
        self.setFixedHeight(100)
        self.setAccessibleName("Chance of each result")
        # After the change itself is on the screen.
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._draw)

    def show_odds(self, odds: ShotOdds, *beside: ShotOdds) -> None:
        """To the same scale as any that are shown beside it."""
        self.chances = [odds.results[result] for result in RESULTS]
        self._top = max(0.05, *(float(chance) for each in (odds, *beside) for chance in each.results.values()))
        told = zip(RESULTS, map(percent, self.chances), strict=True)
        self.setAccessibleDescription(", ".join(map(" ".join, told)))
        self._timer.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._timer.start()

    def _draw(self) -> None:
        if not (self.isVisible() and self.chances):
            return
        if self._plot is None:
            self._build()
        colours, heights = theme(), [float(chance) for chance in self.chances]
        self._plot.setBackground(colours.colour("window"))
        self._plot.getAxis("bottom").setPen(colours.colour("border"))
        self._plot.getAxis("bottom").setTextPen(colours.colour("muted"))
        self.bars.setOpts(height=heights, brushes=[colours.colour(each) for each in _COLOURS])
        for n, figure in enumerate(self._figures):
            figure.setText(percent(self.chances[n]), colours.colour("text"))
            figure.setPos(n, heights[n])
        self._plot.setRange(xRange=(-0.55, len(RESULTS) - 0.45), yRange=(0, 1.4 * self._top), padding=0)

    def _build(self) -> None:
        # Slow to import, so it waits until a plot is first wanted.
        import pyqtgraph as pg

        self._plot = plot = pg.PlotWidget(self, enableMenu=False)
        plot.setFocusPolicy(self.focusPolicy())
        plot.setMouseEnabled(False, False)
        plot.hideButtons()
        plot.hideAxis("left")
        plot.getAxis("bottom").setTicks([list(enumerate(RESULTS))])
        plot.getAxis("bottom").setStyle(tickLength=0, tickFont=font(11))
        self.bars = pg.BarGraphItem(x=list(range(len(RESULTS))), height=0, width=0.7, pen=pg.mkPen(None))
        self._figures = [pg.TextItem(anchor=(0.5, 0.9)) for _ in RESULTS]
        for item in (self.bars, *self._figures):
            plot.addItem(item)
        self._column.addWidget(plot)
