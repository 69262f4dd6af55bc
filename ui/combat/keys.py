"""Telling the player the keys: a line under the map for the panel at hand, and a list of them all."""

from collections.abc import Mapping
from html import escape

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QSizePolicy, QTextBrowser, QWidget

from ui.render.text import font
from ui.theme import theme
from ui.widgets import button, column, named, row

LIST_KEY = "Ctrl+/"
EVERYWHERE = {
    "F6, Shift+F6": "next panel, the one before",
    "Tab, Shift+Tab": "next control, the one before",
    "Esc": "back to the map or the orders; skip an animation",
    "Space, Enter": "press the ringed button",
    "Alt+B, Alt+G, Alt+V": "Battle, Game master and View menus",
    "F1, F2": "the rules for the thing at hand; a hint",
    "Ctrl+Z": "undo",
    "Ctrl+B": "briefing and goals",
    "Ctrl+T": "timeline",
    "Ctrl+W": "leave the battle",
}
_GAP = " \N{MIDDLE DOT} "


def tell_keys(panel: QWidget, where: str, keys: Mapping[str, str]) -> None:
    """What each key does while the keyboard is in a panel. The line has room for the first few."""
    panel.setProperty("keys", "\n".join((where, *(f"{key}\t{does}" for key, does in keys.items()))))


def keys_of(panel: QWidget) -> tuple[str, dict[str, str]]:
    where, *lines = (panel.property("keys") or "").split("\n")
    return where, dict(line.split("\t") for line in lines)


class KeyLine(QLabel):
    def __init__(self, screen: QWidget) -> None:
        super().__init__(screen)
        self._screen = screen
        self._keys: dict[str, str] = {}
        self.setProperty("role", "muted")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setFont(font(11))
        self.setIndent(4)
        self.setAccessibleName("Keys")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def follow(self) -> None:
        panel = QApplication.focusWidget()
        if panel and self._screen.isAncestorOf(panel):
            while panel and not panel.property("keys"):
                panel = panel.parentWidget()
            self._keys = keys_of(panel)[1] if panel else {"Tab": "next control", "Esc": "back"}
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        parts, last = [f"{key}: {does}" for key, does in self._keys.items()], ["F6: panels", f"{LIST_KEY}: all keys"]
        while parts and self.fontMetrics().horizontalAdvance(_GAP.join(parts + last)) > self.width() - 8:
            parts.pop()
        self.setText(_GAP.join(parts + last))


class KeysDialog(QDialog):
    def __init__(self, screen: QWidget) -> None:
        super().__init__(screen)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Keys")
        groups: dict[str, dict[str, str]] = {"Everywhere": EVERYWHERE}
        groups |= dict(keys_of(each) for each in screen.findChildren(QWidget) if each.property("keys"))
        # Longest first, each into the shortest column.
        columns: list[list[str]] = [[], [], []]
        for where, keys in sorted(groups.items(), key=lambda group: -len(group[1])):
            rows = min(columns, key=len)
            rows.append(f"<td colspan=2><h3 style='color:{theme().colour('accent').name()}'>{escape(where)}</h3></td>")
            rows += [f"<td><b>{escape(key)}</b>&nbsp;&nbsp;</td><td>{escape(does)}</td>" for key, does in keys.items()]
            rows.append("<td></td>")
        tables = ("".join(f"<tr>{each}</tr>" for each in rows) for rows in columns)
        cells = "".join(f"<td width='33%'><table cellspacing=3>{table}</table></td>" for table in tables)
        self.list = named(QTextBrowser(self), "Keys")
        self.list.setHtml(f"<table cellpadding=6 width='100%'><tr>{cells}</tr></table>")
        close = button("Close", self.accept, "primary")
        self.setLayout(column(self.list, row(None, close), margin=10))
        close.setDefault(True)
        self.resize(screen.size().boundedTo(QSize(1120, 660)))
