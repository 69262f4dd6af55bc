import multiprocessing
from dataclasses import replace
from threading import Timer

import pytest

from desktop.errors import Refusal
from desktop.lab.keeping import fight_again
from desktop.lab.runs import Run
from desktop.lab.trials import Failure, Trial, fight_trial, trials
from desktop.lab.workers import Cancelled, Workers
from desktop.rules.common.debrief import debrief_of
from tests.desktop.lab.stand_ins import misbehave
from tests.support import SCENARIOS, setup_of

SHORT = setup_of(replace(SCENARIOS["fighter-duel"], turn_limit=1))
RANDOM = ("random", "random")


def test_workers_give_what_one_process_does_report_their_failures_and_stop_when_told():
    """All in one, since starting a process is dear."""
    others, run = set(multiprocessing.active_children()), Run(SHORT, RANDOM, 4, seed=5)
    alone = [fight_trial(SHORT, trial)._replace(seconds=0) for trial in trials(5, 4, RANDOM)]
    with Workers(2) as workers:
        assert [result._replace(seconds=0) for result in run.results(workers.fight)] == alone
        assert len(set(multiprocessing.active_children()) - others) == 2

        orders = [Trial(n, 70 + n, (what,)) for n, what in enumerate(("raise", "die", "fine", "fine"), 1)]
        raised, died, *heavy_imports = workers.each(misbehave, SHORT, orders)
        assert str(raised) == "Battle 1 (seed 71) failed: ZeroDivisionError: no dice"
        assert str(died) == "Battle 2 (seed 72) failed: its worker process died (exit code 9)."
        assert heavy_imports == [[], []]

        Timer(0.1, workers.cancel).start()
        with pytest.raises(Cancelled):
            list(workers.each(misbehave, SHORT, [Trial(1, 1, ("hang",))]))
    assert set(multiprocessing.active_children()) <= others


def test_a_longer_run_begins_with_the_battles_of_a_shorter_one_and_shares_none_with_the_next_seed():
    short, long, other = (
        [each.seed for each in trials(seed, count, RANDOM)] for seed, count in ((1, 9), (1, 99), (2, 99))
    )
    assert long[:9] == short
    assert len({*long, *other}) == 198


def test_a_replay_is_the_battle_that_was_counted():
    trial = Trial(1, 12, RANDOM)
    result, battle = fight_trial(SHORT, trial), fight_again(SHORT, trial).journal.battle_after()
    assert (battle.outcome.winner, debrief_of(SHORT, battle.state.world)) == (result.winner, result.units)
    assert (result.turns, result.reached_limit) == (1, True)


def test_a_run_gives_up_only_when_battle_after_battle_fails():
    def failing(numbers):
        return lambda _, trials: (Failure(t, "") if t.number in numbers else t for t in trials)

    run = Run(SHORT, RANDOM, 30, 1)
    assert len(list(run.results(failing(range(2, 30, 2))))) == 30
    assert len(list(run.results(failing(range(3, 30))))) == 7


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Run(SHORT, RANDOM, 0, 1), "from 1 to 100,000, not 0"),
        (lambda: Run(SHORT, ("random",), 1, 1), "2 captains are needed"),
        (lambda: Run(SHORT, ("random", "ace"), 1, 1), "“ace” does not exist"),
        (lambda: Workers(0), "jobs is from 1"),
    ],
)
def test_what_cannot_be_run_is_refused_before_any_worker_starts(make, cause):
    with pytest.raises(Refusal, match=cause):
        make()
