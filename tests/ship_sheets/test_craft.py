import json
import pickle

import pytest

from desktop.exchange.codec import Malformed, from_json, to_json
from ship_sheets.condition import Condition
from ship_sheets.craft import Character, Craft, Weapon
from ship_sheets.dice_code import DiceCode

TWIN = Weapon("Twin Laser", DiceCode(5), 2, linked=True, fire_control=DiceCode(2, 1), range=(1, 3, 12, 25))
BATTERY = Weapon("Battery", DiceCode(4), 3, arcs=("left", "turret"), spread=(2, 1), scale="capital", rounds=2)
CRAFT = Craft("test", "Test", 10, space=8, hull=DiceCode(3, 2), weapons=(TWIN, BATTERY))


@pytest.mark.parametrize(("text", "code"), [("4d + 2", "4D+2"), (" 3 D ", "3D"), ("2D+0", "2D"), ("1D+7", "1D+7")])
def test_codes_are_read_as_typed(text, code):
    assert str(DiceCode.read(text)) == code


@pytest.mark.parametrize("text", ["", "4", "D", "4D+", "4D6", "4D-1", "-1D", "2.5D", "4D+2+1", 4, None])
def test_what_is_no_code_is_refused(text):
    with pytest.raises(ValueError, match="not a dice code"):
        DiceCode.read(text)


def test_files_hold_codes_as_text():
    data = json.loads(json.dumps(to_json(CRAFT)))
    assert (data["kind"], data["hull"], data["shields"], data["speed"]) == ("craft", "3D+2", "0D", None)
    assert (data["weapons"][0]["fire_control"], data["weapons"][0]["range"]) == ("2D+1", [1, 3, 12, 25])
    assert from_json(Craft, data) == CRAFT == pickle.loads(pickle.dumps(CRAFT))
    with pytest.raises(Malformed, match="hull: “lots” is not a dice code"):
        from_json(Craft, data | {"hull": "lots"})


def test_linked_guns_fire_as_one_and_others_apart():
    assert [(gun.id, gun.name, gun.arcs, gun.scale) for gun in CRAFT.guns.values()] == [
        ("1", "Twin Laser", ("front",), "starfighter"),
        ("2.1", "Battery #1", ("left",), "capital"),
        ("2.2", "Battery #2", ("left",), "capital"),
        ("2.3", "Battery #3", ("turret",), "capital"),
    ]
    assert [gun.covers("back") for gun in CRAFT.guns.values()] == [False, False, False, True]


def test_an_unlisted_crew_mans_the_turrets():
    assert [character.seat for character in CRAFT.characters] == ["pilot", "gunner"]
    assert len(Craft("big", "Big", 1, scale="capital", weapons=(TWIN, BATTERY)).characters) == 5
    assert Craft("two", "Two", 1, crew=(Character("Guns", "gunner"), Character())).pilot == 1


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Weapon("Gun", DiceCode(3), range=(1, 12, 3, 25)), "a range runs"),
        (lambda: Weapon("Gun", DiceCode(3), 4, spread=(3,)), "adds up to its count"),
        (lambda: Weapon("Gun", DiceCode(31)), "no dice code is above"),
        (lambda: Craft("a", "A", 1, crew=(Character(seat="gunner"),)), "exactly one pilot"),
        (lambda: Condition(lost_moves=6), "0 to 5 moves"),
    ],
)
def test_impossible_values_are_refused(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


def test_a_condition_is_checked_against_its_craft():
    worn = Condition("heavy", destroyed=("1",), disabled=("2.1",), fired={"2.2": 2}, spent={0: 0})
    assert [worn.gun_fault(gun) for gun in CRAFT.guns.values()] == ["destroyed", "disabled", "out of rounds", None]
    assert not list(worn.problems(CRAFT))
    assert from_json(Condition, json.loads(json.dumps(to_json(worn)))) == worn
    assert len(list(Condition(disabled=("9",), fired={"2.1": 3}, spent={0: 1, 7: 1}).problems(CRAFT))) == 4
