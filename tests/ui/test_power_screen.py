"""The combat window of the power rules, worked with clicks and keys."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from PySide6.QtWidgets import QLabel

from desktop.battle.battle import Battle
from desktop.battle.records import HUMAN
from desktop.battle.table_orders import OverrideDice
from desktop.captains.buying import buy
from desktop.rules.power import events, orders
from desktop.rules.power.gunnery import Solution
from desktop.rules.power.rulebook import BattleBook
from desktop.rules.power.world import Flight, Manoeuvre, Query, Shot
from desktop.scenario.maps import Spot
from desktop.scenario.purchase import with_purchase
from desktop.space.hexes import Hex
from ship_sheets.power_ship import PowerDamage
from tests.support import stock
from tests.ui.player import Key, Modifier
from ui.combat.power.plot import Plot
from ui.combat.power.words import salvo_odds

AHEAD, CLIMB = Manoeuvre.AHEAD, Manoeuvre.CLIMB


def skirmish(gunboats=1):
    """Gunboats at 1012 and 1212 facing up the map, and a corvette at 1006 facing down it."""
    setup = stock("gunboat-screen")
    regency, assembly = setup.scenario.sides
    boats = (replace(u, at=Spot(10 + 2 * n, 12), heading=0) for n, u in enumerate(regency.units[1 : 1 + gunboats]))
    corvette = replace(assembly.units[1], at=Spot(10, 6), heading=180)
    sides = replace(regency, units=tuple(boats)), replace(assembly, units=(corvette,))
    return replace(setup, scenario=replace(setup.scenario, sides=sides))


def form(ship, points):
    amounts = {"movement": ship.design.power_to_move(points), "weapon:1": ship.design.weapons[0].power}
    return orders.Allocate(ship.id, {line: Fraction(amount) for line, amount in amounts.items() if amount})


def happened(player, kind):
    return [event for event in player.table.game.battle.events if isinstance(event, kind)]


def run_on(player):
    player.qtbot.waitUntil(lambda: not (player.table.busy or player.cockpit.autopilot.answering))
    player.settle()


@pytest.fixture
def plot():
    battle = Battle.start(skirmish(), 1)
    world = battle.state.world
    return lambda points: Plot(BattleBook.of(battle.setup), world, world.ships["flint"], points)


def test_a_click_plots_the_whole_move_and_its_end_can_be_turned_and_raised(plot):
    move = plot(3)
    assert move.end == Flight(Hex.named("1009"), 0, 0)
    move.written = move.path_towards(Hex.named("1010"), None)
    assert (move.points_left, move.end.hex, move.end.level) == (0, Hex.named("1010"), 0)
    before = move.end
    move.written = move.turned(1)
    assert move.end[:3] == (before.hex, 0, (before.facing + 1) % 6)
    move.written = move.raised(1)
    assert move.end[:3] == (before.hex, 1, (before.facing + 1) % 6)


def test_a_click_out_of_reach_heads_that_way_however_long_the_move(plot):
    for points, end in ((2, "1010"), (8, "1004")):
        move = plot(points)
        move.written = move.path_towards(Hex.named("1001"), None)
        assert move.end == Flight(Hex.named(end), 0, 0)


def test_a_copied_path_stops_where_it_would_be_illegal(plot):
    move = plot(3)
    move.follow((CLIMB, CLIMB, Manoeuvre.TURN_PORT))
    assert move.path == (CLIMB, AHEAD, AHEAD)


def test_a_turn_from_the_keyboard_with_two_ships(player):
    player.sit_down_at(skirmish(2), HUMAN, "cadet")
    cockpit, page = player.cockpit, player.cockpit.power_page
    player.type("99\n")
    assert "too much" in page.balance.text() and not page.submit_button.isEnabled()
    page.fill_in(form(player.ships["flint"], 6))
    assert page.movement.text() == "Moves 6 (2/2/2)"
    player.press(Key.Key_Return, modifier=Modifier.ControlModifier | Modifier.ShiftModifier)
    assert player.table.decision == orders.MoveDecision("Regency", "flint", 2)
    player.press(Key.Key_Z)
    assert "1 of 2 points left" in player.flight.name.text()
    player.press(Key.Key_Space, modifier=Modifier.ShiftModifier)
    run_on(player)
    assert [(m.unit, m.path) for m in happened(player, events.Moved) if m.unit != "ballot"] == [
        ("flint", (CLIMB, AHEAD)),
        ("spark", (CLIMB, AHEAD)),
    ]
    assert cockpit.strip.accessibleDescription() == "Turn 1, phase 1 Fire"
    player.press(Key.Key_F, modifier=Modifier.ShiftModifier)
    assert {(e.unit, e.target) for e in happened(player, events.Fired)} >= {("flint", "ballot"), ("spark", "ballot")}
    while player.table.battle.time.turn == 1:
        player.press(Key.Key_Space if cockpit.bridge.plot else Key.Key_Return)
        run_on(player)
    assert page.grid.form.read()[0] == form(player.ships["flint"], 6).form, "the form starts as last turn's"


def test_a_whole_battle_from_the_keyboard(player):
    player.sit_down_at(skirmish(), HUMAN, "cadet")
    bridge = player.cockpit.bridge
    player.press("e", modifier=Modifier.AltModifier)
    while not player.table.battle.outcome:
        match player.table.decision:
            case orders.PowerDecision():
                player.press("s", modifier=Modifier.AltModifier)
                player.press(Key.Key_Return, modifier=Modifier.ControlModifier)
            case orders.MoveDecision() if player.table.battle.time == (1, 1):
                player.press(Key.Key_Up, Key.Key_Return, Key.Key_PageUp)
                assert bridge.plot.written
                player.press(Key.Key_Space)
                assert player.ships["flint"].flight.level == 1
            case orders.MoveDecision():
                player.press("s", Key.Key_Space)
            case orders.FireDecision():
                player.press("f", modifier=Modifier.ShiftModifier)
            case _:
                player.press(Key.Key_Return)
        run_on(player)
    assert player.clicks == 0
    assert all(any(e.unit == "flint" for e in happened(player, kind)) for kind in (events.Fired, events.LockTried))


def test_hot_seat_sensors_fire_and_repairs_keep_their_secrets(player):
    player.sit_down_at(skirmish(), HUMAN, HUMAN)
    cockpit, table = player.cockpit, player.table
    player.take_the_screen()
    player.click(cockpit.power_page.routines.boxes["ask_sensors"])
    table.give(orders.OverrideDamage("flint", PowerDamage(out=("shield:1", "shield:5"))))
    table.give(form(player.ships["flint"], 3), "Regency")
    player.take_the_screen()
    table.give(orders.Allocate("ballot", {"shield:2": Fraction(1)}), "Assembly")
    points = player.ships["ballot"].design.shield_for(2, 1)
    player.take_the_screen()
    assert cockpit.sensor_page.order() == orders.Scan((Query("flint", "ballot", "shield", 2),))
    table.give(OverrideDice((1,)))
    player.press(Key.Key_Return)

    cockpit.bridge.select("ballot")
    shown = " ".join(each.text() for each in player.combat.findChildren(QLabel))
    assert "#2 bow (unknown" in shown and "Known" not in cockpit.sheet.view.accessibleDescription()
    player.click_hex("1011")
    player.press(Key.Key_Space)
    assert player.ships["flint"].flight[:2] == (Hex.named("1011"), 0)

    player.take_the_screen()
    assert f"Range 5. Strikes #2 bow (at {points})." == cockpit.fire_page.summary.text()
    cockpit.fire_page.fill_in(())
    player.press(Key.Key_Space)
    assert cockpit.bridge.volley.shots == (Shot("flint", 1, "ballot"),)
    player.press(Key.Key_F)
    assert table.handover_to == "Assembly" and not cockpit.fire_page.total.text()
    player.take_the_screen()
    assert not cockpit.fire_page.all_button.isEnabled()
    player.press(Key.Key_H)
    cockpit.repair_page.fill_in({"flint": "shield:5"})
    player.press(Key.Key_Return)
    assert next(e.system for e in happened(player, events.RepairTried) if e.unit == "flint") == "shield:5"

    player.take_the_screen()
    player.combat.roll_action.trigger()
    dialog = player.dialog
    dialog.choice.setCurrentRow(dialog.choice.count() - 1)
    for typed in ("11", "0"):
        dialog.faces.setText(typed)
        player.click(dialog.submit_button)
        assert player.dialog is None or "1 to 10" in dialog.problem.text()
    assert happened(player, events.LockTried)[0].roll.faces == (10,)


def test_the_odds_take_an_unknown_shield_to_be_full():
    world = Battle.start(skirmish(), 1).state.world
    target = world.ships["ballot"]
    cap = target.design.shields[1]
    # Neither shot passes a full shield by itself, and both hit 0.5 × 0.6 of the time.
    aims = [Solution(1, 3, needed, (), 1, cap, (2,)) for needed in (5, 6)]
    assert salvo_odds(world, "Regency", target, aims) == f"{1.1 * cap:.1f} expected, 30% to pierce a full shield"


def test_a_fleet_is_bought_and_overridden_and_its_battle_replayed(player):
    player.start("hundred-points")
    dialog = player.dialog
    dialog.activateWindow()
    player.qtbot.waitUntil(dialog.isActiveWindow)
    # Gunboats cost 12, and the battleship 70.
    player.type("+++-")
    player.press(Key.Key_End)
    player.type("++")
    assert dialog.left.text() == "6 of 100 points left" and "It costs 70" in dialog.buy_button.toolTip()
    assert dialog.sheet.accessibleDescription().startswith("Apogee")
    assert len({unit.at for unit in dialog.units}) == 3
    player.press(Key.Key_Return)
    cockpit, table = player.cockpit, player.table
    unit = cockpit.bridge.selected
    cockpit.master_actions[0].trigger()
    player.dialog.level.setValue(7)
    player.click(player.dialog.submit_button)
    cockpit.master_actions[1].trigger()
    player.click(player.dialog.submit_button)
    assert player.ships[unit].flight.level == 7 and "already has" in player.dialog.problem.text()
    player.dialog.reject()
    cockpit.power_page.rest_button.click()
    player.settle()
    assert isinstance(table.decision, orders.MoveDecision)
    player.press(Key.Key_S, modifier=Modifier.ShiftModifier)
    run_on(player)
    assert table.battle.time > (1, 1) or not isinstance(table.decision, orders.MoveDecision)
    player.combat.timeline.open(from_start=True)
    assert happened(player, events.Moved) and not any(isinstance(each, events.Moved) for each in table.battle.events)


def test_two_fleets_bought_unseen_share_no_name():
    known = bought = stock("hundred-points")
    for side in known.scenario.sides:
        units = buy(known, side.name, Random(1))
        bought = with_purchase(bought, side.name, [replace(unit, id=side.name + unit.id) for unit in units])
    names = list(bought.unit_names.values())
    assert len(set(names)) == len(names) == 2 * len(units)
