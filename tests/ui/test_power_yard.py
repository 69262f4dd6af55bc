from desktop.scenario import editing
from ship_sheets.power_ship import PowerDamage
from tests.ui.player import Key, Modifier
from tests.ui.test_d6_editor import begin, units
from tests.ui.test_shipyard import Shipwright
from ui.sheets.power_damage_editor import PowerDamageEditor


def test_a_power_ship_is_designed_priced_and_undone(player):
    wright = Shipwright(player)
    wright.pick(wright.yard.templates.actions()[2].menu(), "Bare hull")
    designer = wright.designer
    wright.page("Engines")
    wright.fill(designer.engines.controls["Port warp engine"], 12)
    assert (wright.design.engines, wright.design.points) == ((12, 12, 2), 26)
    wright.page("Weapons")
    weapons = designer.weapons
    wright.pick(weapons.add_menu, "Beam")
    player.click(weapons.picker, weapons.picker.middle_of("port"))
    player.click(weapons.buttons["Mirror"])
    wright.fill(weapons.bands.controls["+3 out to"], 7)
    assert designer.hint.text() == "The +3 band ends before the +2 band, and that before the +1 band."
    wright.choose(weapons.fields.controls["Kind"], "Missile")
    assert [(each.arcs, each.damage) for each in wright.design.weapons] == [
        (("forward", "port"), 0),
        (("forward", "starboard"), 4 + 3),
    ]
    player.press(Key.Key_Z, modifier=Modifier.ControlModifier)
    assert wright.design.weapons[1].bonus == (2, 5, 9) and designer.sheet.card.ship.weapons == wright.design.weapons
    player.click(designer.done_button)
    assert wright.yard.showroom.views["power"].isVisible() and wright.yard.showroom.design.points == 26


def test_a_power_ship_is_given_prior_damage(player):
    designer = begin(player, "power")
    designer.drop_ship("zenith", "Blue", (10, 10))
    designer.document.select(editing.sides_of(designer.scenario))
    player.click(designer.page("Selection").damage_button)
    controls = player.dialog.findChild(PowerDamageEditor).form.controls
    controls["Impulse engine"].setValue(3)
    controls["Sensors"].click()
    player.click(player.dialog.submit_button)
    assert units(designer)[0].power_damage == PowerDamage((0, 0, 3), out=("sensors",))


def test_a_test_flight_comes_back_to_the_designer(player):
    wright = Shipwright(player)
    wright.pick(wright.yard.templates, "Fighter")
    designer = wright.designer
    player.click(designer.fly_button)
    player.click(player.dialog.submit_button)
    (flown, _) = player.window.combat.table.game.battle.setup.scenario.sides
    assert [unit.name for unit in flown.units] == [wright.design.name]
    player.window.go_back()
    player.settle()
    assert player.window.top_screen is designer
