from dataclasses import replace

import pytest

from desktop.battle.records import IllegalOrder
from desktop.battle.table_orders import Concede
from desktop.rules.impulse import orders, victory
from desktop.rules.impulse.world import Status
from desktop.scenario.maps import Map
from desktop.scenario.scenario import Goal, Side
from ship_sheets.sheet import Sheet
from tests.support import DESIGNS, MERIDIAN, Fight, arena, lost, setup_of, stock, unit

WORTH_125 = replace(DESIGNS[MERIDIAN], id="ship", points=125, shuttles=0)


def duel(**scenario):
    return Fight(arena(unit("a", "ship", "2030", speed=20), unit("b", "ship", "4002"), designs=[WORTH_125], **scenario))


def points(fight, team):
    return victory.score(fight.book, fight.world, team).points


@pytest.mark.parametrize(
    ("damage", "status", "scored"),
    [
        (lost(shields=(28, 0, 0, 0, 0, 0)), Status.ACTIVE, 0),
        (lost(lab=1), Status.ACTIVE, 13),
        (lost(lab=1), Status.DISENGAGED, 31),
        (lost(excess_damage=1), Status.DISENGAGED, 63),
        (lost(), Status.DESTROYED, 125),
    ],
)
def test_the_best_result_scores_with_halves_rounded_up(damage, status, scored):
    fight = duel()
    fight.change("b", sheet=Sheet(WORTH_125, damage), status=status)
    assert points(fight, "Blue") == scored


@pytest.mark.parametrize(
    ("own", "level"),
    [
        *zip(
            (500, 499, 300, 200, 150, 110),
            ("Astounding", "Decisive", "Decisive", "Substantive", "Tactical", "Marginal"),
            strict=True,
        ),
        *(
            (109, "Draw"),
            (91, "Draw"),
            (90, "Marginal defeat"),
            (50, "Tactical defeat"),
            (33, "Brutal"),
            (20, "Crushing"),
        ),
        (0, "Devastating"),
    ],
)
def test_levels_of_victory(own, level):
    assert victory.victory_level(duel().book, own, 100).startswith(level)


def test_the_cheaper_side_adds_the_difference_only_if_it_fights_and_stays():
    fight = Fight(arena([unit("a", "viper", "2020"), unit("c", "viper", "2021")], unit("b", MERIDIAN, "4002")))
    assert points(fight, "Blue") == 0
    fight.change("b", sheet=Sheet(DESIGNS[MERIDIAN], lost(lab=1)))
    fight.change("c", status=Status.DISENGAGED, left_on_turn=3)
    assert points(fight, "Blue") == 13 + (128 - 2 * DESIGNS["viper"].points)
    fight.change("c", left_on_turn=2)
    assert points(fight, "Blue") == 13


def test_nothing_done_by_the_turn_limit_is_a_draw():
    fight = duel(turn_limit=2)
    fight.until(lambda _: False)
    assert (fight.battle.outcome.winner, fight.battle.time) == (None, (2, 32))


def test_declared_disengagement_is_open_and_takes_the_turn():
    fight = duel(hex_map=Map(floating=True)).allocate(a={"movement": 30, "impulse": 1, "disengage": 1})
    assert fight.battle.view("Gold").world.ships["a"].disengaging
    fight.until(lambda _: False)
    assert (fight["a"].status, fight.battle.time, fight.battle.outcome.winner) == (Status.DISENGAGED, (1, 32), "Gold")


def test_disengagement_fails_if_the_warp_is_shot_away():
    fight = duel(hex_map=Map(floating=True)).allocate(a={"movement": 30, "impulse": 1, "disengage": 1})
    fight.battle.apply(orders.OverrideDamage("a", lost(left_warp=12, right_warp=4)))
    fight.until(lambda decision: isinstance(decision, orders.EnergyDecision))
    assert fight["a"].active
    assert "fails to disengage: it has 14 of 15 warp boxes" in fight.log()


@pytest.mark.parametrize(("row", "status"), [(51, Status.ACTIVE), (52, Status.DISENGAGED)])
def test_over_fifty_hexes_from_every_enemy_is_disengaging(row, status):
    fight = Fight(arena(unit("a", "viper", f"01{row}"), unit("b", "viper", "0101"), hex_map=Map(rows=60)))
    assert fight.allocate()["a"].status is status


def test_a_side_that_concedes_cannot_win_even_when_ahead():
    fight = duel()
    fight.change("b", sheet=Sheet(WORTH_125, lost(excess_damage=1)))
    fight.battle.apply(Concede(), "Blue")
    assert fight.battle.outcome.winner == "Gold"


def test_units_arrive_on_their_turn_and_the_battle_waits_for_them():
    fight = Fight(stock("viper-vs-raiders"))
    fight.battle.apply(orders.OverrideDamage("raider-1", lost(crew=3)))
    fight.until(lambda _: fight["raider-2"].active)
    assert (fight.battle.time, fight["raider-3"].status) == ((4, 0), Status.WAITING)
    fight.battle.apply(orders.OverrideDamage("raider-2", lost(crew=3)))
    assert fight.battle.outcome.winner == "Colonial"


def test_a_goal_not_met_by_the_limit_wins_nothing_whatever_the_points():
    fight = duel(turn_limit=1, goals=(Goal("destroy"),))
    fight.change("b", sheet=Sheet(WORTH_125, lost(excess_damage=1)))
    assert fight.allocate().battle.outcome.winner is None


def test_an_alliance_wins_under_its_own_name():
    scenario = duel().battle.setup.scenario
    friend = Side("Green", (unit("c", "viper", "1010"),), alliance="Pact")
    sides = (replace(scenario.sides[0], alliance="Pact"), scenario.sides[1], friend)
    fight = Fight(setup_of(replace(scenario, sides=sides), [WORTH_125]))
    fight.battle.apply(Concede(), "Gold")
    assert fight.battle.outcome.winner == "Pact"


def test_separation_counts_altitude():
    fight = Fight(arena(unit("a", "viper", "0101@25"), unit("b", "viper", "0111@-25"), ("altitude",)))
    assert fight.allocate()["a"].status is Status.DISENGAGED


def test_a_side_with_named_exit_edges_cannot_declare_disengagement():
    with pytest.raises(IllegalOrder, match="no line “disengage”"):
        duel(exit_edges=("top",)).allocate(a={"movement": 30, "impulse": 1, "disengage": 1})


def test_damage_that_a_unit_came_with_earns_nothing_until_it_is_made_worse():
    wreck = unit("b", "ship", "4002", damage=lost(excess_damage=1))
    fight = Fight(arena(unit("a", "ship", "2030"), wreck, designs=[WORTH_125]))
    fight.change("b", sheet=Sheet(WORTH_125, lost(excess_damage=1, shields=(5, 0, 0, 0, 0, 0))))
    assert points(fight, "Blue") == 0
    fight.change("b", sheet=Sheet(WORTH_125, lost(excess_damage=1, lab=1)))
    assert points(fight, "Blue") == 63
