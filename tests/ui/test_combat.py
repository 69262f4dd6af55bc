import os
import subprocess
import sys
from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QAbstractButton, QLabel, QMessageBox, QWidget

from desktop.battle.records import IllegalOrder
from desktop.rules.impulse import events, orders
from desktop.rules.impulse.course import track
from desktop.rules.impulse.gunnery import aim
from desktop.rules.impulse.world import Manoeuvre, Shot, Status
from desktop.space.hexes import Hex
from ship_sheets.systems import System
from tests.support import MERIDIAN, POWERED, ROOT, Fight, arena, lost, map_with, stock, unit
from tests.ui.player import Key, Modifier
from ui.combat.hexes.marks import ARC_REACH, Gun, weapons_bearing

MOON = map_with("moon", "2018")


def at_the_fire_step(player, damage=None, **options):
    """Hot seat, two hexes apart and standing still, with Blue about to choose its fire."""
    target = unit("b", MERIDIAN, "2018", "D", damage=damage or lost())
    player.sit_down_at(arena(unit("a", MERIDIAN, "2020"), target), "human", "human", **options)
    player.submit_form("")
    player.submit_form("\n" * 9 + "2")
    player.type("nf")
    player.take_the_screen()
    return player.flight.fire


def fire_and_hold(player):
    player.click(player.flight.fire.fire_button)
    player.take_the_screen()
    player.click(player.flight.fire.hold_button)


def everything_written(player):
    widgets = player.combat.findChildren(QWidget)
    texts = [w.text() for w in widgets if isinstance(w, QLabel | QAbstractButton)] + [w.toolTip() for w in widgets]
    enabled = [w.isEnabled() for w in widgets if isinstance(w, QAbstractButton)]
    return set(texts), enabled, player.combat.log.toPlainText(), player.cockpit.energy_page.form.grid.form.cells


def test_before_firing_the_panel_gives_arcs_shield_odds_and_modifiers(player):
    panel = at_the_fire_step(player)
    rows = [[cell.text() if (cell := panel.weapons.item(y, x)) else "" for x in range(4)] for y in range(12)]
    # At range 2 with +1 on the die a phaser-1 does 6, 5, 4, 4, 3, and then 3 from the next column.
    assert rows[3] == ["Phaser-1 #1", "", "6/6", "4.2"]
    assert rows[0][1] == "It is not armed."
    assert rows[11][1] == "The target is outside its RX arc."
    assert "2 target's ECM against 0 ECCM: +1 on the die" in panel.summary.text()
    assert "Strikes shield 1 (28 boxes)" in panel.summary.text()
    assert "29.2 expected" in panel.total.text()
    player.click(
        panel.weapons.viewport(),
        QPointF(panel.weapons.visualRect(panel.weapons.model().index(3, 0)).topLeft()) + QPointF(9, 11),
    )
    assert panel.fire_button.text() == "Fire 6 weapons"
    fire_and_hold(player)
    assert set(player.ships["a"].last_fired) == set("234567")


def test_a_volley_can_be_split_between_targets(player):
    enemies = [unit("b", "shuttle", "2018", speed=0), unit("c", "shuttle", "2024", speed=0)]
    player.sit_down_at(arena(unit("a", MERIDIAN, "2020"), enemies), "human", "random")
    player.submit_form("")
    player.type("n")
    panel = player.flight.fire

    def tick(row):
        corner = panel.weapons.visualRect(panel.weapons.model().index(row, 0)).topLeft()
        player.click(panel.weapons.viewport(), QPointF(corner) + QPointF(9, 11))

    tick(3)
    player.click(player.cockpit.map, player.cockpit.map.counters()["c"])
    tick(10)
    player.type("f")
    fired = [e.shot for e in player.table.battle.events if isinstance(e, events.Fired) and e.shot.unit == "a"]
    assert {shot.mount: shot.target for shot in fired} == dict.fromkeys("234567", "b") | {"8": "c"}


