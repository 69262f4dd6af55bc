"""Ordnance, bays, the rarer manoeuvres and whole flights, worked from the window."""

from dataclasses import replace

from PySide6.QtCore import QPointF, Qt

from desktop.rules.impulse import activity_events, events, orders
from desktop.rules.impulse.world import Status
from desktop.space.hexes import Hex
from ship_sheets.design import Mount
from ship_sheets.systems import System
from tests.support import DESIGNS, MERIDIAN, arena, form, unit
from tests.ui.player import Key, Modifier
from ui.combat.impulse.gunners import Discipline

CRUISER = replace(DESIGNS[MERIDIAN], id="cruiser", shuttles=0, hts_shuttles=0)
RACKS = Mount("M", "missile-32", "360"), Mount("N", "missile-32", "360"), Mount("X", "small-mine", "360")
CARRIER = replace(
    CRUISER,
    id="carrier",
    weapons=(*CRUISER.weapons, *RACKS),
    boxes={**CRUISER.boxes, System.SHUTTLE: 12, System.SPECIAL_SENSOR: 1},
    bays=2,
)
HULK = replace(CRUISER, id="hulk", weapons=(), top_speed=0)
OWN = CRUISER, CARRIER, HULK


def seat(player, blue, gold=None, options=(), scale="small", players=("human", "captain")):
    setup = arena(blue, gold or unit("hulk", "hulk", "2004", "D", 0), options, OWN)
    player.sit_down_at(replace(setup, scenario=replace(setup.scenario, scale=scale)), *players)


def file(player, **lines):
    player.take_the_screen()
    page = player.cockpit.energy_page
    page.form.fill(form(**lines) | {"life support": page.form.read().get("life support", 0)})
    player.click(page.submit_button)


def logged(player, kind):
    return [event for event in player.table.game.battle.events if isinstance(event, kind)]


def choose_discipline(player, discipline):
    player.flight.discipline.setCurrentText(discipline)


def advance(player):
    player.click(player.flight.advance_button)
    while player.cockpit.bridge.gunners.answer or player.table.busy:
        player.settle()


def open_tab(player, panel):
    tabs = player.flight.tabs
    tabs.setCurrentIndex(next(n for n in range(tabs.count()) if tabs.widget(n).widget() is panel))
    player.settle()


def press(player, key):
    open_tab(player, player.flight.activity)
    player.click(player.flight.activity.buttons[key])


def choose(player, menu, words):
    next(each for each in menu.actions() if each.text().startswith(words)).trigger()
    player.settle()


def run_to(player, impulse):
    while player.table.battle.time.impulse < impulse or isinstance(player.table.decision, orders.MoveDecision):
        player.click(player.flight.step_button)


def finish_turn(player):
    while not isinstance(player.table.battle.pending(), orders.EnergyDecision):
        player.click(player.flight.turn_end_button)


def vipers(count, **more):
    return [unit(f"v{n}", "viper", f"{14 + 2 * n}26", **more) for n in range(count)]


def test_a_carrier_and_twelve_fighters_take_a_handful_of_clicks_a_turn(player):
    seat(player, [unit("cv", "carrier", "2028", speed=0), *vipers(12, aboard="cv")])
    file(player, fire_control=1)
    press(player, "scramble")
    finish_turn(player)
    fighters = [ship for ship in player.ships.values() if ship.design.kind == "fighter"]
    # Two bays, one craft each two impulses.
    assert [event.time.impulse for event in logged(player, activity_events.CraftLaunched)] == [
        1,
        1,
        3,
        3,
        5,
        5,
        7,
        7,
        9,
        9,
        11,
        11,
    ]
    assert [ship.station and ship.station.leader for ship in fighters] == [None, *["v0"] * 11]
    assert player.clicks <= 8

    player.clicks = 0
    file(player, fire_control=1)
    player.cockpit.energy_page.form.fill(form(speed=4))
    player.click(player.cockpit.energy_page.flight_button)
    assert [ship.speed for ship in player.ships.values() if ship.design.kind == "fighter"] == [4] * 12
    assert player.clicks == 2


