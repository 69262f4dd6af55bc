"""The captains' thinking, in a process of its own. A thought comes out the same there as it does on the spot."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from multiprocessing.connection import Connection
from typing import Any

from desktop.battle.battle import Battle
from desktop.battle.records import Decision
from desktop.battle.rule_set import View
from desktop.captains.levels import BEST_LEVEL, Captain
from desktop.captains.orders import Answer, Played, attempt
from desktop.play.parcels import Packer, Unpacker
from desktop.play.worker import Worker
from desktop.scenario.scenario import Setup

# After so many workers have died or failed to start, the rest of the battle is thought about on the spot.
_MOST_LOST = 3
# These answer sooner than a worker could be asked.
_QUICK_LEVELS = "random", "cadet"
_AWAKE, _READY = "awake", "ready"

_log = logging.getLogger(__name__)


@dataclass
class Thought:
    """One question for a captain. `think` is sent to the worker, so it is a module's function or a value's method."""

    think: Callable[[View[Any], Decision], object]
    view: View[Any]
    decision: Decision
    # Whether it may take so long that it had better wait for a worker that is still starting.
    deep: bool = False
    done: bool = False
    # What `think` gave, or a `Failure`.
    result: Any = None

    def settle_here(self) -> None:
        if not self.done:
            self.result, self.done = attempt(self.think, self.view, self.decision), True


class Reply(Answer):
    """A captain's answer in the making. Until it is done: get `thought` done, then `go_on`."""

    def __init__(self, draft: Battle, captain: Captain) -> None:
        super().__init__(draft)
        self.captain = captain
        self.played: list[Played] = []
        self.thought = self._next_thought()

    def go_on(self) -> None:
        self.played += self.take(self.thought.result)
        if not self.done:
            self.thought = self._next_thought()

    def _next_thought(self) -> Thought:
        thought = Thought(self.captain.choose, self.view, self.decision, deep=self.captain.level == BEST_LEVEL)
        if self.captain.level in _QUICK_LEVELS:
            thought.settle_here()
        return thought


class Thinker:
    """Serves one battle, a thought at a time. The worker is sent the set-up once, and then only views and decisions."""

    def __init__(self, setup: Setup, apart: bool = True) -> None:
        self._setup = setup
        self._tries = _MOST_LOST if apart else 0
        self._worker: Worker | None = None
        self._packer = Packer()
        self._ready = False
        self._in_hand: Thought | None = None

    def work_on(self, thought: Thought, wait: float = 0) -> bool:
        """Whether the thought is done. Call again until it is; to give a thought up, just stop calling."""
        if not thought.done:
            try:
                self._pass_on(thought, wait)
            except Exception:
                _log.warning("The process that thinks for the computer was lost.", exc_info=True)
                self.rest()
                self._tries -= 1
            if not thought.done and not self._ready and not (thought.deep and self._tries):
                thought.settle_here()
        return thought.done

    def rest(self) -> None:
        """End the worker, even in mid-thought. Another starts if there is more to think about."""
        if self._worker:
            self._worker.end()
        self._worker, self._ready, self._in_hand = None, False, None

    def _pass_on(self, thought: Thought, wait: float) -> None:
        if not self._tries:
            return
        if self._worker is None:
            self._worker, self._packer = Worker(_serve), Packer()
        worker = self._worker
        if not self._ready:
            if (word := worker.receive(wait if thought.deep else 0)) == _AWAKE:
                # Only now is it reading, so that a large set-up does not keep the window waiting.
                worker.send(self._packer.pack(self._setup))
            self._ready = word == _READY
        while self._ready and not thought.done:
            if self._in_hand is None:
                view, self._in_hand = thought.view, thought
                worker.send(self._packer.pack((thought.think, view.side, view.world, thought.decision)))
            if (result := worker.receive(wait)) is None:
                return
            # It may answer a thought that was given up.
            self._in_hand.result, self._in_hand.done, self._in_hand = result, True, None


def _serve(pipe: Connection) -> None:
    unpacker = Unpacker()
    pipe.send(_AWAKE)
    setup: Setup = unpacker.unpack(pipe.recv_bytes())
    import_module(f"desktop.captains.{setup.scenario.rules}.captain")
    pipe.send(_READY)
    while True:
        think, side, world, decision = unpacker.unpack(pipe.recv_bytes())
        pipe.send(attempt(think, View(side, setup, world), decision))
