import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from desktop.play.exporting import find
from desktop.play.game import Game
from desktop.scenario.tables import TableSet
from resources import stock_files
from tests.support import ROOT, stock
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
    assert [ship["id"] for ship in hexwake("ships", "RAIDER", "--json")[1]] == [
        "d6-raider",
        "early-raider",
        "lamprey-corsair",
        "raider",
    ]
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
        ("play fighter-duel --captains ace,captain", "“ace” does not exist"),
        ("play fighter-duel --captains captain", "2 captains are needed, for Blue and Gold"),
        ("play fighter-duel --seed soon", "--seed"),
        ("play fighter-duel --save no/such/folder.json", "folder.json: cannot be written"),
        ("replay missing.json", "missing.json: cannot be read"),
        ("range 101 0109", "“101” is not a hex"),
        ("range 0000 0109", "numbered from 01"),
        ("range 0101@26 0109", "levels run from -25 to +25"),
        ("import missing.json", "missing.json: cannot be read"),
        ("import missing.tmx --terrain rock=lava", "--terrain rock=lava: give NAME=KIND, where KIND is asteroids"),
        ("import missing.tmx --terrain a=moon --terrain a=planet", "“a” is already given as moon"),
        ("export nowhere out.json", "nothing called “nowhere” to export. Scenarios: "),
        ("export map:viper out.json", "nothing called “map:viper” to export. Maps: "),
        ("export battle-9 out.html", "nothing called “battle-9”"),
        ("export missing.json out.html", "missing.json: cannot be read"),
        ("export viper out.pdf --side Blue", "out.pdf: only a battle is exported for a side"),
        ("export open-space out.pdf --sheets", "out.pdf: sheets, forms and counters are for a scenario"),
        ("export range-chart out.pdf --paper A3", "out.pdf: there is no paper “A3”"),
        ("export viper out.png --width 0", "out.png: a picture is 16 to 10,000 pixels wide"),
        ("export viper out.tmx", "out.tmx: a design cannot be exported as .tmx. Use .json, .png, .svg or .pdf."),
        ("export open-space out.csv", "Use .json, .png, .svg, .pdf, .tmx or .tmj."),
        ("export open-space out.pdf --paper A3", "out.pdf: there is no paper “A3”"),
        ("export open-space out.png --width 0", "out.png: a picture is 16 to 10,000 pixels wide"),
        ("export open-space no/such/folder.json", "folder.json: cannot be written"),
        ("fly", "fly"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(qapp, hexwake, arguments, cause):
    status, out, err = hexwake(*arguments.split(), "--json")
    assert (status, out) == (2, "")
    assert cause in err


def test_a_battle_is_never_saved_over_the_library(hexwake, database):
    assert hexwake("play", "fighter-duel", "--save", database)[0] == 2
    assert hexwake("scenarios")[0] == 0


def test_an_export_is_never_written_over_the_library(hexwake, database):
    library = database.rename(database.with_suffix(".json"))
    status, _, err = hexwake("--database", library, "export", "viper", library)
    assert (status, "would be overwritten" in err) == (2, True)
    assert hexwake("--database", library, "scenarios")[0] == 0


def test_an_exported_scenario_is_imported_and_played(hexwake, tmp_path):
    file = tmp_path / "düel.json"
    assert hexwake("export", "fighter-duel", file, "--json") == (0, {"file": str(file)}, "")
    file.write_text(file.read_text(encoding="utf-8").replace('"fighter-duel"', '"mine"'), encoding="utf-8")
    report = hexwake("import", file, "--json")[1]
    assert list(report) == ["ships", "maps", "scenarios", "battles", "campaigns", "tables", "warnings"]
    assert report["scenarios"] == [{"id": "mine", "name": "Fighter duel", "rules": "impulse"}]
    assert hexwake("import", file)[1] == "Ship viper: Viper\nMap open-space: Open space\nScenario mine: Fighter duel\n"
    assert hexwake("play", "mine", "--seed", 2, "--json") == hexwake("play", "fighter-duel", "--seed", 2, "--json")


def pdf_text(path):
    return subprocess.check_output(["pdftotext", path, "-"], text=True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("viper", "Turn mode"),
        ("impulse-chart --paper letter", "Impulse chart"),
        ("range-chart", "Bradley"),
        ("rule-tables", "Fighter Flight table"),
        ("fighter-duel", "mm a hex"),
        ("fighter-duel --sheets", "Energy form"),
    ],
)
def test_papers_are_exported_by_id(qapp, hexwake, tmp_path, arguments, words):
    subject, *flags = arguments.split()
    assert hexwake("export", subject, tmp_path / "out.pdf", *flags)[0] == 0
    assert words in pdf_text(tmp_path / "out.pdf")


def test_a_design_that_shares_its_id_is_chosen_by_its_kind_and_pictured(qapp, hexwake, library, tmp_path):
    library.designs.save(replace(stock("fighter-duel").designs["viper"], id="open-space", name="<Twin>"))
    for name in ("twin.svg", "twin.png"):
        hexwake("export", "design:open-space", tmp_path / name, "--width", 400)
    hexwake("export", "open-space", tmp_path / "map.json")
    assert "&lt;Twin&gt;</text>" in (tmp_path / "twin.svg").read_text(encoding="utf-8")
    assert int.from_bytes((tmp_path / "twin.png").read_bytes()[16:20]) == 400
    assert json.loads((tmp_path / "map.json").read_text())["format"] == "hexwake-map"


