"""Asks which terrain, if any, each unrecognised class or tile of a Tiled map stands for."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPixmap, QWheelEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QPlainTextEdit, QWidget

from desktop.exchange.tiled import TERRAIN_CHOICES
from ui.form_dialog import FormDialog
from ui.widgets import column, holder, label, named, scrolling, tooltip

_NAME_WIDTH = 260
# Beyond this, making the rows would freeze the window.
MOST_ROWS = 1000


class _Choice(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.addItem("Keep as art only", "")
        for kind in TERRAIN_CHOICES:
            self.addItem(kind.capitalize(), kind)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling the list must not change the choices that pass under the pointer.
        event.ignore()


class TerrainMappingDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        unmapped: Mapping[str, int],
        warnings: Sequence[str],
        submit: Callable[[dict[str, str]], object],
        samples: Mapping[str, bytes] | None = None,
    ) -> None:
        super().__init__(parent, "Import a Tiled map", "Import", lambda: submit(self.mapping()))
        self.setMinimumWidth(560)
        self._samples = samples or {}
        commonest = sorted(unmapped, key=lambda key: -unmapped[key])[:MOST_ROWS]
        self.choices: dict[str, QComboBox] = {key: named(_Choice(), f"Terrain for {key}") for key in commonest}
        if self.choices:
            self.fields.addRow(label("These classes and tiles are not known as terrain. Choose what each stands for."))
            self.fields.addRow(scrolling(self._rows(unmapped)))
        if rest := len(unmapped) - len(commonest):
            self.fields.addRow(label(f"The {rest:,} least used are not listed, and are kept as art only."))
        if warnings:
            notes = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Warnings")
            notes.setPlainText("\n".join(warnings))
            notes.setFixedHeight(5 * notes.fontMetrics().lineSpacing())
            self.fields.addRow(label("Warnings"))
            self.fields.addRow(notes)

    def mapping(self) -> dict[str, str]:
        return {key: choice.currentData() for key, choice in self.choices.items() if choice.currentData()}

    def _rows(self, counts: Mapping[str, int]) -> QWidget:
        grid = QGridLayout()
        grid.setColumnStretch(1, 1)
        for line, (key, choice) in enumerate(self.choices.items()):
            name = label(self.fontMetrics().elidedText(key, Qt.TextElideMode.ElideMiddle, _NAME_WIDTH), wrap=False)
            name.setToolTip(tooltip(key))
            if key in self._samples:
                picture, pixmap = label(), QPixmap.fromImage(QImage.fromData(self._samples[key]))
                pixmap.setDevicePixelRatio(1.6)
                picture.setPixmap(pixmap)
                grid.addWidget(picture, line, 0)
            grid.addWidget(name, line, 1)
            grid.addWidget(label(f"×{counts[key]:,}", wrap=False), line, 2, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(choice, line, 3)
        return holder(column(grid, None, margin=8))
