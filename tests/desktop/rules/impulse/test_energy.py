from dataclasses import replace
from fractions import Fraction

import pytest

from desktop.battle.records import IllegalOrder
from desktop.rules.impulse import events, orders
from desktop.rules.impulse.energy import review
from desktop.rules.impulse.form_lines import capacity, form_lines, life_support
from desktop.rules.impulse.speeds import speed_limit
from desktop.rules.impulse.world import Tube
from ship_sheets.design import Mount
from tests.support import DESIGNS, HARROW, MERIDIAN, POWERED, Fight, arena, form, lost, unit

CRUISER = DESIGNS[MERIDIAN]


def alone(design=MERIDIAN, speed=20, **placement):
    designs = [] if isinstance(design, str) else [design]
    ship = unit("ship", designs[0].id if designs else design, "2028", speed=speed, **placement)
    return Fight(arena(ship, unit("far", "shuttle", "4002", speed=0), designs=designs))


def reviewed(fight, **lines):
    return review(fight.book, fight["ship"], {"life support": life_support(fight.book, fight["ship"])} | form(**lines))


def test_published_acceleration():
    assert [speed_limit(alone(speed=last)["ship"]) for last in (3, 13)] == [13, 26]


def test_published_speeds():
    for cost, energy, speed in ((Fraction(3, 2), 18, 12), (Fraction(1, 2), 13, 26)):
        checked = reviewed(alone(replace(CRUISER, movement_cost=cost)), movement=energy)
        assert (checked.speed, checked.problems) == (speed, {})


def test_published_capacitor():
    mounts = tuple(Mount(str(n), "phaser-1" if n < 5 else "phaser-3", "360") for n in range(16))
    fight = alone(replace(CRUISER, weapons=mounts))
    assert capacity(fight.book, fight["ship"]) == Fraction(21, 2)


def test_thirty_on_warp_and_one_on_impulse():
    checked = reviewed(alone(), movement=30, impulse=1)
    assert (checked.speed, checked.balance, checked.problems) == (31, 37 - 32, {})


@pytest.mark.parametrize(
    ("lines", "bad", "reason"),
    [
        ({"life_support": 0}, "life support", "compulsory"),
        ({"movement": 31}, "movement", "up to speed 30"),
        ({"movement": 2.5}, "movement", "costs 1"),
        ({"impulse": 2}, "impulse", "One point"),
        ({"movement": 29, "tube_A": 2}, "tube A", "31 warp energy; there is 30"),
        ({"movement": 26, "het": 5}, "het", "warp energy"),
        ({"ecm": 4, "eccm": 3}, "eccm", "sensor rating, 6"),
        ({"ecm": 0.5}, "ecm", "Whole points"),
        ({"shields": 1.5}, "shields", "Full shields cost 2"),
        ({"shield_2": 1}, "shield 2", "pay for shields"),
        ({"general": 2}, "general", "pay for shields"),
        ({"erratic": 6}, "erratic", "must be moving"),
        ({"capacitor": 1}, "capacitor", "holds 8 of 8"),
        ({"tube_A": 1}, "tube A", "takes 2"),
        ({"tube_A": 6.5}, "tube A", "up to 4"),
        ({"damage_control": 6}, "damage control", "rating, 4"),
        ({"batteries": 4}, "batteries", "hold 3"),
        ({"recharge": 1}, "recharge", "room for 0"),
        ({"erratic": 3}, "erratic", "cost 6"),
        ({"turbos": 1}, "turbos", "no line"),
        ({"disengage": 1, "movement": 30}, "disengage", "best speed, 31"),
        ({"general": 37}, "total", "spends 38, but only 37"),
        ({"general": -2}, "general", "Every 2 energy"),
    ],
)
def test_each_bad_line_has_its_reason(lines, bad, reason):
    assert reason in reviewed(alone(), **lines).problems[bad]


def test_a_bad_form_is_refused_with_all_its_problems_and_changes_nothing():
    battle = alone(speed=3).battle
    before = battle.state
    with pytest.raises(IllegalOrder, match=r"compulsory.*limit is 13.*sensor rating"):
        battle.apply(orders.Allocate("ship", form(movement=14, ecm=6, eccm=1)))
    assert battle.state is before


def test_a_downed_shield_cannot_be_reinforced():
    fight = alone(damage=lost(shields=(28, 0, 0, 0, 0, 0)))
    assert reviewed(fight, shields=2, shield_1=1).problems == {"shield 1": "Shield 1 is down."}


def test_life_support_is_free_when_crippled():
    fight = alone(damage=lost(excess_damage=1))
    assert review(fight.book, fight["ship"], {}).problems == {}


