"""The battle's log."""

from collections import Counter
from collections.abc import Iterable

from PySide6.QtGui import QFont, QResizeEvent, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from desktop.battle.records import Event, Tally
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
        self._run: list[Tally] = []
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setAccessibleName("Battle log")
        self.setMinimumHeight(50)
        table.rewound.connect(self.rewrite)
        table.shown.connect(self._add)

    def rewrite(self) -> None:
        self.clear()
        self._run = []
        self._add(self._table.battle.events)
        self._scroll_to_end()

    def resizeEvent(self, event: QResizeEvent) -> None:
        following = self._at_the_end()
        super().resizeEvent(event)
        if following:
            self._scroll_to_end()

    def _at_the_end(self) -> bool:
        bar = self.verticalScrollBar()
        return bar.value() >= bar.maximum() - 2

    def _scroll_to_end(self) -> None:
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.ensureCursorVisible()

    def _add(self, events: Iterable[Event]) -> None:
        following, moves = self._at_the_end(), is_on("log moves", False)
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for event in filter(self._table.in_log, events):
            line = self._table.battle.describe(event)
            if line.tone == "move" and not moves:
                continue
            if line.tally and self._run and self._run[0].heading == line.tally.heading:
                cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
            else:
                self._run = []
                if not cursor.atStart():
                    cursor.insertBlock(QTextBlockFormat())
            cursor.insertText(f"{event.time}  ", _format("detail"))
            if line.tally:
                self._run.append(line.tally)
                counts = Counter(each.item for each in self._run).most_common()
                items = ", ".join(f"{count} {item}" if count > 1 else item for item, count in counts)
                cursor.insertText(f"{line.tally.heading} {items}. ", _format("plain"))
                rolls = ", ".join(each.roll.replace(" = ", "=") for each in self._run)
                cursor.insertText(f"Damage chart rolls: {rolls}.", _format("detail"))
            else:
                cursor.insertText(line.text, _format(line.tone))
        cursor.endEditBlock()
        if following:
            self._scroll_to_end()


def _format(tone: str) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setForeground(theme().colour(_COLOURS.get(tone, "text")))
    style.setFontWeight(QFont.Weight.Bold if tone in ("heading", "override") else QFont.Weight.Normal)
    return style
