import json
from dataclasses import replace
from fractions import Fraction

import pytest

from desktop.battle.battle import Battle, setup_problems
from desktop.battle.table_orders import Concede, EnterDice, UseOwnDice
from desktop.exchange.journal import state_from_json, state_to_json
from desktop.rules.boarding import events, orders, preview
from desktop.rules.boarding.table_rules import TABLE_RULES
from desktop.rules.boarding.world import Attack, Habits
from desktop.scenario.deck_things import Cover, Door
from desktop.scenario.maps import Spot
from desktop.scenario.scenario import Goal, Side
from ship_sheets.personal.gear import Armour
from ship_sheets.personal.wounds import Injuries, Wound
from tests.desktop.rules.boarding.squads import PLAIN, WEAPONS, Fight, action, at, trooper, wall, zone
from tests.support import DESIGNS, TABLES

SKULL, CHEST, HAND = 1, 30, 75
GUN = "Fusion pistol"


def duel():
    return Fight(at("a", 10), at("z", 20))


@pytest.mark.parametrize(("height", "percent"), [("low", 15), ("high", 30)])
def test_cover_stance_and_moving_count_against_a_shot(height, percent):
    fight = Fight(at("a", 10), at("z", 16), cover=(Cover("c", Spot(15, 10), width=0.5, length=3, height=height),))
    assert fight.preview().chance == 58 - percent
    assert fight.change("z", stance="kneeling").move("a", (11, 10)).preview().chance == 58 - percent - 5 - 10


def test_the_odds_are_exact():
    fight = Fight(at("a", 10), at("z", 20, design=trooper("x", armour="Scout powered armour", damage_factor=10)))
    odds, hit = fight.preview(aim="chest").odds, Fraction(42 - 15, 100)
    # 3 or more on a d10; then with +2, critical from 16 and serious from 11, of which four in five are 10 points.
    assert (odds.hit, odds.penetration) == (hit, Fraction(8, 10))
    assert odds.wounds["critical"] == odds.wounds["serious"] == hit * Fraction(8, 10) * Fraction(5, 20)
    assert odds.out_of_action == hit * Fraction(8, 10) * (Fraction(5, 20) + Fraction(5, 20) * Fraction(4, 5))


def test_the_odds_allow_for_gaps_in_armour_and_for_each_shot():
    fight = Fight(at("a", 10, design=trooper("x", "Slug pistol")), at("z", 20, design=trooper("y", armour="Flak vest")))
    odds, through = fight.preview().odds, Fraction(48 * 2 + 52 * 9, 1000)
    assert (odds.penetration, odds.any_wound) == (through, 1 - (1 - Fraction(42, 100) * through) ** 2)


@pytest.mark.parametrize(
    ("shot", "reason"),
    [
        (Attack("a", "b", GUN), "b is no enemy"),
        (Attack("a", "far", GUN), "far is 61.0 m away"),
        (Attack("a", "z", "Bow"), "no weapon “Bow”"),
        (Attack("a", "z", "Unarmed"), "only for melee"),
        (Attack("a", "z", GUN, "tail"), "no hit location “tail”"),
        (Attack("a", "nobody", GUN), "no unit “nobody”"),
        (Attack("z", "a", GUN), "Blue has no unit"),
        (Attack("b", "z", GUN), "only one attack"),
    ],
)
def test_an_illegal_shot_is_refused(shot, reason):
    fight = Fight([at("a", 10), at("b", 10, 12)], [at("z", 20), at("far", 71)]).until(orders.FireDecision)
    fight.refuses(orders.Fire((Attack("b", "z", GUN), shot)), reason)


def test_covering_fire_is_only_at_those_who_moved_and_is_the_turns_one_shot():
    fight = Fight([at("a", 10), at("b", 10, 12)], at("z", 20)).move("a", (11, 10))
    fight.refuses(orders.Fire((Attack("z", "b", GUN),)), "b has not")
    assert fight.fire("z", "a", 100).preview("z", "a").refusal == "z has fired already this turn."


