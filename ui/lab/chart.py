"""A card with a heading, a key and a plot in the theme's colours."""

from collections.abc import Sequence
from html import escape
from typing import Any, NamedTuple

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontMetrics
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy

from desktop.scenario.scenario import Scenario
from ui.render.text import font
from ui.theme import theme
from ui.widgets import column, label, named, row, scrolling, tooltip

PERCENTS = [(share, f"{share}%") for share in range(0, 101, 25)]
# For each side's colour, a mark that tells it apart without the colour: in a plot, and in words.
_MARKS = (("o", "●"), ("d", "◆"), ("s", "■"), ("t1", "▲"), ("star", "★"), ("t", "▼"))
_LONGEST_NAME = 22


class Series(NamedTuple):
    # None for the draws.
    team: str | None
    colour: QColor
    symbol: str
    glyph: str

    @property
    def key(self) -> tuple[QColor, str, str]:
        return self.colour, self.glyph, shortened(self.team or "Draw")


def series_of(scenario: Scenario) -> list[Series]:
    """An alliance goes by its first side."""
    indexes: dict[str, int] = {}
    for index, side in scenario.coloured_sides:
        indexes.setdefault(side.team, index)
    teams = [Series(team, theme().side(index), *_MARKS[index]) for team, index in indexes.items()]
    return [*teams, Series(None, theme().colour("muted"), "x", "×")]


def shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def whole_ticks(low: int, high: int, most: int = 6) -> list[tuple[int, str]]:
    """Round whole numbers, since there is no half a battle."""
    step = next(n for power in range(20) for digit in (1, 2, 5) if (n := digit * 10**power) * most >= high - low)
    return [(value, f"{value:,}") for value in range(low + -low % step, high + 1, step)]


class Chart(QFrame):
    def __init__(self, title: str, about: str, plot: Any = None, scrolls: bool = False) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.heading, self._key = label(title, "heading", wrap=False), QLabel(textFormat=Qt.TextFormat.RichText)
        self.heading.setToolTip(tooltip(about))
        self._key.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._key.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.plot = named(plot or pg.PlotWidget(enableMenu=False), title)
        self.plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plot.setMouseEnabled(False, False)
        self.plot.hideButtons()
        self.plot.setMinimumSize(200, 110)
        self.plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.left, self.bottom = map(self.plot.getAxis, ("left", "bottom"))
        top = row(self.heading, self._key)
        top.setStretch(1, 1)
        body = column(top, scrolling(self.plot) if scrolls else self.plot, margin=9, spacing=4)
        body.setStretch(1, 1)
        self.setLayout(body)
        self.clear()

    def clear(self, key: Sequence[tuple[QColor, str, str]] = (), across: str = "") -> None:
        """Ready to be drawn afresh. Each entry of the key is a colour, a mark and its words."""
        colours = theme()
        self.plot.clear()
        self.plot.setBackground(colours.colour("panel"))
        for axis in (self.left, self.bottom):
            axis.setPen(colours.colour("border"))
            axis.setTextPen(colours.colour("muted"))
            axis.setStyle(tickFont=font(11), tickLength=0, hideOverlappingLabels=False)
        self.bottom.setLabel(escape(across) or None, color=colours.colour("muted").name())
        self.left.setWidth(44)
        entries = (f"<span style='color:{ink.name()}'>{mark}</span> {escape(words)}" for ink, mark, words in key)
        self._key.setText(" &nbsp; ".join(entries))

    def frame(self, across: tuple[float, float], up: tuple[float, float], ticks: Any, up_ticks: Any) -> None:
        """The ranges and their ticks, with a faint line at each tick of the upright one."""
        self.bottom.setTicks([ticks])
        self.left.setTicks([up_ticks])
        self.plot.setRange(xRange=across, yRange=up, padding=0)
        for height, _ in up_ticks:
            line = pg.InfiniteLine(height, 0, pg.mkPen(theme().colour("border", 0.5)))
            line.setZValue(-10)
            self.plot.addItem(line)

    def name_rows(self, heights: Sequence[int], names: Sequence[str]) -> None:
        shown = list(map(shortened, names))
        self.left.setWidth(12 + max(map(QFontMetrics(font(11)).horizontalAdvance, shown), default=0))
        self.left.setTicks([list(zip(heights, shown, strict=True))])

    def write(self, text: str, x: float, y: float, colour: QColor, anchor: tuple[float, float] = (0, 0.5)) -> None:
        words = pg.TextItem(text, colour, anchor=anchor)
        words.setFont(font(11))
        words.setPos(x, y)
        words.setZValue(10)
        self.plot.addItem(words)