def test_recalled_fighters_fly_home_and_land(player):
    seat(player, [unit("cv", "carrier", "2028", speed=0), *vipers(2)])
    file(player)
    player.click(player.cockpit.energy_page.flight_button)
    player.cockpit.bridge.select("cv")
    press(player, "recall")
    finish_turn(player)
    assert [(player.ships[name].status, player.ships[name].aboard) for name in ("v0", "v1")] == [
        (Status.DOCKED, "cv")
    ] * 2


def test_one_click_gives_each_selected_unit_a_course_and_one_undo_takes_them_back(player):
    seat(player, vipers(3))
    player.click(player.cockpit.energy_page.flight_button)
    battle_map, pixels = player.cockpit.map, player.cockpit.map.counters()
    corners = (pixels["v0"] - QPointF(15, 15)).toPoint(), (pixels["v2"] + QPointF(15, 15)).toPoint()
    player.qtbot.mousePress(battle_map, Qt.MouseButton.LeftButton, Modifier.ShiftModifier, corners[0])
    player.qtbot.mouseMove(battle_map, corners[1])
    player.qtbot.mouseRelease(battle_map, Qt.MouseButton.LeftButton, Modifier.ShiftModifier, corners[1])
    assert player.cockpit.bridge.group == ["v0", "v1", "v2"]
    player.click_hex("1421")
    assert [len(player.ships[name].secrets.course) for name in ("v0", "v1", "v2")] == [5, 5, 5]
    player.click(player.combat.undo_button)
    assert not any(ship.secrets.course for ship in player.ships.values())


def test_a_formation_turns_with_its_leader(player):
    seat(player, vipers(3))
    player.click(player.cockpit.energy_page.flight_button)
    player.click(player.cockpit.fleet.alike_button)
    player.click(player.cockpit.fleet.formation_button)
    player.click(player.flight.advance_button)
    assert player.table.decision.unit == "v0"
    player.press(Key.Key_E)
    assert [(player.ships[f"v{n}"].flight.hex, player.ships[f"v{n}"].flight.facing) for n in range(3)] == [
        (Hex.named(name), 1) for name in ("1526", "1726", "1926")
    ]


def test_a_unit_handed_to_the_computer_is_played_for_and_can_be_taken_back(player):
    seat(player, vipers(2))
    player.click(player.cockpit.fleet.computer_button)
    assert player.ships["v0"].delegated and player.ships["v0"].secrets.form
    assert player.table.decision.units == ("v1",)
    file(player, speed=0)
    finish_turn(player)
    assert any(event.unit == "v0" for event in logged(player, events.Moved))
    player.cockpit.bridge.select("v0")
    player.click(player.cockpit.fleet.computer_button)
    assert not player.ships["v0"].delegated


def test_missiles_and_mines_are_launched_from_the_window(player):
    seat(player, unit("cv", "carrier", "2012", speed=0))
    file(player, fire_control=1)
    press(player, "salvo")
    press(player, "launch X")
    finish_turn(player)
    # Eight hexes at speed 32, from impulse 2 on.
    assert [(event.time.impulse, event.warhead) for event in logged(player, activity_events.SeekerStruck)] == [
        (9, 12)
    ] * 2
    assert [(mine.place.hex, mine.armed) for mine in player.table.view.world.laid_mines] == [(Hex.named("2012"), False)]


def test_advance_stops_for_a_missile_and_offers_the_shot_that_kills_it(player):
    seat(
        player, unit("a", "cruiser", "2020", speed=0), unit("cv", "carrier", "2010", "D", 0), players=("human", "human")
    )
    file(player, fire_control=1, shields=2)
    file(player, fire_control=1)
    player.cockpit.bridge.select("cv")
    press(player, "launch M")
    while "range 1." not in player.combat.instruction.text():
        player.click(player.flight.advance_button)
    open_tab(player, player.flight.fire)
    player.click(player.flight.fire.fire_button)
    player.take_the_screen()
    assert player.flight.fire.target.currentText() == "Missile 1"
    player.click(player.flight.fire.fire_button)
    player.take_the_screen()
    player.click(player.flight.fire.hold_button)
    assert [event.points_left for event in logged(player, activity_events.SeekerHit)] == [0]


