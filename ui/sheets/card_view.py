"""The sheet of a craft, a power ship or a character on screen."""

from math import ceil

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from desktop.play.papers.card import COLUMN, GUTTER, Card, card_sheet
from desktop.play.papers.craft_marks import Inks
from desktop.play.papers.marks import Block
from ui.printing.ink import paint
from ui.theme import Theme, theme

_MARGIN = 6
_WIDEST_COLUMN, _MOST_ZOOM = 380, 1.45


def screen_inks(look: Theme, side: int) -> Inks:
    def tint(colour: QColor, share: float) -> str:
        ground = look.colour("panel")
        pairs = zip(colour.getRgbF()[:3], ground.getRgbF()[:3], strict=True)  # type: ignore[index]
        return QColor.fromRgbF(*(share * over + (1 - share) * under for over, under in pairs)).name()

    roles = {"rule": "border", "ground": "panel", "panel": "raised", "ion": "override"}
    roles |= {role: role for role in ("text", "muted", "accent", "danger", "warning")}
    return Inks(
        **{ink: look.colour(role).name() for ink, role in roles.items()},
        arc=tint(look.colour("accent"), 0.22),
        side=look.side(side).name(),
        hull=tint(look.side(side), 0.3),
    )


class _Page(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.block = Block(0, 0, [])

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme().colour("panel"))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint(painter, [self.block.at((self.width() - self.block.width) / 2, _MARGIN)])


class CardView(QScrollArea):
    """One column in a dock and two where there is room. It scrolls if it must."""

    def __init__(self, parent: QWidget | None = None, headed: bool = True) -> None:
        super().__init__(parent)
        self.card: Card | None = None
        self._side, self._headed = 0, headed
        self.page = _Page(self)
        self.setWidget(self.page)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumSize(220, 160)
        self.setAccessibleName("Record sheet")

    def sizeHint(self) -> QSize:
        return QSize(320, 480)

    def show_card(self, card: Card | None, side: int = 0) -> None:
        self.card, self._side = card, side
        self.setAccessibleDescription(card.summary() if card else "")
        self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._lay_out()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.StyleChange) and getattr(self, "card", None):
            self._lay_out()

    def _lay_out(self) -> None:
        # Measured without asking the viewport, whose width depends on the answer.
        room, height = self.width() - 2 * _MARGIN, self.height() - 2 * _MARGIN
        block = self._drawn(room, height)
        if block.height > height:
            block = self._drawn(room - self.verticalScrollBar().sizeHint().width(), height)
        self.page.block = block
        self.page.setMinimumHeight(ceil(block.height) + 2 * _MARGIN - 1)
        self.page.update()

    def _drawn(self, room: float, height: float) -> Block:
        if self.card is None:
            return Block(0, 0, [])
        inks, two = screen_inks(theme(), self._side), 2 * COLUMN + GUTTER
        least, most = (two, 2 * _WIDEST_COLUMN + GUTTER) if room >= 0.9 * two else (COLUMN, 1.2 * _WIDEST_COLUMN)
        # Enlarged only as far as it still fits without scrolling.
        zoom = min(room / least, _MOST_ZOOM, max(1, height / card_sheet(self.card, least, inks, self._headed).height))
        return card_sheet(self.card, max(least, min(most, room / zoom)), inks, self._headed).scaled(zoom)
