"""The main window: its menus, and the way between the home screen, the editor and a battle.

It paints before the library is open, so everything heavy is imported where it is first needed.
"""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QKeySequence, QPaintEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from desktop.database.location import database_path
from resources import FOLDER
from ui.about import NOTICE, VERSION
from ui.home.screen import HomeScreen
from ui.preferences import is_on, settings, stored_bytes
from ui.theme import use_theme
from ui.widgets import action, allow, confirm, separator, switch, tell

if TYPE_CHECKING:
    from desktop.database.library import Library
    from desktop.play.game import Game
    from desktop.scenario.scenario import Scenario
    from ui.combat.screen import CombatScreen
    from ui.docked_screen import DockedScreen
    from ui.editor.screen import EditorScreen
    from ui.home.commands import HomeCommands, Shelves
    from ui.tasks import Tasks

T = TypeVar("T")
_ROOMY = QSize(1500, 920)
_MENUS = ("&File", "&Edit", "&Tools", "&Battle", "&Game master", "&View", "&Help")


class MainWindow(QMainWindow):
    library: "Library"
    tasks: "Tasks"
    commands: "HomeCommands"

    def __init__(self, database: Path | None = None, file: Path | None = None, catch_errors: bool = False) -> None:
        super().__init__()
        self.combat: CombatScreen | None = None
        self.editor: EditorScreen | None = None
        self._change_theme()
        self.setWindowTitle("Hexwake")
        self.resize(self.screen().availableSize().boundedTo(_ROOMY))
        if not self.restoreGeometry(stored_bytes("window")) and self.size() != _ROOMY:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self._database, self._first_file, self._catch_errors = database, file, catch_errors
        self._painted = self.ready = self._may_lose_edits = False
        self.home = HomeScreen()
        self._screens = QStackedWidget()
        self._screens.addWidget(self.home)
        self.setCentralWidget(self._screens)
        self._menus = {title: self.menuBar().addMenu(title) for title in _MENUS}
        self._own_actions: dict[str, list[QAction]] = {}
        for title, menu in self._menus.items():
            menu.setToolTipsVisible(True)
            menu.menuAction().setVisible(title in ("&File", "&View", "&Help"))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self._start)

    def _start(self) -> None:
        from ui.crashes import ErrorLog, report_errors
        from ui.files import FileCommands
        from ui.home.commands import HomeCommands, open_library
        from ui.tasks import Tasks

        path = database_path(self._database)
        if self._catch_errors:
            report_errors(self, ErrorLog(path.with_name("hexwake.log")))
        self.tasks = Tasks(self)
        self.tasks.busy_changed.connect(self._show_busy)
        self.tasks.run(lambda: open_library(path), self._library_opened, self.home.show_problem)
        self.files, self.commands = FileCommands(self), HomeCommands(self)
        self.setWindowIcon(QIcon(str(FOLDER / "icons" / "hexwake.svg")))
        self._build_menus()

    def _library_opened(self, opened: "tuple[Library, Shelves]") -> None:
        self.library, shelves = opened
        self.home.show_shelves(shelves)
        self.ready = True
        self.setAcceptDrops(True)
        self._show_top_screen()
        if self._first_file:
            self.files.open(self._first_file)

    def work(self, slow: Callable[[], T], done: Callable[[T], object]) -> None:
        """Do something off the GUI thread, and show its refusal if there is one."""
        self.tasks.run(slow, done, lambda reason: tell(self, "Hexwake", reason))

    def _show_busy(self, busy: bool) -> None:
        self.setCursor(Qt.CursorShape.BusyCursor if busy else Qt.CursorShape.ArrowCursor)

    # Menus

    def _build_menus(self) -> None:
        commands = self.commands
        self.home_action = action(self, "&Home", self.go_back, "Ctrl+W")
        self.export_action = action(self, "&Export…", self.files.ask_where_to_export, "Ctrl+E")
        *new, opening, ships, tables = self._library_actions = [
            action(self, "&New scenario", commands.new_scenario, QKeySequence.StandardKey.New),
            action(self, "New he&x map", lambda: commands.new_map("hex")),
            action(self, "New &free map", lambda: commands.new_map("free")),
            action(self, "&Import…", self.files.ask_for_file, QKeySequence.StandardKey.Open),
            action(self, "&Ships", commands.show_ships),
            action(self, "&Rule tables", commands.show_tables),
        ]
        self.home.offer(self._library_actions)
        self.light_action = switch(self, "&Light theme", "light theme", False, self._change_theme)
        self.animate_action = switch(self, "&Animate moves and shots", "animate", True, self.update)
        about = f"Hexwake {VERSION}\n\n{NOTICE}"
        leaving = self.home_action, action(self, "&Quit", self.close, "Ctrl+Q")
        self._own_actions = {
            "&File": [*new, separator(self), opening, self.export_action, separator(self), *leaving],
            "&View": [self.light_action, self.animate_action, separator(self)],
            "&Help": [ships, tables, action(self, "&About Hexwake", lambda: tell(self, "About", about, problem=False))],
        }
        self._show_top_screen()

    def _change_theme(self) -> None:
        use_theme("light" if is_on("light theme", False) else "dark")
        for screen in filter(None, (self.editor, self.combat)):
            screen.redraw()

    # Screens. A battle that was started from the editor lies on top of it.

    @property
    def top_screen(self) -> "DockedScreen | None":
        return self.combat or self.editor

    def _show_top_screen(self) -> None:
        screen = self.top_screen
        for title, menu in self._menus.items():
            for each in menu.actions():
                menu.removeAction(each)
            menu.addActions([*self._own_actions.get(title, ()), *(screen.menus.get(title, ()) if screen else ())])
            menu.menuAction().setVisible(not menu.isEmpty())
        for each in self._library_actions:
            allow(each, None if self.ready else "The library is not open.")
        for each in (self.home_action, self.export_action):
            allow(each, None if screen else "No battle, scenario or map is open.")
        self.home_action.setText("Back to the &editor" if self.combat and self.editor else "&Home")
        if self.editor:
            self.editor.set_aside(self.combat is not None)
        self._screens.setCurrentWidget(screen or self.home)
        self._show_title()

    def _show_title(self) -> None:
        screen = self.top_screen
        self.setWindowTitle(f"{screen.title.replace('[*]', '[*][*]')} – Hexwake" if screen else "Hexwake")

    def show_game(self, game: "Game", keep_editor: bool = False) -> None:
        from ui.combat.screen import CombatScreen

        if not keep_editor and not self._close_editor(lambda: self.show_game(game)):
            return
        self._close_combat()
        combat = self.combat = CombatScreen(game, "Back to the editor" if self.editor else "Home")
        combat.home_wanted.connect(self.go_back)
        combat.rematch_wanted.connect(self.commands.play_again)
        combat.branch_wanted.connect(lambda turn, name: self.commands.open_game(lambda: game.branch(turn, name)))
        self._screens.addWidget(combat)
        self._show_top_screen()
        combat.begin()

    def show_editor(self, scenario: "Scenario") -> None:
        from ui.editor.screen import EditorScreen

        if not self._close_editor(lambda: self.show_editor(scenario)):
            return
        self._close_combat()
        editor = self.editor = EditorScreen(self.library, scenario, self.tasks)
        editor.home_wanted.connect(self.go_back)
        editor.play_wanted.connect(self.commands.play_test)
        editor.renamed.connect(self._show_title)
        self._screens.addWidget(editor)
        self._show_top_screen()
        editor.begin()

    def go_back(self) -> None:
        if self.combat and self.editor:
            self._close_combat()
            self._show_top_screen()
        else:
            self.go_home()

    def go_home(self) -> None:
        if self._close_editor(self.go_home):
            self._close_combat()
            self._show_top_screen()
            self.commands.refresh()

    def _close_combat(self) -> None:
        combat, self.combat = self.combat, None
        self._discard(combat)

    def _close_editor(self, try_again: Callable[[], object]) -> bool:
        """False if the designer must first agree to lose edits that could not be stored."""
        if self.editor:
            self.editor.finish_typing()
        if self.editor and self.editor.document.save_problem and not self._may_lose_edits:
            self.editor.document.save()
            if problem := self.editor.document.save_problem:

                def leave_anyway() -> None:
                    self._may_lose_edits = True
                    try_again()

                confirm(
                    self,
                    f"Your edits are not saved. {problem}\n\nYou can still export them.",
                    "Lose them",
                    leave_anyway,
                )
                return False
        editor, self.editor, self._may_lose_edits = self.editor, None, False
        self._discard(editor)
        return True

    def _discard(self, screen: "DockedScreen | None") -> None:
        if screen:
            screen.leave()
            self._screens.removeWidget(screen)
            screen.deleteLater()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        for url in event.mimeData().urls():
            if url.isLocalFile():
                self.files.open(Path(url.toLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._close_editor(self.close):
            event.ignore()
            return
        settings().setValue("window", self.saveGeometry())
        self._close_combat()
        if hasattr(self, "tasks"):
            self.tasks.close()
        if self.ready:
            self.library.close()
        super().closeEvent(event)
