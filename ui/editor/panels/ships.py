"""The ship database, to drag units from."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData, QSize, Qt, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QListWidget, QListWidgetItem, QWidget

from desktop.database.design_search import Query
from ui.editor.canvas import DESIGN_FORMAT
from ui.editor.document import Document
from ui.editor.fields import offer
from ui.editor.palette import Palette
from ui.render.counters import counter_icon
from ui.theme import theme
from ui.widgets import column, label, named, row, tooltip

_ID = Qt.ItemDataRole.UserRole
_MOST_LISTED = 100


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
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setIconSize(QSize(20, 20))
        self.note, self._rules = label(role="muted"), document.scenario.rules
        choosing = row(label("For", wrap=False), self.side)
        choosing.setStretch(1, 1)
        self.setLayout(
            column(
                choosing,
                self.search,
                self.list,
                self.note,
                margin=4,
                spacing=4,
            )
        )
        self.search.textChanged.connect(self._find)
        self.side.activated.connect(self._find)
        self.list.currentItemChanged.connect(self._choose)
        self.list.itemActivated.connect(lambda: self.stamp_wanted.emit())
        document.changed.connect(self._list_sides)
        document.changed.connect(self._follow_the_rules)
        self._list_sides()
        self._find()

    def _follow_the_rules(self) -> None:
        if self._rules != self._document.scenario.rules:
            self._rules = self._document.scenario.rules
            self._find()

    def _list_sides(self) -> None:
        sides = self._document.scenario.sides
        self._paints.side = min(self._paints.side, len(sides) - 1)
        offer(self.side, [(side.name, index) for index, side in enumerate(sides)], self._paints.side)

    def _find(self) -> None:
        document, facts = self._document, self._document.facts
        self._paints.side, chosen = self.side.currentIndex(), self._paints.design
        query = Query(self.search.text(), family=facts.family, moves_by=facts.moves_by)
        document.listed, more = document.library.designs.page(query, size=_MOST_LISTED)
        use = "stamp many" if facts.map_kind else "add one"
        self.list.clear()
        for design in document.listed:
            icon = counter_icon(design, self._paints.colour, theme())
            item = QListWidgetItem(icon, f"{design.name} ({design.points})", self.list)
            item.setData(_ID, design.id)
            about = ", ".join(filter(None, (design.fleet, design.role, f"{design.points} points")))
            item.setToolTip(tooltip(f"{about}. Double-click to {use}."))
            if (chosen and design.id == chosen.id) or self.list.count() == 1:
                self.list.setCurrentItem(item)
        hint = "Drag one onto the map." if facts.map_kind else "Double-click one to add it."
        hint = hint if document.listed else f"No design for the {document.scenario.rules} rules matches."
        self.note.setText(
            f"The first {_MOST_LISTED}: search for others." if more else f"{hint} {self._left_out()}".strip()
        )
        self.search.setPlaceholderText("Search characters" if facts.family == "character" else "Search ships")
        document.listed_changed.emit()

    def _left_out(self) -> str:
        """What else the search finds in the library, given that all which the rules can play is listed."""
        document = self._document
        listed = {design.id for design in document.listed}
        found, more = document.library.designs.page(Query(self.search.text()), size=len(listed) + _MOST_LISTED)
        others = [design.name for design in found if design.id not in listed]
        which = others[0] if len(others) == 1 else f"{'over ' * more}{len(others)} designs"
        return f"Not listed: {which}, which the {document.scenario.rules} rules cannot play." if others else ""

    def _choose(self, item: QListWidgetItem | None) -> None:
        self._paints.design = self._document.design(item.data(_ID)) if item else None
