"""Small widgets and layouts. Players' text passes through these, so that it is never read as markup."""

from collections.abc import Callable
from html import escape
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QWidget,
)

from ui.preferences import is_on, settings

W = TypeVar("W", bound=QWidget)
# In a row or column, None is empty space that stretches.
Item = QWidget | QLayout | None


def label(text: str = "", role: str = "", wrap: bool = True) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    widget.setProperty("role", role)
    return widget


def named(widget: W, name: str) -> W:
    """A widget with the name that a screen reader says."""
    widget.setAccessibleName(name)
    return widget


def tooltip(text: str) -> str:
    return f"<p style='white-space:pre-wrap'>{escape(text)}</p>" if text else ""


def literal(text: str) -> str:
    """Text for a button or menu, where & would mark a shortcut."""
    return text.replace("&", "&&")


def button(text: str, on_click: Callable[[], object], role: str = "", tip: str = "") -> QPushButton:
    widget = QPushButton(text)
    widget.setProperty("role", role)
    widget.setProperty("tip", tip)
    widget.setToolTip(tooltip(tip))
    widget.setAutoDefault(False)
    widget.clicked.connect(lambda: on_click())
    return widget


def keyed_button(
    page: QWidget, text: str, on_click: Callable[[], object], key: str, tip: str, role: str = "compact"
) -> QPushButton:
    """A button that a key presses while its page is on show."""
    made = button(text, on_click, role, f"{tip} ({key})")
    bind(page, key, made.click)
    return made


def bind(page: QWidget, keys: str, run: Callable[[], object]) -> None:
    """A key that works anywhere in the window while a page is on show. Return brings the keypad's Enter with it."""
    for each in dict.fromkeys((keys, keys.replace("Return", "Enter"))):
        QShortcut(QKeySequence(each), page, autoRepeat=False).activated.connect(lambda: run())


def press(control: QPushButton, refuse: Callable[[str], object]) -> None:
    """For a key. The keyboard cannot call up the tooltip that says why a button is disabled."""
    control.click() if control.isEnabled() else refuse(control.property("refusal") or "")


def action(
    parent: QWidget, text: str, on_trigger: Callable[[], object], keys: str | QKeySequence.StandardKey = ""
) -> QAction:
    made = QAction(text, parent)
    made.setShortcut(QKeySequence(keys))
    made.triggered.connect(lambda: on_trigger())
    return made


def switch(parent: QWidget, text: str, preference: str, default: bool, changed: Callable[[], object]) -> QAction:
    """A menu item that turns a remembered preference on and off."""
    made = QAction(text, parent, checkable=True, checked=is_on(preference, default))
    made.toggled.connect(lambda on: settings().setValue(preference, on))
    made.toggled.connect(lambda: changed())
    return made


def separator(parent: QWidget) -> QAction:
    line = QAction(parent)
    line.setSeparator(True)
    return line


def allow(control: QWidget | QAction, refusal: str | None) -> None:
    """Enable a control, or disable it and say why."""
    control.setEnabled(not refusal)
    control.setProperty("refusal", refusal)
    control.setToolTip(tooltip(refusal or control.property("tip") or ""))


def set_role(widget: QWidget, role: str) -> None:
    if widget.property("role") != role:
        widget.setProperty("role", role)
        widget.style().polish(widget)


def row(*items: Item, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, items, margin, spacing)


def column(*items: Item, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, margin, spacing)


def _box(direction: QBoxLayout.Direction, items: tuple[Item, ...], margin: int, spacing: int) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolling(widget: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(widget)
    return area


def empty(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def _message(parent: QWidget | None, icon: QMessageBox.Icon, title: str, text: str) -> QMessageBox:
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setIcon(icon)
    box.setWindowTitle(title)
    box.setText(text)
    return box


def tell(parent: QWidget | None, title: str, text: str, details: str = "", problem: bool = True) -> QMessageBox:
    box = _message(parent, QMessageBox.Icon.Warning if problem else QMessageBox.Icon.NoIcon, title, text)
    box.addButton(QMessageBox.StandardButton.Ok)
    box.setDetailedText(details)
    box.open()
    return box


def confirm(parent: QWidget, question: str, yes: str, on_yes: Callable[[], object]) -> None:
    box = _message(parent, QMessageBox.Icon.Question, yes, question)
    box.addButton(yes, QMessageBox.ButtonRole.AcceptRole)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.accepted.connect(lambda: on_yes())
    box.open()
