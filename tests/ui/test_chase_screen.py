"""A chase in the real window, by clicks and keys."""

from dataclasses import replace
from random import Random

import pytest
from PySide6.QtCore import Qt

from desktop.battle.table_orders import RollDecision
from desktop.dice.words import percent
from desktop.play.game import Game
from desktop.rules.chase import events, orders
from desktop.rules.chase.world import Damage, Declaration, Reactions, Shot
from tests.desktop.rules.chase.chasing import chase, rout, unit
from tests.desktop.rules.chase.test_forecast import chance
from tests.support import stock
from tests.ui.player import Key, Modifier
from tests.ui.test_monkey import anywhere, fiddle
from ui.preferences import settings
from ui.render.text import font, wrapped


def duel(band="short"):
    return chase([unit("a")], [unit("b", against="a", range=band)])


def squadrons(pairs):
    gold = [unit(f"g{n}", against=f"b{n}", range="medium") for n in range(pairs)]
    return chase([unit(f"b{n}") for n in range(pairs)], gold)


def declared(player):
    return {e.unit: e.declaration for e in player.table.game.battle.events if isinstance(e, events.Declared)}


def open_table(player, setup, **more):
    player.sit_down_at(setup, *["human"] * len(setup.scenario.sides), **more)
    player.click(player.cockpit.open_button)
    return player.cockpit.declare_page


def click_ship(player, name, modifier=Modifier.NoModifier):
    tracks = player.cockpit.tracks
    pixel = tracks.pixel(name).toPoint()
    assert tracks.viewport().rect().contains(pixel)
    player.qtbot.mouseClick(tracks.viewport(), Qt.MouseButton.LeftButton, modifier, pixel)
    player.settle()


def reopen(player):
    player.window.show_game(Game(player.window.library.battles, player.table.game.id))
    player.settle()


@pytest.mark.parametrize("name", ["run-for-the-jump", "broadsides-at-karrow"])
def test_a_game_master_plays_a_stock_scenario_with_one_key(player, name):
    open_table(player, stock(name), seed=3)
    while not player.table.battle.outcome:
        asked, turn = player.table.decision, player.table.battle.time.turn
        player.type("\n")
        assert player.table.handover_to is None
        if isinstance(asked, orders.DeclareDecision):
            assert player.table.battle.outcome or player.table.battle.time.turn > turn
    assert player.table.battle.outcome.headline in player.cockpit.narrator.line.text()
    assert player.combat.result_page.isVisible()


def test_a_declaration_by_keyboard_alone(player):
    player.sit_down_at(chase([unit("a")], [unit(n, against="a", range="medium") for n in "bc"]), "human", "random")
    assert player.combat.headline.text() == "Blue: declare for round 1"
    player.type("ep021t")
    assert player.cockpit.declare_page.guns.cost.text() == "Ace: 3 actions, −2D on each."
    player.type("\n")
    assert declared(player)["a"] == Declaration("close", "c", True, (Shot("2", "c"), Shot("1", "b")))


def test_the_odds_on_show_are_exact(player):
    page = open_table(player, duel("medium"))
    player.type("nf0np")
    # Speed 3D and piloting 5D less a die for the shot, against 3D. Then 6D less that die, against 1D and 5D.
    assert percent(chance(7, 3, 1)) in page.helm.odds.text()
    assert page.guns.guns["1"].shots[0].chance.text() == f"5D · {percent(chance(5, 6, 10))}"
    player.qtbot.waitUntil(lambda: page.guns.plot.bars is not None)
    assert sum(page.guns.plot.bars.opts["height"]) == pytest.approx(chance(5, 6, 10))


def test_a_disabled_control_says_why(player):
    page = open_table(player, duel("long"))
    player.type("h")
    for control, why in (
        (page.guns.guns["2"].more, "short range only"),
        (page.helm.push, "no Speed roll"),
        (page.repeat_button, "new to this dogfight"),
        (page.copy_button, "No other ship"),
    ):
        assert not control.isEnabled() and why in control.toolTip()


