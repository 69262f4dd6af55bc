"""A dated list of things that can be restored: backups, or what was deleted."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialogButtonBox, QHeaderView, QPushButton, QTreeWidget, QTreeWidgetItem
from shiboken6 import isValid

from ui.form_dialog import FormDialog
from ui.widgets import allow, button, column, label, named

if TYPE_CHECKING:
    from ui.main_window import MainWindow

T = TypeVar("T")


@dataclass(frozen=True)
class Entry(Generic[T]):
    when: datetime
    what: str
    thing: T


class ShelfDialog(FormDialog, Generic[T]):
    def __init__(
        self,
        window: "MainWindow",
        title: str,
        about: str,
        nothing: str,
        load: Callable[[], list[Entry[T]]],
        restore: Callable[[T], None],
    ) -> None:
        super().__init__(window, title, "Restore", lambda: restore(self._chosen))
        self._window, self._load, self._nothing = window, load, label(nothing, "muted")
        self._entries: list[Entry[T]] = []
        self.list = named(QTreeWidget(), title)
        self.list.setRootIsDecorated(False)
        self.list.setHeaderLabels(["When", "What"])
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.ResizeToContents)
        self.list.itemDoubleClicked.connect(self.accept)
        self.list.setStyleSheet("QTreeView::item { padding: 4px 6px; } QHeaderView::section { padding: 4px 9px; }")
        self._nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.list.viewport().setLayout(column(self._nothing))
        self._for_chosen = [self.submit_button]
        # What is done here is done at once, so there is nothing to cancel.
        self.buttons.button(QDialogButtonBox.StandardButton.Cancel).setText("Close")
        for part in (label(about), self.list):
            self.fields.addRow(part)
        self.resize(640, 420)
        allow(self.submit_button, "The list is being read.")
        self._nothing.hide()
        self.reload()

    @property
    def _chosen(self) -> T:
        return self._entries[self.list.currentIndex().row()].thing

    def offer(self, text: str, run: Callable[[], object]) -> QPushButton:
        made = button(text, run)
        self.buttons.addButton(made, QDialogButtonBox.ButtonRole.ResetRole)
        return made

    def offer_for_chosen(self, text: str, run: Callable[[T], object]) -> None:
        self._for_chosen.append(made := self.offer(text, lambda: run(self._chosen)))
        allow(made, "The list is being read.")

    def reload(self, _: object = None) -> None:
        self._window.work(self._load, self._show)

    def _show(self, entries: list[Entry[T]]) -> None:
        # It may have been closed meanwhile.
        if not isValid(self):
            return
        self._entries = entries
        self.list.clear()
        for entry in entries:
            QTreeWidgetItem(self.list, [f"{entry.when.astimezone():%a %d %b %Y, %H:%M:%S}", entry.what])
        self.list.setCurrentIndex(self.list.model().index(0, 0))
        self.list.setFocus()
        self._nothing.setVisible(not entries)
        for each in self._for_chosen:
            allow(each, None if entries else self._nothing.text())
