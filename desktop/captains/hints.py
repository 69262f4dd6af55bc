"""What the best captain would do in a player's place, and why."""

from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

from desktop.battle.battle import Battle
from desktop.battle.records import Decision, IllegalOrder, Order
from desktop.battle.rule_set import View
from desktop.captains.levels import BEST_LEVEL, Captain
from desktop.captains.orders import Failure

# A hint that has grown this long stops, and the player can ask for the rest.
_MOST_ORDERS = 12


class Advice(NamedTuple):
    order: Order
    reason: str


def reason(view: View[Any], decision: Decision, order: Order) -> str:
    line: str = import_module(f"desktop.captains.{view.setup.scenario.rules}.reasons").reason(view, decision, order)
    return line


def advise(captain: Captain, unit: str | None, view: View[Any], decision: Decision) -> tuple[Advice, ...]:
    """The captain's next order. A rule set's `adviser` may recast it as the orders that a person would give."""
    order = captain.choose(view, decision)
    adviser = f"desktop.captains.{view.setup.scenario.rules}.adviser"
    recast: tuple[Advice, ...] = ()
    if find_spec(adviser):
        recast = import_module(adviser).recast(captain, unit, view, decision, order)
    return recast or (Advice(order, reason(view, decision, order)),)


def for_each_unit(captain: Captain, view: View[Any], decision: Any) -> tuple[Order, ...]:
    """The captain's orders for a decision that is answered once for each of its `units`."""
    return tuple(captain.choose(view, replace(decision, units=(unit,))) for unit in decision.units)


@dataclass
class Hint:
    """Worked out on a copy of the battle, an order at a time, up to the one that answers the decision.

    It stops at any order that rolls or reveals, so nothing that it says depends on dice or on an enemy's secrets.
    """

    _draft: Battle
    # The pending decision, perhaps narrowed to one unit, or for another side if any may answer it.
    decision: Decision
    # The unit that the player is looking at.
    unit: str | None = None
    advice: tuple[Advice, ...] = ()
    done: bool = False

    @classmethod
    def of(cls, battle: Battle, decision: Decision, unit: str | None = None) -> "Hint":
        return cls(Battle(battle.setup, battle.state), decision, unit)

    @property
    def orders(self) -> list[Order]:
        return [each.order for each in self.advice]

    @property
    def view(self) -> View[Any]:
        return self._draft.view(self.decision.side)

    @property
    def think(self) -> "partial[tuple[Advice, ...]]":
        """To be called with `view` and `decision`, here or in a worker. Its result goes to `take`."""
        return partial(advise, Captain.for_battle(BEST_LEVEL, self._draft.state.dice.seed), self.unit)

    def take(self, result: tuple[Advice, ...] | Failure) -> None:
        """Advice that the referee would refuse is left out, with all that follows it."""
        draft = self._draft
        self.done = isinstance(result, Failure)
        for advice in () if isinstance(result, Failure) else result:
            before = draft.pending(), draft.state.steps, draft.time
            try:
                ruling = draft.rule_on(advice.order, self.decision.side)
            except IllegalOrder:
                self.done = True
                return
            draft.accept(ruling)
            self.advice += (advice,)
            answered = (draft.pending(), draft.state.steps, draft.time) != before
            if answered or ruling.final or len(self.advice) >= _MOST_ORDERS:
                self.done = True
                return
