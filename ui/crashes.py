"""What happens on an unexpected error: it is logged and shown, and the window stays open."""

import logging
import sys
import traceback
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox, QWidget

from ui.widgets import tell

_LARGEST_LOG = 2**20


class ErrorLog(logging.Handler):
    """Touches the disk only when there is something to write, and never raises."""

    def __init__(self, path: Path) -> None:
        super().__init__(logging.WARNING)
        self.path = path
        self.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))

    def emit(self, record: logging.LogRecord) -> None:
        try:
            if self.path.exists() and self.path.stat().st_size > _LARGEST_LOG:
                self.path.replace(self.path.with_suffix(".old.log"))
            with self.path.open("a", encoding="utf-8", errors="replace") as file:
                file.write(self.format(record) + "\n")
        except OSError:
            print(self.format(record), file=sys.stderr)


def report_errors(window: QWidget, log: ErrorLog) -> None:
    logging.getLogger().addHandler(log)

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        logging.getLogger(__name__).error("Unexpected error", exc_info=(kind, error, trace))
        # Later, because the error may have come in the middle of painting a widget or destroying one.
        QTimer.singleShot(
            0, window, partial(show, kind.__name__, str(error), "".join(traceback.format_exception(error)))
        )

    def show(kind: str, error: str, details: str) -> None:
        # An error in painting comes again with every repaint.
        if window.findChild(QMessageBox, "crash") is None:
            text = (
                f"Something went wrong: {kind}: {error}\n\n"
                f"Every order that was accepted is saved. The details are in {log.path}."
            )
            tell(window, "Unexpected error", text, details).setObjectName("crash")

    sys.excepthook = report
