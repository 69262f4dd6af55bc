"""A designer who works the real editor with the mouse."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QPushButton, QScrollArea

from tests.support import spot
from tests.ui.player import Key, Modifier

LEFT = Qt.MouseButton.LeftButton


class Designer:
    def __init__(self, player):
        self.player, self.qtbot = player, player.qtbot

    @property
    def editor(self):
        return self.player.window.editor

    @property
    def document(self):
        return self.editor.document

    @property
    def scenario(self):
        return self.document.scenario

    def push(self, text, parent=None):
        """A button, or an item of a button's menu."""
        buttons = (parent or self.player.window).findChildren(QAbstractButton)
        for menu in (each.menu() for each in buttons if isinstance(each, QPushButton) and each.menu()):
            if item := next((each for each in menu.actions() if each.text().replace("&", "") == text), None):
                item.trigger()
                self.player.settle()
                return
        self.player.click(next(each for each in buttons if each.text() == text and each.isVisible()))

    def pixel(self, where):
        """A hex's name, or a point of a free map."""
        canvas = self.editor.canvas
        return canvas.pixel_of(spot(where)) if isinstance(where, str) else canvas.camera.to_screen(QPointF(*where))

    def drag_on(self, widget, *pixels, modifier=Modifier.NoModifier):
        self.qtbot.mousePress(widget, LEFT, modifier, pixels[0].toPoint())
        for pixel in pixels[1:]:
            self.qtbot.mouseMove(widget, pixel.toPoint())
        self.qtbot.mouseRelease(widget, LEFT, modifier, pixels[-1].toPoint())
        self.player.settle()

    def use(self, tool, *places, modifier=Modifier.NoModifier):
        """Take a tool from the bar; then click one place, or drag through several."""
        self.push(tool, self.editor.toolbox)
        if places:
            self.drag_on(self.editor.canvas, *map(self.pixel, places), modifier=modifier)

    def pick(self, box, text):
        box.showPopup()
        view = box.view()
        index = view.model().index(box.findText(text), 0)
        assert index.isValid(), text
        view.setCurrentIndex(index)
        self.qtbot.keyClick(view, Key.Key_Return)
        self.player.settle()

    def page(self, title):
        bar = self.editor.tabs.tabBar()
        index = [bar.tabText(n) for n in range(bar.count())].index(title)
        self.player.click(bar, bar.tabRect(index).center().toPointF())
        return self.editor.tabs.currentWidget().widget().layout().itemAt(0).widget()

    def fill_in(self, title, **values):
        panel = self.page(title)
        for name, value in values.items():
            control = panel.controls[name.replace("_", " ")]
            assert control.isVisible(), name
            self.editor.tabs.findChild(QScrollArea).ensureWidgetVisible(control)
            if isinstance(control, QComboBox):
                self.pick(control, value)
            else:
                control.setFocus()
                control.selectAll()
                self.qtbot.keyClicks(control, str(value))
                self.qtbot.keyClick(control, Key.Key_Return)
        self.player.settle()
        return panel

    def drop_ship(self, search, side, where):
        """The offscreen platform has no drag loop, so the list's data is carried to the map by hand."""
        ships, canvas = self.editor.ships, self.editor.canvas
        self.pick(ships.side, side)
        ships.search.clear()
        self.qtbot.keyClicks(ships.search, search)
        data = ships.list.mimeData([ships.list.item(0)])
        dragged = Qt.DropAction.CopyAction, data, LEFT, Modifier.NoModifier
        QApplication.sendEvent(canvas, QDragEnterEvent(QPointF(1, 1), *dragged))
        QApplication.sendEvent(canvas, QDropEvent(self.pixel(where), *dragged))
        self.player.settle()

    def tick_level(self, level, column):
        tree = self.editor.levels.tree
        index = tree.indexFromItem(self.editor.levels.rows[level], column)
        tree.scrollTo(index)
        self.player.click(
            tree.viewport(), QPointF(tree.visualRect(index).left() + 9, tree.visualRect(index).center().y())
        )

    def keys(self, *keys, modifier=Modifier.NoModifier):
        self.editor.canvas.setFocus()
        self.player.press(*keys, modifier=modifier)

    def undo(self):
        self.keys("z", modifier=Modifier.ControlModifier)
