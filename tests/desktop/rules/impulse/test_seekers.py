"""Missiles, rockets, laid mines and explosions."""

from dataclasses import replace
from itertools import product

import pytest

from desktop.battle.records import IllegalOrder
from desktop.battle.table_orders import Concede, EnterDice, UseOwnDice
from desktop.rules.impulse import activity_events, events, orders
from desktop.rules.impulse.activity_events import SeekerLost, SeekerStruck
from desktop.rules.impulse.victory import score
from desktop.rules.impulse.world import Status
from desktop.scenario.maps import Map
from desktop.space.altitude import Place
from ship_sheets.systems import System
from tests.desktop.rules.impulse.fleet import ARSENAL, CRUISER, HULK, Table, mounts
from tests.desktop.rules.impulse.painting import area
from tests.support import lost, map_with, unit

MISSILE, HIGH = "missile #1", ("altitude",)
FAR = unit("far", "cruiser", "0202")


def standoff(target="2015", facing="D", design="cruiser", **setup):
    return Table(unit("a", "arsenal", "2020"), unit("b", design, target, facing), **setup)


def launched(table, rack="M", **forms):
    table.begin(**forms).to(1).order(orders.Launch("a", rack, "b"))
    return table


def causes(table):
    return [event.cause for event in table.events(SeekerLost)]


@pytest.mark.parametrize(("rack", "strikes", "warhead"), [("M", "1.6", 12), ("N", "1.20", 12), ("H", "1.6", 24)])
def test_a_missile_flies_at_its_speed_and_strikes_the_side_that_it_enters_from(rack, strikes, warhead):
    table = launched(standoff(facing="C"), rack)
    assert table.at(MISSILE) == "2020"
    assert (table.to(32).times(SeekerStruck), table.shields_lost("b")) == ([strikes], (0, warhead, 0, 0, 0, 0))
    assert (table.world.seekers, table["b"].harmed_by) == ({}, {"Blue": warhead})


def test_a_missile_strikes_a_ship_that_flies_into_it():
    table = launched(standoff("2019"), "N", b={"movement": 16})
    assert (table.to(2).times(SeekerStruck), table.shields_lost("b")[0]) == (["1.2"], 12)


def test_a_missile_starts_with_its_target_ahead_and_flies_a_hex_straight_even_from_the_targets_hex():
    table = launched(standoff("2025"))
    assert table.to(2).at(MISSILE) == "2021"
    table = launched(standoff("2020"))
    assert (table.to(2).at(MISSILE), table.times(SeekerStruck)) == ("2019", [])
    assert len(table.to(12).times(SeekerStruck)) == 1


def test_a_rack_holds_four_and_launches_one_a_turn_eight_impulses_apart():
    table = standoff().begin().to(30)
    table.order(launch := orders.Launch("a", "M", "b"))
    table.to(31).refuses(launch, "this turn")
    table.begin().to(5).refuses(launch, "ready on 2.6")
    table.to(6).order(launch)
    for _ in range(2):
        table.begin().to(6).order(launch)
        table.order(orders.OverrideDamage("b", lost()))
    table.begin().to(6).refuses(launch, "empty")


def test_what_stops_a_launch():
    launch = orders.Launch("a", "M", "b")
    standoff().begin(a={"fire_control": 0}).refuses(launch, "Fire control")
    standoff("2025").begin().refuses(orders.Launch("a", "H", "b"), "FA arc")
    standoff("2056", hex_map=Map(rows=60)).begin().refuses(launch, "over 35")
    standoff("2010", hex_map=map_with("moon", "2015")).begin().refuses(launch, "broken by the moon")
    table = standoff().begin(a={"movement": 1, "erratic": 6})
    table.refuses(orders.Launch("a", "M", "a"), "enemy")
    table.refuses(orders.Launch("a", "P", "b"), "no missile or mine rack")
    table.order(orders.SetErratic("a", True))
    table.to(2).refuses(launch, "erratically")
    table = Table(unit("a", "arsenal", "2020", damage=lost(sensor=3)), unit("b", "cruiser", "2015"))
    table.dice(4)
    table.begin().refuses(launch, "lock-on")


