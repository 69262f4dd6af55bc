"""Bays, lending, the three scales and their options."""

from dataclasses import replace

import pytest

from desktop.battle.records import IllegalOrder
from desktop.battle.table_orders import Concede, EnterDice, UseOwnDice
from desktop.errors import Refusal
from desktop.rules.impulse import events, orders
from desktop.rules.impulse.activity_events import CraftLanded, CraftLaunched
from desktop.rules.impulse.victory import score
from desktop.rules.impulse.world import Manoeuvre, Status
from desktop.scenario.maps import Map
from desktop.scenario.scenario import Goal, Side
from desktop.space.altitude import Place
from ship_sheets.systems import System
from tests.desktop.rules.impulse.fleet import CARRIER, FIGHTER, Table, boxes, mounts
from tests.support import lost, map_with, unit

SHUTTLE, HTS = "c/shuttle 1", "c/shuttle 2"
WING = ("f", "g", SHUTTLE, HTS)
FAR = unit("far", "cruiser", "0202")


def carrier(at="2020", **more):
    return [
        unit("c", "carrier", at, **more),
        unit("f", "fighter", at, aboard="c"),
        unit("g", "bomber", at, aboard="c"),
    ]


def flight_deck(enemy="2005", **setup):
    return Table(carrier(), unit("b", "cruiser", enemy, "D"), **setup)


def statuses(table, names=WING):
    return [table[name].status for name in names]


@pytest.mark.parametrize(("bays", "times"), [(1, ["1.1", "1.3", "1.5", "1.7"]), (2, ["1.1", "1.1", "1.3", "1.3"])])
def test_a_bay_launches_one_craft_each_two_impulses(bays, times):
    table = flight_deck(designs=(replace(CARRIER, bays=bays),))
    assert table.battle.pending().units == ("c",)
    table.order(orders.LaunchCraft(WING))
    assert table.begin().to(8).times(CraftLaunched) == times


def test_a_launched_craft_waits_8_impulses_to_fire_and_16_to_launch_missiles():
    table = flight_deck("2012").begin().to(1)
    table.order(orders.LaunchCraft(("g",)))
    assert (table.at("g"), table["g"].speed, table["g"].secrets.batteries) == ("2020", 8, 1)
    with pytest.raises(IllegalOrder, match=r"until 1\.9"):
        table.to(8).shoot("g", "b", "L1")
    table.to(9).shoot("g", "b", "L1", "L2")
    table.to(16).refuses(orders.Launch("g", "M", "b"), r"until 1\.17")
    table.to(17).order(orders.Launch("g", "M", "b"))
    assert (len(table.events(events.Fired)), len(table.world.seekers)) == (2, 1)


def test_a_ships_shuttle_has_speed_6_six_points_and_a_phaser_3_and_an_hts_twelve_and_none():
    table = flight_deck("2017").begin()
    table.order(orders.LaunchCraft((SHUTTLE, HTS)))
    table.to(9)
    assert [(table[n].speed, table[n].sheet.left(System.HULL), len(table[n].weapons)) for n in (SHUTTLE, HTS)] == [
        (6, 6, 1),
        (6, 12, 0),
    ]
    table.shoot(SHUTTLE, "b", "1", dice=(1,))
    table.to(10).shoot("b", SHUTTLE, "P", dice=(1,))
    assert (table.shields_lost("b")[0], table[SHUTTLE].status) == (4, Status.DESTROYED)
    assert score(table.book, table.world, "Gold").points == 0


def test_an_erratic_carrier_holds_its_launches_and_they_can_be_called_off():
    table = flight_deck().begin(c={"movement": 1, "erratic": 6})
    table.order(orders.SetErratic("c", True))
    table.to(2).order(orders.LaunchCraft(("f", "g")))
    table.order(orders.LaunchCraft(("g",), on=False))
    table.to(5).order(orders.SetErratic("c", False))
    assert table.to(12).times(CraftLaunched) == ["1.6"]
    table.refuses(orders.LaunchCraft(("f",)), "not aboard")


def returning(carrier_speed, craft_speed, at="1522", **setup):
    table = Table([unit("c", "carrier", "2028"), unit("g", "bomber", at, "D", 16)], FAR, **setup)
    table.begin(c={"movement": carrier_speed}, g={"movement": craft_speed / 2})
    table.order(orders.Land(("g",), "c"))
    return table


