"""The four plots of a run."""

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
            self.wins.draw(findings, planned)
            self.lengths.draw(findings)
            self.units.draw(findings)
            self.losses.draw(findings, setup)
