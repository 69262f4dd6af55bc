"""Build the app, and pack it for this platform into `dist`."""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

from installer.contents import NOTICES
from installer.platforms import ICON
from installer.run import ROOT
from ui.about import VERSION

WORK, DIST = ROOT / "build" / "app", ROOT / "dist"
_SYSTEM = {"darwin": "macos", "win32": "windows"}.get(sys.platform, sys.platform)
NAME = f"hexwake-{VERSION}-{_SYSTEM}-{platform.machine().lower()}"
ARCHIVE = DIST / (NAME + (".zip" if sys.platform == "win32" else ".tar.gz"))


def add_linux_files(folder: Path) -> None:
    """The scripts, the desktop entry, the file type and the icon."""
    for path in (*(ROOT / "installer" / "linux").iterdir(), ICON):
        shutil.copy(path, folder)
    for script in folder.glob("*.sh"):
        script.chmod(0o755)


def build() -> None:
    folder, made = WORK / NAME, WORK / "made"
    shutil.rmtree(WORK, ignore_errors=True)
    places = ["--workpath", str(WORK), "--distpath", str(made), str(ROOT / "installer" / "hexwake.spec")]
    subprocess.run([sys.executable, "-m", "PyInstaller", "--log-level=WARN", *places], cwd=ROOT, check=True)
    folder.mkdir()
    if sys.platform == "darwin":
        (made / "Hexwake.app").rename(folder / "Hexwake.app")
    else:
        (made / "hexwake").rename(folder / "app")
    if sys.platform == "linux":
        add_linux_files(folder)
    for path in (ROOT / "LICENSE", ROOT / "README.md", WORK / NOTICES):
        shutil.copy(path, folder)
    shutil.copytree(ROOT / "docs", folder / "docs")
    shutil.make_archive(str(DIST / NAME), "zip" if ARCHIVE.suffix == ".zip" else "gztar", WORK, NAME)
    print(ARCHIVE)


if __name__ == "__main__":
    build()
