"""Getting a legal order out of a computer player, whatever it does."""

import logging
from collections.abc import Iterator, Mapping

from desktop.battle.battle import Battle, Ruling
from desktop.battle.records import Decision, Order
from desktop.battle.table_orders import FallBack
from desktop.captains.levels import Player

# Orders that leave a decision open are legal, but a player that gives nothing else has stalled.
MOST_ORDERS_A_DECISION = 200

_log = logging.getLogger(__name__)


def computer_orders(battle: Battle, player: Player) -> Iterator[tuple[str, Order, Ruling]]:
    """The player's orders up to the one that answers the pending decision, each applied as it is taken.

    If the player fails or stalls, a safe order is played for it, and the log says so.
    """
    decision, steps, time = battle.pending(), battle.state.steps, battle.time
    assert decision is not None
    cause = "it gave no answer"
    for _ in range(MOST_ORDERS_A_DECISION):
        try:
            order = player.choose(battle.view(decision.side), decision)
            ruling = battle.rule_on(order)
        except Exception as error:
            _log.exception("The captain of %s failed at %s", decision.side, battle.time)
            cause = type(error).__name__
            break
        yield _applied(battle, decision, order, ruling)
        # Where nothing moves or fires, the next impulse asks the very same question.
        if battle.state.steps != steps or battle.time != time or ruling.events:
            return
    for order in (FallBack(cause), battle.rules.safe_order(battle.view(decision.side), decision)):
        yield _applied(battle, decision, order, battle.rule_on(order))


def _applied(battle: Battle, decision: Decision, order: Order, ruling: Ruling) -> tuple[str, Order, Ruling]:
    battle.accept(ruling)
    return decision.side, order, ruling


def fight(battle: Battle, players: Mapping[str, Player]) -> Iterator[tuple[str, Order, Ruling]]:
    """Play a battle to its end, giving each order as it is played."""
    while decision := battle.pending():
        yield from computer_orders(battle, players[decision.side])
