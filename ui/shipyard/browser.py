"""Searching and filtering designs."""

from collections.abc import Mapping, Sequence
from typing import get_args

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QComboBox, QGridLayout, QLineEdit, QListView, QSpinBox, QWidget

from desktop.database.design_search import Query, Summary
from desktop.database.designs import WEAPON_PREFIXES, Designs, Facets
from desktop.play.import_checks import MOST_POINTS
from desktop.scenario.rule_facts import facts_of
from ship_sheets.any_design import Family, family_of
from ship_sheets.craft import CraftScale
from ui.editor.fields import Options, offer
from ui.shipyard.listing import DesignList, DesignRows
from ui.widgets import button, column, label, named, row

_FILTERS = ("rules", "kind", "fleet", "role", "weapon", "stock")
_RULES = [
    ("Impulse", "impulse"),
    ("D6 dogfight", "dogfight"),
    ("D6 chase", "chase"),
    ("Power", "power"),
    ("Boarding", "boarding"),
]
_SCALES = get_args(CraftScale)
_KINDS = {"power": "Power ship"}


class Browser(QWidget):
    selection_changed = Signal()

    def __init__(self, designs: Designs) -> None:
        super().__init__()
        self.search = named(QLineEdit(placeholderText="Search", clearButtonEnabled=True), "Search designs")
        self.filters = {name: named(QComboBox(), name.title()) for name in _FILTERS}
        self._facets, self._weapon_names = Facets([], [], [], []), dict[str, str]()
        self.least, self.most = _Points("Least points", "from any"), _Points("Most points", "to any")
        self.model, self.list = DesignList(designs), named(QListView(uniformItemSizes=True), "Designs")
        self.list.setModel(self.model)
        self.list.setItemDelegate(DesignRows(self))
        self.list.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.count = label(role="muted")
        self.clear_button = button("Show all", self.show_all, tip="Clear the search and every filter")
        grid = QGridLayout()
        self.filters["rules"].activated.connect(lambda: self.offer(self._facets, self._weapon_names))
        for n, box in enumerate(self.filters.values()):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.activated.connect(lambda: self.find_designs())
            grid.addWidget(box, *divmod(n, 2))
            grid.setColumnStretch(n % 2, 1)
        points = row(label("Points", wrap=False), self.least, self.most)
        self.setLayout(column(self.search, grid, points, self.list, row(self.count, self.clear_button)))
        self.search.textEdited.connect(lambda: self.find_designs())
        for spin in (self.least, self.most):
            points.setStretchFactor(spin, 1)
            spin.valueChanged.connect(lambda: self.find_designs())
        self.model.fetched.connect(self._show_count)
        self.list.selectionModel().selectionChanged.connect(self.selection_changed)

    @property
    def query(self) -> Query:
        chosen = {name: box.currentData() for name, box in self.filters.items()}
        least, most = self.least.value() or None, self.most.value() or None
        rules, scale = chosen.pop("rules"), chosen.pop("kind") if chosen["kind"] in _SCALES else None
        family = "craft" if scale else rules and facts_of(rules).family
        chosen |= {"family": family, "scale": scale, "moves_by": rules and facts_of(rules).moves_by}
        return Query(self.search.text(), **chosen, least_points=least, most_points=most)

    @property
    def selected(self) -> list[Summary]:
        return [self.model.rows[n] for n in sorted(i.row() for i in self.list.selectionModel().selectedIndexes())]

    def offer(self, facets: Facets, weapon_names: Mapping[str, str]) -> None:
        """Only the kinds and weapons of the chosen rules are offered. A craft's kind is its scale."""
        self._facets, self._weapon_names = facets, dict(weapon_names)
        rules = self.filters["rules"].currentData()
        family = rules and facts_of(rules).family
        weapons = (weapon for weapon in facets.weapons if family in (None, _family_armed_with(weapon)))
        kinds = (kind for kind in facets.kinds if family in (None, family_of(kind)) and kind != "craft")
        options: dict[str, Options] = {
            "rules": _RULES,
            "kind": [(_KINDS.get(kind, kind.capitalize()), kind) for kind in kinds]
            + [(f"D6 {scale}", scale) for scale in _SCALES if family in (None, "craft")],
            "fleet": [(fleet, fleet) for fleet in facets.fleets],
            "role": [(role, role) for role in facets.roles],
            "weapon": sorted((weapon_names.get(weapon, weapon), weapon) for weapon in weapons),
            "stock": [("Stock", True), ("Yours", False)],
        }
        for name, box in self.filters.items():
            offer(
                box,
                [("Stock and yours" if name == "stock" else f"Any {name}", None), *options[name]],
                box.currentData(),
            )
            box.setCurrentIndex(max(0, box.currentIndex()))

    def find_designs(self, showing: Sequence[str] = ()) -> None:
        """Search again. The designs to be shown are listed and selected, whether or not they match."""
        wanted = set(showing) or {each.id for each in self.selected}
        self.model.find(self.query, showing)
        rows = [n for n, each in enumerate(self.model.rows) if each.id in wanted] or [0][: len(self.model.rows)]
        selection, chooser = QItemSelection(), self.list.selectionModel()
        for index in map(self.model.index, rows):
            selection.select(index, index)
        if rows:
            chooser.setCurrentIndex(self.model.index(rows[0]), QItemSelectionModel.SelectionFlag.NoUpdate)
            chooser.select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        else:
            self.selection_changed.emit()

    def show_all(self) -> None:
        self.search.clear()
        for box in self.filters.values():
            box.setCurrentIndex(0)
        self.offer(self._facets, self._weapon_names)
        for spin in (self.least, self.most):
            spin.setValue(0)
        self.find_designs()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.search.hasFocus() and event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            self.list.setFocus()
            QApplication.sendEvent(self.list, event)
        else:
            super().keyPressEvent(event)

    def _show_count(self) -> None:
        count = len(self.model.rows)
        found = {0: "No design matches.", 1: "1 design"}.get(count, f"{count:,} designs")
        self.count.setText(self.model.problem or (f"The first {found}. Scroll for more." if self.model.more else found))


def _family_armed_with(weapon: str) -> Family:
    return next((family for family, prefix in WEAPON_PREFIXES.items() if weapon.startswith(prefix)), "boxed")


class _Points(QSpinBox):
    """0 stands for no limit, and shows words that typing replaces."""

    def __init__(self, name: str, unset: str) -> None:
        super().__init__(maximum=MOST_POINTS, singleStep=10)
        self.setSpecialValueText(unset)
        self.setAccessibleName(name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isdecimal() and self.text() == self.specialValueText():
            self.lineEdit().selectAll()
        super().keyPressEvent(event)
        if not self.text():
            self.setValue(0)
