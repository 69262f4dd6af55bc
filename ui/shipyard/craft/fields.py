"""Fields that are checked as they are typed in. What cannot be read stays in its field, with the reason under it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from desktop.play.design_review import sentence
from ship_sheets.craft import LARGEST_CODE, Craft
from ship_sheets.dice_code import DiceCode
from ui.editor.fields import Read
from ui.shipyard.craft.document import CraftDocument
from ui.shipyard.fields import DesignFields
from ui.widgets import label, tooltip

# From a craft and a field's new value to the changed craft.
Change = Callable[[Craft, Any], Craft]
_PIPS_A_DIE = 3


class _Checked(QLineEdit):
    # By an arrow key: 1 or -1.
    stepped = Signal(int)
    left = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.stepped.emit(1 if event.key() == Qt.Key.Key_Up else -1)
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self.left.emit()


class CraftFields(DesignFields[CraftDocument]):
    def __init__(self, document: CraftDocument, parent: QWidget | None = None) -> None:
        super().__init__(document)
        self.setParent(parent)
        # Which weapon or character the rows are about.
        self.subject: Callable[[], object] = lambda: None

    def writer(self, name: str, change: Change, merges: bool = False) -> Callable[[Any], bool]:
        def write(value: Any) -> bool:
            run = (self, name, self.subject()) if merges else None
            return self.document.edit(f"Change {name.lower()}", lambda craft: change(craft, value), run)

        return write

    def checked(self, name: str, read: Callable[[], str], parse: Callable[[str], Any], change: Change) -> _Checked:
        """`parse` and `change` raise ValueError for what cannot be."""
        edit, fault, write = _Checked(self), label(role="problem"), self.writer(name, change, merges=True)
        typing = False

        def update() -> None:
            if not typing:
                self.rows.setRowVisible(fault, False)
                if edit.text() != read():
                    edit.setText(read())

        def typed(text: str) -> None:
            nonlocal typing
            try:
                change(self.document.design, value := parse(text))
            except ValueError as error:
                fault.setText(f"{sentence(error)} It is still {read() or 'blank'}.")
                self.rows.setRowVisible(fault, True)
                return
            typing = True
            write(value)
            typing = False
            self.rows.setRowVisible(fault, False)

        def leave() -> None:
            reason = fault.text() if self.rows.isRowVisible(fault) else ""
            if self.rows.isRowVisible(edit):
                update()
            if reason:
                self.document.refused.emit(f"{name}: {reason}")

        self.add(name, edit, update)
        self.rows.addRow(fault)
        self.rows.setRowVisible(fault, False)
        edit.textEdited.connect(typed)
        edit.left.connect(leave)
        return edit

    def code(self, name: str, read: Read, change: Change) -> None:
        def step(by: int) -> None:
            dice, pips = divmod(max(0, _PIPS_A_DIE * read().dice + min(read().pips, 2) + by), _PIPS_A_DIE)
            if dice <= LARGEST_CODE.dice:
                self.writer(name, change, merges=True)(DiceCode(dice, pips))

        edit = self.checked(name, lambda: str(read()), DiceCode.read, change)
        edit.stepped.connect(step)
        edit.setToolTip(tooltip("Dice and pips, like 3D or 4D+2. The up and down keys add and take a pip"))
