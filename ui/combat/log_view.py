"""The battle's log. Each line links to its rule."""

from collections import Counter
from collections.abc import Iterable

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import (
    QFocusEvent,
    QFont,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QResizeEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QToolTip

from desktop.battle.records import Event, Tally
from ui.combat.table import Table
from ui.help import show_topic
from ui.help.topics import Topic
from ui.preferences import is_on
from ui.theme import theme
from ui.widgets import tooltip

_COLOURS = {
    "heading": "accent",
    "detail": "muted",
    "move": "muted",
    "hit": "warning",
    "alert": "danger",
    "override": "override",
}
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_STEPS: dict[int, QTextCursor.MoveOperation] = {
    Qt.Key.Key_Up: QTextCursor.MoveOperation.PreviousBlock,
    Qt.Key.Key_Down: QTextCursor.MoveOperation.NextBlock,
}


class LogView(QPlainTextEdit):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table = table
        self._run: list[Tally] = []
        # The event that each line starts with.
        self._events: list[Event] = []
        self.setReadOnly(True)
        self.setTextInteractionFlags(self.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard)
        self.setTabChangesFocus(True)
        self.viewport().setMouseTracking(True)
        self.setAccessibleDescription("Up and Down choose a line, and Enter opens its rule.")
        self.cursorPositionChanged.connect(self._light_the_line)
        self.setUndoRedoEnabled(False)
        self.setAccessibleName("Battle log")
        self.setMinimumHeight(50)
        table.rewound.connect(self.rewrite)
        table.shown.connect(self._add)

    def rewrite(self) -> None:
        self.clear()
        self._run, self._events = [], []
        self._add(self._table.battle.events)
        self._scroll_to_end()

    def topic_at(self, pointer: QPoint | None) -> Topic | None:
        """The rule of the line at a point of the screen, or else of the keyboard's line."""
        from ui.help.citations import event_topic

        at = self.textCursor() if pointer is None else self.cursorForPosition(self.viewport().mapFromGlobal(pointer))
        return event_topic(self._table.battle.setup, self._events[at.blockNumber()]) if self._events else None

    def _open_rule(self, pointer: QPoint | None) -> None:
        if topic := self.topic_at(pointer):
            show_topic(self, str(topic))

    def _light_the_line(self) -> None:
        line = QTextEdit.ExtraSelection()
        line.cursor = QTextCursor(self.textCursor().block())
        line.cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        line.format.setBackground(theme().colour("raised"))
        line.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        self.setExtraSelections([line] if self.hasFocus() else [])

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._light_the_line()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._light_the_line()

    def event(self, event: QEvent) -> bool:
        # Some rule sets have these keys for the whole window.
        if event.type() == QEvent.Type.ShortcutOverride and _is_ours(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not _is_ours(event):
            super().keyPressEvent(event)
        elif event.key() in _ENTER:
            self._open_rule(None)
        else:
            self.moveCursor(_STEPS[event.key()])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        on_link = self.anchorAt(event.position().toPoint())
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if on_link else Qt.CursorShape.IBeamCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        clicked = event.button() == Qt.MouseButton.LeftButton and not self.textCursor().hasSelection()
        if clicked and self.anchorAt(event.position().toPoint()):
            self._open_rule(event.globalPosition().toPoint())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._open_rule(event.globalPosition().toPoint())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            from ui.help.manual import trail

            if topic := self.topic_at(event.globalPos()):
                words = f"{trail(topic)}\nClick the time, double-click, or press F1."
                QToolTip.showText(event.globalPos(), tooltip(words), self)
            return True
        return super().viewportEvent(event)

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
        cursor, link = QTextCursor(self.document()), _format("detail")
        link.setAnchor(True)
        link.setAnchorHref("rule")
        link.setFontUnderline(True)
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
                self._events.append(event)
                if not cursor.atStart():
                    cursor.insertBlock(QTextBlockFormat())
            cursor.insertText(str(event.time), link)
            cursor.insertText("  ", _format("detail"))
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


def _is_ours(event: QEvent) -> bool:
    if not isinstance(event, QKeyEvent) or event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
        return False
    return event.key() in (*_ENTER, *_STEPS)


def _format(tone: str) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setForeground(theme().colour(_COLOURS.get(tone, "text")))
    style.setFontWeight(QFont.Weight.Bold if tone in ("heading", "override") else QFont.Weight.Normal)
    return style
