import multiprocessing
from dataclasses import replace
from random import Random

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QTabBar

from desktop.battle.logistics import ShipResult
from desktop.battle.table_orders import Concede
from desktop.campaign import events
from desktop.campaign.invariants import broken_invariants
from desktop.campaign.orders import Result
from desktop.campaign.state import GAME_MASTER
from desktop.play.campaign_game import CampaignGame
from ship_sheets.systems import System
from tests.campaigns import FRIGATE, GUNBOAT, PLANS, charter_of, close_quarters, end_orders, join, ship, war
from tests.support import DESIGNS
from tests.ui.admiral import Admiral
from tests.ui.player import Key
from ui.campaign.chain_view import stages
from ui.campaign.checklist import TaskCard
from ui.home.screen import HomeScreen
from ui.theme import theme

ODD = "Épée <b>&"
CRAFT = next(each.id for each in DESIGNS.values() if getattr(each, "space", 0) and each.scale == "starfighter")


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    """Neither long battles nor the home screen's cards are looked at here."""
    close_quarters(monkeypatch)
    monkeypatch.setattr(HomeScreen, "_build_cards", lambda *_: None)


@pytest.fixture
def admiral(player):
    return Admiral(player)


def route(admiral, name):
    state = admiral.state
    return state.fleets[state.ships[name].fleet].route


def meet(admiral, design=GUNBOAT, **options):
    """Blue has attacked Gold's only ship, both are played at the table, and both have chosen to fight."""
    charter = war([ship("x", design, "c")], [ship("y", design, "d")], **options)
    game = CampaignGame.start(admiral.player.window.library, charter, {"Blue": "human", "Gold": "human"}, 1)
    join(game, x="d")
    admiral.id = game.id
    admiral.open()
    admiral.push("I am Blue")


def fought(admiral):
    return [event for event in admiral.stored.journal(GAME_MASTER) if isinstance(event, events.Fought)]


def test_a_fleet_is_dragged_or_clicked_along_lanes_and_called_back(admiral, player):
    admiral.start(war([ship("x")]), "Blue")
    chart = admiral.screen.map
    admiral.drag("x", "c")
    assert route(admiral, "x") == ("b", "c")
    player.qtbot.mouseClick(chart, Qt.MouseButton.RightButton, pos=admiral.counter("x"))
    assert route(admiral, "x") == ()
    player.click(chart, QPointF(admiral.counter("x")))
    player.click(chart, chart.pixel("b"))
    assert route(admiral, "x") == ("b",)
    admiral.push("End turn")
    assert "Blue takes B." in admiral.words() and "Turn 2 of 20" in admiral.words()
    player.qtbot.mouseDClick(admiral.find("End turn"), Qt.MouseButton.LeftButton)
    admiral.settle()
    assert admiral.state.turn == 2, "the second half of a double click ends another turn"


def test_fleets_are_split_named_and_merged(admiral, player):
    admiral.start(war([ship("x"), ship("y", GUNBOAT), ship("z", GUNBOAT)]), "Blue")
    admiral.turn_to("fleet")
    admiral.choose("Detach z", "Alone to B")
    admiral.push("Split…")
    player.dialog.ships.item(1).setCheckState(Qt.CheckState.Checked)
    player.dialog.name.setText(ODD)
    admiral.push("Detach")
    state = admiral.state
    assert (len(state.fleets), route(admiral, "z"), state.fleets[state.ships["y"].fleet].name) == (3, ("b",), ODD)
    admiral.choose("Merge: x", "Into Épée")
    assert admiral.state.ships["x"].fleet == state.ships["y"].fleet


def test_the_checklist_leads_to_each_thing_and_empties_as_it_is_done(admiral):
    hurt = {System.LAB.value: 1}
    admiral.start(war([ship("x", wear=hurt), ship("z", wear=hurt)], treasury=0, upkeep=20), "Blue")
    before, cards = admiral.state.factions["Blue"].treasury, admiral.screen.turn_panel.checklist.widget
    admiral.push("x is")
    assert "Service record: 0 battles" in admiral.words()
    admiral.push("The shipyard at A", "Buy Meridian gunboat", "Do every refit")
    state = admiral.state
    repairs = sum(each.work.cost for each in state.ships.values())
    assert state.factions["Blue"].treasury == before - DESIGNS[GUNBOAT].points - repairs
    assert "and Blue has" in admiral.find("Buy Meridian cruiser").toolTip()
    admiral.drag("x", "b")
    assert not cards().findChildren(TaskCard)
    admiral.push("End turn")
    assert [each.wear for each in admiral.council.view.ships.values()] == [{}, {}, {}]


