"""The install scripts, round a stand-in for the app. `try-out` runs them on the real one."""

import configparser
import re
import shlex
import subprocess
import sys

import pytest

from installer import contents
from installer.build import add_linux_files

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The scripts are for Linux.")


@pytest.fixture
def unpacked(tmp_path):
    program = tmp_path / "unpacked" / "app" / "hexwake"
    program.parent.mkdir(parents=True)
    program.write_text("#!/bin/sh\necho playing\n")
    program.chmod(0o755)
    add_linux_files(tmp_path / "unpacked")
    return tmp_path / "unpacked"


def run(home, *command):
    environment = {"HOME": str(home), "PATH": "/usr/bin:/bin"}
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("name", ["ann", 'Zoë "100%" $a\\b'])
def test_installing_twice_and_uninstalling_keeps_the_library_and_nothing_else(unpacked, tmp_path, name):
    home = tmp_path / name
    library = home / ".local/share/hexwake/hexwake.sqlite"
    library.parent.mkdir(parents=True)
    library.write_text("battles")

    assert [run(home, unpacked / "install.sh").returncode for _ in range(2)] == [0, 0]
    assert run(home, home / ".local/bin/hexwake").stdout == "playing\n"
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(home / ".local/share/applications/hexwake.desktop", encoding="utf-8")
    # As the Desktop Entry Specification reads it: the string's escapes, then the quoting, then the field codes.
    command = entry["Desktop Entry"]["Exec"].replace("\\\\", "\\")
    program, field = shlex.split(re.sub(r"\\([$`])", r"\1", command))
    assert (program.replace("%%", "%"), field) == (str(home / ".local/lib/hexwake/app/hexwake"), "%f")

    assert run(home, home / ".local/lib/hexwake/uninstall.sh").returncode == 0
    assert sorted(home.rglob("*hexwake*")) == [library.parent, library]
    assert library.read_text() == "battles"


def test_a_folder_that_is_not_ours_is_neither_replaced_nor_removed(unpacked, tmp_path):
    other = tmp_path / "opt/lib/hexwake/notes.txt"
    other.parent.mkdir(parents=True)
    other.touch()
    assert "Nothing was changed" in run(tmp_path, unpacked / "install.sh", tmp_path / "opt").stderr
    assert "not installed" in run(tmp_path, unpacked / "uninstall.sh", tmp_path / "opt").stderr
    assert other.exists()


def test_the_app_holds_what_is_loaded_by_name_or_read_as_a_file():
    by_name = {"desktop.rules.chase.rule_set", "desktop.captains.impulse.captain", "ui.combat.dogfight.cockpit"}
    assert by_name <= set(contents.modules())
    read = ("migrations/env.py", "v0001_library.py", "themes/style.qss", "tables/impulse.json")
    assert all(any(source.endswith(name) for source, _ in contents.data_files()) for name in read)