def test_a_sensor_lends_and_batteries_pay_in_mid_turn(player):
    seat(player, [unit("cv", "carrier", "2020", speed=0), unit("a", "cruiser", "2220", speed=0)])
    file(player, sensor_1=1, sensor_1_ecm=4, sensor_1_eccm=2)
    file(player)
    player.cockpit.bridge.select("cv")
    open_tab(player, player.flight.activity)
    player.qtbot.keyClick(player.flight.activity.lending[1], Key.Key_Down)
    run_to(player, 1)
    assert (player.ships["a"].lent_ecm, player.ships["a"].lent_eccm) == (4, 2)
    player.cockpit.bridge.select("cv")
    uses = player.flight.activity.buttons["reserve"].menu()
    choose(player, next(each for each in uses.actions() if each.text() == "ECM").menu(), "2")
    assert (player.ships["cv"].ecm, player.ships["cv"].secrets.batteries) == (2, CRUISER.count(System.BATTERY) - 2)


def test_speed_changes_are_planned_in_a_dialog_which_pays_for_the_hexes(player):
    seat(player, unit("a", "cruiser", "2028"))
    panel = player.cockpit.energy_page.form
    player.click(panel.speeds_button)
    dialog = player.dialog
    for spin, value in zip((dialog.start, *dialog.changes[0]), (8, 10, 19), strict=True):
        spin.setValue(value)
    assert "The limit is 18" in dialog.problem.text()
    dialog.changes[0][1].setValue(18)
    player.click(dialog.submit_button)
    assert (panel.read()["movement"], panel.speed.text()) == (15, "Speed 8→18")
    player.click(player.cockpit.energy_page.submit_button)
    finish_turn(player)
    assert player.ships["a"].flight.hex == Hex.named("2013")


def test_reverse_shows_its_braking_line_when_it_is_needed(player):
    seat(player, unit("a", "cruiser", "2015", speed=3))
    panel = player.cockpit.energy_page.form
    braking = [line.id for line in panel.grid.form.lines].index("braking")
    assert panel.grid.isRowHidden(braking)
    panel.fill(form(life_support=1, reverse=1, movement=4))
    assert not panel.grid.isRowHidden(braking) and "pay 3 for braking" in panel.refusal
    file(player, reverse=1, movement=4, braking=3)
    finish_turn(player)
    assert (player.ships["a"].flight.hex, player.ships["a"].flight.facing) == (Hex.named("2019"), 0)


def test_a_ship_stops_dead_and_then_turns_in_place(player):
    seat(player, unit("a", "cruiser", "2028"))
    file(player, movement=16, shields=2, impulse_tac=1)
    run_to(player, 15)
    open_tab(player, player.flight.helm)
    choose(player, player.flight.helm.stop_button.menu(), "Reinforcing shield 1")
    run_to(player, 17)
    assert (player.ships["a"].speed, player.ships["a"].secrets.specific[0]) == (0, 4)
    open_tab(player, player.flight.helm)
    player.click(player.flight.helm.tac_buttons[1])
    run_to(player, 18)
    assert player.ships["a"].flight.facing == 1


def test_a_preplotted_path_is_written_on_the_map_and_hidden_from_the_other_side(player):
    gold = unit("b", "viper", "2014", "D")
    seat(player, unit("a", "viper", "2022"), gold, ("preplotted movement",), players=("human", "human"))
    player.take_the_screen()
    page = player.cockpit.energy_page
    page.form.fill(form(speed=6))
    player.click_hex("2320")
    assert page.plot_note.text().startswith("Path: 4 of 6 moves written.")
    player.click(page.back_button)
    player.click_hex("2320")
    player.click(page.submit_button)
    player.take_the_screen()
    assert player.cockpit.bridge.plot.course == ()
    file(player, speed=0)
    assert not any(
        player.cockpit.bridge.with_helm_orders(s).secrets.course for s in player.table.view.world.ships.values()
    )
    finish_turn(player)
    assert [event.end.hex for event in logged(player, events.Moved)][3] == Hex.named("2320")


