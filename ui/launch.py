"""The `hexwake` command: a text command if one is named, otherwise the window."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from desktop.play.exporting import Drawable


def main() -> None:
    # In a built application a worker process is this program again, and must get no further.
    if getattr(sys, "frozen", False):
        from multiprocessing import freeze_support

        freeze_support()
    arguments = sys.argv[1:]
    # Pydantic would otherwise read the metadata of every installed package, looking for plug-ins that we do not use.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # The plain start skips the command-line parser, which would only delay the first paint.
    if not arguments:
        sys.exit(_open_window(None, None))
    from ui.cli.commands import run

    run(arguments, _open_window, _export_picture)


def _open_window(database: Path | None, file: Path | None) -> int:
    from ui.application import open_window

    return open_window(database, file)


def _export_picture(subject: "Drawable", file: Path, width: int, paper: str) -> None:
    from desktop.errors import Refusal

    try:
        from PySide6.QtCore import qInstallMessageHandler
        from PySide6.QtGui import QGuiApplication

        from ui.render.pictures import export_picture
    except ImportError as error:
        raise Refusal(f"{file}: pictures need Qt, which cannot be loaded: {error}") from None
    if QGuiApplication.instance() is None:
        # Qt's remarks on fonts and folders are of no use to a script.
        qInstallMessageHandler(lambda *_: None)
        # Fonts need an application. Only on Linux can there be no display; elsewhere "offscreen" finds no fonts.
        QGuiApplication(["hexwake", *(["-platform", "offscreen"] if sys.platform == "linux" else [])])
    export_picture(subject, file, width=width, paper=paper)
