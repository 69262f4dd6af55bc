"""Every figure of the article, in its order, and then those that are as published."""

from dataclasses import replace
from fractions import Fraction

import pytest

from desktop.battle.battle import Battle
from desktop.battle.table_orders import EnterDice
from desktop.rules.boarding import events, orders
from desktop.rules.boarding.odds import points_of
from desktop.rules.boarding.orders import Advance, Move
from desktop.rules.boarding.rulebook import Rulebook
from desktop.rules.boarding.world import Phase
from desktop.scenario.deck_things import Door, Vehicle
from desktop.scenario.maps import Spot
from ship_sheets.personal.gear import BANDS, CLASSES, Armour
from ship_sheets.personal.trooper import Traits
from tests.desktop.rules.boarding.squads import ARMOURS, WEAPONS, Fight, action, at, trooper, wall
from tests.support import TABLES

RULES = Rulebook(TABLES["boarding"])
CHEST = 30


@pytest.mark.parametrize(
    ("options", "seconds"),
    [((), 6), (("one-minute turns",), 60), (("six-minute turns",), 360), (("one-hour turns",), 3600)],
)
def test_a_turn_is_six_seconds_or_a_minute_or_six_or_an_hour(options, seconds):
    fight = Fight(at("a", 1), at("z", 99, 19), options)
    fight.refuses(Advance((Move("a", ((90, 10), (1, 10)) * 30, "crawl"),)), f"a has {seconds} s left")


def test_a_turn_has_nine_phases_of_which_one_is_melee():
    fight, asked = Fight(at("a", 10), at("z", 20)), []
    assert [phase.numeral for phase in Phase] == ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
    moves = {2: Advance((Move("a", ((12, 10),)),)), 5: Advance((Move("z", ((18, 10),)),))}
    while fight.world.time.turn == 1:
        decision, phase = fight.battle.pending(), fight.world.phase
        asked.append((phase, decision.side))
        fight.order(moves.get(phase, orders.Fire()))
    assert asked == [(2, "Blue"), (3, "Gold"), (4, "Blue"), (5, "Gold"), (6, "Blue"), (7, "Gold")]
    assert Fight(at("a", 10), at("z", 11)).until(orders.MeleeDecision).world.phase == 8


@pytest.mark.parametrize("mover", [True, False])
def test_the_higher_2d6_chooses_mover_or_counter_mover_and_a_tie_is_rolled_again(mover):
    battle = Battle.start(action(at("a", 10), at("z", 20)), 1, own_dice=True)
    for faces in ((3, 4), (6, 1), (2, 2), (2, 3)):
        assert (battle.pending().count, battle.pending().sides) == (2, 6)
        battle.apply(EnterDice(faces))
    assert battle.pending() == orders.InitiativeDecision("Gold")
    battle.apply(orders.ChooseRole(mover))
    assert battle.pending().side == ("Gold" if mover else "Blue")


def test_a_running_man_covers_30_metres():
    fight = Fight(at("a", 10), at("z", 90))
    assert fight.costs("a", (40, 10), gait="run") == {"run": 6}
    fight.refuses(Advance((Move("a", ((40.1, 10),), "run"),)), "takes 6.1 s")


@pytest.mark.parametrize(("heading", "costs"), [(179, {}), (180, {"turn": 1}), (270, {"turn": 1}), (0, {"turn": 1})])
def test_a_turn_of_90_to_180_degrees_loses_a_second(heading, costs):
    assert Fight(at("a", 10), at("z", 90)).costs("a", face=heading) == costs


def test_entering_or_leaving_a_vehicle_takes_three_seconds():
    fight = Fight(at("a", 10), at("z", 90), vehicles=(Vehicle("mule", Spot(12.5, 10), 90),))
    assert fight.costs("a", enter="mule") == {"enter a vehicle": 3}
    fight.move("a", enter="mule", done=False).refuses(Advance((Move("a", leave=True),)), "step clear")
    fight.order(Advance()).until(orders.MoveDecision)
    assert fight.costs("a", (14.5, 10), leave=True) == {"leave a vehicle": 3, "walk": 1}


@pytest.mark.parametrize(("metres", "fires"), [(20, True), (20.5, False)])
def test_one_who_means_to_fire_must_keep_two_seconds_from_moving(metres, fires):
    fight = Fight(at("a", 10), at("z", 50)).move("a", (10 + metres, 10), gait="run").order(orders.Fire())
    assert (fight.battle.pending() == orders.FireDecision("Blue", ("a",), False)) == fires


