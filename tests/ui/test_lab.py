"""The lab's command and screen. Battles are fought in this process: the workers have a test of their own."""

from dataclasses import replace
from threading import Event

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from desktop.exchange.library_files import read_scenario, write_scenario
from desktop.lab.trials import Failure, Result
from desktop.lab.workers import Cancelled, Workers
from desktop.play.drafts import open_draft
from tests.desktop.lab.stand_ins import by_numbers
from tests.support import DESIGNS, SCENARIOS, setup_of
from tests.ui.test_commands import hexwake  # noqa: F401


@pytest.fixture
def fights(monkeypatch):
    monkeypatch.setattr(Workers, "each", lambda _, job, setup, trials: (job(setup, trial) for trial in trials))
    return lambda fight: monkeypatch.setattr(Workers, "fight", lambda _, setup, trials: fight(setup, trials))


def test_simulate_counts_an_alliances_win_for_each_side_and_reports_a_failure(hexwake, fights, tmp_path):  # noqa: F811
    duel, file = SCENARIOS["fighter-duel"], tmp_path / "allies.json"
    blue, gold = duel.sides
    green = replace(blue, name="Green", alliance="Pact", units=(replace(blue.units[0], id="g", name="G"),))
    write_scenario(file, setup_of(replace(duel, sides=(replace(blue, alliance="Pact"), gold, green))))
    winners = {1: "Pact", 2: "Pact", 3: "Gold", 4: None}
    fights(
        lambda _, trials: (Result(t, winners[t.number], 2) if t.number < 5 else Failure(t, "it died") for t in trials)
    )
    status, found, errors = hexwake("simulate", file, "--battles", 5, "--seed", 3, "--json")
    assert [status, *(found[key] for key in ("battles", "wins", "draws", "fallbacks"))] == [1, 4, [2, 1, 2], 1, 0]
    assert errors == f"hexwake: Battle 5 (seed {found['failures'][0]['seed']}) failed: it died\n"


def test_simulate_balances_and_saves(hexwake, fights, tmp_path):  # noqa: F811
    fights(by_numbers(2))
    files = "--save", tmp_path / "even.json", "--csv", tmp_path / "even.csv"
    status, words, _ = hexwake("simulate", "fighter-duel", "--battles", 20, "--balance", "gold", *files)
    assert (status, "It is even at 2, in place of 1" in words) == (0, True)
    assert len(read_scenario(files[1]).scenario.side("Gold").units) == 2
    assert len(files[3].read_text().splitlines()) == 21


def test_simulate_refuses_bad_input_before_fighting(hexwake, fights, database):  # noqa: F811
    fights(None)
    for arguments, cause in {
        ("--balance", "Red"): "The sides are: Blue, Gold",
        ("--balance", "Blue", "--by", "budget"): "only by: units",
        ("--csv", database): "would be overwritten",
        ("--csv", database.parent / "none" / "a.csv"): "no such folder",
    }.items():
        status, output, errors = hexwake("simulate", "fighter-duel", "--battles", 1, *arguments)
        assert (status, output, cause in errors) == (2, "", True), errors


def test_a_designer_fights_watches_exports_and_balances(player, fights, qtbot, tmp_path):
    window = player.window

    def press(button):
        player.click(button)
        qtbot.waitUntil(lambda: not (lab.job.running or lab.replay_job.running))
        player.settle()

    scenario = replace(open_draft(window.library, "fighter-duel"), turn_limit=1, lopsided="<b>A lesson")
    window.show_editor(scenario)
    player.click(window.editor.lab_button)
    lab = window.top_screen
    assert "Lopsided on purpose: <b>A lesson" in [each.text() for each in lab.bench.findChildren(QLabel)]
    for level in lab.bench.levels:
        level.choose("random")
    lab.bench.battles.setValue(2)
    lab.bench.seed.setText("x")
    press(lab.fight_button)
    assert lab.note.text().startswith("A seed is a whole number")
    lab.bench.seed.setText("4")
    press(lab.fight_button)
    assert lab.summary.text().startswith("2 battles · 1.0 turns on average · 100% reached the turn limit")
    qtbot.waitUntil(lambda: "Blue Viper survives 100%" in lab.results.units.plot.accessibleDescription())

    lab.tabs.setCurrentIndex(1)
    lab.battles.table.sortByColumn(0, Qt.SortOrder.DescendingOrder)
    lab.battles.table.selectRow(0)
    press(lab.battles.watch_button)
    assert player.table.game.battle.state.dice.seed == lab.findings.battles[1].seed
    assert (player.combat.timeline.isVisible(), window.home_action.text()) == (True, "&Back to the lab")
    window.go_back()

    player.click(lab.export_button)
    player.dialog.findChild(QWidget, "fileNameEdit").setText(str(tmp_path / "duel"))
    player.dialog.accept()
    player.settle()
    assert len((tmp_path / "duel.csv").read_text().splitlines()) == 3

    fights(by_numbers(2))
    lab.bench.battles.setValue(20)
    lab.tabs.setCurrentIndex(2)
    lab.balance.choice.setCurrentIndex(1)
    press(lab.balance.search_button)
    assert lab.balance.tried.topLevelItemCount() == 2
    press(lab.balance.apply_button)
    window.go_back()
    stored = window.library.documents.scenario(scenario.id)
    assert (len(stored.side("Gold").units), stored.lopsided) == (2, "")
    window.editor.commands.undo.trigger()
    assert window.editor.document.scenario == scenario

    prices = []
    window.commands.test_design(replace(DESIGNS["viper"], points=5), prices.append)
    player.settle()
    lab = window.top_screen
    qtbot.waitUntil(lab.fight_button.isEnabled)
    opponent = DESIGNS[lab.subject.opponents.currentData()]
    lab.tabs.setCurrentIndex(2)
    press(lab.balance.search_button)
    press(lab.balance.apply_button)
    assert prices == [2 * opponent.points]


def test_a_cancelled_run_keeps_its_battles_and_tells_of_those_that_failed(player, fights, qtbot, monkeypatch):
    told = Event()

    def fight(setup, trials):
        yield Result(next(trials), "Blue", 2)
        yield Failure(next(trials), "it died")
        assert told.wait(30)
        raise Cancelled

    fights(fight)
    monkeypatch.setattr(Workers, "cancel", lambda _: told.set())
    player.window.commands.show_lab()
    lab = player.window.top_screen
    qtbot.waitUntil(lab.fight_button.isEnabled)
    player.click(lab.fight_button)
    assert not lab.bench.isEnabled()
    player.click(lab.cancel_button)
    qtbot.waitUntil(lab.fight_button.isEnabled)
    assert lab.focusWidget() is lab.fight_button
    assert lab.headline.text().endswith("Blue 100%, Gold 0%, draws 0%")
    assert "Battle 2 (seed " in player.dialog.text()


def test_from_home_the_answer_is_kept_as_a_copy(player, fights, qtbot):
    fights(by_numbers(0.5))
    player.window.commands.show_lab()
    lab, documents = player.window.top_screen, player.window.library.documents
    qtbot.waitUntil(lab.fight_button.isEnabled)
    lab.tabs.setCurrentIndex(2)
    player.click(lab.balance.search_button)
    qtbot.waitUntil(lab.balance.apply_button.isEnabled)
    player.click(lab.balance.apply_button)
    qtbot.waitUntil(lambda: lab.subject.setup.scenario.name == "Fighter duel (balanced)")
    copy, stock = map(documents.scenario, (lab.subject.scenarios.currentData(), "fighter-duel"))
    assert (len(copy.side("Blue").units), len(stock.side("Blue").units)) == (2, 1)
