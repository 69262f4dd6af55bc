"""The coach's card: which lesson this is, why, what to do, and the ways to another lesson."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QFontMetrics
from PySide6.QtWidgets import QFrame

from desktop.play.lessons import LESSONS
from ui.theme import theme
from ui.tutorial.scene import Stage, Words
from ui.widgets import allow, column, keyed_button, label, row, set_role

_LINES = 7


class CoachCard(QFrame):
    # By its number, from 0. One past the last is the real fight.
    lesson_wanted = Signal(int)

    def __init__(self, number: int) -> None:
        super().__init__()
        self.words = Words("", "")
        self._last = number == len(LESSONS) - 1
        self.setProperty("role", "card")
        self.setObjectName("coach")
        self.setAccessibleName("Coach")
        heading = row(
            label(LESSONS[number].title, "title", wrap=False),
            None,
            label(f"Lesson {number + 1} of {len(LESSONS)}", "muted", wrap=False),
        )
        self.why, self.do = label(), label(role="heading")
        self.back_button = keyed_button(
            self, "Previous", lambda: self.lesson_wanted.emit(number - 1), "Alt+P", "Go back a lesson"
        )
        self.again_button = keyed_button(
            self, "Start again", lambda: self.lesson_wanted.emit(number), "Alt+R", "Go back to this lesson's start"
        )
        self.next_button = keyed_button(self, "Skip", lambda: self.lesson_wanted.emit(number + 1), "Alt+N", "Go on")
        allow(self.back_button, None if number else "This is the first lesson.")
        buttons = self.back_button, self.again_button, self.next_button
        for each in buttons:
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(column(heading, self.why, self.do, None, row(*buttons), margin=9, spacing=6))
        lettering = self.font()
        lettering.setPointSizeF(lettering.pointSizeF() * 1.1)
        for line in (self.why, self.do):
            line.setFont(lettering)
        # Room for the longest words, so that the controls beneath stay put.
        self.setMinimumHeight(_LINES * QFontMetrics(lettering).lineSpacing() + 96)
        self.redraw()

    def redraw(self) -> None:
        self.setStyleSheet(f"QFrame#coach {{ border: 2px solid {theme().colour('warning').name()}; }}")

    def say(self, words: Words) -> None:
        if words == self.words:
            return
        self.words, learnt = words, words.stage is Stage.LEARNT
        self.why.setText(words.why)
        self.do.setText(words.do)
        self.next_button.setText("Skip" if not learnt else "Fight for real" if self._last else "Next lesson")
        set_role(self.next_button, "primary" if learnt else "compact")
        set_role(self.again_button, "primary" if words.stage is Stage.SPOILT else "compact")
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, f"{words.why} {words.do}"))
