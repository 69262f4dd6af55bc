"""Forms that are tied to the design being edited."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from desktop.play.design_review import sentence
from ui.editor.fields import Fields, Read, Write
from ui.shipyard.document import Document
from ui.widgets import label, tooltip

T = TypeVar("T", bound=Document[Any])
# From a design and a field's new value to the changed design.
Change = Callable[[Any, Any], Any]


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


class DesignFields(Fields, Generic[T]):
    def __init__(self, document: T, parent: QWidget | None = None) -> None:
        super().__init__()
        self.document = document
        self.setParent(parent)
        # Which weapon or character the rows are about.
        self.subject: Callable[[], object] = lambda: None

    def tied(self, name: str, field: str) -> tuple[str, Read, Write]:
        return name, lambda: getattr(self.document.design, field), partial(self.document.set, name, field)

    def heading(self, text: str) -> None:
        self.note(lambda: text, "heading")

    def explain(self, tips: dict[str, str]) -> None:
        for name, tip in tips.items():
            self.controls[name].setToolTip(tooltip(tip))

    def writer(self, name: str, change: Change, merges: bool = False) -> Callable[[Any], bool]:
        def write(value: Any) -> bool:
            run = (self, name, self.subject()) if merges else None
            return self.document.edit(f"Change {name.lower()}", lambda design: change(design, value), run)

        return write

    def checked(self, name: str, read: Callable[[], str], parse: Callable[[str], Any], change: Change) -> _Checked:
        """`parse` and `change` raise ValueError for what cannot be. It stays in the field, with the reason."""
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