def test_a_ship_guides_as_many_as_its_sensor_rating_and_drops_the_newest():
    weak = replace(ARSENAL, tracks={System.SENSOR: (2, 1, 0)})
    table = standoff("2005", designs=(weak,))
    table.dice(1)
    launched(table).order(orders.Launch("a", "N", "b"))
    table.refuses(orders.Launch("a", "H", "b"), "sensor rating, 2")
    table.order(orders.OverrideDamage("a", lost(sensor=1)))
    assert list(table.to(2).world.seekers) == [MISSILE]


def test_a_launch_ordered_early_waits_for_the_activity_step_and_may_lapse():
    table = standoff().begin()
    table.order(orders.Launch("a", "M", "b"))
    table.order(orders.Launch("a", "H", "b"))
    assert not table.world.seekers
    table.order(orders.OverridePosition("b", Place.named("2025"), 0))
    assert [seeker.weapon for seeker in table.to(1).world.seekers.values()] == ["missile-32"]
    assert "lapses. The target is outside its FA arc" in table.log()


def test_a_missile_flies_for_three_turns():
    table = launched(standoff("2050", hex_map=Map(rows=60)), "N")
    table.begin().begin().begin().to(2)
    assert (table.times(SeekerLost), causes(table), len(table.events(events.Moved))) == (
        ["4.2"],
        ["runs out of fuel"],
        24,
    )


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (orders.SetErratic("a", True), "erratically"),
        (orders.OverrideDamage("a", lost(bridge=2)), "no control box"),
        (orders.OverridePosition("b", Place.named("2056"), 0), "over 35"),
        (orders.OverridePosition("b", Place.named("2030"), 0), "broken by the moon"),
    ],
)
def test_a_missile_is_lost_with_its_guidance(order, cause):
    table = standoff(hex_map=replace(map_with("moon", "2025"), rows=60))
    launched(table, a={"movement": 1, "erratic": 6}).order(order)
    assert cause in causes(table.to(2))[0]


def test_a_third_sides_missile_is_lost_when_its_side_or_its_target_concedes():
    for side, cause in (("Blue", "a is disengaged"), ("Gold", "no target left")):
        table = launched(Table(unit("a", "arsenal", "2020"), unit("b", "cruiser", "2010"), FAR))
        table.battle.apply(Concede(), side)
        assert cause in causes(table.to(2))[0]


@pytest.mark.parametrize(("face", "damage"), [(4, 12), (5, 6), (6, 6)])
def test_ecm_makes_a_missile_roll_on_impact(face, damage):
    table = launched(standoff(), b={"ecm": 6}, a={"eccm": 2})
    table.dice(face)
    assert table.to(6).shields_lost("b")[0] == damage


def test_a_shift_of_three_can_quarter_a_warhead_and_its_die_can_be_typed_in():
    table = launched(standoff(hex_map=Map(areas=(area("nebula", "2015"),)))).to(5)
    table.battle.apply(UseOwnDice(True))
    table.battle.apply(orders.Advance())
    assert "full damage on 3 or under" in table.battle.pending().purpose
    table.battle.apply(EnterDice((6,)))
    assert (table.shields_lost("b")[0], len(table.events(SeekerStruck))) == (3, 1)


def test_four_damage_kills_a_missile_and_six_a_heavy_one():
    # A phaser-1 at range 3 does 4 on a 3 and 3 on a 6.
    table = launched(standoff()).to(3)
    table.shoot("b", MISSILE, "P", dice=(3,))
    assert not table.world.seekers
    table = launched(standoff(), "H").to(3)
    table.shoot("b", MISSILE, "P", dice=(3,))
    assert table.world.seekers[MISSILE].damage == 4
    table.to(4).shoot("b", MISSILE, "Q", dice=(6,))
    assert not table.to(8).events(SeekerStruck)


