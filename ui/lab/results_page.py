"""The four plots of a run."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from desktop.lab.findings import Findings
from desktop.scenario.scenario import Setup
from ui.lab.charts import LengthChart, UnitChart, WinChart
from ui.lab.heat_map import HeatMap


class ResultsPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.wins, self.lengths, self.units, self.losses = WinChart(), LengthChart(), UnitChart(), HeatMap()
        self._shown: tuple[Findings, Setup, int] | None = None
        # One plot at a time, so that a click need not wait for all four.
        self._undrawn: list[Callable[[], None]] = []
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._draw_one)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(10)
        for place, chart in enumerate((self.wins, self.lengths, self.units, self.losses)):
            grid.addWidget(chart, *divmod(place, 2))
        for line in range(2):
            grid.setRowStretch(line, 1)
            grid.setColumnStretch(line, 1)

    def show_findings(self, findings: Findings, setup: Setup, planned: int) -> None:
        self._shown = findings, setup, planned
        self.redraw()

    def showEvent(self, event: QShowEvent) -> None:
        self.redraw()

    def redraw(self) -> None:
        if self._shown and self.isVisible():
            findings, setup, planned = self._shown
            self._undrawn = [
                lambda: self.wins.draw(findings, planned),
                lambda: self.lengths.draw(findings),
                lambda: self.units.draw(findings),
                lambda: self.losses.draw(findings, setup),
            ]
            self._timer.start()

    def _draw_one(self) -> None:
        self._undrawn.pop(0)()
        if self._undrawn:
            self._timer.start()
