"""What takes the map's place under rules that have none: the range tracks, and a list of the units."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from desktop.rules.chase.world import BANDS
from desktop.scenario.scenario import Setup
from ui.editor.canvas import DESIGN_FORMAT
from ui.editor.document import Document
from ui.render.camera import length
from ui.render.counters import counter_icon
from ui.render.look import Look
from ui.render.pairings import Counter, draw_pairings, tracks
from ui.theme import theme
from ui.widgets import column, named

_ID = Qt.ItemDataRole.UserRole


def _engagements(setup: Setup) -> dict[str, tuple[str, str]]:
    """Each unit's enemy and range as the battle would begin, which another unit's choice may settle."""
    found, names = dict[str, tuple[str, str]](), setup.unit_names
    for lone, *bands, _ in (track for track in tracks(setup.scenario) if track[0]):
        enemies = {unit: band.title() for band, units in zip(BANDS, bands, strict=True) for unit in units}
        found |= {unit: (names[lone[0]], band) for unit, band in enemies.items()}
        (first, band), *others = enemies.items()
        found[lone[0]] = (f"{len(enemies)} enemies", "") if others else (names[first], band)
    return found


class _Tracks(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.counters: list[Counter] = []
        self.setAccessibleName("Starting ranges")

    def paintEvent(self, event: QPaintEvent) -> None:
        setup = self._document.setup()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.counters = draw_pairings(painter, QRectF(self.rect()), setup.scenario, setup.outlines, Look(theme()))
            painter.setPen(QPen(theme().colour("accent"), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for each in (each for each in self.counters if each.unit.id in self._document.selection):
                painter.drawEllipse(each.centre, each.radius * 1.25, each.radius * 1.25)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        hit = [each.unit.id for each in self.counters if length(each.centre - event.position()) <= each.radius * 1.3]
        adds = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        self._document.select([*(self._document.selection if adds else ()), *hit[:1]])


class ForcesView(QWidget):
    HINT = "Double-click a ship at the left, or drag it here. Select a unit to set its enemy and range."

    def __init__(self, document: Document, add: Callable[[str], object]) -> None:
        """`add` is given the id of a design that is dropped here."""
        super().__init__()
        self._document, self._add = document, add
        self.tracks, self.list = _Tracks(document), named(QTreeWidget(), "Units")
        self.list.setHeaderLabels(["Unit", "Side", "Design", "Starts against", "Range", "Arrives"])
        self.list.setRootIsDecorated(False)
        self.list.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.list.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        layout = column(self.tracks, self.list)
        layout.setStretch(0, 3)
        layout.setStretch(1, 2)
        self.setLayout(layout)
        self.setAcceptDrops(True)
        self.setFocusProxy(self.list)
        self.list.itemSelectionChanged.connect(
            lambda: document.select([item.data(0, _ID) for item in self.list.selectedItems()])
        )
        document.changed.connect(self.refresh)
        document.view_changed.connect(self._show_selection)
        self.refresh()

    def refresh(self) -> None:
        setup = self._document.setup()
        self.list.blockSignals(True)
        place = self.list.verticalScrollBar().value()
        self.list.clear()
        engaged = {} if self._document.facts.map_kind else _engagements(setup)
        for index, side in () if self._document.facts.map_kind else setup.scenario.coloured_sides:
            for unit in side.units:
                design = setup.designs.get(unit.design)
                against, band = setup.unit_names.get(unit.against or "", "Any enemy"), unit.range.title()
                against, band = engaged.get(unit.id, (against, band))
                when = f"Round {unit.arrives}" if unit.arrives > 1 else "At the start"
                cells = [
                    unit.name,
                    side.name,
                    design.name if design else unit.design,
                    against,
                    band,
                    when,
                ]
                item = QTreeWidgetItem(self.list, cells)
                item.setData(0, _ID, unit.id)
                if design:
                    item.setIcon(0, counter_icon(design, index, theme()))
        self.list.verticalScrollBar().setValue(place)
        self._show_selection()

    def _show_selection(self) -> None:
        self.list.blockSignals(True)
        for item in filter(None, map(self.list.topLevelItem, range(self.list.topLevelItemCount()))):
            item.setSelected(item.data(0, _ID) in self._document.selection)
        self.list.blockSignals(False)
        self.tracks.update()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(DESIGN_FORMAT))

    def dropEvent(self, event: QDropEvent) -> None:
        self._add(bytes(event.mimeData().data(DESIGN_FORMAT).data()).decode(errors="replace"))
        event.acceptProposedAction()
