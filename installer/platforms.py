"""The icon, the version and the programs, as each platform wants them."""

import sys
from pathlib import Path
from typing import Any

from installer.run import ROOT
from ui.about import VERSION

ICON = ROOT / "resources" / "icons" / "hexwake.svg"
# Each with whether it has a console. A Windows program has either a window or a console, so there are two.
PROGRAMS = {"hexwake": False, "hexwake-cli": True} if sys.platform == "win32" else {"hexwake": sys.platform == "linux"}
MAC_BUNDLE = {
    "bundle_identifier": "hexwake.Hexwake",
    "version": VERSION,
    "info_plist": {"NSHighResolutionCapable": True},
}
_ICON_SIZE = 256


def icon(folder: Path) -> Path:
    """A PNG, from which PyInstaller makes the .ico or .icns."""
    from PySide6.QtGui import QImage, QPainter
    from PySide6.QtSvg import QSvgRenderer

    image = QImage(_ICON_SIZE, _ICON_SIZE, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICON)).render(painter)
    path = folder / "hexwake.png"
    image.save(str(path))
    return path


def badges(icon: Path) -> dict[str, Any]:
    """What a program file carries in itself. On Linux the desktop entry has these instead."""
    if sys.platform != "win32":
        return {}
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    words = {"ProductName": "Hexwake", "FileDescription": "Hexwake", "ProductVersion": VERSION, "FileVersion": VERSION}
    # United States English, in Unicode.
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in words.items()])
    parts = [info.StringFileInfo([table]), info.VarFileInfo([info.VarStruct("Translation", [0x409, 0x4B0])])]
    return {"icon": str(icon), "version": info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), parts)}
