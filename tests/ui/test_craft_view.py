from collections import Counter
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QPushButton

from desktop.play.papers.card import card_sheet
from desktop.play.papers.craft_marks import TOKEN_PEN
from desktop.play.papers.craft_sheet import CraftCard
from desktop.play.papers.marks import WHITE, Placed, Shape, Words
from ship_sheets.condition import Condition
from ship_sheets.craft import Character, Craft, Weapon
from ship_sheets.craft_record import Record
from ship_sheets.dice_code import DiceCode
from ui.sheets.craft_view import ConditionEditor, CraftView

D = DiceCode.read
LASER = Weapon("Laser", D("4D"), fire_control=D("2D+1"), range=(1, 3, 12, 25))
RACK = Weapon("Rack", D("9D"), arcs=("back",), type="missile", range=(1, 2, 5, 9), rounds=4)
BOMBER = Craft(
    "b", "B", 9, maneuver=D("2D+2"), space=7, hull=D("4D"), shields=D("2D"), weapons=(LASER, RACK),
    crew=(Character(character_points=3),),
)  # fmt: skip
OLD = replace(BOMBER, space=None, speed=D("4D"))
HURT = Condition("heavy", lost_moves=2, maneuver_lost=1, destroyed=("1",), fired={"2": 3}, spent={0: 1})


def flat(marks, x=0, y=0):
    for mark in marks:
        if isinstance(mark, Placed):
            yield from flat(mark.marks, x + mark.x, y + mark.y)
        else:
            yield mark, x, y


def boxes(record):
    """How many of each shape, by its corners, are empty and marked."""
    shapes = [
        m for m, _, _ in flat(card_sheet(CraftCard(record), 300).marks) if isinstance(m, Shape) and m.pen == TOKEN_PEN
    ]
    return Counter((len(shape.points), shape.fill != WHITE) for shape in shapes)


def test_damage_and_ionization_lower_the_codes_beside_the_originals():
    record = Record(BOMBER, HURT, ionizations=1)
    assert {name: str(code) for name, code in record.codes().items()} == {
        "Maneuver": "0D+2 (was 2D+2)",
        "Hull": "4D",
        "Shields": "1D (was 2D)",
    }
    assert (str(record.fire_control(LASER).now), str(record.damage(LASER).now)) == ("1D+1", "3D")
    assert [(row.distance, row.reachable) for row in record.speeds()] == [
        ("0", True), ("2–4", True), ("4–7", True), ("7–14", False), ("14–28", False),
    ]  # fmt: skip
    assert (record.weapons_in("front"), record.weapons_in("back")) == ([], ["2"])


def test_an_ionized_first_edition_craft_keeps_its_shields_and_loses_its_speed():
    record = Record(OLD, ionizations=1)
    assert [str(code.now) for code in record.codes().values()] == ["0D", "0D", "4D", "2D"]
    assert record.damage_track() == ("heavy", "severe", "dead in space", "destroyed")


def test_each_thing_lost_marks_a_box_of_its_own_shape():
    found = boxes(Record(BOMBER, HURT, ionizations=1))
    # Moves, rounds, guns and Character Points; then two levels of damage with the ionization.
    assert [(found[n, True], found[n, False]) for n in (3, 5, 6, 18)] == [(2, 3), (3, 1), (1, 1), (1, 2)]
    assert found[4, True] == 3


@pytest.mark.parametrize("width", [300, 700])
def test_a_huge_craft_stays_inside_the_sheet(width):
    battery = replace(RACK, name="Long " * 30, count=60, rounds=40)
    giant = replace(BOMBER, scale="capital", speed=D("30D+30"), weapons=(battery, replace(RACK, rounds=999)), crew=())
    sheet = card_sheet(CraftCard(Record(giant, ionizations=20, notes=["word " * 60])), width)
    for mark, x, y in flat(sheet.marks):
        corners = mark.points if isinstance(mark, Shape) else [(mark.x, mark.y), (mark.x + mark.width, mark.y)]
        assert all(-1 <= x + dx <= width + 1 and -1 <= y + dy <= sheet.height + 1 for dx, dy in corners), mark
    assert boxes(Record(giant))[5, False] == 60 * 40
    assert "61 gunners" in [mark.text for mark, _, _ in flat(sheet.marks) if isinstance(mark, Words)]


def test_the_view_fits_a_dock_and_says_what_it_shows(qtbot):
    qtbot.addWidget(view := CraftView())
    view.resize(320, 300)
    view.show()
    view.show_craft(BOMBER, HURT, 1, 1, ["Spinning"])
    qtbot.waitUntil(lambda: view.verticalScrollBar().maximum() > 0)
    assert 280 < view.page.block.width <= view.viewport().width()
    assert all(each in view.accessibleDescription() for each in ("heavy", "Laser destroyed", "Spinning"))


def test_the_editor_changes_only_what_is_touched(qtbot):
    qtbot.addWidget(editor := ConditionEditor())
    editor.load(BOMBER, HURT)
    assert editor.condition() == HURT
    controls = editor.form.controls
    controls["2  Rounds fired"].setValue(99)
    controls["Pilot: points spent"].setValue(0)
    controls["Drives out"].click()
    qtbot.keyClick(controls["1  Laser"], "w")
    assert editor.condition() == replace(HURT, fired={"2": 4}, spent={}, systems_out=("drives",), destroyed=())
    editor.findChild(QPushButton).click()
    assert editor.condition() == Condition()
