"""Asking the admiral what to do, and showing the answer."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QWidget

from desktop.battle.records import Decision
from desktop.battle.table_orders import RollDecision
from desktop.captains.hints import Advice, Hint
from desktop.captains.orders import Failure
from desktop.play.thinking import Thought
from ui.combat.cockpit import Cockpit
from ui.combat.errand import Errand
from ui.combat.table import Table
from ui.widgets import action, allow, button, column, label, named, row, tooltip

_LINES_SHOWN = 4


class HintCard(QFrame):
    """Sits above the orders. It goes as soon as the position that it is about does."""

    def __init__(self, table: Table, cockpit: Cockpit, window: QWidget) -> None:
        super().__init__(window)
        self._table, self._cockpit = table, cockpit
        self.hint: Hint | None = None
        self._about: object = None
        self._came_from: QWidget | None = None
        self.setProperty("role", "card")
        self.ask_action = action(window, "&Hint", self._ask, "F2")
        self.ask_button = button("Hint", self._ask, tip="Ask the admiral what to do, and why (F2)")
        self.heading, self.words = label(role="heading"), label()
        self.do_button = button("Do it", self._do, "primary", "Give these orders (Enter, or F2 again)")
        self.close_button = named(button("Close", self.dismiss, tip="Esc"), "Close the hint")
        buttons = row(self.heading, self.do_button, self.close_button)
        buttons.setStretch(0, 1)
        self.setLayout(column(buttons, self.words, margin=6, spacing=4))
        for key, act in (("Return", self._press), ("Enter", self._press), ("Esc", self.dismiss)):
            shortcut = QShortcut(QKeySequence(key), self, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)
            shortcut.activated.connect(act)
        self._errand = Errand(table)
        self.hide()
        table.changed.connect(self._refresh)

    def dismiss(self) -> None:
        self._errand.drop()
        self.hint = None
        if self.isAncestorOf(self.window().focusWidget() or self.window()) and self._came_from:
            self._came_from.setFocus()
        self.hide()
        # Nothing of one side's hint may linger for the next.
        self.words.clear()
        self.words.setToolTip("")

    def return_keys_to(self, widget: QWidget) -> None:
        self._came_from = widget

    def _refusal(self) -> str | None:
        table = self._table
        if isinstance(table.decision, RollDecision):
            return "There is nothing to choose: roll the dice."
        idle = "The battle is over." if table.battle.outcome else "No player is being asked."
        return table.closed_to_orders() or (None if table.decision else idle)

    def _refresh(self) -> None:
        for each in (self.ask_action, self.ask_button):
            allow(each, self._refusal())
        if self.hint and self._about != self._table.moment:
            self.dismiss()

    def _ask(self) -> None:
        table = self._table
        if self._refusal() or table.decision is None:
            return
        question, unit = self._cockpit.hint_question(table.decision)
        if self.hint and (self.hint.decision, self.hint.unit) == (question, unit) and self.do_button.isVisible():
            self._do()
        else:
            # The advice rests on what the side has armed and planned.
            table.in_private(question.side, partial(self._begin, question, unit))

    def _begin(self, question: Decision, unit: str | None) -> None:
        self.hint, self._about = Hint.of(self._table.battle, question, unit), self._table.moment
        self._show("The admiral is thinking…", [])
        self._think(self.hint)

    def _think(self, hint: Hint) -> None:
        self._errand.run(Thought(hint.think, hint.view, hint.decision, deep=True), partial(self._take, hint))

    def _take(self, hint: Hint, result: tuple[Advice, ...] | Failure) -> None:
        hint.take(result)
        self._announce(hint) if hint.done else self._think(hint)

    def _announce(self, hint: Hint) -> None:
        lines = [each.reason for each in hint.advice]
        if not lines:
            self._show("No hint", ["The admiral has no advice for this position."])
        elif self._cockpit.show_hint(hint.orders):
            self._show("Filled in: look it over", lines)
        else:
            self._show(f"Hint for {hint.decision.side}", lines, offer=True)
            # After the window has put the keyboard back from a handover.
            QTimer.singleShot(0, self, self.do_button.setFocus)

    def _show(self, heading: str, lines: list[str], offer: bool = False) -> None:
        lines = [f"{number}. {line}" for number, line in enumerate(lines, 1)] if lines[1:] else lines
        hidden = len(lines) - _LINES_SHOWN
        shown = (
            [*lines[: _LINES_SHOWN - 1], f"And {hidden + 1} more: point here to read them."] if hidden > 0 else lines
        )
        if lines and self._table.viewer is None:
            shown = [*shown, "Do it or close it before the others look."]
        self.heading.setText(heading)
        self.words.setText("\n".join(shown))
        self.words.setToolTip(tooltip("\n".join(lines)) if hidden > 0 else "")
        self.words.setVisible(bool(lines))
        self.do_button.setVisible(offer)
        self.do_button.setAccessibleDescription(" ".join(lines))
        self.show()

    def _press(self) -> None:
        (self.close_button if self.close_button.hasFocus() else self.do_button).click()

    def _do(self) -> None:
        if (hint := self.hint) and hint.done and hint.advice:
            self.dismiss()
            self._table.give_all(hint.orders, hint.decision.side)
