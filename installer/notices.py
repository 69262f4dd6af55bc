"""The licences of all that the app carries, worked out from the files that went into it."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from installer.run import ROOT

_LICENCE_FILE = re.compile(r"(?i)licen[cs]e|copying|notice")
_QT = (
    "Qt and PySide6 are copyright The Qt Company Ltd. and others. Hexwake uses them, unchanged, under the GNU Lesser\n"
    "General Public License, version 3, which is given at the end with the General Public License that it builds on.\n"
    "They are separate libraries in the folders PySide6 and shiboken6, and you may replace them. Their source is\n"
    "at https://download.qt.io/official_releases/, and the third-party code inside Qt, ICU among it, is credited at\n"
    "https://doc.qt.io/qt-6/licenses-used-in-qt.html."
)
# Their wheels hold no licence text.
_QT_PACKAGES = ("pyside6_essentials", "shiboken6")


def notices(sources: Iterable[Path]) -> str:
    """`sources` are the modules and libraries that were collected, each where it was found."""
    files = {path.resolve() for path in sources}
    sections = [*_python(), *_packages(files), *_system_libraries(files)]
    sections += ((path.stem, _read(path)) for path in sorted((ROOT / "installer" / "licences").iterdir()))
    lead = "Hexwake is under the MIT licence: see LICENSE. It carries this software, each under its own.\n"
    return "\n".join((lead, *(f"{'=' * 79}\n{title}\n{'=' * 79}\n{text.strip()}\n" for title, text in sections)))


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def _python() -> Iterator[tuple[str, str]]:
    places = Path(sysconfig.get_path("stdlib")) / "LICENSE.txt", Path(sys.base_prefix) / "LICENSE.txt"
    found = next((_read(path) for path in places if path.exists()), None)
    yield f"Python {sys.version.split()[0]}", found or "Under the Python Software Foundation License, version 2."


def _packages(files: set[Path]) -> Iterator[tuple[str, str]]:
    for package in sorted(metadata.distributions(), key=lambda each: each.name.lower()):
        own = {Path(str(file.locate())).resolve(): file for file in package.files or ()}
        # PyInstaller's loader is in the program itself, and so among no files.
        if package.name == "hexwake" or (files.isdisjoint(own) and package.name != "pyinstaller"):
            continue
        texts = [_read(path) for path, file in own.items() if _is_licence(file)]
        if package.name.lower() in _QT_PACKAGES:
            texts.append(_QT)
        if not texts:
            raise SystemExit(f"{package.name} goes into the app, and its licence was not found.")
        yield f"{package.name} {package.version}", "\n\n".join(texts)


def _is_licence(file: metadata.PackagePath) -> bool:
    return file.parts[0].endswith(".dist-info") and bool(_LICENCE_FILE.search("/".join(file.parts[1:])))


def _system_libraries(files: set[Path]) -> Iterator[tuple[str, str]]:
    """With their notices where Debian's records have them. Elsewhere they are only named."""
    python = tuple(Path(path).resolve() for path in (sysconfig.get_path("platlib"), sysconfig.get_path("stdlib"), ROOT))
    libraries = sorted(path for path in files if path.is_file() and not any(map(path.is_relative_to, python)))
    by_owner: dict[str, list[str]] = {}
    for library in (each for each in libraries if "python" not in each.name.lower()):
        by_owner.setdefault(_debian_package(library), []).append(library.name)
    for owner, names in sorted(by_owner.items()):
        notice = Path("/usr/share/doc") / owner / "copyright"
        found = owner and notice.exists()
        yield ", ".join(names), _read(notice) if found else "From the system that the app was built on."


def _debian_package(library: Path) -> str:
    if not shutil.which("dpkg"):
        return ""
    # The package may know the file by its place before /lib was merged into /usr.
    found = subprocess.run(["dpkg", "--search", f"*/{library.name}"], capture_output=True, text=True, check=False)
    return found.stdout.partition(":")[0]
