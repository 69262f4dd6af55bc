"""The text of stat blocks, with numbered lines, marked to show what was read."""

import re
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QMimeData, QRectF, Qt, Signal
from PySide6.QtGui import (
    QFontDatabase,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QSyntaxHighlighter,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from desktop.exchange.stat_blocks import Line, Reading
from ui.theme import theme

# All that the reader takes for the end of a line, so that its numbers are the editor's.
_LINE_END = re.compile("\r{1,2}\n|[\r\x0b\x0c\u2028\u2029]")
PROBLEM, WARNING = ("✕", "danger"), ("⚠", "warning")


def spans(line: Line) -> Iterator[tuple[int, int]]:
    """Where each value that was read stands in its line, as far as it can be found under the markup."""
    start = 0
    for use in line.uses:
        pattern = re.compile(r"\W{0,4}".join(map(re.escape, use.text.split())), re.IGNORECASE)
        if use.text and (found := pattern.search(line.text, start) or pattern.search(line.text)):
            start = found.end()
            yield found.span()


class _Highlighter(QSyntaxHighlighter):
    def __init__(self, text: "StatBlockText") -> None:
        super().__init__(text.document())
        self._text = text

    def highlightBlock(self, text: str) -> None:
        def mark(start: int, end: int, look: QTextCharFormat) -> None:
            # Qt counts in UTF-16.
            first, last = (len(line.text[:at].encode("utf-16-le", "surrogatepass")) // 2 for at in (start, end))
            self.setFormat(first, last - first, look)

        lines, number = self._text.lines, self.currentBlock().blockNumber()
        if number >= len(lines) or (line := lines[number]).text != text.replace("\xa0", " "):
            return
        ignored, read = QTextCharFormat(), QTextCharFormat()
        ignored.setForeground(theme().colour("muted"))
        ignored.setFontItalic(True)
        flag = self._text.flags.get(line.number)
        read.setBackground(theme().colour(flag[1] if flag else "accent", 0.28))
        for piece in line.ignored if line.uses else [line.text]:
            if (at := line.text.find(piece)) >= 0:
                mark(at, at + len(piece), ignored)
        for start, end in list(spans(line)) or [(0, len(text))] * bool(line.uses or flag):
            mark(start, end, read)


class _Gutter(QWidget):
    def __init__(self, text: "StatBlockText") -> None:
        super().__init__(text)
        self._text = text

    def paintEvent(self, event: QPaintEvent) -> None:
        text, colours = self._text, theme()
        block = text.firstVisibleBlock()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colours.colour("raised"))
            while block.isValid():
                top = text.blockBoundingGeometry(block).translated(text.contentOffset()).top()
                if top > self.height():
                    break
                number, area = block.blockNumber() + 1, QRectF(3, top, self.width() - 7, self.fontMetrics().height())
                sign, colour = text.flags.get(number, ("", "muted"))
                painter.setPen(colours.colour(colour))
                painter.drawText(area, Qt.AlignmentFlag.AlignLeft, sign)
                painter.drawText(area, Qt.AlignmentFlag.AlignRight, str(number))
                block = block.next()


class StatBlockText(QPlainTextEdit):
    file_dropped = Signal(Path)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tabChangesFocus=True)
        self.lines: tuple[Line, ...] = ()
        # The sign and colour of each line that has a message.
        self.flags: dict[int, tuple[str, str]] = {}
        self.setAccessibleName("Stat blocks")
        self.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self._highlighter, self._gutter = _Highlighter(self), _Gutter(self)
        self.updateRequest.connect(self._repaint_gutter)
        self.blockCountChanged.connect(self._fit_gutter)

    def replace_all(self, text: str) -> None:
        """As one step that can be undone."""
        self.selectAll()
        self.insertPlainText(_LINE_END.sub("\n", text))
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def show_reading(self, reading: Reading | None) -> None:
        self.lines, self.flags = reading.lines if reading else (), {}
        if reading:
            self.flags = {m.line: WARNING for m in reading.warnings} | {m.line: PROBLEM for m in reading.problems}
        self._highlighter.rehighlight()
        self._gutter.update()

    def go_to(self, line: int) -> None:
        cursor = QTextCursor(self.document().findBlockByNumber(min(line, self.blockCount()) - 1))
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)
        self.centerCursor()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or source.hasUrls()

    def insertFromMimeData(self, source: QMimeData) -> None:
        if files := [url.toLocalFile() for url in source.urls() if url.isLocalFile()]:
            self.file_dropped.emit(Path(files[0]))
        else:
            self.insertPlainText(_LINE_END.sub("\n", source.text()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # With Shift, Qt would break the line without starting a block.
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.insertPlainText("\n")
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_gutter()

    def _repaint_gutter(self) -> None:
        self._gutter.update()

    def _fit_gutter(self) -> None:
        width, inside = self.fontMetrics().horizontalAdvance(f"WW {max(10, self.blockCount())}"), self.contentsRect()
        if width != self.viewportMargins().left():
            self.setViewportMargins(width, 0, 0, 0)
        self._gutter.setGeometry(inside.left(), inside.top(), width, inside.height())