def test_a_battle_under_way_is_exported_for_one_side(qapp, hexwake, library, tmp_path):
    game = Game.start(library.battles, stock("fighter-duel"), {"Blue": "human", "Gold": "human"}, seed=1)
    for _ in range(2):
        decision = game.battle.pending()
        game.apply(game.battle.rules.safe_order(game.battle.view(decision.side), decision))
    (row,) = hexwake("battles", "--json")[1]
    assert (row["id"], row["sides"], row["result"]) == ("battle-1", ["Blue", "Gold"], None)
    assert "Add --side with Blue or Gold" in hexwake("export", "battle-1", tmp_path / "a.html")[2]
    assert "no side “Red”" in hexwake("export", "battle-1", tmp_path / "a.html", "--side", "Red")[2]
    assert "every side's secrets" in hexwake("export", "battle-1", tmp_path / "a.json", "--side", "Gold")[2]
    assert list(tmp_path.glob("a.*")) == []
    hexwake("export", "battle-1", tmp_path / "a.json")
    assert "would be overwritten" in hexwake("export", tmp_path / "a.json", tmp_path / "a.json")[2]
    for source, name in (("battle-1", "a.csv"), (tmp_path / "a.json", "b.csv"), ("battle-1", "a.pdf")):
        assert hexwake("export", source, tmp_path / name, "--side", "gold")[0] == 0
    forms = (tmp_path / "a.csv").read_bytes()
    assert (forms, b"Gold," in forms, b"Blue," in forms) == ((tmp_path / "b.csv").read_bytes(), True, False)
    assert "For the eyes of Gold only" in pdf_text(tmp_path / "a.pdf")


def test_a_set_of_tables_is_imported_listed_and_exported(qapp, hexwake, library, tmp_path):
    mines = replace(library.tables("impulse")["mines"], rows=(("small", "11"), ("large", "77")))
    library.table_sets.save(TableSet("mine", "Mine", "impulse", (mines,)))
    scenario = replace(stock("fighter-duel").scenario, id="own", table_set="mine")
    library.documents.save([], [scenario], [])
    assert find(library, "own").tables["mines"] == mines
    assert hexwake("tables", "--json")[1] == [{"id": "mine", "name": "Mine", "rules": "impulse"}]
    for name in ("set.csv", "set.json", "set.pdf"):
        assert hexwake("export", "mine", tmp_path / name)[0] == 0
    assert "77" in pdf_text(tmp_path / "set.pdf")
    for name in ("set.csv", "set.json"):
        report = hexwake("--database", tmp_path / f"{name}.db", "import", tmp_path / name, "--json")[1]
        assert [(row["name"], row["rules"]) for row in report["tables"]] == [("Mine", "impulse")]


def test_a_report_loads_no_qt(hexwake, tmp_path):
    hexwake("play", "fighter-duel", "--seed", 7, "--save", tmp_path / "a.json")
    script = "import sys, atexit, ui.launch; atexit.register(lambda: print('PySide6' in sys.modules)); ui.launch.main()"
    command = [sys.executable, "-c", script, "export", tmp_path / "a.json", tmp_path / "a.html"]
    assert subprocess.check_output(command, cwd=ROOT, text=True).endswith("a.html\nFalse\n")


def test_a_tiled_map_is_reported_and_listed(hexwake, tmp_path):
    (tmp_path / "reef.tmx").write_text(
        """<map orientation="hexagonal" width="3" height="2" tilewidth="28" tileheight="32" hexsidelength="16"
        staggeraxis="y" staggerindex="even"><tileset firstgid="1" name="t" tilewidth="28" tileheight="32">
        <tile id="0" type="rock"/><tile id="1" type="fog"/></tileset>
        <layer name="ground" width="3" height="2"><data encoding="csv">1,0,1,2,0,1</data></layer></map>"""
    )
    (row,) = hexwake("import", tmp_path / "reef.tmx", "--terrain", "rock=Asteroids", "--json")[1]["maps"]
    listed = {"id": "reef", "name": "reef", "kind": "hex", "columns": 3, "rows": 2}
    assert row == listed | {"orientation": "pointy", "stagger": "even", "cells": 4, "unmapped": {"fog": 1}}
    assert listed in hexwake("maps", "--json")[1]


def test_a_picture_needs_no_display_and_prints_nothing_extra(database, tmp_path):
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name} | {"QT_QPA_PLATFORM": "xcb"}
    command = [sys.executable, "-m", "ui", "export", "fighter-duel", tmp_path / "a.png", "--width", "300", "--json"]
    done = subprocess.run(command, cwd=ROOT, env=bare if sys.platform == "linux" else None, capture_output=True)
    assert (done.returncode, json.loads(done.stdout), done.stderr) == (0, {"file": str(tmp_path / "a.png")}, b"")
    assert int.from_bytes((tmp_path / "a.png").read_bytes()[16:20]) == 300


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
