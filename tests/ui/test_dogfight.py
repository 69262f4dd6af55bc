"""Flying and shooting in the dogfight's window."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox

from desktop.rules.dogfight import events, orders
from desktop.rules.dogfight.world import Path
from desktop.scenario.scenario import Side
from desktop.space.plane import Pose
from ship_sheets.craft import Character, Weapon
from tests.desktop.rules.dogfight.flying import (
    CAUTIOUS,
    CRUISING,
    DULL,
    HIGH,
    LASER,
    PLAIN,
    STOP,
    VIPER,
    D,
    Flight,
    craft,
    ship,
    skirmish,
)
from tests.support import stock
from tests.ui.pilot import Pilot, pair, shared_window
from tests.ui.player import Key
from ui.combat.dogfight.draft import Draft
from ui.combat.dogfight.forces import card_lines
from ui.preferences import settings


@pytest.fixture(scope="module")
def window(qapp, stocked_file, tmp_path_factory):
    yield from shared_window(qapp, stocked_file, tmp_path_factory.mktemp("dogfights"))


@pytest.fixture
def pilot(window, qtbot):
    return Pilot.at(window, qtbot)


def counted(dice, difficulty):
    """The chance of a wild roll, by listing every throw of the dice and three further rolls of the wild one."""

    def wild(need, depth):
        return sum(
            Fraction(1, 6) * (wild(need - 6, depth - 1) if face == 6 and depth else face >= need)
            for face in range(1, 7)
        )

    total = Fraction(0)
    for *others, last in product(range(1, 7), repeat=dice):
        if last == 6:
            total += wild(difficulty - sum(others) - 6, 3)
        else:
            total += (sum(sorted(others)[:-1]) if last == 1 else sum(others) + last) >= difficulty
    return f"{float(total / 6**dice):.1%}"


def card(pilot):
    return [text for text, _ in card_lines(pilot.bridge.draft, None)]


def test_a_drag_snaps_to_the_chart_and_shows_the_exact_chance(pilot):
    pilot.open(pair(speed=HIGH, at=(70, 43), gold_speed=STOP)).declare()
    camera = pilot.map.camera
    pilot.drag_ghost(57.1, 42.8)
    # The chart's quarter turn of radius 7 takes 12 and adds 8. Two actions leave 3D of piloting and of gunnery.
    assert card(pilot) == [
        f"{counted(3, 13)} on 3D",
        "90° right, radius 7, distance 12",
        "Difficulty 13 = 5 high speed + 8 turn",
        f"gold at range 13: {counted(3, 16)} to hit",
    ]
    assert "2D piloting + 2D maneuver − 1D extra actions" in pilot.flight.helm.working.text()
    assert pilot.map.camera == camera
    assert pilot.table.game.battle.state.dice.rolled == 0
    pilot.load_dice("555")
    pilot.click(pilot.flight.buttons["fly"])
    assert pilot.ships["blue"].pose == Pose(57, 43, 0, 90)
    assert "piloting 3D against 13 (high speed +5, turn +8): 5+5+[5] = 15" in pilot.log


def test_the_card_gives_the_best_shot_and_the_chosen_one_and_warns_of_a_dodge():
    golds = ship("near", DULL, 50, 41), ship("far", DULL, 50, 22, speed=STOP)
    fight = Flight(skirmish(Side("Blue", (ship("blue", PLAIN, 50, 50),)), Side("Gold", golds))).declare()
    draft = Draft(fight.book, fight.world, fight["blue"])
    best, chosen = (text for text, _ in card_lines(draft, "far")[-2:])
    assert chosen == f"far at range 20: {counted(4, 18)} to hit"
    assert best.startswith(f"near at range 1: {counted(4, 6)} to hit (") and best.endswith("% if it dodges)")
    assert card_lines(draft, "near")[-1][0] == best


def test_a_click_places_the_ghost_and_a_double_click_flies_there(pilot):
    pilot.open(pair(at=(20, 20))).declare()
    pilot.click(pilot.map, pilot.pixel(50, 45))
    assert card(pilot)[:2] == ["Free: no roll", "Straight, distance 5"]
    assert not pilot.ships["blue"].round.moved
    pilot.qtbot.mouseDClick(pilot.map, Qt.MouseButton.LeftButton, pos=pilot.pixel(50, 45).toPoint())
    pilot.settle()
    assert pilot.ships["blue"].pose == Pose(50, 45)


def test_the_keyboard_alone_shapes_a_move(pilot):
    pilot.open(pair(at=(20, 20), options=["altitude"])).declare()
    pilot.type("w")
    pilot.press(*[Key.Key_Left] * 8, Key.Key_PageUp, Key.Key_PageUp, "q", Key.Key_Down)
    # Of 16, 14 is left after the climb, which is room for the widest turn of 45 degrees.
    assert pilot.bridge.draft.move == orders.Move("blue", HIGH, Path(15, -45, 14, 2))
    pilot.type("w")
    assert pilot.combat.instruction.text() == "Without turbos, speed changes by one level."
    assert "Without turbos" in pilot.flight.helm.speeds[4].toolTip()
    pilot.load_dice("555")
    pilot.press(Key.Key_Return)
    assert pilot.ships["blue"].pose[2:] == (2, 315)


def test_after_a_full_dodge_the_ghost_keeps_to_free_moves(pilot):
    pilot.open(pair(at=(20, 20)))
    pilot.click(pilot.cockpit.plan_page.cards["blue"].full_dodge, QPointF(7, 9))
    pilot.declare()
    for x, y in ((57, 50), (44, 46), (50, 56)):
        pilot.drag_ghost(x, y)
        assert card(pilot)[0] == "Free: no roll"
    pilot.flight.helm.angle.setValue(180)
    assert not pilot.flight.buttons["fly"].isEnabled()
    assert "With a full dodge a move must be free" in pilot.flight.buttons["fly"].toolTip()
    assert "must move in this action" in pilot.flight.buttons["wait"].toolTip()


def test_an_overshoot(pilot):
    pilot.open(pair(blue=VIPER, speed=HIGH, at=(50, 58))).declare()
    pilot.type("o")
    pilot.flight.helm.swing.setValue(-20)
    assert card(pilot)[1:3] == ["Straight, distance 2", "Difficulty 20 = 5 high speed + 15 overshoot"]
    pilot.load_dice("555555")
    pilot.click(pilot.flight.buttons["fly"])
    assert (pilot.ships["blue"].speed, pilot.ships["blue"].pose.heading) == (CAUTIOUS, 340)
    assert "overshooting, and must move before it fires" in pilot.flight.buttons["fire"].toolTip()


def test_a_shot_names_every_modifier_and_plots_each_result(pilot):
    pilot.open(pair(gold=replace(DULL, shields=D("1D")), gold_speed=STOP))
    pilot.click(pilot.cockpit.plan_page.declare_button)
    pilot.cockpit.plan_page.cards["gold"].shields["back"].setValue(1)
    pilot.load_dice("55")
    pilot.declare()
    odds, difficulty = pilot.flight.fire.odds, pilot.bridge.book.ranges[10]
    assert odds.chance.text() == f"{counted(3, difficulty)} to hit"
    assert odds.working.text().splitlines() == [
        "Roll 3D = 3D gunnery + 1D fire control − 1D extra actions",
        f"Difficulty {difficulty} for range 10",
        "Damage 3D laser against 3D hull + 1D shields; back arc",
    ]
    widths = odds.plot.bars.opts["width"]
    assert len(widths) == 7 and sum(widths) == pytest.approx(1)
    assert f"{1 - widths[0]:.1%}" == counted(3, difficulty)
    assert odds.plot.accessibleDescription().startswith("miss ")


def test_each_of_a_crew_fires_one_gun_and_the_player_says_who(pilot):
    crew = (*PLAIN.crew, Character("Ace", "gunner", gunnery=D("6D")), Character("Tyro", "gunner", gunnery=D("2D")))
    ion = Weapon("Ion", D("2D"), type="ion", range=(1, 3, 12, 25))
    aft = replace(LASER, name="Aft", arcs=("back",))
    pilot.open(pair(blue=craft("crewed", crew=crew, weapons=(LASER, ion, aft)), gold_speed=STOP)).declare()
    panel = pilot.flight.fire
    assert sorted(pilot.bridge.volley.ticked) == ["1", "2"]
    assert "outside the arc of Aft" in panel.guns.topLevelItem(2).toolTip(0)
    panel.guns.setCurrentItem(panel.guns.topLevelItem(0))
    panel.gunner.setCurrentIndex(panel.gunner.findText("Tyro 2D"))
    panel.gunner.activated.emit(panel.gunner.currentIndex())
    pilot.click(pilot.flight.buttons["fire"])
    rolls = [e for e in pilot.table.battle.events if isinstance(e, events.Rolled) and e.skill == "gunnery"]
    assert [(roll.character, str(roll.roll.code)) for roll in rolls] == [(2, "3D"), (1, "6D")]


def test_a_character_point_is_offered_only_when_it_could_matter(pilot):
    pilot.open(pair(blue=craft("hero", points=3), at=(50, 25), gold_speed=STOP)).declare()
    assert pilot.bridge.book.ranges[25] == 20
    pilot.load_dice("111")
    pilot.type("f")
    assert "blue misses gold" in pilot.log
    pilot.play_on(until=lambda: pilot.bridge.world.action == 2 and pilot.bridge.volley)
    pilot.load_dice("565 4 222 555")
    pilot.type("f")
    page = pilot.cockpit.choice_page
    # Four short: one die makes that half the time, and two fail only with 1+1, 1+2 or 2+1.
    assert "To hit takes 20: 50.0% with 1 point, 91.7% with 2 points." in page.facts.text()
    pilot.click(page.yes_button)
    assert "blue hits gold" in pilot.log
    assert pilot.ships["blue"].condition.spent == {0: 1}


def test_waiting_passes_to_the_next_ship_and_then_ends_the_action(pilot):
    blues = ship("one", PLAIN, 45, 50), ship("two", PLAIN, 55, 50)
    pilot.open(skirmish(Side("Blue", blues), Side("Gold", (ship("gold", DULL, 50, 90),)))).declare()
    pilot.type("p")
    assert pilot.combat.headline.text() == "Blue: move two"
    pilot.click(pilot.map, pilot.map.counters()["one"])
    assert pilot.combat.headline.text() == "Blue: move one"
    pilot.type("ppp")
    assert pilot.bridge.world.action == 2
    pilot.click(pilot.flight.hold_button)
    assert [pilot.ships[name].pose for name in ("one", "two")] == [Pose(45, 42), Pose(55, 42)]


def test_a_round_with_a_turn_and_a_shot_takes_five_clicks_and_then_three(pilot):
    pilot.sit_down_at(pair(at=(60, 30), gold=replace(DULL, weapons=(), hull=D("12D"), space=0)), "human", "captain")
    for number, clicks in ((1, 5), (2, 6), (3, 3)):
        pilot.player.clicks = 0
        if isinstance(pilot.table.decision, orders.InitiativeDecision):
            if number == 2:
                pilot.click(pilot.cockpit.choice_page.always, QPointF(7, 9))
            pilot.click(pilot.cockpit.choice_page.yes_button)
            plans = pilot.cockpit.plan_page
            pilot.click(plans.repeat_button if number == 2 else plans.declare_button)
        pose = pilot.ships["blue"].pose
        pilot.drag_ghost(pose.x + 1, pose.y - 4)
        pilot.load_dice("555")
        pilot.click(pilot.flight.buttons["fly"])
        pilot.click(pilot.flight.buttons["fire"])
        while pilot.bridge.world.time.turn == number:
            pilot.type("p")
        assert pilot.clicks == clicks
    assert pilot.log.count("blue fires") == 3


def test_a_move_is_acted_along_its_arc(pilot):
    pilot.open(pair(speed=HIGH, at=(20, 20))).declare()
    pilot.drag_ghost(57, 43)
    pilot.load_dice("555")
    settings().setValue("animate", True)
    pilot.click(pilot.flight.buttons["fly"], wait=False)
    pilot.cockpit.stage.progress = 0.5
    # Half way round a quarter circle of radius 7.
    assert pilot.cockpit.stage.poses()["blue"] == pytest.approx((57 - 4.95, 50 - 4.95, 0, 45))
    assert "running" in pilot.flight.buttons["fly"].toolTip()
    pilot.click(pilot.map)
    assert pilot.combat.headline.text() == "Gold: move gold"


def test_every_control_has_a_name_and_every_disabled_one_a_reason(pilot):
    pilot.open(stock("crack-the-bulwark"))
    for _ in range(2):
        for kind in (QAbstractButton, QAbstractSpinBox, QComboBox):
            for control in (each for each in pilot.combat.orders.findChildren(kind) if each.isVisible()):
                assert control.accessibleName() or control.text()
                assert control.isEnabled() or control.toolTip()
        pilot.declare()
    assert pilot.window.minimumSizeHint().width() <= 1366


def test_names_stay_text(pilot):
    name = "<b>Zoë</b> & 星"
    setup = skirmish(
        Side("A&B", (ship(name, PLAIN, 50, 50, 0, CRUISING),)), Side("Gold", (ship("gold", DULL, 50, 90),))
    )
    pilot.open(setup).declare()
    assert pilot.combat.headline.text() == f"A&B: move {name}"
    assert pilot.cockpit.battle_actions[0].text() == "Standing orders of A&&B…"
    assert "&lt;b&gt;" in pilot.cockpit.forces.topLevelItem(0).toolTip(0)