def test_hot_seat_shows_nothing_of_one_sides_secrets_to_the_other(player):
    seen = []
    for secrets in ("6", "6\n\n5\n6\n\n\n2\n3"):
        player.window.go_home()
        player.settle()
        player.start("cruiser-duel", hot_seat=True)
        assert player.combat.handover.geometry() == player.combat.rect()
        player.submit_form(secrets)
        screens = [everything_written(player)]
        player.take_the_screen()
        screens += [everything_written(player), player.combat.grab().toImage()]
        player.submit_form("6")
        player.type("n")
        player.click(player.cockpit.map, player.cockpit.map.counters()["blue"])
        seen.append([*screens, everything_written(player), player.combat.grab().toImage()])
    assert player.ships["blue"].secrets.hets_paid == 1
    for one, other in zip(*seen, strict=True):
        assert one == other


def test_ghosts_are_the_legal_moves_and_a_crash_asks_first(player):
    setup = arena(unit("a", "viper", "2020"), unit("b", "shuttle", "3010", speed=0), ("altitude",), hex_map=MOON)
    player.sit_down_at(setup, "human", "random")
    player.submit_form("7")
    player.type(" w")
    ghosts = {ghost.manoeuvre: ghost for ghost in player.cockpit.map.ghosts()}
    assert tuple(ghosts) == player.table.decision.options
    player.type(" ")
    assert "crashes into the moon" in player.combat.instruction.text()
    player.click(player.cockpit.map, ghosts[Manoeuvre.AHEAD].pixel)
    player.click(player.dialog.button(QMessageBox.StandardButton.Cancel))
    assert player.ships["a"].place.name == "2019"
    player.click(player.cockpit.map, ghosts[Manoeuvre.AHEAD].pixel)
    player.click(next(each for each in player.dialog.buttons() if each.text() == "Move anyway"))
    assert player.ships["a"].status is Status.DESTROYED


def test_a_disabled_move_says_why(player):
    player.start("cruiser-duel")
    player.submit_form("16")
    player.type(" q")
    turn = player.flight.helm.move_buttons[Manoeuvre.TURN_LEFT]
    assert not turn.isEnabled()
    assert "Turn mode 4: fly 3 more straight" in turn.toolTip()
    assert "3 more straight" in player.flight.helm.state.text()


def test_the_arc_overlay_equals_the_referee_for_every_hex():
    fight = Fight(arena(unit("a", MERIDIAN, "2020", "B"), unit("b", MERIDIAN, "3020"), hex_map=MOON))
    ship = fight.allocate(a=POWERED | {"movement": 1})["a"]
    phasers = tuple(mount for mount in ship.design.weapons if mount.weapon != "photon")
    guns = tuple(Gun(mount, fight.book.weapon(mount).chart.reach) for mount in phasers)
    overlay = weapons_bearing(ship.place, 1, guns, fight.book.map.bodies)

    def bears(mount):
        try:
            return bool(aim(fight.book, fight.world, Shot("a", mount.id, "b")))
        except IllegalOrder:
            return False

    for hex in (Hex.at(column, row) for column in range(10, 31) for row in range(10, 31)):
        if 0 < hex.distance(ship.flight.hex) <= ARC_REACH:
            fight.change("b", flight=fight["b"].flight._replace(hex=hex))
            assert overlay.get(hex, 0) == sum(map(bears, phasers))


def test_clicks_land_on_their_hex_at_any_zoom(player):
    player.start("cruiser-duel")
    player.submit_form("10")
    canvas = player.cockpit.map
    for factor in (1, 1.7, 2):
        canvas.zoom(factor, canvas.camera.pixel(Hex.named("0822")))
        for corner in canvas.plan.grid.corners:
            pixel = canvas.camera.pixel(Hex.named("0822")) + QPointF(*corner) * canvas.camera.scale * 0.8
            assert canvas.camera.cell_at(pixel) == (8, 22)
            player.click(canvas, pixel)
            ship = player.ships["blue"]
            assert track(ship.flight, ship.secrets.course)[-1].hex.name == "0822"
            player.click(player.flight.helm.clear_button)


