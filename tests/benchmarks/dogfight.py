"""The preview of a dragged move against icepool, and the captains' time against the referee's."""

from random import Random
from statistics import median
from time import process_time

import icepool

from desktop.rules.dogfight.crew import piloting
from desktop.rules.dogfight.orders import OverridePosition
from desktop.space.plane import Pose
from tests.benchmarks.chase import thinking
from tests.desktop.rules.dogfight.flying import HIGH, Flight
from tests.support import stock
from ui.combat.dogfight.draft import Draft

DRAGS, STEPS = 50, 40


def uncached_icepool(dice, difficulty):
    """The same question as the preview asks, put to icepool afresh."""
    start = process_time()
    rest = icepool.Die(range(1, 7)).pool(dice - 1)
    mishap, wild = rest.lowest(dice - 2).sum(), icepool.Die(range(1, 7)).explode(depth=difficulty // 6 + 1)
    others = rest.sum()
    wild.map(lambda face: mishap if face == 1 else others + face).probability(">=", difficulty)
    return process_time() - start


def dragging(scenario, unit, at):
    """`Draft.towards` is what the map calls at each move of the mouse. A sweep is one drag across the fan."""
    fight, random = Flight(stock(scenario)).declare(), Random(1)
    fight.order(OverridePosition(unit, at, HIGH)).turn_of(fight[unit].side)
    dice, sweeps = piloting(fight[unit]).dice, []
    for _ in range(DRAGS):
        ends = [complex(at.x + random.uniform(-5, 14), at.y + random.uniform(-12, 12)) for _ in range(2)]
        sweeps.append([(p.real, p.imag) for n in range(STEPS) if (p := ends[0] + (ends[1] - ends[0]) * n / STEPS)])
    reference = median(uncached_icepool(dice, 20) for _ in range(9))
    start = process_time()
    for sweep in sweeps:
        draft = Draft(fight.book, fight.world, fight[unit])
        for point in sweep:
            draft.towards(point)
    each = (process_time() - start) / (DRAGS * STEPS)
    print(
        f"A step of a drag in {scenario}: {each * 1000:.2f} ms, "
        f"{each / reference:.2f} of icepool's {reference * 1000:.1f} ms for {dice} dice"
    )


def main():
    dragging("three-on-one", "viper", Pose(29, 24, 0, 90))
    # Among terrain, and among bodies and mines, with enemies in range.
    dragging("the-narrows", "escort", Pose(58, 27, 0, 90))
    dragging("crack-the-bulwark", "spark", Pose(36, 22, 0, 90))
    thinking("mirror-dogfight")


if __name__ == "__main__":
    main()