def test_a_cruiser_is_offered_only_the_weapons_that_a_fighter_is_worth(player):
    seat(player, unit("a", "cruiser", "2020", speed=0), unit("b", "viper", "2019", "D", 0), players=("human", "human"))
    file(player, fire_control=1)
    file(player, speed=0)
    run_to(player, 1)
    player.click(player.flight.fire.fire_button)
    player.take_the_screen()
    # A phaser-1 averages 5⅓ at range 1, against 3 damage points.
    assert player.flight.fire.fire_button.text() == "Fire 1 weapon"
    player.click(player.flight.fire.all_button)
    assert player.flight.fire.fire_button.text() == "Fire 7 weapons"


def charge_the_hulk(player, discipline, **lines):
    """A cruiser closes from range 14 to range 2, a hex each 2⅔ impulses."""
    seat(player, unit("a", "cruiser", "2018", **lines))
    choose_discipline(player, discipline)
    file(player, fire_control=1, movement=12)
    player.click_hex("2006")
    player.clicks = 0


def test_at_will_a_whole_attack_run_is_one_click(player):
    charge_the_hulk(player, Discipline.AT_WILL)
    advance(player)
    assert player.table.battle.time == (2, 0)
    assert {event.shot.unit for event in logged(player, events.Fired)} == {"a"}


def test_only_shots_worth_taking_are_offered_and_none_is_fired_unasked(player):
    charge_the_hulk(player, Discipline.GOOD_SHOTS)
    advance(player)
    # The first shot bears at range 8, where a phaser-1 does two fifths of what it does at range 1.
    assert player.table.decision.fire_step and player.ships["a"].flight.hex.row < 12
    assert player.flight.fire.fire_button.isEnabled() and not logged(player, events.Fired)


def test_undo_and_step_leave_a_stop_to_the_player(player):
    charge_the_hulk(player, Discipline.AT_WILL, readiness="cold")
    player.click(player.flight.step_button)
    assert player.table.battle.time == (1, 1)
    advance(player)
    assert player.table.battle.time == (2, 0)
    player.table.undo_as_game_master()
    player.settle()
    assert (player.table.battle.time, player.cockpit.bridge.gunners.answer) == ((1, 32), None)


def test_escape_stops_the_gunners_at_the_next_halt(player):
    charge_the_hulk(player, Discipline.AT_WILL)
    player.click(player.flight.advance_button, wait=False)
    player.cockpit.map.setFocus()
    player.press(Key.Key_Escape)
    player.qtbot.waitUntil(lambda: player.cockpit.bridge.decision is not None)
    assert player.table.decision.fire_step and not logged(player, events.Fired)


def test_at_will_a_slow_missile_is_shot_down_at_the_last_moment(player):
    slow = replace(HULK, id="battery", weapons=(Mount("M", "missile-8", "360"),))
    setup = arena(unit("a", "cruiser", "2020", "D", 0), unit("b", "battery", "2016", "D", 0), (), (*OWN, slow))
    player.sit_down_at(setup, "human", "captain")
    choose_discipline(player, Discipline.AT_WILL)
    file(player, fire_control=1, shields=2)
    while player.table.battle.time.turn == 1:
        advance(player)
    assert [event.points_left for event in logged(player, activity_events.SeekerHit)] == [0]
    assert not logged(player, activity_events.SeekerStruck)


