"""The power rules, as the referee loop sees them."""

from collections.abc import Iterator
from random import Random

from desktop.battle.copying import replace
from desktop.battle.records import Decision, Event, LogLine, Order
from desktop.battle.referee import State, Step
from desktop.battle.rule_set import RuleSet, View
from desktop.rules.power import deployment, invariants, narration, sampling
from desktop.rules.power.orders import SetRoutine
from desktop.rules.power.referee import PowerReferee
from desktop.rules.power.rulebook import OPTIONS, BattleBook
from desktop.rules.power.standing_orders import take_standing_order
from desktop.rules.power.turn_steps import BeginTurn
from desktop.rules.power.world import DIE, Routine, World
from desktop.scenario.scenario import Setup
from desktop.scenario.validation import Problem


class PowerRules(RuleSet[World]):
    world_type = World
    map_kinds = ("hex",)
    options = OPTIONS
    die_sides = (DIE, 6)

    def problems(self, setup: Setup) -> Iterator[Problem]:
        return deployment.setup_problems(setup)

    def deploy(self, setup: Setup) -> tuple[World, Step]:
        return deployment.deploy(setup), BeginTurn()

    def referee(self, setup: Setup, state: State[World]) -> PowerReferee:
        return PowerReferee(setup, state)

    def take_standing_order(self, referee: PowerReferee, side: str, order: Order) -> bool:
        return take_standing_order(referee, side, order)

    def seating_order(self) -> Order:
        return SetRoutine(Routine(ask_sensors=False))

    def conceal(self, world: World, side: str | None) -> World:
        return replace(world, ships={unit: s if s.side == side else s.concealed for unit, s in world.ships.items()})

    def sample(self, view: View[World], decision: Decision, random: Random) -> Order:
        return sampling.random_order(BattleBook.of(view.setup), view.world, decision, random)

    def safe_order(self, view: View[World], decision: Decision) -> Order:
        return sampling.safe_order(BattleBook.of(view.setup), view.world, decision)

    def describe(self, setup: Setup, event: Event) -> LogLine:
        return narration.describe(setup, event)

    def broken_invariants(self, setup: Setup, world: World) -> Iterator[str]:
        return invariants.broken_invariants(setup, world)


RULES = PowerRules()
