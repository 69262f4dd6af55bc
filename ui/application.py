"""Starting the window. Only what the first paint needs is imported here."""

import gc
import logging
import os
import signal
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from desktop.errors import Refusal
from ui.main_window import MainWindow


def open_window(database: Path | None, file: Path | None) -> int:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        # Qt would abort, blaming a library.
        print("hexwake: there is no display for the window. For the text commands, see --help.", file=sys.stderr)
        return 2
    # The default has the collector run hundreds of times while SQLAlchemy is imported.
    gc.set_threshold(100_000)
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Hexwake")
    application.setStyle("Fusion")
    # Every order is already stored, so Ctrl+C may simply end the program.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = MainWindow(database, file, catch_errors=True)
    window.show()
    status = application.exec()
    if window.ready:
        _back_up(window.library.path)
    return status


def _back_up(library: Path) -> None:
    from desktop.database.backups import back_up_if_changed

    try:
        back_up_if_changed(library)
    except Refusal as refusal:
        # The window has gone. The next start tries again, and says so there if it fails.
        logging.getLogger(__name__).warning("%s", refusal)
