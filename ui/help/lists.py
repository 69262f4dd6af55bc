"""The contents, and the list of what a search has found."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QTextDocument
from PySide6.QtWidgets import (
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from ui.help.manual import page, page_title, section, shelves
from ui.help.search import Hit
from ui.help.topics import Topic
from ui.theme import theme

Index = QModelIndex | QPersistentModelIndex
_PADDING = 6


class Contents(QTreeWidget):
    # The cursor came to a topic; it was clicked or entered.
    browsed = Signal(object)
    chosen = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setHeaderHidden(True)
        self.setIndentation(14)
        self.setAccessibleName("Contents")
        self.setStyleSheet("QTreeView::item { padding: 2px 0; }")
        self._items: dict[Topic, QTreeWidgetItem] = {}
        self._pages: dict[str, QTreeWidgetItem] = {}
        bold = self.font()
        bold.setBold(True)
        for title, names in shelves().items():
            shelf = QTreeWidgetItem(self, [title])
            shelf.setFont(0, bold)
            shelf.setExpanded(True)
            for name in names:
                self._pages[name] = item = _item(shelf, page_title(name), Topic(name))
                item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
        self.itemExpanded.connect(self._fill)
        self.currentItemChanged.connect(self._browse)
        self.itemClicked.connect(self._choose)
        self.itemActivated.connect(self._choose)

    def _browse(self, item: QTreeWidgetItem | None) -> None:
        if item and (address := item.data(0, Qt.ItemDataRole.UserRole)):
            self.browsed.emit(Topic.read(address))

    def _choose(self, item: QTreeWidgetItem) -> None:
        if item.parent():
            item.setExpanded(True)
            self.chosen.emit()

    def _fill(self, item: QTreeWidgetItem) -> None:
        """A page is read only once its sections are wanted."""
        name = item.data(0, Qt.ItemDataRole.UserRole)
        if name in self._pages and (sections := page(name))[0].topic not in self._items:
            above = [item]
            self._items[sections[0].topic] = item
            for each in sections[1:]:
                del above[max(1, each.level - 1) :]
                above.append(_item(above[-1], each.title, each.topic))
                self._items[each.topic] = above[-1]

    def follow(self, topic: Topic) -> None:
        self._fill(self._pages[topic.page])
        if not (found := section(topic)) or (item := self._items[found.topic]) is self.currentItem():
            return
        self.blockSignals(True)
        for each, other in self._items.items() if not self.hasFocus() else ():
            other.setExpanded(each.page == topic.page)
        self.setCurrentItem(item)
        self.blockSignals(False)
        self.scrollToItem(item)


def _item(parent: QTreeWidgetItem, title: str, topic: Topic) -> QTreeWidgetItem:
    item = QTreeWidgetItem(parent, [title])
    item.setData(0, Qt.ItemDataRole.UserRole, str(topic))
    return item


class Results(QListWidget):
    browsed = Signal(object)
    chosen = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.hits: Sequence[Hit] = ()
        self.setAccessibleName("Sections found")
        self.setItemDelegate(_Excerpts(self))
        self.setUniformItemSizes(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.currentRowChanged.connect(self._browse)
        self.itemClicked.connect(self.chosen)
        self.itemActivated.connect(self.chosen)

    def _browse(self, number: int) -> None:
        if number >= 0:
            self.browsed.emit(self.hits[number].topic)

    def list_hits(self, hits: Sequence[Hit]) -> None:
        self.blockSignals(True)
        self.clear()
        self.blockSignals(False)
        self.hits = hits
        self.addItems([f"{hit.title}. {hit.where}" for hit in hits])


class _Excerpts(QStyledItemDelegate):
    def __init__(self, results: Results) -> None:
        super().__init__(results)
        self._results = results

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 4 * self._results.fontMetrics().lineSpacing() + 2 * _PADDING + 2)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        hit, look, area = self._results.hits[index.row()], theme(), QRectF(option.rect)
        chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        text, muted, accent = (look.colour(role).name() for role in ("text", "muted", "accent"))
        line = self._results.fontMetrics().lineSpacing()
        excerpt = hit.excerpt.replace("<b>", f'<b style="color:{text}">')
        painter.save()
        if chosen:
            painter.fillRect(area, look.colour("raised"))
            painter.fillRect(QRectF(area.left(), area.top(), 3, area.height()), look.colour("accent"))
        painter.translate(area.left() + 10, area.top() + _PADDING)
        for html, lines in (
            (f'<nobr><b style="color:{text}">{escape(hit.title)}</b></nobr>', 1),
            (f'<nobr><span style="color:{accent}">{escape(hit.where)}</span></nobr>', 1),
            (f'<span style="color:{muted}">{excerpt}</span>', 2),
        ):
            words = QTextDocument()
            words.setDefaultFont(self._results.font())
            words.setDocumentMargin(0)
            words.setTextWidth(area.width() - 16)
            words.setHtml(html)
            words.drawContents(painter, QRectF(0, 0, area.width() - 16, lines * line + 1))
            painter.translate(0, line)
        painter.restore()
