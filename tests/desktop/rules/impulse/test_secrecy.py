"""Two battles that differ only in one side's secrets look the same to the other, until the secret is used."""

from fractions import Fraction

import pytest

from desktop.rules.impulse import orders
from desktop.rules.impulse.world import Breaks, Manoeuvre, PlannedHet
from tests.desktop.rules.impulse.fleet import Table
from tests.support import unit

AHEAD = Manoeuvre.AHEAD
MOVING = {"movement": 8}
FROM_REST = {"change_1_impulse": 17, "change_1_speed": 8, "movement": 4}


def seen_by_gold(lines, order, seated, options):
    """All that Gold is shown or asked in the first 16 impulses, and whose turn it is meanwhile."""
    blue = [unit("a", "arsenal", "2020", speed=0), unit("s", "scout", "2220")]
    table = Table(blue, unit("b", "cruiser", "2010", "D"), options=options)
    battle, seen = table.battle, []
    for side in ("Blue", "Gold"):
        battle.apply(orders.SetBreaks(Breaks() if seated else None), side)
    table.begin(**{"s" if "sensor_1" in lines else "a": lines})
    if order:
        table.until(lambda decision: not isinstance(decision, orders.EnergyDecision))
        table.order(order)
    while battle.time < (1, 16):
        asked = battle.pending()
        seen.append((battle.view("Gold").world, asked if asked.side == "Gold" else type(asked), battle.log("Gold")))
        battle.apply(battle.rules.safe_order(battle.view(asked.side), asked))
    return seen


@pytest.mark.parametrize("seated", [False, True], ids=["never halting", "seated"])
@pytest.mark.parametrize(
    ("plain", "secret", "order", "options"),
    [
        (MOVING, {"start_speed": 8, "change_1_impulse": 17, "change_1_speed": 4, "movement": 6}, None, ()),
        ({}, FROM_REST, None, ()),
        ({"reverse": 1}, FROM_REST | {"reverse": 1}, None, ()),
        ({}, {"warp_tacs": 4, "impulse_tac": 1, "het": 5}, None, ()),
        (MOVING, MOVING | {"batteries": 4, "tube_D": 4, "shield_1": 3, "erratic": 6, "reserve_shields": 1}, None, ()),
        (MOVING, MOVING, orders.UseReserve("a", "shield 2", Fraction(3)), ()),
        (MOVING, MOVING, orders.UseReserve("a", "tube D", Fraction(4)), ()),
        ({}, {"sensor_1": 1, "sensor_1_ecm": 6}, None, ()),
        ({}, {}, orders.Lend("s", 1, "a"), ()),
        (
            MOVING,
            MOVING | {"course": (AHEAD,) * 5 + (Manoeuvre.TURN_LEFT,), "het": 5, "hard_turns": (PlannedHet(3, 30),)},
            None,
            ("preplotted movement",),
        ),
    ],
)
def test_a_secret_shows_in_no_view_event_or_question(plain, secret, order, options, seated):
    one, other = seen_by_gold(plain, None, seated, options), seen_by_gold(secret, order, seated, options)
    assert one
    assert one == other
