from desktop.battle.battle import Battle
from desktop.battle.table_orders import OverrideDice
from desktop.captains.hints import Advice, Hint
from desktop.captains.levels import Captain
from desktop.captains.orders import Failure
from desktop.rules.impulse import orders
from desktop.rules.impulse.world import Manoeuvre
from tests.support import stock


def hint_for(battle, unit=None):
    hint = Hint.of(battle, battle.pending(), unit)
    while not hint.done:
        hint.take(hint.think(hint.view, hint.decision))
    return hint


def at_the_first_halt():
    battle = Battle.start(stock("fighter-duel"), 1)
    battle.apply(battle.rules.seating_order(), "Blue")
    while not isinstance(decision := battle.pending(), orders.HaltDecision):
        battle.apply(Captain("cadet").choose(battle.view(decision.side), decision))
    return battle


def test_at_a_halt_the_hint_is_a_course_and_then_advance_and_changes_nothing():
    battle = at_the_first_halt()
    before = battle.state, len(battle.events)
    hint = hint_for(battle)
    course, advance = hint.orders
    assert (battle.state, len(battle.events)) == before
    assert len(course.course) == 5 and advance == orders.Advance("needed")
    assert hint.advice[0].reason.startswith(f"Plot for {battle.state.world.ships[course.unit].name}: ")
    battle.apply(course)
    assert hint_for(battle).orders == [advance]


def test_a_hint_gathers_standing_orders_until_one_answers():
    battle = at_the_first_halt()
    unit = next(battle.state.world.active("Blue")).id
    hint = Hint.of(battle, battle.pending())
    hint.take((Advice(orders.SetCourse(unit, (Manoeuvre.AHEAD,)), "first"),))
    assert not hint.done
    hint.take((Advice(orders.Advance(), "second"), Advice(orders.Advance(), "for the next decision")))
    assert hint.done and [each.reason for each in hint.advice] == ["first", "second"]


def test_a_hint_stops_at_a_reveal_an_illegal_order_or_a_failure():
    battle = at_the_first_halt()
    onward = Advice(orders.Advance(), "")
    for result, kept in [
        ((Advice(OverrideDice((1,)), ""), onward), 1),
        ((Advice(orders.PickShield(1), ""), onward), 0),
        (Failure("KeyError"), 0),
    ]:
        hint = Hint.of(battle, battle.pending())
        hint.take(result)
        assert hint.done and len(hint.advice) == kept
