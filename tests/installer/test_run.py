import ast
import re
import sys
import tomllib

import pytest

from installer import run
from tests.support import ROOT


def test_it_needs_only_the_standard_library():
    nodes = list(ast.walk(ast.parse((ROOT / "installer" / "run.py").read_text(encoding="utf-8"))))
    imported = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    imported += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    assert {name.partition(".")[0] for name in imported} <= sys.stdlib_module_names


def test_every_dependency_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = [
        *project["dependencies"],
        *(name for extra in project["optional-dependencies"].values() for name in extra),
    ]
    pins = run.CONSTRAINTS.read_text().lower().replace("_", "-")
    assert [name for name in wanted if f"\n{re.split('[><=]', name)[0].lower()}==" not in pins] == []
    assert "://" not in pins


@pytest.mark.parametrize(
    ("manager", "line"),
    [("apt-get", "sudo apt-get install libegl1 libxcb-icccm4"), ("dnf", "sudo dnf install mesa-libEGL xcb-util-wm")],
)
def test_missing_libraries_are_named_with_the_line_that_installs_them(manager, line):
    missing = ("libEGL.so.1", "libxcb-icccm.so.4")
    advice = run.advice_on_missing(
        run.libraries_needed([], {}), lambda name: name not in missing, lambda name: name == manager
    )
    assert ", ".join(missing) in advice
    assert f"    {line}\n" in advice


@pytest.mark.parametrize(
    ("arguments", "count"),
    [
        ([], 11),
        (["--database", "x.db"], 11),
        (["saved.json"], 11),
        (["test"], 6),
        (["replay", "saved.json"], 0),
        (["export", "duel", "duel.json"], 0),
        (["export", "duel", "duel.PNG"], 6),
        (["--json", "--database", "x.db", "export", "--paper", "letter", "duel", "duel.pdf"], 6),
        (["--help"], 0),
    ],
)
def test_only_the_window_pictures_and_the_tests_need_system_libraries(arguments, count):
    assert len(run.libraries_needed(arguments, {})) == count


def test_set_up_happens_once_and_again_after_a_failure(tmp_path, monkeypatch):
    calls, results = [], iter([0, 1, 0, 0, 0])
    monkeypatch.setattr(run.subprocess, "call", lambda command, **_: calls.append(command[2]) or next(results))
    with pytest.raises(SystemExit, match="could not be installed"):
        run.set_up(tmp_path, "")
    for extra in ("", "", "test", "test", ""):
        run.set_up(tmp_path, extra)
    assert calls == ["venv", "pip", "venv", "pip", "pip"]
