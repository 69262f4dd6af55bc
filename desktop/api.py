"""Hexwake for programs: load a scenario, run a battle, write a captain. These names keep working in later versions."""

from collections.abc import Sequence
from os import PathLike, fspath
from pathlib import Path

from desktop.battle.records import Decision, IllegalOrder, Order
from desktop.battle.rule_set import View
from desktop.battle.table_orders import FellBack
from desktop.captains.levels import DEFAULT_LEVEL, LEVELS, Captain, Player
from desktop.database.library import Library
from desktop.dice.dice import fresh_seed
from desktop.errors import Refusal
from desktop.exchange.battle_file import SavedBattle, read_battle, write_battle
from desktop.exchange.journal import digest
from desktop.play.match import play_out
from desktop.scenario.scenario import Setup

__all__ = [
    "LEVELS",
    "Captain",
    "Decision",
    "IllegalOrder",
    "Order",
    "Player",
    "Refusal",
    "Report",
    "Setup",
    "View",
    "load_battle",
    "load_scenario",
    "run_battle",
]


class Report:
    """A battle as it stands."""

    def __init__(self, saved: SavedBattle) -> None:
        self._saved, self._battle = saved, saved.journal.battle_after()
        outcome, events = self._battle.outcome, self._battle.events
        self.finished: bool = outcome is not None
        self.winner: str | None = outcome.winner if outcome else None
        self.turns: int = self._battle.time.turn
        self.digest: str = digest(events)
        self.fallbacks: int = sum(isinstance(event, FellBack) for event in events)

    def log(self) -> list[str]:
        """Secrets are left out until the battle is over."""
        battle = self._battle
        return [battle.describe(event).text for event in (battle.events if self.finished else battle.log(None))]

    def save(self, path: str | PathLike[str]) -> None:
        write_battle(Path(path), self._saved)


def load_scenario(scenario: str | PathLike[str], database: str | PathLike[str] | None = None) -> Setup:
    """By its id in the library, or from a file."""
    with Library(Path(database) if database else None) as library:
        return library.setup(fspath(scenario))


def run_battle(setup: Setup, captains: Sequence[str | Player] = (), seed: int | None = None) -> Report:
    """Fight to the end, with a level's name or a captain of your own for each side, in the scenario's order."""
    players = captains or [DEFAULT_LEVEL] * len(setup.scenario.sides)
    return Report(play_out(setup, fresh_seed() if seed is None else seed, players))


def load_battle(path: str | PathLike[str]) -> Report:
    return Report(read_battle(Path(path)))
