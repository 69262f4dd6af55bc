"""Designs on their way out of the shipyard."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from desktop.exchange.documents import file_name, refuse_to_overwrite
from desktop.exchange.library_files import write_designs
from desktop.scenario.tables import Table
from ship_sheets.any_design import AnyDesign

if TYPE_CHECKING:
    from ui.main_window import MainWindow


def print_designs(window: "MainWindow", tables: Mapping[str, Table], designs: Sequence[AnyDesign]) -> None:
    from ui.printing.dialog import PrintDialog

    PrintDialog(window, tables, designs=designs, tasks=window.tasks).open()


def ask_where_to_export(window: "MainWindow", name: str, load: Callable[[], Sequence[AnyDesign]]) -> None:
    def write(path: Path) -> Path:
        refuse_to_overwrite(path, window.library.path)
        write_designs(path, load())
        return path

    def done(path: Path) -> None:
        if screen := window.top_screen:
            screen.say(f"Exported to {path}.")

    dialog = QFileDialog(window, "Export designs", "", "Hexwake file (*.hexwake *.json)")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix("hexwake")
    dialog.selectFile(file_name(name.strip() or "design", ".hexwake"))
    dialog.fileSelected.connect(lambda chosen: window.work(lambda: write(Path(chosen)), done))
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
