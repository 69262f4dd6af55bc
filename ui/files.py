"""Importing and exporting from the window. Its imports wait until they are needed, to keep start-up short."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog

from ui.theme import theme
from ui.widgets import tell

if TYPE_CHECKING:
    from desktop.exchange.tiled import TiledMap
    from desktop.play.importing import Imported
    from ui.main_window import MainWindow

_READABLE = "Hexwake files and Tiled maps (*.json *.hexwake *.tmx *.tmj);;All files (*)"
_PICTURES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".webp")
# What each choice in the export dialog writes: an ending, and for a PDF its paper.
_FORMATS = {
    "Hexwake file (*.json)": (".json", ""),
    "PNG picture (*.png)": (".png", ""),
    "SVG drawing (*.svg)": (".svg", ""),
    "PDF at true scale, on A4 (*.pdf)": (".pdf", "A4"),
    "PDF at true scale, on Letter (*.pdf)": (".pdf", "Letter"),
    "Tiled map, XML (*.tmx)": (".tmx", ""),
    "Tiled map, JSON (*.tmj)": (".tmj", ""),
}
_MOST_WARNINGS = 12


class FileCommands:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window

    def ask_for_file(self) -> None:
        if name := QFileDialog.getOpenFileName(self._window, "Import", "", _READABLE)[0]:
            self.open(Path(name))

    def open(self, path: Path) -> None:
        """Import a file and show what it held. A picture dropped on the editor becomes the map's background."""
        from desktop.exchange.tiled import is_tiled, read_tiled

        window = self._window
        if window.editor and not window.combat and path.suffix.lower() in _PICTURES:
            window.editor.map_panel.load_background(path)
            return

        def ask_about_terrain(tiled: "TiledMap | None") -> None:
            from ui.editor.tiled_dialog import TerrainMappingDialog

            if tiled and tiled.unmapped:
                TerrainMappingDialog(
                    window, tiled.unmapped, (), lambda terrain: self._import(path, terrain), tiled.samples
                ).open()
            else:
                self._import(path, {})

        window.work(lambda: read_tiled(path) if is_tiled(path) else None, ask_about_terrain)

    def _import(self, path: Path, terrain: Mapping[str, str]) -> None:
        from desktop.play.importing import import_file

        self._window.work(lambda: import_file(self._window.library, path, terrain), self._show)

    def _show(self, imported: "Imported") -> None:
        commands, notes = self._window.commands, list(imported.warnings[:_MOST_WARNINGS])
        if imported.battles:
            commands.resume(imported.battles[0])
        elif imported.scenarios or imported.maps:
            commands.edit((imported.scenarios or imported.maps)[0].id)
        else:
            notes.insert(0, f"The library has these designs now: {', '.join(d.name for d in imported.ships[:30])}.")
        if notes:
            more = "\n".join(imported.warnings[_MOST_WARNINGS:])
            tell(self._window, "Imported", "\n\n".join(notes), more, problem=bool(imported.warnings))

    def ask_where_to_export(self) -> None:
        from desktop.exchange.documents import file_name
        from desktop.play.exporting import endings

        window, screen = self._window, self._window.top_screen
        assert screen is not None
        if window.editor:
            window.editor.finish_typing()
        fitting = endings(window.editor.subject) if window.editor and not window.combat else (".json",)
        formats = ";;".join(words for words, (ending, _) in _FORMATS.items() if ending in fitting)
        title = "Export the battle, with every side's secrets" if window.combat else "Export"
        dialog = QFileDialog(window, title, file_name(screen.title, ""), formats)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        # The dialog adds the ending itself, so that it is the whole name that it warns about overwriting.
        dialog.setDefaultSuffix("json")
        dialog.filterSelected.connect(lambda words: dialog.setDefaultSuffix(_FORMATS[words][0]))
        dialog.fileSelected.connect(
            lambda name: self.export(Path(name), _FORMATS[dialog.selectedNameFilter()][1] or "A4")
        )
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def export(self, path: Path, paper: str = "A4") -> None:
        from desktop.exchange.battle_file import write_battle
        from desktop.exchange.documents import refuse_to_overwrite
        from desktop.play.exporting import PICTURE_ENDINGS, check_ending, endings, export_data
        from ui.progress import Progress
        from ui.render.pictures import export_picture

        window, library, theme_name = self._window, self._window.library, theme().name
        battle_id = window.combat.table.game.id if window.combat else None
        subject = window.editor.subject if window.editor else None
        progress = Progress(window, f"Exporting {path.name}…")

        def write() -> None:
            try:
                refuse_to_overwrite(path, library.path)
                if battle_id is not None or subject is None:
                    write_battle(path, library.battles.load(battle_id or 0)[0])
                elif check_ending(subject, path, endings(subject)) in PICTURE_ENDINGS:
                    export_picture(subject, path, paper=paper, theme_name=theme_name, progress=progress.report)
                else:
                    export_data(subject, path)
            finally:
                progress.ended.emit()

        def done(_: None) -> None:
            if screen := window.top_screen:
                screen.say("The export was cancelled." if progress.cancelled else f"Exported to {path}.")

        window.work(write, done)
