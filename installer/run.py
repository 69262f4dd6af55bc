"""Set Hexwake up in a virtual environment, once, and run it. Needs only Python's standard library.

python installer/run.py [ARGUMENTS]    the window, or any `hexwake` command
python installer/run.py test [...]     the tests, with no display; the rest goes to pytest
python installer/run.py check          ruff, mypy and import-linter
python installer/run.py benchmark      the benchmarks
python installer/run.py build          the app that needs no Python, into dist
python installer/run.py try-out        install that app, the wheel and the git URL elsewhere, and play from each
"""

from __future__ import annotations

import ctypes
import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONSTRAINTS = ROOT / "installer" / "constraints.txt"
OLDEST_PYTHON = (3, 11)

INSTALLERS = {"apt-get": "apt-get install", "dnf": "dnf install", "pacman": "pacman -S"}
# Each library's package under apt-get, dnf and pacman. Qt's own error blames libxcb-cursor0 whichever is missing.
QT_LIBRARIES = {
    "libGL.so.1": ("libgl1", "mesa-libGL", "libglvnd"),
    "libEGL.so.1": ("libegl1", "mesa-libEGL", "libglvnd"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
}
X11_LIBRARIES = {
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
}
EXTRAS = {"test": "test", "benchmark": "test", "check": "lint", "build": "build", "try-out": "build"}


def command_words(arguments: Sequence[str]) -> list[str]:
    """The arguments without the options that may stand before the command."""
    words = list(arguments)
    while words and words[0].partition("=")[0] in ("--database", "--json"):
        del words[: 2 if words[0] == "--database" else 1]
    return words


def opens_window(arguments: Sequence[str]) -> bool:
    """Whether `hexwake` would open its window: with no command, with `open`, or with a file."""
    words = command_words(arguments)
    return not words or words[0] == "open" or (bool(Path(words[0]).suffix) and not words[0].startswith("-"))


def draws_picture(arguments: Sequence[str]) -> bool:
    words = command_words(arguments)
    return words[:1] == ["export"] and any(Path(word).suffix.lower() in (".png", ".svg", ".pdf") for word in words)


def libraries_needed(arguments: Sequence[str], environment: Mapping[str, str]) -> dict[str, tuple[str, str, str]]:
    if list(arguments[:1]) in (["test"], ["benchmark"], ["build"], ["try-out"]) or draws_picture(arguments):
        return QT_LIBRARIES
    if not opens_window(arguments):
        return {}
    platform = environment.get("QT_QPA_PLATFORM") or ("wayland" if environment.get("WAYLAND_DISPLAY") else "xcb")
    return {**QT_LIBRARIES, **X11_LIBRARIES} if platform.startswith("xcb") else QT_LIBRARIES


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def advice_on_missing(
    needed: Mapping[str, tuple[str, str, str]],
    present: Callable[[str], bool] = loads,
    which: Callable[[str], object] = shutil.which,
) -> str:
    missing = [library for library in needed if not present(library)]
    if not missing:
        return ""
    manager = next((name for name in INSTALLERS if which(name)), "apt-get")
    packages = dict.fromkeys(needed[library][list(INSTALLERS).index(manager)] for library in missing)
    line = f"sudo {INSTALLERS[manager]} {' '.join(packages)}"
    return f"Hexwake needs these system libraries: {', '.join(missing)}. Install them with:\n\n    {line}\n"


def program(environment: Path, name: str) -> str:
    return str(environment / "Scripts" / f"{name}.exe" if os.name == "nt" else environment / "bin" / name)


def set_up(environment: Path, extra: str) -> None:
    """Install what is missing. The stamp is written last, so a set-up that was cut short is done again."""
    recipe = CONSTRAINTS.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + f"{ROOT} {sys.version}".encode()
    fingerprint, stamp = hashlib.sha256(recipe).hexdigest(), environment / "hexwake-installed.txt"
    stamped = stamp.read_text().split() if stamp.exists() else []
    done = stamped[1:] if stamped[:1] == [fingerprint] else []
    if (extra or "app") in done:
        return
    # All of this goes to standard error, which leaves standard output to `--json`.
    print(f"Setting Hexwake up in {environment}. This happens once, and can take a few minutes.", file=sys.stderr)
    if not done and subprocess.call([sys.executable, "-m", "venv", str(environment)], stdout=sys.stderr):
        sys.exit("The virtual environment could not be made. On Debian and Ubuntu: sudo apt-get install python3-venv")
    pip = [program(environment, "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    wanted = ["--constraint", str(CONSTRAINTS), "--editable", f".[{extra}]" if extra else "."]
    if subprocess.call([*pip, *wanted], stdout=sys.stderr, cwd=ROOT):
        sys.exit("The packages could not be installed. Check the network, then run this again.")
    stamp.write_text(" ".join(dict.fromkeys([fingerprint, *done, "app", extra])))


def development_commands(task: str, rest: Sequence[str]) -> list[list[str]]:
    if task == "test":
        return [["pytest", "--numprocesses=auto", "--maxprocesses=4", *rest]]
    if task == "benchmark":
        return [["python", "-m", "tests.benchmarks", *rest]]
    if task in ("build", "try-out"):
        return [["python", "-m", f"installer.{task.replace('-', '_')}", *rest]]
    return [["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"], ["lint-imports"]]


def main(arguments: list[str]) -> int:
    if sys.version_info[:2] < OLDEST_PYTHON:
        sys.exit(f"Hexwake needs Python 3.11 or newer. This is Python {sys.version.split()[0]}.")
    linux = sys.platform.startswith("linux")
    if linux and (advice := advice_on_missing(libraries_needed(arguments, os.environ))):
        sys.exit(advice)
    environment = Path(os.environ.get("HEXWAKE_VENV") or ROOT / ".venv").absolute()
    task = arguments[0] if arguments else ""
    set_up(environment, EXTRAS.get(task, ""))
    if task in EXTRAS:
        variables = {**os.environ, "QT_QPA_PLATFORM": "offscreen"} if task == "test" else None
        commands = development_commands(task, arguments[1:])
        codes = [
            subprocess.call([program(environment, name), *rest], cwd=ROOT, env=variables) for name, *rest in commands
        ]
        return next((code for code in codes if code), 0)
    command = [program(environment, "hexwake"), *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
