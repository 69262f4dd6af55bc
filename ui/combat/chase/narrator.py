"""What has just happened, in words to read aloud."""

from itertools import takewhile

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QSizePolicy, QWidget

from desktop.rules.chase.story import story
from ui.combat.chase.bridge import Bridge
from ui.combat.chase.controls import mirror
from ui.combat.chase.stage import ChaseStage
from ui.render.text import font
from ui.widgets import allow, bind, button, column, label, named, row, tooltip

_HEIGHT = 52


class Narrator(QFrame):
    """The latest line. The arrows go back over the earlier ones."""

    def __init__(self, bridge: Bridge, stage: ChaseStage) -> None:
        super().__init__()
        self._bridge, self._stage = bridge, stage
        # Each with its round.
        self.lines: list[tuple[int, str]] = []
        self._told: object = None
        self._back = 0
        self.setProperty("role", "card")
        self.line = named(label(), "The latest event")
        self.line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.line.setFixedHeight(_HEIGHT)
        self.earlier = named(button("◀", lambda: self._step(1), "compact", "The line before ([)"), "The line before")
        self.later = named(button("▶", lambda: self._step(-1), "compact", "The line after (])"), "The line after")
        for each, key in ((self.earlier, "["), (self.later, "]")):
            each.setFixedWidth(30)
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            bind(self, key, each.click)
        layout = row(self.line, self.earlier, self.later, spacing=4)
        layout.setContentsMargins(12, 2, 8, 2)
        self.setLayout(layout)
        bridge.changed.connect(self._refresh)
        stage.turned.connect(self._refresh)

    def _refresh(self) -> None:
        events = [*self._stage.past, *self._stage.beat]
        if (told := (len(events), events[-1:])) != self._told:
            self._told, self._back = told, 0
            # The last two rounds are enough to go back over.
            recent = list(takewhile(lambda event: event.time.turn >= events[-1].time.turn - 2, reversed(events)))
            self.lines = list(story(self._bridge.table.view.setup, reversed(recent)))
        self._show()

    def _step(self, by: int) -> None:
        if by < 0 and not self._back:
            self._stage.go_on()
        else:
            self._back += by
            self._show()

    def _show(self) -> None:
        text = self.lines[-1 - self._back][1] if self.lines else ""
        self.line.setText(text)
        self.line.setToolTip(tooltip(text))
        for pixels in (19, 17, 15, 13):
            self.line.setFont(font(pixels))
            if (
                self.line.fontMetrics().boundingRect(self.line.rect(), Qt.TextFlag.TextWordWrap, text).height()
                <= _HEIGHT
            ):
                break
        allow(self.earlier, None if self._back + 1 < len(self.lines) else "The log has what came before.")
        allow(self.later, None if self._back or self._stage.beat else "This is the latest.")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show()


class StoryPage(QWidget):
    """In the orders dock while a round is acted out."""

    def __init__(self, bridge: Bridge, stage: ChaseStage, narrator: Narrator, wait: QAction) -> None:
        super().__init__()
        self._stage, self._narrator = stage, narrator
        self.text = named(QPlainTextEdit(self, readOnly=True), "The round so far")
        self.text.setFont(font(15))
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.next_button = button("Next (Space)", stage.go_on, "primary")
        self.skip_button = button("Skip to the end (Esc)", bridge.table.hurried.emit)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        bind(self, "Space", stage.go_on)
        bind(self, "Esc", self.skip_button.click)
        buttons = row(self.next_button, self.skip_button)
        self.setLayout(column(label("The round so far", "title"), self.text, mirror(wait, self), buttons, margin=8))
        bridge.changed.connect(self._refresh)
        stage.turned.connect(self._refresh)

    def _refresh(self) -> None:
        lines = self._narrator.lines
        self.text.setPlainText("\n\n".join(text for turn, text in lines if turn == lines[-1][0]))
        self.text.moveCursor(QTextCursor.MoveOperation.End)