def test_hot_seat_keeps_nothing_of_the_last_player_in_the_window(admiral, player):
    admiral.start(war([ship("x", called="Skua")], [ship("y", called="Tern")]), "Blue", "Gold")
    assert "Skua" not in admiral.words(hidden_too=True) and not player.window.export_action.isEnabled()
    admiral.push("I am Blue", "Skua group", "Skua", "History", "Every")
    assert "Skua" in admiral.words()
    admiral.push("History", "End turn")
    assert "Pass the screen to Gold" in admiral.words() and "Skua" not in admiral.words(hidden_too=True)
    admiral.push("I am Gold")
    for page in admiral.screen.pages:
        admiral.turn_to(page)
        assert "Skua" not in admiral.words(hidden_too=True)
    assert [each.faction for each in admiral.screen.map.tokens()] == ["Gold"]
    admiral.push("History")
    assert "Tern" in admiral.words() and "Skua" not in admiral.words(hidden_too=True)
    assert len(admiral.screen.history.charts.plots["income"].listDataItems()) == 1


def test_a_player_who_is_put_out_is_not_shown_the_last_players_screen(admiral):
    admiral.start(war([ship("x", at="d", called="Skua")], [], []), "Blue", "Gold")
    admiral.push("I am Blue")
    admiral.drag("x", "e")
    admiral.push("End turn", "I am Gold", "End turn")
    assert admiral.state.factions["Gold"].out and "Skua" not in admiral.words(hidden_too=True)
    admiral.push("Hand the screen on", "I am Blue")
    assert "Gold has no system and no ship" in admiral.words()


def test_a_result_from_the_table_carries_over_box_for_box(admiral, player):
    meet(admiral, FRIGATE)
    admiral.push("Enter a result", "Enter the result")
    dialog = player.dialog
    assert "Choose the winner" in dialog.problem.text()
    dialog.winner.setCurrentText("Blue")
    sheet = dialog.editor.sheet.boxes
    picture = sheet.picture()
    player.click(sheet, picture.box_area(next(b for b in picture.layout.boxes() if b.part is System.BRIDGE)).center())
    marked = dialog.editor.wear
    dialog.ships.setCurrentRow(1)
    player.qtbot.keyClicks(dialog.fate, "D")
    admiral.push("Enter the result")
    state = admiral.state
    assert list(marked) == [System.BRIDGE.value]
    assert ({key: each.wear for key, each in state.ships.items()}, state.holdings["d"].faction) == (
        {"x": marked},
        "Blue",
    )


def test_the_second_and_third_factions_fight_in_their_own_colours(admiral, player):
    charter = war([], [ship("y", CRAFT, "d")], [ship("w", CRAFT, "f")], rules="dogfight", may_buy=(CRAFT,))
    game = CampaignGame.start(player.window.library, charter, {"Gold": "human", "Green": "human"}, 1)
    player.window.show_game(game.open_battle(join(game, y="c", w="c")))
    player.settle()
    assert [player.cockpit.bridge.side_index(player.ships[name]) for name in "yw"] == [1, 2]


def test_craft_have_their_own_sheet_and_form(admiral, player):
    meet(admiral, CRAFT, rules="dogfight", may_buy=(CRAFT,))
    admiral.push("Enter a result")
    player.dialog.winner.setCurrentText("Blue")
    admiral.find("Lost moves").setValue(2)
    admiral.push("Enter the result", "x is")
    assert admiral.find("Record sheet").card.record.condition.lost_moves == 2
    assert not admiral.find("Record sheet").verticalScrollBar().isVisible(), "a scroll bar inside the page's own"


def test_a_battle_resumes_after_a_restart_and_counts_once(admiral, player):
    meet(admiral)
    admiral.push("Take command")
    player.submit_form()
    entries = player.table.game.journal.entries
    player.window.close()
    player.open_window()
    admiral.open()
    admiral.push("I am Blue", "Resume the battle")
    assert player.table.game.journal.entries == entries
    player.take_the_screen()
    player.table.insist(Concede(), "Gold")
    player.settle()
    assert not player.combat.result_page.again_button.isVisible()
    admiral.push("Take the result")
    assert "Pass the screen" in admiral.words() and admiral.state.turn == 2
    admiral.push("I am Blue", "Watch Meeting")
    assert player.table.position is not None
    admiral.push("Back to the campaign")
    admiral.open()
    assert [event.how for event in fought(admiral)] == ["fought in the window"]


