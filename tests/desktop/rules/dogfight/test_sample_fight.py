"""The article's eight turns, die for die.

Only turn 1's geometry is known. After that the game master puts a target at the range that the article states.
Where the article slips, the right value is expected and the printed one is noted.
"""

from dataclasses import replace

import pytest

from desktop.battle.records import IllegalOrder
from desktop.rules.common.fates import Status
from desktop.rules.dogfight import events, orders
from desktop.rules.dogfight.world import Path, Plan
from desktop.space.plane import range_between, travel
from tests.desktop.rules.dogfight.flying import ALL_OUT, CAUTIOUS, CRUISING, HIGH, PASSIVE, Flight
from tests.support import stock

ONE, TWO, THREE = "raider-1", "raider-2", "raider-3"
TWO_ACTIONS = Plan(pilot=2)


class Sample(Flight):
    def begin(self, first, plan=None, dice=""):
        self.order(orders.GoFirst(first))
        self.declare(dice, **({"viper": plan} if plan else {}))

    def fly(self, unit, speed, path, dice, expected):
        self.move(unit, speed, *path, dice=dice)
        assert self.last_roll(unit, "piloting") == expected

    def last_roll(self, unit, skill):
        event = [each for each in self.events(events.Rolled) if (each.unit, each.skill) == (unit, skill)][-1]
        return str(event.roll.code), event.difficulty, event.roll.total

    def put_ahead(self, of, unit, distance):
        self.order(orders.OverridePosition(unit, travel(self[of].pose, 0, 0, distance)))

    def shoot(self, unit, target, dice, expected, damage=None):
        """`damage` is the damage total, the hull total and the result."""
        hits = len(self.events(events.Hit))
        self.fire(unit, target, dice=dice)
        assert self.last_roll(unit, "gunnery") == expected
        assert len(self.events(events.Hit)) == hits + bool(damage)
        if damage:
            totals = self.events(events.DamageRolled)[-1].roll.total, self.last_roll(target, "hull")[2]
            assert (*totals, self.events(events.Damaged)[-1].result) == damage

    def lost_control(self):
        event = self.events(events.ControlLost)[-1]
        return event.unit, event.result, event.missed_by

    def finish(self, dice=""):
        """The side that is acting holds whatever fire it has left."""
        self.order(orders.Pass(), dice)


def turn_1(fight):
    fight.begin(True, Plan(full_dodge=True), "421162 66661")
    assert fight.last_roll("viper", "dodge") == ("7D+4", None, 45)
    fight.move("viper", HIGH, 14)
    for unit, dice, total in ((ONE, "152 3", 11), (TWO, "141 5", 11), (THREE, "554 2", 16)):
        fight.fly(unit, ALL_OUT, (24,), dice, ("4D", 10, total))
    assert [range_between(fight[unit].pose, fight["viper"].pose) for unit in (ONE, TWO, THREE)] == [9, 7, 9]
    fight.shoot(ONE, "viper", "2235 2", ("5D", 59, 14))
    fight.shoot(TWO, "viper", "1563 4", ("5D", 58, 19))
    fight.shoot(THREE, "viper", "4453 5", ("5D", 59, 21))


def turn_2(fight):
    fight.begin(True, TWO_ACTIONS)
    fight.move("viper", CAUTIOUS, 2, dice="32322 64", overshoot=0)
    assert "Viper, piloting 6D+4 against 20 (high speed +5, overshoot +15): 3+2+3+2+2+[6+4]+(4) = 26" in fight.log()
    with pytest.raises(IllegalOrder, match="must move before it fires"):
        fight.fire(TWO, "viper")
    with pytest.raises(IllegalOrder, match="flies 12, not 6"):
        fight.move(TWO, HIGH, 6)
    for unit, dice, total in ((ONE, "513 5", 14), (TWO, "556 1", 10), (THREE, "554 2", 16)):
        fight.fly(unit, HIGH, (12,), dice, ("4D", 5, total))
    assert (fight.world.time, fight.pending.side) == ((2, 2), "Colonial")
    fight.shoot("viper", TWO, "5221 3  44 4  561 2", ("5D+1", 10, 14), (14, 14, "controls ionized"))


def turn_3(fight):
    fight.begin(True, TWO_ACTIONS)
    # Five dice are printed for the 4D hull.
    fight.shoot("viper", TWO, "6421 2  12 1  512 4", ("5D+1", 10, 16), (3, 12, "no damage"))
    fight.finish("53 5")
    assert fight.last_roll(TWO, "piloting") == ("3D", 5, 13)
    assert fight.events(events.Moved)[-1].path == Path(12)
    fight.fly(ONE, HIGH, (12, -90, 7), "613 2", ("4D", 13, 12))
    assert fight.lost_control() == (ONE, "slight slip", 1)
    fight.fly(THREE, HIGH, (12, 45, 10), "612 1", ("4D", 8, 3))
    assert fight.lost_control() == (THREE, "slip", 5)
    assert fight.events(events.Moved)[-1].share == 0.5
    # The article flies 5.
    with pytest.raises(IllegalOrder, match="flies 2 to 4, not 5"):
        fight.move("viper", CAUTIOUS, 5, 60, 2)
    rolled = fight.battle.state.dice.rolled
    fight.move("viper", CAUTIOUS, 4, 60, 2)
    assert fight.battle.state.dice.rolled == rolled
    fight.put_ahead("viper", THREE, 5)
    # Printed as 17.
    fight.shoot("viper", THREE, "5241 3  62 4  332 5", ("5D+1", 12, 16), (14, 13, "controls ionized"))