def test_those_in_melee_fire_only_at_a_charge_and_are_hard_to_pick_out():
    fight = Fight([at("a", 10), at("b", 10, 12)], at("z", 20)).move("a", (19, 10), gait="run")
    assert fight.battle.pending() == orders.FireDecision("Gold", ("z",), True)
    assert fight.order(orders.Fire()).battle.pending().units == ("b",)
    assert fight.preview("b").chance == 42 - 20


def test_nobody_is_asked_to_fire_with_nothing_in_sight():
    fight = Fight(at("a", 10), at("z", 20), walls=(wall(15, 0, 15, 20),)).order(orders.Advance())
    assert isinstance(fight.order(orders.Advance()).battle.pending(), orders.InitiativeDecision)


def test_a_mortal_wound_ends_the_fight_and_later_shots_lapse():
    fight = Fight([at("a", 10), at("b", 10, 12)], at("z", 20)).until(orders.FireDecision).dice(1, SKULL, 13, 1, 1)
    fight.order(orders.Fire(preview.volley(fight.book, fight.world, "ab")))
    assert (fight["z"].state, len(fight.events(events.Lapsed)), fight.battle.outcome.winner) == ("dead", 1, "Blue")


def test_a_dropped_weapon_takes_two_seconds_to_pick_up():
    fight = duel().fire("a", "z", 1, HAND, 6, 1)
    assert (fight["z"].disarmed, fight["z"].turn.spent, len(fight.events(events.Rearmed))) == (False, 20, 1)


@pytest.mark.parametrize(("d20", "shocked"), [(10, False), (11, True)])
def test_shock_passes_on_a_roll_within_constitution(d20, shocked):
    fight = duel().fire("a", "z", 1, CHEST, 12, 1, d20)
    assert (fight.world.time.turn, fight["z"].shocked) == (2, shocked)


def test_rounds_run_out():
    fight = (
        Fight(at("a", 10, design=trooper("x", "Thrown dagger")), at("z", 14)).fire("a", "z", 100).fire("a", "z", 100)
    )
    assert fight.preview().refusal == "a has no rounds left for Thrown dagger."


def test_typed_in_dice_of_every_kind():
    fight = Fight(at("a", 10), at("z", 20, design=trooper("x", armour="Scout powered armour")))
    fight.until(orders.FireDecision).order(UseOwnDice(True)).order(orders.Fire((Attack("a", "z", GUN),)))
    fight.refuses(EnterDice((101,)), "1 to 100")
    for sides, face in ((100, 42), (100, CHEST), (10, 3), (20, 1), (3, 2)):
        assert fight.battle.pending().sides == sides
        saved = state_from_json(fight.battle.setup, json.loads(json.dumps(state_to_json(fight.battle.state))))
        assert saved == fight.battle.state
        fight.order(EnterDice((face,)))
    assert fight["z"].injuries == Injuries((Wound("chest", "very light", 2),))


def test_habits_answer_for_a_side_and_are_its_secret():
    fight = duel().order(orders.SetHabits(Habits(fire="at will")), "Blue").dice(100).order(orders.Advance())
    assert len(fight.events(events.Attacked)) == 1 and fight.battle.pending().side == "Gold"
    assert fight.battle.view("Gold").world.habits["Blue"] == Habits()


@pytest.mark.parametrize("habits", [Habits(initiative="first"), Habits(fire="never"), Habits(melee="")])
def test_an_unknown_habit_is_refused(habits):
    duel().refuses(orders.SetHabits(habits), "The habit for")


def test_declared_blows_are_secret_until_they_are_struck():
    fight = Fight(at("a", 10), at("z", 11)).until(orders.MeleeDecision, "Gold")
    assert [len(fight.battle.view(side).world.blows) for side in ("Blue", "Gold")] == [1, 0]


