"""A battle between computer captains, fought in memory."""

from collections.abc import Sequence

from desktop.battle.records import HUMAN
from desktop.captains.levels import Captain, Player
from desktop.captains.line_up import line_up
from desktop.captains.orders import fight
from desktop.exchange.battle_file import SavedBattle
from desktop.exchange.journal import Entry, Journal
from desktop.scenario.scenario import Setup


def play_out(setup: Setup, seed: int, levels: Sequence[str | Player]) -> SavedBattle:
    """Fight to the end, with a captain's level for each side in the scenario's order. Budgets are spent first."""
    battle, captains = line_up(setup, seed, levels)
    entries = [Entry.opening(battle)]
    entries += Entry.each_of(battle.state, fight(battle, captains))
    # A file can name only the levels that come with Hexwake.
    players = {side: each.level if isinstance(each, Captain) else HUMAN for side, each in captains.items()}
    return SavedBattle(setup.scenario.name, players, Journal(battle.setup, entries))