def test_the_captains_can_be_stopped_and_can_take_over_midway(admiral, player):
    meet(admiral)
    before = admiral.state
    admiral.push("Let the captains", wait=False)
    player.settle()
    assert multiprocessing.active_children()
    admiral.push("Cancel")
    assert (admiral.state, multiprocessing.active_children()) == (before, [])
    admiral.push("Let the captains", wait=False)
    player.window.go_home()
    player.settle()
    assert not multiprocessing.active_children(), "leaving the screen leaves the worker running"
    admiral.open()
    admiral.push("I am Blue", "Take command")
    player.submit_form()
    begun = player.table.game
    admiral.push("Captains…", "Hand it over")
    entries = player.window.library.battles.load(begun.id)[0].journal.entries
    assert entries[: len(begun.journal.entries)] == begun.journal.entries
    assert [event.how for event in fought(admiral)] == ["fought by the captains"]


def test_a_retreat_gives_the_system_up(admiral):
    admiral.start(war([ship("x", at="c")], [ship("y", at="d")]), "Blue", "Gold")
    admiral.push("I am Blue")
    admiral.drag("x", "d")
    admiral.push("End turn", "I am Gold", "End turn", "Retreat to E", "I am Blue", "Stand and fight")
    assert (admiral.state.holdings["d"].faction, fought(admiral)) == ("Blue", [])


def test_a_crippled_ship_is_boarded_in_the_combat_window_and_another_at_the_table(admiral, player):
    charter = war([ship("x", "meridian-cruiser", "c")], [ship("y", at="d", called=ODD), ship("z", at="d")])
    game = CampaignGame.start(player.window.library, charter, {"Blue": "human", "Gold": "human"}, 1)
    disarmed = ShipResult(wear={f"weapon {mount.id}": 1 for mount in DESIGNS[FRIGATE].weapons})
    game.enter_result(join(game, x="d"), Result("Blue", {"y": disarmed, "z": disarmed}))
    admiral.id = game.id
    admiral.open()
    admiral.push("I am Blue", f"Board: Boarding of {ODD}")
    assert not admiral.find("Board: Boarding of z").isEnabled()
    admiral.push("Take command")
    player.take_the_screen()
    assert player.table.game.battle.setup.scenario.rules == "boarding"
    player.table.insist(Concede(), "Gold")
    player.settle()
    admiral.push("Take the result", "I am Blue", "Board: Boarding of z", "Enter a result")
    player.dialog.winner.setCurrentIndex(1)
    player.dialog.hands["boarder-2"].setCheckState(Qt.CheckState.Checked)
    admiral.push("Enter the result")
    ships = admiral.state.ships
    assert (ships["y"].faction, ships["z"].faction, ships["x"].troops_lost) == ("Blue", "Gold", 1)
    assert f"{ODD} is taken" in admiral.words() and "x loses 1 trooper" in admiral.words()


def test_a_player_who_is_put_out_reads_a_last_report_before_the_others_go_on(admiral):
    admiral.start(war([ship("x", at="d")], [], [ship("w")]), "Blue", "Gold", "Green")
    game = admiral.stored
    end_orders(game, x="e")
    admiral.open()
    admiral.push("I am Gold")
    assert all(words in admiral.words() for words in ("Gold is out", "Blue takes E from Gold."))
    admiral.push("Hand the screen on", "I am Blue")
    assert admiral.council.view.may_order


def test_edits_are_logged_and_a_branch_goes_back_before_them(admiral, player, tmp_path):
    admiral.start(war([ship("x", called=ODD)], [ship("y", called="Tern")]), "Blue")
    first = admiral.state
    admiral.screen.master.edits["treasury"].trigger()
    player.dialog.findChild(QAbstractSpinBox).setValue(7)
    admiral.push("Apply", "End turn", "History")
    assert "Game master: the treasury of Blue goes from" in admiral.words()
    for name in ("report.html", "war.hexwake"):
        admiral.screen.export_to(tmp_path / name)
        admiral.settle()
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "Épée &lt;b&gt;&amp;" in report and "Tern" not in report
    assert "Tern" in (tmp_path / "war.hexwake").read_text(encoding="utf-8")
    admiral.push("History")
    admiral.screen.history.journal.setCurrentRow(0)
    admiral.push("Branch from", "Start the branch")
    assert admiral.council.game.id != admiral.id and admiral.state.factions == first.factions


