"""What goes into the app, and what is left out of it."""

import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from installer.run import ROOT

PACKAGES = ("desktop", "resources", "ship_sheets", "ui")
NOTICES = "THIRD-PARTY-NOTICES.txt"
# Our libraries can use these if they find them, and PyInstaller follows every such import.
UNUSED_MODULES = [
    *("hypothesis", "mypy", "pytest", "_pytest", "setuptools", "pkg_resources", "pygments", "readline", "tkinter"),
    *("pyqtgraph.examples", "pyqtgraph.opengl", "PySide6.QtNetwork", "PySide6.QtQml", "PySide6.QtQuick"),
]
# Qt's plug-ins for kiosks and networks, what only they need, and translations of an app that is in English.
_UNUSED_FILES = re.compile(
    r"/translations/|/plugins/(egldeviceintegrations|generic|networkinformation|tls)/"
    r"|q(eglfs|linuxfb|minimal|minimalegl|vkkhrdisplay|vnc|gtk3|pdf|tvirtualkeyboardplugin)\."
    r"|Qt6(EglF|Network|Pdf|Qml|Quick|VirtualKeyboard)"
)
# The desktop's own libraries must match its drivers, fonts and settings, so they come from the player's system.
_SYSTEM_FOLDERS = ("/lib/", "/lib64/", "/usr/lib/", "/usr/lib64/")
_CARRIED_SYSTEM_LIBRARIES = re.compile(
    r"lib(python|sqlite3|ssl|crypto|ffi|bz2|lzma|uuid|expat|zstd|xkbcommon"
    r"|xcb-(cursor|icccm|image|keysyms|render-util|shape|util|xkb))"
)

# Where it goes, where it comes from, and its kind.
Entry = tuple[str, str, str]


def _own_files() -> Iterator[Path]:
    found = (path for package in PACKAGES for path in sorted((ROOT / package).rglob("*")))
    return (path.relative_to(ROOT) for path in found if path.is_file() and "__pycache__" not in path.parts)


def modules() -> list[str]:
    """All of ours. Rule sets, captains and cockpits are imported by name, which PyInstaller cannot follow."""
    paths = (path.with_suffix("") for path in _own_files() if path.suffix == ".py" and path.stem != "__main__")
    return [".".join(path.parts).removesuffix(".__init__") for path in paths]


def data_files() -> list[tuple[str, str]]:
    """With the migrations, which Alembic reads as files, and the manual."""
    paths = (path for path in _own_files() if path.suffix != ".py" or "migrations" in path.parts)
    manual = str(ROOT / "docs"), "resources/manual"
    return [*((str(ROOT / path), str(path.parent)) for path in paths), manual]


def pruned(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if not _UNUSED_FILES.search(Path(entry[0]).as_posix()) and _is_carried(entry)]


def _is_carried(entry: Entry) -> bool:
    name, source, kind = entry
    from_system = sys.platform == "linux" and kind == "BINARY" and source.startswith(_SYSTEM_FOLDERS)
    return not from_system or bool(_CARRIED_SYSTEM_LIBRARIES.match(name))
