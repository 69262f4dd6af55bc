"""Install Hexwake as players would, away from the clone, and play from each copy. For Linux, with Xvfb and xdotool."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from installer.build import ARCHIVE, NAME
from installer.contents import NOTICES
from installer.run import CONSTRAINTS, ROOT, program
from installer.virtual_screen import expect, virtual_screen
from ui.about import VERSION

_SECONDS = 600


class Player:
    """Somebody with a home folder, and no Python on their path."""

    def __init__(self, home: Path) -> None:
        home.mkdir()
        self.home = home
        self.environment = {"HOME": str(home), "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8"}
        self.hexwake = home / ".local" / "bin" / "hexwake"
        self.library = home / ".local" / "share" / "hexwake" / "hexwake.sqlite"

    def run(self, *command: str | Path) -> str:
        return subprocess.check_output(command, cwd=self.home, env=self.environment, text=True, timeout=_SECONDS)

    def ask(self, *arguments: str) -> Any:
        return json.loads(self.run(self.hexwake, *arguments, "--json"))

    def play_a_duel(self) -> str:
        result = self.ask("play", "fighter-duel", "--seed", "7", "--save", "duel.hexwake")
        expect(result["finished"], "a battle is played to its end")
        return str(result["digest"])


def try_app(folder: Path) -> str:
    expect(ARCHIVE.exists(), f"{ARCHIVE.name} has been built")
    # A space and an accent, as in many a home folder.
    player = Player(folder / "Zoë Brandt")
    share = player.home / ".local" / "share"
    player.run("tar", "-xf", ARCHIVE)
    player.run(player.home / NAME / "install.sh")
    expect("PySide6" in (player.home / NAME / NOTICES).read_text(encoding="utf-8"), "the notices name Qt")
    shutil.rmtree(player.home / NAME)
    expect(VERSION in player.run(player.hexwake, "--version"), "the installed app knows its version")
    player.run("desktop-file-validate", share / "applications" / "hexwake.desktop")
    expect("application/x-hexwake:*.hexwake" in (share / "mime" / "globs2").read_text(), "the file type is known")
    opener = "application/x-hexwake=hexwake.desktop"
    expect(opener in (share / "applications" / "mimeinfo.cache").read_text(), "Hexwake opens that type")

    digest = player.play_a_duel()
    for rules, scenario in {each["rules"]: each["id"] for each in reversed(player.ask("scenarios"))}.items():
        expect(player.ask("play", scenario, "--seed", "1")["finished"], f"a battle is played under {rules}")
    one, two = (player.ask("simulate", "fighter-duel", "--battles", "12", "--seed", "1", "--jobs", n) for n in "12")
    expect(sum(two["wins"]) + two["draws"] == 12 and one["wins"] == two["wins"], "the lab runs with two workers")
    player.ask("export", "viper", "sheet.pdf")
    expect((player.home / "sheet.pdf").read_bytes().startswith(b"%PDF"), "a sheet is printed")
    try_window(player)

    player.run(player.home / ".local" / "lib" / "hexwake" / "uninstall.sh")
    left = [path.name for path in (player.home / ".local").rglob("*hexwake*") if not path.is_dir()]
    expect(all(name.startswith(player.library.stem + ".sqlite") for name in left), "uninstalling removes the app")
    expect(player.library.exists(), "uninstalling keeps the library")
    return digest


def try_window(player: Player) -> None:
    with virtual_screen(player.environment) as screen, screen.showing(player.hexwake, player.home / "duel.hexwake"):
        screen.wait_for("Fighter duel.*Hexwake", "a battle file opens in the window")
        screen.press("F1")
        screen.wait_for("impulse rules.*Manual", "F1 opens the rules")
        screen.press("Escape")
        screen.wait_for("Fighter duel.*Hexwake", "the battle is still there")
    expect(len(player.ask("battles")) == 1, "the battle is in the library")
    log = player.library.with_name("hexwake.log")
    expect(not log.exists(), "the window met no error" + (f":\n{log.read_text()}" if log.exists() else ""))


def try_package(folder: Path, package: str) -> str:
    player, environment = Player(folder), folder / "environment"
    subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    pip(program(environment, "python"), "install", "--no-compile", "--constraint", str(CONSTRAINTS), package)
    player.hexwake = Path(program(environment, "hexwake"))
    digest = player.play_a_duel()
    player.ask("export", "fighter-duel", "map.png")
    reading = "from ui.help.manual import page; print(page('rules')[0].title)"
    expect("impulse" in player.run(program(environment, "python"), "-c", reading), "the package carries the manual")
    return digest


def pip(python: str, *arguments: str) -> None:
    clean = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    command = [python, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments]
    subprocess.run(command, check=True, cwd=tempfile.gettempdir(), env=clean)


def try_out() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        digests = {try_app(folder)}
        # From a clone, since setuptools packs whatever an earlier build has left lying in `build`.
        subprocess.run(["git", "clone", "--quiet", ROOT, folder / "source"], check=True)
        pip(sys.executable, "wheel", "--no-deps", "--wheel-dir", name, str(folder / "source"))
        digests.add(try_package(folder / "from-wheel", str(next(folder.glob("hexwake-*.whl")))))
        digests.add(try_package(folder / "from-git", f"git+{ROOT.as_uri()}"))
        expect(len(digests) == 1, "the app, the wheel and the git URL play the same battle from one seed")


if __name__ == "__main__":
    try_out()