def test_the_ending_opens_every_factions_history(admiral):
    charter = war([ship("x", at="b")])
    admiral.start(replace(charter, plan=replace(charter.plan, turn_limit=1)), "Blue")
    admiral.push("End turn")
    assert "Victory for Blue" in admiral.words() and not admiral.screen.go_action.isEnabled()
    admiral.push("History")
    blue, gold = admiral.screen.history.charts.plots["territory"].listDataItems()
    assert (list(blue.yData), list(gold.yData), gold.opts["pen"].color()) == ([2, 2], [1, 1], theme().side(1))


def test_with_nobody_playing_the_computer_plays_a_turn_at_a_time(admiral):
    admiral.start(war([ship("x")], [ship("y")]))
    assert admiral.state.turn == 1
    admiral.push("Next turn")
    assert admiral.state.turn == 2


def test_a_linked_campaign_follows_its_branch(admiral, player):
    plan = PLANS["long-road"]
    admiral.start(charter := charter_of(plan), plan.factions[0].name)
    admiral.push("To battle", "Enter a result")
    player.dialog.winner.setCurrentIndex(1)
    admiral.push("Enter the result")
    after = charter.chapters[plan.chapters[0].on_loss]
    assert admiral.state.chapter == after.id and after.story in admiral.words()
    places = admiral.screen.chain.places()
    assert all(places[each.id].x() < places[sequel].x() for each in plan.chapters for sequel in each.sequels)


def test_a_chain_with_a_loop_is_laid_out():
    first, second, *_ = PLANS["long-road"].chapters
    chapters = {
        "one": replace(first, on_win="two", on_draw="one", on_loss="defeat"),
        "two": replace(second, on_win="victory", on_draw="one", on_loss="one"),
    }
    assert stages(chapters) == [["one"], ["two"], ["victory", "defeat"]]


@pytest.mark.parametrize("seed", [0])
@pytest.mark.parametrize("plan", ["crucible-war", "long-road"])
def test_a_monkey(admiral, player, plan, seed):
    """Battles are typed in, since the captains take their time."""
    random, charter = Random(seed), charter_of(PLANS[plan])
    admiral.start(charter, *charter.factions, seed=seed)
    slow = ("Home", "Take command", "Let the captains", "Resolve the rest")
    for _ in range(30):
        chance, screen = random.random(), admiral.screen
        if player.dialog or chance < 0.75 or not (screen.map and screen.map.isVisible()):
            kinds = QAbstractButton, QComboBox, QAbstractSpinBox, QAbstractItemView, QTabBar, TaskCard
            found = (each for kind in kinds for each in (player.dialog or screen).findChildren(kind))
            usable = (each for each in found if each.isVisible() and each.isEnabled())
            work(player, random.choice([w for w in usable if not getattr(w, "text", str)().startswith(slow)]), random)
        elif chance < 0.8:
            random.choice([each for each in screen.master.actions if each.text()]).trigger()
        elif ships := list(admiral.council.view.ships):
            admiral.drag(random.choice(ships), random.choice(list(charter.systems)))
        admiral.settle()
        if admiral.council.game.battles(attended=False) or not admiral.council.game.humans:
            break
    assert admiral.state == admiral.council.game.state and not broken_invariants(charter, admiral.state)


def work(player, widget, random):
    if isinstance(widget, QComboBox | QAbstractSpinBox):
        player.qtbot.keyClick(widget, random.choice([Key.Key_Up, Key.Key_Down]))
    elif menu := getattr(widget, "menu", lambda: None)():
        random.choice(menu.actions()).trigger()
    elif isinstance(widget, QAbstractButton):
        widget.click()
    else:
        target = widget.viewport() if isinstance(widget, QAbstractItemView) else widget
        at = QPointF(random.uniform(1, target.width() - 1), random.uniform(1, target.height() - 1))
        player.qtbot.mouseClick(target, Qt.MouseButton.LeftButton, pos=at.toPoint())
    if player.dialog and not player.dialog.findChildren(QAbstractButton):
        player.dialog.reject()
