"""What each level of dogfight captain does in set positions."""

from dataclasses import replace
from itertools import pairwise, product
from random import Random

import pytest

from desktop.battle.battle import Battle
from desktop.captains.dogfight.course import screened
from desktop.captains.dogfight.gunner import shot_worth
from desktop.captains.dogfight.reasons import reason
from desktop.captains.levels import Captain
from desktop.dice.dice import Dice
from desktop.rules.dogfight import gunnery, orders, preview, terrain
from desktop.rules.dogfight.arcs import in_arc
from desktop.rules.dogfight.world import Dodge, Habits, Plan
from desktop.scenario.maps import Celestial, Spot
from desktop.scenario.scenario import Goal, Side
from desktop.space.plane import Pose
from tests.desktop.rules.dogfight.flying import (
    CAUTIOUS,
    DULL,
    LASER,
    PLAIN,
    STOP,
    D,
    Flight,
    craft,
    duel,
    free_map,
    patch,
    ship,
    skirmish,
)
from tests.support import DESIGNS, stock

LEVELS = "cadet", "captain", "admiral"
THINKERS = LEVELS[1:]
SHRIKE = "shrike-interceptor"
COURIER = craft("courier", weapons=())
DEADLY = craft("deadly", weapons=(replace(LASER, damage=D("6D"), fire_control=D("3D")),), crew=DULL.crew)
TURRET = replace(DEADLY, id="turret", weapons=(replace(DEADLY.weapons[0], arcs=("turret",)),), space=0)


def fight(blue, gold, goals=(), blue_side=None, **more):
    sides = Side("Blue", tuple(blue), goals or (Goal("points"),), **blue_side or {}), Side("Gold", tuple(gold))
    return Flight(skirmish(*sides, designs=[COURIER, DEADLY, TURRET, *more.pop("designs", ())], **more))


def order_of(game, level):
    return Captain(level).choose(game.battle.view(game.pending.side), game.pending)


def flown(game, level):
    """Where Blue's first move ends, after any shots that come before it."""
    while not isinstance(order := order_of(game, level), orders.Move):
        game.order(order)
    return preview.preview_move(game.book, game.world, order)


@pytest.mark.parametrize("level", LEVELS)
def test_fire_is_concentrated_on_the_enemy_whose_dodge_was_poor(level):
    game = fight([ship("blue", PLAIN, 50, 50)], [ship("near", DULL, 48, 44), ship("far", DULL, 53, 40)]).declare()
    game.put(game["far"].with_round(dodge=Dodge(4, False), reacted=True)).put(game["blue"].with_round(moved=True))
    assert order_of(game, level).shots[0].target == ("near" if level == "cadet" else "far")


@pytest.mark.parametrize("level", THINKERS)
def test_no_shot_is_wasted_on_an_enemy_with_no_guns_left(level):
    game = fight([ship("blue", PLAIN, 50, 50)], [ship("near", DULL, 48, 44), ship("far", DULL, 53, 40)]).declare()
    game.put(game["near"].with_condition(destroyed=("1",))).put(game["blue"].with_round(moved=True))
    assert order_of(game, level).shots[0].target == "far"


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize(("x", "heading", "arc"), [(40, 90, "left"), (60, 270, "right")])
def test_shields_are_angled_to_the_threat(level, x, heading, arc):
    game = fight([ship("blue", "packhorse-freighter", 50, 50)], [ship("gold", DEADLY, x, 50, heading)])
    assert order_of(game, level).plans["blue"].shields == {arc: 2}


@pytest.mark.parametrize("level", THINKERS)
def test_it_gets_on_the_tail_of_an_enemy_that_has_moved(level):
    game = fight([ship("blue", SHRIKE, 50, 50)], [ship("gold", DEADLY, 54, 40, 60)]).declare()
    game.put(game["gold"].with_round(moved=True))
    end, gold = flown(game, level).end, game["gold"].pose
    assert in_arc(gold, end, "back") and in_arc(end, gold, "front")


@pytest.mark.parametrize("level", THINKERS)
def test_it_hides_behind_a_planet(level):
    plan = free_map(bodies=(Celestial("p", "gas giant", Spot(55, 50), giant_radius=3),))
    game = fight([ship("blue", COURIER, 61, 58, 20)], [ship("gold", TURRET, 47, 50, speed=STOP)], plan=plan).declare()
    assert not terrain.blocker(game.book, game["blue"].pose, game["gold"].pose)
    assert terrain.blocker(game.book, flown(game, level).end, game["gold"].pose)


