"""Backups and the bin, in the window. Its imports wait until they are needed, to keep start-up short."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from desktop.errors import Refusal
from ui.widgets import action, confirm, tell

if TYPE_CHECKING:
    from desktop.database.backups import Backup
    from desktop.play.deleting import Bin, Deleted
    from desktop.play.importing import Imported
    from ui.main_window import MainWindow

_FIRST_BACKUP_MS, _LATER_BACKUPS_MS = 30_000, 10 * 60_000


class Safekeeping:
    def __init__(self, window: "MainWindow", path: Path) -> None:
        self._window, self._path = window, path
        self.backups_action = action(window, "&Backups…", self.show_backups)
        self.bin_action = action(window, "Recently &deleted…", self.show_bin)
        window.home.backups_wanted.connect(self.show_backups)
        self._timer = QTimer(window, interval=_FIRST_BACKUP_MS)
        self._timer.timeout.connect(self.back_up_quietly)
        self._timer.start()
        self._warned = False

    # Backups

    def library_refused(self, problem: str) -> None:
        from desktop.database.backups import backups

        self._window.home.show_problem(problem, bool(backups(self._path)))

    def back_up_quietly(self) -> None:
        from desktop.database.backups import back_up_if_changed

        def failed(reason: str) -> None:
            if not self._warned:
                self._warned = True
                tell(self._window, "Backups", f"{reason}\n\nEarlier backups are under File › Backups.")

        self._timer.setInterval(_LATER_BACKUPS_MS)
        if self._window.ready:
            self._window.tasks.run(lambda: back_up_if_changed(self._path), lambda _: None, failed)

    def show_backups(self) -> None:
        from desktop.database.backups import back_up, backups
        from ui.home.shelf_dialog import Entry, ShelfDialog

        window = self._window

        def listed() -> "list[Entry[Backup]]":
            return [Entry(each.made, each.contents(), each) for each in backups(self._path)]

        about = (
            "Hexwake copies your library every ten minutes while it changes, and when you quit. Restoring puts the "
            "whole library back as it was then. What it holds now is kept, so you can change your mind."
        )
        dialog = ShelfDialog(window, "Backups", about, "There is no backup yet.", listed, self._restore)
        if window.ready:
            dialog.offer("Back up &now", lambda: window.work(lambda: back_up(self._path), dialog.reload))
        dialog.open()

    def _restore(self, backup: "Backup") -> None:
        from desktop.database.backups import restore

        window = self._window

        def put_back() -> str:
            try:
                kept = restore(self._path, backup)
            except Refusal as refusal:
                return str(refusal)
            return "The backup is restored." + f" The library as it was before is in {kept}." * bool(kept)

        window.reopen_library(put_back, lambda result: tell(window, "Backups", result, problem=False))

    # The bin

    def delete(self, question: str, delete: "Callable[[Bin], None]", done: Callable[[], object]) -> None:
        from desktop.play.deleting import Bin, CannotBeKept

        window = self._window

        def attempt() -> str:
            try:
                delete(Bin(window.library))
            except CannotBeKept as refusal:
                return str(refusal)
            return ""

        def for_good() -> None:
            window.work(lambda: delete(Bin(window.library, keeps=False)), lambda _: done())

        def attempted(problem: str) -> None:
            confirm(window, problem, "Delete for good", for_good) if problem else done()

        way_back = "File › Recently deleted brings it back."
        confirm(window, f"{question}\n\n{way_back}", "Delete", lambda: window.work(attempt, attempted))

    def show_bin(self) -> None:
        from desktop.play.deleting import Bin
        from ui.home.shelf_dialog import Entry, ShelfDialog

        window, held = self._window, Bin(self._window.library)

        def restored(imported: "Imported") -> None:
            window.library_changed()
            if imported.warnings:
                tell(window, "Restored", "\n\n".join(imported.warnings))

        def restore(deleted: "Deleted") -> None:
            window.work(lambda: held.restore(deleted), restored)

        def forget(deleted: "Deleted") -> None:
            question = f"{deleted.label}\n\nDelete it for good? This cannot be undone."
            confirm(dialog, question, "Delete", lambda: window.work(lambda: held.forget(deleted.path), dialog.reload))

        def listed() -> "list[Entry[Deleted]]":
            return [Entry(each.when, each.label, each) for each in held.contents()]

        about = "What you delete waits here until you delete it for good."
        dialog = ShelfDialog(window, "Recently deleted", about, "Nothing has been deleted.", listed, restore)
        dialog.offer_for_chosen("&Delete for good…", forget)
        dialog.open()
