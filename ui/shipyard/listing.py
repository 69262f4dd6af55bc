"""The list of designs, which fetches a page of summaries at a time."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from desktop.database.design_search import Query, Summary
from desktop.database.designs import Designs
from desktop.errors import Refusal
from ui.render.counters import Outline, draw_hull
from ui.theme import theme
from ui.widgets import tooltip

Index = QModelIndex | QPersistentModelIndex
Align = Qt.AlignmentFlag
_TOP = QModelIndex()


class DesignList(QAbstractListModel):
    fetched = Signal()

    def __init__(self, designs: Designs) -> None:
        super().__init__()
        self._designs, self._query, self._next = designs, Query(), 0
        self.rows: list[Summary] = []
        self.more = False
        self.problem = ""

    def find(self, query: Query, including: Sequence[str] = ()) -> None:
        """Those to be included that are not on the first page go above it."""
        self.beginResetModel()
        self._query, self._next, self.rows = query, 0, []
        page = self._next_page()
        if elsewhere := set(including) - {each.id for each in page}:
            page[:0] = self._designs.summaries(elsewhere)
        self.rows = page
        self.endResetModel()
        self.fetched.emit()

    def canFetchMore(self, parent: Index) -> bool:
        return self.more and not parent.isValid()

    def fetchMore(self, parent: Index) -> None:
        listed = {each.id for each in self.rows}
        if page := [each for each in self._next_page() if each.id not in listed]:
            self.beginInsertRows(_TOP, len(self.rows), len(self.rows) + len(page) - 1)
            self.rows += page
            self.endInsertRows()
        elif self.more:
            self.fetchMore(parent)
        self.fetched.emit()

    def _next_page(self) -> list[Summary]:
        try:
            (page, self.more), self.problem = self._designs.page(self._query, self._next), ""
        except Refusal as failure:
            page, self.more, self.problem = [], False, str(failure)
        self._next += len(page)
        return page

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        design = self.rows[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return design.name
        if role == Qt.ItemDataRole.AccessibleDescriptionRole:
            return f"{_about(design)}, {design.points} points"
        return tooltip(f"{design.name}\nid: {design.id}") if role == Qt.ItemDataRole.ToolTipRole else None


_RULES = {"craft": "D6", "power": "power", "character": "boarding"}


def _about(design: Summary) -> str:
    return " · ".join(filter(None, dict.fromkeys((design.fleet, design.role or design.kind, _RULES.get(design.kind)))))


class DesignRows(QStyledItemDelegate):
    """A counter, two lines of words, and the points."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(200, 2 * option.fontMetrics.height() + 12)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, area, colours = index.model(), QRectF(option.rect), theme()
        assert isinstance(model, DesignList)
        design, half = model.rows[index.row()], area.height() / 2
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(area, colours.colour("selection"))
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.fillRect(QRectF(area.topLeft(), area.bottomLeft() + QPointF(3, 0)), colours.colour("accent"))
        centre = area.topLeft() + QPointF(half + 4, half)
        draw_hull(painter, centre, half - 5, 0, design.outline, colours.side(0 if design.stock else 1))
        line = QRectF(area.left() + 2 * half + 10, area.top() + 5, area.width() - 2 * half - 18, half - 5)
        for left, right, role in (
            (design.name.strip() or design.id, f"{design.points}", "text"),
            (_about(design), "stock" if design.stock else "yours", "muted"),
        ):
            font = QFont(option.font)
            font.setBold(role == "text")
            metrics = QFontMetrics(font)
            room = int(line.width()) - metrics.horizontalAdvance(right) - 10
            painter.setFont(font)
            painter.setPen(colours.colour(role))
            shortened = metrics.elidedText(" ".join(left.split()), Qt.TextElideMode.ElideRight, room)
            painter.drawText(line, Align.AlignLeft | Align.AlignVCenter, shortened)
            painter.drawText(line, Align.AlignRight | Align.AlignVCenter, right)
            line.translate(0, line.height())
        painter.restore()


def hull_icon(outline: Outline, colour: QColor) -> QIcon:
    picture = QPixmap(96, 96)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_hull(painter, QPointF(48, 48), 46, 0, outline, colour)
    return QIcon(picture)