@pytest.mark.parametrize(("at", "options"), [("1522", ()), ("2325@3", ("altitude",))])
def test_a_craft_flies_itself_to_a_moving_carrier_and_lands(at, options):
    table = returning(6, 16, at, options=options)
    table.until(lambda decision: getattr(decision, "unit", "") == "g" or isinstance(decision, orders.EnergyDecision))
    assert (table.world.time, table["g"].status, table["g"].aboard) == ((2, 0), Status.DOCKED, "c")


def test_a_craft_slower_than_its_carrier_cannot_land():
    assert not returning(8, 6, "2027").to(32).events(CraftLanded)


def test_what_stops_a_landing():
    table = Table([*carrier(), unit("h", "fighter", "2021"), unit("s", "cruiser", "2021")], FAR).begin().to(1)
    table.refuses(orders.Land(("h",), "c"), "no empty bay box")
    table.refuses(orders.Land(("s",), "c"), "too large")
    table.refuses(orders.Land(("h",), "far"), "own side")
    table.order(orders.LaunchCraft(("f",)))
    table.order(orders.Land(("h", "f"), "c"))
    # The launch has the bay for two impulses, and then there is room for one.
    assert (table.to(4).times(CraftLanded), "has no empty bay box" in table.log()) == (["1.3"], True)


def test_a_craft_is_rearmed_after_a_whole_turn_aboard():
    table = returning(0, 2, "2028")
    table.order(orders.Launch("g", "S"))

    assert table.begin()["g"].rounds_used == {"S": 1}
    assert table.begin()["g"].rounds_used == {}


def test_lost_bay_boxes_take_empty_ones_then_shuttles_then_fighters():
    table = flight_deck().begin().to(1)
    table.order(orders.LaunchCraft(("g",)))
    left = []
    for count in range(1, 5):
        table.order(orders.OverrideDamage("c", lost(shuttle_bay=count)))
        left.append([craft.id for craft in table.world.aboard("c")])
    assert left == [[SHUTTLE, HTS, "f"], [SHUTTLE, "f"], ["f"], []]


def test_craft_aboard_are_lost_with_their_carrier_to_the_side_that_destroyed_it():
    frail = replace(CARRIER, boxes=boxes(shuttle_bay=4), tracks={}, weapons=(), shields=(0,) * 6)
    table = Table(carrier(), unit("b", "cruiser", "2019"), FAR, designs=(frail,)).begin().to(1)
    table.shoot("b", "c", "P", "Q", dice=(1, 1))
    assert statuses(table, ("c", *WING)) == [Status.DESTROYED] * 5
    assert [score(table.book, table.world, side).details[:3] for side in ("Gold", "Red")] == [
        ("c destroyed, 100% of 100: 100", "f destroyed, 100% of 20: 20", "g destroyed, 100% of 20: 20"),
        (),
    ]


def test_craft_aboard_crash_or_escape_with_their_carrier():
    table = flight_deck(hex_map=map_with("moon", "2019")).begin(c={"movement": 16})
    table.move("c", Manoeuvre.AHEAD)
    assert statuses(table) == [Status.DESTROYED] * 4
    table = Table(Side("Blue", tuple(carrier("2001")), (Goal("escape"),)), FAR).begin(c={"movement": 16})
    table.move("c", Manoeuvre.AHEAD)
    assert (statuses(table), table.battle.outcome.winner) == ([Status.DISENGAGED] * 4, "Blue")


def test_a_carrier_that_has_yet_to_arrive_launches_once_it_has():
    table = Table(carrier(arrives=2), FAR)
    table.order(orders.LaunchCraft(("f",)))
    assert table.begin().begin().to(1).times(CraftLaunched) == ["2.1"]


@pytest.mark.parametrize("arrives", [1, 2])
def test_conceding_withdraws_the_craft_aboard_and_the_others_fight_on(arrives):
    table = Table(carrier(arrives=arrives), unit("b", "cruiser", "2005"), FAR).begin()
    table.battle.apply(Concede(), "Blue")
    assert (statuses(table.begin()), table.battle.outcome) == ([Status.DISENGAGED] * 4, None)


