import pytest

from desktop.scenario import editing
from desktop.scenario.maps import Spot
from ship_sheets.personal.wounds import Wound
from tests.support import DESIGNS
from tests.ui.player import Key, Modifier
from tests.ui.test_d6_editor import begin, units
from tests.ui.test_shipyard import Shipwright
from tests.ui.test_table_editor import Clerk
from ui.sheets.injuries_editor import InjuriesEditor


def test_a_character_is_armed_armoured_and_undone(player):
    wright = Shipwright(player)
    wright.pick(wright.yard.templates, "Unarmed character")
    designer = wright.designer
    wright.choose(designer.general.controls["Species"], "Ursoid")
    # 150% of 1 + 2/5 × 50 + 2, with the half rounded up.
    assert designer.sheet.card.capability == 35
    wright.page("Weapons")
    weapons = designer.weapons
    wright.pick(weapons.add_menu, "Fusion pistol")
    player.click(weapons.buttons["Copy"])
    wright.fill(weapons.penetration["C"], 6)
    wright.fill(weapons.fields.controls["Ranges"], "2 4 6 8 10")
    assert [(each.name, each.penetration[:4], each.ranges[-1]) for each in wright.design.weapons] == [
        ("Fusion pistol", (5, 4, 3, 2), 60),
        ("Fusion pistol 2", (6, 6, 6, 2), 10),
    ]
    wright.page("Armour")
    armour = designer.armour.controls
    wright.choose(armour["Catalogue"], "Chain mail  H/H/I")
    wright.choose(armour["Energy"], "D")
    assert (wright.design.armour.code, armour["Catalogue"].currentText()) == ("H/H/D", "Your own")
    player.press(Key.Key_Z, modifier=Modifier.ControlModifier)
    assert wright.design.armour.code == "H/H/I" and [len(line.hit) for line in designer.curves.lines] == [60, 10]


def test_a_character_is_given_wounds_that_it_can_fight_with(player):
    designer = begin(player, "boarding")
    unit = editing.new_unit(designer.scenario, DESIGNS["marine"], Spot(10, 10))
    designer.document.put("Add", [unit], {unit.id: 0})
    designer.document.select([unit.id])
    player.click(designer.page("Selection").damage_button)
    editor = player.dialog.findChild(InjuriesEditor)
    player.click(editor.add_button)
    designer.pick(editor.form.controls["Level"], "Critical")
    player.click(player.dialog.submit_button)
    assert "out of action" in player.dialog.problem.text()
    designer.pick(editor.form.controls["Location"], "Left leg")
    designer.pick(editor.form.controls["Level"], "Serious")
    player.click(player.dialog.submit_button)
    assert units(designer)[0].injuries.wounds == (Wound("left leg", "serious", 11, ("shock", "slowed")),)


@pytest.mark.parametrize(("rules", "table", "column"), [("power", "firing_charts", 7), ("boarding", "fire", 3)])
def test_the_tables_can_be_edited(qtbot, library, rules, table, column):
    clerk = Clerk(qtbot, library, rules)
    clerk.open(table, 1, column)
    clerk.type("41")
    (own,) = library.table_sets.all()
    assert library.tables(rules, own.id)[table].grid[1][column] == "41"
    clerk.editor.close()
