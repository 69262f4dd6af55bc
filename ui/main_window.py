"""The main window: its menus, and the way between the home screen and a battle.

It paints before the library is open, so everything heavy is imported where it is first needed.
"""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QKeySequence, QPaintEvent
from PySide6.QtWidgets import QFileDialog, QMainWindow, QStackedWidget

from desktop.database.location import database_path
from resources import FOLDER
from ui.about import NOTICE, VERSION
from ui.home.screen import HomeScreen
from ui.preferences import is_on, settings, stored_bytes
from ui.theme import use_theme
from ui.widgets import action, allow, confirm, switch, tell

if TYPE_CHECKING:
    from desktop.database.battles import BattleSummary
    from desktop.database.library import Library
    from desktop.play.game import Game
    from desktop.scenario.scenario import Setup
    from ui.combat.screen import CombatScreen
    from ui.tasks import Tasks

FILES = "Hexwake files (*.json *.hexwake);;All files (*)"
_ROOMY = QSize(1500, 920)


class MainWindow(QMainWindow):
    library: "Library"
    tasks: "Tasks"

    def __init__(self, database: Path | None = None, file: Path | None = None, catch_errors: bool = False) -> None:
        super().__init__()
        self.combat: CombatScreen | None = None
        self._change_theme()
        self.setWindowTitle("Hexwake")
        self.resize(self.screen().availableSize().boundedTo(_ROOMY))
        if not self.restoreGeometry(stored_bytes("window")) and self.size() != _ROOMY:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self._database, self._first_file, self._catch_errors = database, file, catch_errors
        self._painted = False
        self.ready = False

        self.home = HomeScreen()
        self.home.scenario_chosen.connect(self._choose_players)
        self.home.battle_chosen.connect(self.resume)
        self.home.battle_deleted.connect(self._delete_battle)
        self._screens = QStackedWidget()
        self._screens.addWidget(self.home)
        self.setCentralWidget(self._screens)
        self._file_menu, self._battle_menu, self._master_menu, self._view_menu, self._help_menu = map(
            self.menuBar().addMenu, ("&File", "&Battle", "&Game master", "&View", "&Help")
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self._start)

    def _start(self) -> None:
        from ui.crashes import ErrorLog, report_errors
        from ui.tasks import Tasks

        path = database_path(self._database)
        if self._catch_errors:
            report_errors(self, ErrorLog(path.with_name("hexwake.log")))
        self.tasks = Tasks(self)
        self.tasks.busy_changed.connect(self._show_busy)
        self.tasks.run(lambda: _open_library(path), self._library_opened, self.home.show_problem)
        self.setWindowIcon(QIcon(str(FOLDER / "icons" / "hexwake.svg")))
        self._build_menus()

    def _show_busy(self, busy: bool) -> None:
        self.setCursor(Qt.CursorShape.BusyCursor if busy else Qt.CursorShape.ArrowCursor)

    def _build_menus(self) -> None:
        self.home_action = action(self, "&Home", self.go_home, "Ctrl+W")
        self.export_action = action(self, "&Export battle…", self._ask_where_to_export, "Ctrl+E")
        self._library_actions = [
            action(self, "&Open file…", self._ask_for_file, QKeySequence.StandardKey.Open),
            action(self, "&Ships", self._show_ships),
            action(self, "&Rule tables", self._show_tables),
        ]
        self.home.offer(self._library_actions)
        self._file_menu.addActions([self.home_action, self._library_actions[0], self.export_action])
        self._file_menu.addSeparator()
        self._file_menu.addAction(action(self, "&Quit", self.close, "Ctrl+Q"))
        self.light_action = switch(self, "&Light theme", "light theme", False, self._change_theme)
        self.animate_action = switch(self, "&Animate moves and shots", "animate", True, self.update)
        self._view_menu.addActions([self.light_action, self.animate_action])
        self._view_menu.addSeparator()
        about = action(
            self, "&About Hexwake", lambda: tell(self, "About", f"Hexwake {VERSION}\n\n{NOTICE}", problem=False)
        )
        self._help_menu.addActions([*self._library_actions[1:], about])
        for menu in (self._file_menu, self._battle_menu, self._master_menu, self._view_menu, self._help_menu):
            menu.setToolTipsVisible(True)
        self._update_menus()

    def _update_menus(self) -> None:
        for each in self._library_actions:
            allow(each, None if self.ready else "The library is not open.")
        for each in (self.home_action, self.export_action):
            allow(each, None if self.combat else "No battle is open.")
        for menu in (self._battle_menu, self._master_menu):
            menu.menuAction().setVisible(self.combat is not None)

    def _change_theme(self) -> None:
        use_theme("light" if is_on("light theme", False) else "dark")
        if self.combat:
            self.combat.table.redraw()

    def _library_opened(self, opened: "tuple[Library, list[Setup], list[BattleSummary]]") -> None:
        self.library, setups, battles = opened
        self.home.show_scenarios(setups)
        self.home.show_battles(battles)
        self.ready = True
        self.setAcceptDrops(True)
        self._update_menus()
        if self._first_file:
            self.open_file(self._first_file)

    def _refused(self, reason: str) -> None:
        tell(self, "Hexwake", reason)

    def _choose_players(self, setup: "Setup") -> None:
        from desktop.play.game import Game
        from ui.home.new_battle import NewBattleDialog

        def start(players: dict[str, str], seed: int | None, own_dice: bool) -> None:
            self._open(lambda: Game.start(self.library.battles, setup, players, seed, own_dice))

        NewBattleDialog(self, setup, start).open()

    def resume(self, battle_id: int) -> None:
        from desktop.play.game import Game

        self._open(lambda: Game(self.library.battles, battle_id))

    def _open(self, load: "Callable[[], Game]") -> None:
        self.tasks.run(load, self.show_game, self._refused)

    def show_game(self, game: "Game") -> None:
        from ui.combat.screen import CombatScreen

        self._close_combat()
        combat = self.combat = CombatScreen(game)
        combat.home_wanted.connect(self.go_home)
        combat.rematch_wanted.connect(lambda: self._choose_players(game.battle.setup))
        combat.branch_wanted.connect(lambda turn, name: self._open(lambda: game.branch(turn, name)))
        self._battle_menu.addActions(combat.battle_actions)
        self._master_menu.addActions(combat.master_actions)
        self._view_menu.addActions(combat.view_actions)
        self._screens.addWidget(combat)
        self._screens.setCurrentWidget(combat)
        self.setWindowTitle(f"{game.saved.name.replace('[*]', '[*][*]')} – Hexwake")
        self._update_menus()
        combat.begin()

    def _close_combat(self) -> None:
        if combat := self.combat:
            self.combat = None
            combat.leave()
            for each in (*combat.battle_actions, *combat.master_actions, *combat.view_actions):
                for menu in (self._battle_menu, self._master_menu, self._view_menu):
                    menu.removeAction(each)
            self._screens.removeWidget(combat)
            combat.deleteLater()

    def go_home(self) -> None:
        self._close_combat()
        self.setWindowTitle("Hexwake")
        self._update_menus()
        self.tasks.run(self.library.battles.summaries, self.home.show_battles, self._refused)

    def _delete_battle(self, battle: "BattleSummary") -> None:
        def delete() -> None:
            self.tasks.run(lambda: self.library.battles.delete(battle.id), lambda _: self.go_home(), self._refused)

        confirm(self, f"Delete “{battle.name}” and its replay? This cannot be undone.", "Delete", delete)

    def _ask_for_file(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Open a battle or scenario", "", FILES)[0]:
            self.open_file(Path(name))

    def open_file(self, path: Path) -> None:
        from desktop.play.opening import open_file
        from desktop.scenario.scenario import Setup

        def show(opened: "Setup | Game") -> None:
            self._choose_players(opened) if isinstance(opened, Setup) else self.show_game(opened)

        self.tasks.run(lambda: open_file(self.library, path), show, self._refused)

    def _ask_where_to_export(self) -> None:
        from desktop.exchange.documents import file_name

        assert self.combat is not None
        suggested = file_name(self.combat.table.game.saved.name, ".json")
        if name := QFileDialog.getSaveFileName(self, "Export the battle, with both sides' secrets", suggested, FILES)[
            0
        ]:
            self.export_battle(Path(name))

    def export_battle(self, path: Path) -> None:
        from desktop.play.opening import export_battle

        assert self.combat is not None
        battle_id = self.combat.table.game.id
        self.tasks.run(
            lambda: export_battle(self.library, battle_id, path),
            lambda _: self.combat.table.noted.emit(f"Exported to {path}.") if self.combat else None,
            self._refused,
        )

    def _show_ships(self) -> None:
        from ui.home.ship_browser import ShipBrowser

        ShipBrowser(self, self.library).show()

    def _show_tables(self) -> None:
        from ui.home.table_browser import TableBrowser

        tables = self.combat.table.game.battle.setup.tables if self.combat else self.library.tables("impulse")
        TableBrowser(self, list(tables.values())).show()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        for url in event.mimeData().urls():
            if url.isLocalFile():
                self.open_file(Path(url.toLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        settings().setValue("window", self.saveGeometry())
        self._close_combat()
        if hasattr(self, "tasks"):
            self.tasks.close()
        if self.ready:
            self.library.close()
        super().closeEvent(event)


def _open_library(path: Path) -> "tuple[Library, list[Setup], list[BattleSummary]]":
    from desktop.database.library import Library

    library = Library(path)
    return library, library.setups(), library.battles.summaries()
