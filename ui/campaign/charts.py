"""Fleet strength, income and territory, turn by turn."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from desktop.campaign.events import Tally
from ui.theme import theme
from ui.widgets import column, label, named

# The nearest that pyqtgraph has to each side's shape.
_SYMBOLS = ("o", "d", "s", "p", "star", "h")
_MOST_MARKED = 40


class Charts(QWidget):
    def __init__(self, linked: bool) -> None:
        super().__init__()
        conquest = {"strength": "Fleet strength", "income": "Income", "territory": "Systems held"}
        self._titles = {"strength": "Strength", "treasury": "Repair points in hand"} if linked else conquest
        self.plots: dict[str, Any] = {}
        self._column = column(spacing=3)
        self.setLayout(self._column)

    def show_tallies(self, tallies: Sequence[Tally], factions: Sequence[str]) -> None:
        # Slow to import, so it waits until a chart is first wanted.
        import pyqtgraph as pg

        colours, last = theme(), max((each.turn for each in tallies), default=1)
        for figure, title in self._titles.items():
            plot = self.plots.get(figure) or self._add(pg, figure, title)
            plot.clear()
            plot.setBackground(colours.colour("space"))
            for axis in map(plot.getAxis, ("left", "bottom")):
                axis.setPen(colours.colour("border"))
                axis.setTextPen(colours.colour("muted"))
            for side, faction in enumerate(factions):
                if own := [each for each in tallies if each.faction == faction]:
                    colour, marks = colours.side(side), _SYMBOLS[side] if last <= _MOST_MARKED else None
                    points = [each.turn for each in own], [getattr(each, figure) for each in own]
                    line = pg.mkPen(colour, width=2)
                    plot.plot(*points, pen=line, symbol=marks, symbolBrush=colour, symbolPen=None, antialias=True)
            top = max([1, *(getattr(each, figure) for each in tallies)])
            plot.getAxis("bottom").setTicks([[(turn, str(turn)) for turn in range(1, last + 1, 1 + last // 20)]])
            plot.getAxis("left").setTicks([[(value, str(value)) for value in range(0, top + 1, _step(top))]])
            plot.setRange(xRange=(1, max(2, last)), yRange=(0, top), padding=0.08)

    def clear(self) -> None:
        for plot in self.plots.values():
            plot.clear()

    def _add(self, pg: Any, figure: str, title: str) -> Any:
        plot = self.plots[figure] = named(pg.PlotWidget(enableMenu=False), f"{title}, turn by turn")
        plot.setMouseEnabled(False, False)
        plot.hideButtons()
        plot.showGrid(y=True, alpha=0.5)
        plot.getAxis("left").setWidth(44)
        self._column.addWidget(label(title, "heading"))
        self._column.addWidget(plot, 1)
        return plot


def _step(top: int) -> int:
    """A round number that marks off at most five parts.

    >>> _step(4), _step(17), _step(740)
    (1, 5, 200)
    """
    return next(step for power in range(20) for digit in (1, 2, 5) if (step := digit * 10**power) * 5 >= top)  # type: ignore[no-any-return]
