from dataclasses import replace

import pytest

from desktop.battle.battle import Battle
from desktop.battle.table_orders import FellBack
from desktop.captains.levels import Captain
from desktop.captains.orders import fight
from desktop.rules.dogfight import events
from desktop.scenario.maps import Celestial, Mine, Spot
from desktop.scenario.scenario import Goal, Side
from tests.desktop.rules.dogfight.flying import DULL, PLAIN, STOP, craft, free_map, furball, patch, ship, skirmish

SHRIKE = "shrike-interceptor"
HULK = craft("hulk", weapons=(), space=0, crew=DULL.crew)
POST = replace(HULK, id="post", hull=HULK.hull.plus(20))


def played(setup, seed=1, *levels):
    battle, sides = Battle.start(setup, seed), [side.name for side in setup.scenario.sides]
    players = dict(zip(sides, levels or ["captain"] * len(sides), strict=True))
    for _ in fight(battle, {side: Captain.for_battle(level, seed) for side, level in players.items()}):
        assert not list(battle.rules.broken_invariants(setup, battle.state.world))
    assert not any(isinstance(event, FellBack) for event in battle.events)
    return battle


def test_it_beats_random_from_either_side():
    blue, gold = Side("Blue", (ship("blue", SHRIKE, 30, 50, 90),)), Side("Gold", (ship("gold", SHRIKE, 70, 50, 270),))
    setup = skirmish(blue, gold, turn_limit=15)
    wins = sum(played(setup, seed, "captain", "random").outcome.winner == "Blue" for seed in range(5))
    wins += sum(played(setup, seed, "random", "captain").outcome.winner == "Gold" for seed in range(5, 10))
    assert wins >= 8


def test_it_turns_climbs_closes_and_fires():
    blue = Side("Blue", (ship("blue", SHRIKE, 20, 80, 225),), (Goal("destroy"),))
    gold = Side("Gold", (ship("gold", HULK, 55, 55, speed=STOP, level=12),), may_disengage=False)
    assert played(skirmish(blue, gold, options=["altitude"], designs=[HULK])).outcome.winner == "Blue"


@pytest.mark.parametrize(
    ("goal", "side", "floating"),
    [
        (Goal("escort", zone="zone"), {}, False),
        (Goal("hold", zone="zone", turn=8), {}, False),
        (Goal("survive", zone="zone", turn=8), {}, False),
        (Goal("survive", turn=8), {}, False),
        (Goal("escape"), {"exit_edges": ("right",)}, False),
        (Goal("escape"), {}, True),
    ],
)
def test_it_pursues_goals_round_what_is_in_the_way(goal, side, floating):
    things = {"bodies": (Celestial("p", "planet", Spot(34, 50)),), "mines": (Mine("m", Spot(46, 51), "large"),)}
    plan = free_map(80, areas=(patch("objective", 60, 47, 66, 53, "zone"),), floating=floating, **things)
    blue = Side("Blue", (ship("blue", PLAIN, 20, 50, 90),), (goal,), **side)
    gold = Side("Gold", (ship("gold", POST, 45, 80, speed=STOP),), may_disengage=False)
    battle = played(skirmish(blue, gold, plan=plan, designs=[POST]))
    assert battle.outcome.winner == "Blue"
    assert not any(isinstance(event, events.MineStruck) for event in battle.events)


@pytest.mark.parametrize(
    "levels", [("captain", "random", "cadet", "admiral"), ("admiral", "cadet", "random", "random")]
)
def test_nobody_needs_the_fallback_in_a_furball(levels):
    setup = furball()
    assert played(replace(setup, scenario=replace(setup.scenario, turn_limit=6)), 3, *levels).outcome
