"""The pieces that the campaign's pages are made of."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPalette, QPen, QShowEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QBoxLayout,
    QFrame,
    QLabel,
    QPushButton,
    QScrollArea,
    QWidget,
)

from desktop.campaign.events import Event
from desktop.campaign.orders import Order
from desktop.campaign.state import Ship
from ui.campaign.council import Council
from ui.campaign.words import TONE_COLOURS, about_ship
from ui.render.counters import Outline, draw_base, draw_hull
from ui.render.sector import draw_home
from ui.render.text import font
from ui.theme import faded, theme
from ui.widgets import Item, allow, button, column, holder, label, literal, named, row, tooltip

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Page(QScrollArea):
    """Built afresh from the view at each change, keeping its place and the keyboard's. Out of sight it is empty."""

    def __init__(self, council: Council, name: str) -> None:
        super().__init__()
        self.council = council
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName(name)
        # What `build` wants on show.
        self.highlight: QWidget | None = None
        council.changed.connect(self.refresh)

    def build(self) -> list[Item]:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        place, focus = self.verticalScrollBar().value(), QApplication.focusWidget()
        focused = _identity(focus) if focus and self.isAncestorOf(focus) else None
        if focused is not None:
            self.setFocus()
        if old := self.takeWidget():
            # It may hold the button whose click is being handled.
            old.setParent(self)
            old.deleteLater()
        self.highlight = None
        if not self.isVisible():
            return
        self.setWidget(content := holder(layout := column(*self.build(), spacing=8)))
        layout.setContentsMargins(0, 8, 4, 4)
        self.verticalScrollBar().setValue(place)
        if self.highlight:
            self.ensureWidgetVisible(self.highlight, 0, 0)
        if focused and (again := next((w for w in content.findChildren(QWidget) if _identity(w) == focused), None)):
            again.setFocus()

    def order_button(self, text: str, order: Order, name: str = "", role: str = "", tip: str = "") -> QPushButton:
        made = button(literal(text), lambda: self.council.give(order), role, tip)
        allow(made, self.council.refusal(order))
        return named(made, name or text)

    def ship_row(self, ship: Ship, note: str = "") -> "ShipRow":
        view = self.council.view
        outline = view.depot.designs[ship.design].outline
        made = ShipRow(ship.name, about_ship(view, ship), outline, lambda: self.council.pick("ship", ship.id))
        made.side, made.damage = self.council.side(ship.faction), view.depot.damage(ship)
        made.note = note or ("repairing" if ship.work else "crippled" if view.depot.crippled(ship) else "")
        made.setAccessibleDescription(f"{made.about}, {made.damage}% damaged")
        return made

    def banner(self, faction: str, text: str, *after: Item) -> QBoxLayout:
        line = row(Emblem(self.council.side(faction)), label(text, "heading"), *after)
        line.setStretch(1, 1)
        return line


def _identity(widget: QWidget) -> str:
    return widget.accessibleName() or (widget.text() if isinstance(widget, QAbstractButton) else "")


def card(*items: Item, chosen: bool = False) -> QFrame:
    made = QFrame()
    made.setProperty("role", "card")
    if chosen:
        made.setStyleSheet(f'QFrame[role="card"] {{ border-color: {theme().colour("accent").name()}; }}')
    made.setLayout(column(*items, margin=9, spacing=5))
    return made


def beside(words: QWidget, *controls: Item) -> QBoxLayout:
    """Words that take what room the controls leave."""
    line = row(words, *controls)
    line.setStretch(0, 1)
    return line


def event_label(event: Event, text: str = "", tone: str = "") -> QLabel:
    made = label(text or event.text)
    palette = made.palette()
    palette.setColor(QPalette.ColorRole.WindowText, theme().colour(TONE_COLOURS.get(tone or event.tone, "text")))
    made.setPalette(palette)
    return made


class Emblem(QWidget):
    """A faction's shape and colour."""

    def __init__(self, side: int | None, size: int = 18) -> None:
        super().__init__()
        self.side = side
        self.setFixedSize(size, size)

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = theme().colour("override") if self.side is None else theme().side(self.side)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colour, 2))
            painter.setBrush(faded(colour, 0.35))
            draw_base(painter, middle := QRectF(self.rect()).center(), self.width() * 0.36, self.side or 0)
            if self.width() > 30:
                draw_home(painter, middle, self.width() * 0.19, colour, theme())


class ShipRow(QAbstractButton):
    """A hull, a name, a line about it, and a bar of the boxes that it has left."""

    def __init__(self, name: str, about: str, outline: Outline, on_click: Callable[[], object]) -> None:
        super().__init__()
        self.name, self.about, self._outline = name, about, outline
        self.side, self.note = 0, ""
        self.damage: int | None = None
        self.setAccessibleName(name)
        self.setToolTip(tooltip(f"{name}\n{about}"))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedHeight(36)
        self.clicked.connect(lambda: on_click())

    def sizeHint(self) -> QSize:
        return QSize(120, 36)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, right = theme(), self.width() - 4
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.underMouse() or self.hasFocus():
                painter.setPen(colours.colour("accent") if self.hasFocus() else Qt.PenStyle.NoPen)
                painter.setBrush(colours.colour("raised"))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            draw_hull(painter, QPointF(18, 18), 13, 0, self._outline, colours.side(self.side))
            if self.damage is not None:
                self._draw_bar(painter, QRectF(right - 58, 23, 58, 5), self.damage)
            for text, top, role in ((self.name, 2, "text"), (self.about, 18, "muted")):
                room = right - 38 - 64 * (self.damage is not None)
                painter.setFont(font(13 if role == "text" else 11, role == "text"))
                painter.setPen(colours.colour(role))
                shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
                painter.drawText(QRectF(38, top, room, 16), _LEFT, shown)

    def _draw_bar(self, painter: QPainter, bar: QRectF, damage: int) -> None:
        colour = theme().colour("accent" if damage < 15 else "warning" if damage < 45 else "danger")
        painter.fillRect(bar, theme().colour("border"))
        painter.fillRect(bar.adjusted(0, 0, -bar.width() * damage / 100, 0), colour)
        painter.setFont(font(11))
        painter.setPen(colour if damage else theme().colour("muted"))
        painter.drawText(bar.adjusted(-6, -19, 0, -6), _RIGHT, self.note or f"{100 - damage}%")
