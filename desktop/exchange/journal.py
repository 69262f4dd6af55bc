"""A battle as it is stored: each order with its events and its change of state, and a snapshot each turn.

Opening, replay and branching read these. None of them runs the rules again over old orders.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile
from operator import is_
from typing import Any

from desktop.battle.battle import Battle, Ruling
from desktop.battle.records import Event, Order, Outcome, Time
from desktop.battle.referee import State, Step
from desktop.battle.rule_set import rule_set
from desktop.dice.dice import Dice
from desktop.exchange.codec import (
    Change,
    Json,
    Malformed,
    differences,
    from_json,
    patched,
    record_from_json,
    record_to_json,
    to_json,
)
from desktop.scenario.scenario import Setup


@dataclass(frozen=True)
class Entry:
    """One order and all that followed from it. The first entry is the start of the battle, and has no order."""

    time: Time
    side: str | None
    order: Order | None
    events: tuple[Event, ...]
    # Whether dice were rolled or secrets shown, so that a player cannot take it back.
    final: bool
    change: Change
    snapshot: Json = None

    @classmethod
    def opening(cls, battle: Battle) -> "Entry":
        return cls(battle.time, None, None, tuple(battle.events), True, [], state_to_json(battle.state))

    @classmethod
    def of(cls, before: State[Any], side: str, order: Order, ruling: Ruling) -> "Entry":
        after = ruling.state
        change = [*differences(before.world, after.world, ["world"]), *differences(before.dice, after.dice, ["dice"])]
        change += differences(before.outcome, after.outcome, ["outcome"])
        # Only the top of the stack changes, and in a large battle the rest of it is long.
        kept = sum(takewhile(bool, map(is_, before.steps, after.steps)))
        if kept < max(len(before.steps), len(after.steps)):
            change.append((["steps", str(kept)], [record_to_json(step) for step in after.steps[kept:]]))
        time = after.world.time
        snapshot = state_to_json(after) if time.turn != before.world.time.turn else None
        return cls(time, side, order, ruling.events, ruling.final, change, snapshot)

    @classmethod
    def each_of(cls, before: State[Any], played: Iterable[tuple[str, Order, Ruling]]) -> Iterator["Entry"]:
        """An entry for each of a run of orders, the first of which was given in the state `before`."""
        for side, order, ruling in played:
            yield cls.of(before, side, order, ruling)
            before = ruling.state

    def to_json(self) -> dict[str, Json]:
        order = self.order and record_to_json(self.order)
        return vars(self) | {"time": list(self.time), "order": order, "events": list(map(record_to_json, self.events))}

    @classmethod
    def from_json(cls, data: Json, place: str) -> "Entry":
        raw = from_json(_StoredEntry, data, place)
        order = None if raw.order is None else record_from_json(Order, raw.order, f"{place}.order")
        events = tuple(record_from_json(Event, event, f"{place}.events[{n}]") for n, event in enumerate(raw.events))
        return cls(raw.time, raw.side, order, events, raw.final, raw.change, raw.snapshot)


@dataclass(frozen=True)
class _StoredEntry:
    time: Time
    side: str | None
    order: Json
    events: list[Json]
    final: bool
    change: Change
    snapshot: Json = None


@dataclass(frozen=True)
class _StoredState:
    world: Json
    steps: list[Json]
    dice: Dice
    outcome: Outcome | None


def state_to_json(state: State[Any]) -> Json:
    steps = [record_to_json(step) for step in state.steps]
    return to_json(_StoredState(state.world, steps, state.dice, state.outcome))


def state_from_json(setup: Setup, data: Json) -> State[Any]:
    rules, raw = rule_set(setup.scenario.rules), from_json(_StoredState, data, "state")
    world = from_json(rules.world_type, raw.world, "state.world")
    steps = tuple(record_from_json(Step, step, f"state.steps[{n}]") for n, step in enumerate(raw.steps))
    return State(world, steps, raw.dice, raw.outcome)


@dataclass
class Journal:
    setup: Setup
    entries: list[Entry]

    def battle_after(self, count: int | None = None) -> Battle:
        """The battle as it stood after its first `count` entries, or all of them."""
        entries = self.entries[:count]
        start = next((n for n in reversed(range(len(entries))) if entries[n].snapshot is not None), None)
        if start is None:
            raise Malformed("entries: the battle has no opening position")
        document = entries[start].snapshot
        for path, value in (pair for entry in entries[start + 1 :] for pair in entry.change):
            document = patched(document, path, value)
        events = (event for entry in entries for event in entry.events)
        battle = Battle(self.setup, state_from_json(self.setup, document), events)
        faults = list(battle.rules.broken_invariants(self.setup, battle.state.world))
        if faults := faults or list(battle.rules.referee(self.setup, battle.state).broken_steps()):
            raise Malformed(f"entries: {'; '.join(faults)}")
        return battle

    def turn_starts(self) -> dict[int, int]:
        """For each turn, how many entries lead up to its energy allocation."""
        return {entry.time.turn: n for n, entry in enumerate(self.entries, 1) if entry.snapshot is not None}


def digest(events: Iterable[Event]) -> str:
    """A fingerprint of what happened, the same on every platform."""
    text = json.dumps([record_to_json(event) for event in events], sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()