@pytest.mark.parametrize("level", THINKERS)
def test_it_takes_cover_in_a_nebula(level):
    plan = free_map(areas=(patch("nebula", 51, 40, 58, 49),))
    slow = craft("slow", weapons=(), space=4)
    game = fight([ship("blue", slow, 50, 50)], [ship("gold", TURRET, 55, 55, speed=STOP)], plan=plan, designs=[slow])
    assert terrain.cover(game.book, flown(game.declare(), level).end, game["gold"].pose) == 5


@pytest.mark.parametrize("level", THINKERS)
def test_it_climbs_out_of_reach_of_an_enemy_below(level):
    golds = [ship("gold", TURRET, 50, 48, speed=STOP, level=-20)]
    game = fight([ship("blue", COURIER, 50, 50)], golds, options=["altitude"]).declare()
    flight = flown(game, level)
    assert flight.move.path.climb > 0
    assert gunnery.shot_range(game.book, flight.end, game["gold"].pose) > 25


@pytest.mark.parametrize("level", THINKERS)
def test_it_keeps_its_speed_up_against_missiles(level):
    missile = replace(LASER, type="missile", damage=D("9D"), fire_control=D("6D"), arcs=("turret",))
    launcher = replace(TURRET, id="launcher", weapons=(missile,))

    def distance(enemy):
        golds = [ship("gold", enemy, 50, 44, speed=STOP)]
        plan, goals = free_map(areas=(patch("objective", 35, 35, 65, 65, "zone"),)), (Goal("hold", zone="zone"),)
        game = fight([ship("blue", COURIER, 50, 50, speed=CAUTIOUS)], golds, goals, plan=plan, designs=[launcher])
        return flown(game.declare(), level).move.path.distance

    # A move of 6 or more adds 20 to a missile's difficulty.
    assert distance(launcher) >= 6 > distance(TURRET)


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize(("y", "turbos"), [(14, True), (42, False)])
def test_turbos_are_kept_for_a_target_that_is_otherwise_out_of_range(level, y, turbos):
    """From cautious speed, one level more flies 7 and the lasers reach 25."""
    game = fight([ship("blue", "d6-viper", 50, 50, speed=CAUTIOUS)], [ship("gold", COURIER, 50, y, speed=STOP)])
    assert (flown(game.declare(blue=Plan(pilot=2)), level).move.speed > CAUTIOUS + 1) == turbos


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize("arc", ["left", "right"])
def test_it_turns_its_bare_arcs_away(level, arc):
    hauler = replace(DESIGNS["packhorse-freighter"], id="hauler", weapons=(), shields=D("4D"))
    game = fight([ship("blue", hauler, 50, 50)], [ship("gold", TURRET, 50, 42, speed=STOP)], designs=[hauler]).declare()
    game.put(game["blue"].with_round(plan=Plan(shields={arc: 4}), shields_up=True))
    assert in_arc(flown(game, level).end, game["gold"].pose, arc)


def test_an_admiral_closes_to_point_blank_on_a_full_dodge():
    game = fight([ship("blue", SHRIKE, 50, 50)], [ship("gold", DULL, 50, 43, speed=STOP)]).declare()
    game.put(game["gold"].with_round(dodge=Dodge(16, True), moved=True))
    assert gunnery.shot_range(game.book, flown(game, "admiral").end, game["gold"].pose) == 1


@pytest.mark.parametrize("level", LEVELS)
def test_it_makes_for_its_zone_past_an_easy_target(level):
    plan, goals = free_map(areas=(patch("objective", 80, 45, 90, 55, "zone"),)), (Goal("escort", zone="zone"),)
    game = fight([ship("blue", PLAIN, 50, 50, 90)], [ship("gold", COURIER, 48, 40)], goals, plan=plan)
    assert flown(game.until(lambda asked: game.world.action and asked.side == "Blue"), level).end.x >= 58


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("harm", [{"destroyed": ("1",)}, {"level": "severe"}, {}])
def test_it_withdraws_only_when_beaten(level, harm):
    golds = [ship(f"gold-{n}", DULL, 40 + n, 50, 270) for n in range(3)]
    game = fight([ship("blue", PLAIN, 3, 50, 0)], golds, blue_side={"exit_edges": ("left",)}).declare()
    game.put(game["blue"].with_condition(**harm))
    assert ("leaves the battle by the left edge" in flown(game, level).hazards) == bool(harm)


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize(("wits", "order", "dodges"), [("3D", "BG", False), ("3D", "GB", True), ("5D", "GB", False)])
def test_it_dodges_in_full_when_the_enemy_shoots_first_and_may_not_next_round(level, wits, order, dodges):
    rival = replace(DESIGNS[SHRIKE], id="rival", crew=(replace(DESIGNS[SHRIKE].crew[0], perception=D(wits)),))
    game = fight([ship("blue", SHRIKE, 50, 50)], [ship("gold", rival, 50, 28, 180)], designs=[rival])
    world = replace(game.world, order=("Blue", "Gold") if order == "BG" else ("Gold", "Blue"))
    view = replace(game.battle.view("Blue"), world=world)
    assert Captain(level).choose(view, orders.PlanDecision("Blue", ("blue",))).plans["blue"].full_dodge == dodges