def turn_4(fight):
    fight.begin(True, TWO_ACTIONS)
    # Printed as 15.
    fight.shoot("viper", THREE, "6232 3  53 4  643 63", ("5D+1", 12, 17), (14, 22, "no damage"))
    fight.finish("43 661  2 5")
    assert [fight.last_roll(unit, "piloting") for unit in (TWO, THREE)] == [("3D", 5, 20), ("2D", 5, 7)]
    fight.fly(ONE, HIGH, (12, -120, 5), "455 3", ("4D", 18, 17))
    assert fight.lost_control() == (ONE, "slight slip", 1)
    fight.turn_of("Colonial").fly("viper", HIGH, (14,), "25636 3", ("6D+4", 10, 29))


def turn_5(fight):
    fight.begin(False, TWO_ACTIONS, "61 5")
    assert fight.last_roll(THREE, "piloting") == ("3D", 5, 12)
    fight.fly(ONE, HIGH, (12, -45, 15), "433 5", ("4D", 5, 15))
    fight.put_ahead(ONE, "viper", 18)
    fight.fly(TWO, CRUISING, (5, 90, 3), "156 5", ("4D", 12, 17))
    fight.shoot(ONE, "viper", "5324 3  33 3  542 62", ("5D", 17, 17), (11, 21, "no damage"))
    fight.turn_of("Colonial").fly("viper", HIGH, (14, -90, 4), "11152 1", ("6D+4", 16, 9))
    assert fight.lost_control() == ("viper", "spin", 7)
    assert fight.events(events.Moved)[-1].share == 0.25


def turn_6(fight):
    assert fight.pending == orders.InitiativeDecision("Cylon")
    fight.begin(False, dice="3 2")
    # The radius is printed as 10.
    assert fight.events(events.Moved)[-1].path == Path(11, -45, 13)
    fight.fly(ONE, HIGH, (12,), "663 4", ("4D", 5, 19))
    fight.put_ahead(ONE, "viper", 7)
    fight.shoot(ONE, "viper", "1656 5  41 4  442 65", ("5D", 13, 23), (11, 23, "no damage"))
    fight.move(TWO, CRUISING, 3)
    fight.put_ahead(TWO, "viper", 11)
    # The hull is printed as 7.
    fight.shoot(TWO, "viper", "2252 662  35 5  453 1  1", ("5D", 15, 25), (15, 9, "light"))
    assert (fight.events(events.Damaged)[-1].margin, str(fight["viper"].maneuver)) == (6, "1D+2")
    fight.fly(THREE, HIGH, (12, 120, 5), "565 4", ("4D", 18, 20))


def turn_7(fight):
    assert fight.pending == orders.InitiativeDecision("Colonial")
    fight.begin(True, Plan())
    # Printed as 36.
    fight.fly("viper", HIGH, (12, 90, 7), "26533 665", ("6D+4", 13, 40))
    fight.fly(ONE, CRUISING, (6, 60, 5), "561 5", ("4D", 7, 17))
    # Five dice are printed.
    fight.fly(TWO, CRUISING, (5, 90, 3), "666 63", ("4D", 12, 27))
    fight.order(orders.OverridePosition("viper", travel(fight[THREE].pose, 7, 90, 4)))
    fight.fly(THREE, HIGH, (12, 90, 7), "242 2", ("4D", 13, 10))
    assert fight.lost_control() == (THREE, "slight slip", 3)
    fight.shoot(THREE, "viper", "234 2  64 64  123 4  5", ("4D", 11, 11), (22, 12, "heavy"))
    assert fight["viper"].ionizations == 2


def turn_8(fight):
    # The article leaves out the frozen Viper's piloting roll.
    fight.begin(False, dice="3333 3")
    assert fight.last_roll("viper", "piloting") == ("5D+2", 5, 17)
    assert fight.events(events.Moved)[-1].path == Path(14)
    fight.fly(ONE, CRUISING, (6, 90, 3), "112 2", ("4D", 12, 6))
    assert fight.lost_control() == (ONE, "slip", 6)
    fight.fly(TWO, CRUISING, (6, 60, 5), "615 2", ("4D", 7, 14))
    fight.put_ahead(TWO, "viper", 14)
    fight.shoot(TWO, "viper", "6461 2  32 5  364 4", ("5D", 16, 19), (12, 19, "no damage"))
    fight.order(orders.OverridePosition("viper", travel(fight[THREE].pose, 11, 60, 7)))
    fight.fly(THREE, HIGH, (12, 60, 11), "333 661", ("4D", 8, 22))
    fight.shoot(THREE, "viper", "1366 64  65 61  115 1", ("5D", 13, 26), (20, 4, "destroyed"))


def test_the_sample_fight():
    fight = Sample(stock("three-on-one"), habits=replace(PASSIVE, initiative="ask"))
    assert range_between(fight["viper"].pose, fight[TWO].pose) == 17
    for number, play in enumerate((turn_1, turn_2, turn_3, turn_4, turn_5, turn_6, turn_7, turn_8), 1):
        fight.until(lambda decision: isinstance(decision, orders.InitiativeDecision))
        assert fight.world.time.turn == number
        play(fight)
    assert (fight.events(events.Damaged)[-1].margin, fight["viper"].status) == (16, Status.DESTROYED)
    assert fight.battle.outcome.winner == "Cylon"
    assert {event.roll.source for event in fight.events(events.Rolled)} == {"override"}