def test_a_missile_is_a_small_target_and_has_4_more_ecm_against_heavy_weapons():
    table = launched(standoff("2009"), b={"tube_D": 2})
    table.shoot("b", MISSILE, "P", "D", dice=(6, 6))
    assert [sum(ecm.amount for ecm in shot.solution.ecm) for shot in table.events(events.Fired)] == [2, 6]
    with pytest.raises(IllegalOrder, match="must be an enemy"):
        table.to(2).shoot("a", MISSILE, "P")


def test_a_missile_chases_across_levels_and_strikes_only_at_its_targets():
    table = launched(standoff("2018@5", options=HIGH)).to(7)
    assert table.world.seekers
    assert (table.to(8).times(SeekerStruck), table.events(events.Moved)[-1].end.place.name) == (["1.8"], "2018@+5")


@pytest.mark.parametrize("kind", ["moon", "planet", "gas giant"])
@pytest.mark.parametrize("options", [(), HIGH])
def test_a_missile_finds_its_way_round_a_body(kind, options):
    for start, hiding in (("2022", "2008"), ("1618", "2413"), ("2120", "1910")):
        table = Table(
            unit("a", "arsenal", start), unit("b", "cruiser", "2028"), hex_map=map_with(kind, "2015"), options=options
        )
        launched(table)
        for name, place in (("b", hiding), ("a", hiding[:2] + "02")):
            table.order(orders.OverridePosition(name, Place.named(place), 0))
        assert (len(table.to(32).events(SeekerStruck)), causes(table)) == (1, [])


@pytest.mark.parametrize("place", ["2118", "2119", "2120", "1918", "1919", "1920", "2019", "2017"])
def test_a_missile_never_circles_a_target_that_is_beside_or_behind_it(place):
    table = launched(standoff()).to(3)
    table.order(orders.OverridePosition("b", Place.named(place), 0))
    assert len(table.to(12).events(SeekerStruck)) == 1


def test_asteroids_can_destroy_a_missile():
    table = launched(standoff(hex_map=Map(areas=(area("asteroids", "2018"),))))
    table.dice(2)
    assert not table.to(3).world.seekers


def test_a_fighters_missile_has_a_warhead_of_20():
    table = launched(Table(unit("a", "bomber", "2020"), unit("b", "cruiser", "2018", "D")))
    assert table.to(32).shields_lost("b")[0] == 20


def rocketeer(target, at="2019", **setup):
    return Table(unit("a", "bomber", "2020"), [unit("b", target, at, "D"), FAR], **setup).begin().to(1)


@pytest.mark.parametrize(("target", "scale"), [*product(("fighter", "boat"), ("large", "small", "mixed"))])
def test_a_rocket_destroys_any_small_craft_that_it_hits(target, scale):
    for face, status in ((1, Status.DESTROYED), (6, Status.ACTIVE)):
        (table := rocketeer(target, scale=scale)).shoot("a", "b", "R", dice=(face,))
        assert table["b"].status is status


def test_rockets_fire_forward_at_short_range_until_the_rack_is_empty():
    for at, reason in (("2021", "FA arc"), ("2015", "range 5")):
        with pytest.raises(IllegalOrder, match=reason):
            rocketeer("cruiser", at).shoot("a", "b", "R")
    table = rocketeer("cruiser")
    for _ in range(3):
        table.shoot("a", "b", "R", dice=(1,))
        table.begin().to(1)
    assert table.shields_lost("b")[0] == 18
    with pytest.raises(IllegalOrder, match="empty"):
        table.shoot("a", "b", "R")


def mined(chaser, rack="S", speed=4, friends=(), **setup):
    """The layer leaves the zone on impulse 4. The chaser enters it on its first move."""
    table = Table([unit("a", "arsenal", "2020"), *friends], [unit("b", chaser, "2022"), FAR], **setup)
    table.begin(a={"movement": 16}, b={"movement": speed * table["b"].design.movement_cost})
    table.to(1).order(orders.Launch("a", rack))
    return table


