"""The plots of wins, of the length of battles, of the fate of each unit, and of a search for an even fight."""

from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import Qt

from desktop.lab.balancing import Attempt, Dial, best
from desktop.lab.findings import LEEWAY, Findings
from desktop.scenario.rule_facts import facts_of
from ui.lab.chart import PERCENTS, Chart, series_of, shortened, whole_ticks
from ui.theme import faded, theme

_NO_PEN = pg.mkPen(None)


class WinChart(Chart):
    def __init__(self) -> None:
        super().__init__("Wins", "The share of the battles so far that each has won. The bands are 95% intervals.")

    def draw(self, findings: Findings, planned: int) -> None:
        every, last = series_of(findings.scenario), max(2, planned)
        self.clear([each.key for each in every], "Battles fought, with 95% intervals")
        self.frame((1, last * 1.04), (-3, 104), whole_ticks(1, last), PERCENTS)
        for each in every if findings.battles else ():
            shares = list(findings.convergence(each.team))
            fought, rates = [share.whole for share in shares], [100 * share.rate for share in shares]
            edges = (pg.PlotCurveItem(fought, [100 * share.interval[end] for share in shares]) for end in (0, 1))
            self.plot.addItem(pg.FillBetweenItem(*edges, brush=faded(each.colour, 0.2 if each.team else 0.1)))
            style = Qt.PenStyle.SolidLine if each.team else Qt.PenStyle.DotLine
            self.plot.plot(fought, rates, pen=pg.mkPen(each.colour, width=2, style=style), antialias=True)
            self.plot.addItem(
                pg.ScatterPlotItem(fought[-1:], rates[-1:], symbol=each.symbol, size=11, brush=each.colour, pen=None)
            )
        self.plot.setAccessibleDescription(", ".join(f"{e.team or 'Draw'} {findings.wins(e.team)}" for e in every))


class LengthChart(Chart):
    def __init__(self) -> None:
        super().__init__("Battle length", "How many battles ended at each time, and who won them.")

    def draw(self, findings: Findings) -> None:
        scenario, every = findings.scenario, series_of(findings.scenario)
        word, turns = facts_of(scenario.rules).turn, list(range(1, scenario.turn_limit + 1))
        self.clear([each.key for each in every], f"Battles by the {word} on which they ended")
        floors = [0] * len(turns)
        for each in every:
            counts = [findings.lengths[turn, each.team] for turn in turns]
            bars = pg.BarGraphItem(x=turns, y0=floors, height=counts, width=0.8, brush=each.colour, pen=_NO_PEN)
            self.plot.addItem(bars)
            floors = [floor + count for floor, count in zip(floors, counts, strict=True)]
        top = max(4, *floors)
        self.frame(
            (0.4, turns[-1] + 0.6), (-top / 40, top * 1.08), whole_ticks(1, turns[-1], 16), whole_ticks(0, top, 4)
        )
        self.plot.setAccessibleDescription(f"{findings.mean_turns:.1f} {word}s on average")