def test_a_ships_shuttles_do_not_keep_a_beaten_side_in_the_battle():
    table = Table(unit("c", "carrier", "2001"), FAR).begin(c={"movement": 16}).to(1)
    table.order(orders.LaunchCraft((SHUTTLE,)))
    table.move("c", Manoeuvre.AHEAD)
    assert table.battle.outcome.reason == "Only Gold is left in the battle."


def test_a_moved_carrier_launches_from_where_it_now_is_and_craft_aboard_take_no_override():
    table = flight_deck().begin().to(1)
    table.refuses(orders.OverridePosition("f", Place.named("0505"), 0), "aboard")
    table.order(orders.OverridePosition("c", Place.named("0505"), 2))
    table.order(orders.LaunchCraft(("f",)))
    assert (table.at("f"), table["f"].flight.facing) == ("0505", 2)


def test_a_scenario_cannot_overload_a_bay():
    with pytest.raises(Refusal, match="4 shuttle bay boxes for 5 craft"):
        Table([*carrier(), unit("h", "fighter", "2020", aboard="c")], FAR)


def lending(lender="scout", at="2028", **lines):
    table = Table([unit("a", "cruiser", "2013"), unit("s", lender, at)], unit("b", "cruiser", "2010", "D"))
    table.order(orders.Lend("s", 1, "a"))
    return table.begin(s={"sensor_1": 1, "sensor_1_ecm": 4, "sensor_1_eccm": 2} | lines, b={"ecm": 2})


@pytest.mark.parametrize("lender", ["scout", "bomber"])
def test_a_special_sensor_lends_ecm_and_eccm(lender):
    table = lending(lender).to(1)
    table.shoot("b", "a", "P")
    table.to(2).shoot("a", "b", "P")
    assert [shot.solution.shift for shot in table.events(events.Fired)] == [2, 0]


def test_a_loan_costs_one_more_and_is_six_points_at_most_to_another_friend():
    table = Table(unit("s", "scout", "2020"), FAR)
    table.refuses(table.allocation("s", sensor_1_ecm=1), "needs 1 energy")
    table.refuses(table.allocation("s", sensor_1=1, sensor_1_ecm=4, sensor_1_eccm=3), "at most 6")
    for order in (orders.Lend("s", 1, "far"), orders.Lend("s", 1, "s")):
        table.refuses(order, "another friendly")
    table.refuses(orders.Lend("s", 3, None), "no special sensor 3")


def test_a_loan_reaches_15_hexes_and_goes_on_while_it_is_paid_for():
    table = lending(at="2029", movement=4)
    assert [table.to(impulse)["a"].lent_ecm for impulse in (7, 8)] == [0, 4]
    assert table.begin(s={"sensor_1": 1, "sensor_1_ecm": 1}).to(1)["a"].lent_ecm == 1
    assert table.begin().to(1)["a"].lent_ecm == 0


def test_two_sensors_lend_one_unit_six_of_a_kind_at_most():
    table = lending(sensor_2=1, sensor_2_ecm=4).to(1)
    table.order(orders.Lend("s", 2, "a"))
    assert (table["a"].lent_ecm, table["a"].lent_eccm) == (6, 2)


@pytest.mark.parametrize(
    "order",
    [orders.SetErratic("s", True), orders.OverrideDamage("s", lost(special_sensor=2)), orders.Lend("s", 1, None)],
)
def test_what_ends_a_loan(order):
    table = lending(movement=1, erratic=6).to(1)
    table.order(order)
    assert table.to(2)["a"].lent_ecm == 0


def test_a_loan_ends_the_moment_that_its_lender_is_lost():
    table = lending("bomber").to(1)
    table.order(orders.OverrideDamage("s", lost(crew=1)))
    assert (table["a"].lent_ecm, "stops lending" in table.to(2).log()) == (0, False)


def dogfight(scale, at="2019", enemy="fighter", own="fighter", **setup):
    """Range 1, where the one-fighter column reads 4, 3, 3, 2, 2, 1, 1, 1, 0 for dice of 0 to 8."""
    return Table(unit("a", own, "2020"), [unit("b", enemy, at, "D"), FAR], scale=scale, **setup)


def damage_done(table):
    return [shot.damage for shot in table.events(events.Fired)]


