"""The page on show."""

from PySide6.QtCore import QPoint, QRegularExpression, QSignalBlocker, Qt, QUrl, Signal
from PySide6.QtGui import QImage, QResizeEvent, QTextCursor, QTextDocument
from PySide6.QtWidgets import QFrame, QTextBrowser, QTextEdit, QWidget

from resources import MANUAL
from ui.help.live import Live
from ui.help.manual import page, section
from ui.help.topics import Topic
from ui.help.typeset import MARK, Typesetter, style_sheet
from ui.theme import theme

_MARGIN, _MOST_HIGHLIGHTS = 16, 600
# Lines longer than this many pixels are hard to follow.
_WIDEST = 820


class Reader(QTextBrowser):
    linked = Signal(object)
    # The section that has been scrolled to.
    reached = Signal(object)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._set: object = None
        self._page, self._set_for = "", 0
        self._pictures: set[str] = set()
        self.setOpenLinks(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAccessibleName("Page of the manual")
        # Always on, or the page would be laid out twice.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() + 1)
        self.setFont(font)
        self.anchorClicked.connect(self._follow)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.horizontalScrollBar().rangeChanged.connect(self._offer_sideways)

    def _offer_sideways(self, _: int, most: int) -> None:
        """Qt's rounding makes tables a pixel or two too wide, which is only margin."""
        policy = Qt.ScrollBarPolicy
        self.setHorizontalScrollBarPolicy(policy.ScrollBarAsNeeded if most > _MARGIN else policy.ScrollBarAlwaysOff)

    def _scrolled(self) -> None:
        if not self.signalsBlocked():
            block = self.cursorForPosition(QPoint(_MARGIN, self.viewport().height() // 6)).block()
            while block.isValid() and not block.blockFormat().headingLevel():
                block = block.previous()
            if found := next((each for each in page(self._page) if each.title == block.text()), None):
                self.reached.emit(found.topic)

    @property
    def _line_width(self) -> int:
        return min(_WIDEST, self.viewport().width() - _MARGIN) - _MARGIN

    @property
    def _room(self) -> int:
        """In letters, and in steps, so that a small change of size does not set the page again."""
        return self._line_width // self.fontMetrics().horizontalAdvance("0") // 4 * 4

    @property
    def is_ill_fitting(self) -> bool:
        return self.isVisible() and self._room != self._set_for

    @property
    def place(self) -> float:
        """How far down the page the view is."""
        return self.verticalScrollBar().value() / self.document().size().height()

    def return_to(self, place: float) -> None:
        self.verticalScrollBar().setValue(round(place * self.document().size().height()))

    def _follow(self, link: QUrl) -> None:
        if topic := Topic.of_link(bytes(link.toEncoded().data()).decode()):
            self.linked.emit(topic)

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """Only the manual's own pictures."""
        address = QUrl(name).toString()
        if (path := MANUAL / address) not in MANUAL.glob("images/*"):
            return QImage()
        self._pictures.add(address)
        ratio = self.devicePixelRatioF()
        width = round(self._line_width * ratio)
        picture = QImage(str(path)).scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
        picture.setDevicePixelRatio(ratio)
        return picture

    def turn_to(self, topic: Topic, live: Live) -> None:
        with QSignalBlocker(self):
            self._turn_to(topic, live)

    def _turn_to(self, topic: Topic, live: Live) -> None:
        wanted = topic if topic.mark else topic.page, live, theme().name, self._room
        if wanted != self._set:
            self._set, self._pictures = wanted, set()
            self._page, self._set_for = topic.page, self._room
            self.setExtraSelections([])
            self.document().setDefaultStyleSheet(style_sheet(theme()))
            self.document().setIndentWidth(24)
            self.setHtml(Typesetter(topic, live, self._room).html())
            self._leave_room()
        bar = self.verticalScrollBar()
        self.scrollToAnchor(found.anchor) if (found := section(topic)) and found.level > 1 else bar.setValue(0)
        heading = bar.value()
        if topic.mark:
            self.scrollToAnchor(MARK)
            # The heading stays in view if there is room for both.
            room = self.viewport().height()
            bar.setValue(heading if bar.value() - heading < room * 0.6 else bar.value() - room // 4)
        bar.setValue(bar.value() - 8)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab goes to the first link in view, where Qt would start from the top of the page."""
        on_a_link = self.textCursor().hasSelection() and self.rect().intersects(self.cursorRect())
        if forward and self.verticalScrollBar().value() and not on_a_link:
            start = self.cursorForPosition(QPoint(_MARGIN, 12))
            start.movePosition(QTextCursor.MoveOperation.PreviousCharacter, QTextCursor.MoveMode.KeepAnchor)
            self.setTextCursor(start)
        return super().focusNextPrevChild(forward)

    def highlight(self, pattern: str) -> None:
        options = QRegularExpression.PatternOption
        words = QRegularExpression(pattern, options.CaseInsensitiveOption | options.UseUnicodePropertiesOption)
        # From the top of the view on, and then round, as the words there matter most.
        found: list[QTextEdit.ExtraSelection] = []
        top = self.cursorForPosition(QPoint(0, 0)).block().position()
        for start, end in ((top, self.document().characterCount()), (0, top)) if pattern else ():
            cursor = self.document().find(words, start)
            while not cursor.isNull() and cursor.position() <= end and len(found) < _MOST_HIGHLIGHTS:
                found.append(_highlighted(cursor))
                cursor = self.document().find(words, cursor)
        self.setExtraSelections(found)

    def _leave_room(self) -> None:
        """Below the last section, so that its heading can come to the top."""
        frame = self.document().rootFrame()
        margins = frame.frameFormat()
        margins.setMargin(_MARGIN)
        margins.setRightMargin(max(_MARGIN, self.viewport().width() - _WIDEST))
        margins.setBottomMargin(max(_MARGIN, self.viewport().height() - 120))
        frame.setFrameFormat(margins)

    def resizeEvent(self, event: QResizeEvent) -> None:
        bar = self.verticalScrollBar()
        top = self.cursorForPosition(QPoint(_MARGIN, 0))
        offset, scrolled = self.cursorRect(top).top(), bar.value()
        super().resizeEvent(event)
        picture = QTextDocument.ResourceType.ImageResource
        for name in list(self._pictures):
            self.document().addResource(picture, QUrl(name), self.loadResource(picture.value, name))
        self._leave_room()
        if scrolled:
            self.document().documentLayout().documentSize()
            bar.setValue(bar.value() + self.cursorRect(top).top() - offset)


def _highlighted(cursor: QTextCursor) -> QTextEdit.ExtraSelection:
    selection = QTextEdit.ExtraSelection()
    selection.cursor = cursor
    selection.format.setBackground(theme().box("power"))
    selection.format.setForeground(theme().colour("text"))
    return selection
