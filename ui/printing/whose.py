"""Asking whose secrets may go on paper."""

from collections.abc import Callable

from PySide6.QtWidgets import QComboBox, QWidget

from desktop.play.game import Game
from ui.form_dialog import FormDialog
from ui.widgets import label, named


class WhoseDialog(FormDialog):
    def __init__(self, parent: QWidget, sides: list[str], then: Callable[[str | None], object]) -> None:
        super().__init__(parent, "Whose copy?", "Go on", lambda: None)
        self.side = named(QComboBox(), "Side")
        self.side.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.side.addItem("Anyone: only what every side can see", None)
        for side in sides:
            self.side.addItem(side, side)
        self.fields.addRow(label("The battle is not over. A side's copy holds its own secrets, and no other's."))
        self.fields.addRow("For", self.side)
        self.accepted.connect(lambda: then(self.side.currentData()))


def for_whom(parent: QWidget, game: Game, then: Callable[[str | None], object]) -> None:
    """Go on with the side that may read a battle's papers, which in hot seat has to be asked."""
    if game.battle.outcome or len(game.humans) < 2:
        then(next(iter(game.humans), None))
    else:
        WhoseDialog(parent, game.humans, then).open()
