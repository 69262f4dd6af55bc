"""A campaign's battle fought by the captains with the real rules, here or in a process of its own."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection
from typing import NamedTuple

from desktop.battle.battle import Battle
from desktop.battle.records import HUMAN
from desktop.battle.table_orders import UseOwnDice
from desktop.captains.levels import DEFAULT_LEVEL, Captain
from desktop.captains.orders import computer_orders
from desktop.errors import Refusal
from desktop.exchange.battle_file import SavedBattle
from desktop.exchange.journal import Entry, Journal
from desktop.play.worker import Worker, WorkerEnded
from desktop.scenario.scenario import Setup


class Cancelled(Refusal):
    """The fight was stopped, and the campaign is as it was."""


class Progress(NamedTuple):
    turn: int
    turn_limit: int


@dataclass(frozen=True)
class FightJob:
    """All that a worker needs. It touches no database."""

    encounter: str
    name: str
    setup: Setup
    players: Mapping[str, str]
    seed: int
    # For a battle that a person began: its entries so far, and its revision in the library.
    entries: tuple[Entry, ...] = ()
    revision: int | None = None
    # The level that takes over a person's side.
    stand_in: str = DEFAULT_LEVEL


def fight(
    job: FightJob, report: Callable[[Progress], None] = lambda _: None, cancelled: Callable[[], bool] = lambda: False
) -> list[Entry]:
    """The entries that take the battle to its end. `report` is called as each turn of it begins."""
    battle = Journal(job.setup, list(job.entries)).battle_after() if job.entries else Battle.start(job.setup, job.seed)
    entries = [] if job.entries else [Entry.opening(battle)]
    if battle.state.dice.typed_in and (asked := battle.pending()):
        ruling = battle.rule_on(order := UseOwnDice(False))
        entries.append(Entry.of(battle.state, asked.side, order, ruling))
        battle.accept(ruling)
    levels = {side: job.stand_in if player == HUMAN else player for side, player in job.players.items()}
    captains = {side: Captain.for_battle(level, battle.state.dice.seed) for side, level in levels.items()}
    turn = None
    while decision := battle.pending():
        if cancelled():
            raise Cancelled("The battle was not fought out.")
        if battle.time.turn != turn:
            report(Progress(turn := battle.time.turn, job.setup.scenario.turn_limit))
        entries += Entry.each_of(battle.state, computer_orders(battle, captains[decision.side]))
    return entries


def fight_in_memory(setup: Setup, seed: int) -> Battle:
    """The same battle as `fight` gives, without the cost of a journal."""
    battle, captain = Battle.start(setup, seed), Captain.for_battle(DEFAULT_LEVEL, seed)
    while battle.pending():
        list(computer_orders(battle, captain))
    return battle


def finished_battle(job: FightJob, entries: list[Entry]) -> SavedBattle:
    return SavedBattle(job.name, job.players, Journal(job.setup, [*job.entries, *entries]))


class FightProcess:
    """`fight` in a spawned process. Call `poll` from a timer until it gives the entries."""

    def __init__(self, job: FightJob) -> None:
        self.job, self.progress = job, Progress(0, job.setup.scenario.turn_limit)
        # A copy of the set-up leaves behind all that the rules have worked out from it.
        self._worker = Worker(_work, replace(job, setup=replace(job.setup)))

    def poll(self, wait: float = 0) -> list[Entry] | None:
        """None while the battle goes on. Raises `Refusal` if it could not be fought."""
        if self._worker.ended:
            raise Cancelled("The battle was not fought out.")
        try:
            while isinstance(message := self._worker.receive(wait), Progress):
                self.progress, wait = message, 0
        except WorkerEnded:
            message = "its process ended"
        if message is None:
            return None
        self.cancel()
        if isinstance(message, str):
            raise Refusal(f"The captains could not fight “{self.job.name}”: {message}. Nothing was changed.")
        return list(message)

    def cancel(self) -> None:
        self._worker.end()


def _work(pipe: Connection, job: FightJob) -> None:
    try:
        pipe.send(fight(job, pipe.send))
    except Exception as error:
        pipe.send(str(error) or type(error).__name__)
