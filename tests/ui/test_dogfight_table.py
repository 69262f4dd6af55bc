"""The table round a dogfight: secrets, real dice, the game master, undo, replay, and whole battles."""

from dataclasses import replace
from random import Random

import pytest

from desktop.battle.table_orders import RollDecision
from desktop.play.game import Game
from desktop.rules.dogfight import orders
from desktop.rules.dogfight.world import Habits
from desktop.scenario.maps import Celestial, Spot
from desktop.scenario.scenario import Side
from desktop.space.plane import Pose
from tests.desktop.rules.dogfight.flying import (
    CAUTIOUS,
    DULL,
    PLAIN,
    STOP,
    craft,
    free_map,
    furball,
    patch,
    ship,
    skirmish,
)
from tests.support import stock
from tests.ui.pilot import Pilot, pair, shared_window
from tests.ui.player import Key
from tests.ui.test_monkey import anywhere, fiddle
from ui.combat.dogfight.strip import RoundStrip
from ui.preferences import settings

STEPS, SEEDS = 20, [0]


@pytest.fixture(scope="module")
def window(qapp, stocked_file, tmp_path_factory):
    yield from shared_window(qapp, stocked_file, tmp_path_factory.mktemp("dogfights"))


@pytest.fixture
def pilot(window, qtbot):
    return Pilot.at(window, qtbot)


def test_standing_orders_are_given_behind_a_handover_and_then_ask_for_a_dodge(pilot):
    pilot.open(pair()).declare()
    pilot.cockpit.battle_actions[1].trigger()
    pilot.settle()
    assert pilot.table.handover_to == "Gold" and not pilot.dialog
    pilot.take_the_screen()
    pilot.dialog.choices["reaction_dodges"].setCurrentText("Ask me")
    pilot.click(pilot.dialog.submit_button)
    assert pilot.bridge.world.habits["Gold"] == Habits()
    pilot.type("f")
    assert pilot.combat.headline.text() == "Gold: does gold dodge?"
    assert "if it dodges" in pilot.cockpit.choice_page.odds.chance.text()
    pilot.load_dice("55 222")
    pilot.click(pilot.cockpit.choice_page.yes_button)
    assert "gold dodges: 10 replaces the range difficulty" in pilot.log


def test_the_keys_come_back_after_standing_orders_are_only_looked_at(pilot):
    pilot.open(pair()).declare()
    pilot.click(pilot.flight.orders_button)
    pilot.take_the_screen()
    pilot.dialog.reject()
    pilot.settle()
    pilot.qtbot.waitUntil(pilot.map.hasFocus)


def override_roll(pilot, words, faces):
    pilot.combat.roll_action.trigger()
    pilot.settle()
    choice = pilot.dialog.choice
    choice.setCurrentRow(next(n for n in range(choice.count()) if words in choice.item(n).text()))
    pilot.dialog.faces.setText(faces)
    pilot.click(pilot.dialog.submit_button)


def test_typed_dice_show_the_wild_one_and_ask_again_when_it_explodes(pilot):
    pilot.open(pair(gold=PLAIN, gold_speed=STOP), own_dice=True)
    strip = pilot.combat.findChild(RoundStrip)
    assert strip.choosing
    pilot.type("555\n222\n ")
    assert not strip.choosing
    pilot.declare()
    pilot.type("f")
    page = pilot.combat.dice_page
    assert (page.dice.count, page.dice.wild) == (3, True)
    pilot.type("126")
    assert page.dice.faces == (1, 2, 6)
    pilot.type("\n")
    assert (page.dice.count, page.dice.wild) == (1, False)
    assert "the 6 rolls again" in pilot.table.decision.purpose
    pilot.type("6\n2\n")
    assert "1+2+[6+6+2] = 17" in pilot.log
    # The faces that were typed for the explosion go with it, and are not used for the next die.
    override_roll(pilot, "gunnery", "555")
    assert "5+5+[5] = 15" in pilot.log
    assert not pilot.table.game.battle.state.dice.given


def test_the_game_master_changes_a_roll_and_the_explosion_of_its_wild_die(pilot):
    pilot.open(pair(gold_speed=STOP)).declare()
    pilot.load_dice("226 2")
    pilot.type("f")
    assert "blue misses gold" in pilot.log
    override_roll(pilot, "[the 2", "5")
    assert "2+2+[6+5] = 15" in pilot.log and "blue hits gold" in pilot.log
    override_roll(pilot, "gunnery", "661")
    assert "6+6+[1] = 6" in pilot.log and "blue hits gold" not in pilot.log


def test_the_game_master_moves_and_damages_a_ship(pilot):
    pilot.open(pair()).declare()
    pilot.cockpit.master_actions[0].trigger()
    pilot.settle()
    pilot.dialog.across.setValue(500)
    pilot.click(pilot.dialog.submit_button)
    assert "is off the map" in pilot.dialog.problem.text()
    pilot.dialog.across.setValue(20.5)
    pilot.click(pilot.dialog.submit_button)
    assert pilot.bridge.draft.forecast.flight.end == Pose(20.5, 42)
    pilot.cockpit.master_actions[1].trigger()
    pilot.settle()
    editor, blue = pilot.dialog.editor, pilot.ships["blue"]
    editor.load(blue.craft, replace(blue.condition, level="heavy", lost_moves=2))
    pilot.click(pilot.dialog.submit_button)
    assert pilot.cockpit.sheet.view.record.condition.level == "heavy"
    assert "Damage holds blue to cruising speed" in pilot.flight.helm.speeds[3].toolTip()


