"""The balance lab's speed on two workers against one, and its memory at 1,000 battles against 100.

`python -m tests.benchmarks.lab BATTLES` takes another number in place of 1,000.
"""

import json
import subprocess
import sys
from pathlib import Path

from desktop.lab.trials import fight_trial

ROOT = Path(__file__).parents[2]
SCENARIO, SEED = "fighter-duel", 100_000
# In a fresh process, so that each peak is its own. The clock includes starting and ending the workers.
RUN = """
import json, sys, time
from desktop.lab.findings import Findings
from desktop.lab.runs import Run
from desktop.lab.workers import Workers
from tests.benchmarks.lab import SCENARIO, SEED, fight_and_weigh, peak
from tests.support import stock
battles, jobs = map(int, sys.argv[1:])
run, started, worker = Run(stock(SCENARIO), ("captain", "captain"), battles, SEED), time.perf_counter(), 0
findings = Findings(run.setup.scenario)
with Workers(jobs) as workers:
    for result, megabytes in run.results(lambda setup, trials: workers.each(fight_and_weigh, setup, trials)):
        findings.add(result)
        worker = max(worker, megabytes)
print(json.dumps([time.perf_counter() - started, peak(), worker, findings.battles]))
"""


def peak():
    """In megabytes. On Linux `getrusage` would give a spawned process the peak of its parent."""
    if sys.platform == "linux":
        return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 2**10
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def fight_and_weigh(setup, trial):
    return fight_trial(setup, trial), peak()


def measure(battles, jobs):
    command = [sys.executable, "-c", RUN, str(battles), str(jobs)]
    return json.loads(subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout)


def main(battles=1000):
    few = max(1, battles // 10)
    (_, *small, _), (two, *large, by_two), (one, _, _, by_one) = (
        measure(few, 2),
        measure(battles, 2),
        measure(battles, 1),
    )
    assert by_one == by_two, "the results depend on the number of workers"
    print(f"{battles:,} {SCENARIO} battles: {two:.1f} s on two workers (target 60 s for 1,000), {one:.1f} s on one")
    print(f"two workers are {one / two:.2f}x as fast as one (target 1.7x), with the same results")
    for who, before, after in zip(("the lab", "a worker"), small, large, strict=True):
        print(f"{who}: peak {before:.1f} MB at {few:,}, {after:.1f} MB at {battles:,}: {after / before:.2f}x")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:2]))