def test_the_quick_test_of_sight_is_the_referees():
    game, random = Flight(stock("crack-the-bulwark")), Random(1)
    places = [Pose(random.uniform(30, 58), random.uniform(20, 48), random.randint(-8, 8)).rounded() for _ in range(200)]
    hidden = [bool(terrain.blocker(game.book, *pair)) for pair in pairwise(places)]
    assert [screened(game.book, *pair) for pair in pairwise(places)] == hidden
    assert 20 < sum(hidden) < 180


def test_an_admiral_sees_that_going_last_turns_a_shot_from_behind_aside():
    """Gold is on Blue's tail. Blue cannot turn and fire in time, so it gains most by hearing Gold's plan first."""
    game = duel(gold=DEADLY, at=(50, 58))
    game.battle = Battle.start(game.battle.setup, 1)
    assert (order_of(game, "captain"), order_of(game, "admiral")) == (orders.GoFirst(True), orders.GoFirst(False))


def test_an_admiral_fires_on_the_enemy_whose_shot_is_still_to_come():
    golds = [ship("spent", DEADLY, 48, 46, 180), ship("ready", DEADLY, 53, 42, 180)]
    game = fight([ship("blue", PLAIN, 50, 50)], golds).declare()
    game.put(game["spent"].with_round(acted=(0,), moved=True)).put(game["blue"].with_round(moved=True))
    assert [order_of(game, level).shots[0].target for level in THINKERS] == ["spent", "ready"]


@pytest.mark.parametrize("dodge", [None, Dodge(9, False), Dodge(9, True)])
@pytest.mark.parametrize("gun", ["1", "2"])
def test_the_tables_of_odds_are_the_referees(dodge, gun):
    game = fight([ship("blue", "mallet-bomber", 50, 50)], [ship("gold", "bulwark-corvette", 50, 43, speed=STOP)])
    blue, gold = game["blue"], replace(game["gold"], flown=3).with_round(dodge=dodge)
    weapon = blue.craft.guns[gun]

    def ratio(target):
        hit = gunnery.hit_chance(gunnery.solve(game.book, blue, weapon, 1, target))
        return shot_worth(game.book, blue, weapon, 1, target) / hit

    # What is left is the harm of a hit, which no dodge or lead changes.
    assert ratio(gold) == pytest.approx(ratio(game["gold"]))


@pytest.mark.parametrize("level", LEVELS)
def test_every_order_has_a_reason_and_owes_nothing_to_secrets_or_dice(level):
    blue, gold = Side("Blue", (ship("blue", SHRIKE, 50, 50),)), Side("Gold", (ship("gold", SHRIKE, 50, 30, 180),))
    game, kinds = Flight(skirmish(blue, gold, turn_limit=3), 2, Habits("ask", False, "ask", "ask")), set()
    while asked := game.pending:
        state, enemy = game.battle.state, "Gold" if asked.side == "Blue" else "Blue"
        habits = {**state.world.habits, enemy: Habits("last", True, "never", "never")}
        other = Battle(game.battle.setup, replace(state, world=replace(state.world, habits=habits), dice=Dice(99)))
        order = order_of(game, level)
        assert Captain(level, 5).choose(other.view(asked.side), asked) == order
        line = reason(game.battle.view(asked.side), asked, order)
        assert line.endswith(".") and any(each.isdigit() for each in line)
        kinds.add(type(order))
        game.order(order)
    assert kinds >= {orders.GoFirst, orders.Declare, orders.Move, orders.Fire, orders.SpendPoint}


def test_a_reason_gives_the_figures():
    game = duel(gold_speed=STOP).declare()
    shot = orders.Fire((orders.Shot("blue", "1", "gold"),))
    # 4D against 14, with one more die for a wild 6. A second 6 is a hit whatever follows.
    rolls = [(sum(rest), max(rest), wild, more) for *rest, wild, more in product(range(1, 7), repeat=5)]
    hits = sum(rest + (-top if wild == 1 else wild + more * (wild == 6)) >= 14 for rest, top, wild, more in rolls)
    line = reason(game.battle.view("Blue"), game.pending, shot)
    assert line == f"Fire Laser of blue at gold: {hits / len(rolls):.0%} to hit at range 10."
