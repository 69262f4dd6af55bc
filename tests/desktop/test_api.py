import doctest
import json
import re
import shlex
from types import SimpleNamespace

import pytest

from desktop import api
from tests.support import ROOT
from ui.cli.commands import run

PAGE = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def elsewhere(database, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_manuals_python_examples_run():
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(PAGE, {}, "api.md", None, 0))
    assert result.failed == 0 < result.attempted


def test_the_manual_names_all_that_is_public():
    assert [name for name in api.__all__ if not re.search(rf"`{name}\b", PAGE)] == []


def test_the_manuals_commands_fight_the_battle_that_python_does(capsys):
    printed = []
    for line in re.findall(r"(?m)^hexwake (.*)", PAGE):
        with pytest.raises(SystemExit, match="0"):
            run(shlex.split(line), None, None)
        printed.append(capsys.readouterr().out)
    played, replayed, imported = map(json.loads, printed[1:])
    report = api.run_battle(api.load_scenario("duel.json"), ["captain", "random"], 7)
    assert played["digest"] == replayed["digest"] == report.digest
    assert len(imported["battles"]) == 1


def test_a_captain_that_fails_is_played_for_and_its_battle_can_be_saved():
    report = api.run_battle(
        api.load_scenario("fighter-duel"), [SimpleNamespace(choose=lambda view, decision: 1 / 0), "captain"], 7
    )
    report.save("duel.hexwake")
    assert api.load_battle("duel.hexwake").fallbacks == report.fallbacks > 0
