from desktop.rules.impulse import events, orders
from desktop.rules.impulse.world import Breaks, Manoeuvre, Shot
from tests.support import MERIDIAN, POWERED, Fight, arena, unit

NEVER = Breaks(in_arc=None, damage=False)


def closing(breaks, lines=None, gold_breaks=None, speed=16):
    """Blue flies at Gold, which stands 18 hexes ahead."""
    fight = Fight(arena(unit("a", MERIDIAN, "2028", readiness="cold"), unit("b", MERIDIAN, "2010", "D")))
    fight.battle.apply(orders.SetBreaks(breaks), "Blue")
    fight.battle.apply(orders.SetBreaks(gold_breaks), "Gold")
    return fight.allocate(a=POWERED | {"movement": speed} | (lines or {}), b=POWERED)


def stops(fight, gold_fires_on=None):
    """Advance through the turn. Gives the impulse and reasons of each halt after the first move."""
    found = []
    while not isinstance(decision := fight.battle.pending(), orders.EnergyDecision):
        impulse = fight.world.time.impulse
        if isinstance(decision, orders.FireDecision):
            assert decision.side == "Gold"
            fight.battle.apply(orders.Fire((Shot("b", "1", "a"),) if impulse == gold_fires_on else ()))
            continue
        if impulse > 2:
            found.append((impulse, *getattr(decision, "reasons", ("move",))))
        fight.battle.apply(orders.Advance())
    return found


def test_with_no_break_condition_advance_runs_to_the_end_of_the_turn():
    assert stops(closing(NEVER)) == []


def test_a_range_break_stops_once():
    assert stops(closing(Breaks(10, None, False))) == [(16, "An enemy of Blue is at range 10.")]


def test_a_target_in_arc_stops_only_when_the_shot_gets_better():
    # Phaser-1 columns begin at 8, 5, 4, 3 and 2.
    assert [impulse for impulse, _ in stops(closing(Breaks(None, 8, False)))] == [20, 26, 28, 30, 32]


def test_damage_stops_before_the_next_move():
    fight = closing(Breaks(None, None, True))
    fight.dice(1)
    assert stops(fight, gold_fires_on=21) == [(21, "a took damage.")]


def test_stops_do_not_depend_on_secret_arming():
    assert stops(closing(Breaks())) == stops(closing(Breaks(), {"capacitor": 8, "tube_A": 2}))


def test_a_course_is_flown_without_asking_until_it_ends():
    fight = closing(NEVER)
    fight.battle.apply(orders.SetCourse("a", (Manoeuvre.AHEAD, Manoeuvre.TURN_LEFT, Manoeuvre.AHEAD)))
    assert stops(fight) == [(8, "move")]
    assert fight["a"].flight.facing == 5


def test_coasting_stops_while_there_is_still_room_to_turn():
    fight = Fight(arena(unit("a", MERIDIAN, "2012"), unit("b", "shuttle", "4028", speed=0)))
    fight.battle.apply(orders.SetBreaks(NEVER))
    fight.allocate(a={"movement": 20})
    fight.battle.apply(orders.Advance("turn end"))
    assert isinstance(fight.battle.pending(), orders.MoveDecision)
    assert fight["a"].flight.hex.row == 4
    assert fight.allocate()["a"].active


def test_one_call_starts_one_secret_round_for_both_sides():
    fight = closing(NEVER, {"capacitor": 8}, gold_breaks=NEVER, speed=0)
    fight.battle.apply(orders.Advance("next impulse"))
    fight.battle.apply(orders.CallFire(), "Gold")
    for side in ("Blue", "Gold"):
        assert fight.battle.pending() == orders.FireDecision(side)
        fight.battle.apply(orders.Fire())
    assert len(fight.events(events.FireHeld)) == 1
