"""The ship database, to drag units from."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData, QSize, Qt, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QListWidget, QListWidgetItem, QWidget

from ui.editor.canvas import DESIGN_FORMAT
from ui.editor.document import Document
from ui.editor.fields import offer
from ui.editor.palette import Palette
from ui.render.counters import counter_icon
from ui.theme import theme
from ui.widgets import column, label, named, row, tooltip

_ID = Qt.ItemDataRole.UserRole


class _DesignList(QListWidget):
    def mimeData(self, items: Sequence[QListWidgetItem]) -> QMimeData:
        data = QMimeData()
        data.setData(DESIGN_FORMAT, items[0].data(_ID).encode())
        return data


class ShipsPanel(QWidget):
    stamp_wanted = Signal()

    def __init__(self, document: Document, paints: Palette) -> None:
        super().__init__()
        self._document, self._paints = document, paints
        self.search = named(QLineEdit(placeholderText="Search ships", clearButtonEnabled=True), "Search ships")
        self.side = named(QComboBox(), "Side of new units")
        self.side.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.list = named(_DesignList(), "Designs")
        self.list.setDragEnabled(True)
        self.list.setIconSize(QSize(20, 20))
        choosing = row(label("For", wrap=False), self.side)
        choosing.setStretch(1, 1)
        self.setLayout(
            column(
                choosing,
                self.search,
                self.list,
                label("Drag one onto the map.", "muted"),
                margin=4,
                spacing=4,
            )
        )
        self.search.textChanged.connect(self._find)
        self.side.activated.connect(self._find)
        self.list.currentItemChanged.connect(self._choose)
        self.list.itemActivated.connect(lambda: self.stamp_wanted.emit())
        document.changed.connect(self._list_sides)
        self._list_sides()
        self._find()

    def _list_sides(self) -> None:
        sides = self._document.scenario.sides
        self._paints.side = min(self._paints.side, len(sides) - 1)
        offer(self.side, [(side.name, index) for index, side in enumerate(sides)], self._paints.side)

    def _find(self) -> None:
        self._paints.side, chosen = self.side.currentIndex(), self._paints.design
        self.list.clear()
        for design in self._document.library.designs.search(self.search.text()):
            self._document.designs[design.id] = design
            item = QListWidgetItem(
                counter_icon(design, self._paints.side, theme()), f"{design.name} ({design.points})", self.list
            )
            item.setData(_ID, design.id)
            item.setToolTip(tooltip(f"{design.points} points. {design.description} Double-click to stamp many."))
            if design == chosen or self.list.count() == 1:
                self.list.setCurrentItem(item)

    def _choose(self, item: QListWidgetItem | None) -> None:
        self._paints.design = self._document.designs[item.data(_ID)] if item else None
