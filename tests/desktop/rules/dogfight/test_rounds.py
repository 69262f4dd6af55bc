"""Initiative, endings, goals, standing orders and overrides."""

from dataclasses import replace

import pytest

from desktop.battle.battle import Battle, setup_problems
from desktop.battle.records import HUMAN, IllegalOrder
from desktop.battle.table_orders import Concede, EnterDice, OverrideDice, RollDecision
from desktop.errors import Refusal
from desktop.exchange.battle_file import read_battle, write_battle
from desktop.play.game import Game
from desktop.rules.common.fates import Status
from desktop.rules.dogfight import events, orders
from desktop.rules.dogfight.rulebook import Rulebook
from desktop.rules.dogfight.world import Habits, Path, Plan
from desktop.scenario.maps import Celestial, Spot
from desktop.scenario.scenario import Goal, Side
from desktop.space.plane import Pose
from ship_sheets.condition import Condition
from tests.desktop.rules.dogfight.flying import (
    CRUISING,
    DULL,
    HIGH,
    LASER,
    PLAIN,
    STOP,
    Flight,
    craft,
    duel,
    free_map,
    furball,
    patch,
    ship,
    skirmish,
)
from tests.support import stock

ZONE = free_map(areas=(patch("objective", 40, 0, 60, 30, "zone"),))


def mission(*goals, gold_at=(20, 50), turn_limit=8, plan=ZONE, **side):
    """Blue flies up the map at 8 a round, and is in the zone from round 3. Gold sits still."""
    blue = Side("Blue", (ship("blue", PLAIN, 50, 50),), goals or (Goal("points"),), **side)
    gold = Side("Gold", (ship("gold", DULL, *gold_at, speed=STOP),), (Goal("points", 999),))
    return Flight(skirmish(blue, gold, plan=plan, turn_limit=turn_limit))


def ending(fight):
    fight.until(lambda _: False)
    return fight.battle.outcome.winner, fight.world.time.turn


def test_the_best_perception_chooses_and_a_tie_is_rolled():
    fight = duel().habits("Blue", initiative="last")
    assert fight.world.order == ("Blue", "Gold") and not fight.events(events.PerceptionRolled)
    assert fight.next_round().world.order == ("Gold", "Blue")
    for fight in (duel(gold=PLAIN), duel(options=["rolled initiative"])):
        for _ in range(3):
            blue, gold = (event.roll.total for event in fight.events(events.PerceptionRolled)[-2:])
            assert blue == gold or fight.world.order[0] == ("Blue" if blue > gold else "Gold")
            fight.next_round()


def test_plans_can_repeat_unasked():
    fight = duel().habits("Blue", repeat_plans=True).declare(blue=Plan(pilot=3)).next_round()
    assert (fight.pending.side, fight["blue"].round.plan) == ("Gold", Plan(pilot=3))


def test_habits_are_the_only_secret():
    fight = duel().habits("Blue", character_points="ask")
    assert fight.battle.view("Blue").world.habits["Blue"].character_points == "ask"
    assert fight.battle.view("Gold").world.habits["Blue"] == fight.battle.view(None).world.habits["Blue"] == Habits()


@pytest.mark.parametrize(
    ("goal", "more", "expected"),
    [
        (Goal("escort", zone="zone"), {}, ("Blue", 3)),
        (Goal("escort", zone="zone", turn=2), {"turn_limit": 4}, (None, 4)),
        (Goal("hold", zone="zone", turn=4), {}, ("Blue", 4)),
        (Goal("hold", zone="zone", turn=4), {"gold_at": (42, 20), "turn_limit": 4}, (None, 4)),
        (Goal("survive", turn=2), {}, ("Blue", 2)),
        (Goal("escape"), {}, ("Blue", 7)),
        (Goal("escape", zone="zone"), {"exit_edges": ("top",)}, ("Blue", 7)),
        (Goal("escape"), {"exit_edges": ("left",)}, (None, 8)),
        (Goal("destroy"), {"turn_limit": 3}, (None, 3)),
    ],
)
def test_goals(goal, more, expected):
    assert ending(mission(goal, **{"gold_at": (20, 20)} | more)) == expected


def test_destroying_and_points():
    fight = mission(Goal("destroy")).order(orders.OverrideDamage("gold", Condition("destroyed")))
    assert (fight.battle.outcome.winner, [each.points for each in fight.battle.outcome.scores]) == ("Blue", [20, 0])
    for level, points in (("light", 2), ("heavy", 10)):
        fight = mission(turn_limit=1).order(orders.OverrideDamage("gold", Condition(level)))
        assert (ending(fight), fight.battle.outcome.scores[0].points) == (("Blue", 1), points)


def test_a_closed_edge_holds_a_ship():
    fight = mission(may_disengage=False, gold_at=(20, 20))
    ending(fight)
    assert (fight["blue"].status, fight["blue"].pose) == (Status.ACTIVE, (50, 0, 0, 0))


def test_escape_by_two_rounds_beyond_twice_the_enemys_range():
    # The range is 48 after round 5, 56 after round 6 and 64 after round 7.
    far = mission(Goal("escape"), gold_at=(50, 58), plan=free_map(floating=True), turn_limit=9)
    assert ending(far) == ("Blue", 7)
    held = mission(gold_at=(50, 58), plan=free_map(floating=True), turn_limit=9, may_disengage=False)
    ending(held)
    assert (held["blue"].status, held["gold"].status) == (Status.ACTIVE, Status.DISENGAGED)


