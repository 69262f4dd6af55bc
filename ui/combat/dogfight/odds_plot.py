"""A bar for the chance of each result of a shot."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from PySide6.QtWidgets import QWidget

from desktop.rules.dogfight.damage import DEAD_CONTROLS, NO_DAMAGE
from desktop.rules.dogfight.preview import MISS, ShotPreview
from ui.combat.dogfight.words import percent
from ui.render.text import font
from ui.theme import faded, theme
from ui.widgets import column

_ROW = 18
_ROLES = {MISS: "muted", NO_DAMAGE: "muted", "light": "warning", "heavy": "warning"}
_ROLES |= dict.fromkeys(("severe", "destroyed", DEAD_CONTROLS), "danger")


class OddsPlot(QWidget):
    """If the target could make a reaction dodge, a thin bar under each shows the chance should it do so."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.plot: Any = None
        self.bars: Any = None
        self._column = column()
        self.setLayout(self._column)
        self.setAccessibleName("Chance of each result")

    def show_odds(self, shot: ShotPreview) -> None:
        # Slow to import, so it waits for the first shot.
        import pyqtgraph as pg

        if self.plot is None:
            self.plot = pg.PlotWidget(self, enableMenu=False)
            self.plot.setMouseEnabled(False, False)
            self.plot.setFocusPolicy(self.focusPolicy())
            self.plot.hideButtons()
            self.plot.hideAxis("bottom")
            self.plot.invertY(True)
            self.plot.getAxis("left").setStyle(tickLength=0, tickFont=font(11), hideOverlappingLabels=False)
            self.plot.getAxis("left").setWidth(96)
            self._column.addWidget(self.plot)
        names, chances = zip(*shot.outcomes, strict=True)
        dodged = [chance for _, chance in shot.outcomes_if_dodged]
        rows, colours = range(len(names)), [theme().colour(_ROLES.get(name, "override")) for name in names]
        axis = self.plot.getAxis("left")
        self.plot.clear()
        self.plot.setBackground(theme().colour("space"))
        axis.setPen(theme().colour("border"))
        axis.setTextPen(theme().colour("text"))
        axis.setTicks([list(enumerate(names))])

        def add_bars(widths: Sequence[Fraction], shift: float, height: float, alpha: float) -> Any:
            brushes, y = [faded(colour, alpha) for colour in colours], [row + shift for row in rows]
            bars = pg.BarGraphItem(
                x0=0, y=y, height=height, width=list(map(float, widths)), brushes=brushes, pen=(0,) * 4
            )
            self.plot.addItem(bars)
            return bars

        self.bars = add_bars(chances, -0.14 * bool(dodged), 0.48 if dodged else 0.7, 1)
        if dodged:
            add_bars(dodged, 0.28, 0.22, 0.5)
        longest = float(max(*chances, *dodged))
        figures = [percent(chances[row]) + (f" ({percent(dodged[row])})" if dodged else "") for row in rows]
        for row, figure in enumerate(figures):
            text = pg.TextItem(figure, theme().colour("text"), anchor=(0, 0.5))
            text.setFont(font(11))
            text.setPos(float(max(chances[row], *dodged[row : row + 1], 0)), row)
            self.plot.addItem(text, ignoreBounds=True)
        self.plot.setRange(xRange=(0, longest * (2.1 if dodged else 1.4)), yRange=(-0.6, len(rows) - 0.4), padding=0)
        self.setFixedHeight(_ROW * len(rows) + 4)
        self.setAccessibleDescription(", ".join(f"{name} {text}" for name, text in zip(names, figures, strict=True)))
