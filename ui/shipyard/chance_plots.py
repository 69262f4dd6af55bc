"""Two plots of chances by range, to hit and to harm, with a key to their lines."""

from collections.abc import Sequence
from html import escape
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from desktop.play.craft_review import Chances
from desktop.play.papers.marks import one_line
from ui.shipyard.damage_curves import MARKS, pen_of
from ui.theme import theme
from ui.widgets import Item, column, label, named, row, tooltip

_NEAREST_END = 3


class ChancePlots(QWidget):
    def __init__(self, parent: QWidget, titles: tuple[str, str], about: str) -> None:
        super().__init__(parent)
        self._titles, self._plots = titles, list[Any]()
        self.lines: list[Chances] = []
        # Words under the key; and the names of the ranges, where they have no numbers.
        self.remark = ""
        self.bands: Sequence[str] = ()
        self.key = label(role="muted")
        self.key.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setToolTip(tooltip(about))

    def lay_out(self, above: tuple[QWidget, QWidget], *beside_title: Item) -> None:
        hit, harm = (label(f"{title}, %", "heading", wrap=False) for title in self._titles)
        choices = row(*above)
        choices.setStretch(1, 1)
        self._column = column(choices, row(hit, None, *beside_title), harm, self.key, spacing=3)
        self.setLayout(self._column)

    def redraw(self) -> None:
        self._plot()

    def showEvent(self, event: QShowEvent) -> None:
        self.redraw()

    def _plot(self) -> None:
        if not self.isVisible():
            return
        # Slow to import, so it waits until a plot is first wanted.
        import pyqtgraph as pg

        if not self._plots:
            self._build(pg)
        colours, lines = theme(), self.lines[: len(MARKS)]
        for plot, field in zip(self._plots, ("hit", "damage"), strict=True):
            plot.clear()
            plot.setBackground(colours.colour("space"))
            for name in ("left", "bottom"):
                plot.getAxis(name).setPen(colours.colour("border"))
                plot.getAxis(name).setTextPen(colours.colour("muted"))
            plot.getAxis("bottom").setTicks([list(enumerate(self.bands, 1))] if self.bands else None)
            for n, line in enumerate(lines):
                percents = [100 * chance for chance in getattr(line, field)]
                if percents:
                    # Each range is a step, half a unit either side of its number.
                    edges = [at + 0.5 for at in range(len(percents) + 1)]
                    plot.addItem(pg.PlotCurveItem(edges, percents, stepMode="center", pen=pen_of(n), antialias=True))
            reach = max([_NEAREST_END, *(len(line.hit) for line in lines)])
            plot.setRange(xRange=(0.5, reach + 0.5), yRange=(-6, 108), padding=0.01)
        self._show_key(lines)

    def _show_key(self, lines: Sequence[Chances]) -> None:
        keys = [
            f"<span style='color:{theme().side(n).name()}'>{_unbroken(f'{MARKS[n]} {name[:24]}')}</span>"
            for n, name in enumerate(one_line(line.name) for line in lines)
        ]
        more = f"Only the first {len(lines)} weapons are plotted." * (len(self.lines) > len(lines))
        self.key.setTextFormat(Qt.TextFormat.RichText)
        self.key.setText(" &nbsp; ".join(filter(None, (*keys, escape(self.remark), more))))

    def _build(self, pg: Any) -> None:
        for position, title in zip((2, 4), self._titles, strict=True):
            plot = named(pg.PlotWidget(self, enableMenu=False), f"{title}, by range")
            plot.setMouseEnabled(False, False)
            plot.hideButtons()
            plot.setMinimumHeight(90)
            plot.getAxis("left").setTicks([[(percent, str(percent)) for percent in (0, 50, 100)]])
            plot.showGrid(y=True, alpha=0.5)
            self._plots.append(plot)
            self._column.insertWidget(position, plot, 1)


def _unbroken(text: str) -> str:
    return escape(text).replace(" ", "&nbsp;")
