"""A page on which a side fills in a form for each of its units, with ways to file many at once."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QTabBar, QWidget

from ui.widgets import button, column, holder, literal, named, row


class FormPage(QWidget):
    unit_chosen = Signal(str)

    def __init__(self, alike_tip: str) -> None:
        super().__init__()
        self._units: tuple[str, ...] = ()
        self.tabs = named(QTabBar(expanding=False, drawBase=False), "Units to allocate for")
        self.tabs.tabBarClicked.connect(lambda index: self.unit_chosen.emit(self._units[index]) if index >= 0 else None)
        self.copy_button = button(
            "&Copy last turn", self._copy_last_turn, "compact", "Fill in last turn's amounts (Alt+C)"
        )
        self.suggest_button = button(
            "&Suggest", self._suggest, "compact", "Fill the form in as the computer would (Alt+S)"
        )
        self.submit_button = button("Submit", self._submit, "primary", "File the form (Ctrl+Enter)")
        self.flight_button = button("", self._submit_for_flight, "compact", f"{alike_tip} (Ctrl+Shift+Enter)")
        tip = "File the computer's suggestion for every unit that is left, this one included (Alt+Shift+S)"
        self.rest_button = button("", self._suggest_for_all, "compact", tip)
        for key in ("Return", "Enter"):
            QShortcut(QKeySequence(f"Ctrl+{key}"), self).activated.connect(self._submit)
            QShortcut(QKeySequence(f"Ctrl+Shift+{key}"), self).activated.connect(self.flight_button.click)
        QShortcut(QKeySequence("Alt+Shift+S"), self).activated.connect(self.rest_button.click)
        self._fleet_row = holder(row(self.flight_button, self.rest_button))

    def lay_out(self, form: QWidget, beneath: QWidget) -> None:
        buttons = row(self.copy_button, self.suggest_button, self.submit_button)
        layout = column(self.tabs, form, beneath, buttons, self._fleet_row, margin=4, spacing=4)
        layout.setStretchFactor(form, 1)
        self.setLayout(layout)
        self.setFocusProxy(form)

    def show_units(self, names: Mapping[str, str], current: str) -> None:
        """Those whose forms are still to be filed."""
        if tuple(names) != self._units:
            self._units = tuple(names)
            while self.tabs.count():
                self.tabs.removeTab(0)
            for name in names.values():
                self.tabs.addTab(literal(name))
        self.tabs.setCurrentIndex(self._units.index(current))
        for each in (self.tabs, self._fleet_row):
            each.setVisible(len(names) > 1)
        self.rest_button.setText(f"Suggest for all {len(names)}")

    def _copy_last_turn(self) -> None:
        raise NotImplementedError

    def _suggest(self) -> None:
        raise NotImplementedError

    def _suggest_for_all(self) -> None:
        raise NotImplementedError

    def _submit(self) -> None:
        raise NotImplementedError

    def _submit_for_flight(self) -> None:
        raise NotImplementedError