def test_reinforcements_allies_and_conceding():
    blue = Side("Blue", (ship("blue", PLAIN, 50, 50, speed=STOP),), alliance="League")
    green = Side("Green", (ship("green", DULL, 50, 45, speed=STOP),), alliance="League")
    gold = Side("Gold", (ship("gold", DULL, 50, 40, speed=STOP, arrives=2),))
    fight = Flight(skirmish(blue, green, gold)).declare()
    for target, cause in (("green", "no enemy"), ("gold", "yet to arrive")):
        with pytest.raises(IllegalOrder, match=cause):
            fight.fire(target=target)
    assert fight.next_round()["gold"].active and len(fight.world.order) == 3
    assert fight.order(Concede(), side="Blue").pending.side != "Blue"
    assert fight.order(Concede(), side="Gold").battle.outcome.winner == "League"


def test_the_game_master_moves_and_damages_ships():
    fight = duel(plan=free_map(bodies=(Celestial("m", "moon", Spot(5, 5)),)), speed=HIGH)
    fight.order(orders.OverridePosition("gold", Pose(10.004, 20, 0, -90), STOP))
    assert (fight["gold"].pose, fight["gold"].speed) == ((10, 20, 0, 270), STOP)
    fight.put(replace(fight["blue"], freeze=2)).order(orders.OverrideDamage("blue", Condition("heavy", 2), steady=True))
    assert (fight["blue"].speed, fight["blue"].freeze) == (CRUISING, 0)
    assert "level from undamaged to heavy, lost moves from 0 to 2, its controls are restored" in fight.log()
    for order, cause in (
        (orders.OverridePosition("gold", Pose(-1, 5)), "off the map"),
        (orders.OverridePosition("gold", Pose(5, 5.5)), "inside the moon"),
        (orders.OverridePosition("gold", Pose(9, 9, 1)), "no altitude"),
        (orders.OverridePosition("gold", Pose(float("nan"), 9)), "cannot be put there"),
        (orders.OverridePosition("blue", Pose(9, 9), HIGH), "no faster than cruising"),
        (orders.OverrideDamage("gold", Condition(disabled=("7",))), "no gun"),
        (orders.OverrideDamage("gold", Condition()), "already has"),
    ):
        with pytest.raises(IllegalOrder, match=cause):
            fight.order(order)


@pytest.mark.parametrize("own_dice", [False, True])
def test_a_roll_is_overridden_in_a_stored_game(library, tmp_path, own_dice):
    game = Game.start(library.battles, library.setup("three-on-one"), {"Colonial": HUMAN, "Cylon": HUMAN}, 1, own_dice)
    for order in (orders.GoFirst(True), orders.Declare({"viper": Plan()}), orders.Declare()):
        game.apply(order)
    dice = [] if own_dice else [OverrideDice((2, 2, 2, 2, 2, 2, 6, 3))]
    typed = [EnterDice((2, 2, 2, 2, 2, 2, 6)), EnterDice((3,))] if own_dice else []
    for order in (*dice, orders.Move("viper", HIGH, Path(14, 90, 4)), *typed):
        game.apply(order)
    roll, _ = next(game.rolls())
    assert roll.total == 25
    game.override_roll(roll, (1, 1, 1, 1, 1, 1, 2))
    assert next(game.rolls())[0].total == 12
    assert not isinstance(game.battle.pending(), RollDecision)
    assert game.battle.state.world.ships["viper"].round.slip == 3
    write_battle(path := tmp_path / "battle.json", game.saved)
    assert read_battle(path).journal.battle_after().state == game.battle.state


def test_safe_orders_are_legal_and_steer_clear():
    battle = Battle.start(skirmish(*furball().scenario.sides, plan=furball().scenario.map, options=["altitude"]), 2)
    while (decision := battle.pending()) and battle.time.turn < 4:
        battle.apply(battle.rules.safe_order(battle.view(decision.side), decision))
    assert [ship.status for ship in battle.state.world.ships.values()] == [Status.ACTIVE] * 6


def test_a_scenario_is_checked():
    old = craft("old", space=None, weapons=(replace(LASER, range=None),))
    units = ship("a", old, 5, 5, speed=9), ship("b", "viper", 20, 20, level=1)
    plan = free_map(bodies=(Celestial("m", "moon", Spot(5, 5)),))
    setup = skirmish(Side("Blue", units), Side("Gold", (ship("c", PLAIN, 99, 99),)), designs=[old], plan=plan)
    text = " ".join(problem.text for problem in setup_problems(setup))
    for cause in ("no Space", "has no range", "not 9", "inside the moon", "no dice codes", "no altitude", "twice"):
        assert cause in text
    with pytest.raises(Refusal, match="cannot be played"):
        Battle.start(setup, 1)


@pytest.mark.parametrize("table_id", stock("three-on-one").tables)
def test_a_spoilt_table_is_refused_by_name(table_id):
    setup = stock("three-on-one")
    table = setup.tables[table_id]
    spoilt = replace(table, rows=tuple(("what",) * len(row) for row in table.rows))
    with pytest.raises(Refusal, match=table_id):
        Rulebook(replace(setup, tables={**setup.tables, table_id: spoilt}))
