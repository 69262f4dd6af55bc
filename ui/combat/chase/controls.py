"""Small controls that the chase's pages share."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QCheckBox, QComboBox, QPushButton, QWidget

from ui.focus import ringed_button
from ui.widgets import bind, button, tooltip


def space_presses(lit: QPushButton, focused: QWidget) -> None:
    """Only while that widget has the keyboard, so that Space still works a button or a tick box that has it."""
    shortcut = QShortcut(QKeySequence("Space"), focused, autoRepeat=False, context=Qt.ShortcutContext.WidgetShortcut)
    shortcut.activated.connect(lit.click)


def press_ringed_or(lit: QPushButton) -> None:
    (ringed_button() or lit).click()


def keyed(page: QWidget, text: str, keys: str, run: Callable[[], object], tip: str, role: str = "") -> QPushButton:
    made = button(text, run, role, f"{tip} ({keys.replace('Return', 'Enter')})")
    bind(page, keys, partial(press_ringed_or, made) if keys == "Return" else made.click)
    return made


def mirror(switch: QAction, parent: QWidget) -> QCheckBox:
    """A tick box for a switch of the menus."""
    box = QCheckBox(switch.text().replace("&", ""), parent)
    box.setChecked(switch.isChecked())
    box.setToolTip(tooltip(switch.property("tip")))
    box.toggled.connect(switch.setChecked)
    switch.toggled.connect(box.setChecked)
    return box


def choice(parent: QWidget, name: str, chosen: Callable[[Any], object] | None = None) -> QComboBox:
    """A drop-down list that long names do not widen. `chosen` hears only of the player's choices."""
    box = QComboBox(parent)
    box.setAccessibleName(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(5)
    if chosen:
        box.activated.connect(lambda: chosen(box.currentData()))
    return box


def offer(box: QComboBox, items: Iterable[tuple[str, object]], current: object) -> None:
    wanted = list(items)
    if wanted != [(box.itemText(n), box.itemData(n)) for n in range(box.count())]:
        box.clear()
        for text, value in wanted:
            box.addItem(text, value)
    box.setCurrentIndex(next((n for n, (_, value) in enumerate(wanted) if value == current), 0))


def cycle(box: QComboBox) -> None:
    """Choose the next item, as the player might have."""
    if box.isVisible() and box.isEnabled() and box.count():
        box.setCurrentIndex((box.currentIndex() + 1) % box.count())
        box.activated.emit(box.currentIndex())