def test_undo_takes_back_a_free_move_but_no_roll(pilot):
    pilot.open(pair()).declare()
    pilot.press(Key.Key_Space)
    assert pilot.ships["blue"].pose == Pose(50, 42)
    pilot.click(pilot.combat.undo_button)
    assert pilot.map.counters()["blue"] == pilot.pixel(50, 50)
    pilot.type("f")
    assert "undo stops at the last roll" in pilot.combat.undo_button.toolTip()


def test_a_battle_reopens_at_every_kind_of_decision(pilot):
    hero = craft("hero", points=9)
    pilot.sit_down_at(pair(hero, replace(DULL, hull=hero.hull.plus(9)), at=(50, 36)), "human", "human")
    for side in ("Blue", "Gold"):
        pilot.table.give(orders.SetHabits(Habits(reaction_dodges="ask", character_points="ask")), side)
    seen = set()
    while len(seen) < 5:
        pilot.play_on(until=lambda: type(pilot.table.decision) not in seen)
        seen.add(type(decision := pilot.table.decision))
        headline, log = pilot.combat.headline.text(), pilot.log
        pilot.window.show_game(Game(pilot.window.library.battles, pilot.table.game.id))
        pilot.settle()
        assert decision is not None
        assert (pilot.table.decision, pilot.combat.headline.text(), pilot.log) == (decision, headline, log)


def test_three_on_one_to_the_end_and_then_its_replay_and_a_branch(pilot):
    setup = stock("three-on-one")
    pilot.sit_down_at(replace(setup, scenario=replace(setup.scenario, turn_limit=2)), "human", "captain")
    pilot.play_on(suggested=True)
    assert pilot.combat.result_page.isVisible() and "captain of" not in pilot.log
    pilot.combat.timeline_action.trigger()
    pilot.combat.timeline.slider.setValue(0)
    assert pilot.cockpit.stage.poses()["viper"] == Pose(29, 24, 0, 90)
    # Every beat is painted once, near its end.
    settings().setValue("animate", True)
    pilot.table.replay_to(len(pilot.table.game.journal.entries))
    stage, kinds = pilot.cockpit.stage, set()
    while stage.beat:
        stage.progress = 0.9
        kinds.add(stage.kind(stage.beat[0]))
        pilot.map.repaint()
        stage.next_beat()
    assert {"move", "shot"} <= kinds
    settings().setValue("animate", False)
    pilot.combat.branch_wanted.emit(2, "Again")
    pilot.settle()
    assert (pilot.combat.title, pilot.bridge.world.time.turn) == ("Again", 2)


def test_the_space_bar_alone_plays_hot_seat_to_the_end(pilot):
    """A bomber and a capital ship fight among terrain, and a third ship joins them."""
    plan = free_map(areas=(patch("nebula", 45, 40, 55, 48),), bodies=(Celestial("moon", "moon", Spot(70, 50)),))
    strike = ship("bomber", "mallet-bomber", 50, 50, speed=CAUTIOUS), ship("late", PLAIN, 40, 60, arrives=2)
    picket = (ship("corvette", "bulwark-corvette", 50, 42, speed=CAUTIOUS),)
    setup = skirmish(Side("Strike", strike), Side("Picket", picket), plan=plan, options=["altitude"], turn_limit=2)
    pilot.sit_down_at(setup, "human", "human")
    pilot.play_on()
    assert pilot.combat.result_page.isVisible()
    assert "bomber fires" in pilot.log and "corvette fires" in pilot.log and pilot.ships["late"].pose != Pose(40, 60)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("second", ["random", "human"], ids=["solo", "hot seat"])
def test_a_monkey(player, second, seed):
    # It has a window to itself, as it leaves things open.
    pilot, random = Pilot(player), Random(seed)
    players = ["human", "random", second, "random"]
    pilot.sit_down_at(furball(), *players[seed % 4 :], *players[: seed % 4], seed=seed)
    keys = [*"  mfpgnhotwsqe", Key.Key_Left, Key.Key_Right, Key.Key_Down, Key.Key_PageUp, Key.Key_PageDown]
    for _ in range(STEPS):
        if not pilot.dialog:
            pilot.take_the_screen()
        chance, decision, combat = random.random(), pilot.table.decision, pilot.combat
        if pilot.dialog or chance < 0.35:
            fiddle(pilot, combat, random)
        elif chance < 0.41:
            actions = [*combat.battle_actions[:4], *combat.master_actions, *pilot.cockpit.battle_actions]
            random.choice([each for each in actions if each.isEnabled()]).trigger()
            pilot.settle()
        elif chance < 0.55:
            pilot.click(pilot.map, anywhere(pilot.map, random))
        elif pilot.table.position is not None:
            combat.timeline_action.trigger()
            pilot.settle()
        elif isinstance(decision, RollDecision):
            combat.dice_page.faces.setFocus()
            combat.dice_page.faces.setText("".join(random.choices("123456", k=decision.count)))
            pilot.type("\n")
        else:
            (pilot.map if isinstance(decision, orders.ActDecision) else combat.orders.currentWidget()).setFocus()
            pilot.press(random.choice(keys) if random.random() < 0.6 else Key.Key_Space)
    assert Game(pilot.window.library.battles, pilot.table.game.id).battle.state == pilot.table.game.battle.state
