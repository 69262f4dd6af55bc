"""Seeded random legal orders through every registered rule set."""

import json
from dataclasses import replace
from itertools import cycle, product
from random import Random

import pytest

from desktop.battle.battle import Battle
from desktop.battle.records import IllegalOrder
from desktop.battle.rule_set import RULE_SETS
from desktop.battle.table_orders import EnterDice, RollDecision
from desktop.captains.buying import buy_for
from desktop.captains.levels import Captain
from desktop.exchange.journal import Entry, Journal, state_from_json, state_to_json
from desktop.rules.boarding import orders as boarding
from desktop.rules.chase.orders import SetReactions
from desktop.rules.chase.world import Reactions
from desktop.rules.dogfight.orders import SetHabits
from desktop.rules.dogfight.world import Habits
from desktop.rules.impulse.orders import PickOwnDamage
from desktop.rules.power.orders import SetRoutine
from desktop.rules.power.world import Routine
from desktop.scenario.maps import Celestial, Map, Mine
from desktop.scenario.scenario import Goal, Side
from desktop.space.grid import Grid
from tests.desktop.rules.chase.chasing import rout
from tests.desktop.rules.dogfight.flying import furball
from tests.desktop.rules.impulse.painting import area, melee, zone
from tests.support import HARROW, MERIDIAN, SCENARIOS, SKIRMISHES, spot, stock, unit

MOST_ORDERS = 300
# With the computer's dice and with the table's. The other stock battles take turns at those.
BOTH_WAYS = ("gauntlet", "furball", "rout", "even-match", "boarding-party")
PLAYED_OUT = (*SKIRMISHES, *BOTH_WAYS)
# Every order saves and loads the whole world, so the larger stock battles are only begun.
ORDERS_TIMES_UNITS = 400
# Standing orders that bring out a rule set's other kinds of decision.
HANDS_ON = {
    "boarding": [boarding.SetHabits(boarding.Habits(melee="at will"))],
    "impulse": [PickOwnDamage(True)],
    "dogfight": [SetHabits(Habits("ask", False, "ask", "ask"))],
    "chase": [SetReactions(Reactions("ask", "always"))],
    "power": [SetRoutine(Routine(ask_sensors=False, ask_repairs=False))],
}


def gauntlet():
    """Three sides with every kind of goal, on a pointy map with every kind of terrain."""
    areas = area("asteroids", "1208-1520", low=-2, high=2), area("nebula", "1610-2118"), zone("2412-2716")
    mines = Mine("small", spot("1712")), Mine("large", spot("2215@1"), "large"), Mine("near", spot("1123"))
    moon = Celestial("moon", "moon", spot("2008"))
    hex_map = Map(
        columns=32, rows=26, grid=Grid("pointy", "even", "letter and row"), areas=areas, mines=mines, bodies=(moon,)
    )
    convoy = unit("convoy", MERIDIAN, "1014", "B", 14, waypoints=(spot("1414"), spot("1712"), spot("2514")))
    blue = Side("Blue", (convoy,), (Goal("escort", zone="zone"), Goal("survive", turn=5)))
    gold_goals = Goal("destroy", units=("convoy",)), Goal("hold", zone="zone", turn=5)
    gold = Side("Gold", (unit("gold", HARROW, "2616", "E"),), gold_goals, needs="any")
    runners = unit("runner", "viper", "1121@1", "C"), unit("late", "raider", "1815", arrives=2)
    red = Side("Red", runners, (Goal("escape", 1, turn=4), Goal("points", 200)), exit_edges=("right",))
    return melee(blue, gold, red, hex_map=hex_map, options=("altitude",))


def through_text(value):
    return json.loads(json.dumps(value))


def random_order(battle, decision, random):
    if isinstance(decision, RollDecision):
        return EnterDice(tuple(random.randint(1, decision.sides) for _ in range(decision.count)))
    view = battle.view(decision.side)
    # Pure chance seldom brings ships together, so a captain takes a share of the orders.
    if random.random() < 0.6:
        return Captain("captain", random.getrandbits(30)).choose(view, decision)
    return battle.rules.sample(view, decision, random)


