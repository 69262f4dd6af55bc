"""The screen between two players' secrets."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from ui.combat.table import Table
from ui.focus import ringed_button
from ui.widgets import bind, button, column, label, literal, row


class Handover(QFrame):
    """Covers its parent. What lies beneath is drawn from the onlooker's view, so nothing there is secret either."""

    def __init__(self, parent: QWidget, table: Table) -> None:
        super().__init__(parent)
        self._table = table
        self.setProperty("role", "cover")
        self._whose = label(role="logo")
        note = label("The next choice is secret. Everyone else, please look away. Enter goes on.", "muted")
        for each in (self._whose, note):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.ready_button = button("", table.take_the_screen, "primary")
        self.ready_button.setMinimumSize(280, 44)
        self.setLayout(column(None, self._whose, note, row(None, self.ready_button, None), None, margin=30, spacing=18))
        bind(self, "Return", lambda: (ringed_button() or self.ready_button).click())
        self.hide()
        table.changed.connect(self._refresh)

    def _refresh(self) -> None:
        side = self._table.handover_to
        self.setVisible(side is not None)
        if side:
            self._whose.setText(f"Pass the screen to {side}")
            self.ready_button.setText(literal(f"I am {side}: show my screen"))
            self.raise_()
            self.ready_button.setFocus()