def test_one_declaration_for_several_ships_and_the_same_again(player):
    page = open_table(player, squadrons(3))
    click_ship(player, "b2", Modifier.ControlModifier)
    player.type("h0")
    click_ship(player, "g0")
    player.type("h0a\n")
    assert [name for name, each in declared(player).items() if each != Declaration()] == ["b1"]
    assert player.cockpit.bridge.drafts["b2"] == Declaration()
    player.click(page.suggest_button)
    assert player.cockpit.bridge.drafts["g0"] != Declaration()
    player.click(page.repeat_button)
    assert player.cockpit.bridge.drafts["g0"] == Declaration()


def test_two_players_get_a_handover_and_see_nothing_of_each_other(player):
    player.sit_down_at(duel("medium"), "human", "human")
    seen = []
    for keys in ("fp11", "h0"):
        player.take_the_screen()
        player.type(keys + "\n")
        assert player.table.handover_to == "Gold" and not player.cockpit.bridge.drafts
        player.take_the_screen()
        seen.append((player.cockpit.map.grab().toImage(), player.cockpit.declare_page.guns.plot.chances))
        assert "flees" not in player.cockpit.tracks.accessibleDescription()
        player.click(player.combat.undo_button)
    assert seen[0] == seen[1]


def test_an_open_table_keeps_the_computers_secrets_and_runs_past_its_turn(player):
    player.sit_down_at(rout(), "human", "captain", "human")
    player.click(player.cockpit.open_button)
    assert {player.ships[name].side for name in player.cockpit.bridge.drafts} == {"Blue", "Red"}
    player.type("\n")
    player.qtbot.waitUntil(lambda: "r1" in declared(player))


def test_reactions_are_asked_for_and_survive_reopening(player):
    open_table(player, duel())
    player.type("vvdd02n0\n")
    assert player.ships["a"].reactions == Reactions("ask", "ask")
    player.type("1\n")
    reopen(player)
    assert player.combat.headline.text() == "Blue: does a evade?"
    player.type("n")
    reopen(player)
    assert player.combat.headline.text() == "Blue: does a angle its shields?"
    player.type("ay")
    assert player.ships["a"].reactions == Reactions("ask", "always")
    assert any(e.attack.target == "a" for e in player.table.battle.events if isinstance(e, events.ShieldsRolled))


def test_overrides_then_joining_another_dogfight(player):
    open_table(player, squadrons(2))
    set_range, set_damage = player.cockpit.master_actions
    set_range.trigger()
    player.qtbot.keyClick(player.dialog.range, Key.Key_Down)
    player.click(player.dialog.submit_button)
    assert player.cockpit.tracks.cards[0].track.lanes == {"g0": "long"}
    click_ship(player, "g0")
    set_damage.trigger()
    player.click(player.dialog.submit_button)
    assert "already has" in player.dialog.problem.text()
    player.dialog.level.setCurrentText("Destroyed")
    player.click(player.dialog.submit_button)
    assert player.ships["g0"].damage == Damage("destroyed")
    assert player.cockpit.narrator.line.text() == "g0 blows apart."
    player.type("h0n" * 2 + "\n")
    reopen(player)
    assert player.combat.headline.text() == "Blue: choose a dogfight for b0"
    player.type("\n")
    assert [card.track.lone for card in player.cockpit.tracks.cards] == ["g1"]


def test_typed_in_dice_slide_the_counter(player):
    open_table(player, duel("medium"), own_dice=True)
    before = player.cockpit.tracks.pixel("b").x()
    player.type("0nf0\n")
    assert player.cockpit.strip.segments[player.cockpit.strip.current] == "Speed"
    player.type("111\n666\n")
    assert player.cockpit.narrator.line.text() == "b is now at long range from a."
    assert player.cockpit.tracks.pixel("b").x() > before


