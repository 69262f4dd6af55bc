"""A dialog that stays open, with the reason, while what it asks for is refused."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QWidget

from desktop.errors import Refusal
from ui.widgets import column, label


class FormDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, verb: str, submit: Callable[[], object]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setMinimumWidth(420)
        self._submit = submit
        self.fields = QFormLayout()
        self.problem = label(role="problem")
        self.problem.hide()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.submit_button = buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.submit_button.setProperty("role", "primary")
        self.submit_button.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(self.fields, self.problem, buttons, margin=16, spacing=10))

    def accept(self) -> None:
        try:
            self._submit()
        except Refusal as refusal:
            self.problem.setText(str(refusal))
            self.problem.show()
        else:
            super().accept()