def test_at_small_scale_a_fighter_has_three_points_and_rolls_on_the_flight_table_once_a_turn():
    table = dogfight("small").begin().to(1)
    table.shoot("a", "b", "L1+L2", dice=(3,))
    assert (table["b"].sheet.left(System.HULL), table["b"].crippled) == (1, False)
    with pytest.raises(IllegalOrder, match="this turn"):
        table.to(20).shoot("a", "b", "L1+L2")
    table.begin().to(1).shoot("a", "b", "L1+L2", dice=(6,))
    assert table["b"].status is Status.DESTROYED


@pytest.mark.parametrize("scale", ["small", "mixed"])
def test_a_counter_picks_any_speed_and_has_free_turbos_and_one_free_hard_turn(scale):
    table = dogfight(scale, "0505", hex_map=Map(floating=True))
    table.refuses(table.allocation("a", speed=17), "up to 16")
    table.refuses(table.allocation("a", speed=16, erratic=1), "limit is 15")
    table.refuses(table.allocation("a", movement=1), "no line")
    table.begin().begin(a={"speed": 16, "turbos": 1}).to(2).order(orders.HighEnergyTurn("a", 3))
    assert (table.to(12)["a"].speed, table["a"].flight.facing) == (31, 3)
    table.refuses(orders.HighEnergyTurn("a", 0), "no energy")
    table.refuses(orders.EmergencyStop("a"), "energy form")


def test_turbos_silence_a_counter_or_cost_it_2_under_the_option():
    with pytest.raises(IllegalOrder, match="turbos"):
        dogfight("small").begin(a={"turbos": 1}).to(1).shoot("a", "b", "L1+L2")
    table = dogfight("small", options=("fire under turbos",)).begin(a={"turbos": 1}).to(1)
    table.shoot("a", "b", "L1+L2", dice=(1,))
    assert damage_done(table) == [2]


@pytest.mark.parametrize(("own", "enemy", "damage"), [("fighter", "bomber", 4), ("bomber", "fighter", 2)])
def test_dogfight_ratings_shift_the_roll_between_fighters_in_one_hex(own, enemy, damage):
    for at, expected in (("2020", damage), ("2019", 3)):
        table = dogfight("small", at, enemy, own).begin().to(1)
        table.shoot("a", "b", "L1+L2", dice=(2,))
        assert damage_done(table) == [expected]


@pytest.mark.parametrize(("scale", "ecm"), [("large", [0, 0, 0]), ("small", [0, 2, 4]), ("mixed", [0, 2, 4])])
def test_only_a_fighter_with_no_energy_form_is_a_small_target(scale, ecm):
    found = []
    for at in ("2011", "2010", "4020"):
        (table := dogfight(scale, at, own="cruiser").begin().to(1)).shoot("a", "b", "P")
        found.append(sum(each.amount for each in table.events(events.Fired)[0].solution.ecm))
    assert found == ecm


def test_a_crippled_counter_is_a_third_slower_has_no_turbos_or_rating_and_fires_at_plus_2():
    table = dogfight("small", "2019", options=("crippled fighters",)).begin(a={"speed": 16, "turbos": 1})
    table.order(orders.OverrideDamage("a", lost(hull=2)))
    assert (table["a"].speed, table["a"].crippled) == (10, True)
    assert score(table.book, table.world, "Gold").points == 10
    table.until(lambda decision: isinstance(decision, orders.EnergyDecision))
    table.refuses(table.allocation("a", speed=11), "up to 10")
    table.refuses(table.allocation("a", turbos=1), "turbos are lost")
    table.begin().to(1).order(orders.OverridePosition("a", Place.named("2019"), 0))
    table.shoot("a", "b", "L1+L2", dice=(1,))
    assert table.events(events.Fired)[0].solution.die_modifier == 2 + 3


def test_the_game_master_can_mend_or_destroy_a_counter():
    table = dogfight("small", options=("crippled fighters",)).begin()
    table.refuses(orders.OverrideDamage("b", lost(hull=4)), "0 to 3 hull")
    table.order(orders.OverrideDamage("b", lost(hull=2)))
    table.order(orders.OverrideDamage("b", lost(hull=1)))
    assert not table["b"].crippled
    table.order(orders.OverrideDamage("b", lost(hull=3)))
    assert table["b"].status is Status.DESTROYED