@pytest.mark.parametrize("scale", ["1.5", "2"])
def test_clicks_land_at_other_screen_scales(scale):
    tests = f"{__file__}::test_clicks_land_on_their_hex_at_any_zoom", "tests/ui/test_legibility.py::test_clicks"
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", *tests],
        cwd=ROOT,
        env=os.environ | {"QT_SCALE_FACTOR": scale},
        capture_output=True,
    )
    assert run.returncode == 0, run.stdout.decode()


def test_the_side_view_plots_heights_and_sight(player):
    a, b = unit("a", "viper", "2022@4"), unit("b", "viper", "2014@-4")
    player.sit_down_at(arena(a, b, ("altitude",), hex_map=MOON), "human", "captain")
    view = player.cockpit.side_view
    player.qtbot.waitUntil(lambda: view.plot is not None, timeout=20000)
    assert view.verdict.text() == "Range 11, sight blocked by the moon"
    lines = [[list(axis) for axis in item.getData()] for item in view.plot.listDataItems()]
    assert [[-4, 4], [4, -4]] in lines


def test_moves_are_animated_and_the_animation_can_be_skipped(player):
    player.start("cruiser-duel")
    player.submit_form("10")
    player.window.animate_action.trigger()
    stage, start = player.cockpit.stage, player.cockpit.stage.poses()["blue"].point
    player.click(player.flight.turn_end_button, wait=False)
    player.qtbot.waitUntil(lambda: stage.poses()["blue"].point != start, timeout=20000)
    assert player.table.busy
    assert not player.flight.advance_button.isEnabled()
    player.click(player.cockpit.map)
    assert (stage.beat, player.table.battle.time) == ([], (2, 0))


def test_shots_and_a_kill_are_animated_to_the_end(player):
    target = unit("b", "shuttle", "2018", speed=0, damage=lost(hull=8, engine=10))
    player.sit_down_at(arena(unit("a", MERIDIAN, "2020"), target), "human", "random")
    player.submit_form("")
    player.type("n")
    player.window.animate_action.trigger()
    acted = set()
    player.cockpit.stage.advanced.connect(lambda: acted.update(map(type, player.cockpit.stage.beat)))
    player.type("f")
    assert {events.Fired, events.VolleyLanded, events.LeftPlay} <= acted
    assert player.combat.headline.text() == "Astounding victory for Blue"


def test_own_dice_are_typed_in_and_checked(player):
    at_the_fire_step(player, own_dice=True)
    fire_and_hold(player)
    assert player.combat.headline.text() == "Blue: roll 1d6"
    player.type("7\n")
    assert player.combat.dice_page.problem.text() == "A d6 shows 1 to 6, not 7."
    player.type("5\n" * 7)
    assert player.ships["b"].sheet.shields[0] == 28 - 7 * 3
    assert "rolls 5 + 1 = 6: 3 damage" in player.combat.log.toPlainText()


def test_a_player_can_pick_a_box_on_the_sheet(player):
    at_the_fire_step(player, lost(shields=(28, 0, 0, 0, 0, 0)), own_dice=True)
    player.click(player.flight.fire.fire_button)
    player.take_the_screen()
    player.flight.tabs.setCurrentIndex(3)
    player.click(player.flight.pace.picks, QPointF(8, 8))
    player.flight.tabs.setCurrentIndex(1)
    player.click(player.flight.fire.hold_button)
    player.type("5\n" * 7 + "5 6\n")
    assert isinstance(player.table.decision, orders.BoxDecision)
    view = player.cockpit.sheet.view
    box = next(box for box in view.picture().layout.boxes() if box.text == "C")
    player.click(view, view.picture().box_area(box).center())
    assert player.ships["b"].sheet.damage.weapons == ("C",)


