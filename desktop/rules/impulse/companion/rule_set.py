"""The companion, as the referee loop sees it."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from desktop.battle.records import Decision, Event, IllegalOrder, LogLine, Order
from desktop.battle.referee import State, Step
from desktop.battle.rule_set import View
from desktop.battle.table_orders import Overridden
from desktop.rules.impulse import orders
from desktop.rules.impulse.companion import narration, records, sampling
from desktop.rules.impulse.companion.forces import (
    MAPLESS_OPTIONS,
    PAPER_FORMS,
    UNTRACKED,
    TableWorld,
    opening_world,
    with_reserves,
)
from desktop.rules.impulse.companion.paper import change_speed
from desktop.rules.impulse.companion.referee import TableReferee
from desktop.rules.impulse.companion.steps import MaplessReferee
from desktop.rules.impulse.companion.volleys import TellOfBlasts
from desktop.rules.impulse.referee import ImpulseReferee
from desktop.rules.impulse.rule_set import ImpulseRules
from desktop.rules.impulse.rulebook import OPTIONS, Rulebook
from desktop.rules.impulse.table_rules import TABLE_RULES
from desktop.rules.impulse.turn_steps import BeginTurn
from desktop.rules.impulse.world import Status, World
from desktop.scenario.scenario import Setup
from desktop.scenario.validation import Problem

_NEED_NO_MAP = (orders.SetBreaks, orders.PickOwnDamage, orders.UseReserve, orders.SetErratic, orders.EmergencyStop)


class CompanionRules(ImpulseRules):
    world_type = TableWorld
    options = {name: OPTIONS[name] for name in MAPLESS_OPTIONS} | {PAPER_FORMS: "Energy forms are kept on paper"}

    def problems(self, setup: Setup) -> Iterator[Problem]:
        if UNTRACKED not in setup.unit_names:
            yield Problem("A companion is started from Home, not written as a scenario.")
        elif setup.scenario.table_set and (faults := TABLE_RULES.problems(setup.tables)):
            yield from (Problem(f"Rule tables: {each.text}") for each in faults)
        else:
            yield from super().problems(setup)

    def deploy(self, setup: Setup) -> tuple[World, Step]:
        return opening_world(setup), BeginTurn()

    def referee(self, setup: Setup, state: State[World]) -> MaplessReferee:
        return MaplessReferee(setup, state)

    def take_standing_order(self, referee: ImpulseReferee, side: str, order: Order) -> bool:
        assert isinstance(referee, TableReferee)
        match order:
            case orders.OverrideDamage():
                _require_quiet(referee)
                super().take_standing_order(referee, side, order)
                referee.events = [_as_marked(event) for event in referee.events]
            case records.TakeOut():
                _take_out(referee, order)
            case records.CallNewSpeed():
                _require_quiet(referee)
                change_speed(referee, order)
            case records.DeclareResult(winner):
                _require_quiet(referee)
                if winner not in (None, *referee.book.teams):
                    raise IllegalOrder(f"There is no side “{winner}” in this game.")
                referee.finish(referee.result(winner, "The players ended the game."))
            case _:
                return isinstance(order, _NEED_NO_MAP) and super().take_standing_order(referee, side, order)
        return True

    def sample(self, view: View[World], decision: Decision, random: Random) -> Order:
        order = sampling.random_entry(Rulebook.of(view.setup), view.world, decision, random)
        return order or super().sample(view, decision, random)

    def safe_order(self, view: View[World], decision: Decision) -> Order:
        if isinstance(decision, records.SpeedsDecision):
            return records.CallSpeeds(tuple(records.Call(unit, 0) for unit in decision.units))
        return super().safe_order(view, decision)

    def describe(self, setup: Setup, event: Event) -> LogLine:
        return narration.describe(setup, event) or super().describe(setup, event)

    def broken_invariants(self, setup: Setup, world: World) -> Iterator[str]:
        assert isinstance(world, TableWorld)
        world = with_reserves(setup, world)
        if not set(world.on_paper) <= set(world.ships):
            yield "a form is on paper for a unit that is not in the game"
        yield from super().broken_invariants(setup, world)


def _require_quiet(referee: TableReferee) -> None:
    if not isinstance(referee.pending(), records.EntryDecision | records.SpeedsDecision | orders.EnergyDecision):
        raise IllegalOrder("Finish the dice and boxes of the last entry first, or undo it.")


def _as_marked(event: Event) -> Event:
    """At a table, marking a sheet is ordinary play and no game master's doing."""
    if isinstance(event, Overridden):
        return replace(records.SheetMarked(event.text[0].upper() + event.text[1:]), time=event.time)
    return event


def _take_out(referee: TableReferee, order: records.TakeOut) -> None:
    _require_quiet(referee)
    ship = referee.ship_in_play(order.unit)
    if order.status not in (Status.DESTROYED, Status.DISENGAGED):
        raise IllegalOrder("A ship leaves the table destroyed or disengaged.")
    referee.remove(ship, order.status, "leaves the table")
    if order.status is Status.DESTROYED and ship.design.explosion:
        referee.world = replace(referee.world, exploding=(ship.id,))
        referee.then(TellOfBlasts())


RULES = CompanionRules()
