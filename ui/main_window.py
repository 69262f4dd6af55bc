"""The main window: its menus, and the way between the home screen and the others.

It paints before the library is open, so everything heavy is imported where it is first needed.
"""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QKeySequence, QPaintEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QStackedWidget

from desktop.database.location import database_path
from resources import FOLDER
from ui.about import NOTICE, VERSION
from ui.focus import ring_the_focus
from ui.full_screen import Editing, FullScreen
from ui.home.screen import HomeScreen
from ui.preferences import is_on, settings, stored_bytes
from ui.theme import use_theme
from ui.widgets import action, allow, confirm, separator, switch, tell

if TYPE_CHECKING:
    from desktop.database.library import Library
    from desktop.play.game import Game
    from desktop.scenario.scenario import Scenario
    from ui.combat.screen import CombatScreen
    from ui.companion.screen import CompanionScreen
    from ui.editor.screen import EditorScreen
    from ui.home.commands import HomeCommands, Shelves
    from ui.tasks import Tasks

    Screen = FullScreen | CombatScreen | CompanionScreen | EditorScreen

T = TypeVar("T")
_ROOMY = QSize(1500, 920)
_MENUS = ("&File", "&Edit", "&Tools", "&Campaign", "&Battle", "&Game master", "&View", "&Help")


