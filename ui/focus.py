"""The ring round whatever has the keyboard, and ways to move it."""

from collections.abc import Iterable, Sequence
from functools import cmp_to_key
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QRect, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPen, QRegion
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QMenu,
    QMenuBar,
    QPushButton,
    QScrollArea,
    QWidget,
)

from ui.theme import theme

T = TypeVar("T")
ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_WIDTH, _CORNER = 2, 4
_DIRECT = Qt.FindChildOption.FindDirectChildrenOnly


class FocusRing(QWidget):
    """Just inside the widget's edge, where nothing clips it. Qt's own marks are faint, and a map has none."""

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self._role = "text" if isinstance(owner, QAbstractButton) else "accent"
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._fit(owner.rect())
        owner.installEventFilter(self)
        self.show()

    def _fit(self, area: QRect) -> None:
        self.setGeometry(area)
        self.setMask(QRegion(area).subtracted(QRegion(area.adjusted(_CORNER, _CORNER, -_CORNER, -_CORNER))))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self._fit(watched.rect())
        elif isinstance(event, QKeyEvent) and _is_enter(event) and (ringed := ringed_button()) and ringed is watched:
            # Qt has only Space press a button.
            ringed.click()
            return True
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme().colour(self._role), _WIDTH))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), _CORNER, _CORNER)


def _is_enter(event: QKeyEvent) -> bool:
    pressed = event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat()
    return pressed and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def ring_the_focus() -> None:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    if not application.property("ringed"):
        application.setProperty("ringed", True)
        application.focusChanged.connect(_move_ring)


def _move_ring(old: QWidget | None, new: QWidget | None) -> None:
    for ring in old.findChildren(FocusRing, options=_DIRECT) if isinstance(old, QWidget) else ():
        ring.hide()
        ring.deleteLater()
    # A page that only holds the keyboard until a control takes it has no policy.
    is_control = new and new.focusPolicy() != Qt.FocusPolicy.NoFocus
    if new and is_control and not new.isWindow() and not isinstance(new, QMenu | QMenuBar):
        # A button that was clicked has the keyboard too, but nobody would expect Enter to press it again.
        new.setProperty("clicked last", bool(QApplication.mouseButtons()))
        FocusRing(new)


def ringed_button() -> QPushButton | None:
    """The button that the keys have brought the ring to."""
    ringed = QApplication.focusWidget()
    return ringed if isinstance(ringed, QPushButton) and not ringed.property("clicked last") else None


def was_dropped(old: QWidget) -> bool:
    """Whether it lost the keyboard by being hidden or disabled. With a cell's editor it is the other way about."""
    viewport = old.parentWidget()
    editor = viewport is not None and isinstance(viewport.parentWidget(), QAbstractItemView)
    return not (editor or (old.isVisible() and old.isEnabled()))


def tab_stops(panel: QWidget) -> list[QWidget]:
    """What Tab can reach in a panel, in reading order. Qt's own order is that in which they were put together."""
    if not (panel.isVisible() and panel.isEnabled()):
        return []
    stops = [panel] if panel.focusPolicy() & Qt.FocusPolicy.TabFocus and not panel.focusProxy() else []
    parts = (each for each in panel.findChildren(QWidget, options=_DIRECT) if each.isVisible() and not each.isWindow())
    return stops + [stop for part in sorted(parts, key=cmp_to_key(_reading_order)) for stop in tab_stops(part)]


def _reading_order(one: QWidget, other: QWidget) -> int:
    a, b = one.geometry(), other.geometry()
    return a.y() - b.y() if a.bottom() < b.y() or b.bottom() < a.y() else a.x() - b.x()


def enter(panel: QWidget) -> bool:
    """Give the keyboard to a panel, or to the first of its controls that can take it."""
    wanted = panel
    while proxy := wanted.focusProxy():
        wanted = proxy
    stops = tab_stops(panel)
    if wanted is not panel and wanted.isVisible() and wanted.isEnabled():
        stops.insert(0, wanted)
    if stops:
        give_keys(stops[0])
    return bool(stops)


def give_keys(widget: QWidget) -> None:
    """And scroll to it."""
    widget.setFocus(Qt.FocusReason.TabFocusReason)
    above = widget.parentWidget()
    while above and not isinstance(above, QScrollArea):
        above = above.parentWidget()
    if isinstance(above, QScrollArea):
        above.ensureWidgetVisible(widget, 0, 8)


def nearest(start: QWidget, others: Iterable[QWidget], way: tuple[int, int]) -> QWidget:
    """The one on show that lies next in an arrow's direction, or else the start itself."""
    origin, costs = start.mapToGlobal(start.rect().center()), {}
    for other in filter(QWidget.isVisible, others):
        gap = other.mapToGlobal(other.rect().center()) - origin
        along, aside = gap.x() * way[0] + gap.y() * way[1], abs(gap.x() * way[1] + gap.y() * way[0])
        if along > (start.width() if way[0] else start.height()) / 2:
            costs[other] = along + 3 * aside
    return min(costs, key=costs.__getitem__, default=start)


def after(current: object, ring: Sequence[T], step: int = 1) -> T:
    """The next or the last before, round and round. The first, if `current` is none of them."""
    return ring[(ring.index(current) + step) % len(ring)] if current in ring else ring[0]