def test_batteries_give_and_store_and_other_energy_is_lost():
    fight = alone()
    assert reviewed(fight, batteries=3, shields=2, general=37).problems == {}
    assert fight.allocate(ship={"batteries": 2})["ship"].secrets.batteries == 1
    assert fight.allocate(ship={"recharge": 1.5})["ship"].secrets.batteries == Fraction(5, 2)
    assert reviewed(fight).available == 37


def test_readiness():
    states = [alone(readiness=r)["ship"].secrets for r in ("cold", "capacitors", "part armed", "armed")]
    assert [(s.capacitor, s.tubes.get("A")) for s in states] == [(0, None), (8, None), (8, Tube(1)), (8, Tube(2))]


def test_a_photon_arms_over_two_turns_in_a_row_and_is_then_held():
    fight = alone()
    fight.allocate(ship={"tube_A": 2, "tube_B": 2, "tube_C": 3})
    fight.allocate(ship={"tube_A": 2, "tube_C": 2})
    assert fight["ship"].secrets.tubes == {"A": Tube(2), "C": Tube(2, 1)}
    # Holding takes any energy, so all the warp is left to move with.
    fight.change("ship", paid_speed=20)
    assert reviewed(fight, movement=30, tube_A=1, tube_C=2).problems == {}
    assert "holding it takes 2" in reviewed(fight, tube_C=1).problems["tube C"]
    assert "up to 3" in reviewed(fight, tube_C=5.5).problems["tube C"]


def test_a_capacitor_keeps_its_charge_but_a_disruptor_or_laser_does_not():
    fight = alone(HARROW, readiness="cold").allocate(ship={"capacitor": 3, "tube_A": 4})
    assert (fight["ship"].secrets.capacitor, fight["ship"].secrets.tubes) == (3, {})
    assert alone("viper", 10).allocate(ship={"capacitor": 1})["ship"].secrets.capacitor == 0


def test_damage_control_mends_a_box_for_two_energy_at_turn_end():
    fight = alone(damage=lost(shields=(5, 1, 0, 9, 0, 0))).allocate(ship={"damage_control": 4, "mend": 2})
    assert [(event.shield, event.boxes, event.time) for event in fight.events(events.ShieldMended)] == [
        (2, 1, (1, 32)),
        (4, 1, (1, 32)),
    ]


def test_minimum_shields_are_five_boxes_and_unpaid_ones_none():
    for paid, up in ((2, (3, 24, 20, 18, 20, 24)), (1, (3, 5, 5, 5, 5, 5)), (0, (0,) * 6)):
        fight = alone(damage=lost(shields=(25, 0, 0, 0, 0, 0)))
        assert fight.allocate(ship=POWERED | {"shields": paid, "movement": 1})["ship"].shields_up == up


@pytest.mark.parametrize(
    ("design", "support", "cost"), [("viper", 0.5, 0.5), ("shuttle", 1, 1), ("hts-shuttle", 1, 1.5)]
)
def test_the_costs_of_small_craft(design, support, cost):
    fight = alone(design, speed=4)
    checked = reviewed(fight, movement=4 * cost)
    assert (checked.spent, checked.speed, checked.problems) == (support + 4 * cost, 4, {})
    lines = {line.id for line in form_lines(fight.book, fight["ship"])}
    assert "fire control" not in lines
    assert ("turbos" in lines) == fight["ship"].nimble == (design == "viper")


def test_a_craft_gains_half_its_top_speed_counted_before_turbos():
    fight = alone("viper", speed=2)
    assert "limit is 10" in reviewed(fight, movement=5.5).problems["movement"]
    fight.allocate(ship={"movement": 1, "turbos": 1})
    assert (fight["ship"].speed, speed_limit(fight["ship"])) == (4, 10)
    assert "up to speed 16" in reviewed(alone("viper", 16), movement=8.5).problems["movement"]


@pytest.mark.parametrize(("design", "paid", "speed"), [("viper", 15, 30), ("viper", 16, 31), ("scarab", 13, 25)])
def test_turbos_double_speed_to_a_cap(design, paid, speed):
    assert reviewed(alone(design, paid), movement=paid / 2, turbos=1).speed == speed


def test_no_turbos_without_their_box():
    assert "lost" in reviewed(alone("viper", 10, damage=lost(turbo=1)), turbos=1).problems["turbos"]


@pytest.mark.parametrize("design", [d for d in DESIGNS.values() if d.kind == "fighter"], ids=lambda d: d.id)
def test_a_fighters_form_is_a_real_choice(design):
    fight = alone(design, design.top_speed)
    basics = {"movement": design.top_speed / 2, "capacitor": capacity(fight.book, fight["ship"])}
    assert (basic := reviewed(fight, **basics)).problems == {}
    assert basic.balance < design.tracks["sensor"][0] + 2.5 + 1.5
