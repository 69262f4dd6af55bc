"""What a rule set gives the referee loop."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from random import Random
from typing import Any, Generic

from desktop.battle.records import Decision, Event, LogLine, Order, Outcome
from desktop.battle.referee import Referee, State, Step, W
from desktop.errors import Refusal
from desktop.scenario.maps import MapKind
from desktop.scenario.scenario import Setup
from desktop.scenario.validation import Problem

# Each is a package in desktop.rules, whose `rule_set` module holds `RULES`.
RULE_SETS = ("impulse", "dogfight", "chase", "power", "boarding")
# The impulse rules with no map, for players with miniatures. No scenario is written for it, and no captain plays it.
COMPANION = "companion"
# What the name of every companion starts with, which tells it from a battle in a list.
COMPANION_TITLE = "Companion: "


@dataclass(frozen=True)
class View(Generic[W]):
    """What one side may know. With no side, what an onlooker may."""

    side: str | None
    setup: Setup
    world: W
    outcome: Outcome | None = None


class RuleSet(ABC, Generic[W]):
    world_type: type[W]
    # Empty for rules that use no map.
    map_kinds: tuple[MapKind, ...]
    # The switches that a scenario may turn on, each with its words.
    options: Mapping[str, str]
    # The kinds of dice that the rules roll, by their sides.
    die_sides: tuple[int, ...] = (6,)

    @abstractmethod
    def problems(self, setup: Setup) -> Iterator[Problem]:
        """Why the scenario cannot be played under these rules. It may be half made, and lack designs."""

    @abstractmethod
    def deploy(self, setup: Setup) -> tuple[W, Step]:
        """The world before the battle, and the first step."""

    @abstractmethod
    def referee(self, setup: Setup, state: State[W]) -> Referee[W]: ...

    @abstractmethod
    def take_standing_order(self, referee: Any, side: str, order: Order, /) -> bool:
        """Carry out an order that needs no decision and leaves the pending one open. False if it is none."""

    @abstractmethod
    def seating_order(self) -> Order:
        """The standing order that a side starts with when a person plays it."""

    @abstractmethod
    def conceal(self, world: W, side: str | None) -> W:
        """The world without what this side may not know."""

    @abstractmethod
    def sample(self, view: View[W], decision: Decision, random: Random) -> Order:
        """A legal order, drawn at random."""

    @abstractmethod
    def safe_order(self, view: View[W], decision: Decision) -> Order:
        """A legal order that risks little, for a player who gives none."""

    @abstractmethod
    def describe(self, setup: Setup, event: Event) -> LogLine: ...

    @abstractmethod
    def broken_invariants(self, setup: Setup, world: W) -> Iterator[str]:
        """What is impossible about a world. Nothing, unless a rule is at fault or a file was tampered with."""


@cache
def rule_set(name: str) -> RuleSet[Any]:
    if name not in (*RULE_SETS, COMPANION):
        raise Refusal(f"There is no rule set “{name}”. This version plays: {', '.join(RULE_SETS)}.")
    package = "impulse.companion" if name == COMPANION else name
    rules: RuleSet[Any] = import_module(f"desktop.rules.{package}.rule_set").RULES
    return rules