class UnitChart(Chart):
    # Where the bars of damage begin, after those of survival and their figures; and the least height of a row.
    _SECOND, _ROW = 135, 15

    def __init__(self) -> None:
        about = "How often each unit is not destroyed, and how much of it is lost in an average battle."
        super().__init__("Survival and damage", about, scrolls=True)

    def draw(self, findings: Findings) -> None:
        colours, units, second = theme(), list(findings.units.values()), self._SECOND
        ink = colours.colour("text")
        self.clear([(ink, "■", "stays"), (ink, "□", "withdraws")])
        for axis in (self.left, self.bottom):
            axis.setPen(_NO_PEN)
        heights = [-n for n in range(len(units))]
        self.plot.setMinimumHeight(max(110, self._ROW * (len(units) + 3)))
        # A few units are not stretched over the whole height.
        spare = max(0, 6 - len(units)) / 2
        self.frame((-2, second + 128), (0.4 - len(units) - spare, 1.7 + spare), [], [])
        self.name_rows(heights, [unit.name for unit in units])
        if not units:
            self.write("No battles yet", second - 5, 0.5, colours.colour("muted"), (0.5, 0.5))
            return
        inks = [colours.side(findings.scenario.colour_index(u.side)) for u in units]

        def bars(starts: Sequence[float], widths: Sequence[float], **look: object) -> None:
            self.plot.addItem(pg.BarGraphItem(x0=starts, width=widths, y=heights, height=0.66, **look))

        zeros, seconds = [0.0] * len(units), [float(second)] * len(units)
        withdrew = [100 * unit.withdrew / unit.battles for unit in units]
        stayed = [100 * unit.survival.rate - left for unit, left in zip(units, withdrew, strict=True)]
        for starts in (zeros, seconds):
            bars(starts, [100] * len(units), brush=colours.colour("border", 0.35), pen=_NO_PEN)
        bars(zeros, stayed, brushes=inks, pen=_NO_PEN)
        outlines = [pg.mkPen(each) if left else _NO_PEN for each, left in zip(inks, withdrew, strict=True)]
        bars(stayed, withdrew, brushes=[faded(each, 0.2) for each in inks], pens=outlines)
        bars(seconds, [100 * unit.damage for unit in units], brush=colours.colour("danger"), pen=_NO_PEN)
        for start, words in ((0, "Survives"), (second, "Damage taken")):
            self.write(words, start - 2, 0.4, colours.colour("muted"), (0, 1))
        for height, unit in zip(heights, units, strict=True):
            self.write(f"{unit.survival.rate:.0%}", 101, height, ink)
            self.write(f"{unit.damage:.0%}", second + 101, height, ink)
        told = (f"{unit.name} survives {unit.survival.rate:.0%}, damage {unit.damage:.0%}" for unit in units)
        self.plot.setAccessibleDescription("; ".join(told))


class SearchChart(Chart):
    def __init__(self) -> None:
        super().__init__("Score", "The side's wins and its part of the draws, with 95% intervals, at each value tried.")

    def draw(self, dial: Dial, attempts: Sequence[Attempt], teams: int) -> None:
        colours, target = theme(), 100 / teams
        accent, ink = colours.colour("accent"), colours.colour("text")
        self.heading.setText(f"Score of {shortened(dial.side)}")
        self.clear([(faded(accent, 0.4), "▬", "an even fight"), (ink, "★", "the nearest")], dial.title)
        tried = sorted(attempts, key=lambda each: each.value)
        values = [each.value for each in tried] or [dial.first]
        margin = max(1.0, (values[-1] - values[0]) / 8)
        ticks = whole_ticks(max(0, values[0] - int(margin)), values[-1] + int(margin), 10)
        self.frame((values[0] - margin * 1.2, values[-1] + margin * 1.2), (-4, 104), ticks, PERCENTS)
        band = target - 100 * LEEWAY, target + 100 * LEEWAY
        self.plot.addItem(pg.LinearRegionItem(band, "horizontal", faded(accent, 0.16), _NO_PEN, movable=False))
        if not tried:
            return
        colour, rates = (
            colours.side(tried[0].setup.scenario.colour_index(dial.side)),
            [100 * a.score.rate for a in tried],
        )
        self.plot.plot(values, rates, pen=pg.mkPen(faded(colour, 0.5), style=Qt.PenStyle.DashLine), antialias=True)
        for each, rate in zip(tried, rates, strict=True):
            self.plot.plot([each.value] * 2, [100 * end for end in each.score.interval], pen=pg.mkPen(colour, width=2))
            symbol, size, brush = ("star", 20, ink) if each is best(attempts) else ("o", 10, colour)
            self.plot.addItem(pg.ScatterPlotItem([each.value], [rate], symbol=symbol, size=size, brush=brush, pen=None))
