"""A battle between computer captains, fought in memory."""

from collections.abc import Sequence

from desktop.battle.battle import Battle
from desktop.captains.buying import buy_for
from desktop.captains.levels import Captain
from desktop.captains.orders import fight
from desktop.errors import Refusal
from desktop.exchange.battle_file import SavedBattle
from desktop.exchange.journal import Entry, Journal
from desktop.scenario.purchase import still_to_buy
from desktop.scenario.scenario import Setup


def play_out(setup: Setup, seed: int, levels: Sequence[str]) -> SavedBattle:
    """Fight to the end, with a captain's level for each side in the scenario's order. Budgets are spent first."""
    sides = [side.name for side in setup.scenario.sides]
    captains = [Captain.for_battle(level, seed) for level in levels]
    if len(captains) != len(sides):
        raise Refusal(f"{len(sides)} captains are needed, for {' and '.join(sides)}, not {len(captains)}.")
    setup = buy_for(setup, still_to_buy(setup), seed)
    battle = Battle.start(setup, seed)
    entries = [Entry.opening(battle)]
    entries += Entry.each_of(battle.state, fight(battle, dict(zip(sides, captains, strict=True))))
    return SavedBattle(setup.scenario.name, dict(zip(sides, levels, strict=True)), Journal(setup, entries))
