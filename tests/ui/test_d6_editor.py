import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QLabel

from desktop.rules.chase.deployment import deploy
from desktop.rules.chase.dogfights import dogfights
from desktop.scenario import editing
from desktop.scenario.maps import Area
from desktop.space.cells import Cells
from ship_sheets.dice_code import DiceCode
from tests.support import DESIGNS, SCENARIOS
from tests.ui.designer import Designer
from tests.ui.player import Key
from ui.editor.fields import Fields
from ui.render.pairings import tracks
from ui.render.pictures import export_picture


def begin(player, rules):
    designer = Designer(player)
    player.click(player.window.home.filters[rules])
    designer.push("New scenario")
    return designer


def units(designer):
    return [unit for _, unit in designer.scenario.placements()]


def shown(designer, page):
    return {name for name, control in designer.page(page).controls.items() if control.isVisible()}


def listed(designer):
    return [DESIGNS[each.id] for each in designer.document.listed]


def add(designer, search, side):
    ships = designer.editor.ships
    designer.pick(ships.side, side)
    ships.search.setText(search)
    ships.list.setFocus()
    designer.player.settle()
    designer.qtbot.keyClick(ships.list, Key.Key_Return)
    designer.player.settle()


def test_the_home_screen_filters_by_rule_set(player):
    home = player.window.home
    assert [card.document_id for card in home.scenario_cards] == list(SCENARIOS)
    player.click(home.filters["chase"])
    cards = home.scenario_cards
    assert [card.document_id for card in cards] == [name for name, each in SCENARIOS.items() if each.rules == "chase"]
    assert {"Chase", "1 v 3 · 8 rounds"} <= {words.text() for words in cards[0].findChildren(QLabel)}
    player.click(cards[0])
    assert any("The limit is 8 rounds." in words.text() for words in player.dialog.findChildren(QLabel))


def test_a_dogfight_is_built_with_the_mouse(player):
    designer = begin(player, "dogfight")
    assert designer.scenario.map.kind == "free"
    assert listed(designer) and all(getattr(each, "space", None) is not None for each in listed(designer))
    designer.drop_ship("viper", "Blue", (50, 40))
    designer.drop_ship("raider", "Gold", (70, 40))
    panel = designer.fill_in("Selection", Heading=203.5, Speed="High", Arrives_on_round=2)
    assert not shown(designer, "Selection") & {"Facing", "Last speed", "Weapons", "Starts aboard", "Range"}
    assert "Scale" not in shown(designer, "Scenario") and {"Round limit", "Altitude"} <= shown(designer, "Scenario")

    designer.page("Selection")
    player.click(panel.crew_button)
    player.dialog.table.item(0, 2).setText("lots")
    player.click(player.dialog.submit_button)
    assert "not a dice code" in player.dialog.problem.text()
    player.dialog.table.item(0, 2).setText("7d+1")
    player.click(player.dialog.submit_button)
    player.click(panel.damage_button)
    form = next(each for each in player.dialog.findChildren(Fields) if "Hull" in each.controls)
    designer.pick(form.controls["Hull"], "Heavy")
    player.click(player.dialog.submit_button)

    raider = player.window.library.setup(designer.scenario.id).scenario.sides[1].units[0]
    assert (raider.heading, raider.speed, raider.arrives) == (203.5, 3, 2)
    assert (raider.crew[0].piloting, raider.condition.level) == (DiceCode(7, 1), "heavy")
    assert designer.editor.play_button.isEnabled()


def test_a_player_buys_craft_on_a_free_map(player):
    designer = begin(player, "dogfight")
    designer.drop_ship("raider", "Gold", (70, 40))
    designer.document.put("Zone", [Area("home", "deployment", Cells.block(50, 50))])
    designer.fill_in("Sides", Budget=60)
    assert "d6-raider" in designer.scenario.sides[0].may_buy
    player.click(designer.editor.play_button)
    dialog = player.dialog
    designer.pick(dialog.facing, "Heading 105°")
    player.click(dialog.map, dialog.map.camera.to_screen(QPointF(30, 30)))
    assert [unit.heading for unit in dialog.units] == [105]
    player.click(dialog.suggest_button)
    assert (bought := len(dialog.units)) > 1
    player.click(dialog.submit_button)
    assert len(player.ships) == bought + 1


def test_a_chase_is_built_with_no_map(player, tmp_path):
    designer = begin(player, "chase")
    editor, library = designer.editor, player.window.library
    assert editor.forces.isVisible() and not editor.canvas.isVisible() and not editor.docks["Levels"].isVisible()
    assert listed(designer) and all(getattr(each, "speed", None) is not None for each in listed(designer))
    add(designer, "dray", "Blue")
    for _ in range(2):
        add(designer, "midge", "Gold")
    freighter, first, second = units(designer)
    designer.fill_in("Selection", Starts_against=freighter.name, Range="Short")
    wanted = {"Name", "Side", "Design", "Starts against", "Range", "Arrives on round", "Crew", "Damage"}
    assert shown(designer, "Selection") == wanted
    assert not shown(designer, "Sides") & {"Budget", "Exit edges"}
    assert designer.fill_in("Goals", Kind="Escape").controls["Kind"].findText("Hold") == -1
    assert editor.play_button.isEnabled()

    setup = library.setup(designer.scenario.id)
    assert dogfights(deploy(setup)) == [(freighter.id, {second.id: "short", first.id: "long"})]
    assert tracks(setup.scenario) == [[[freighter.id], [second.id], [], [first.id], []]]
    export_picture(setup, tmp_path / "chase.svg")
    assert freighter.name in (tmp_path / "chase.svg").read_text(encoding="utf-8")

    assert [editor.forces.list.topLevelItem(n).text(3) for n in (0, 1)] == ["2 enemies", freighter.name]
    player.click(editor.play_button)
    assert player.table.battle.setup.scenario.rules == "chase"
    player.window.go_back()
    player.settle()

    player.click(editor.forces.tracks, editor.forces.tracks.counters[0].centre)
    player.press(Key.Key_Delete)
    assert [(unit.id, unit.against) for unit in units(designer)] == [(first.id, None), (second.id, None)]
    assert library.documents.maps(own_only=True) == []
    library.documents.delete(setup.scenario.id)
    assert library.documents.map(setup.scenario.map.id) is None


@pytest.mark.parametrize("rules", ["Dogfight", "Chase"])
def test_other_rules_bring_their_own_map_and_undo_brings_the_old_back(player, rules):
    designer = Designer(player)
    designer.push("New scenario")
    designer.drop_ship("viper", "Blue", "0810")
    designer.use("Stamp", "3025")
    before = designer.scenario
    designer.fill_in("Scenario", Rules=rules)
    assert units(designer) == [] and "Undo brings" in designer.editor.hint.text()
    assert designer.editor.canvas.isVisible() == (designer.scenario.map.kind == "free") == (rules == "Dogfight")
    assert all(each.kind == "craft" for each in listed(designer))
    assert player.window.library.documents.map(before.map.id) == before.map
    designer.editor.commands.undo.trigger()
    assert designer.scenario == before and designer.editor.docks["Levels"].isVisible()


def test_a_half_made_chase_still_has_tracks():
    scenario = editing.with_side(SCENARIOS["run-for-the-jump"], 0, name="Tithe Patrol", units=())
    assert tracks(scenario) == [[[], [], [], [], ["midge-1", "midge-2", "midge-3"]]]
