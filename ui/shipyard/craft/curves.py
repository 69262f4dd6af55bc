"""The chance to hit and to damage by range: a line for each weapon of a craft, or for each craft of several."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from html import escape
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QSizePolicy, QWidget

from desktop.errors import Refusal
from desktop.play.craft_review import CRAFT_RULES, Chances, CraftBooks, best_of, chances, playable_by
from desktop.play.papers.marks import one_line
from desktop.rules.chase.world import BANDS
from ship_sheets.craft import Craft
from ship_sheets.craft_templates import TARGETS
from ui.shipyard.impulse.curves import MARKS, pen_of
from ui.theme import theme
from ui.widgets import column, label, named, row, tooltip

# Does something off the GUI thread, and hands over the result if the screen is still there.
Work = Callable[[Callable[[], Any], Callable[[Any], object]], None]
_TITLES = ("Chance to hit", "Chance to damage")
_ABOUT = (
    "The exact chance for one shot, by a gunner who does nothing else, at a cruising target whose shields are down. "
    "Damage is a hit with any effect. In a comparison each craft uses its best weapon for the range."
)


class ChanceCurves(QWidget):
    def __init__(self, parent: QWidget, work: Work) -> None:
        super().__init__(parent)
        self._work, self._compared = work, False
        self._books: CraftBooks | None = None
        self._craft: Sequence[Craft] = ()
        # What the lines show, or are being worked out for.
        self._asked: object = None
        self._working, self._remark, self._in_bands = False, "", False
        self.lines: list[Chances] = []
        self.rules, self.target = named(QComboBox(self), "Rules for the plots"), named(QComboBox(self), "Target")
        for rules in CRAFT_RULES:
            self.rules.addItem(rules.capitalize(), rules)
        for name, target in TARGETS.items():
            self.target.addItem(f"{name}, hull {target.hull}", name)
        self.target.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.evades = QCheckBox("Target evades", self)
        self.key = label(role="muted")
        self.key.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setToolTip(tooltip(_ABOUT))
        self._plots: list[Any] = []
        hit, damage = (label(f"{title}, %", "heading", wrap=False) for title in _TITLES)
        choices = row(self.rules, self.target)
        choices.setStretch(1, 1)
        self._column = column(choices, row(hit, None, self.evades), damage, self.key, spacing=3)
        self.setLayout(self._column)
        for signal in (self.rules.activated, self.target.activated, self.evades.toggled):
            signal.connect(self._work_out)

    def show_craft(self, books: CraftBooks, craft: Sequence[Craft], compared: bool = False) -> None:
        self._books, self._craft, self._compared = books, craft, compared
        playable = [rules for each in craft for rules in playable_by(each)]
        if playable and self.rules.currentData() not in playable:
            self.rules.setCurrentIndex(self.rules.findData(playable[0]))
        self.redraw()

    def redraw(self) -> None:
        self._work_out()
        self._plot()

    def showEvent(self, event: QShowEvent) -> None:
        self.redraw()

    def _work_out(self) -> None:
        books, craft, compared = self._books, self._craft, self._compared
        rules, target, evades = self.rules.currentData(), TARGETS[self.target.currentData()], self.evades.isChecked()
        # A name or a description that is being typed changes no chance.
        arms = [replace(each, name=each.name * compared, fleet="", role="", description="") for each in craft]
        if books is None or self._working or not self.isVisible() or self._asked == (arms, rules, target, evades):
            return
        self._asked, self._working = (arms, rules, target, evades), True

        def work() -> tuple[list[Chances], str]:
            unfit = [each for each in craft if rules not in playable_by(each)]
            try:
                found = [[] if each in unfit else chances(books, rules, each, target, evades) for each in craft]
            except Refusal as refusal:
                return [], str(refusal)
            if compared:
                remark = " ".join(f"{each.name} cannot be played in a {rules}." for each in unfit)
                return [best_of(each.name, lines) for each, lines in zip(craft, found, strict=True)], remark
            remark = f"It cannot be played in a {rules}." if unfit else "" if any(found) else "It has no weapons."
            return [line for lines in found for line in lines], remark

        def show(result: tuple[list[Chances], str]) -> None:
            (self.lines, self._remark), self._in_bands, self._working = result, rules == "chase", False
            self.redraw()

        self._work(work, show)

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
            plot.getAxis("bottom").setTicks([list(enumerate(BANDS, 1))] if self._in_bands else None)
            for n, line in enumerate(lines):
                percents = [100 * chance for chance in getattr(line, field)]
                if percents:
                    # Each range is a step, half a unit either side of its number.
                    edges = [at + 0.5 for at in range(len(percents) + 1)]
                    plot.addItem(pg.PlotCurveItem(edges, percents, stepMode="center", pen=pen_of(n), antialias=True))
            reach = max([len(BANDS), *(len(line.hit) for line in lines)])
            plot.setRange(xRange=(0.5, reach + 0.5), yRange=(-6, 108), padding=0.01)
        self._show_key(lines)

    def _show_key(self, lines: Sequence[Chances]) -> None:
        keys = [
            f"<span style='color:{theme().side(n).name()}'>{_unbroken(f'{MARKS[n]} {name[:24]}')}</span>"
            for n, name in enumerate(one_line(line.name) for line in lines)
        ]
        more = f"Only the first {len(lines)} weapons are plotted." * (len(self.lines) > len(lines))
        self.key.setTextFormat(Qt.TextFormat.RichText)
        self.key.setText(" &nbsp; ".join(filter(None, (*keys, escape(self._remark), more))))

    def _build(self, pg: Any) -> None:
        for position, title in zip((2, 4), _TITLES, strict=True):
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
