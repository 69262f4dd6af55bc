import json
import os

import pytest

from desktop.errors import Refusal
from desktop.exchange.battle_file import read_battle, write_battle
from desktop.exchange.documents import file_name, write_atomically
from desktop.exchange.journal import digest
from desktop.play.match import play_out
from resources import stock_files
from tests.support import stock

SCENARIO = json.loads(stock_files("scenarios")[0].read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def saved():
    return play_out(stock("fighter-duel"), 3, ["captain", "captain"])


@pytest.fixture
def battle_file(saved, tmp_path):
    write_battle(tmp_path / "battle.json", saved)
    return tmp_path / "battle.json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_battle_reads_the_same_however_it_was_saved(saved, battle_file, encoding):
    document = json.loads(battle_file.read_text(encoding="utf-8")) | {"name": "Mêlée"}
    battle_file.write_bytes(json.dumps(document, indent=1, ensure_ascii=False).replace("\n", "\r\n").encode(encoding))
    read = read_battle(battle_file)
    assert read.name == "Mêlée"
    assert digest(read.journal.battle_after().events) == digest(saved.journal.battle_after().events)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: "", "empty"),
        (lambda text: text[:5000], r"line 1, column \d+: not valid JSON"),
        (lambda text: "[]", "not a Hexwake file"),
        (lambda text: "[" * 100000, "nested too deeply"),
        (lambda text: text.replace('"version":1', '"version":99'), "version 99, from a newer Hexwake"),
        (lambda text: text.replace("hexwake-battle", "hexwake-scenario"), "a scenario file"),
        (lambda text: text.replace('"name":', '"name":"x","name":', 1), "given twice"),
        (
            lambda text: text.replace('"turn_limit":12', '"turn_limit":"soon"'),
            r"setup\.scenario\.turn_limit: .*integer",
        ),
        (lambda text: text.replace("impulse.Moved", "os.system"), r"entries\[\d+\]\.events\[\d\]: there is no event"),
        (lambda text: text.replace('"rules":"impulse"', '"rules":"chess"'), "no rule set “chess”"),
    ],
)
def test_a_broken_battle_is_refused_with_file_place_and_cause(battle_file, spoil, cause):
    battle_file.write_text(spoil(battle_file.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(Refusal, match=f"battle.json: .*{cause}"):
        read_battle(battle_file)


def test_a_scenario_reports_all_its_problems(library, tmp_path):
    text = (
        json.dumps(SCENARIO).replace('"design": "viper"', '"design": "xwing"').replace('"arrives": 6', '"arrives": 99')
    )
    (tmp_path / "mine.json").write_text(text)
    with pytest.raises(Refusal, match=r"mine.json.*Viper: there is no design “xwing”.*Raider 3: it arrives on turn 99"):
        library.setup(str(tmp_path / "mine.json"))


def test_a_misspelt_field_is_not_passed_over(library, tmp_path):
    (tmp_path / "mine.json").write_text(json.dumps(SCENARIO).replace('"arrives"', '"arives"', 1))
    with pytest.raises(Refusal, match=r"sides\[1\]\.units\[1\]\.arives: no such field"):
        library.setup(str(tmp_path / "mine.json"))


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "kept").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refusal, match="kept: cannot be written: No space"):
        write_atomically(tmp_path / "kept", b"new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("kept", "old")]


@pytest.mark.parametrize(
    ("name", "safe"), [("..", "battle.json"), ("NUL", "_NUL.json"), ("星 a/b\\c", "星 a b c.json")]
)
def test_file_names(name, safe):
    assert file_name(name, ".json") == safe
