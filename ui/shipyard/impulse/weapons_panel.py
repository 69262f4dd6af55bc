"""The design's weapons: adding, mirroring and removing them, and choosing their arcs."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QListWidget, QListWidgetItem, QMenu, QPushButton, QWidget

from ship_sheets import refit
from ship_sheets.arc_names import toggled
from ship_sheets.arcs import bearings_in
from ship_sheets.design import MOST_ROUNDS, Design, Mount, weapon_label
from ui.editor.fields import Fields, Options, common
from ui.shipyard.impulse.arc_picker import ArcPicker, rose_icon
from ui.shipyard.impulse.document import DesignDocument
from ui.widgets import allow, button, column, literal, named, row

_NAMED = {
    "FA": "Forward",
    "FX": "Forward and both sides",
    "FH": "The front half",
    "RA": "Rear",
    "RX": "Rear and both sides",
    "RH": "The rear half",
    "LS": "The left side",
    "RS": "The right side",
    "360": "All round",
}


class WeaponsPanel(QWidget):
    def __init__(self, document: DesignDocument) -> None:
        super().__init__()
        self._document = document
        self._offered: Options = ()
        self.list = named(QListWidget(), "Weapons")
        self.list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.list.setMinimumHeight(120)
        self.list.itemSelectionChanged.connect(self._select)
        self.add_button, self.add_menu = QPushButton("Add"), QMenu(self)
        self.add_button.setMenu(self.add_menu)
        self.add_menu.triggered.connect(lambda chosen: self._add(chosen.data()))
        self.buttons = {
            "Copy": button("Copy", partial(self._copy, False), tip="Add another, with the same arcs"),
            "Mirror": button("Mirror", partial(self._copy, True), tip="Add its twin, firing to the other side"),
            "Remove": button("Remove", self._remove),
        }
        self.picker = ArcPicker()
        self.picker.sector_clicked.connect(self._toggle)
        self.arcs = {
            name: button(name, partial(self._set, "arcs", name), "compact", tip) for name, tip in _NAMED.items()
        }
        grid = QGridLayout()
        for n, each in enumerate(self.arcs.values()):
            each.setCheckable(True)
            grid.addWidget(each, *divmod(n, 3))
        self.fields = self._build_fields()
        aiming = row(self.picker, column(None, grid, None), spacing=10)
        whole = column(row(self.add_button, *self.buttons.values()), self.list, aiming, self.fields, margin=6)
        whole.setStretchFactor(self.list, 1)
        self.setLayout(whole)
        document.selection_changed.connect(self.refresh)

    def _build_fields(self) -> Fields:
        fields = Fields()
        fields.when = lambda: self._mounts
        fields.choice("Weapon", partial(self._read, "weapon"), partial(self._set, "weapon"), self._choices)
        fields.when = lambda: len(self._mounts) == 1
        fields.text("Mark", partial(self._read, "id"), self._rename).setMaxLength(12)
        fields.when = lambda: self._mounts and all(map(self._has_rounds, self._mounts))
        rounds = partial(self._read, "rounds"), partial(self._set, "rounds")
        fields.number("Rounds", *rounds, (1, MOST_ROUNDS), none="As its table says")
        return fields

    @property
    def _mounts(self) -> list[Mount]:
        return [mount for mount in self._document.design.weapons if mount.id in self._document.selection]

    def _has_rounds(self, mount: Mount) -> bool:
        book = self._document.book
        return mount.weapon in book.weapons and bool(book.rounds(mount))

    def _weapons(self) -> Options:
        return [(each.name, key) for key, each in self._document.book.weapons.items() if each.family != "flight"]

    def _choices(self) -> Options:
        known, names = self._weapons(), self._document.weapon_names
        others = sorted({mount.weapon for mount in self._mounts} - {key for _, key in known})
        return [*known, *((f"{names.get(key, key)} (not in these tables)", key) for key in others)]

    def refresh(self) -> None:
        document, mounts = self._document, self._mounts
        self._show_list()
        if self._offered != self._weapons():
            self._offered = self._weapons()
            self.add_menu.clear()
            for name, key in self._weapons():
                self.add_menu.addAction(literal(name)).setData(key)
        for control in (*self.buttons.values(), *self.arcs.values(), self.picker):
            allow(control, None if mounts else "Select a weapon in the list or on the sheet.")
        for name, each in self.arcs.items():
            each.setChecked({bearings_in(mount.arcs) for mount in mounts} == {bearings_in(name)})
        self.picker.show_arcs(mounts[0].arcs if mounts else "", document.design.outline)
        self.fields.refresh()

    def _show_list(self) -> None:
        document, listing, names = self._document, self.list, self._document.weapon_names
        listing.blockSignals(True)
        while listing.count() > len(document.design.weapons):
            listing.takeItem(listing.count() - 1)
        for n, mount in enumerate(document.design.weapons):
            item = listing.item(n) or QListWidgetItem(listing)
            rounds = f", rounds: {document.book.rounds(mount)}" if self._has_rounds(mount) else ""
            item.setText(f"{weapon_label(names.get(mount.weapon, mount.weapon), mount.id)}   {mount.arcs}{rounds}")
            item.setIcon(rose_icon(mount.arcs))
            item.setData(Qt.ItemDataRole.UserRole, mount.id)
            if item.isSelected() != (mount.id in document.selection):
                item.setSelected(mount.id in document.selection)
                if item.isSelected():
                    listing.scrollToItem(item)
        listing.blockSignals(False)

    def _select(self) -> None:
        self._document.select([item.data(Qt.ItemDataRole.UserRole) for item in self.list.selectedItems()])

    def _read(self, field: str) -> Any:
        return common(getattr(mount, field) for mount in self._mounts)

    def _set(self, field: str, value: Any) -> None:
        chosen = tuple(self._document.selection)
        run = (field, chosen) if field == "rounds" else None
        self._document.edit(f"Change {field}", lambda d: refit.with_mounts_changed(d, chosen, **{field: value}), run)
        self.refresh()

    def _toggle(self, sector: str) -> None:
        chosen, arcs = self._document.selection, self.picker.arcs
        self._document.edit("Change arcs", lambda d: refit.with_mounts_changed(d, chosen, arcs=toggled(arcs, sector)))

    def _rename(self, text: str) -> None:
        """A mark that is blank or taken may be on its way to one that is not, so it stays in the field."""
        document, mount, mark = self._document, self._mounts[0], text.strip()
        if mark != mount.id and (not mark or document.design.mount(mark)):
            document.refused.emit("Each weapon needs a mark of its own.")
            return
        run = "mark", document.design.weapons.index(mount)
        document.selection = [mount.id, mark]
        document.edit("Change a mark", lambda design: refit.with_mounts_changed(design, [mount.id], id=mark), run)

    def _add(self, weapon: str) -> None:
        family = self._document.book.weapons[weapon].family
        arcs = "360" if family in ("missile", "mine") else "FA"
        lettered = family not in ("phaser", "laser")
        self._add_and_select("Add a weapon", lambda design: refit.with_weapon(design, weapon, arcs, lettered))

    def _copy(self, mirror: bool) -> None:
        change = partial(refit.with_copies, mounts=self._document.selection, mirror=mirror)
        self._add_and_select("Mirror weapons" if mirror else "Copy weapons", change)

    def _add_and_select(self, text: str, change: Callable[[Design], Design]) -> None:
        document, before = self._document, len(self._document.design.weapons)
        if document.edit(text, change):
            document.select([mount.id for mount in document.design.weapons[before:]])

    def _remove(self) -> None:
        self._document.edit("Remove weapons", partial(refit.without_mounts, mounts=self._document.selection))
