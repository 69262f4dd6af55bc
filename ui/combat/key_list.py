"""The keys of a page of orders that its buttons do not show."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from ui.widgets import label


class KeyList(QWidget):
    def __init__(self, keys: Mapping[str, str]) -> None:
        super().__init__()
        self.setAccessibleName("Keys")
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 4, 0, 0)
        grid.setVerticalSpacing(1)
        grid.setColumnStretch(1, 1)
        for line, (key, does) in enumerate(keys.items()):
            grid.addWidget(label(key, wrap=False), line, 0, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(label(does, "muted"), line, 1)