def test_hot_seat_has_no_gunners_to_give_away_what_is_armed(player):
    seat(player, unit("a", "cruiser", "2018"), players=("human", "human"))
    choose_discipline(player, Discipline.AT_WILL)
    file(player, fire_control=1, movement=12)
    file(player)
    player.cockpit.bridge.select("a")
    player.click_hex("2006")
    for _ in range(2):
        advance(player)
    assert not player.flight.discipline.isVisible()
    assert player.table.decision.reasons == ("a has hulk in arc at range 5.",)


def test_a_stop_for_a_fighters_shot_does_not_tick_a_distant_cruisers_weapons(player):
    seat(player, [unit("a", "cruiser", "2016", speed=0), unit("v", "viper", "2008")])
    file(player, fire_control=1)
    file(player, speed=0)
    player.click(player.flight.advance_button)
    assert player.table.decision.reasons == ("v has hulk in arc at range 4.",)
    assert player.flight.fire.total.text().startswith("v at hulk")


def test_a_selection_outlives_its_leader_whose_loss_is_named(player):
    others = [unit("far", "viper", "0228"), unit("v", "viper", "3028")]
    seat(player, [*others, unit("lead", "viper", "2005")], unit("b", "cruiser", "2004", "D", 0))
    player.cockpit.energy_page.form.fill(form(speed=0))
    player.click(player.cockpit.energy_page.flight_button)
    player.cockpit.bridge.select("lead")
    player.cockpit.bridge.toggle("v")
    while player.ships["lead"].active:
        player.click(player.flight.advance_button)
    assert (player.table.decision.reasons, player.table.decision.routine) == (("lead is destroyed.",), False)
    assert player.cockpit.bridge.group == ["v"]


def test_a_carrier_changes_hands_with_its_air_wing_which_is_listed_under_it(player):
    escort = unit("escort", "cruiser", "1828", speed=0)
    seat(player, [unit("cv", "carrier", "2028", speed=0), escort, *vipers(2, aboard="cv")])
    roster = player.cockpit.roster
    assert [roster.topLevelItem(row).text(0) for row in range(4)] == ["cv", "↳ v0", "↳ v1", "escort"]
    player.click(player.cockpit.fleet.computer_button)
    file(player)
    finish_turn(player)
    assert [event.unit for event in logged(player, activity_events.CraftLaunched)] == ["v0", "v1"]
    assert not player.ships["escort"].delegated


def test_a_flight_changes_hands_with_those_still_in_the_bay(player):
    seat(player, [unit("cv", "carrier", "2028", speed=0), *vipers(4, aboard="cv")])
    file(player)
    press(player, "scramble")
    run_to(player, 1)
    player.cockpit.bridge.select_many(["v0", "v1"])
    player.click(player.cockpit.fleet.computer_button)
    player.click_hex("2020")
    assert player.combat.instruction.text().startswith("The computer has this unit")
    finish_turn(player)
    assert [(player.ships[f"v{n}"].active, player.ships[f"v{n}"].delegated) for n in range(4)] == [(True, True)] * 4


def test_a_bomber_is_seen_to_rearm_and_is_not_scrambled_until_it_has(player):
    seat(player, [unit("cv", "carrier", "2022", speed=0), unit("anvil", "anvil", "2020")])
    file(player)
    file(player, speed=2)
    player.cockpit.bridge.select("anvil")
    press(player, "salvo")
    player.cockpit.bridge.select("cv")
    press(player, "recall")
    seen = []
    while not seen or seen[-1][0] != "aboard":
        finish_turn(player)
        while isinstance(player.table.decision, orders.EnergyDecision):
            player.click(player.cockpit.energy_page.submit_button)
        player.cockpit.bridge.select("cv")
        open_tab(player, player.flight.activity)
        state = player.cockpit.roster.topLevelItem(1).text(2)
        seen.append((state, player.flight.activity.buttons["scramble"].isEnabled()))
    assert seen[-2:] == [("rearming", False), ("aboard", True)]


def test_the_log_of_a_large_battle_opens_at_its_end(player):
    player.start("fleet-action")
    bar = player.combat.log.verticalScrollBar()
    assert bar.value() >= bar.maximum() - 2 > 0
