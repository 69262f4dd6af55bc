"""Quick battle, and what Home keeps out of Continue."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QScrollArea

from desktop.battle.battle import setup_problems
from desktop.battle.records import HUMAN
from desktop.play.game import Game
from desktop.play.quick_battle import PATTERNS, QuickBattles
from desktop.scenario.rule_facts import RULE_FACTS, facts_of

Key = Qt.Key


@pytest.mark.parametrize("rules", RULE_FACTS)
def test_every_draw_is_legal_and_the_same_from_both_sides(library, rules):
    battles = QuickBattles.of(library)
    assert all(design in battles.designs for pattern in PATTERNS[rules] for design in pattern.designs)
    scenarios = [battles.draw(rules, seed).scenario for seed in range(8)]
    assert {each.sides[0].name for each in scenarios} == {"Blue", "Gold"}
    assert len({tuple(each.design_ids) for each in scenarios}) > 1
    for scenario in scenarios:
        assert not list(setup_problems(library.setup_of(scenario)))
        plan, (one, other) = scenario.map, scenario.sides
        assert [(u.design, u.speed, u.skill) for u in one.units] == [(u.design, u.speed, u.skill) for u in other.units]
        assert one.goals == other.goals
        if not facts_of(rules).map_kind:
            continue
        pairs = [(ours.at, theirs.at) for ours, theirs in zip(one.units, other.units, strict=True)]
        pairs += [(plan.bodies[0].at, plan.bodies[1].at)] if plan.bodies else []
        # Every pair has the same middle.
        middles = {tuple(round(a + b, 3) for a, b in zip(*map(plan.point, pair), strict=True)) for pair in pairs}
        assert len(middles) == 1 and all(a.level == -b.level for a, b in pairs)
        for field in (area for area in plan.areas if area.kind == "asteroids"):
            assert {(plan.columns + 1 - x, plan.rows + 1 - y) for x, y in field.cells} == set(field.cells)


def test_two_clicks_start_a_fight_and_the_choices_are_remembered(player):
    player.window.setUpdatesEnabled(False)
    player.click(player.window.home.first_steps.quick_button)
    shown = player.dialog.setup.scenario
    player.click(player.dialog.submit_button)
    assert player.table.battle.setup.scenario == shown and shown.rules == "impulse"
    assert player.table.game.saved.players == {"Blue": HUMAN, "Gold": "captain"}
    assert player.table.decision.side == "Blue"

    player.press(Key.Key_K, modifier=Qt.KeyboardModifier.ControlModifier)
    player.qtbot.keyClicks(player.dialog.rules, "Chase")
    player.qtbot.keyClick(player.dialog.level, Key.Key_Up)
    player.dialog.reject()
    player.settle()
    player.press(Key.Key_K, modifier=Qt.KeyboardModifier.ControlModifier)
    assert (player.dialog.setup.scenario.rules, player.dialog.level.currentData()) == ("chase", "cadet")
    assert player.dialog.submit_button.hasFocus() and player.dialog.submit_button.isDefault()


def test_play_tests_and_lab_replays_are_kept_apart_from_battles(player):
    library, home = player.window.library, player.window.home
    setup = library.setup("fighter-duel")
    for name in ("Duel", "Duel (play test)", "Duel (lab, seed 4)"):
        named = replace(setup, scenario=replace(setup.scenario, name=name))
        Game.start(library.battles, named, {"Blue": HUMAN, "Gold": HUMAN})
    player.window.go_home()
    player.settle()
    for names in ({"Duel"}, {"Duel (play test)", "Duel (lab, seed 4)"}, {"Duel"}):
        assert {card.accessibleName() for card in home.battle_cards} == names
        player.click(home.trials_button)


@pytest.mark.parametrize("repeats", [1, 6])
def test_a_long_briefing_is_neither_cut_short_nor_off_the_screen(player, repeats):
    setup = player.window.library.setup("carrier-strike")
    scenario = replace(setup.scenario, briefing=setup.scenario.briefing * repeats)
    player.window.commands.choose_players(replace(setup, scenario=scenario))
    player.settle()
    dialog = player.dialog
    assert dialog.height() < dialog.screen().availableSize().height()
    assert dialog.findChild(QScrollArea).verticalScrollBar().isVisible() == (repeats > 1)
    for words in filter(QLabel.isVisible, dialog.findChildren(QLabel)):
        assert words.height() >= words.heightForWidth(words.width())
