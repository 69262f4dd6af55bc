"""The screen between two factions' secrets."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from ui.campaign.council import ONLOOKER, Council
from ui.campaign.parts import Emblem
from ui.widgets import button, column, label, literal, row


class Cover(QFrame):
    def __init__(self, council: Council, way_out: str, home: Callable[[], object], parent: QWidget) -> None:
        super().__init__(parent)
        self._council = council
        self.setProperty("role", "cover")
        self._emblem, self.whose, self._note = Emblem(None, 96), label(role="logo"), label(role="muted")
        for each in (self.whose, self._note):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.ready_button = button("", council.take_the_screen, "primary")
        self.ready_button.setMinimumSize(280, 44)
        self.ready_button.setAutoDefault(True)
        self._cancel = button("Stop the captains", council.captains.cancel)
        middle = row(None, self._emblem, None), self.whose, self._note, row(None, self.ready_button, self._cancel, None)
        self.setLayout(column(row(None, button(way_out, home)), None, *middle, None, margin=12, spacing=18))

    def refresh(self) -> None:
        council, faction = self._council, self._council.handover_to
        self._emblem.setVisible(bool(faction))
        self.ready_button.setVisible(bool(faction))
        self._cancel.setVisible(council.captains.encounter is not None)
        self.whose.setText(f"Pass the screen to {faction}" if faction else council.game.name)
        self._note.setText(f"Turn {council.view.turn}. Everyone else, please look away." if faction else council.busy)
        if faction and council.viewer == ONLOOKER:
            self._emblem.side = council.side(faction)
            self._emblem.update()
            self.ready_button.setText(literal(f"I am {faction}: show my screen"))
            self.ready_button.setFocus()
