"""The computer players, by name. Each chooses from its own side's view alone, and keeps no memory."""

from dataclasses import dataclass
from importlib import import_module
from random import Random
from typing import Any, Literal, Protocol

from desktop.battle.records import Decision, Order
from desktop.battle.rule_set import View, rule_set
from desktop.dice.dice import derive
from desktop.errors import Refusal

# The levels that think. Each rule set's `choose` is told which it plays.
Level = Literal["cadet", "captain", "admiral"]
LEVELS = ("random", "cadet", "captain", "admiral")
DEFAULT_LEVEL = "captain"
BEST_LEVEL = "admiral"
# For a player who is choosing an opponent, in the order in which they are offered.
ABOUT_LEVELS = {
    "cadet": "The cadet closes and fires by rules of thumb. For learning the game.",
    "captain": "The captain weighs each choice by its odds. A fair fight.",
    "admiral": "The admiral looks ahead, and takes longer to think.",
    "random": "Any legal order, at random. For target practice.",
}


class Player(Protocol):
    def choose(self, view: View[Any], decision: Decision) -> Order: ...


@dataclass(frozen=True)
class Captain:
    level: str = DEFAULT_LEVEL
    # Its own seed, from which the battle's dice cannot be worked out.
    seed: int = 0

    def __post_init__(self) -> None:
        if self.level not in LEVELS:
            raise Refusal(f"The captain level “{self.level}” does not exist. The levels are: {', '.join(LEVELS)}.")

    @classmethod
    def for_battle(cls, level: str, battle_seed: int) -> "Captain":
        return cls(level, derive(battle_seed, "captains"))

    def choose(self, view: View[Any], decision: Decision) -> Order:
        # Drawn afresh for each decision, so that a battle that is closed and reopened goes the same way.
        random = Random(derive(self.seed, view.world.time, decision))
        rules = view.setup.scenario.rules
        if self.level == "random":
            return rule_set(rules).sample(view, decision, random)
        order: Order = import_module(f"desktop.captains.{rules}.captain").choose(view, decision, random, self.level)
        return order
