import json
import os
import subprocess
import sys

import pytest

from resources import stock_files
from tests.support import ROOT
from ui.cli.commands import run
from ui.launch import _export_picture


@pytest.fixture
def hexwake(database, capsys):
    def command(*arguments):
        with pytest.raises(SystemExit) as stopped:
            run(list(map(str, arguments)), lambda *chosen: print("window", *chosen) or 0, _export_picture)
        out, err = capsys.readouterr()
        return stopped.value.code, json.loads(out) if "--json" in arguments and out else out, err

    return command


def test_scenarios_and_ships(hexwake):
    assert {"id": "cruiser-duel", "name": "Cruiser duel", "rules": "impulse"} in hexwake("scenarios", "--json")[1]
    assert [ship["id"] for ship in hexwake("ships", "RAIDER", "--json")[1]] == ["early-raider", "raider"]
    assert hexwake("ships", "nothing", "--json") == (0, [], "")
    assert "HTS shuttle" in hexwake("ships")[1]


def test_play_saves_what_replay_prints(hexwake, tmp_path):
    file = tmp_path / "bätt le.json"
    status, result, _ = hexwake(
        "play", "fighter-duel", "--seed", 7, "--captains", "Captain, random", "--save", file, "--json"
    )
    assert (status, result["finished"], result["winner"]) == (0, True, "Blue")
    assert hexwake("replay", file, "--json")[1] == result
    log = hexwake("replay", file)[1]
    assert log == hexwake("play", "fighter-duel", "--seed", 7, "--captains", "captain,random")[1]
    assert f"Turn {result['turns']}\n" in log
    assert "needing" in log


def test_play_takes_a_scenario_file(hexwake):
    by_file, by_id = (
        hexwake("play", name, "--seed", 2, "--json") for name in (stock_files("scenarios")[1], "fighter-duel")
    )
    assert by_file == by_id


@pytest.mark.parametrize(
    ("arguments", "result"),
    [
        ("4203 0730", {"range": 44, "clear": True}),
        ("0101@6 0109@-2", {"range": 11, "clear": True}),
        ("0101@6 0109@-2 --moon 0105 --moon 0105@2", {"range": 11, "clear": False}),
        ("0101 0109 --planet 0205@-1", {"range": 8, "clear": False}),
    ],
)
def test_range(hexwake, arguments, result):
    assert hexwake("range", *arguments.split(), "--json")[1] == result


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play nowhere", "no scenario “nowhere”"),
        ("play missing.json", "missing.json: cannot be read"),
        ("play fighter-duel --captains admiral,captain", "“admiral” is not in this version"),
        ("play fighter-duel --captains captain", "2 captains are needed, for Blue and Gold"),
        ("play fighter-duel --seed soon", "--seed"),
        ("play fighter-duel --save no/such/folder.json", "folder.json: cannot be written"),
        ("replay missing.json", "missing.json: cannot be read"),
        ("range 101 0109", "“101” is not a hex"),
        ("range 0000 0109", "numbered from 01"),
        ("range 0101@26 0109", "levels run from -25 to +25"),
        ("fly", "fly"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(hexwake, arguments, cause):
    status, out, err = hexwake(*arguments.split(), "--json")
    assert (status, out) == (2, "")
    assert cause in err


def test_a_battle_is_never_saved_over_the_library(hexwake, database):
    assert hexwake("play", "fighter-duel", "--save", database)[0] == 2
    assert hexwake("scenarios")[0] == 0


def test_the_database_flag_wins_and_a_file_opens_the_window(hexwake, tmp_path):
    (tmp_path / "notes.txt").write_text("not a database")
    status, _, err = hexwake("--database", tmp_path / "notes.txt", "ships")
    assert (status, "notes.txt: this is not a Hexwake library" in err) == (2, True)
    assert hexwake(tmp_path / "notes.txt")[1] == f"window None {tmp_path / 'notes.txt'}\n"


def test_a_seed_gives_one_battle_under_any_hash_seed_and_loads_no_qt(database):
    script = "import sys, atexit, ui.launch; atexit.register(lambda: print('PySide6' in sys.modules)); ui.launch.main()"
    command = [
        sys.executable,
        "-c",
        script,
        "play",
        "shuttle-escort",
        "--seed",
        "1",
        "--captains",
        "captain,random",
        "--json",
    ]
    outputs = {
        subprocess.check_output(command, cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": n}, text=True) for n in "12"
    }
    assert len(outputs) == 1
    assert outputs.pop().endswith("}\nFalse\n")
