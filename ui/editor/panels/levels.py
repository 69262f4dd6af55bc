"""The layer panel: a row for each altitude level."""

from collections import Counter

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from desktop.scenario import editing
from desktop.scenario.maps import ZONES, Area
from desktop.space.altitude import HIGHEST_LEVEL
from ui.editor.document import Document
from ui.widgets import column, named

LEVEL, COUNT, SHOW, LOCK = range(4)
_LEVELS = range(HIGHEST_LEVEL, -HIGHEST_LEVEL - 1, -1)


class LevelsPanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._drawn: object = None
        self.tree = named(QTreeWidget(), "Levels")
        self.tree.setHeaderLabels(["Level", "Items", "Show", "Lock"])
        self.tree.setMinimumWidth(215)
        self.tree.header().setStretchLastSection(False)
        self.tree.setRootIsDecorated(False)
        self.tree.header().setMinimumSectionSize(30)
        self.tree.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.rows = {level: QTreeWidgetItem(self.tree, [f"{level:+}" if level else "0"]) for level in _LEVELS}
        self.solo = QCheckBox("Solo the current level")
        self.setLayout(column(self.tree, self.solo, margin=4, spacing=4))
        self._refresh()
        self.tree.currentItemChanged.connect(self._choose)
        self.tree.itemChanged.connect(self._tick)
        self.solo.clicked.connect(lambda on: document.set_layers(solo=on))
        document.view_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.tree.scrollToItem(self.rows[self._document.layers.current], QTreeWidget.ScrollHint.PositionAtCenter)

    def _choose(self, item: QTreeWidgetItem) -> None:
        # A click on a tick is not a wish to work on that level.
        if self.tree.currentColumn() < SHOW:
            self._document.set_layers(current=int(item.text(LEVEL)))

    def _tick(self) -> None:
        def ticked(place: int) -> frozenset[int]:
            return frozenset(
                level for level, row in self.rows.items() if row.checkState(place) == Qt.CheckState.Checked
            )

        self._document.set_layers(hidden=frozenset(_LEVELS) - ticked(SHOW), locked=ticked(LOCK))

    def _refresh(self) -> None:
        layers, things = self._document.layers, self._document.things
        if self._drawn == (layers, things):
            return
        self._drawn = layers, things
        spans = (editing.levels(t) for t in things.values() if not (isinstance(t, Area) and t.kind in ZONES))
        counts = Counter(level for low, high in spans for level in range(low, high + 1))
        self.tree.blockSignals(True)
        for level, row in self.rows.items():
            row.setText(COUNT, str(counts[level] or ""))
            for place, on in ((SHOW, level not in layers.hidden), (LOCK, level in layers.locked)):
                row.setCheckState(place, Qt.CheckState.Checked if on else Qt.CheckState.Unchecked)
        self.tree.setCurrentItem(self.rows[layers.current], LEVEL)
        self.tree.blockSignals(False)
        self.solo.setChecked(layers.solo)
