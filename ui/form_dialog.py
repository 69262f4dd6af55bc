"""A dialog that stays open, with the reason, while what it asks for is refused."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from desktop.errors import Refusal
from ui.help.links import WhyButton
from ui.widgets import column, label, row

_TITLE_BAR = 50


class FormDialog(QDialog):
    # Whether the keyboard starts in the first field that takes typing.
    types_first = True

    def __init__(self, parent: QWidget, title: str, verb: str, submit: Callable[[], object]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setMinimumWidth(420)
        self._submit = submit
        self.fields = QFormLayout()
        self.problem = label(role="problem")
        self.problem.hide()
        self.why = WhyButton()
        self.buttons = buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.submit_button = buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.submit_button.setProperty("role", "primary")
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(self.fields, self.problem, row(self.why, buttons), margin=16, spacing=10))
        # Only now does the button belong to the dialog; any sooner and Enter would go to Cancel.
        self.submit_button.setDefault(True)

    def open(self) -> None:
        """Qt gives a dialog at most two thirds of the screen, and then long words overlap."""
        if not self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            self.adjustSize()
            room = self.screen().availableSize().height() - _TITLE_BAR
            self.resize(max(self.width(), self.minimumSizeHint().width()), self.height())
            self.resize(self.width(), max(self.height(), min(self.height_needed(), room)))
        super().open()

    def height_needed(self) -> int:
        return self.heightForWidth(self.width())

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        typed = self.findChildren(QLineEdit)
        if self.types_first and (field := next((each for each in typed if each.isVisibleTo(self)), None)):
            field.setFocus()
            field.selectAll()

    def show_problem(self, problem: str) -> None:
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        self.why.follow("problem" if problem else "")

    def accept(self) -> None:
        try:
            self._submit()
        except Refusal as refusal:
            self.show_problem(str(refusal))
        else:
            super().accept()
