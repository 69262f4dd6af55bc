import json
import os
import subprocess
import sys
from itertools import product

import pytest

from tests.support import ROOT
from tests.ui.test_commands import hexwake  # noqa: F401

# ruff: noqa: F811
WREN = """Craft: Wren
Maneuverability: 2D+1, Space: 8
Hull: 3D+2
Weapons:
2 Laser Cannons
  Fire Arc: Turret
  Fire Control: 2D
  Space Range: 1-3/12/25
  Damage: 5D
"""
OLD_TUB = """Craft: Old Tub
Sublight Speed: 2D
Hull: 4D
Weapons:
Blaster Cannon
  Damage: 3D
"""


def text_file(tmp_path, text, name="ships.txt", encoding="utf-8"):
    (tmp_path / name).write_text(text, encoding=encoding)
    return tmp_path / name


def test_odds_equal_plain_counting(hexwake):
    ways = sum(sum(faces) + 2 >= 15 for faces in product(range(1, 7), repeat=4))
    for code in (["4D+2"], ["4d + 2"], ["4d", "+", "2"]):
        assert hexwake("odds", *code, "--at-least", 15, "--no-wild", "--json")[1] == {"probability": ways / 6**4}
    # Two sixes, and then anything.
    assert hexwake("odds", "1D", "--at-least", 13, "--json")[1] == {"probability": 1 / 36}
    assert "2.77778%" in hexwake("odds", "1D", "--at-least", 13)[1]


@pytest.mark.parametrize(
    ("code", "cause"), [("101D", "at most 100 dice"), ("9" * 30 + "D", "at most 100 dice"), ("4X", "not a dice code")]
)
def test_odds_refuses(hexwake, code, cause):
    status, out, err = hexwake("odds", code, "--at-least", 5, "--json")
    assert (status, out) == (2, "") and cause in err


@pytest.mark.parametrize(("name", "encoding"), [("ships.txt", "utf-8"), ("ships.csv", "utf-16"), ("x.json", "cp1252")])
def test_stat_blocks_are_known_by_content_and_reported_as_the_contract_says(hexwake, tmp_path, name, encoding):
    file = text_file(tmp_path, f"{WREN}\n{OLD_TUB}", name, encoding)
    report = hexwake("import", file, "--json")[1]
    keys = "id", "name", "maneuver", "space", "speed", "hull", "shields"
    assert [[ship[key] for key in keys] for ship in report["ships"]] == [
        ["wren", "Wren", "2D+1", 8, "0D", "3D+2", "0D"],
        ["old-tub", "Old Tub", "0D", None, "2D", "4D", "0D"],
    ]
    assert [[(w["fire_control"], w["range"], w["damage"]) for w in ship["weapons"]] for ship in report["ships"]] == [
        [("2D", [1, 3, 12, 25], "5D")],
        [("0D", None, "3D")],
    ]
    assert [warning.partition(": not given")[0] for warning in report["warnings"]] == [
        "line 1: Wren",
        "line 11: Old Tub",
    ]
    listed = hexwake("ships", "--json")[1]
    again = hexwake("import", file, "--json")[1]
    assert again["ships"] == report["ships"] and hexwake("ships", "--json")[1] == listed
    assert "is in the library already" in again["warnings"][-1]
    assert hexwake("export", "wren", tmp_path / "wren.json")[0] == 0
    assert hexwake("import", tmp_path / "wren.json", "--json")[1]["ships"] == report["ships"][:1]


def test_a_stat_block_keeps_its_name_when_its_id_is_taken(hexwake, tmp_path):
    report = hexwake("import", text_file(tmp_path, WREN.replace("Wren", "Viper")), "--json")[1]
    assert [(ship["id"], ship["name"]) for ship in report["ships"]] == [("viper-2", "Viper")]
    assert "line 1: Another design is called “Viper” too" in report["warnings"][-1]


@pytest.mark.parametrize(
    "start", ["Craft,Hull,Space,Shields\nWren,3D,8,1D\n", "[1] Wren", "[[Wren]]", "{{Infobox\n|name=Wren", "{|\n|+Wren"]
)
def test_stat_blocks_that_look_like_other_files(hexwake, tmp_path, start):
    text = start if "," in start else f"{start}\nHull: 3D\nSpace: 8\n"
    assert [ship["hull"] for ship in hexwake("import", text_file(tmp_path, text), "--json")[1]["ships"]] == ["3D"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Eggs, milk and a hull.\n", "no ship is found"),
        ("{\\rtf1 Hull: 4D}", "plain text"),
        (f"{WREN}\n{OLD_TUB.replace('4D', '3D or 4D')}", "line 13"),
    ],
    ids=["no ship", "RTF", "one bad ship"],
)
def test_bad_text_imports_nothing(hexwake, tmp_path, text, cause):
    listed = hexwake("ships", "--json")[1]
    status, out, err = hexwake("import", text_file(tmp_path, text), "--json")
    assert (status, out) == (2, "") and cause in err and "ships.txt" in err
    assert hexwake("ships", "--json")[1] == listed


@pytest.mark.parametrize("scenario", ["three-on-one", "run-for-the-jump"])
def test_a_d6_battle_is_exported_played_and_replayed_alike_under_any_hash_seed(hexwake, tmp_path, scenario):
    file, saved = tmp_path / "scenario.json", tmp_path / "battle.json"
    assert hexwake("export", scenario, file)[0] == 0
    played = hexwake("play", scenario, "--seed", 4, "--save", saved, "--json")[1]
    assert played["finished"] and hexwake("replay", saved, "--json")[1] == played
    again = subprocess.run(
        [sys.executable, "-m", "ui", "--database", tmp_path / "new.db", "play", file, "--seed", "4", "--json"],
        cwd=ROOT,
        env=os.environ | {"PYTHONHASHSEED": "7"},
        capture_output=True,
        check=True,
    )
    assert json.loads(again.stdout) == played


@pytest.mark.parametrize("subject", ["three-on-one", "run-for-the-jump", "d6-raider", "dray-freighter"])
def test_d6_scenarios_and_craft_are_exported_as_pictures(hexwake, qapp, tmp_path, subject):
    for name, mark in (("a.png", b"\x89PNG"), ("a.svg", b"<svg"), ("a.pdf", b"%PDF")):
        assert hexwake("export", subject, tmp_path / name, "--width", 400)[0] == 0
        assert mark in (tmp_path / name).read_bytes()[:300]
    assert hexwake("export", subject, tmp_path / "a.tmx")[0] == 2
