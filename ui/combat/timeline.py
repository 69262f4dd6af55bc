"""Replaying a battle, and branching from any of its turns."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QLineEdit, QSlider, QSpinBox

from desktop.errors import Refusal
from ui.combat.keys import tell_keys
from ui.combat.table import Table
from ui.form_dialog import FormDialog
from ui.preferences import is_on
from ui.widgets import button, column, label, named, row


class Timeline(QFrame):
    branch_wanted = Signal(int, str)
    closed = Signal()

    def __init__(self, table: Table, turn_word: str = "turn") -> None:
        super().__init__()
        self._table, self._word = table, turn_word
        self.setProperty("role", "card")
        # The places where the timeline stops, as counts of journal entries: one for each impulse on record.
        self._stops: list[int] = []
        self.slider = named(QSlider(Qt.Orientation.Horizontal), "Timeline")
        self.slider.valueChanged.connect(self._seek)
        self.play_button = button("Play", self._play_or_pause, "primary")
        self.play_button.setCheckable(True)
        self.branch_button = button(
            "Branch…", self._ask_to_branch, tip=f"Play on from the start of a {turn_word}, as a new battle"
        )
        steps = (
            button("◀◀", lambda: self._jump_turn(-1), "compact", f"The start of the {turn_word} before"),
            button("◀", lambda: self.slider.setValue(self.slider.value() - 1), "compact", "Back"),
            self.play_button,
            button("▶", lambda: self.slider.setValue(self.slider.value() + 1), "compact", "Forward"),
            button("▶▶", lambda: self._jump_turn(1), "compact", f"The start of the next {turn_word}"),
        )
        for each in steps:
            each.setAccessibleName(each.property("tip") or "Play")
            each.setMinimumWidth(34)
        self.close_button = button("Back to the present", self.closed.emit)
        self.setLayout(
            column(self.slider, row(*steps, None, self.branch_button, self.close_button), margin=6, spacing=2)
        )
        tell_keys(
            self, "On the timeline", {"←, →": "step", "Home, End": "start, end", "Tab": "buttons", "Esc": "leave"}
        )
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._play_next)
        table.changed.connect(self._keep_playing)
        self.hide()

    def open(self, from_start: bool) -> None:
        entries = self._table.game.journal.entries
        last_of_its_time = {entry.time: count for count, entry in enumerate(entries, 1)}
        self._stops = sorted({*last_of_its_time.values(), *self._table.game.journal.turn_starts().values()})
        self._place(0 if from_start else len(self._stops) - 1)
        self.show()
        self._seek()

    def leave(self) -> None:
        self._pause()
        self.hide()
        self._table.seek(None)

    def _place(self, stop: int) -> None:
        self.slider.blockSignals(True)
        self.slider.setRange(0, len(self._stops) - 1)
        self.slider.setValue(stop)
        self.slider.blockSignals(False)

    def _seek(self) -> None:
        try:
            self._table.seek(self._stops[self.slider.value()])
        except Refusal as damage:
            self._pause()
            self._table.refused.emit(f"This part of the battle cannot be shown: {damage}")

    def _jump_turn(self, direction: int) -> None:
        starts = [self._stops.index(count) for count in self._table.game.journal.turn_starts().values()]
        ahead = [stop for stop in starts if (stop - self.slider.value()) * direction > 0]
        self.slider.setValue(min(ahead, default=len(self._stops)) if direction > 0 else max(ahead, default=0))

    def _play_or_pause(self) -> None:
        if not self.play_button.isChecked():
            self._pause()
            return
        self.play_button.setText("Pause")
        if self.slider.value() == self.slider.maximum():
            self.slider.setValue(0)
        self._keep_playing()

    def _pause(self) -> None:
        self._timer.stop()
        self.play_button.setChecked(False)
        self.play_button.setText("Play")

    def _keep_playing(self) -> None:
        if self.play_button.isChecked() and not self._table.busy:
            self._timer.start(0 if is_on("animate") else 120)

    def _play_next(self) -> None:
        if self.slider.value() == self.slider.maximum():
            self._pause()
        elif not self._table.busy:
            self._place(self.slider.value() + 1)
            self._table.replay_to(self._stops[self.slider.value()])

    def _ask_to_branch(self) -> None:
        self._pause()
        game = self._table.game
        turn = QSpinBox(minimum=1, maximum=max(game.journal.turn_starts()), value=self._table.battle.time.turn)
        name = QLineEdit(f"{game.saved.name} (branch)")

        def branch() -> None:
            if not name.text().strip():
                raise Refusal("Give the branch a name.")
            self.branch_wanted.emit(turn.value(), name.text().strip())

        dialog = FormDialog(self, "Branch", "Start the branch", branch)
        dialog.fields.addRow(
            label(f"A new battle goes on from the start of this {self._word}, with fresh dice. This one is kept.")
        )
        dialog.fields.addRow(f"&{self._word.capitalize()}", turn)
        dialog.fields.addRow("&Name", name)
        dialog.open()