def test_the_game_master_moves_wounds_revives_and_locks():
    fight = Fight(
        [at("a", 10), at("b", 5)], at("z", 20), walls=(wall(15, 0, 15, 20),), doors=(Door("d", Spot(15, 10), 90),)
    )
    fight.refuses(orders.OverridePosition("a", (15, 3)), "A wall is at")
    fight.refuses(orders.OverrideWounds("a", Injuries((Wound("tail", "light", 3),))), "no hit location “tail”")
    fight.order(orders.OverridePosition("a", (3, 3), stance="prone")).order(orders.OverrideDoor("d", "locked"))
    assert (fight["a"].at, fight["a"].stance, fight.world.locked_doors) == ((3, 3), "prone", ("d",))
    assert (
        fight.order(orders.OverrideWounds("a", Injuries((Wound("hips", "critical", 30),))))["a"].state
        == "out of action"
    )
    assert fight.order(orders.OverrideWounds("a", Injuries()))["a"].active
    assert fight.order(Concede(), "Blue").battle.outcome.winner == "Gold"


def test_a_zone_is_held_when_the_turn_ends():
    held = {"goals": (Goal("hold", zone="zone", turn=1),)}
    fight = Fight(at("a", 10), at("z", 99), blue_side=held, areas=(zone((14, 9), (16, 12)),)).move("a", (15, 10))
    assert fight.order(orders.Advance()).battle.outcome.winner == "Blue"


def test_with_three_sides_the_chooser_is_alone_in_its_role():
    setup = action(at("a", 10), [at("y", 40), at("z", 20)])
    blue, gold = setup.scenario.sides
    sides = blue, Side("Gold", gold.units[:1]), Side("Red", gold.units[1:])
    battle = Battle.start(replace(setup, scenario=replace(setup.scenario, sides=sides)), 1)
    chooser = battle.pending().side
    battle.apply(orders.ChooseRole(False))
    assert (battle.state.world.counter_movers, len(battle.state.world.movers)) == ((chooser,), 2)


@pytest.mark.parametrize(
    ("blue", "options", "cause"),
    [
        (at("a", 1, design=DESIGNS["d6-viper"]), (), "only characters can board"),
        (at("a", 1, injuries=Injuries((Wound("chest", "critical", 30),))), (), "leave it out of action"),
        (at("a", 1, injuries=Injuries((Wound("coils", "light", 3),))), (), "no hit location “coils”"),
        (at("a", 1, design=replace(PLAIN, id="x", weapons=(replace(PLAIN.weapons[0], name="Unarmed"),))), (), "a gun"),
        (at("a", 1), ("one-minute turns", "one-hour turns"), "A turn has one length"),
    ],
)
def test_a_scenario_that_cannot_be_played_says_why(blue, options, cause):
    assert any(cause in problem.text for problem in setup_problems(action(blue, at("z", 9), options)))


@pytest.mark.parametrize(
    ("design", "changes", "cause"),
    [
        (PLAIN, {"gun_expertise": 11}, "expertise is 0 to 10"),
        (PLAIN, {"damage_factor": 0}, "a Damage Factor"),
        (PLAIN, {"weapons": PLAIN.weapons * 2}, "a name of its own"),
        (WEAPONS[GUN], {"penetration": (1,) * 10 + (2,)}, "weaker armour"),
        (WEAPONS[GUN], {"ranges": (3, 3, 4, 5, 6)}, "longer than the last"),
        (WEAPONS["Cutlass"], {"shots": 2}, "no shots"),
        (Armour(), {"melee": "L"}, "A to K"),
    ],
)
def test_an_invalid_design_is_refused(design, changes, cause):
    with pytest.raises(ValueError, match=cause):
        replace(design, **changes)


@pytest.mark.parametrize(
    ("table", "row", "column", "text", "cause"),
    [
        ("locations-humanoid", 2, 0, "7-9", "leaves a gap"),
        ("locations-humanoid", 2, 1, "skull", "“skull” already"),
        ("wound-rolls", 1, 4, "2", "cannot need a lower roll"),
        ("wound-effects", 1, 1, "itch", "“itch” is not"),
        ("weapons", 1, 16, "11", "weaker armour"),
        ("weapons", 7, 3, "1/2", "five distances"),
    ],
)
def test_a_faulty_table_is_refused(table, row, column, text, cause):
    tables = TABLES["boarding"]
    grid = [list(cells) for cells in tables[table].grid]
    grid[row][column] = text
    (problem,) = TABLE_RULES.problems(tables | {table: tables[table].with_grid(grid)})
    assert cause in problem.text
