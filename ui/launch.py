"""The `hexwake` command: a text command if one is named, otherwise the window."""

import sys
from pathlib import Path


def main() -> None:
    arguments = sys.argv[1:]
    # The plain start skips the command-line parser, which would only delay the first paint.
    if not arguments:
        sys.exit(_open_window(None, None))
    from ui.cli.commands import run

    run(arguments, _open_window)


def _open_window(database: Path | None, file: Path | None) -> int:
    from ui.application import open_window

    return open_window(database, file)
