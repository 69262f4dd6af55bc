from contextlib import suppress
from random import Random

import pytest

from desktop.battle.battle import Battle
from desktop.battle.records import IllegalOrder
from desktop.battle.table_orders import Concede, EnterDice, RollDecision
from desktop.captains.levels import Captain
from desktop.rules.chase.orders import OverrideDamage, OverrideRange
from desktop.rules.chase.world import BANDS, SYSTEMS, Damage
from tests.desktop.rules.chase.chasing import rout


def meddling(battle, random):
    one, other = random.sample(list(battle.state.world.ships), 2)
    level = random.choice(["undamaged", "heavy", "severe", "dead in space"] * 3 + ["destroyed"])
    out = tuple(random.sample(SYSTEMS, 1)), ("1",) * random.randint(0, 1)
    damage = Damage(level, random.randint(0, 1), *out, random.random() < 0.2)
    return random.choices(
        [OverrideRange(one, other, random.choice([*BANDS, None])), OverrideDamage(one, damage), Concede()], [30, 10, 1]
    )[0]


@pytest.mark.parametrize("seed", range(8))
def test_the_game_master_may_step_in_at_any_moment(seed):
    setup, random = rout(), Random(seed)
    battle = Battle.start(setup, seed, own_dice=seed % 2 == 1)
    while asked := battle.pending():
        if random.random() < 0.25:
            with suppress(IllegalOrder):
                battle.apply(meddling(battle, random))
        elif isinstance(asked, RollDecision):
            battle.apply(EnterDice(tuple(random.randint(1, 6) for _ in range(asked.count))))
        else:
            captain = Captain(random.choice(["random", "random", "captain"]), seed)
            battle.apply(captain.choose(battle.view(asked.side), asked))
        assert list(battle.rules.broken_invariants(setup, battle.state.world)) == []
    assert battle.outcome and all(battle.describe(event).text for event in battle.events)
