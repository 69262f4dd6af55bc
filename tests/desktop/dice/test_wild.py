from dataclasses import dataclass, replace

import pytest

from desktop.battle.referee import Referee, State, Step
from desktop.battle.table_orders import EnterDice
from desktop.dice.dice import Dice
from desktop.dice.wild import CodeRoll, roll_code, roll_point
from desktop.exchange.codec import from_json, to_json
from ship_sheets.dice_code import DiceCode


def showing(*faces):
    return Referee(None, State(None, (), Dice(1).give(0, faces, "typed")))


@pytest.mark.parametrize(
    ("code", "faces", "written"),
    [
        ("7D+4", (4, 2, 1, 1, 6, 2, 6, 6, 6, 6, 1), "4+2+1+1+6+2+[6+6+6+6+1]+(4) = 45"),
        ("6D+4", (1, 1, 1, 5, 2, 1), "1+1+1+5+2+[1]+(4) = 9"),
        ("4D", (1, 5, 2, 3), "1+5+2+[3] = 11"),
        ("1D+1", (1,), "[1]+(1) = 1"),
        ("0D+2", (), "(2) = 2"),
        ("0D", (), "no dice = 0"),
    ],
)
def test_rolls_are_written_as_players_do(code, faces, written):
    referee = showing(*faces)
    roll = roll_code(referee, DiceCode.read(code), "Blue", "piloting")
    assert (str(roll), str(roll.code), referee.dice.rolled) == (written, code, len(faces))
    assert from_json(CodeRoll, to_json(roll)) == roll


def test_plain_dice_and_character_points_cancel_nothing():
    assert str(roll_code(showing(5, 1), DiceCode(2, 1), "Blue", "speed", wild=False)) == "5+1+(1) = 7"
    assert roll_code(showing(5, 6), DiceCode(2), "Blue", "speed", wild=False).total == 11
    assert str(roll_point(showing(1), "Blue", "a point")) == "[1] = 1"
    assert str(roll_point(showing(6, 2), "Blue", "a point")) == "[6+2] = 8"


def test_a_wild_die_set_to_six_rolls_on():
    referee = showing(2, 3, 4)
    referee.dice = referee.dice.give(0, (2, 6), "override")
    assert str(roll_code(referee, DiceCode(2), "Blue", "hull")) == "2+[6+4] = 12 (set by the game master)"


@dataclass(frozen=True)
class RollThreeDice(Step):
    def run(self, referee):
        referee.world = roll_code(referee, DiceCode(3), "Blue", "piloting")


def test_typed_in_dice_are_asked_for_again_after_a_six():
    referee, asked = Referee(None, State(None, (RollThreeDice(),), replace(Dice(1), typed_in=True))), []
    for faces in ((1, 2, 6), (6,), (3,)):
        referee.run()
        asked.append(referee.pending())
        referee.take_step().answer(referee, "Blue", EnterDice(faces))
    referee.run()
    assert [decision.count for decision in asked] == [3, 1, 1]
    assert [decision.wild for decision in asked] == [True, False, False]
    assert str(referee.world) == "1+2+[6+6+3] = 18"
