"""A battle between computer captains, fought in memory."""

from collections.abc import Sequence

from desktop.captains.line_up import line_up
from desktop.captains.orders import fight
from desktop.exchange.battle_file import SavedBattle
from desktop.exchange.journal import Entry, Journal
from desktop.scenario.scenario import Setup


def play_out(setup: Setup, seed: int, levels: Sequence[str]) -> SavedBattle:
    """Fight to the end, with a captain's level for each side in the scenario's order. Budgets are spent first."""
    battle, captains = line_up(setup, seed, levels)
    entries = [Entry.opening(battle)]
    entries += Entry.each_of(battle.state, fight(battle, captains))
    return SavedBattle(setup.scenario.name, dict(zip(captains, levels, strict=True)), Journal(battle.setup, entries))