def check_secrecy(battle, decision, one, other):
    """Two different private orders look the same to every other side, until something is revealed."""
    outcomes = [Battle(battle.setup, (ruling := battle.rule_on(order)).state, ruling.events) for order in (one, other)]
    for onlooker in {None, *(side.name for side in battle.setup.scenario.sides)} - {decision.side}:
        asked = [after.pending() for after in outcomes]
        if any(after.log(onlooker) or isinstance(a, RollDecision) for after, a in zip(outcomes, asked, strict=True)):
            continue
        if len({(after.state.steps, after.time) == (battle.state.steps, battle.time) for after in outcomes}) > 1:
            # One is a standing order, and the answer is still to come.
            continue
        assert outcomes[0].view(onlooker) == outcomes[1].view(onlooker)
        assert asked[0].side == asked[1].side
        if asked[0].side == onlooker:
            assert asked[0] == asked[1]
            assert len({repr(Captain().choose(after.view(onlooker), asked[0])) for after in outcomes}) == 1


def test_every_rule_set_has_a_stock_scenario():
    assert {scenario.rules for scenario in SCENARIOS.values()} == set(RULE_SETS)


@pytest.mark.parametrize(
    ("scenario", "at_the_table"),
    [*product(BOTH_WAYS, (False, True)), *zip((s for s in SCENARIOS if s not in BOTH_WAYS), cycle((True, False)))],
    ids=lambda value: {False: "computers", True: "own dice and standing orders"}.get(value),
)
def test_random_play(scenario, at_the_table):
    setup = (
        stock(scenario)
        if scenario in SCENARIOS
        else {"gauntlet": gauntlet, "furball": furball, "rout": rout}[scenario]()
    )
    random = Random(f"{scenario} {at_the_table}")
    setup = replace(setup, scenario=replace(setup.scenario, turn_limit=6))
    setup = buy_for(setup, (side.name for side in setup.scenario.sides), seed=5)
    battle = Battle.start(setup, seed=5, own_dice=at_the_table)
    if at_the_table:
        for side in setup.scenario.sides:
            for order in (battle.rules.seating_order(), *HANDS_ON[setup.scenario.rules]):
                battle.apply(order, side.name)
    units = len(battle.state.world.ships)
    journal, refused = Journal(setup, [Entry.opening(battle)]), []

    for _ in range(MOST_ORDERS if scenario in PLAYED_OUT else max(20, ORDERS_TIMES_UNITS // units)):
        if (decision := battle.pending()) is None:
            assert battle.outcome is not None
            break
        before, order = battle.state, random_order(battle, decision, random)
        if decision.private:
            check_secrecy(battle, decision, order, random_order(battle, decision, random))

        # An order from earlier is usually illegal now, and must then be refused cleanly.
        if stale := random.choice(journal.entries).order:
            try:
                battle.rule_on(stale)
            except IllegalOrder as refusal:
                refused.append(str(refusal))
        assert battle.state is before

        loaded = Battle(setup, state_from_json(setup, through_text(state_to_json(before))))
        ruling = battle.rule_on(order)
        assert loaded.pending() == decision
        assert loaded.rule_on(order) == ruling
        battle.accept(ruling)
        entry = Entry.of(before, decision.side, order, ruling)
        journal.entries.append(Entry.from_json(through_text(entry.to_json()), "entry"))
        assert journal.entries[-1].events == ruling.events
        assert journal.entries[-1].order == order
        assert list(battle.rules.broken_invariants(setup, battle.state.world)) == []
        assert battle.time >= before.world.time
        assert all(battle.describe(event).text for event in ruling.events)
        if len(journal.entries) % 10 == 0:
            assert journal.battle_after().state == battle.state

    assert journal.battle_after().state == battle.state
    assert refused and all(refused)
