"""A page on which a side fills in a form for each of its units, with ways to file many at once."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QTabBar, QWidget

from ui.combat.keys import tell_keys
from ui.widgets import bind, button, column, holder, literal, named, row


class FormPage(QWidget):
    unit_chosen = Signal(str)

    def __init__(self, alike_tip: str) -> None:
        super().__init__()
        self._units: tuple[str, ...] = ()
        self.tabs = named(QTabBar(expanding=False, drawBase=False), "Units to allocate for")
        self.tabs.currentChanged.connect(lambda index: self.unit_chosen.emit(self._units[index]))
        bind(self, "Ctrl+PgDown", lambda: self._leaf(1))
        bind(self, "Ctrl+PgUp", lambda: self._leaf(-1))
        keys = {
            "Ctrl+Enter": "submit",
            "Alt+S": "suggest",
            "↑, ↓": "line",
            "+, −": "step",
            "Space": "switch",
            "Delete": "clear the line",
            "Alt+C": "copy last turn",
            "Ctrl+Page Down, Up": "another unit's form",
            "Ctrl+Shift+Enter": "submit for the class",
            "Alt+Shift+S": "file suggestions for all",
        }
        tell_keys(self, "On a form", keys)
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
        self.tabs.blockSignals(True)
        if tuple(names) != self._units:
            self._units = tuple(names)
            while self.tabs.count():
                self.tabs.removeTab(0)
            for name in names.values():
                self.tabs.addTab(literal(name))
        self.tabs.setCurrentIndex(self._units.index(current))
        self.tabs.blockSignals(False)
        for each in (self.tabs, self._fleet_row):
            each.setVisible(len(names) > 1)
        self.rest_button.setText(f"Suggest for all {len(names)}")

    def _leaf(self, step: int) -> None:
        self.tabs.setCurrentIndex((self.tabs.currentIndex() + step) % self.tabs.count())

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
