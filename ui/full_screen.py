"""What the main window asks of a screen. `MainWindow.show_screen` opens one."""

from typing import Protocol, runtime_checkable

from PySide6.QtCore import Signal

from ui.docked_screen import DockedScreen


class FullScreen(DockedScreen):
    # The player wants the screen beneath, or Home; the title or `export_refusal` changed.
    home_wanted = Signal()
    renamed = Signal()

    def begin(self) -> None:
        """It is on show for the first time."""

    def resume(self) -> None:
        """The screen on top of it has closed."""

    def reload_tables(self) -> None:
        """The table editor has stored a change."""

    def export_refusal(self) -> str | None:
        return "This screen has nothing to export."

    def export(self) -> None:
        """File > Export, for a screen with no `export_refusal`."""

    def print_own(self) -> bool:
        """File > Print. False if the screen has nothing of its own, which leaves the charts."""
        return False


class Stored(Protocol):
    save_problem: str | None

    def save(self) -> None: ...


@runtime_checkable
class Editing(Protocol):
    """A screen that stores edits as they are made. The window asks before closing one that could not."""

    @property
    def document(self) -> Stored: ...

    def finish_typing(self) -> None: ...