def test_a_shuttle_counters_breakdown_costs_two_points_with_no_chart():
    table = dogfight("small", own="boat").begin().to(1)
    table.order(orders.HighEnergyTurn("a", 3))
    table.dice(6)
    assert (table.to(2)["a"].sheet.left(System.HULL), table.events(events.BoxHit)) == (4, [])


def test_at_mixed_scale_3_from_a_ship_or_a_fighter_is_21_on_the_sheet():
    gunboat = replace(CARRIER, id="gunboat", weapons=mounts(P="phaser-3 360"))
    for own, weapon, face in (("gunboat", "P", 6), ("fighter", "L1+L2", 1)):
        table = dogfight("mixed", own=own, designs=(gunboat,)).begin().to(1)
        table.shoot("a", "b", weapon, dice=(face,))
        assert table["b"].sheet.lost(System.HULL) == 21


def test_at_mixed_scale_a_fighter_does_normal_damage_to_ships_at_plus_2_with_a_laser_lost():
    table = dogfight("mixed", enemy="cruiser").begin().to(1)
    table.shoot("a", "b", "L1+L2", dice=(1,))
    table.begin().to(1).order(orders.OverrideDamage("a", lost(weapons=["L1"])))
    table.shoot("a", "b", "L1+L2", dice=(1,))
    assert (damage_done(table), table.shields_lost("b")[0]) == ([3, 2], 5)
    table.begin().to(1).order(orders.OverrideDamage("a", lost(weapons=["L1", "L2"])))
    with pytest.raises(IllegalOrder, match="destroyed"):
        table.shoot("a", "b", "L1+L2")


def test_at_mixed_scale_lost_engines_slow_a_fighter_at_once():
    table = dogfight("mixed", "0505").begin(a={"speed": 15, "erratic": 1})
    table.order(orders.SetErratic("a", True))
    table.to(2).order(orders.OverrideDamage("a", lost(engine=10)))
    assert table["a"].speed == 8
    table.order(orders.OverrideDamage("a", lost(engine=14)))
    assert (table.to(3)["a"].speed, table["a"].erratic) == (0, False)


@pytest.mark.parametrize(
    ("weapon", "at", "dice", "plus"),
    [
        ("heavy-laser", "2019", 6, 0),
        ("heavy-laser", "2018", 5, 2),
        ("heavy-laser", "2017", 5, 0),
        ("laser", "2019", 3, 0),
        ("laser", "2018", 2, 2),
        ("laser", "2017", 2, 1),
        ("laser", "2016", 2, 0),
        ("rocket", "2019", 20, 0),
    ],
)
def test_random_damage_from_fire(weapon, at, dice, plus):
    gunner = replace(FIGHTER, id="gunner", weapons=mounts(W=f"{weapon} FA"))
    table = dogfight("large", at, own="gunner", designs=(gunner,), options=("random damage",))
    table.begin(a={"capacitor": table.book.weapons[weapon].energy}).to(1).shoot("a", "b", "W", dice=(1,) * (1 + dice))
    assert (table["b"].sheet.lost(System.HULL), table["b"].active) == (dice + plus, True)


def test_random_damage_from_a_missile_is_9d6_typed_in_and_from_a_mine_15d6():
    table = dogfight("large", own="bomber", options=("random damage",)).begin().to(1)
    table.order(orders.Launch("a", "M", "b"))
    table.battle.apply(UseOwnDice(True))
    table.battle.apply(orders.Advance())
    table.battle.apply(EnterDice((2,) * 9))
    assert table.events(events.VolleyLanded)[0].damage == 18
    table = dogfight("large", "2018", own="bomber", options=("random damage",))
    table.begin(b={"movement": 4}).to(1).order(orders.Launch("a", "S"))
    table.order(orders.OverridePosition("a", Place.named("3030"), 0))
    table.dice(*(1,) * 15)
    assert table.to(4)["b"].sheet.lost(System.HULL) == 15


def test_random_damage_is_not_rolled_against_a_ship():
    table = dogfight("large", enemy="cruiser", options=("random damage",)).begin(a={"capacitor": 1}).to(1)
    table.shoot("a", "b", "L1", dice=(1,))
    assert table.shields_lost("b")[0] == 10
