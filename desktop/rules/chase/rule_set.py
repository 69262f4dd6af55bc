"""The chase rules, as the referee loop sees them."""

from collections.abc import Iterator
from random import Random

from desktop.battle.copying import replace
from desktop.battle.records import Decision, Event, LogLine, Order
from desktop.battle.referee import State, Step
from desktop.battle.rule_set import RuleSet, View
from desktop.rules.chase import deployment, invariants, narration, sampling, standing_orders
from desktop.rules.chase.orders import SetReactions
from desktop.rules.chase.referee import ChaseReferee
from desktop.rules.chase.rounds import BeginRound
from desktop.rules.chase.rulebook import OPTIONS
from desktop.rules.chase.world import Reactions, Ship, World
from desktop.scenario.scenario import Setup
from desktop.scenario.validation import Problem


class ChaseRules(RuleSet[World]):
    world_type = World
    map_kinds = ()
    options = OPTIONS

    def problems(self, setup: Setup) -> Iterator[Problem]:
        return deployment.setup_problems(setup)

    def deploy(self, setup: Setup) -> tuple[World, Step]:
        return deployment.deploy(setup), BeginRound()

    def referee(self, setup: Setup, state: State[World]) -> ChaseReferee:
        return ChaseReferee(setup, state)

    def take_standing_order(self, referee: ChaseReferee, side: str, order: Order) -> bool:
        return standing_orders.take_standing_order(referee, side, order)

    def seating_order(self) -> Order:
        return SetReactions(Reactions("always", "always"))

    def conceal(self, world: World, side: str | None) -> World:
        def hidden(ship: Ship) -> Ship:
            declaration = None if world.segment == "piloting" else ship.declaration
            return replace(ship, declaration=declaration, reactions=Reactions())

        return replace(world, ships={unit: s if s.side == side else hidden(s) for unit, s in world.ships.items()})

    def sample(self, view: View[World], decision: Decision, random: Random) -> Order:
        return sampling.random_order(view.world, decision, random)

    def safe_order(self, view: View[World], decision: Decision) -> Order:
        return sampling.safe_order(view.world, decision)

    def describe(self, setup: Setup, event: Event) -> LogLine:
        return narration.describe(setup, event)

    def broken_invariants(self, setup: Setup, world: World) -> Iterator[str]:
        return invariants.broken_invariants(setup.scenario, world)


RULES = ChaseRules()
