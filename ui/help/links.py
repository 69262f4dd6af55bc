"""Links from a refusal to its rule."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy, QWidget

from ui.help import show_topic
from ui.help.desk import desk_of
from ui.help.topics import Topic
from ui.widgets import tooltip


class WhyButton(QPushButton):
    """Stands beside the line of words of a battle, a campaign or one of their dialogs, while that is a refusal."""

    def __init__(self) -> None:
        super().__init__("Why? F1")
        self.topic: Topic | None = None
        self.setStyleSheet("QPushButton { padding: 2px 6px; }")
        self.setAccessibleName("Why? Open the rule behind this refusal")
        self.setToolTip(tooltip("Open the rule behind this refusal (F1)"))
        # A click must leave the keyboard where the order is being given.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(False)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self._open)
        self.hide()

    def follow(self, role: str) -> None:
        """The screen has said something in this role."""
        self.topic = None
        if role == "problem" and (desk := desk_of(self)):
            from ui.help.citations import cited, refusal_topic

            desk.park_the_mouse()
            if combat := desk.window.combat:
                rules = combat.table.battle.setup.scenario.rules
                self.topic = refusal_topic(rules) or cited(rules, combat.table.decision)
            elif [*desk.window.screens][-1:] == ["campaign"]:
                self.topic = refusal_topic("campaign") or cited("campaign", None)
        self.setVisible(self.topic is not None)

    def _open(self) -> None:
        show_topic(self, str(self.topic))


class _ProblemLink(QObject):
    def eventFilter(self, words: QObject, event: QEvent) -> bool:
        if event.type() not in (QEvent.Type.Enter, QEvent.Type.Leave, QEvent.Type.MouseButtonRelease):
            return False
        assert isinstance(words, QLabel)
        live = event.type() != QEvent.Type.Leave and words.property("role") == "problem" and bool(words.text())
        font = words.font()
        if font.underline() != live:
            font.setUnderline(live)
            words.setFont(font)
            words.setCursor(Qt.CursorShape.PointingHandCursor) if live else words.unsetCursor()
        if live and event.type() == QEvent.Type.MouseButtonRelease and (desk := desk_of(words)):
            from ui.help.in_battle import problem_topic

            if combat := desk.window.combat:
                desk.show(str(problem_topic(combat.table, words)))
        return False


def link_problems(words: QWidget) -> None:
    """Whenever a panel's label has the role `problem`, a click on it opens the rule."""
    words.installEventFilter(_ProblemLink(words))