def test_firing_does_not_depend_on_time_for_one_who_stays_put():
    hatch = {"walls": (wall(11, 0, 11, 20),), "doors": (Door("d", Spot(11, 10), 90, state="locked"),)}
    fight = Fight(at("a", 10), at("z", 20), **hatch).move("a", stance="prone", doors=("d",))
    assert fight["a"].turn.spent == 50 and fight.battle.pending() == orders.FireDecision("Blue", ("a",), False)
    assert fight.fire("a", "z", 100)["a"].turn.fired


def test_one_who_has_fired_has_four_seconds_to_move():
    fight = Fight(at("a", 10), at("z", 50)).move("a", (11, 10)).fire("z", "a", 100).until(orders.MoveDecision, "Gold")
    fight.refuses(Advance((Move("z", ((29, 10),), "run"),)), "z has 4 s left")


def chance(**firer):
    return Fight(at("a", 10, design=trooper("firer", "Fusion pistol", **firer)), at("z", 20)).preview().chance


def test_each_level_adds_two_percent_so_a_marksman_has_18_over_a_beginner():
    assert chance(gun_expertise=2) - chance(gun_expertise=1) == 2
    assert chance(gun_expertise=10) - chance(gun_expertise=1) == 18


def test_physical_traits_add_nothing_to_fire():
    assert chance(traits=Traits(30, 30, 30, 30, 30)) == chance(traits=Traits(1, 1, 1, 1, 1))


def test_fire_goes_by_stance_and_five_bands_and_prone_at_medium_is_60():
    assert BANDS == ("point-blank", "short", "medium", "long", "extreme")
    ranges = (3, 8, 8.01, 16, 30, 60)
    prone = [Fight(at("a", 10), at("z", 10 + n)).change("a", stance="prone").preview().chance for n in ranges]
    assert prone == [80, 72, 60, 60, 40, 20]
    assert chance() == 42


def test_a_fast_target_is_25_harder_to_hit():
    fight = Fight(at("a", 10), at("z", 32)).move("a", (20, 10), gait="run")
    assert fight.preview("z", "a").chance == 42 - 25


def test_melee_goes_by_d20_and_modifiers_from_the_highest_down():
    # Capabilities are 18 and 33.
    for rolls, first in (((17, 1), "a"), ((15, 1), "z")):
        fight = Fight(at("a", 10), at("z", 11, design=trooper("bear", species="ursoid")))
        fight.until(orders.MeleeDecision, "Gold").dice(*rolls, 100, 100).order(orders.Strike())
        assert [event.roll.sides for event in fight.events(events.MeleeRolled)] == [20, 20]
        assert fight.events(events.Attacked)[0].attack.unit == first


@pytest.mark.parametrize(
    ("species", "armsman", "capability"),
    [("human", True, 33), ("human", False, 24), ("Ursoid", True, 60), ("ursoid", False, 45), ("newt", True, 30)],
)
def test_hand_to_hand_capability(species, armsman, capability):
    # 4 + 2/5 of 60 + 2 is 30, and then 110%, 80%, 200% and 150%.
    who = trooper("x", species=species, armsman=armsman, melee_expertise=4, traits=Traits(10, 11, 12, 13, 14))
    assert RULES.capability(who) == capability


@pytest.mark.parametrize(("own", "theirs", "percent"), [(0, 0, 35), (3, 3, 35), (3, 0, 50), (0, 3, 20)])
def test_every_melee_weapon_hits_at_35_percent_raised_and_lowered_by_expertise(own, theirs, percent):
    attacker = trooper("one", "Cutlass", "Vibro-axe", melee_expertise=own, species="ursoid")
    fight = Fight(at("a", 10, design=attacker), at("z", 11, design=trooper("other", melee_expertise=theirs)))
    assert {fight.preview(weapon=name).chance for name in ("Cutlass", "Vibro-axe", "Unarmed")} == {percent}


def test_humanoids_have_sixteen_locations_struck_at_random_unless_aimed_at():
    assert len({RULES.anatomy.struck("humanoid", face).name for face in range(1, 101)}) == 16
    fight = Fight(at("a", 10), at("z", 20))
    assert all(fight.preview(aim=name).chance < 42 for name in RULES.anatomy.aims("humanoid"))
    assert fight.fire("a", "z", 1, 99, 1, 1).events(events.Struck)[0].location == "right foot"
    aimed = Fight(at("a", 10), at("z", 20)).fire("a", "z", 1, 1, 1, aim="neck").events(events.Struck)[0]
    assert (aimed.location, aimed.location_roll) == ("neck", None)


def test_locations_differ_in_their_wounds():
    places = RULES.anatomy.locations["humanoid"]
    levels = [RULES.anatomy.level("humanoid", places[name], 15) for name in ("skull", "chest", "left hand")]
    assert levels == ["critical", "serious", "moderate"]


