"""Starting the window. Only what the first paint needs is imported here."""

import gc
import os
import signal
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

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
    return application.exec()
