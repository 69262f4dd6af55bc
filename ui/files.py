"""Importing, exporting and printing from the window. Its imports wait until they are needed, to keep start-up short."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtWidgets import QFileDialog

from ui.theme import theme
from ui.widgets import tell

if TYPE_CHECKING:
    from desktop.exchange.tiled import TiledMap
    from desktop.play.exporting import Subject
    from desktop.play.importing import Imported
    from ui.main_window import MainWindow

_READABLE = (
    "Hexwake files, stat blocks, tables and Tiled maps (*.json *.hexwake *.txt *.md *.csv *.tmx *.tmj);;All files (*)"
)
_PICTURES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".webp")


class _Format(NamedTuple):
    """What a choice in the export dialog writes."""

    ending: str
    paper: str = "A4"
    sheets: bool = False


_PAPERS = ("A4", "Letter")
_MAP_FORMATS = {
    "Hexwake file (*.hexwake *.json)": _Format(".hexwake"),
    "PNG picture (*.png)": _Format(".png"),
    "SVG drawing (*.svg)": _Format(".svg"),
    **{f"Map at true scale, on {paper} (*.pdf)": _Format(".pdf", paper) for paper in _PAPERS},
    **{f"Sheets, forms and counters, on {paper} (*.pdf)": _Format(".pdf", paper, True) for paper in _PAPERS},
    "Tiled map, XML (*.tmx)": _Format(".tmx"),
    "Tiled map, JSON (*.tmj)": _Format(".tmj"),
}
_BATTLE_FORMATS = {
    "Battle report (*.html)": _Format(".html"),
    "Energy forms or wounds, for a spreadsheet (*.csv)": _Format(".csv"),
    **{f"Sheets and forms, on {paper} (*.pdf)": _Format(".pdf", paper) for paper in _PAPERS},
    "Whole battle, with every side's secrets (*.hexwake *.json)": _Format(".hexwake"),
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
        from desktop.play.stat_block_files import stat_blocks_in

        window = self._window
        if window.editor and not window.combat and path.suffix.lower() in _PICTURES:
            window.editor.map_panel.load_background(path)
            return

        def ask_first(found: "TiledMap | str | None") -> None:
            from ui.editor.tiled_dialog import TerrainMappingDialog
            from ui.shipyard.stat_block_dialog import offer_stat_blocks

            if isinstance(found, str):
                offer_stat_blocks(window, found)
            elif found and found.unmapped:
                TerrainMappingDialog(
                    window, found.unmapped, (), lambda terrain: self._import(path, terrain), found.samples
                ).open()
            else:
                self._import(path, {})

        window.work(lambda: read_tiled(path) if is_tiled(path) else stat_blocks_in(window.library, path), ask_first)

    def _import(self, path: Path, terrain: Mapping[str, str]) -> None:
        from desktop.play.importing import import_file

        self._window.work(lambda: import_file(self._window.library, path, terrain), self._show)

    def _show(self, imported: "Imported") -> None:
        commands, notes = self._window.commands, list(imported.warnings[:_MOST_WARNINGS])
        if imported.campaigns:
            commands.campaigns.resume(imported.campaigns[0])
        elif imported.plans:
            commands.campaigns.edit(imported.plans[0].id)
        elif imported.battles:
            commands.resume(imported.battles[0])
        elif imported.scenarios or imported.maps:
            commands.edit((imported.scenarios or imported.maps)[0].id)
        elif imported.tables:
            names = ", ".join(f"“{each.name}”" for each in imported.tables)
            notes.insert(
                0, f"The library has these rule tables now: {names}. A scenario can choose them in the editor."
            )
        elif imported.ships:
            commands.show_shipyard([design.id for design in imported.ships])
        elif imported.tables:
            commands.show_tables(imported.tables[0].id)
        if notes:
            more = "\n".join(imported.warnings[_MOST_WARNINGS:])
            tell(self._window, "Imported", "\n\n".join(notes), more, problem=bool(imported.warnings))

    def print_things(self) -> None:
        """Offer to print what is on top: a battle's sheets, a scenario's forces, or else the charts alone."""
        from desktop.scenario.scenario import Setup
        from ui.printing.dialog import PrintDialog
        from ui.printing.whose import for_whom

        window = self._window
        if window.editor:
            window.editor.finish_typing()
        if window.combat:
            game = window.combat.table.game

            def offer(side: str | None) -> None:
                PrintDialog(window, game.battle.setup.tables, battle=game.battle, viewer=side).open()

            for_whom(window, game, offer)
        elif window.editor and isinstance(setup := window.editor.subject, Setup):
            PrintDialog(window, setup.tables, setup=setup).open()
        else:
            window.work(lambda: window.library.tables("impulse"), lambda tables: PrintDialog(window, tables).open())

    def ask_where_to_export(self) -> None:
        from desktop.exchange.documents import ending_of, file_name
        from desktop.play.exporting import endings, has_map
        from desktop.scenario.scenario import Setup

        window, screen, formats = self._window, self._window.top_screen, _BATTLE_FORMATS
        assert screen is not None
        if window.editor and not window.combat:
            window.editor.finish_typing()
            subject = window.editor.subject
            formats = {
                words: each
                for words, each in _MAP_FORMATS.items()
                if ending_of(Path("any" + each.ending)) in endings(subject)
                and (isinstance(subject, Setup) or not each.sheets)
                if has_map(subject) or each.sheets or each.ending != ".pdf"
            }
        dialog = QFileDialog(window, "Export", file_name(screen.title, ""), ";;".join(formats))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        # The dialog adds the ending itself, so that it is the whole name that it warns about overwriting.
        dialog.setDefaultSuffix(next(iter(formats.values())).ending)
        dialog.filterSelected.connect(lambda words: dialog.setDefaultSuffix(formats[words].ending))

        def chosen() -> None:
            path, (ending, paper, sheets) = Path(dialog.selectedFiles()[0]), formats[dialog.selectedNameFilter()]
            self.export(path, paper, sheets and path.suffix.lower() == ending)

        dialog.accepted.connect(chosen)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def export(self, path: Path, paper: str = "A4", sheets: bool = False) -> None:
        """Write what is on top, as the kind of file that the path's ending says."""
        from desktop.exchange.documents import ending_of
        from ui.printing.whose import for_whom

        window = self._window
        if window.combat:
            game = window.combat.table.game

            def write(side: str | None) -> None:
                self._write(lambda: window.library.battles.load(game.id)[0], path, paper, sheets, side)

            write(None) if ending_of(path) == ".json" else for_whom(window, game, write)
        elif window.editor:
            subject = window.editor.subject
            self._write(lambda: subject, path, paper, sheets)

    def _write(
        self, fetch: "Callable[[], Subject]", path: Path, paper: str, sheets: bool, side: str | None = None
    ) -> None:
        from desktop.play.exporting import export
        from ui.progress import Progress
        from ui.render.pictures import export_picture

        window, library, theme_name = self._window, self._window.library, theme().name
        progress = Progress(window, f"Exporting {path.name}…")

        def write(report: Callable[[int, int], bool]) -> None:
            draw = partial(export_picture, path=path, paper=paper, theme_name=theme_name, progress=report)
            export(library, fetch(), path, draw, side, sheets)

        def done(_: None) -> None:
            if screen := window.top_screen:
                screen.say("The export was cancelled." if progress.cancelled else f"Exported to {path}.")

        window.work(lambda: progress.during(write), done)
