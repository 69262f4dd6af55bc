"""The battle's log."""

from collections.abc import Iterable

from PySide6.QtGui import QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from desktop.battle.records import Event
from ui.combat.table import Table
from ui.preferences import is_on
from ui.theme import theme

_COLOURS = {
    "heading": "accent",
    "detail": "muted",
    "move": "muted",
    "hit": "warning",
    "alert": "danger",
    "override": "override",
}


class LogView(QPlainTextEdit):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table = table
        self._may_run_on = False
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setAccessibleName("Battle log")
        self.setMinimumHeight(50)
        table.rewound.connect(self.rewrite)
        table.shown.connect(self._add)

    def rewrite(self) -> None:
        self.clear()
        self._may_run_on = False
        self._add(self._table.battle.events)
        self._scroll_to_end()

    def _scroll_to_end(self) -> None:
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.ensureCursorVisible()

    def _add(self, events: Iterable[Event]) -> None:
        bar, moves = self.verticalScrollBar(), is_on("log moves", False)
        following = bar.value() >= bar.maximum() - 2
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for event in filter(self._table.in_log, events):
            line = self._table.battle.describe(event)
            if line.brief and self._may_run_on:
                cursor.insertText(f" {line.brief}", _format(line.tone))
            elif line.tone != "move" or moves:
                self._may_run_on = bool(line.brief)
                if not cursor.atStart():
                    cursor.insertBlock(QTextBlockFormat())
                cursor.insertText(f"{event.time}  ", _format("detail"))
                cursor.insertText(line.text, _format(line.tone))
        cursor.endEditBlock()
        if following:
            self._scroll_to_end()


def _format(tone: str) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setForeground(theme().colour(_COLOURS.get(tone, "text")))
    style.setFontWeight(QFont.Weight.Bold if tone in ("heading", "override") else QFont.Weight.Normal)
    return style
