"""“Balance this”: turning one figure of a side up and down until the fight is even."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from desktop.captains.buying import MOST_UNITS
from desktop.errors import Refusal
from desktop.lab import forces
from desktop.lab.findings import LEEWAY, Findings
from desktop.lab.runs import Run
from desktop.lab.shares import Share
from desktop.lab.trials import Failure, Fighting
from desktop.scenario.editing import with_side
from desktop.scenario.scenario import Setup

# The search stops at a score this near an equal share.
CLOSE_ENOUGH = 0.05


@dataclass(frozen=True)
class Dial:
    """A figure of one side that can be changed."""

    side: str
    # "budget", "units" or a design's id; and the same for players.
    key: str
    title: str
    # From the one that leaves the side weakest to the strongest, and the one of them to try first.
    values: Sequence[int]
    first: int
    turned: Callable[[int], Setup]
    # How many values along the second try is: about a quarter more, or less.
    stride: int = 1


class Attempt(NamedTuple):
    value: int
    setup: Setup
    score: Share
    # The side's score in a fight that is exactly even.
    target: float

    @property
    def miss(self) -> float:
        return round(abs(self.score.rate - self.target), 9)

    @property
    def even(self) -> bool:
        return self.miss <= LEEWAY

    @property
    def settles(self) -> bool:
        return self.miss <= CLOSE_ENOUGH


class Trying(NamedTuple):
    """Progress: so many battles have been fought at a value."""

    value: int
    fought: int


def dials(setup: Setup, side_name: str) -> list[Dial]:
    """Its budget if it has one, the number of its units, and the number of each design if it has several."""
    scenario, found = setup.scenario, []
    if scenario.side(side_name).budget:
        found.append(_budget(setup, side_name))
    designs = Counter(unit.design for unit in forces.counted(scenario, side_name, None))
    for design in [None] * bool(designs) + list(designs) * (len(designs) > 1):
        units = forces.counted(scenario, side_name, design)
        title = f"Number of {setup.designs[design].name}" if design else "Number of units"
        fewest = max(len(units) - len(forces.spare(scenario, units)), int(len(units) == designs.total()))
        values = range(fewest, max(MOST_UNITS, 2 * len(units)) + 1)
        turned = partial(forces.with_number, setup, side_name, design)
        found.append(Dial(side_name, design or "units", title, values, len(units), turned, len(units) // 4))
    return found


def _budget(setup: Setup, side_name: str) -> Dial:
    scenario, side = setup.scenario, setup.scenario.side(side_name)
    prices = [max(1, setup.designs[design].points) for design in side.may_buy]
    # A finer step would seldom buy anything else.
    step = max(1, min(prices) // 2) if len(set(prices)) > 1 else prices[0]
    values = {*range(min(prices), MOST_UNITS * max(prices) + 1, step), side.budget}

    def turned(budget: int) -> Setup:
        return replace(setup, scenario=with_side(scenario, scenario.side_index(side_name), budget=budget))

    return Dial(side_name, "budget", "Budget", sorted(values), side.budget, turned, side.budget // step // 4)


def search(run: Run, dial: Dial, fight: Fighting) -> Iterator[Trying | Attempt]:
    """Strides that double until the lead changes hands, and then halving. Every value meets the same seeds."""
    low, high, start = 0, len(dial.values) - 1, dial.values.index(dial.first)
    place, stride, leads = start, max(1, dial.stride), set()
    while low <= high:
        value = dial.values[place]
        try:
            tried = replace(run, setup=dial.turned(value))
        except Refusal:
            if place == start:
                raise
            # It cannot be played, and nor could any that is further out.
            too_strong = place > start
        else:
            findings = Findings(tried.setup.scenario)
            for result in tried.results(fight):
                if isinstance(result, Failure):
                    raise Refusal(f"{dial.title} {value}: {result}")
                findings.add(result)
                yield Trying(value, len(findings.battles))
            score = findings.score(tried.setup.scenario.side(dial.side).team)
            attempt = Attempt(value, tried.setup, score, 1 / len(findings.teams))
            yield attempt
            if attempt.settles:
                return
            too_strong = score.rate > attempt.target
        low, high = (low, place - 1) if too_strong else (place + 1, high)
        leads.add(too_strong)
        onward = max(low, min(high, place - stride if too_strong else place + stride))
        place, stride = (low + high) // 2 if len(leads) > 1 else onward, 2 * stride


def best(attempts: Sequence[Attempt]) -> Attempt:
    """The most even. Of equals, the first that was tried."""
    return min(attempts, key=lambda attempt: attempt.miss)


def evened(attempt: Attempt) -> Setup:
    """Its set-up, which is no longer lopsided on purpose if it is even."""
    setup = attempt.setup
    return replace(setup, scenario=replace(setup.scenario, lopsided="")) if attempt.even else setup


def conclusion(dial: Dial, attempts: Sequence[Attempt]) -> str:
    found = best(attempts)
    result = f"{dial.side} scores {found.score}"
    if not found.even:
        return f"No value makes it even. The nearest is {found.value}, where {result}."
    if found.value == dial.first:
        return f"It is most even as it stands, at {found.value}: {result}."
    return f"It is even at {found.value}, in place of {dial.first}: {result}."