class MainWindow(QMainWindow):
    library: "Library"
    tasks: "Tasks"
    commands: "HomeCommands"

    def __init__(self, database: Path | None = None, file: Path | None = None, catch_errors: bool = False) -> None:
        super().__init__()
        # The open screens by name, the top one last.
        self.screens: dict[str, Screen] = {}
        self._change_theme()
        ring_the_focus()
        self.setWindowTitle("Hexwake")
        self.resize(self.screen().availableSize().boundedTo(_ROOMY))
        if not self.restoreGeometry(stored_bytes("window")) and self.size() != _ROOMY:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self._database, self._first_file, self._catch_errors = database, file, catch_errors
        self._painted = self.ready = self._may_lose_edits = False
        self.home = HomeScreen()
        self._stack = QStackedWidget()
        self._stack.addWidget(self.home)
        self.setCentralWidget(self._stack)
        self._menus = {title: self.menuBar().addMenu(title) for title in _MENUS}
        # What each menu has before a screen's own actions, and after them.
        self._own_actions: dict[str, list[QAction]] = {}
        self._last_actions: dict[str, list[QAction]] = {}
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
        from ui.home.commands import HomeCommands
        from ui.safekeeping import Safekeeping
        from ui.tasks import Tasks

        path = database_path(self._database)
        if self._catch_errors:
            report_errors(self, ErrorLog(path.with_name("hexwake.log")))
        self.tasks = Tasks(self)
        self.tasks.busy_changed.connect(self._show_busy)
        self.safekeeping = Safekeeping(self, path)
        self._open_library()
        self.files, self.commands = FileCommands(self), HomeCommands(self)
        self.setWindowIcon(QIcon(str(FOLDER / "icons" / "hexwake.svg")))
        self._build_menus()

    def _open_library(self) -> None:
        from ui.home.commands import open_library

        path = database_path(self._database)
        self.tasks.run(lambda: open_library(path), self._library_opened, self.safekeeping.library_refused)

    def reopen_library(self, meanwhile: Callable[[], T], done: Callable[[T], object]) -> None:
        """Close every screen and the library, do something to its file, and open it again."""
        if not self._close_screens((), lambda: self.reopen_library(meanwhile, done)):
            return
        # The table editor and the like would go on showing the old library.
        for dialog in self.findChildren(QDialog):
            dialog.close()
        was_open, self.ready = self.ready, False
        self.home.setEnabled(False)
        self._show_top_screen()

        def work() -> T:
            if was_open:
                self.library.close()
            return meanwhile()

        def worked(result: T) -> None:
            self.home.setEnabled(True)
            done(result)

        self.work(work, worked)
        self._open_library()

    def library_changed(self) -> None:
        """Something was added behind the back of the screen on show."""
        self.commands.refresh()
        if isinstance(screen := self.top_screen, FullScreen):
            screen.resume()

    def _library_opened(self, opened: "tuple[Library, Shelves]") -> None:
        self.library, shelves = opened
        self.home.show_shelves(shelves)
        self.ready = True
        self.setAcceptDrops(True)
        self._show_top_screen()
        first, self._first_file = self._first_file, None
        if first:
            self.files.open(first)

    def work(self, slow: Callable[[], T], done: Callable[[T], object]) -> None:
        """Do something off the GUI thread, and show its refusal if there is one."""
        self.tasks.run(slow, done, lambda reason: tell(self, "Hexwake", reason))

    def _show_busy(self, busy: bool) -> None:
        self.setCursor(Qt.CursorShape.BusyCursor if busy else Qt.CursorShape.ArrowCursor)

    # Menus

    def _build_menus(self) -> None:
        from ui.help.desk import HelpDesk

        commands, self.help = self.commands, HelpDesk(self)
        self.home_action = action(self, "&Home", self.go_back, "Ctrl+W")
        self.export_action = action(self, "&Export…", self._export, "Ctrl+E")
        self.print_action = action(self, "&Print…", self._print, QKeySequence.StandardKey.Print)
        companion, *new, opening, ships, lab, tables = self._library_actions = [
            action(self, "&Companion", commands.new_companion, "Ctrl+Shift+M"),
            action(self, "&New scenario", commands.new_scenario, QKeySequence.StandardKey.New),
            action(self, "New he&x map", lambda: commands.new_map("hex")),
            action(self, "New &free map", lambda: commands.new_map("free")),
            action(self, "New &deck map", lambda: commands.new_map("deck")),
            commands.campaigns.new_sector,
            commands.campaigns.new_conquest,
            commands.campaigns.new_chain,
            action(self, "&Import…", self.files.ask_for_file, QKeySequence.StandardKey.Open),
            action(self, "&Shipyard", commands.show_shipyard, "Ctrl+Shift+S"),
            action(self, "Balance &lab", commands.show_lab, "Ctrl+Shift+L"),
            action(self, "&Rule tables", commands.show_tables),
        ]
        self.home.offer(self._library_actions)
        self._library_actions += [commands.quick_action, commands.tutorial_action]
        playing = commands.quick_action, commands.tutorial_action, companion
        self.light_action = switch(self, "&Light theme", "light theme", False, self._change_theme)
        self.animate_action = switch(self, "&Animate moves and shots", "animate", True, self.update)
        about = f"Hexwake {VERSION}\n\n{NOTICE}"
        files = opening, self.export_action, self.print_action
        leaving = self.home_action, action(self, "&Quit", self.close, "Ctrl+Q")
        keeping = self.safekeeping.bin_action, self.safekeeping.backups_action
        self._last_actions = {"&File": [separator(self), *keeping, separator(self), *leaving]}
        self._own_actions = {
            "&File": [*playing, separator(self), *new, separator(self), ships, lab, tables, separator(self), *files],
            "&View": [self.light_action, self.animate_action, separator(self)],
            "&Help": [
                *self.help.actions,
                action(self, "&About Hexwake", lambda: tell(self, "About", about, problem=False)),
            ],
        }
        self._show_top_screen()

    def _change_theme(self) -> None:
        use_theme("light" if is_on("light theme", False) else "dark")
        for screen in self.screens.values():
            screen.redraw()

    # Screens. They lie on top of one another, as a play test does on the editor, and Home is beneath them all.

    @property
    def combat(self) -> "CombatScreen | CompanionScreen | None":
        return cast("CombatScreen | CompanionScreen | None", self.screens.get("combat"))

    @property
    def editor(self) -> "EditorScreen | None":
        return cast("EditorScreen | None", self.screens.get("editor"))

    @property
    def top_screen(self) -> "Screen | None":
        return next(reversed(self.screens.values()), None)

    def up_to(self, name: str) -> list[str]:
        """The names of an open screen and those beneath it. Empty if it is not open."""
        names = list(self.screens)
        return names[: names.index(name) + 1] if name in names else []

    def show_screen(self, name: str, make: "Callable[[], Screen]", over: Collection[str] = ()) -> None:
        """Close every screen but those named in `over`, and open a new one. Players read “Back to the `name`”."""
        if self._close_screens(over, lambda: self.show_screen(name, make, over)):
            try:
                screen = self.screens[name] = make()
                screen.home_wanted.connect(self.go_back)
                if renamed := getattr(screen, "renamed", None):
                    renamed.connect(self._show_state)
                self._stack.addWidget(screen)
            finally:
                self._show_top_screen()
            screen.begin()

    def show_game(self, game: "Game", keep_editor: bool = False) -> None:
        from desktop.play.companion import CompanionGame

        if isinstance(game, CompanionGame):
            from ui.companion.opening import show_companion

            show_companion(self, game)
            return
        from ui.combat.screen import CombatScreen

        def way_out() -> str:
            return f"Back to the {next(reversed(self.screens))}" if self.screens else "Home"

        self.show_combat(lambda: CombatScreen(game, way_out()), keep_editor)

    def show_combat(self, make: "Callable[[], CombatScreen]", keep_beneath: bool = True) -> None:
        """Over the editor or the campaign that it comes from."""

        def connected() -> "CombatScreen":
            game = (combat := make()).table.game
            combat.rematch_wanted.connect(self.commands.play_again)
            combat.branch_wanted.connect(lambda turn, name: self.commands.open_game(lambda: game.branch(turn, name)))
            return combat

        over = self.up_to("lab") or self.up_to("designer") or ["campaign editor", "editor", "campaign"]
        self.show_screen("combat", connected, over=over * keep_beneath)

    def show_editor(self, scenario: "Scenario") -> None:
        from ui.editor.screen import EditorScreen

        def make() -> EditorScreen:
            editor = EditorScreen(self.library, scenario, self.tasks)
            editor.play_wanted.connect(self.commands.play_test)
            editor.lab_wanted.connect(self.commands.show_lab)
            return editor

        self.show_screen("editor", make)

    def go_back(self) -> None:
        if not (beneath := list(self.screens)[:-1]):
            self.go_home()
        elif self._close_screens(beneath, self.go_back):
            self._show_top_screen()
            if isinstance(screen := self.top_screen, FullScreen):
                screen.resume()

    def go_home(self) -> None:
        if self._close_screens((), self.go_home):
            self._show_top_screen()
            self.commands.refresh()

    def _show_top_screen(self) -> None:
        screen, beneath = self.top_screen, list(self.screens)[:-1]
        for title, menu in self._menus.items():
            for each in menu.actions():
                menu.removeAction(each)
            added = screen.menus.get(title, ()) if screen else ()
            menu.addActions([*self._own_actions.get(title, ()), *added, *self._last_actions.get(title, ())])
            menu.menuAction().setVisible(not menu.isEmpty())
            # A hidden menu would still claim its Alt key from the screen's own controls.
            menu.setTitle(title.replace("&", "") if menu.isEmpty() else title)
        for each in (*self._library_actions, self.print_action, self.safekeeping.bin_action):
            allow(each, None if self.ready else "The library is not open.")
        allow(self.home_action, None if screen else "This is the home screen.")
        self.home_action.setText(f"&Back to the {beneath[-1]}" if beneath else "&Home")
        for other in self.screens.values():
            other.set_aside(other is not screen)
        self._stack.setCurrentWidget(screen or self.home)
        self._show_state()

    def _show_state(self) -> None:
        screen = self.top_screen
        self.setWindowTitle(f"{screen.title.replace('[*]', '[*][*]')} – Hexwake" if screen else "Hexwake")
        refusal = screen.export_refusal() if isinstance(screen, FullScreen) else None
        allow(self.export_action, refusal if screen else "No battle, scenario, map or design is open.")

    def _export(self) -> None:
        screen = self.top_screen
        screen.export() if isinstance(screen, FullScreen) else self.files.ask_where_to_export()

    def _print(self) -> None:
        screen = self.top_screen
        if not (isinstance(screen, FullScreen) and screen.print_own()):
            self.files.print_things()

    def _close_screens(self, keep: Collection[str], try_again: Callable[[], object]) -> bool:
        """False, with nothing closed, if the player must first agree to lose edits that could not be stored."""
        closing = [name for name in reversed(self.screens) if name not in keep]
        if not self._may_lose_edits and (problem := next(filter(None, map(self._unsaved, closing)), None)):

            def leave_anyway() -> None:
                self._may_lose_edits = True
                try_again()

            question = f"Your edits are not saved. {problem}\n\nYou can still export them."
            confirm(self, question, "Lose them", leave_anyway)
            return False
        self._may_lose_edits = False
        for screen in map(self.screens.pop, closing):
            screen.leave()
            self._stack.removeWidget(screen)
            screen.deleteLater()
        return True

    def _unsaved(self, name: str) -> str | None:
        screen: object = self.screens[name]
        if not isinstance(screen, Editing):
            return None
        screen.finish_typing()
        if screen.document.save_problem:
            screen.document.save()
        return screen.document.save_problem

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        for url in event.mimeData().urls():
            if url.isLocalFile():
                self.files.open(Path(url.toLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._close_screens((), self.close):
            event.ignore()
            return
        settings().setValue("window", self.saveGeometry())
        if hasattr(self, "tasks"):
            self.tasks.close()
        if self.ready:
            self.library.close()
        super().closeEvent(event)
