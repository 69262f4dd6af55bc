"""Asking for a set's name, and for a new weapon."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from desktop.scenario.table_cells import MOST_LETTERS
from ui.editor.fields import offer
from ui.form_dialog import FormDialog
from ui.shipyard_tables.workbench import Workbench
from ui.widgets import label, named


class NameDialog(FormDialog):
    def __init__(self, parent: QWidget, title: str, verb: str, name: str, submit: Callable[[str], object]) -> None:
        super().__init__(parent, title, verb, lambda: submit(self.name.text()))
        self.name = named(QLineEdit(name, maxLength=2 * MOST_LETTERS), "Name")
        self.fields.addRow("Name", self.name)


class NewWeaponDialog(FormDialog):
    def __init__(self, parent: QWidget, bench: Workbench) -> None:
        super().__init__(parent, "New weapon", "Add", self._add)
        self._bench, self._weapons = bench, bench.rules.weapons(bench.tables)
        self.name = named(QLineEdit(maxLength=MOST_LETTERS), "Name")
        self.family, self.like = named(QComboBox(), "Family"), named(QComboBox(), "Start from")
        for control in (self.name, self.family, self.like):
            self.fields.addRow(control.accessibleName(), control)
        self.fields.addRow(label("It follows its family's rules, and starts with a copy of these figures.", "muted"))
        self.family.currentTextChanged.connect(self._offer_weapons)
        self.family.addItems(list(self._weapons))
        self.family.setCurrentText(next((f for f, known in self._weapons.items() if bench.table_id in known), ""))

    def _offer_weapons(self, family: str) -> None:
        known, shown = self._weapons[family], self._bench.table_id
        offer(
            self.like,
            [(name, weapon) for weapon, name in known.items()],
            shown if shown in known else next(iter(known)),
        )

    def _add(self) -> None:
        bench = self._bench
        tables = bench.rules.new_weapon(bench.tables, self.name.text(), self.like.currentData())
        bench.put("New weapon", tables)
        bench.said.emit(f"Added to “{tables[0].title}” in “{bench.current.name}”.", False)