def test_the_game_master_overrides_position_damage_and_a_roll(player):
    at_the_fire_step(player)
    fire_and_hold(player)
    position, damage, roll, _ = player.combat.master_actions

    roll.trigger()
    player.dialog.choice.setCurrentRow(player.dialog.choice.count() - 1)
    player.qtbot.keyClicks(player.dialog.faces, "1")
    player.click(player.dialog.submit_button)
    assert "rolls 1 (set by the game master) + 1 = 2: 6 damage" in player.combat.log.toPlainText()

    position.trigger()
    player.dialog.unit.setCurrentIndex(0)
    player.dialog.hex.setText("9999")
    player.click(player.dialog.submit_button)
    assert player.dialog.problem.text() == "Hex 9999 is off the map."
    player.dialog.hex.setText("0505")
    player.click(player.dialog.submit_button)

    damage.trigger()
    player.dialog.unit.setCurrentIndex(0)
    player.settle()
    picture = player.dialog.view.picture()
    box = next(box for box in picture.layout.boxes() if (box.part, box.rank) == (System.LAB, 2))
    player.click(player.dialog.view, picture.box_area(box).center())
    player.click(player.dialog.submit_button)
    assert (player.ships["a"].place.name, player.ships["a"].sheet.left(System.LAB)) == ("0505", 1)
    assert player.combat.log.toPlainText().count("Game master:") == 4


def test_the_timeline_replays_and_branches(player):
    player.sit_down_at(stock("fighter-duel"), "captain", "captain", seed=5)
    final, timeline = player.table.battle.state, player.combat.timeline
    assert final.world.time.turn > 1
    player.press("t", modifier=Modifier.ControlModifier)
    player.qtbot.keyClick(timeline.slider, Key.Key_Home)
    assert (player.table.view.world.time, "fires" in player.combat.log.toPlainText()) == ((1, 0), False)
    player.click(timeline.play_button)
    player.qtbot.waitUntil(lambda: player.table.view.world.time >= (1, 5), timeout=20000)
    player.click(timeline.branch_button)
    original = player.table.game
    player.qtbot.keyClick(player.dialog.fields.itemAt(1, player.dialog.fields.ItemRole.FieldRole).widget(), Key.Key_Up)
    player.click(player.dialog.submit_button)
    assert player.table.game.id != original.id
    assert "2.0  The branch “Fighter duel (branch)” starts here" in player.combat.log.toPlainText()
    assert original.battle.state == final


def test_an_order_that_cannot_be_stored_is_reported_and_does_not_count(player):
    player.start("fighter-duel")
    with player.window.library.engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA query_only=1")
    player.submit_form("5")
    assert "readonly" in player.dialog.text()
    assert player.ships["blue"].secrets.form is None
    assert player.cockpit.energy_page.form.speed.text() == "Speed 10"


def test_players_text_stays_text(player):
    name = '=Épée <b>&amp; "星"/'
    setup = arena(replace(unit("a", "viper", "2020"), name=name), unit("b", "viper", "2010"), ("altitude",))
    sides = (replace(setup.scenario.sides[0], name=name), setup.scenario.sides[1])
    player.sit_down_at(replace(setup, scenario=replace(setup.scenario, name=name, sides=sides)), "human", "human")
    assert player.combat.handover.ready_button.text() == f"I am {name.replace('&', '&&')}: show my screen"
    player.take_the_screen()
    assert player.combat.headline.text() == f"{name}: allocate energy for {name}"
    assert f"{name} enters at 2020" in player.combat.log.toPlainText()
    assert all(
        each.textFormat() == Qt.TextFormat.PlainText
        for each in player.window.findChildren(QLabel)
        if "<b>" in each.text()
    )
    assert not any("<b>" in each.toolTip() for each in player.window.findChildren(QWidget))
