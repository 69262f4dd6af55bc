"""Getting a legal order out of a computer player, whatever it does."""

import logging
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from desktop.battle.battle import Battle, Ruling
from desktop.battle.records import Decision, Order
from desktop.battle.rule_set import View
from desktop.battle.table_orders import FallBack
from desktop.captains.levels import Player

# Orders that leave a decision open are legal, but a player that gives nothing else has stalled.
MOST_ORDERS_A_DECISION = 200

T = TypeVar("T")
# A side, its order, and what that led to.
Played = tuple[str, Order, Ruling]

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Failure:
    """In place of what a captain would have said, had it not raised an error."""

    cause: str


def attempt(think: Callable[[View[Any], Decision], T], view: View[Any], decision: Decision) -> T | Failure:
    try:
        return think(view, decision)
    except Exception as error:
        _log.exception("The captain of %s failed at %s", decision.side, view.world.time)
        return Failure(type(error).__name__)


class Answer:
    """A computer player's orders up to the one that answers the pending decision, taken one at a time.

    If the player fails or stalls, a safe order is played for it, and the log says so.
    """

    def __init__(self, battle: Battle) -> None:
        decision = battle.pending()
        assert decision is not None
        self.battle, self.decision, self.before = battle, decision, battle.state
        self.done = False
        self._taken = 0

    @property
    def view(self) -> View[Any]:
        return self.battle.view(self.decision.side)

    def take(self, order: Order | Failure) -> Iterator[Played]:
        """Each order is applied as it is given out."""
        battle, before = self.battle, self.before
        try:
            ruling = order if isinstance(order, Failure) else battle.rule_on(order)
        except Exception as error:
            _log.exception("The captain of %s gave a bad order at %s", self.decision.side, battle.time)
            ruling = Failure(type(error).__name__)
        if isinstance(ruling, Failure):
            yield from self._fall_back(ruling.cause)
            return
        assert isinstance(order, Order)
        yield self._applied(order, ruling)
        self._taken += 1
        # Where nothing moves or fires, the next impulse asks the very same question.
        self.done = battle.state.steps != before.steps or battle.time != before.world.time or bool(ruling.events)
        if self.done:
            return
        # A standing order can change the options: a high energy turn leaves a unit only straight ahead.
        self.decision = battle.pending() or self.decision
        if self._taken == MOST_ORDERS_A_DECISION:
            yield from self._fall_back("it gave no answer")

    def _fall_back(self, cause: str) -> Iterator[Played]:
        self.done = True
        for order in (FallBack(cause), self.battle.rules.safe_order(self.view, self.decision)):
            yield self._applied(order, self.battle.rule_on(order))

    def _applied(self, order: Order, ruling: Ruling) -> Played:
        self.battle.accept(ruling)
        return self.decision.side, order, ruling


def computer_orders(battle: Battle, player: Player) -> Iterator[Played]:
    """The player's whole answer to the pending decision."""
    answer = Answer(battle)
    while not answer.done:
        yield from answer.take(attempt(player.choose, answer.view, answer.decision))


def fight(battle: Battle, players: Mapping[str, Player]) -> Iterator[Played]:
    """Play a battle to its end, giving each order as it is played."""
    while decision := battle.pending():
        yield from computer_orders(battle, players[decision.side])
