"""Importing and exporting tables from their editor."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from desktop.exchange.documents import file_name
from desktop.play.importing import Imported, import_tables
from desktop.play.table_sets import export_tables
from ui.shipyard_tables.workbench import Workbench
from ui.tasks import Tasks
from ui.widgets import tell

_READABLE = "Tables (*.csv *.tsv *.txt *.hexwake *.json);;All files (*)"
# What each choice in the export dialog writes: an ending, and whether only the table on show.
_FORMATS = {
    "Every table, as a Hexwake file (*.hexwake *.json)": ("hexwake", False),
    "Every table, for a spreadsheet (*.csv)": ("csv", False),
    "This table, for a spreadsheet (*.csv)": ("csv", True),
}


class TableFiles:
    def __init__(self, window: QWidget, bench: Workbench) -> None:
        self._window, self._bench, self.tasks = window, bench, Tasks(window)

    def ask_for_file(self) -> None:
        dialog = self._dialog("Import tables", "", _READABLE, self.open)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.open()

    def open(self, path: Path) -> None:
        self.tasks.run(
            lambda: import_tables(self._bench.library, path),
            self._show,
            lambda why: tell(self._window, "Not imported", why),
        )

    def _show(self, imported: Imported) -> None:
        bench, (table_set,) = self._bench, imported.tables
        bench.reload()
        bench.show(table_set, next((table.id for table in table_set.tables), ""))
        bench.stored.emit()
        bench.said.emit(" ".join((f"Imported as “{table_set.name}”.", *imported.warnings)), False)

    def ask_where_to_export(self) -> None:
        def chosen(path: Path) -> None:
            self.export(path, _FORMATS[dialog.selectedNameFilter()][1])

        dialog = self._dialog("Export tables", file_name(self._bench.current.name, ""), ";;".join(_FORMATS), chosen)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("hexwake")
        dialog.filterSelected.connect(lambda words: dialog.setDefaultSuffix(_FORMATS[words][0]))
        dialog.open()

    def export(self, path: Path, one_table: bool = False) -> None:
        bench, table_set, only = self._bench, self._bench.current, self._bench.table_id if one_table else None
        caution = " Mend its problems before importing it again." * bool(bench.problems)
        self.tasks.run(
            lambda: export_tables(bench.library, table_set, path, only),
            lambda _: bench.said.emit(f"Exported to {path}.{caution}", False),
            lambda why: tell(self._window, "Not exported", why),
        )

    def _dialog(self, title: str, name: str, formats: str, chosen: Callable[[Path], object]) -> QFileDialog:
        dialog = QFileDialog(self._window, title, name, formats)
        dialog.fileSelected.connect(lambda name: chosen(Path(name)))
        dialog.finished.connect(dialog.deleteLater)
        return dialog