def test_the_acting_waits_for_the_narrator(player):
    open_table(player, duel("medium"))
    settings().setValue("animate", True)
    cockpit, lines = player.cockpit, []
    cockpit.wait.setChecked(True)
    player.click(cockpit.declare_page.declare_button, wait=False)
    player.qtbot.waitUntil(lambda: cockpit.stage.waiting)
    assert cockpit.story_page.isVisible()
    while player.table.busy:
        lines.append(cockpit.narrator.line.text())
        cockpit.stage.progress = 0.7
        assert not cockpit.map.grab().isNull()
        player.qtbot.keyClick(cockpit.story_page, Key.Key_Space)
    assert lines[:2] == ["a and b close in.", "b is now at short range from a."]
    player.settle()
    player.type("[")
    assert cockpit.narrator.line.text() == lines[-2]


def test_a_dozen_ships_scroll_to_the_one_that_is_picked(player):
    open_table(player, squadrons(6))
    tracks = player.cockpit.tracks
    assert tracks.pixel("g5").y() > tracks.height()
    player.press(Key.Key_Up)
    assert player.cockpit.bridge.selected == "g5"
    click_ship(player, "b5")
    assert player.cockpit.declare_page.name.text() == "b5"


def test_the_timeline_shows_the_past_and_branches_from_it(player):
    open_table(player, duel("long"))
    player.type("0n0\n\n")
    player.combat.timeline_action.trigger()
    assert player.cockpit.tracks.cards[0].track.lanes == {"b": "short"}
    player.combat.timeline.slider.setValue(0)
    assert player.cockpit.tracks.cards[0].track.lanes == {"b": "long"}
    player.combat.branch_wanted.emit(2, "Again")
    player.settle()
    assert (player.combat.title, player.cockpit.tracks.cards[0].track.lanes) == ("Again", {"b": "medium"})


def test_a_name_stays_text(player):
    name = "<b>É&龍"
    page = open_table(player, chase([replace(unit("a"), name=name)], [unit("b", against="a")]))
    assert page.name.text() == name and name in player.cockpit.narrator.line.text()
    assert page.name.textFormat() == player.cockpit.narrator.line.textFormat() == Qt.TextFormat.PlainText


@pytest.mark.parametrize("seed", [0])
@pytest.mark.parametrize("players", [("human", "captain", "random"), ("human", "human", "random")], ids=["solo", "hot"])
def test_a_monkey(player, players, seed):
    random = Random(seed)
    player.sit_down_at(rout(), *players, seed=seed)
    for _ in range(150):
        if not player.dialog:
            player.take_the_screen()
        roll, decision, combat = random.random(), player.table.decision, player.combat
        if player.dialog or roll < 0.4:
            fiddle(player, combat, random)
        elif roll < 0.48:
            random.choice([a for a in combat.battle_actions[:4] + combat.master_actions if a.isEnabled()]).trigger()
            player.settle()
        elif roll < 0.58:
            player.click(player.cockpit.tracks.viewport(), anywhere(player.cockpit.tracks.viewport(), random))
        elif player.table.position is not None:
            combat.timeline_action.trigger()
            player.settle()
        elif isinstance(decision, RollDecision):
            combat.dice_page.faces.clear()
            combat.dice_page.faces.setFocus()
            player.type("3" * decision.count + "\n")
        elif decision:
            player.cockpit.map.setFocus()
            player.type(random.choice("\n\n\n\nchfep1120torvdnalsyb[]"))
    assert Game(player.window.library.battles, player.table.game.id).battle.state == player.table.game.battle.state


def test_space_presses_the_lit_button(player):
    player.sit_down_at(duel(), "human", "random")
    player.type(" ")
    assert declared(player)["a"].course == "close"


def test_a_long_name_takes_two_lines(qapp):
    assert wrapped("Tern 1", 120, font(13)) == ["Tern 1"]
    assert wrapped("The Unreasonably Late Payment", 120, font(13)) == ["The Unreasonably", "Late Payment"]
