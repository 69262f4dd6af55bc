"""What the designer says of a design as it changes: its worth, and what is wrong with it."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QHeaderView, QListWidget, QListWidgetItem, QSizePolicy, QTreeWidget, QTreeWidgetItem

from desktop.play.import_checks import MOST_POINTS
from ui.shipyard.document import Document
from ui.shipyard.fields import DesignFields
from ui.theme import theme
from ui.widgets import allow, button, named


class PointsPanel(DesignFields[Document[Any]]):
    def __init__(self, document: Document[Any]) -> None:
        super().__init__(document)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.number(*self.tied("Points", "points"), (0, MOST_POINTS))
        self.adopt_button = button("", self._adopt, tip="Make the estimate the design's points")
        self.add("Use the estimate", self.adopt_button, titled=False)
        self.breakdown = named(QTreeWidget(columnCount=2), "The estimate")
        self.breakdown.setRootIsDecorated(False)
        self.breakdown.setHeaderHidden(True)
        self.breakdown.header().setStretchLastSection(False)
        self.breakdown.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.breakdown.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.rows.addRow(self.breakdown)

    def refresh(self) -> None:
        super().refresh()
        design = self.document.design
        worth, charges = self.document.estimate()
        self.adopt_button.setText(f"Use the estimate of {worth}")
        allow(self.adopt_button, "The points equal the estimate." if design.points == worth else None)
        self.breakdown.clear()
        for what, points in charges:
            QTreeWidgetItem(self.breakdown, [what, f"{points:.1f}"]).setTextAlignment(1, Qt.AlignmentFlag.AlignRight)

    def _adopt(self) -> None:
        points, _ = self.document.estimate()
        self.document.edit("Use the estimate", lambda design: replace(design, points=points))


class ProblemList(QListWidget):
    def __init__(self, document: Document[Any]) -> None:
        super().__init__()
        self.setWordWrap(True)
        self._document = document
        self.setAccessibleName("Problems")

    def sizeHint(self) -> QSize:
        return QSize(300, 60)

    def refresh(self) -> None:
        self.clear()
        for problem in self._document.problems():
            mark, colour = ("⚠", "warning") if problem.warning else ("✕", "danger")
            QListWidgetItem(f"{mark} {problem.text}", self).setForeground(theme().colour(colour))
        if not self.count():
            self.addItem("✓ None. It is ready to play.")
