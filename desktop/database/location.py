"""Where the library lives. This module is light, so that the window can use it before its first paint."""

import os
from pathlib import Path


def database_path(chosen: Path | None = None) -> Path:
    """The chosen path, else `HEXWAKE_DATABASE`, else a file in the user's data folder."""
    if named := chosen or os.environ.get("HEXWAKE_DATABASE"):
        return Path(named).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("hexwake", appauthor=False) / "hexwake.sqlite"


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def backups_folder(library: Path) -> Path:
    return beside(library, ".backups")
