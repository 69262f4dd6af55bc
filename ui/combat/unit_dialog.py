"""A game master's dialog about one unit."""

from collections.abc import Mapping

from PySide6.QtWidgets import QComboBox, QWidget

from ui.form_dialog import FormDialog


class UnitDialog(FormDialog):
    def __init__(self, parent: QWidget, title: str, names: Mapping[str, str], selected: str) -> None:
        super().__init__(parent, title, "Override", self.override)
        self.unit = QComboBox(self)
        for unit, name in names.items():
            self.unit.addItem(name, unit)
        self.unit.setCurrentIndex(max(0, self.unit.findData(selected)))
        self.unit.currentIndexChanged.connect(lambda: self.load())
        self.fields.addRow("&Unit", self.unit)

    def load(self) -> None:
        """Fill the fields in from the chosen unit."""
        raise NotImplementedError

    def override(self) -> None:
        raise NotImplementedError