def test_a_mine_arms_when_its_layer_leaves_the_zone():
    table = mined("cruiser", speed=16)
    assert (table.to(3).at("b"), table.events(events.MineTried)) == ("2021", [])
    assert table.to(4).times(activity_events.MineArmed) == ["1.4"]
    assert table.to(6).times(events.MineExploded) == ["1.6"]


@pytest.mark.parametrize(("rack", "face", "damage"), [("S", 3, 10), ("L", 3, 35), ("S", 4, 0)])
def test_a_laid_mine_goes_off_once_on_a_die_under_the_speed(rack, face, damage):
    table = mined("cruiser", rack)
    table.dice(face)
    assert sum(volley.damage for volley in table.to(8).events(events.VolleyLanded)) == damage
    assert len(table.world.laid_mines) == (not damage)


def test_a_mine_destroys_small_craft_of_any_side_and_the_enemy_scores_for_a_friend():
    table = mined("fighter", friends=[unit("friend", "fighter", "2120")])
    table.dice(1)
    table.to(8)
    assert [table[name].status for name in ("b", "friend")] == [Status.DESTROYED] * 2
    assert [score(table.book, table.world, side).points for side in ("Blue", "Gold")] == [20, 20]


def blown_up(strength, *others, more=(), **setup):
    """Blue's phaser destroys the hulk in 2015."""
    hulks = [replace(HULK, id=f"hulk {n}", explosion=n) for n in (0, 9, 10)]
    gold = [unit("hulk", f"hulk {strength}", "2015"), *others, FAR]
    table = Table(unit("a", "cruiser", "2020"), gold, *more, designs=hulks, **setup).begin().to(1)
    table.shoot("a", "hulk", "P", dice=(1,))
    return table


@pytest.mark.parametrize(("strength", "damage"), [(0, [0, 0, 0]), (9, [9, 0, 0]), (10, [10, 10, 0])])
def test_an_explosion_fills_its_hex_up_to_9_and_the_neighbours_above_that(strength, damage):
    table = blown_up(strength, *(unit(at, "cruiser", at) for at in ("2015", "2014", "2013")))
    assert [sum(table.shields_lost(at)) for at in ("2015", "2014", "2013")] == damage
    assert table.shields_lost("2014")[3] == damage[1]


def test_a_large_explosion_reaches_one_level_up_and_down():
    table = blown_up(10, *(unit(at, "cruiser", at) for at in ("2014@-1", "2014@2")), options=HIGH)
    assert [sum(table.shields_lost(at)) for at in ("2014@-1", "2014@2")] == [10, 0]


def test_explosions_chain_and_all_count_for_the_enemy():
    table = blown_up(10, *(unit(at, "hulk 10", at) for at in ("2014", "2013")), unit("c", "cruiser", "2012"))
    assert [event.unit for event in table.events(events.Exploded)] == ["hulk", "2014", "2013"]
    assert (table.shields_lost("c")[3], score(table.book, table.world, "Blue").details[:3]) == (
        10,
        tuple(f"{name} destroyed, 100% of 40: 40" for name in ("hulk", "2014", "2013")),
    )


def test_an_explosion_that_takes_the_last_enemy_with_it_is_a_draw():
    armed = replace(HULK, id="armed", weapons=mounts(P="phaser-1 360"), boxes={System.REACTOR: 1})
    table = Table(unit("a", "armed", "2020"), unit("b", "hulk", "2019"), designs=(armed,)).begin(a={"fire_control": 1})
    table.to(1).shoot("a", "b", "P", dice=(1,))
    assert (table.battle.outcome.winner, table.battle.outcome.reason) == (None, "Nobody is left in the battle.")


def test_an_explosion_destroys_missiles_too():
    gunner = replace(CRUISER, id="gunner", weapons=mounts(P="phaser-1 360", M="missile-8 360"))
    table = Table(unit("a", "gunner", "2020"), [unit("hulk", "hulk", "2019"), FAR], designs=(gunner,)).begin().to(1)
    table.order(orders.Launch("a", "M", "far"))
    table.shoot("a", "hulk", "P", dice=(1,))
    assert (table.world.seekers, table.shields_lost("a")[0]) == ({}, 10)
