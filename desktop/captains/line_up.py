"""Setting up a battle in which the computer plays every side."""

from collections.abc import Sequence

from desktop.battle.battle import Battle
from desktop.captains.buying import buy_for
from desktop.captains.levels import Captain, Player
from desktop.errors import Refusal
from desktop.scenario.purchase import still_to_buy
from desktop.scenario.scenario import Scenario, Setup


def captains_for(scenario: Scenario, seed: int, levels: Sequence[str | Player]) -> dict[str, Player]:
    """By side, from a level or a player for each in the scenario's order."""
    sides = [side.name for side in scenario.sides]
    captains = [Captain.for_battle(level, seed) if isinstance(level, str) else level for level in levels]
    if len(captains) != len(sides):
        raise Refusal(f"{len(sides)} captains are needed, for {' and '.join(sides)}, not {len(captains)}.")
    return dict(zip(sides, captains, strict=True))


def line_up(setup: Setup, seed: int, levels: Sequence[str | Player]) -> tuple[Battle, dict[str, Player]]:
    """The battle at its start, with every budget spent, and its captains."""
    captains = captains_for(setup.scenario, seed, levels)
    return Battle.start(buy_for(setup, still_to_buy(setup), seed), seed), captains