def test_other_bodies_have_their_own_locations_and_silicates_none():
    assert "thorax" in RULES.anatomy.aims("many-legged") and "coils" in RULES.anatomy.aims("serpentine")
    fight = Fight(at("a", 10), at("z", 20, design=trooper("rock", species="silicate", body="solid")))
    assert "no hit location" in fight.preview(aim="body").refusal
    struck = fight.fire("a", "z", 1, 1, 1).events(events.Struck)[0]
    assert (struck.location, struck.location_roll) == ("body", None)


def test_armour_has_eleven_classes_and_three_of_them_each():
    assert "".join(CLASSES) == "ABCDEFGHIJK"
    assert all(weapon.needs("A") > weapon.needs("K") for weapon in WEAPONS.values())
    assert (ARMOURS["Chain mail"].code, ARMOURS["Scout powered armour"].code) == ("H/H/I", "C/B/C")
    assert [Armour("x", "A", "B", "C").against(kind) for kind in ("melee", "missile", "energy")] == ["A", "B", "C"]


@pytest.mark.parametrize(("d10", "wounds"), [(6, 0), (7, 1)])
def test_a_thrown_dagger_needs_7_against_class_j_and_only_then_wounds(d10, wounds):
    fight = Fight(
        at("a", 10, design=trooper("x", "Thrown dagger")), at("z", 13, design=trooper("y", armour="Ship suit"))
    )
    struck = fight.fire("a", "z", 1, CHEST, d10).events(events.Struck)[0]
    assert (struck.armour_class, struck.roll.sides, len(fight["z"].injuries.wounds)) == ("J", 10, wounds)


def test_a_fusion_pistol_needs_5_to_1_against_a_to_e_and_always_penetrates_the_rest():
    assert WEAPONS["Fusion pistol"].penetration == (5, 4, 3, 2, 1, 1, 1, 1, 1, 1, 1)


def test_humanoids_have_five_levels_of_wound_and_others_three():
    def levels(body):
        places = RULES.anatomy.locations[body].values()
        return {RULES.anatomy.level(body, place, total) for place in places for total in range(-5, 30)}

    assert levels("humanoid") == {"very light", "light", "moderate", "serious", "critical"}
    assert levels("many-legged") == levels("serpentine") == levels("solid") == {"light", "serious", "critical"}


def test_a_wound_is_a_d20_plus_the_weapons_factor():
    factors = {"Brass knuckles": -3, "Fusion machine gun": 5, "Blaster rifle": 2, "Fusion pistol": 2}
    assert {name: WEAPONS[name].wound_factor for name in factors} == factors
    for d20, level in ((7, "moderate"), (8, "serious")):
        fight = Fight(at("a", 10, design=trooper("x", "Fusion machine gun")), at("z", 20))
        wounded = fight.fire("a", "z", 1, CHEST, d20, 1, 100, 100).events(events.Wounded)[0]
        assert (wounded.roll.sides, wounded.wound.level) == (20, level)


def test_very_light_is_1_to_3_points_serious_9_to_13_and_critical_2d6_and_13():
    points = {level: points_of(dice) for level, dice in RULES.anatomy.points.items()}
    assert (list(points["very light"]), list(points["serious"])) == ([1, 2, 3], [9, 10, 11, 12, 13])
    assert (min(points["critical"]), max(points["critical"]), points["critical"][20]) == (15, 25, Fraction(1, 6))


def test_the_other_reading_of_a_serious_wound_is_8_to_13():
    table = TABLES["boarding"]["wound-points"]
    rows = tuple(("serious", "1", "6", "7") if row[0] == "serious" else row for row in table.rows)
    edited = Rulebook(TABLES["boarding"] | {table.id: replace(table, rows=rows)})
    assert "1d6+7" in table.note and list(points_of(edited.anatomy.points["serious"])) == [8, 9, 10, 11, 12, 13]


def test_only_tables_that_are_wholly_the_articles_are_not_marked_house():
    sourced = {name: table.origin for name, table in TABLES["boarding"].items() if table.origin != "house"}
    assert sourced == dict.fromkeys(("basics", "functions", "species"), "article")
    assert [row[0] for row in TABLES["boarding"]["species"].rows] == ["human", "ursoid"]


def test_points_come_off_the_damage_factor_and_a_wound_has_effects():
    fight = Fight(at("a", 10), at("z", 20)).fire("a", "z", 1, CHEST, 12, 3, 20)
    assert (fight["z"].left, fight["z"].slowed, fight["z"].shocked) == (30 - 11, True, True)
    assert "z takes a serious wound to the chest" in fight.log()
    assert fight.preview("z", "a").refusal == "z is in shock."
